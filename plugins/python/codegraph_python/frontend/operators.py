"""Operators, and the statements that make a string or list longer.

A value here often has two sides: the type that it evaluates to, and the parts that frameworks follow.
"""

from tree_sitter import Node

from codegraph.plugin import Ref, ScopeKind, parts
from codegraph.plugin.terms import Call, Collection, Concat, Literal, Member, Variable
from codegraph_python.frontend.lowering import Lowering, field, handles
from codegraph_python.frontend.special_methods import TEXT, compare, note_lookup

_BINARY_METHODS = {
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


@handles("binary_operator")
def _binary(b: Lowering, node: Node) -> Ref:
    operands = node.named_children
    left, right = b.lower(operands[0]), b.lower(operands[-1])
    operator = field(node, "operator")
    call_operator(b, operator, left, right)
    return _operation(b, node, left, operator.type, right)


def call_operator(b: Lowering, operator: Node, left: Ref, right: Ref) -> None:
    """Record what `left + right` or `left += right` calls: a method of either operand."""
    name = _BINARY_METHODS[operator.type.removesuffix("=")][2:]
    in_place = [f"__i{name}"] if operator.type.endswith("=") else []
    b.implicit_call(left, operator, *in_place, f"__{name}")
    is_formatting = operator.type == "%" and _is_string(b, left)
    b.implicit_call(right, operator, *TEXT if is_formatting else [f"__r{name}"])


def _operation(b: Lowering, node: Node, left: Ref, operator: str, right: Ref) -> Ref:
    if operator == "+" and (_is_string(b, left) or _is_string(b, right)):
        return b.concat("str", (left, right), node)
    if isinstance(b.terms[left], Collection):
        return b.union(left, right) if operator in ("+", "|") else left
    return b.add(Call(b.add(Member(left, _BINARY_METHODS[operator])), (right,)))


def _is_string(b: Lowering, value: Ref) -> bool:
    term = b.terms[value]
    return isinstance(term, Literal | Concat) and term.type == "str"


@handles("unary_operator")
def _unary(b: Lowering, node: Node) -> Ref:
    operand = b.lower(field(node, "argument"))
    if b.is_spread(node):
        return operand
    if isinstance(term := b.terms[operand], Literal):
        return b.literal(term.type)
    method = _UNARY_METHODS[field(node, "operator").type]
    b.implicit_call(operand, node, method)
    return b.add(Call(b.add(Member(operand, method))))


@handles("not_operator")
def _not(b: Lowering, node: Node) -> Ref:
    return b.either_way(node)


@handles("comparison_operator")
def _comparison(b: Lowering, node: Node) -> Ref:
    operands = parts(node)
    values = [b.lower(operand) for operand in operands]
    for operator, left, right in zip(
        node.children_by_field_name("operators"), values, values[1:], strict=False
    ):
        compare(b, operator, left, right)
    if len(values) == 2 and _is_string(b, values[0]):
        note_lookup(b, values[1], values[0], operands[1])
    return b.literal("bool")


def grow(b: Lowering, node: Node, name: str, added: Ref) -> None:
    """Let a variable of this scope hold `added` too, after `+=` or `extend`. Its type stays what it was."""
    binding, current = b.scope.bindings.get(name), b.name(name)
    if b.scope.kind is ScopeKind.FUNCTION:
        if binding and not binding.named:
            b.declare(name, b.behind(current, _longer(b, node, current, added)))
    elif binding and binding.terms and isinstance(old := b.terms[binding.terms[-1]], Variable) and old.value:
        # Importers see the variable as it ends up. A text that may have been extended is not constant.
        longer = _longer(b, node, old.value, added)
        longer = b.union(old.value, longer) if _is_string(b, longer) else longer
        b.fill(binding.terms[-1], Variable(old.symbol, old.type, b.behind(old.value, longer), old.static))


def _longer(b: Lowering, node: Node, current: Ref, added: Ref) -> Ref:
    if isinstance(b.terms[added], Collection):
        return b.union(current, added)
    return _operation(b, node, current, "+", added)
