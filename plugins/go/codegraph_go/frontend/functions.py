"""Functions, methods, function literals and function types."""

import re

from tree_sitter import Node

from codegraph.plugin import NOTHING, Definition, EdgeKind, Ref, ScopeKind, SymbolKind, Trait, parts
from codegraph.plugin.terms import (
    Collection,
    Extension,
    Function,
    Instance,
    Parameter,
    Passing,
    Tuple,
    TypeParameter,
)
from codegraph_go.frontend.expressions import may_hold_functions
from codegraph_go.frontend.lowering import Lowering, Results, handles
from codegraph_go.frontend.syntax import last_name, names_in, unwrapped
from codegraph_go.names import is_test_file
from codegraph_go.runners import test_traits

_NO_BOUND = ("any", "comparable", "interface{}")
_CALLED_FROM_OUTSIDE = ("//export ", "//go:linkname ", "//go:wasmexport ")
_ENDS_IN_ERROR = re.compile(r"(^|[\s,(])error[\s,)]*$")
_ERROR_METHODS = ("Unwrap", "Is", "As")
"""The `errors` package calls these through interfaces that have no name."""


def function(b: Lowering, node: Node, symbol: str = "", *, abstract: bool = False) -> Ref:
    """Lower the signature and body of anything that has parameters."""
    body = node.child_by_field_name("body")
    slots, returned = bool(symbol and body), NOTHING
    # A block, since a closure sees its variables with the types that they were declared with.
    with b.enter(ScopeKind.BLOCK):
        variables = type_parameters(b, _type_parameter_list(b, node))
        parameters = _parameters(b, node.child_by_field_name("parameters"), slots)
        results, places = _results(b, node.child_by_field_name("result"), slots)
        declared = [term.type if isinstance(term := b.terms[ref], Parameter) else ref for _, ref in results]
        refs = tuple(map(b.declaration if body else b.add, parameters))
        if body:
            for parameter, ref in zip(parameters, refs, strict=True):
                rest = parameter.passing is Passing.REST
                b.variable(parameter.name, b.add(Collection("Slice", (ref,))) if rest else ref)
            for name, type in results:
                b.variable(name, NOTHING, type)
            outer, b.results = (
                b.results,
                Results([name for name, _ in results], declared, places, _fails(b, node)),
            )
            b.lower(body)
            returned, b.results = b.union(*b.results.returned), outer
    types = tuple([type for _, type in results])
    result = b.add(Tuple(types)) if len(types) > 1 else b.union(*types)
    return b.declaration(Function(symbol, refs, result, variables, abstract=abstract, returned=returned))


@handles("func_literal")
def _literal(b: Lowering, node: Node) -> Ref:
    with b.optionally():
        term = function(b, node)
    b.closure(term, node, node.child_by_field_name("body"))
    return term


def named_literal(b: Lowering, node: Node, span: Node, name: Node) -> tuple[Definition, Ref]:
    """A function literal that is assigned to a variable takes the variable's name."""
    definition = b.symbol(SymbolKind.FUNCTION, span, name, b.header(span, node.child_by_field_name("body")))
    with b.inside(definition), b.optionally():
        return definition, function(b, node, definition.id)


def type_parameters(b: Lowering, node: Node | None) -> tuple[Ref, ...]:
    """Declare type parameters, all before their constraints, which may mention any of them."""
    groups = [(group, [(b.text(name), b.reserve()) for name in names_in(group)]) for group in parts(node)]
    for _, variables in groups:
        for name, ref in variables:
            b.introduce(name, ref)
            b.fill(ref, TypeParameter(name))
    for group, variables in groups:
        constraint = group.child_by_field_name("type")
        bound = b.lower(constraint) if constraint and b.text(constraint) not in _NO_BOUND else NOTHING
        for name, ref in variables:
            b.fill(ref, TypeParameter(name, bound))
    return tuple(ref for _, variables in groups for _, ref in variables)


def extension_key(b: Lowering, type_name: str) -> str:
    """The key under which the package's files publish the methods of a type."""
    return f"{b.path if b.is_stub else b.package}\0{type_name}"


def _type_parameter_list(b: Lowering, node: Node) -> Node | None:
    name = b.tree.method_type_parameters and node.child_by_field_name("name")
    repaired = b.tree.method_type_parameters.get(name.start_byte) if name else None
    return repaired or node.child_by_field_name("type_parameters")


def _parameters(b: Lowering, node: Node | None, slots: bool) -> list[Parameter]:
    parameters = []
    for group in parts(node):
        type = b.field(group, "type")
        passing = Passing.REST if group.type == "variadic_parameter_declaration" else Passing.POSITIONAL
        for name in [b.text(name) for name in names_in(group)] or ["_"]:
            slot = b.slot(name) if slots and name != "_" else ""
            parameters.append(Parameter(name, slot, type, passing=passing))
    return parameters


def _results(b: Lowering, node: Node | None, slots: bool) -> tuple[list[tuple[str, Ref]], list[Ref]]:
    """Each result's name and type, and the place where a function that is returned there goes."""
    results: list[tuple[str, Ref]] = []
    places: list[Ref] = []
    listed = node is None or node.type == "parameter_list"
    for group in parts(node) if listed or node is None else [node]:
        type_node = group.child_by_field_name("type") if listed else group
        type = b.lower(type_node)
        flows = slots and type_node and may_hold_functions(b, type_node)
        for name in [b.text(name) for name in names_in(group) if listed] or ["_"]:
            places.append(b.holding(type, f"return {len(places)}") if flows else NOTHING)
            results.append((name, places[-1] or type))
    return results, places


def _fails(b: Lowering, node: Node) -> bool:
    result = node.child_by_field_name("result")
    return result is not None and _ENDS_IN_ERROR.search(b.text(result)) is not None


@handles("function_declaration")
def _function_declaration(b: Lowering, node: Node) -> None:
    for name in names_in(node):
        definition = _define(b, node, name)
        with b.inside(definition):
            term = function(b, node, definition.id)
        if definition.name != "init":
            b.introduce(definition.name, term)


@handles("method_declaration")
def _method_declaration(b: Lowering, node: Node) -> None:
    receiver = next(iter(parts(node.child_by_field_name("receiver"))), None)
    type = receiver and receiver.child_by_field_name("type")
    name, type_name = node.child_by_field_name("name"), type and last_name(type)
    if not (receiver and type and name and type_name):
        b.field(node, "body")
        return
    definition = _define(b, node, name, b.text(type_name))
    owner, members = b.name(b.text(type_name)), b.members()
    with b.inside(definition), b.enter(ScopeKind.BLOCK):
        b.site(EdgeKind.REFERENCES, owner, type_name)
        listed = [b.text(part) for part in parts(unwrapped(type).child_by_field_name("type_arguments"))]
        variables = tuple(b.declaration(TypeParameter(variable)) for variable in listed)
        for variable, ref in zip(listed, variables, strict=True):
            b.introduce(variable, ref)
        for receiver_name in names_in(receiver):
            b.variable(b.text(receiver_name), b.add(Instance(owner, variables)))
        members.bind(b.member_name(name), function(b, node, definition.id))
    extension = Extension(owner, members.ref, type_parameters=variables)
    b.publish(extension_key(b, b.text(type_name)), b.declaration(extension))


def _define(b: Lowering, node: Node, at: Node, receiver: str | None = None) -> Definition:
    name = b.text(at)
    traits = test_traits(name, method=bool(receiver)) if is_test_file(b.path) else []
    # A blank function is there for the compiler to check.
    if name == "_" or (receiver and name in _ERROR_METHODS):
        traits.append(Trait.IMPLICIT)
    started = not receiver and (name == "init" or name == b.package_name == "main")
    if started or any(b.text(comment).startswith(_CALLED_FROM_OUTSIDE) for comment in b.comments):
        traits.append(Trait.ENTRY)
    kind = SymbolKind.METHOD if receiver else SymbolKind.FUNCTION
    signature = b.header(node, node.child_by_field_name("body"))
    return b.symbol(kind, node, at, signature, receiver=receiver, traits=traits)


@handles("function_type")
def _function_type(b: Lowering, node: Node) -> Ref:
    return function(b, node, abstract=True)
