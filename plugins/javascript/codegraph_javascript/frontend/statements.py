"""Statements that steer control. They decide which assignments and tests reach each use."""

from functools import partial

from tree_sitter import Node

from codegraph.plugin import RAISES, UNKNOWN, Ref, ScopeKind, part, parts
from codegraph.plugin.terms import Tuple
from codegraph_javascript.frontend.assignments import assign_to
from codegraph_javascript.frontend.declarations import hoist, run_block
from codegraph_javascript.frontend.expressions import positions
from codegraph_javascript.frontend.lowering import Lowering, handles
from codegraph_javascript.frontend.nodes import field, first_part
from codegraph_javascript.frontend.patterns import declare_locals


@handles("program", "ERROR")
def _statements(b: Lowering, node: Node) -> Ref:
    run_block(b, node)
    return UNKNOWN


@handles("statement_block")
def _block(b: Lowering, node: Node) -> None:
    with b.enter(ScopeKind.BLOCK):
        run_block(b, node)


@handles("expression_statement")
def _expression(b: Lowering, node: Node) -> None:
    for child in node.named_children:
        b.spans[child.id] = node
        b.lower(child)


@handles("return_statement")
def _return(b: Lowering, node: Node) -> None:
    written = first_part(node)
    value = b.lower(written, b.frame.expected)
    # Callers take `return [state, toggle]` apart by position.
    items = positions(b, written, value) if written else ()
    b.frame.returns.append(b.add(Tuple(items)) if len(items) > 1 else value)
    b.jump()


@handles("throw_statement")
def _throw(b: Lowering, node: Node) -> None:
    if thrown := first_part(node):
        b.site(RAISES, b.lower(thrown), node, "throw")
    b.jump()


@handles("break_statement", "continue_statement")
def _leave(b: Lowering, node: Node) -> None:
    if node.type == "break_statement" and b.frame.breaks:
        b.frame.breaks[-1].append(b.fork())
    b.jump()


@handles("labeled_statement")
def _labeled(b: Lowering, node: Node) -> None:
    with b.optionally():
        b.field(node, "body")


@handles("if_statement")
def _if(b: Lowering, node: Node) -> None:
    guarded = field(node, "condition"), field(node, "consequence")
    b.branches([guarded], node.child_by_field_name("alternative"))


@handles("switch_statement")
def _switch(b: Lowering, node: Node) -> None:
    b.lower(field(node, "value"))
    cases = parts(field(node, "body"))
    b.frame.breaks.append([])
    with b.enter(ScopeKind.BLOCK):
        hoist(b, [each for case in cases for each in case.children_by_field_name("body")])
        start = b.fork()
        for case in cases:
            if case.type == "switch_case":
                b.decision()
            fallen = b.switch(start)
            start = b.fork()
            b.join(fallen)
            b.lower(case)
        if not any(case.type == "switch_default" for case in cases):
            b.join(start)
        for flow in b.frame.breaks.pop():
            b.join(flow)


@handles("for_statement", "while_statement", "do_statement")
def _loop(b: Lowering, node: Node) -> None:
    b.decision()
    b.frame.breaks.append([])
    with b.enter(ScopeKind.BLOCK):
        b.lower(node.child_by_field_name("initializer"))
        with b.loop():
            b.condition(node.child_by_field_name("condition"))
            b.lower(field(node, "body"))
            b.lower(node.child_by_field_name("increment"))
    b.frame.breaks.pop()


@handles("for_in_statement")
def _for_each(b: Lowering, node: Node) -> None:
    b.decision()
    item = _item(b, node, b.lower(field(node, "right")))
    b.frame.breaks.append([])
    with b.enter(ScopeKind.BLOCK), b.loop():
        (declare_locals if node.child_by_field_name("kind") else assign_to)(b, field(node, "left"), item)
        b.lower(field(node, "body"))
    b.frame.breaks.pop()


def _item(b: Lowering, loop: Node, source: Ref) -> Ref:
    if part(loop, "in"):
        return b.builtin_value("String")
    item = b.iterated(source, field(loop, "right"))
    if part(loop, "await"):
        b.implicit_call(source, field(loop, "right"), "[Symbol.asyncIterator]", then="next")
        return b.first(b.project(source, "iterate_async"), b.project(item, "await"))
    return item


@handles("try_statement")
def _try(b: Lowering, node: Node) -> None:
    b.attempt(field(node, "body"), node.children_by_field_name("handler"), partial(_catch, b))
    b.field(node, "finalizer")


def _catch(b: Lowering, node: Node) -> None:
    b.decision()
    with b.enter(ScopeKind.BLOCK):
        if parameter := node.child_by_field_name("parameter"):
            declare_locals(b, parameter, UNKNOWN)
        b.field(node, "body")
