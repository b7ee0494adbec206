"""Parsing valid code that a grammar rejects, by respelling it first.

A repair keeps every byte offset, so the tree describes the original source and names are read there.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias

from codegraph.plugin.syntax import parse

if TYPE_CHECKING:
    import tree_sitter

Rewrite: TypeAlias = Callable[[re.Match[bytes]], bytes]
Repair: TypeAlias = tuple[bytes, Rewrite]
"""A regular expression, and what replaces each match at the same length."""


def parse_repaired(
    language: tree_sitter.Language, source: bytes, repairs: Iterable[Repair]
) -> tree_sitter.Node:
    """The root of the best tree. A repair is tried only after an error, and kept only if it helps."""
    root, with_all = parse(language, source), source
    for pattern, rewrite in repairs:
        if not root.has_error:
            return root
        changed, with_all = re.sub(pattern, rewrite, source), re.sub(pattern, rewrite, with_all)
        if changed != source and damage(tree := parse(language, changed)) < damage(root):
            root, source = tree, changed
    # One error may hide another, so that neither repair helps alone.
    if root.has_error and with_all != source and not (tree := parse(language, with_all)).has_error:
        return tree
    return root


def overwrite(filler: bytes = b" ", start: bytes = b"") -> Rewrite:
    """A rewrite that fills a match's first group with `start` and then `filler`. Line ends stay."""

    def rewrite(match: re.Match[bytes]) -> bytes:
        before, after = (offset - match.start() for offset in match.span(1))
        filled = start + re.sub(rb"[^\n]", filler, match[1])[len(start) :]
        return match[0][:before] + filled + match[0][after:]

    return rewrite


def damage(root: tree_sitter.Node) -> int:
    """How broken a tree is: the bytes that lie in errors, and one more for each error."""
    total, pending = 0, [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            total += 1 + node.end_byte - node.start_byte
        broken = [child for child in node.children if child.has_error]
        # A missing token may be a hidden one, such as a separator, and so be no child.
        total += node.has_error and not (broken or node.is_error or node.is_missing)
        pending += broken
    return total
