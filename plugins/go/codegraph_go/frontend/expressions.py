"""Names, selectors, operators and literals. A pointer has the values of what it points at."""

import re

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, EdgeKind, Ref, parts
from codegraph.plugin.terms import Concat, Literal, Member, Operation, Project
from codegraph_go.frontend.lowering import Lowering, handles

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
_CONSTANTS = {
    "int_literal": "int",
    "iota": "int",
    "float_literal": "float64",
    "imaginary_literal": "complex128",
    "rune_literal": "int32",
    "true": "bool",
    "false": "bool",
    "nil": "nil",
}
_COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">="})


@handles("identifier", "package_identifier")
def identifier(b: Lowering, node: Node) -> Ref:
    """A name. A local refers to the named function that it holds; an imported package is no reference."""
    name = b.text(node)
    if name == "_":
        return UNKNOWN
    if local := b.local(name):
        if local.function:
            b.site(EdgeKind.REFERENCES, local.function, node)
        return b.name(name)
    return b.name(name) if name in b.import_paths else b.use(name, node)


def selection(b: Lowering, node: Node) -> tuple[Ref, Node]:
    """The term for `a.b` and the node of `b`, which is left without a site."""
    operand, name = map(node.child_by_field_name, SELECTORS[node.type])
    if name is None:
        return UNKNOWN, node
    return b.add(Member(b.lower(operand), b.member_name(name))), name


@handles("selector_expression")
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


@handles("index_expression")
def _index(b: Lowering, node: Node) -> Ref:
    operand = b.field(node, "operand")
    index = node.child_by_field_name("index")
    b.lower(index)
    position = b.text(index) if index and index.type == "int_literal" else ""
    return b.add(Project(operand, Operation.INDEX, position))


@handles(
    "parenthesized_expression",
    "literal_element",
    "parenthesized_type",
    "pointer_type",
    "negated_type",
    "type_instantiation_expression",
)
def _first_part(b: Lowering, node: Node) -> Ref:
    values = [b.lower(part) for part in parts(node)]
    return values[0] if values else UNKNOWN


@handles("type_assertion_expression")
def _assertion(b: Lowering, node: Node) -> Ref:
    operand = b.field(node, "operand")
    return b.behind(b.field(node, "type"), operand)


@handles("slice_expression")
def _slice(b: Lowering, node: Node) -> Ref:
    """A part has the type of the whole, but not its text."""
    whole = _first_part(b, node)
    return b.behind(whole, b.union(whole, UNKNOWN))


@handles("variadic_argument")
def _spread(b: Lowering, node: Node) -> Ref:
    """To the callee `items...` is one element, and to frameworks all of them."""
    items = _first_part(b, node)
    return b.behind(element(b, items), items)


@handles("unary_expression")
def _unary(b: Lowering, node: Node) -> Ref:
    operand = b.field(node, "operand")
    return element(b, operand) if _operator(node) == "<-" else operand


@handles("binary_expression")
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


@handles("interpreted_string_literal", "raw_string_literal")
def _string(b: Lowering, node: Node) -> Ref:
    source = b.note_string(node)
    text = source[1:-1]
    if source[0] == '"' and "\\" in text:
        text = _ESCAPE.sub(lambda escape: escape[0].encode().decode("unicode_escape"), text)
    return b.add(Literal("string", text))


@handles(*_CONSTANTS)
def _constant(b: Lowering, node: Node) -> Ref:
    return b.add(Literal(_CONSTANTS[node.type]))


@handles("comment")
def _comment(b: Lowering, node: Node) -> None:
    pass
