"""Names, attributes, subscripts, operators and the other plain expressions."""

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, EdgeKind, Ref, parts
from codegraph.plugin.terms import Call, ClassOf, Collection, Concat, Literal, Member, Operation
from codegraph_python.frontend.lowering import Lowering, field, handles

_REFERENCES = EdgeKind.REFERENCES.value
_CONSTANT_TYPES = {"integer": "int", "float": "float", "true": "bool", "false": "bool", "none": "NoneType"}
# The interpreter gives these to every module, class or object, so no definition is being named.
_SUPPLIED = {
    **dict.fromkeys(("__doc__", "__file__", "__module__", "__name__", "__package__", "__qualname__"), "str"),
    "__class__": "type",
    "__dict__": "dict",
    "__path__": "list",
}
_OPERATOR_METHODS = {
    "+": "__add__",
    "-": "__sub__",
    "*": "__mul__",
    "/": "__truediv__",
    "//": "__floordiv__",
    "%": "__mod__",
    "**": "__pow__",
    "@": "__matmul__",
    "&": "__and__",
    "|": "__or__",
    "^": "__xor__",
    "<<": "__lshift__",
    ">>": "__rshift__",
}
_UNARY_METHODS = {"-": "__neg__", "+": "__pos__", "~": "__invert__"}


@handles("identifier")
def _identifier(b: Lowering, node: Node) -> Ref:
    return b.use(b.text(node), node)


@handles("attribute")
def _attribute(b: Lowering, node: Node) -> Ref:
    children = node.named_children
    base, at = b.value(children[0]), children[-1]
    name = b.text(at)
    if name in _SUPPLIED:
        return b.add(ClassOf(base)) if name == "__class__" else b.literal(_SUPPLIED[name])
    b.site(_REFERENCES, b.add(Member(base, name)), at, name)
    return b.member(base, name)


@handles("subscript")
def _subscript(b: Lowering, node: Node) -> Ref:
    container, *keys = parts(node)
    base = b.value(container)
    for key in keys:
        b.value(key)
    form = keys[0].type
    if form == "slice":
        return base
    return b.part(base, Operation.INDEX, b.text(keys[0]) if form == "integer" else "")


@handles(*_CONSTANT_TYPES)
def _constant(b: Lowering, node: Node) -> Ref:
    return b.literal(_CONSTANT_TYPES[node.type])


@handles("binary_operator")
def _binary(b: Lowering, node: Node) -> Ref:
    operands = node.named_children
    left, right = b.value(operands[0]), b.value(operands[-1])
    operator = field(node, "operator").type
    if operator == "+" and (_is_string(b, left) or _is_string(b, right)):
        return b.add(Concat("str", (left, right)))
    if operator == "%" and _is_string(b, left):
        return b.literal("str")
    if isinstance(b.terms[left], Collection):
        return b.union(left, right) if operator in ("+", "|") else left
    return b.add(Call(b.add(Member(left, _OPERATOR_METHODS[operator])), (right,)))


def _is_string(b: Lowering, value: Ref) -> bool:
    term = b.terms[value]
    return isinstance(term, Literal | Concat) and term.type == "str"


@handles("unary_operator")
def _unary(b: Lowering, node: Node) -> Ref:
    operand = b.value(field(node, "argument"))
    if isinstance(b.terms[operand], Literal):
        return operand
    return b.add(Call(b.add(Member(operand, _UNARY_METHODS[field(node, "operator").type]))))


@handles("comparison_operator", "not_operator")
def _truth(b: Lowering, node: Node) -> Ref:
    b.run(node)
    return b.literal("bool")


@handles("parenthesized_expression", "list_splat", "type")
def _wrapper(b: Lowering, node: Node) -> Ref:
    """The grammar sometimes reads `*a.b()` as `(*a).b()`, so a stray star keeps its operand's value."""
    value = UNKNOWN
    for child in node.named_children:
        inner = b.value(child)
        value = value if child.is_extra else inner
    return value


@handles("await")
def _await(b: Lowering, node: Node) -> Ref:
    return b.part(_wrapper(b, node), "await")


@handles("yield")
def _yield(b: Lowering, node: Node) -> None:
    value = _wrapper(b, node)
    delegates = node.child_count > 2 and node.children[1].type == "from"
    b.body.yields.append(b.part(value, "iterate") if delegates else value)


@handles("comment", "ellipsis", "pass_statement", "future_import_statement")
def _nothing(b: Lowering, node: Node) -> None:
    pass
