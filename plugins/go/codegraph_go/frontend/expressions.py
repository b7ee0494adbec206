"""Names, selectors, operators and literals. A pointer has the values of what it points at."""

import re

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, parts
from codegraph.plugin.terms import Concat, Literal, Member, Operation, Project
from codegraph_go.frontend.lowering import Handler, Lowering

BASIC_TYPES = frozenset(
    {"any", "bool", "byte", "comparable", "complex64", "complex128", "error", "float32", "float64", "rune"}
    | {"string", "uintptr"}
    | {sign + size for sign in ("int", "uint") for size in ("", "8", "16", "32", "64")}
)
SELECTORS = {"selector_expression": ("operand", "field"), "qualified_type": ("package", "name")}
"""The two spellings of `a.b`, with the fields that hold `a` and `b`."""
ELEMENT_FIELDS = {
    "slice_type": "element",
    "array_type": "element",
    "implicit_length_array_type": "element",
    "map_type": "value",
    "channel_type": "value",
}
"""The container types, with the field that holds the type of their elements."""

_ESCAPE = re.compile(r'\\([abfnrtv\\"]|x[0-7][0-9a-fA-F]|u(?![dD][89a-fA-F])[0-9a-fA-F]{4})')
_COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">="})


def identifier(b: Lowering, node: Node) -> Ref:
    """A name. A local refers to the named function that it holds; an imported package is no reference."""
    name = b.text(node)
    if name == "_":
        return UNKNOWN
    if local := b.local(name):
        if local.function:
            b.site(EdgeKind.REFERENCES, local.function, node)
        return b.name(name)
    return b.name(name) if name in b.qualifiers else b.use(name, node)


def selection(b: Lowering, node: Node) -> tuple[Ref, Node]:
    """The term for `a.b` and the node of `b`, which is left without a site."""
    operand, name = map(node.child_by_field_name, SELECTORS[node.type])
    if name is None:
        return UNKNOWN, node
    return b.add(Member(b.lower(operand), b.member_name(name))), name


def selector(b: Lowering, node: Node) -> Ref:
    return b.site(EdgeKind.REFERENCES, *selection(b, node))


def element(b: Lowering, container: Ref) -> Ref:
    """An element of an array, slice, map or channel."""
    return b.add(Project(container, Operation.INDEX))


def may_hold_functions(b: Lowering, type: Node) -> bool:
    """Whether a type may be that of a function, or of a container of functions."""
    while (field := ELEMENT_FIELDS.get(type.type)) and (inner := type.child_by_field_name(field)):
        type = inner
    if type.type == "type_identifier":
        return b.text(type) not in BASIC_TYPES
    return type.type in ("function_type", "qualified_type", "generic_type")


def _index(b: Lowering, node: Node) -> Ref:
    operand = b.field(node, "operand")
    index = node.child_by_field_name("index")
    b.lower(index)
    position = b.text(index) if index and index.type == "int_literal" else ""
    return b.add(Project(operand, Operation.INDEX, position))


def _first_part(b: Lowering, node: Node) -> Ref:
    values = [b.lower(part) for part in parts(node)]
    return values[0] if values else UNKNOWN


def _assertion(b: Lowering, node: Node) -> Ref:
    operand = b.field(node, "operand")
    return b.behind(b.field(node, "type"), operand)


def _slice(b: Lowering, node: Node) -> Ref:
    """A part has the type of the whole, but not its text."""
    whole = _first_part(b, node)
    return b.behind(whole, b.union(whole, UNKNOWN))


def _spread(b: Lowering, node: Node) -> Ref:
    """To the callee `items...` is one element, and to frameworks all of them."""
    items = _first_part(b, node)
    return b.behind(element(b, items), items)


def _unary(b: Lowering, node: Node) -> Ref:
    operand = b.field(node, "operand")
    return element(b, operand) if _operator(node) == "<-" else operand


def _binary(b: Lowering, node: Node) -> Ref:
    """Arithmetic has the type of its typed operand, so `2 * Meter` keeps the methods of `Meter`."""
    left, right, operator = b.field(node, "left"), b.field(node, "right"), _operator(node)
    if operator in _COMPARISONS:
        return b.add(Literal("bool"))
    if operator in ("&&", "||"):
        b.decision()
    if operator in ("&&", "||", "<<", ">>"):
        return left
    untyped = [term for term in (b.terms[left], b.terms[right]) if isinstance(term, Literal | Concat)]
    if operator == "+" and any(term.type == "string" for term in untyped):
        return b.concat("string", (left, right), node)
    if untyped:
        return right if b.terms[left] is untyped[0] else left
    either = b.union(left, right)
    return b.behind(either, b.concat("string", (left, right), node)) if operator == "+" else either


def _operator(node: Node) -> str:
    operator = node.child_by_field_name("operator")
    return operator.type if operator else ""


def _string(b: Lowering, node: Node) -> Ref:
    source = b.text(node)
    text = source[1:-1]
    if source[0] == '"' and "\\" in text:
        text = _ESCAPE.sub(lambda escape: escape[0].encode().decode("unicode_escape"), text)
    return b.add(Literal("string", text))


def _literal(type: str) -> Handler:
    term = Literal(type)
    return lambda b, _: b.add(term)


HANDLERS: dict[str, Handler] = {
    "identifier": identifier,
    "package_identifier": identifier,
    "selector_expression": selector,
    "index_expression": _index,
    "slice_expression": _slice,
    "parenthesized_expression": _first_part,
    "literal_element": _first_part,
    "variadic_argument": _spread,
    "parenthesized_type": _first_part,
    "pointer_type": _first_part,
    "negated_type": _first_part,
    "type_instantiation_expression": _first_part,
    "type_assertion_expression": _assertion,
    "unary_expression": _unary,
    "binary_expression": _binary,
    "interpreted_string_literal": _string,
    "raw_string_literal": _string,
    "int_literal": _literal("int"),
    "iota": _literal("int"),
    "float_literal": _literal("float64"),
    "imaginary_literal": _literal("complex128"),
    "rune_literal": _literal("int32"),
    "true": _literal("bool"),
    "false": _literal("bool"),
    "nil": _literal("nil"),
    "comment": lambda b, _: NOTHING,
}
