"""Strings, with what is interpolated into them, and the text outside PHP's tags."""

from __future__ import annotations

import posixpath
import re
from typing import TYPE_CHECKING

from codegraph.plugin import EdgeKind, Ref, child, parts, terms
from codegraph_php.frontend.lowering import Lowering
from codegraph_php.names import STRING, Space

if TYPE_CHECKING:
    from tree_sitter import Node

_TEXTS = ("string_content", "escape_sequence", "nowdoc_string")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_ESCAPE = re.compile(r"\\([nrt\\'\"$])")


def constant_text(b: Lowering, node: Node | None) -> str | None:
    """The text of a quoted string into which nothing is interpolated."""
    if node is None or node.type not in ("string", "encapsed_string"):
        return None
    pieces = node.named_children
    return "".join(_text(b, each) for each in pieces) if all(each.type in _TEXTS for each in pieces) else None


def magic_constant(b: Lowering, name: str) -> Ref | None:
    """The value of `__DIR__` or `__CLASS__`. A folder is given from the root."""
    if name == "__DIR__":
        return b.string(posixpath.dirname(b.path) or ".")
    return b.named(Space.CLASS, "self") if name == "__CLASS__" else None


def _text(b: Lowering, piece: Node) -> str:
    if piece.type != "escape_sequence":
        return b.text(piece)
    return _ESCAPE.sub(lambda escape: _ESCAPES.get(escape[1], escape[1]), b.text(piece))


@Lowering.handles("string", "encapsed_string", "heredoc", "nowdoc", "shell_command_expression")
def string(b: Lowering, node: Node) -> Ref:
    if (text := constant_text(b, node)) is not None:
        b.note_string(node)
        return b.string(text)
    pieces: list[Ref] = []
    line = None
    for piece in parts(child(node, "value") if node.type in ("heredoc", "nowdoc") else node):
        if line is not None and piece.start_point[0] > line:
            pieces.append(b.string("\n"))
        line = piece.end_point[0]
        if piece.type in _TEXTS:
            b.note_string(piece)
            pieces.append(b.string(_text(b, piece)))
        else:
            pieces.append(b.magic(b.lower(piece), piece, "__toString"))
    whole = b.concat(STRING, pieces, node)
    if node.type != "shell_command_expression":
        return whole
    run = terms.Call(b.by_full_name(Space.FUNCTION, "shell_exec"), (whole,))
    return b.site(EdgeKind.CALLS, b.add(run), node, "shell_exec")


@Lowering.handles("text")
def inline_text(b: Lowering, node: Node) -> None:
    """It may be a template in another language, such as Blade."""
    b.note_string(node)
