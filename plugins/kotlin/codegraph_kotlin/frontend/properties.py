"""Properties and local variables. A property's accessors and initialiser belong to its one symbol."""

from collections.abc import Iterable

from msgspec.structs import replace
from tree_sitter import Node

from codegraph.plugin import (
    NOTHING,
    OPERATES,
    UNKNOWN,
    Definition,
    Ref,
    ScopeKind,
    SymbolKind,
    Trait,
    extension_name,
    part,
    parts,
)
from codegraph.plugin.terms import Call, Function, Parameter, Passing, Variable
from codegraph_kotlin.frontend import types
from codegraph_kotlin.frontend.calls import destructure
from codegraph_kotlin.frontend.functions import link_platforms, lower_function_body, show_to_java
from codegraph_kotlin.frontend.lowering import Lowering, Results, handles
from codegraph_kotlin.frontend.modifiers import Modifiers
from codegraph_kotlin.names import getter_name, setter_name


@handles("property_declaration")
def _property(b: Lowering, node: Node) -> None:
    variable = part(node, "variable_declaration")
    at, assigned = variable and part(variable, "identifier"), _initialiser(node)
    if at is None:
        destructure(b, part(node, "multi_variable_declaration"), b.lower(assigned))
    elif b.is_in_body:
        declared = types.declared_type(b, variable)
        b.variable(b.word(at), declared, b.lower(assigned, declared) or _delegated(b, node))
    else:
        _member(b, node, variable or node, at)


def _initialiser(node: Node) -> Node | None:
    sign = part(node, "=")
    return sign and next((each for each in parts(node) if each.start_byte >= sign.end_byte), None)


def _delegated(b: Lowering, node: Node) -> Ref:
    """What `by` makes a property hold."""
    clause = part(node, "property_delegate")
    if clause is None:
        return NOTHING
    given, anything = b.lower(clause.children[-1]), b.instance("$null")
    itself = b.add(Function("", (b.add(Parameter("", passing=Passing.REST)),), given))
    provider = b.choice(b.method_of(given, "provideDelegate", stand_ins=False), itself)
    delegate = b.site(OPERATES, b.add(Call(provider, (anything, anything))), clause, "provideDelegate")
    if part(node, "var"):
        b.operation(delegate, "setValue", clause, anything, anything, UNKNOWN)
    return b.operation(delegate, "getValue", clause, anything, anything)


def _member(b: Lowering, node: Node, variable: Node, at: Node) -> None:
    modifiers, name, getter = Modifiers(b, node), b.word(at), part(node, "getter")
    accessors = [each for each in (getter, part(node, "setter")) if each and part(each, "function_body")]
    is_open = not (accessors or part(node, "=") or part(node, "property_delegate"))
    traits = [Trait.PROPERTY] * bool(accessors) + [Trait.ABSTRACT] * (is_open and b.owners[-1].is_interface)
    definition = define_property(b, modifiers, node, at, getter or part(node, "setter"), traits)
    with b.inside(definition), b.enter(ScopeKind.BLOCK):
        annotations, type_parameters = modifiers.lower(b), types.declare_type_parameters(b, node)
        extended = types.declared_type(b, node)
        receiver = b.declaration(Parameter("", type=extended)) if extended else NOTHING
        declared = types.declared_type(b, variable) or types.declared_type(b, getter)
        with b.initialiser():
            value = b.lower(_initialiser(node), declared) or _delegated(b, node)
        for accessor in accessors:
            got = _accessor(b, accessor, Results(name, declared), declared or value, receiver)
            value = value or (got if accessor == getter else NOTHING)
        is_static = not b.owners[-1].ref
        term = (
            Function(
                definition.id,
                (),
                declared or value,
                type_parameters,
                is_static,
                getter=True,
                receiver=receiver,
            )
            if receiver
            else Variable(definition.id, declared, value, is_static, annotations)
        )
        ref, key = b.declaration(term), extension_name(name) if receiver else name
        link_platforms(b, key, ref, modifiers, at)
    b.bind(key, ref, private=modifiers.is_private)
    add_accessors(
        b, definition, modifiers, declared or value, receiver, is_mutable=part(node, "var") is not None
    )


def _accessor(b: Lowering, node: Node, results: Results, held: Ref, receiver: Ref) -> Ref:
    with b.enter(ScopeKind.FUNCTION), b.function(results, receiver):
        Modifiers(b, node).lower(b)
        for name in ["field", *[b.word(each) for each in parts(node) if each.type == "identifier"]]:
            b.variable(name, held or UNKNOWN)
        return lower_function_body(b, part(node, "function_body"), results)


def define_property(
    b: Lowering,
    modifiers: Modifiers,
    node: Node,
    at: Node,
    end: Node | None = None,
    traits: Iterable[str] = (),
) -> Definition:
    """The symbol of a property. Where a function or class has its name too, the plain id is that one's."""
    name, owner = b.word(at), b.owners[-1]
    kind = (
        SymbolKind.CONSTANT
        if "const" in modifiers.keywords
        else SymbolKind.FIELD
        if owner.ref
        else SymbolKind.VARIABLE
    )
    return modifiers.define(b, name, kind, node, at, end, "#field" * (name in owner.counts), traits)


def add_accessors(
    b: Lowering,
    definition: Definition,
    modifiers: Modifiers,
    held: Ref,
    receiver: Ref = NOTHING,
    *,
    is_mutable: bool,
) -> None:
    """Bind what Java sees of a property: a field, or accessors that have the property's symbol."""
    name, facade = definition.name, b.owners[-1].facade
    if modifiers.is_private:
        return
    if facade and (
        "JvmField" in modifiers.annotations or not modifiers.keywords.isdisjoint(("const", "lateinit"))
    ):
        facade.bind(name, b.add(Variable(definition.id, NOTHING, held, static=True)))
    getter = Function(
        definition.id,
        (),
        held,
        abstract=Trait.ABSTRACT in definition.traits,
        overload=True,
        receiver=receiver,
    )
    show_to_java(b, modifiers.jvm_name(getter_name(name), "get:"), getter, modifiers)
    if is_mutable:
        setter = replace(getter, parameters=(b.add(Parameter("value", type=held)),), result=NOTHING)
        show_to_java(b, modifiers.jvm_name(setter_name(name), "set:"), setter, modifiers)
