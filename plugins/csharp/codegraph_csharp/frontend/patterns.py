"""Patterns and the variables that they declare. In each handler, `expected` is the value that is matched."""

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, EdgeKind, Ref, ScopeKind, child, part
from codegraph.plugin.terms import Member, Operation
from codegraph_csharp.frontend.lowering import Lowering, handles, last, operands
from codegraph_csharp.frontend.types import segments
from codegraph_csharp.names import ELEMENT, UNWRAPPED, method_name, unnamed


def position_of(b: Lowering, whole: Ref, position: int, at: Node) -> Ref:
    """One of the values that a tuple, or an object with `Deconstruct`, comes apart into."""
    if not position:
        b.implicit_call(whole, at, method_name("Deconstruct"))
    return b.first(
        b.project(whole, Operation.ITEM, str(position)), b.add(Member(whole, unnamed(str(position))))
    )


@handles("declaration_expression", "declaration_pattern", "var_pattern")
def _declaration(b: Lowering, node: Node, expected: Ref) -> Ref:
    """In `out var x` the type comes from the call, so the call must not ask for it."""
    declared = b.lower_type(child(node, "type"))
    _designate(b, last(node), b.behind(declared, expected) if declared else expected)
    return declared or UNKNOWN


def _designate(b: Lowering, node: Node | None, value: Ref) -> None:
    if node is not None and node.type == "parenthesized_variable_designation":
        for position, each in enumerate(operands(node)):
            _designate(b, each, position_of(b, value, position, each))
    else:
        b.local(node, value)


@handles("recursive_pattern")
def _recursive(b: Lowering, node: Node, expected: Ref) -> None:
    subject = b.lower_type(child(node, "type")) or b.project(expected, UNWRAPPED) or UNKNOWN
    for position, each in enumerate(operands(part(node, "positional_pattern_clause"))):
        b.lower(last(each), position_of(b, subject, position, each))
    for each in operands(part(node, "property_pattern_clause")):
        value = subject
        for at in segments(each.children[0]) if part(each, ":") else ():
            value = b.site(EdgeKind.REFERENCES, b.add(Member(value, b.spelling(at))), at)
        b.lower(last(each), value)
    b.local(child(node, "name"), subject)


@handles("list_pattern")
def _list(b: Lowering, node: Node, expected: Ref) -> None:
    for each in operands(node):
        if each.type == "identifier":
            b.local(each, expected)
        else:
            b.lower(each, expected if each.type == "slice_pattern" else b.project(expected, ELEMENT))


@handles("and_pattern", "or_pattern", "negated_pattern", "parenthesized_pattern", "slice_pattern")
def _combined(b: Lowering, node: Node, expected: Ref) -> None:
    for each in operands(node):
        b.lower(each, expected)


@handles("type_pattern", "constant_pattern")
def _constant(b: Lowering, node: Node) -> None:
    """The grammar reads `List<int>` as a constant, and `Point(1, _)` as a call."""
    inner = last(node) or node
    if inner.type == "invocation_expression" and not b.text(inner).startswith("nameof"):
        b.lower_type(child(inner, "function"))
        b.field(inner, "arguments")
    elif node.type == "type_pattern" or b.text(inner).endswith(">"):
        b.lower_type(inner)
    elif inner is not node:
        b.lower(inner)


@handles("is_pattern_expression")
def _is(b: Lowering, node: Node) -> Ref:
    b.field(node, "pattern", b.field(node, "expression"))
    return b.instance("Boolean")


@handles("switch_expression")
def _switch(b: Lowering, node: Node, expected: Ref) -> Ref:
    subject, values = b.lower(node.children[0]), []
    for arm in operands(node)[1:]:
        b.decision()
        with b.enter(ScopeKind.BLOCK):
            for each in operands(arm)[:-1]:
                b.lower(each, subject)
            values.append(b.lower(last(arm), expected))
    return b.union(*values)
