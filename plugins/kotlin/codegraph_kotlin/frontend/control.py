"""Blocks, branches, loops and jumps. Each is an expression, whose value is that of any of its branches."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, RAISES, Flow, Ref, ScopeKind, child, part, parts
from codegraph.plugin.terms import Project
from codegraph_java.names import ELEMENT
from codegraph_kotlin.frontend import types
from codegraph_kotlin.frontend.calls import destructure, statements
from codegraph_kotlin.frontend.lowering import Lowering, handles
from codegraph_kotlin.frontend.operators import type_test


@handles("block")
def _block(b: Lowering, node: Node, expected: Ref) -> Ref:
    with b.enter(ScopeKind.BLOCK):
        return statements(b, parts(node), expected)


def _after(node: Node, form: str) -> Node | None:
    """The part that follows a token directly."""
    token = part(node, form)
    following = [
        each for each in node.children if token and each.start_byte >= token.end_byte and not each.is_extra
    ]
    return following[0] if following and following[0].is_named else None


@handles("if_expression", "while_statement")
def _if(b: Lowering, node: Node, expected: Ref) -> Ref:
    return b.branches([(child(node, "condition"), _after(node, ")"))], _after(node, "else"), expected)


@handles("do_while_statement")
def _do_while(b: Lowering, node: Node) -> None:
    b.decision()
    body = _after(node, "do")
    # The condition sees the body's variables.
    with b.optionally(), b.enter(ScopeKind.BLOCK):
        statements(b, parts(body) if body and body.type == "block" else [body] if body else [], NOTHING)
        b.field(node, "condition")


@handles("for_statement")
def _for(b: Lowering, node: Node) -> None:
    b.decision()
    at, variable = _after(node, "in") or node, part(node, "variable_declaration")
    items = b.lower(_after(node, "in"))
    iterator = b.operation(items, "iterator", at)
    b.operation(iterator, "hasNext", at)
    element = b.behind(b.operation(iterator, "next", at), b.add(Project(items, ELEMENT)))
    with b.optionally(), b.enter(ScopeKind.BLOCK):
        if variable:
            b.variable(b.word(variable.children[0]), types.declared_type(b, variable), element)
        destructure(b, part(node, "multi_variable_declaration"), element)
        b.lower(_after(node, ")"))


@handles("when_expression")
def _when(b: Lowering, node: Node, expected: Ref) -> Ref:
    values, ends = [], []
    with b.enter(ScopeKind.BLOCK):
        subject, value = _subject(b, part(node, "when_subject"))
        for entry in [each for each in parts(node) if each.type == "when_entry"]:
            b.decision()
            passed: list[Flow] = []
            fails = None
            for test in entry.children_by_field_name("condition"):
                if fails is not None and _is_guard(b, test):
                    guarded = b.condition(test)[1]
                    holds = b.switch(fails)
                    b.join(guarded)
                    fails = b.switch(holds)
                    continue
                passed += [b.switch(fails)] if fails is not None else []
                fails = _case(b, test, subject, value)
            for other in passed:
                b.join(other)
            values.append(b.lower(_after(entry, "->"), expected))
            if fails is not None:
                ends.append(b.switch(fails))
        for end in ends:
            b.join(end)
    return b.union(*values)


def _subject(b: Lowering, node: Node | None) -> tuple[Node | None, Ref]:
    if not parts(node) or node is None:
        return None, NOTHING
    subject, variable = parts(node)[-1], part(node, "variable_declaration")
    value = b.lower(subject)
    if variable is None:
        return subject, value
    local = b.variable(b.word(variable.children[0]), types.declared_type(b, variable), value)
    return variable, b.path_value(variable, local, local)


def _is_guard(b: Lowering, test: Node) -> bool:
    """The `if` of a guard has been respelled as a comma."""
    return b.source[test.start_byte - 4 : test.start_byte] == b" if "


def _case(b: Lowering, test: Node, subject: Node | None, value: Ref) -> Flow:
    """Go on where one condition of an entry holds, and give the path on which it fails."""
    if subject is None:
        return b.condition(test)[1]
    if test.type == "type_test":
        return type_test(b, subject, test.children[0], types.declared_type(b, test))
    if test.type == "range_test":
        b.operation(b.lower(test.children[-1]), "contains", test.children[0], value)
    else:
        b.lower(test)
    return b.fork()


@handles("try_expression")
def _try(b: Lowering, node: Node, expected: Ref) -> Ref:
    start = b.fork()
    values, ends = [b.lower(part(node, "block"), expected)], []
    for catch in [each for each in parts(node) if each.type == "catch_block"]:
        b.decision()
        ends.append(b.switch(start))
        start = b.fork()
        with b.enter(ScopeKind.BLOCK):
            b.variable(b.word(part(catch, "identifier") or catch), types.declared_type(b, catch))
            values.append(b.lower(part(catch, "block"), expected))
    for end in ends:
        b.join(end)
    b.lower(part(node, "finally_block"))
    return b.union(*values)


@handles("return_expression")
def _return(b: Lowering, node: Node) -> None:
    label = child(node, "label")
    targets = [each for each in b.returns if (each.label == b.word(label) if label else not each.is_lambda)]
    value = b.lower(
        next((each for each in parts(node) if each != label), None),
        targets[-1].expected if targets else NOTHING,
    )
    for target in targets[-1:]:
        target.values.append(value)
    b.jump()


@handles("throw_expression")
def _throw(b: Lowering, node: Node) -> None:
    b.site(RAISES, b.lower(node.children[-1]), node.children[0], "throw")
    b.jump()
