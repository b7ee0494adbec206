"""Constants and strings."""

import re
import textwrap

from tree_sitter import Node

from codegraph.plugin import Ref, part
from codegraph.plugin.terms import Literal
from codegraph_csharp.frontend.lowering import Lowering, handles, operands
from codegraph_csharp.names import NULL, method_name

_SUFFIXES = {"l": "Int64", "u": "UInt32", "ul": "UInt64", "lu": "UInt64", "f": "Single", "m": "Decimal"}
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}


@handles("null_literal", "boolean_literal", "character_literal")
def _constant(b: Lowering, node: Node) -> Ref:
    if node.type == "boolean_literal":
        return b.add(Literal("Boolean", b.text(node)))
    return b.add(Literal(NULL if node.type == "null_literal" else "Char"))


@handles("integer_literal", "real_literal")
def _number(b: Lowering, node: Node) -> Ref:
    text = b.text(node).lower()
    if node.type == "real_literal":
        return b.add(Literal(_SUFFIXES.get(text[-1:], "Double")))
    suffix = text[len(text.rstrip("ul")) :]
    return b.add(Literal(_SUFFIXES.get(suffix, "Int32"), text if text.isdecimal() else None))


@handles("string_literal", "verbatim_string_literal", "raw_string_literal")
def _string(b: Lowering, node: Node) -> Ref:
    text = b.note_string(node)
    if text[-2:].lower() == "u8":
        return b.library("System", "ReadOnlySpan", b.instance("Byte"))
    if node.type == "raw_string_literal":
        return b.add(Literal("String", textwrap.dedent(text.strip('"')).strip("\n")))
    is_verbatim = node.type == "verbatim_string_literal"
    return b.add(Literal("String", _unescaped(text[1 + is_verbatim : -1], is_verbatim=is_verbatim)))


@handles("interpolated_string_expression")
def _interpolated(b: Lowering, node: Node) -> Ref:
    is_verbatim, pieces = "@" in b.text(node.children[0]) or bool(part(node, "interpolation_quote")), []
    for each in operands(node):
        if each.type == "interpolation":
            value, *_ = [
                b.lower(inner) for inner in operands(each) if inner.type != "interpolation_brace"
            ] or [0]
            b.implicit_call(value, each, method_name("ToString"))
            pieces.append(value)
        elif each.type in ("string_content", "escape_sequence"):
            text = _unescaped(b.note_string(each), is_verbatim=is_verbatim)
            pieces.append(b.add(Literal("String", text.replace("{{", "{").replace("}}", "}"))))
    return b.concat("String", pieces, node)


def _unescaped(text: str, *, is_verbatim: bool) -> str:
    return text.replace('""', '"') if is_verbatim else _ESCAPE.sub(lambda m: _ESCAPED.get(m[1], m[0]), text)
