"""The parameters of methods, lambdas and types.

A `ref` or `out` parameter has a wrapper as its type, and so has its argument, which tells overloads apart.
"""

from typing import NamedTuple

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, Ref, child, part
from codegraph.plugin.terms import Operation, Parameter, Passing
from codegraph_csharp.frontend.lowering import Lowering, last
from codegraph_csharp.frontend.modifiers import Modifiers
from codegraph_csharp.names import ELEMENT, TARGET


class Written(NamedTuple):
    """A parameter in the source. The grammar gives one with `params` no node of its own."""

    node: Node
    at: Node | None
    type: Node | None
    keywords: list[str]

    @property
    def mode(self) -> str:
        """`ref` or `out`, if every argument must say so too."""
        modes = [each for each in self.keywords if each in ("ref", "out")]
        return modes[0] if modes and not {"this", "readonly"} & {*self.keywords} else ""


def parameters_of(b: Lowering, node: Node) -> list[Written]:
    """A declaration's parameters."""
    listed = child(node, "parameters") or part(node, "parameter_list")
    if listed is None or listed.type == "implicit_parameter":
        return [Written(listed, listed, None, [])] if listed else []
    found = [written(b, each) for each in listed.named_children if each.type == "parameter"]
    if at := child(listed, "name"):
        found.append(Written(at, at, child(listed, "type"), ["params"]))
    return found


def written(b: Lowering, node: Node) -> Written:
    """One parameter."""
    keywords = [b.text(each) for each in node.children if each.type == "modifier"]
    return Written(node, child(node, "name"), child(node, "type"), keywords)


def declare_parameter(b: Lowering, given: Written, inferred: Ref = NOTHING) -> Ref:
    """Bind a parameter in the current scope. A lambda's has the type that is `inferred`, if it has none."""
    name = b.spelling(given.at) if given.at else ""
    attributes = Modifiers(b, given.node).lower(b)
    declared = b.lower_type(given.type) or (b.project(inferred, TARGET) if given.mode else inferred)
    if "params" in given.keywords:
        b.declare(name, declared)
        return b.add(Parameter(name, type=b.project(declared, ELEMENT), passing=Passing.REST))
    default = b.lower(last(given.node), declared) if part(given.node, "=") else NOTHING
    slot = "" if inferred or b.is_stub else b.slot(name)
    ref = b.add(Parameter(name, slot, declared or UNKNOWN, default, bool(default), decorators=attributes))
    b.declare(name, ref)
    return b.add(Parameter(name, type=b.instance(f"__{given.mode}", declared))) if given.mode else ref


def declare_lambda_parameters(b: Lowering, node: Node, expected: Ref) -> tuple[Ref, ...]:
    """Bind the parameters of a lambda that must suit the delegate type `expected`."""
    return tuple(
        declare_parameter(b, each, b.project(expected, Operation.PARAMETER, str(position)) or UNKNOWN)
        for position, each in enumerate(parameters_of(b, node))
    )


def spell(b: Lowering, parameters: list[Written]) -> str:
    """The types of some parameters, as the id of an overload spells them. `&` marks `ref` and `out`."""
    types = ["".join(b.text(each.type).split()) if each.type else "" for each in parameters]
    return ",".join(type + "&" * bool(each.mode) for each, type in zip(parameters, types, strict=True))
