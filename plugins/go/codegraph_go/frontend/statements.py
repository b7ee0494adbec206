"""Blocks and control flow. Types do not depend on the path taken; the values that frameworks follow do.

An assignment in a loop reaches what follows it, but not the top of the next round.
"""

from tree_sitter import Node

from codegraph.plugin import RAISES, UNKNOWN, ScopeKind, parts
from codegraph.plugin.terms import Operation, Project, Tuple
from codegraph_go.frontend.expressions import element
from codegraph_go.frontend.lowering import Handler, Lowering
from codegraph_go.frontend.syntax import commented, last_name, literal_in
from codegraph_go.frontend.variables import bind


def _block(b: Lowering, node: Node) -> None:
    with b.enter(ScopeKind.BLOCK):
        b.lower_children(node)


def _statements(b: Lowering, node: Node) -> None:
    for child, b.comments in commented(node):
        b.lower(child)


def _branch(b: Lowering, node: Node) -> None:
    b.decision()
    _optional(b, node)


def _optional(b: Lowering, node: Node) -> None:
    with b.optionally():
        _block(b, node)


def _if(b: Lowering, node: Node) -> None:
    b.decision()
    with b.enter(ScopeKind.BLOCK):
        other_path = None
        for child in node.named_children:
            if other_path is None and child.type == "block":
                before = b.fork()
                b.lower(child)
                other_path = b.switch(before)
            else:
                b.lower(child)
        if other_path is not None:
            b.join(other_path)


def _return(b: Lowering, node: Node) -> None:
    nodes = [value for listed in parts(node) if listed.type == "expression_list" for value in parts(listed)]
    values = [b.lower(value) for value in nodes]
    for place, value in zip(b.results.places, values, strict=False):
        b.store(place, value)
    if b.results.fails and nodes and (literal := literal_in(nodes[-1])):
        type = literal.child_by_field_name("type")
        b.site(RAISES, values[-1], (type and last_name(type)) or literal)
    values = values or [b.name(name) for name in b.results.names if name != "_"]
    b.results.returned.append(b.add(Tuple(tuple(values))) if len(values) > 1 else b.union(*values))


def _range(b: Lowering, node: Node) -> None:
    """The variables take a container's key and element, or what an iterator passes to `yield`."""
    source = b.field(node, "right")
    targets = parts(node.child_by_field_name("left"))
    callback = b.add(Project(source, Operation.PARAMETER, "0"))
    held = [
        b.behind(b.add(Project(source, "key")), b.union(source, UNKNOWN)),
        b.behind(element(b, source), b.add(Project(source, "iterate"))),
    ]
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
            with b.optionally(), b.enter(ScopeKind.BLOCK):
                for alias in parts(node.child_by_field_name("alias")):
                    b.variable(b.text(alias), b.behind(types[0], value) if len(types) == 1 else value)
                for child in case.named_children:
                    if child not in listed:
                        b.lower(child)


HANDLERS: dict[str, Handler] = {
    "block": _block,
    "statement_list": _statements,
    "if_statement": _if,
    "for_statement": _branch,
    "return_statement": _return,
    "range_clause": _range,
    "expression_switch_statement": _block,
    "expression_case": _branch,
    "communication_case": _branch,
    "default_case": _optional,
    "type_switch_statement": _type_switch,
}
