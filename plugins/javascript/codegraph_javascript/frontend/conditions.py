"""Expressions that branch, and the narrowing that a test gives to each branch."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, EdgeKind, Flow, Ref, parts
from codegraph.plugin.terms import Call, Instance, Literal, Narrow, Operation
from codegraph_javascript.frontend.expressions import callee
from codegraph_javascript.frontend.lowering import Lowering, expression
from codegraph_javascript.frontend.nodes import field, first_part, last_name, unwrapped

_COMPARISONS = frozenset({"==", "===", "!=", "!==", "<", "<=", ">", ">=", "in", "instanceof"})


def condition(b: Lowering, node: Node, expected: Ref = NOTHING) -> tuple[Ref, Flow]:
    """Lower a test and go on where it holds. Returns its value, and the path on which it fails."""
    while node.type == "parenthesized_expression" and node.named_child_count == 1:
        node = node.named_children[0]
    operator = sign.type if (sign := node.child_by_field_name("operator")) else ""
    if operator == "!":
        return b.builtin_value("Boolean"), b.switch(condition(b, field(node, "argument"))[1])
    if operator == "&&":
        b.decision()
        _, left_fails = condition(b, field(node, "left"))
        value, right_fails = condition(b, field(node, "right"), expected)
        holds = b.switch(left_fails)
        b.join(right_fails)
        return value, b.switch(holds)
    if operator in ("||", "??"):
        b.decision()
        left, left_fails = condition(b, field(node, "left"), expected)
        left_holds = b.switch(left_fails)
        right, fails = condition(b, field(node, "right"), expected)
        b.join(left_holds)
        return b.union(left, right), fails
    if operator == "instanceof":
        b.value(field(node, "left"))
        tested = b.add(Instance(b.value(field(node, "right"))))
        return b.builtin_value("Boolean"), _split(b, field(node, "left"), tested)
    value = b.value(node, expected)
    call = b.terms[value]
    if node.type == "call_expression" and isinstance(call, Call) and call.arguments:
        subject = parts(field(node, "arguments"))[0]
        return value, _split(b, subject, b.project(call.callee, Operation.GUARD))
    return value, b.fork()


def _split(b: Lowering, subject: Node, tested: Ref) -> Flow:
    """Narrow `subject` to `tested` on this path, and to the rest on the path that is returned."""
    holds = b.fork()
    _narrow(b, subject, tested, negated=True)
    fails = b.switch(holds)
    _narrow(b, subject, tested, negated=False)
    return fails


def _narrow(b: Lowering, subject: Node, tested: Ref, *, negated: bool) -> None:
    subject = unwrapped(subject)
    if subject.type == "identifier":
        name = b.text(subject)
        if (scope := b.scope_of(name)) and not scope.bindings[name].named:
            b.narrow(name, b.add(Narrow(b.name(name), tested, negated)))
    elif subject.type == "member_expression" and (base := _path(b, field(subject, "object"))):
        name = b.text(field(subject, "property"))
        b.narrow_member(base, name, b.add(Narrow(b.member(base, name), tested, negated)))


def _path(b: Lowering, node: Node) -> Ref:
    """The value of a dotted name, with no sites."""
    if node.type == "member_expression":
        base = _path(b, field(node, "object"))
        return base and b.member(base, b.text(field(node, "property")))
    if node.type == "identifier":
        return b.name(b.text(node))
    return b.frame.this if node.type == "this" else NOTHING


@expression("ternary_expression")
def _ternary(b: Lowering, node: Node, expected: Ref) -> Ref:
    b.decision()
    _, fails = condition(b, field(node, "condition"))
    first = b.value(field(node, "consequence"), expected)
    taken = b.switch(fails)
    second = b.value(field(node, "alternative"), expected)
    b.join(taken)
    return b.union(first, second)


@expression("binary_expression")
def _binary(b: Lowering, node: Node, expected: Ref) -> Ref:
    operator = field(node, "operator").type
    if operator in ("&&", "||", "??"):
        value, fails = condition(b, node, expected)
        b.join(fails)
        return value
    left, right = field(node, "left"), field(node, "right")
    if operator == ">" and right.type == "template_string" and left.type == "binary_expression":
        return _generic_template(b, field(left, "left"), right)
    operands = b.value(left), b.value(right)
    if operator in _COMPARISONS:
        return b.builtin_value("Boolean")
    if operator == "+" and not all(b.terms[each] == Literal("Number") for each in operands):
        return b.concat("String", operands, node)
    return b.builtin_value("Number")


def _generic_template(b: Lowering, tag: Node, template: Node) -> Ref:
    """The grammar reads sql<Row>`...` as two comparisons."""
    tag = first_part(tag) or tag if tag.type == "await_expression" else tag
    call = b.add(Call(callee(b, tag), (b.value(template),)))
    return b.site(EdgeKind.CALLS, call, last_name(tag))
