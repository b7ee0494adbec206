"""Functions, secondary constructors, and their parameters."""

from typing import NamedTuple

from msgspec.structs import replace
from tree_sitter import Node

from codegraph.plugin import (
    NOTHING,
    EdgeKind,
    Ref,
    ScopeKind,
    SymbolKind,
    Trait,
    child,
    extension_name,
    part,
    parts,
    spaced,
)
from codegraph.plugin.terms import Function, Member, Module, Parameter, Passing, Possibly, Self, Super
from codegraph_java.names import ARRAY, CONSTRUCTOR, method_name
from codegraph_kotlin.frontend import types
from codegraph_kotlin.frontend.calls import call
from codegraph_kotlin.frontend.lowering import Lowering, Results, handles
from codegraph_kotlin.frontend.modifiers import Modifiers

_IMPLICIT = {
    ("toString", 0),
    ("hashCode", 0),
    ("equals", 1),
    ("finalize", 0),
    ("readResolve", 0),
    ("writeReplace", 0),
}


class Written(NamedTuple):
    """A parameter as it is written."""

    node: Node
    modifiers: Modifiers
    default: Node | None


def written_parameters(b: Lowering, node: Node | None) -> list[Written]:
    """The parameters in a list of them. The grammar puts a function's modifiers and defaults beside each."""
    found, nodes = [], [each for each in node.children if not each.is_extra] if node else []
    for index, each in enumerate(nodes):
        if each.type == "class_parameter":
            found.append(Written(each, Modifiers(b, each), each.children[-1] if part(each, "=") else None))
        elif each.type == "parameter":
            before = nodes[index - 1] if nodes[index - 1].type == "parameter_modifiers" else None
            after = nodes[index + 1 : index + 3]
            found.append(
                Written(
                    each, Modifiers(b, before, each), after[-1] if after and after[0].type == "=" else None
                )
            )
    return found


def declare_parameters(b: Lowering, written: list[Written], *, inherits: bool = False) -> tuple[Ref, ...]:
    """Bind parameters in the current scope. Any may have a default if the function `inherits` them."""
    refs, passing = [], Passing.POSITIONAL
    for node, modifiers, default in written:
        at, type_node = part(node, "identifier"), types.written_type(node)
        name = b.word(at) if at else ""
        is_nullable = type_node is not None and type_node.type == "nullable_type"
        declared = types.boxed_type(b, type_node) if is_nullable else b.lower_type(type_node)
        is_rest = "vararg" in modifiers.keywords
        parameter = Parameter(
            name,
            "" if b.is_stub else b.slot(name),
            declared,
            b.lower(default, declared),
            inherits or default is not None,
            Passing.REST if is_rest else passing,
            modifiers.lower(b),
        )
        refs.append(b.declaration(parameter))
        b.declare(name, b.behind(b.instance(ARRAY, declared), refs[-1]) if is_rest else refs[-1])
        passing = Passing.KEYWORD if is_rest else passing
    return tuple(refs)


def lower_function_body(b: Lowering, body: Node | None, results: Results) -> Ref:
    """Lower a block or `= expression`, and give what it returns."""
    inner = parts(body)[-1] if body and body.type == "function_body" else body
    value = b.lower(inner, results.expected)
    return b.union(*results.values, NOTHING if inner is None or inner.type == "block" else value)


@handles("function_declaration", "anonymous_function")
def _function(b: Lowering, node: Node) -> Ref:
    at, body, listed = (
        child(node, "name"),
        part(node, "function_body"),
        part(node, "function_value_parameters"),
    )
    if listed is None:
        return NOTHING
    name, modifiers, written = b.word(at) if at else "", Modifiers(b, node), written_parameters(b, listed)
    sides = {each.start_byte < listed.start_byte: each for each in parts(node) if each.type in types.FORMS}
    ref, owner, is_local = b.reserve(), b.owners[-1], b.is_in_body
    definition = b.current
    if at:
        kind = SymbolKind.METHOD if owner.ref and not is_local else SymbolKind.FUNCTION
        suffix = _suffix(b, name, written, sides.get(True))
        definition = modifiers.define(
            b, name, kind, node, at, body, suffix, _traits(b, name, modifiers, written, body)
        )
        key = extension_name(method_name(name)) if True in sides else method_name(name)
        if not modifiers.is_hidden:
            b.bind(key, ref, private=modifiers.is_private)
    with b.inside(definition), b.enter(ScopeKind.FUNCTION):
        annotations, type_parameters = modifiers.lower(b), types.declare_type_parameters(b, node)
        receiver = b.declaration(Parameter("", type=b.lower_type(sides[True]))) if True in sides else NOTHING
        results = Results(name, b.lower_type(sides.get(False)))
        with b.function(results, receiver):
            parameters = declare_parameters(b, written, inherits="actual" in modifiers.keywords)
            returned = lower_function_body(b, body, results)
        if at:
            link_platforms(b, key, ref, modifiers, at)
    is_inferred = body is not None and part(body, "=") is not None
    function = Function(
        definition.id if at else "",
        parameters,
        results.expected or (returned if is_inferred else b.instance("Unit")),
        type_parameters,
        static=not owner.ref,
        abstract="expect" in modifiers.keywords or (Trait.ABSTRACT in definition.traits and bool(at)),
        overload=True,
        private=modifiers.is_private,
        returned=returned,
        decorators=annotations,
        receiver=receiver,
        disfavoured="LowPriorityInOverloadResolution" in modifiers.annotations,
    )
    b.fill(ref, function)
    if not at:
        b.closure(ref, node, body)
    elif not (is_local or modifiers.is_private or modifiers.is_hidden):
        show_to_java(
            b,
            modifiers.jvm_name(name),
            function,
            modifiers,
            is_bound=modifiers.jvm_name(name) == name and not receiver,
        )
    return NOTHING if at else ref


def show_to_java(
    b: Lowering, name: str, function: Function, modifiers: Modifiers, *, is_bound: bool = False
) -> None:
    """Bind a function as Java sees it: under its JVM name, and as a static method if it is one."""
    owner = b.owners[-1]
    if b.is_stub:
        return
    if owner.facade and (not owner.ref or "JvmStatic" in modifiers.annotations):
        owner.facade.bind(method_name(name), b.add(replace(function, static=True)))
    if owner.ref and not is_bound and not function.receiver:
        owner.members.bind(method_name(name), b.add(function))


def link_platforms(b: Lowering, key: str, ref: Ref, modifiers: Modifiers, at: Node) -> None:
    """An `expect` function possibly calls each `actual` one."""
    outer = ".".join(each.definition.name for each in b.owners[1:])
    shared = spaced(key, f"actual {outer}")
    if "actual" in modifiers.keywords:
        b.share(b.package, shared, ref)
    elif "expect" in modifiers.keywords or "expect " in b.owners[-1].definition.signature:
        actuals = b.add(Possibly(b.add(Member(b.add(Module(b.package)), shared))))
        b.site(EdgeKind.REFERENCES, actuals, at)


def _suffix(b: Lowering, name: str, written: list[Written], receiver: Node | None = None) -> str:
    """What tells overloads apart. An extension's receiver comes first, as on the JVM."""
    if b.is_in_body or b.owners[-1].counts[name] < 2:
        return ""
    spelled = [
        types.erasure(b, types.written_type(each.node)) + "..." * ("vararg" in each.modifiers.keywords)
        for each in written
    ]
    return f"({','.join([types.erasure(b, receiver)] * bool(receiver) + spelled)})"


def _traits(
    b: Lowering, name: str, modifiers: Modifiers, written: list[Written], body: Node | None
) -> list[str]:
    owner, is_static = b.owners[-1], "JvmStatic" in modifiers.annotations
    conditions = {
        Trait.ABSTRACT: owner.is_interface and body is None and not b.is_stub,
        Trait.STATIC: is_static,
        Trait.ENTRY: name == "main"
        and len(written) < 2
        and (is_static or not owner.ref)
        and not b.is_in_body,
        Trait.IMPLICIT: bool(owner.ref)
        and ("operator" in modifiers.keywords or (name, len(written)) in _IMPLICIT),
    }
    return [trait for trait, holds in conditions.items() if holds]


@handles("secondary_constructor")
def _constructor(b: Lowering, node: Node) -> None:
    owner, modifiers, body = b.owners[-1], Modifiers(b, node), part(node, "block")
    name, written = owner.definition.name, written_parameters(b, part(node, "function_value_parameters"))
    at, delegation = part(node, "constructor") or node, part(node, "constructor_delegation_call")
    definition = modifiers.define(
        b,
        name,
        SymbolKind.METHOD,
        node,
        at,
        delegation or body,
        _suffix(b, name, written),
        [Trait.CONSTRUCTOR],
    )
    with b.inside(definition), b.enter(ScopeKind.FUNCTION), b.function(Results(name)):
        annotations, parameters = modifiers.lower(b), declare_parameters(b, written)
        if delegation and owner.ref:
            keyword = delegation.children[0]
            callee = b.add(
                Super(owner.ref) if keyword.type == "super" else Member(b.add(Self(owner.ref)), CONSTRUCTOR)
            )
            b.site(EdgeKind.CALLS, call(b, lambda _: callee, part(delegation, "value_arguments")), keyword)
        b.lower(body)
    function = Function(
        definition.id, parameters, overload=True, private=modifiers.is_private, decorators=annotations
    )
    if not modifiers.is_hidden:
        owner.members.bind(CONSTRUCTOR, b.add(function))


@handles("anonymous_initializer")
def _init(b: Lowering, node: Node) -> None:
    with b.initialiser():
        b.lower(part(node, "block"))
