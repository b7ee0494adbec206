"""Lambdas. One that is assigned to a new name is a symbol, like a `def`."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, Ref, ScopeKind, SymbolKind, parts
from codegraph.plugin.terms import Function, Self
from codegraph_python.frontend.lowering import Body, Lowering, field, handles
from codegraph_python.frontend.parameters import parameters


@handles("lambda")
def lambda_(
    b: Lowering, node: Node, expected: Ref = NOTHING, symbol: str = "", receiver: Ref = NOTHING
) -> Ref:
    """Lower a lambda whose context wants the function type `expected`."""
    listed = node.child_by_field_name("parameters")
    locals = parameters(b, parts(listed), slots=bool(symbol), expected=expected)
    outer = b.body
    with b.enter(ScopeKind.FUNCTION) as scope:
        b.body = Body(scope, outer.owner)
        if receiver and locals:
            b.declare(locals.pop(0).parameter.name, receiver)
        for local in locals:
            b.declare(local.parameter.name, local.value)
        result = b.lower(field(node, "body"))
    b.body = outer
    term = b.declaration(Function(symbol, tuple([local.term for local in locals]), result))
    if not symbol:
        b.closure(term, node, field(node, "body"))
    return term


def named_lambda(b: Lowering, statement: Node, at: Node, node: Node) -> Ref:
    """Declare `name = lambda ...`."""
    owner = b.body.owner if b.scope.kind is ScopeKind.MEMBERS else None
    kind = SymbolKind.METHOD if owner else SymbolKind.FUNCTION
    signature = b.header(statement, field(node, "body")).rstrip(":")
    definition = b.define(b.text(at), kind, statement, at, signature=signature)
    with b.inside(definition):
        term = lambda_(b, node, symbol=definition.id, receiver=b.add(Self(owner.term)) if owner else NOTHING)
    b.declare(definition.name, term, named=True)
    return term
