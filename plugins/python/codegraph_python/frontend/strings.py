"""String literals: their constant text, their interpolations, and docstrings."""

import inspect
import re

from tree_sitter import Node

from codegraph.plugin import Ref, parts
from codegraph.plugin.terms import Literal
from codegraph_python.frontend.lowering import STRING, Lowering, field, handles, kind
from codegraph_python.frontend.special_methods import TEXT

MAX_CONSTANT_CHARACTERS = 400
"""A string's text is kept for routes, keys and names. A longer one is data, unless it is SQL."""

_STATEMENT = kind("expression_statement")
_PREFIX_LETTERS = "rbuftRBUFT"
_SQL = re.compile(r"[\s(\\]*(?:SELECT|INSERT|UPDATE|DELETE|WITH|CREATE|ALTER|MERGE|select|insert)\s")
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "\n": "", "\\": "\\", "'": "'", '"': '"'}
_CODED = re.compile(r"\\[0-7abfvxuUN]")
_TRAILING_DOC = re.compile(rb"[ \t]*(?:#[^\n]*)?\n[ \t]*r?(\"{3}|'{3})(.*?)\1", re.DOTALL)


@handles("string")
def _string(b: Lowering, node: Node) -> Ref:
    source = b.text(node)
    if source in b.constants:
        _note_unless_docstring(b, node)
        return b.constants[source]
    prefix, text = _split(source)
    if prefix:
        if "b" in prefix:
            return b.literal("bytes")
        if "f" in prefix or "t" in prefix:
            pieces = [_template_part(b, part, prefix) for part in parts(node)[1:-1]]
            return b.concat("str", pieces, node)
    _note_unless_docstring(b, node)
    value = b.constants[source] = _literal(b, text, prefix)
    return value


def _note_unless_docstring(b: Lowering, node: Node) -> None:
    # Finding a parent is slow, and most strings are followed by a sign that they are part of an expression.
    goes_on = b.source[node.end_byte : node.end_byte + 1] in (b",", b")", b"]", b":")
    if goes_on or node.parent is None or node.parent.kind_id != _STATEMENT:
        b.note_string(node)


def _literal(b: Lowering, text: str, prefix: str) -> Ref:
    if len(text) > MAX_CONSTANT_CHARACTERS and not _SQL.match(text):
        return b.literal("str")
    if "\\" in text and "r" not in prefix:
        if _CODED.search(text):
            return b.literal("str")
        text = _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[0]), text)
    return b.add(Literal("str", text))


def _template_part(b: Lowering, node: Node, prefix: str) -> Ref:
    if node.type == "string_content":
        return _literal(b, b.note_string(node).replace("{{", "{").replace("}}", "}"), prefix)
    if node.type != "interpolation":
        return b.lower(node)
    value = b.lower(field(node, "expression"))
    conversion = node.child_by_field_name("type_conversion")
    b.implicit_call(
        value, node, *["__repr__"] if conversion and b.text(conversion) == "!r" else ["__format__", *TEXT]
    )
    if specifier := node.child_by_field_name("format_specifier"):
        b.lower_children(specifier)
    return value


@handles("concatenated_string")
def _concatenated(b: Lowering, node: Node) -> Ref:
    pieces = tuple([b.lower(part) for part in parts(node)])
    return pieces[0] if b.terms[pieces[0]] == Literal("bytes") else b.concat("str", pieces, node)


def constant(b: Lowering, node: Node) -> str | None:
    """The text of a string literal, as written; None for any other node."""
    if node.kind_id != STRING:
        return None
    prefix, text = _split(b.text(node))
    return None if prefix.strip("ru") else text


def constants(b: Lowering, node: Node) -> list[str] | None:
    """The texts of a list or tuple of string literals; None for any other node."""
    if node.type not in ("list", "tuple", "expression_list"):
        return None
    texts = [constant(b, item) for item in parts(node)]
    return None if None in texts else [text for text in texts if text]


def docstring(b: Lowering, block: Node) -> str:
    """The docstring with which a module or block opens."""
    first = block.named_child(0) if block.named_child_count else None
    while first is not None and first.is_extra:
        first = first.next_named_sibling
    if first is None or first.kind_id != _STATEMENT:
        return ""
    text = constant(b, first.children[0])
    return inspect.cleandoc(text.removeprefix("\\\n")).strip() if text else ""


def variable_doc(b: Lowering, assignment: Node) -> str:
    """The string on the line after an assignment, or else the `#:` comments above it."""
    if found := _TRAILING_DOC.match(b.source, assignment.end_byte):
        return inspect.cleandoc(found[2].decode(errors="replace")).strip()
    lines: list[bytes] = []
    end = assignment.start_byte - assignment.start_point[1] - 1
    while end > 0:
        start = b.source.rfind(b"\n", 0, end) + 1
        line = b.source[start:end].lstrip()
        if not line.startswith(b"#:"):
            break
        lines.append(line[2:].strip())
        end = start - 1
    return b"\n".join(reversed(lines)).decode(errors="replace")


def _split(literal: str) -> tuple[str, str]:
    """A literal's prefix, in lower case, and what stands between its quotes."""
    quoted = literal.lstrip(_PREFIX_LETTERS)
    text = quoted[3:-3] if quoted.startswith(('"""', "'''")) else quoted[1:-1]
    return ("" if quoted is literal else literal[: -len(quoted)].lower()), text
