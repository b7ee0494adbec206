"""Expressions that branch, and the narrowing that a test gives to each branch."""

from tree_sitter import Node

from codegraph.plugin import EdgeKind, Flow, Ref, parts
from codegraph.plugin.terms import Call, Instance, Literal, Operation
from codegraph_javascript.frontend.expressions import callee
from codegraph_javascript.frontend.lowering import Lowering, handles, handles_condition
from codegraph_javascript.frontend.nodes import field, first_part, last_name, unwrapped
from codegraph_javascript.names import TO_PRIMITIVE

_CONNECTIVES = ("&&", "||", "??")
_COMPARISONS = frozenset({"==", "===", "!=", "!==", "<", "<=", ">", ">=", "in", "instanceof"})


@handles_condition("parenthesized_expression")
def _parenthesized(b: Lowering, node: Node, expected: Ref) -> tuple[Ref, Flow]:
    if node.named_child_count == 1:
        return b.condition(node.named_children[0], expected)
    return b.lower(node, expected), b.fork()


@handles_condition("unary_expression", "binary_expression")
def _operation(b: Lowering, node: Node, expected: Ref) -> tuple[Ref, Flow]:
    operator = field(node, "operator").type
    if operator == "!":
        return b.builtin_value("Boolean"), b.negation(field(node, "argument"))
    if operator in _CONNECTIVES:
        combine = b.conjunction if operator == "&&" else b.disjunction
        return combine(field(node, "left"), field(node, "right"), expected)
    if operator == "instanceof":
        b.field(node, "left")
        tested = b.add(Instance(b.field(node, "right")))
        return b.builtin_value("Boolean"), _type_test(b, field(node, "left"), tested)
    return b.lower(node, expected), b.fork()


@handles_condition("call_expression")
def _predicate(b: Lowering, node: Node, expected: Ref) -> tuple[Ref, Flow]:
    value = b.lower(node, expected)
    call = b.terms[value]
    if isinstance(call, Call) and call.arguments:
        subject = parts(field(node, "arguments"))[0]
        return value, _type_test(b, subject, b.project(call.callee, Operation.GUARD))
    return value, b.fork()


def _type_test(b: Lowering, subject: Node, tested: Ref) -> Flow:
    """Of plain names, only locals are narrowed: an import, function or class is known better already."""
    subject = unwrapped(subject)
    if subject.type == "identifier":
        scope = b.scope_of(b.text(subject))
        if scope is None or scope.bindings[b.text(subject)].named:
            return b.fork()
    return b.type_test(subject, tested)


@handles("ternary_expression")
def _ternary(b: Lowering, node: Node, expected: Ref) -> Ref:
    guarded = field(node, "condition"), field(node, "consequence")
    return b.branches([guarded], field(node, "alternative"), expected)


@handles("binary_expression")
def _binary(b: Lowering, node: Node, expected: Ref) -> Ref:
    operator = field(node, "operator").type
    if operator in _CONNECTIVES:
        return b.either_way(node, expected)
    left, right = field(node, "left"), field(node, "right")
    if operator == ">" and right.type == "template_string" and left.type == "binary_expression":
        return _generic_template(b, field(left, "left"), right)
    operands = b.lower(left), b.lower(right)
    if operator in _COMPARISONS:
        return b.builtin_value("Boolean")
    if operator == "+" and not all(b.terms[each] == Literal("Number") for each in operands):
        for operand in operands:
            b.implicit_call(operand, node, *TO_PRIMITIVE)
        return b.concat("String", operands, node)
    return b.builtin_value("Number")


def _generic_template(b: Lowering, tag: Node, template: Node) -> Ref:
    """The grammar reads sql<Row>`...` as two comparisons."""
    tag = first_part(tag) or tag if tag.type == "await_expression" else tag
    call = b.add(Call(callee(b, tag), (b.lower(template),)))
    return b.site(EdgeKind.CALLS, call, last_name(tag))
