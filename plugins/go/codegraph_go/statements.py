"""Blocks and control flow. Types do not depend on the path taken, so only scopes and branches matter."""

from tree_sitter import Node

from codegraph.plugin import ScopeKind, parts
from codegraph.plugin.terms import Operation, Project
from codegraph_go.expressions import element
from codegraph_go.lowering import Handler, Lowering
from codegraph_go.syntax import commented
from codegraph_go.variables import bind


def _block(b: Lowering, node: Node) -> None:
    with b.enter(ScopeKind.BLOCK):
        b.lower_children(node)


def _statements(b: Lowering, node: Node) -> None:
    for child, b.comments in commented(node):
        b.lower(child)


def _branch(b: Lowering, node: Node) -> None:
    b.decision()
    _block(b, node)


def _return(b: Lowering, node: Node) -> None:
    values = [
        b.lower(value)
        for listed in parts(node)
        for value in parts(listed)
        if listed.type == "expression_list"
    ]
    for place, value in zip(b.results, values, strict=False):
        b.store(place, value)


def _range(b: Lowering, node: Node) -> None:
    """The variables take a container's key and element, or what an iterator passes to `yield`."""
    source = b.field(node, "right")
    targets = parts(node.child_by_field_name("left"))
    callback = b.add(Project(source, Operation.PARAMETER, "0"))
    held = [b.add(Project(source, "key")), element(b, source)]
    yielded = [b.add(Project(callback, Operation.PARAMETER, position)) for position in "01"]
    bind(b, node, targets, [b.first(*options) for options in zip(held, yielded, strict=True)])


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
            with b.enter(ScopeKind.BLOCK):
                for alias in parts(node.child_by_field_name("alias")):
                    b.variable(b.text(alias), types[0] if len(types) == 1 else value)
                for child in case.named_children:
                    if child not in listed:
                        b.lower(child)


HANDLERS: dict[str, Handler] = {
    "block": _block,
    "statement_list": _statements,
    "if_statement": _branch,
    "for_statement": _branch,
    "return_statement": _return,
    "range_clause": _range,
    "expression_switch_statement": _block,
    "expression_case": _branch,
    "communication_case": _branch,
    "default_case": _block,
    "type_switch_statement": _type_switch,
}
