"""Declarations of classes, structs, records, interfaces, enums and delegates, and `extension` blocks."""

import re

from tree_sitter import Node

from codegraph.plugin import NOTHING, EdgeKind, Ref, ScopeKind, SymbolKind, Trait, child, part, parts
from codegraph.plugin.terms import Base, Function, Inheritance, Instance, Self, Super, Type, Variable
from codegraph_csharp.frontend import members, traits
from codegraph_csharp.frontend.calls import call
from codegraph_csharp.frontend.lowering import Lowering, Owner, handles, name_of
from codegraph_csharp.frontend.modifiers import ATTRIBUTE, Modifiers
from codegraph_csharp.frontend.parameters import declare_parameter, parameters_of, spell, written
from codegraph_csharp.frontend.types import declare_type_parameters, named_type, segments, type_parameters
from codegraph_csharp.names import CALL, CONSTRUCTOR, SPECIAL, method_name, type_name

_KINDS = {
    "class_declaration": SymbolKind.CLASS,
    "record_declaration": SymbolKind.CLASS,
    "struct_declaration": SymbolKind.STRUCT,
    "union_declaration": SymbolKind.STRUCT,
    "interface_declaration": SymbolKind.INTERFACE,
    "enum_declaration": SymbolKind.ENUM,
    "delegate_declaration": SymbolKind.TYPE,
}
_IMPLIED_BASES = {SymbolKind.STRUCT: "ValueType", SymbolKind.ENUM: "Enum", SymbolKind.TYPE: "Delegate"}
_INTERFACE = re.compile(r"I[A-Z][a-z]")
"""Syntax does not say whether the first base is a class, but names do by a firm convention."""


@handles(*_KINDS)
def _declaration(b: Lowering, node: Node) -> None:
    if (at := name_of(node)) is None:
        return
    modifiers, body, generics = (
        Modifiers(b, node),
        child(node, "body"),
        list(map(b.text, type_parameters(node))),
    )
    kind, name = SymbolKind.STRUCT if part(node, "struct") else _KINDS[node.type], b.spelling(at)
    suffix = f"<{','.join(generics)}>" if generics and b.type.repeats[name] > 1 else ""
    definition = modifiers.define(b, at, kind, body, suffix=suffix)
    key = f"{b.type.key}.{name}`{len(generics)}"
    owner = Owner(key, b.members(), b.reserve(), definition.exported, kind is SymbolKind.INTERFACE)
    _bind(b, node, owner, modifiers, len(generics))
    nodes = body.named_children if body else []
    methods = [each for each in nodes if each.type == "method_declaration"]
    if any(traits.is_test(Modifiers(b, each).attributes) for each in methods):
        owner.has_tests = definition.is_test = b.definitions[definition.parent or ""].is_test = True
    with b.inside(definition), b.enter(ScopeKind.BLOCK), b.within(owner, nodes):
        parameters = declare_type_parameters(b, node)
        # The header cannot see the members, or finding a base would need that base.
        bases = _bases(b, node, kind)
        if kind is SymbolKind.TYPE:
            _signature(b, node)
        elif listed := part(node, "parameter_list"):
            _primary_constructor(b, node, listed, at)
        with b.enter(ScopeKind.BLOCK) as scope:
            scope.fallbacks.append(b.add(Self(owner.ref)))
            attributes = modifiers.lower(b)
            for each in nodes:
                b.lower(each)
    if kind is SymbolKind.STRUCT and CONSTRUCTOR in owner.members.bindings:
        owner.members.bind(CONSTRUCTOR, b.add(Function("", overload=True)))
    is_partial = "partial" in modifiers.keywords
    declared = Type(
        definition.id,
        owner.members.ref,
        bases,
        parameters,
        interface=owner.is_interface,
        extension_key=f"partial {key}" if is_partial else "",
        final=kind in _IMPLIED_BASES or "sealed" in modifiers.keywords,
        complete=b.is_stub and "Complete" in modifiers.attributes,
        decorators=attributes,
        abstract="abstract" in modifiers.keywords,
        partial=is_partial,
    )
    b.fill(owner.ref, declared)


def _bind(b: Lowering, node: Node, declared: Owner, modifiers: Modifiers, arity: int) -> None:
    name = b.spelling(name_of(node) or node)
    names = [type_name(name, arity), *([] if arity and not name.startswith(SPECIAL) else [name])]
    if (bases := part(node, "base_list")) and ATTRIBUTE in b.text(bases) and not name.endswith(ATTRIBUTE):
        names.append(type_name(name + ATTRIBUTE, arity))
    if declared.key in b.declared_types and "partial" not in modifiers.keywords:
        # It stands in a later branch of an `#if`.
        return
    b.declared_types.add(declared.key)
    for each in names:
        if b.type.ref or "file" in modifiers.keywords:
            b.type.members.bind(each, declared.ref)
        elif b.is_stub:
            b.exports.bind(each, declared.ref)
        else:
            b.share(b.namespace, each, declared.ref)
    if not (b.type.ref or b.is_stub):
        b.join_package(b.namespace)
        b.tags += (declared.key,)


def _bases(b: Lowering, node: Node, kind: SymbolKind) -> tuple[Ref, ...]:
    bases = [b.add(Base(b.instance(_IMPLIED_BASES[kind])))] if kind in _IMPLIED_BASES else []
    listed = parts(part(node, "base_list")) if kind is not SymbolKind.ENUM else []
    for position, each in enumerate([child(each, "type") or each for each in listed]):
        if each.type in ("argument_list", "predefined_type"):
            continue
        is_class = (
            kind is SymbolKind.CLASS and not position and not _INTERFACE.match(b.text(segments(each)[-1]))
        )
        b.type.extends |= is_class
        value = named_type(
            b, each, EdgeKind.EXTENDS if is_class or b.type.is_interface else EdgeKind.IMPLEMENTS
        )
        # A class does not inherit the members of its interfaces. A stub does, to be brief.
        inherits = is_class or b.type.is_interface or b.is_stub
        bases.append(b.add(Base(value, Inheritance.INHERITS if inherits else Inheritance.CONFORMS)))
    if kind is SymbolKind.CLASS and not (b.type.extends or b.is_stub):
        # So that `Equals(a, b)` is among the overloads of its own `Equals`.
        bases.append(b.add(Base(b.instance("Object"))))
    return tuple(bases)


def _signature(b: Lowering, node: Node) -> None:
    """What a call of a delegate takes and gives."""
    with b.enter(ScopeKind.FUNCTION):
        parameters = tuple([declare_parameter(b, each) for each in parameters_of(b, node)])
    symbol = (
        b.define("Invoke", SymbolKind.METHOD, node, node, qualifier=b.current.name).id if b.is_stub else ""
    )
    function = b.add(Function(symbol, parameters, b.lower_type(child(node, "type")), abstract=True))
    b.type.members.bind(CALL, function)
    b.type.members.bind(method_name("Invoke"), function)


def _primary_constructor(b: Lowering, node: Node, listed: Node, at: Node) -> None:
    """Its parameters are in scope in the whole body. A record's are properties too."""
    given = parameters_of(b, node)
    definition = b.define(
        b.spelling(at),
        SymbolKind.METHOD,
        listed,
        listed,
        suffix=f"({spell(b, given)})" * bool(b.type.repeats[b.spelling(at)]),
        signature=b.text(at) + b.header(listed),
        exported=b.type.exported,
        traits=[Trait.CONSTRUCTOR, *[Trait.FIXTURE] * b.type.has_tests],
    )
    with b.inside(definition):
        parameters = tuple([declare_parameter(b, each) for each in given])
        bases = part(node, "base_list")
        call_site = bases and (part(bases, "primary_constructor_base_type") or bases)
        if call_site and (arguments := part(call_site, "argument_list")):
            base = segments(parts(call_site)[0])[-1]
            b.site(EdgeKind.CALLS, call(b, b.add(Super(b.type.ref)), arguments), base, "base")
    b.type.members.bind(CONSTRUCTOR, b.add(Function(definition.id, parameters, overload=True)))
    if node.type == "record_declaration":
        members.positional_properties(b, given, parameters)


@handles("enum_member_declaration")
def _enum_member(b: Lowering, node: Node) -> None:
    if at := name_of(node):
        modifiers = Modifiers(b, node)
        definition = modifiers.define(b, at, SymbolKind.CONSTANT, None, [Trait.STATIC])
        with b.inside(definition):
            modifiers.lower(b)
            b.field(node, "value")
        b.type.members.bind(
            definition.name, b.add(Variable(definition.id, b.add(Instance(b.type.ref)), static=True))
        )


@handles("extension_declaration")
def _extension(b: Lowering, node: Node) -> None:
    """Each member of the block is an extension with the block's receiver."""
    body, receiver = parts(part(node, "extension_body")), part(node, "receiver_parameter")
    with b.enter(ScopeKind.BLOCK), b.within(b.type, body):
        b.outer_generics = declare_type_parameters(b, node)
        b.receiver = declare_parameter(b, written(b, receiver)) if receiver else NOTHING
        for each in body:
            b.lower(each)
    b.receiver, b.outer_generics = NOTHING, ()
