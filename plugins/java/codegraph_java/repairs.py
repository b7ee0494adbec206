"""Parses Java, including the valid forms that the grammar rejects.

Each such form is rewritten to one of the same length that the grammar takes. The frontend reads names
from the original bytes, so a rewrite changes the tree's shape and nothing else.
"""

import re
from collections.abc import Callable

from tree_sitter import Node

from codegraph.plugin import grammar, parse, syntax_problems
from codegraph_java.brackets import close_brackets


def parse_java(source: bytes) -> tuple[Node, list[str]]:
    """The root of the syntax tree, and the problems to report."""
    language = grammar("tree_sitter_java")
    root = parse(language, source)
    if root.has_error:
        for pattern, rewrite in _REPAIRS:
            source = pattern.sub(rewrite, source)
        root = parse(language, source)
    problems = syntax_problems(root)
    if problems and (closed := close_brackets(source)) != source:
        root = parse(language, closed)
    return root, problems


def _blank(match: re.Match[bytes]) -> bytes:
    """The match with its group `gap` as white space."""
    start, end = (offset - match.start() for offset in match.span("gap"))
    return match[0][:start] + re.sub(rb"[^\n]", b" ", match["gap"]) + match[0][end:]


def _as_method(match: re.Match[bytes]) -> bytes:
    return match[0].upper()


def _join_record_names(match: re.Match[bytes]) -> bytes:
    """Make one identifier of each dotted record name, up to the parenthesis that ends the pattern."""
    depth, end = 0, len(match[0])
    for bracket in re.finditer(rb"[()]", match[0]):
        depth += 1 if bracket[0] == b"(" else -1
        if depth == 0:
            end = bracket.end()
            break
    joined = _RECORD_NAME.sub(lambda name: name[0].replace(b".", b"_"), match[0][:end])
    return joined + match[0][end:]


_RECORD_NAME = re.compile(rb"(?<![\w.])[\w.]++(?=\s*(<[^()]*>)?\s*\()")

_REPAIRS: list[tuple[re.Pattern[bytes], Callable[[re.Match[bytes]], bytes]]] = [
    # import module java.base;
    (re.compile(rb"\bimport\s+(?P<gap>module)\s+\w"), _blank),
    # Statements before super(...), and outer.super(...)
    (re.compile(rb"\b(this|super)(?=\s*\()"), _as_method),
    # case final Circle c
    (re.compile(rb"\bcase\s+(?P<gap>final)\b"), _blank),
    # case Circle _, Square _
    (re.compile(rb"\bcase\s+[\w.]+(\s+_|\([^()]*\))(?P<gap>(\s*,\s*[\w.]+(\s+_\b|\([^()]*\)))+)"), _blank),
    # case Shape.Circle(var radius)
    (
        re.compile(rb"\b(case|instanceof)\s+[\w.]+\s*(<[^()]*>)?\s*\(((?!instanceof)[\w\s.,<>?\[\]()])*"),
        _join_record_names,
    ),
    # String @Nullable ... names
    (re.compile(rb"(?P<gap>(@[\w.]++(\([^()]*\))?\s*)++)\.\.\."), _blank),
]
