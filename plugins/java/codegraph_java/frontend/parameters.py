"""The typed parameters of methods, lambdas and records."""

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, Ref, part, parts
from codegraph.plugin.terms import Parameter, Passing
from codegraph_java.frontend.lowering import Lowering
from codegraph_java.frontend.types import erasure, with_dimensions

_SPREAD = "spread_parameter"
PARAMETERS = ("formal_parameter", _SPREAD)


def declare_parameter(b: Lowering, node: Node, *, flows: bool = False, inferred: Ref = UNKNOWN) -> Ref:
    """Bind a parameter in the current scope. `inferred` is its type if it says `var`.

    With `flows`, the method references that callers pass can be followed into it.
    """
    at = parameter_name(node)
    name = b.text(at) if at else ""
    declared = parameter_type(b, node) or inferred
    if node.type == _SPREAD:
        b.declare(name, b.array(declared))
        return b.add(Parameter(name, type=declared, passing=Passing.REST))
    parameter = b.add(Parameter(name, b.slot(name) if flows else "", declared))
    b.declare(name, parameter)
    return parameter


def parameters_of(node: Node) -> list[Node]:
    """A declaration's parameters, without an explicit receiver."""
    return [each for each in parts(node.child_by_field_name("parameters")) if each.type in PARAMETERS]


def parameter_name(node: Node) -> Node | None:
    """The node of a parameter's name."""
    named = part(node, "variable_declarator") if node.type == _SPREAD else node
    return named and named.child_by_field_name("name")


def parameter_type(b: Lowering, node: Node) -> Ref:
    """The type of one argument."""
    b.lower(part(node, "modifiers"))
    return with_dimensions(b, b.lower(_type_node(node)), node)


def written_type(b: Lowering, node: Node) -> str:
    """A parameter's type as the id of an overload spells it."""
    after = "..." if node.type == _SPREAD else erasure(b, node.child_by_field_name("dimensions"))
    return erasure(b, _type_node(node)) + after


def _type_node(node: Node) -> Node | None:
    return node.child_by_field_name("type") or next((n for n in parts(node) if n.type != "modifiers"), None)
