"""Conditions, and what each outcome says about the types of the names that they test."""

from typing import TypeAlias

from tree_sitter import Node

from codegraph.plugin import NOTHING, Flow, Ref, parts
from codegraph.plugin.terms import Call, Instance, Member, Narrow, Operation, Tuple
from codegraph_python.frontend.lowering import ATTRIBUTE, CALL, IDENTIFIER, Lowering, field, handles

# Any call may be a type guard, but asking that of every condition would slow resolution.
_GUARD_PREFIXES = ("is", "_is", "has_", "_has_")

Test: TypeAlias = tuple[Node, Ref]
"""A name or attribute, and the type that it is tested for."""


def assume(b: Lowering, node: Node) -> Flow:
    """Lower a condition, go on where it holds, and return the path where it does not."""
    return _condition(b, node)[1]


def _condition(b: Lowering, node: Node) -> tuple[Ref, Flow]:
    form = node.type
    if form == "boolean_operator":
        return _connective(b, node)
    if form == "not_operator":
        return b.literal("bool"), b.switch(assume(b, field(node, "argument")))
    if form == "parenthesized_expression" and node.named_child_count == 1:
        return _condition(b, node.named_children[0])
    value = b.value(node)
    otherwise = b.fork()
    if form == "call" and (test := _call_test(b, node, value)):
        narrow(b, *test)
        holds = b.switch(otherwise)
        narrow(b, *test, negated=True)
        return value, b.switch(holds)
    return value, otherwise


def _connective(b: Lowering, node: Node) -> tuple[Ref, Flow]:
    b.decision()
    operands = node.named_children
    left, left_fails = _condition(b, operands[0])
    if field(node, "operator").type == "and":
        right, right_fails = _condition(b, operands[-1])
        holds = b.switch(left_fails)
        b.join(right_fails)
        return right, b.switch(holds)
    left_holds = b.switch(left_fails)
    right, right_fails = _condition(b, operands[-1])
    b.join(left_holds)
    return b.union(left, right), right_fails


@handles("boolean_operator")
def _boolean(b: Lowering, node: Node) -> Ref:
    value, otherwise = _connective(b, node)
    b.join(otherwise)
    return value


@handles("conditional_expression")
def _conditional(b: Lowering, node: Node) -> Ref:
    b.decision()
    first, test, second = parts(node)
    otherwise = assume(b, test)
    chosen = b.value(first)
    holds = b.switch(otherwise)
    alternative = b.value(second)
    b.join(holds)
    return b.union(chosen, alternative)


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


def narrow(b: Lowering, subject: Node, type: Ref, *, negated: bool = False) -> None:
    """Let a name, or a chain of attributes, have `type` along this path."""
    if subject.kind_id == IDENTIFIER:
        name = b.text(subject)
        b.narrow(name, b.add(Narrow(b.name(name), type, negated)))
    elif subject.kind_id == ATTRIBUTE and (base := _chain(b, field(subject, "object"))):
        name = b.text(field(subject, "attribute"))
        b.narrow_member(base, name, b.add(Narrow(b.member(base, name), type, negated)))


def _chain(b: Lowering, node: Node) -> Ref:
    """The value of `a.b.c`, with no new sites."""
    if node.kind_id == IDENTIFIER:
        return b.name(b.text(node))
    if node.kind_id == ATTRIBUTE and (base := _chain(b, field(node, "object"))):
        return b.member(base, b.text(field(node, "attribute")))
    return NOTHING
