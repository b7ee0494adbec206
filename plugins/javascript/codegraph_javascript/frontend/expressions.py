"""Names, members, literals and operators."""

import re

from tree_sitter import Node

from codegraph.plugin import NOTED, NOTHING, UNKNOWN, EdgeKind, Ref, part, parts
from codegraph.plugin.terms import (
    EVERY,
    Call,
    ClassOf,
    Collection,
    Concat,
    Instance,
    Literal,
    Module,
    Operation,
    Possibly,
    Super,
    Tuple,
    name_pattern,
)
from codegraph_javascript.frontend import jsdoc
from codegraph_javascript.frontend.lowering import Lowering, handles
from codegraph_javascript.frontend.nodes import DEFINITIONS, field, first_part, unwrapped
from codegraph_javascript.frontend.requiring import is_exports, required
from codegraph_javascript.names import FILE, GLOBAL, TO_PRIMITIVE

_LITERALS = {
    "number": "Number",
    "null": "undefined",
    "undefined": "undefined",
    "regex": "RegExp",
}
_ESCAPE = re.compile(r"\\([nrt\W])")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\n": ""}
_UNARY = {"!": "Boolean", "delete": "Boolean", "typeof": "String", "void": "undefined"}


def callee(b: Lowering, node: Node) -> Ref:
    """The value of an expression that is called or assigned to, so that its last name is no reference."""
    inner = unwrapped(node)
    if inner != node and inner.type in ("identifier", "member_expression"):
        for asserted in parts(first_part(node))[1:] if node.type == "parenthesized_expression" else ():
            b.lower_type(asserted)
        node = inner
    if node.type == "identifier":
        return b.name(b.text(node))
    if node.type == "member_expression" and not is_exports(b, node):
        return _member_value(b, b.lower(field(node, "object")), b.text(field(node, "property")))
    return b.lower(node)


@handles("identifier", "shorthand_property_identifier")
def _identifier(b: Lowering, node: Node) -> Ref:
    name = b.text(node)
    if name == "exports" and is_exports(b, node):
        return required(b, FILE + b.path)
    return UNKNOWN if name == "arguments" else b.use(name, node)


@handles("member_expression")
def _member(b: Lowering, node: Node) -> Ref:
    at = field(node, "property")
    name = b.text(at)
    if name == "exports" and is_exports(b, node):
        return required(b, FILE + b.path)
    base = b.lower(field(node, "object"))
    if name not in ("prototype", "constructor"):
        b.site(EdgeKind.REFERENCES, b.property_of(base, name), at, name)
    return _member_value(b, base, name)


def _member_value(b: Lowering, base: Ref, name: str) -> Ref:
    if name == "prototype":
        return b.add(Instance(base))
    if name in ("$refs", "$parent", "$children", "$root"):
        # Vue hands out other components there, which may be ours.
        return UNKNOWN
    return b.add(ClassOf(base)) if name == "constructor" else b.member(base, name)


@handles("subscript_expression")
def _subscript(b: Lowering, node: Node) -> Ref:
    base, index = b.lower(field(node, "object")), field(node, "index")
    selector = b.lower(index)
    if b.source.endswith(b"env", 0, field(node, "object").end_byte):
        # Frameworks see `process.env[name]` as a call of `process.env`.
        b.site(NOTED, b.add(Call(base, (selector,))), index, "[]")
    if index.type == "number":
        return b.project(base, Operation.INDEX, b.text(index))
    item = b.project(base, Operation.INDEX)
    if (
        type(built := b.terms[selector]) is Concat
        and type(start := b.terms[built.parts[0]]) is Literal
        and start.text
        and start.text.isidentifier()
    ):
        # `this["on" + name]` is any member that starts so.
        matching = b.add(Possibly(b.property_of(base, name_pattern(start.text))))
        return b.union(b.site(EdgeKind.REFERENCES, b.if_any(matching), index, f"{start.text}*"), item)
    key = constant_key(b, index)
    if not key and field(node, "object").type == "this":
        # `this[name]` is any method.
        methods = b.if_any(b.add(Possibly(b.property_of(base, name_pattern("")))))
        return b.union(b.site(EdgeKind.REFERENCES, methods, index, "*"), item)
    return b.first(b.property_of(base, key), item) if key else item


def constant_key(b: Lowering, index: Node) -> str:
    """The member that a subscript selects if it is a string or a name from outside any function; else ""."""
    root = index
    while root.type == "member_expression":
        root = field(root, "object")
    is_constant = root.type == "identifier" and b.scope_of(b.text(root)) in (None, b.module_scope)
    return b.computed_key(index) if is_constant or index.type == "string" else ""


@handles("meta_property")
def _meta_property(b: Lowering, node: Node) -> Ref:
    return b.add(Module(f"{GLOBAL}import.meta")) if b.text(node) == "import.meta" else UNKNOWN


@handles("this")
def _this(b: Lowering, node: Node) -> Ref:
    return b.frame.this


@handles("super")
def _super(b: Lowering, node: Node) -> Ref:
    side = b.frame.side
    if side is None:
        return UNKNOWN
    return side.shape.superclass if side.static else b.add(Super(side.shape.type))


@handles(*_LITERALS)
def _literal(b: Lowering, node: Node) -> Ref:
    return b.builtin_value(_LITERALS[node.type])


@handles("true", "false")
def _boolean(b: Lowering, node: Node) -> Ref:
    return b.add(Literal("Boolean", node.type))


@handles("string")
def _string(b: Lowering, node: Node) -> Ref:
    return _text(b, b.note_string(node)[1:-1])


@handles("template_string")
def _template(b: Lowering, node: Node) -> Ref:
    if (text := b.string(node)) is not None:
        b.note_string(node)
        return _text(b, text)
    pieces = [
        b.lower(first_part(piece))
        if piece.type == "template_substitution"
        else _text(b, b.note_string(piece))
        for piece in node.named_children
    ]
    for piece in pieces:
        b.implicit_call(piece, node, *TO_PRIMITIVE)
    return b.concat("String", pieces, node)


def _text(b: Lowering, written: str) -> Ref:
    """A string constant. Escapes by number stay as they are written."""
    if "\\" in written:
        written = _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), written)
    return b.add(Literal("String", written))


@handles("array")
def _array(b: Lowering, node: Node, expected: Ref) -> Ref:
    wanted = b.project(expected, "iterate")
    items = [b.lower(item, wanted) for item in parts(node)]
    return b.add(Collection("Array", tuple(items), b.slot()))


def positions(b: Lowering, node: Node, value: Ref) -> tuple[Ref, ...]:
    """The items of an array literal with this `value`, if each is sure of its position."""
    array = b.terms[value]
    is_fixed = node.type == "array" and part(node, "spread_element") is None
    return array.items if is_fixed and isinstance(array, Collection) else ()


@handles("spread_element")
def _spread(b: Lowering, node: Node) -> Ref:
    return b.iterated(b.lower(first_part(node)), node, EVERY)


@handles("parenthesized_expression")
def _parenthesized(b: Lowering, node: Node, expected: Ref) -> Ref:
    cast = jsdoc.declared_type(b, node)
    values = [b.lower(child, cast or expected) for child in parts(node)]
    return b.typed(cast, values[0]) if values else UNKNOWN


@handles("non_null_expression", "instantiation_expression")
def _transparent(b: Lowering, node: Node, expected: Ref) -> Ref:
    b.lower_type(node.child_by_field_name("type_arguments"))
    return b.lower(first_part(node), expected)


@handles("as_expression", "satisfies_expression", "type_assertion")
def _assertion(b: Lowering, node: Node, expected: Ref) -> Ref:
    """An assertion replaces the type, unless it says `any` or the value is a function or class itself."""
    inner, *types = parts(node)
    if node.type == "type_assertion":
        inner, types = types[-1], parts(inner)
    asserted = b.lower_type(types[-1]) if types else NOTHING
    value = b.lower(inner, asserted or expected)
    if part(node, "const") and (items := positions(b, inner, value)):
        return b.add(Tuple(items))
    if node.type == "satisfies_expression" or unwrapped(inner).type in DEFINITIONS:
        return value
    return b.typed(asserted, value)


@handles("sequence_expression")
def _sequence(b: Lowering, node: Node) -> Ref:
    return [b.lower(child) for child in parts(node)][-1]


@handles("await_expression")
def _await(b: Lowering, node: Node) -> Ref:
    awaited = b.lower(first_part(node))
    b.implicit_call(awaited, node, "then")
    return b.project(awaited, "await") or UNKNOWN


@handles("yield_expression")
def _yield(b: Lowering, node: Node) -> Ref:
    value = b.lower(first_part(node))
    b.frame.yields.append(b.iterated(value, node) if part(node, "*") else value)
    return UNKNOWN


@handles("unary_expression")
def _unary(b: Lowering, node: Node) -> Ref:
    b.lower(field(node, "argument"))
    return b.builtin_value(_UNARY.get(field(node, "operator").type, "Number"))
