"""Tree-sitter plumbing that every frontend needs. Importing it loads no grammar."""

from __future__ import annotations

import functools
import importlib
import importlib.resources
import inspect
import re
from collections.abc import Iterable, Iterator
from importlib.resources.abc import Traversable
from itertools import filterfalse
from operator import attrgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import tree_sitter

_is_extra = attrgetter("is_extra")
_MARGIN = re.compile(r"^[ \t]*\*+ ?", re.MULTILINE)
_LINE_MARKER = re.compile(r"^(//[/!]?|#+|--+) ?")


@functools.cache
def grammar(module: str, function: str = "language") -> tree_sitter.Language:
    """The grammar that `module.function()` gives."""
    import tree_sitter

    return tree_sitter.Language(getattr(importlib.import_module(module), function)())


def parse(language: tree_sitter.Language, source: bytes) -> tree_sitter.Node:
    """The root of the syntax tree. The indexer bounds the time and memory that this may take."""
    import tree_sitter

    return tree_sitter.Parser(language).parse(source).root_node


def syntax_problems(root: tree_sitter.Node) -> list[str]:
    """A message for `Builder.problems` that cites the first syntax error, if there is one."""
    if not root.has_error:
        return []
    node = root
    while inner := next((each for each in node.children if each.has_error), None):
        node = inner
    return [f"syntax error at line {node.start_point[0] + 1}; the file is only partly indexed"]


def parts(node: tree_sitter.Node | None) -> list[tree_sitter.Node]:
    """The named children of a node, without comments and what the parser skipped."""
    if node is None:
        return []
    children = node.named_children
    for each in children:
        if each.is_extra:
            return list(filterfalse(_is_extra, children))
    return children


def part(node: tree_sitter.Node, form: str) -> tree_sitter.Node | None:
    """The first child of that type, which may be a keyword."""
    for each in node.children:
        if each.type == form:
            return each
    return None


def child(node: tree_sitter.Node | None, *fields: str) -> tree_sitter.Node | None:
    """The child in the first of these fields that is filled."""
    for field in fields:
        if node and (found := node.child_by_field_name(field)):
            return found
    return None


def doc_text(comments: Iterable[str]) -> str:
    """Block comments and `//`, `#` or `--` lines as prose, without their markers."""
    lines = []
    for comment in comments:
        if comment.startswith(("/**", "/*!")):
            lines.append(inspect.cleandoc(_MARGIN.sub("", comment[3:-2].rstrip("*"))))
        elif comment.startswith("/*"):
            lines.append(inspect.cleandoc(comment[2:-2]))
        else:
            lines.append(_LINE_MARKER.sub("", comment.rstrip()))
    return "\n".join(lines).strip()


def comments_in(node: tree_sitter.Node, end: int) -> list[tree_sitter.Node]:
    """The comments inside a node that start before the offset `end`, in order."""
    comments, pending = [], [node]
    while pending:
        inner = pending.pop()
        if inner.is_extra and not inner.is_error:
            comments.append(inner)
        elif inner.child_count:
            pending += [each for each in reversed(inner.named_children) if each.start_byte < end]
    return comments


def packaged_stubs(package: str, prefix: str) -> dict[str, bytes]:
    """The files in a package's `stubs` folder, by their path under `prefix`, for `Language.stubs`."""
    return dict(sorted(_files(importlib.resources.files(package) / "stubs", prefix)))


def _files(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_file():
            yield f"{prefix}/{entry.name}", entry.read_bytes()
        elif entry.name != "__pycache__":
            yield from _files(entry, f"{prefix}/{entry.name}")
