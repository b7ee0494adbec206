"""Blocks and control flow. Types do not depend on the path taken; the values that frameworks follow do.

An assignment in a loop reaches what follows it, but not the top of the next round.
"""

from tree_sitter import Node

from codegraph.plugin import RAISES, UNKNOWN, ScopeKind, child, parts
from codegraph.plugin.terms import Operation, Project, Tuple
from codegraph_go.frontend.expressions import element
from codegraph_go.frontend.lowering import Lowering, handles
from codegraph_go.frontend.syntax import commented, last_name, literal_in
from codegraph_go.frontend.variables import bind


@handles("block", "expression_switch_statement")
def _block(b: Lowering, node: Node) -> None:
    with b.enter(ScopeKind.BLOCK):
        b.lower_children(node)


@handles("statement_list")
def _statements(b: Lowering, node: Node) -> None:
    for statement, b.comments in commented(node):
        b.lower(statement)


@handles("for_statement", "expression_case", "communication_case")
def _branch(b: Lowering, node: Node) -> None:
    b.decision()
    _optional(b, node)


@handles("default_case")
def _optional(b: Lowering, node: Node) -> None:
    with b.optionally():
        _block(b, node)


@handles("if_statement")
def _if(b: Lowering, node: Node) -> None:
    with b.enter(ScopeKind.BLOCK):
        b.field(node, "initializer")
        b.branches([(child(node, "condition"), child(node, "consequence"))], child(node, "alternative"))


@handles("return_statement")
def _return(b: Lowering, node: Node) -> None:
    nodes = [value for listed in parts(node) if listed.type == "expression_list" for value in parts(listed)]
    values = [b.lower(value) for value in nodes]
    for place, declared, value in zip(b.results.places, b.results.types, values, strict=False):
        b.store(place, value)
        b.converts(value, declared, node)
    if b.results.fails and nodes and (literal := literal_in(nodes[-1])):
        type = literal.child_by_field_name("type")
        b.site(RAISES, values[-1], (type and last_name(type)) or literal)
    values = values or [b.name(name) for name in b.results.names if name != "_"]
    b.results.returned.append(b.add(Tuple(tuple(values))) if len(values) > 1 else b.union(*values))


@handles("range_clause")
def _range(b: Lowering, node: Node) -> None:
    """The variables take a container's key and element, or what an iterator passes to `yield`."""
    source = b.field(node, "right")
    if (operand := child(node, "right")) and operand.type in ("identifier", "selector_expression"):
        # The loop calls its operand, if that is a function.
        b.implicit_call(source, child(operand, "field") or operand, "()")
    targets = parts(node.child_by_field_name("left"))
    callback = b.add(Project(source, Operation.PARAMETER, "0"))
    held = [
        b.behind(b.add(Project(source, "key")), b.union(source, UNKNOWN)),
        b.behind(element(b, source), b.add(Project(source, "iterate"))),
    ]
    yielded = [b.add(Project(callback, Operation.PARAMETER, position)) for position in "01"]
    bind(b, node, targets, [b.first(*options) for options in zip(held, yielded, strict=True)])


@handles("type_switch_statement")
def _type_switch(b: Lowering, node: Node) -> None:
    """In a case that lists one type, the variable has that type."""
    with b.enter(ScopeKind.BLOCK):
        b.field(node, "initializer")
        value = b.field(node, "value")
        for case in node.named_children:
            if case.type not in ("type_case", "default_case"):
                continue
            if case.type == "type_case":
                b.decision()
            listed = [type for type in case.children_by_field_name("type") if type.is_named]
            types = [value if b.text(type) == "nil" else b.lower(type) for type in listed]
            with b.optionally(), b.enter(ScopeKind.BLOCK):
                for alias in parts(node.child_by_field_name("alias")):
                    b.variable(b.text(alias), b.behind(types[0], value) if len(types) == 1 else value)
                for each in case.named_children:
                    if each not in listed:
                        b.lower(each)
