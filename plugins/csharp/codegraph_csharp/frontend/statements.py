"""Statements. A local keeps its type, so only frameworks heed control flow."""

from contextlib import nullcontext

from tree_sitter import Node

from codegraph.plugin import NOTHING, RAISES, Ref, ScopeKind, child, part
from codegraph.plugin.terms import Literal, Variable
from codegraph_csharp.frontend.expressions import assign
from codegraph_csharp.frontend.lowering import Lowering, handles, last, name_of, operands
from codegraph_csharp.names import ELEMENT, NULL, method_name


def lower_statements(b: Lowering, nodes: list[Node]) -> None:
    """Lower the statements of a block, in all of which its local functions are in scope."""
    for node in nodes:
        if node.type == "local_function_statement" and (at := name_of(node)):
            b.hoisted[node.id] = b.reserve()
            b.declare(b.spelling(at), b.hoisted[node.id], named=True)
    for node in nodes:
        b.lower(node)


@handles("block", "fixed_statement")
def _block(b: Lowering, node: Node) -> None:
    with b.enter(ScopeKind.BLOCK):
        lower_statements(b, node.named_children)


@handles("if_statement")
def _if(b: Lowering, node: Node) -> None:
    """The variables of the condition outlive the statement. A chain of `else if` is not nested."""
    guarded, rest = [], node
    while True:
        guarded.append((child(rest, "condition"), child(rest, "consequence")))
        if (otherwise := child(rest, "alternative")) is None or otherwise.type != "if_statement":
            break
        rest = otherwise
    b.branches(guarded, otherwise)


@handles("while_statement", "do_statement", "for_statement", "catch_clause")
def _optional(b: Lowering, node: Node) -> None:
    b.decision()
    with b.optionally():
        _block(b, node)


@handles("catch_declaration")
def _caught(b: Lowering, node: Node) -> None:
    b.local(child(node, "name"), b.lower_type(child(node, "type")))


@handles("foreach_statement")
def _for_each(b: Lowering, node: Node) -> None:
    b.decision()
    items, left, written = b.field(node, "right"), child(node, "left"), child(node, "type")
    start, step = (
        ("GetAsyncEnumerator", "MoveNextAsync") if part(node, "await") else ("GetEnumerator", "MoveNext")
    )
    for then in (method_name(step), "Current"):
        b.implicit_call(items, child(node, "right") or node, method_name(start), then=then)
    element = b.project(items, ELEMENT)
    with b.optionally(), b.enter(ScopeKind.BLOCK):
        if left is not None and left.type in ("identifier", "discard"):
            b.local(left, b.behind(b.lower_type(written) or element, element))
        else:
            assign(b, left, element)
        b.field(node, "body")


@handles("variable_declaration")
def _variables(b: Lowering, node: Node) -> Ref:
    declared, values = b.lower_type(child(node, "type")), []
    for declarator in operands(node)[1:]:
        at, given = child(declarator, "name"), last(declarator) if part(declarator, "=") else None
        if declared:
            # A lambda in the initialiser can see the variable. Null is no rival to what is assigned later.
            b.local(at, value := b.reserve())
            b.fill(value, Variable("", declared, b.lower(given, declared) or b.add(Literal(NULL))))
        else:
            b.local(at, value := b.lower(given))
        values.append(value)
    return b.union(*values)


@handles("using_statement", "local_declaration_statement")
def _using(b: Lowering, node: Node) -> None:
    body = child(node, "body")
    with b.enter(ScopeKind.BLOCK) if body else nullcontext():
        for each in operands(node):
            value = b.lower(each) if each.type != "modifier" else NOTHING
            if each != body and part(node, "using"):
                b.implicit_call(
                    value, each, method_name("DisposeAsync" if part(node, "await") else "Dispose")
                )


@handles("switch_statement")
def _switch(b: Lowering, node: Node) -> None:
    subject = b.field(node, "value")
    with b.enter(ScopeKind.BLOCK):
        for section in operands(child(node, "body")):
            if part(section, "case"):
                b.decision()
            with b.optionally():
                for each in operands(section):
                    b.lower(each, subject)


@handles("return_statement", "yield_statement")
def _return(b: Lowering, node: Node) -> None:
    expected = b.returns.expected
    for value in operands(node):
        b.returns.values.append(
            b.lower(value, b.project(expected, ELEMENT) if part(node, "yield") else expected)
        )


@handles("throw_statement", "throw_expression")
def _throw(b: Lowering, node: Node) -> None:
    for thrown in operands(node):
        b.site(RAISES, b.lower(thrown, b.instance("Exception")), node, "throw")


@handles("labeled_statement")
def _labeled(b: Lowering, node: Node) -> None:
    b.lower(last(node))
