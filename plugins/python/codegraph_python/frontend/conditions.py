"""Conditions, and what each outcome says about the types of the names that they test."""

from typing import TypeAlias

from tree_sitter import Node

from codegraph.plugin import Flow, Ref, parts
from codegraph.plugin.terms import Call, Instance, Member, Operation, Tuple
from codegraph_python.frontend.lowering import (
    CALL,
    IDENTIFIER,
    Lowering,
    field,
    handles,
    handles_condition,
)

# Any call may be a type guard, but asking that of every condition would slow resolution.
_GUARD_PREFIXES = ("is", "_is", "has_", "_has_")

Test: TypeAlias = tuple[Node, Ref]
"""A name or attribute, and the type that it is tested for."""


@handles_condition("boolean_operator")
def _connective(b: Lowering, node: Node, expected: Ref) -> tuple[Ref, Flow]:
    operands = node.named_children
    combine = b.conjunction if field(node, "operator").type == "and" else b.disjunction
    return combine(operands[0], operands[-1])


@handles_condition("not_operator")
def _not(b: Lowering, node: Node, expected: Ref) -> tuple[Ref, Flow]:
    return b.literal("bool"), b.negation(field(node, "argument"))


@handles_condition("parenthesized_expression")
def _parenthesized(b: Lowering, node: Node, expected: Ref) -> tuple[Ref, Flow]:
    return b.condition(node.named_children[0]) if node.named_child_count == 1 else (b.lower(node), b.fork())


@handles_condition("call")
def _call(b: Lowering, node: Node, expected: Ref) -> tuple[Ref, Flow]:
    value = b.lower(node)
    test = _call_test(b, node, value)
    return value, b.type_test(*test) if test else b.fork()


@handles("boolean_operator")
def _boolean(b: Lowering, node: Node) -> Ref:
    return b.either_way(node)


@handles("conditional_expression")
def _conditional(b: Lowering, node: Node) -> Ref:
    first, test, second = parts(node)
    return b.branches([(test, first)], second)


def _call_test(b: Lowering, node: Node, value: Ref) -> Test | None:
    callee, arguments = field(node, "function"), field(node, "arguments")
    if callee.kind_id == CALL or arguments.type != "argument_list":
        return None
    name, call = b.text(callee).rpartition(".")[2], b.terms[value]
    if not name.startswith(_GUARD_PREFIXES) or not isinstance(call, Call) or not call.arguments:
        return None
    subject = parts(arguments)[0]
    if subject.type == "named_expression":
        subject = field(subject, "name")
    if name == "isinstance":
        return subject, instances(b, call.arguments[-1])
    if name == "issubclass":
        # A class that is named outright is known better than the test can say.
        is_named = subject.kind_id != IDENTIFIER or b.scope_of(b.text(subject)) in (None, b.module_scope)
        return None if is_named else (subject, b.union(*_classes(b, call.arguments[-1])))
    return subject, b.part(call.callee, Operation.GUARD)


def instances(b: Lowering, classes: Ref) -> Ref:
    """The objects of a class, or of a tuple or `|` union of classes."""
    return b.union(*[b.add(Instance(item)) for item in _classes(b, classes)])


def _classes(b: Lowering, value: Ref) -> list[Ref]:
    term = b.terms[value]
    if isinstance(term, Tuple):
        return list(term.items)
    if isinstance(term, Call) and isinstance(op := b.terms[term.callee], Member) and op.name == "__or__":
        return [*_classes(b, op.base), *term.arguments]
    return [value]
