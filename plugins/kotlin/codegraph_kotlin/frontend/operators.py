"""Operators and assignments, as the calls that they stand for, and the tests that make smart casts."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Flow, Ref, child, parts
from codegraph.plugin.terms import Call, Concat, Literal, Variable
from codegraph_java.names import method_name, primitive
from codegraph_kotlin.frontend.calls import argument_of
from codegraph_kotlin.frontend.expressions import identifier, member
from codegraph_kotlin.frontend.grouping import last_operand, operand, postfix
from codegraph_kotlin.frontend.lowering import Lowering, handles

_BINARY = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "div",
    "%": "rem",
    "..": "rangeTo",
    "..<": "rangeUntil",
}
_UNARY = {"+": "unaryPlus", "-": "unaryMinus", "!": "not", "++": "inc", "--": "dec"}
_BOOLEAN = primitive("boolean")


def _sign(node: Node) -> Node:
    """The operator of a binary form."""
    return [each for each in node.children if not each.is_extra][1]


@Lowering.handles_condition(
    "binary_expression", "is_expression", "unary_expression", "parenthesized_expression"
)
def _condition(b: Lowering, node: Node, expected: Ref) -> tuple[Ref, Flow]:
    left, right = node.children[0], last_operand(b, node)
    if node.type == "parenthesized_expression":
        return b.condition(next(iter(parts(node)), None))
    if node.type == "is_expression":
        b.lower(left)
        fails = type_test(b, left, _sign(node), b.lower_type(right))
    elif left.type == "!" and right.type == "parenthesized_expression":
        fails = b.negation(right)
    elif _sign(node).type in ("&&", "||"):
        fails = (b.conjunction if _sign(node).type == "&&" else b.disjunction)(left, right)[1]
    else:
        return b.lower(node), b.fork()
    return b.instance(_BOOLEAN), fails


def type_test(b: Lowering, subject: Node, sign: Node, type: Ref) -> Flow:
    """Go on where `subject is type`, or `!is`, holds, and give the path on which it fails."""
    other = b.fork()
    b.cast(subject, type)
    return b.switch(other) if sign.type == "!is" else other


@handles("is_expression")
def _test(b: Lowering, node: Node) -> Ref:
    value, fails = b.condition(node)
    if node.id not in b.asserted:
        b.join(fails)
    return value


@handles("as_expression")
def _cast(b: Lowering, node: Node) -> Ref:
    target = b.lower_type(node.children[-1])
    value = b.lower(node.children[0], target)
    if _sign(node).type == "as":
        b.cast(node.children[0], target)
    return b.behind(target, value)


@handles("binary_expression", "range_expression", "in_expression")
def _binary(b: Lowering, node: Node, expected: Ref) -> Ref:
    at = _sign(node)
    if at.type in ("&&", "||"):
        return _test(b, node)
    left = b.lower(node.children[0], expected if at.type == "?:" else NOTHING)
    if at.type == "?:":
        b.decision()
        with b.optionally():
            return b.union(left, b.lower(last_operand(b, node), expected))
    right = b.lower(last_operand(b, node))
    if at.type in _BINARY:
        return _arithmetic(b, at.type, at, left, right)
    if at.type in ("in", "!in"):
        b.operation(right, "contains", at, left)
    elif at.type in ("==", "!="):
        b.implicit_call(NOTHING if type(b.terms[right]) is Literal else left, at, method_name("equals"))
    elif at.type in ("<", ">", "<=", ">="):
        b.operation(left, "compareTo", at, right)
    return b.instance(_BOOLEAN)


def _arithmetic(b: Lowering, sign: str, at: Node, left: Ref, right: Ref) -> Ref:
    if sign != "+":
        return b.operation(left, _BINARY[sign], at, right)
    text = b.concat("String", (left, right), at)
    if isinstance(term := b.terms[left], Concat | Literal) and term.type == "String":
        b.implicit_call(right, at, method_name("toString"))
        return text
    return b.behind(b.operation(left, "plus", at, right), text)


@handles("infix_expression")
def _infix(b: Lowering, node: Node) -> Ref:
    at, call = _sign(node), b.reserve()
    callee = b.method_of(b.lower(node.children[0]), b.word(at))
    b.fill(call, Call(callee, (argument_of(b, call, 0, last_operand(b, node), b.word(at)),)))
    return b.site(EdgeKind.CALLS, call, at, b.word(at))


@handles("unary_expression")
def _unary(b: Lowering, node: Node, expected: Ref) -> Ref:
    if node.children[0].is_named:
        return _suffixed(b, node, expected)
    at, inner = node.children[0], last_operand(b, node)
    value = _place(b, inner) if at.type in ("++", "--") else b.lower(inner)
    if type(number := b.terms[value]) is Literal and number.type != "String" and at.type == "-":
        return b.add(Literal(number.type, number.text and f"-{number.text}"))
    return b.operation(value, _UNARY[at.type], at) if at.type in _UNARY else value


@postfix
def _suffixed(b: Lowering, node: Node, expected: Ref) -> Ref:
    inner, at = operand(b, node), node.children[-1]
    if at.type == "!!":
        return b.lower(inner, expected)
    b.operation(value := _place(b, inner), _UNARY[at.type], at)
    return value


@handles("index_expression")
@postfix
def _index(b: Lowering, node: Node, expected: Ref) -> Ref:
    return b.operation(b.lower(operand(b, node)), "get", node.children[1], *map(b.lower, parts(node)[1:]))


def _place(b: Lowering, node: Node) -> Ref:
    """The target of an assignment."""
    if node.type == "identifier":
        return identifier(b, node, kind=EdgeKind.WRITES)
    return member(b, node, EdgeKind.WRITES) if node.type == "navigation_expression" else b.lower(node)


@handles("assignment")
def _assignment(b: Lowering, node: Node) -> None:
    left, at, right = node.children[0], _sign(node), child(node, "right")
    if left.type == "index_expression" and at.type == "=":
        container, *keys = b.lower_parts(left)
        b.operation(container, "set", left.children[1], *keys, b.lower(right))
        return
    place = _place(b, left)
    place = b.paths.get(left.id, (NOTHING, place))[1]
    value = b.lower(right, place)
    if at.type != "=":
        b.operation(place, _BINARY[at.type[0]] + "Assign", at, value)
        value = _arithmetic(b, at.type[0], at, place, value)
    if left.type == "identifier" and b.local(name := b.word(left)) and (scope := b.scope_of(name)):
        # A local keeps its type, and frameworks find the new value behind it.
        b.assign(name, b.declaration(Variable("", scope.bindings[name].terms[0], value or UNKNOWN)))
    else:
        b.store(place, value)
