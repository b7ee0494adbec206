"""Functions, data types, traits and `impl` blocks.

An `impl` is an extension of its type, found by the type's name. A trait's associated type, if it has
just one, is its last type parameter.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace
from tree_sitter import Node

from codegraph import plugin
from codegraph.plugin import EdgeKind, OpenScope, Ref, ScopeKind, SymbolKind, Trait, child, part, parts
from codegraph.plugin import terms as t
from codegraph_rust.frontend.attributes import derived, lower_attributes
from codegraph_rust.frontend.lowering import Lowering, handles
from codegraph_rust.frontend.patterns import bind_pattern
from codegraph_rust.frontend.types import PATHS, main_bound, type_parameters
from codegraph_rust.names import (
    OPERATORS,
    SELF,
    SHARED,
    VARIANTS,
    field_name,
    macro_name,
    type_name,
    variant_name,
)

_CALLED_BY_SYNTAX = frozenset(
    [
        *[
            "deref",
            "deref_mut",
            "drop",
            "eq",
            "fmt",
            "from",
            "from_iter",
            "from_str",
            "index",
            "into_iter",
            "neg",
            "next",
            "not",
            "partial_cmp",
        ],
        *[method + ending for method in OPERATORS.values() for ending in ("", "_assign")],
        "try_from",
    ]
)
_NOT_IN_ID = re.compile(r"\w*::|<'\w+>|'\w+,?|\s")


@contextmanager
def _inside(b: Lowering, definition: plugin.Definition, exported: bool = False) -> Iterator[None]:
    """Lower the inside of an item, which has a scope and is no member of the trait or `impl` around it."""
    place = b.at(members=None, qualifier=None, suffix="", exported=exported, conditions=())
    with b.inside(definition), b.enter(ScopeKind.BLOCK), place:
        yield


@handles("function_item", "function_signature_item")
def _function(b: Lowering, node: Node) -> None:
    body, listed, is_method = child(node, "body"), parts(child(node, "parameters")), bool(b.place.members)
    receiver = next((each for each in listed if part(each, "self")), None)
    name, is_async = (
        b.text(child(node, "name") or node),
        part(part(node, "function_modifiers") or node, "async"),
    )
    traits: dict[str, object] = {
        Trait.ASYNC: is_async,
        Trait.STATIC: is_method and not receiver,
        Trait.ABSTRACT: is_method and not body,
        Trait.ENTRY: not (b.owner or is_method) and name == "main",
        Trait.IMPLICIT: b.place.suffix and name in _CALLED_BY_SYNTAX,
    }
    definition = b.symbol(SymbolKind.METHOD if is_method else SymbolKind.FUNCTION, node, traits)
    with _inside(b, definition):
        decorators, variables, parameters = lower_attributes(b), type_parameters(b, node), []
        for each in listed:
            if each == receiver:
                b.declare("self", b.field(each, "type") or b.add(t.Instance(b.name(SELF))))
            elif pattern := child(each, "pattern"):
                slot = b.slot(b.text(pattern)) if body else ""
                parameters.append(b.declaration(t.Parameter(b.text(pattern), slot, b.lower(each))))
                bind_pattern(b, pattern, parameters[-1])
        result = b.field(node, "return_type")
        returned = b.body(body, result)
    term = t.Function(
        definition.id,
        tuple(parameters),
        b.instance(type_name("Future"), result or b.add(t.Tuple(()))) if is_async else result,
        variables,
        static=not receiver,
        abstract=not body,
        overload=bool(b.place.suffix),
        returned=returned,
        decorators=decorators,
        # A receiver is borrowed mutably only after the methods that need no such borrow were tried.
        disfavoured=bool(receiver and part(receiver, "&") and part(receiver, "mutable_specifier")),
    )
    b.bind(macro_name(name) if "as_macro" in definition.decorators else name, b.declaration(term))


@handles("struct_item", "union_item", "enum_item")
def _data(b: Lowering, node: Node) -> None:
    is_enum, body, attributes = node.type == "enum_item", child(node, "body"), b.attributes
    definition = b.symbol(SymbolKind.ENUM if is_enum else SymbolKind.STRUCT, node)
    name, ref, members = definition.name, b.reserve(), b.members()
    with _inside(b, definition, is_enum and definition.exported):
        decorators, bases, variables = lower_attributes(b), derived(b), type_parameters(b, node)
        b.declare(SELF, ref)
        if is_enum:
            for variant in b.items(body):
                _variant(b, variant, b.add(t.Instance(ref, variables)), members, variables)
            variants = b.members()
            variants.bindings = dict(members.bindings)
            members.bind(VARIANTS, b.declaration(t.Type("", variants.ref, complete=True)))
        else:
            _fields(b, body, members)
            members.bind(variant_name(name), b.add(t.Variable("", b.add(t.Instance(ref, variables)))))
    options: dict[str, Any] = {
        "extension_key": name,
        "complete": "complete" in attributes,
        "decorators": decorators,
    }
    b.fill(ref, t.Type(definition.id, members.ref, bases, variables, **options))
    b.bind(type_name(name), ref)
    b.bind(name, ref if body else b.add(t.Variable(definition.id, b.add(t.Instance(ref)), ref)))


def _variant(b: Lowering, node: Node, enum: Ref, members: OpenScope, variables: tuple[Ref, ...]) -> None:
    """A variant with fields is a type with its enum's members. A pattern reaches it through a value."""
    body, fields = child(node, "body"), b.members()
    definition = b.symbol(SymbolKind.STRUCT if body else SymbolKind.CONSTANT, node)
    with b.inside(definition):
        lower_attributes(b)
        _fields(b, body, fields)
        b.field(node, "value")
    term = b.add(t.Variable(definition.id, enum))
    if body:
        base = b.add(t.Base(enum, t.Inheritance.EMBEDS))
        term = b.declaration(t.Type(definition.id, fields.ref, (base,), variables, complete=True))
        members.bind(variant_name(definition.name), b.add(t.Variable("", b.add(t.Instance(term, variables)))))
    members.bind(type_name(definition.name), term)
    members.bind(definition.name, term)


def _fields(b: Lowering, body: Node | None, members: OpenScope) -> None:
    for position, type in enumerate(body.children_by_field_name("type") if body else ()):
        members.bind(field_name(str(position)), b.add(t.Variable("", b.lower(type))))
    for node in b.items(body):
        if node.type == "field_declaration":
            with b.inside(field := b.symbol(SymbolKind.FIELD, node)):
                lower_attributes(b)
                variable = b.add(t.Variable(field.id, b.field(node, "type")))
            b.bind(field_name(field.name), variable, members)


@handles("trait_item")
def _trait(b: Lowering, node: Node) -> None:
    definition, ref, members = b.symbol(SymbolKind.INTERFACE, node), b.reserve(), b.members()
    closed = "open" not in b.attributes
    b.bind(type_name(name := definition.name), ref)
    with _inside(b, definition, definition.exported), b.at(members=members):
        b.declare(SELF, b.add(t.ClassOf(b.add(t.Self(ref)))))
        variables = type_parameters(b, node)
        bounds = [
            b.named_type(each, EdgeKind.EXTENDS) if each.type in PATHS else b.lower(each)
            for each in parts(child(node, "bounds"))
        ]
        b.lower_items(child(node, "body"))
    bound = [term for binding in members.bindings.values() for term in binding.terms]
    associated = [term for term in bound if isinstance(b.terms[term], t.TypeParameter)]
    variables += tuple(associated) if len(associated) == 1 else ()
    bases = tuple([b.add(t.Base(each)) for each in bounds if each])
    b.fill(
        ref, t.Type(definition.id, members.ref, bases, variables, True, extension_key=name, complete=closed)
    )


@handles("impl_item")
def _impl(b: Lowering, node: Node) -> None:
    members, trait, written = b.members(), child(node, "trait"), child(node, "type")
    subject = written and _pointee(b, written)
    name = _last_name(b, subject or node)
    suffix = f"({_NOT_IN_ID.sub('', b.text(trait))})" if trait else ""
    with b.enter(ScopeKind.BLOCK):
        variables, value = type_parameters(b, node), b.lower(subject)
        b.declare(SELF, b.add(t.ClassOf(value)))
        qualifier = f"{b.owner}.{name}".lstrip(".")
        with b.at(members=members, qualifier=qualifier, suffix=suffix, conditions=b.conditions):
            b.lower_items(child(node, "body"))
        bases = _implemented(b, trait, members) if trait and not part(node, "!") else ()
        if written and (bound := main_bound(b, node, b.text(written))):
            # `impl<T: Read> Extra for T` adds to whatever implements `Read`.
            name, value = _last_name(b, bound), b.named_type(bound, None)
    # The impl's parameters stand for the type's own by position: `impl<T> Pair<u8, T>`.
    own = {b.add(t.Instance(variable)): variable for variable in variables}
    key, given = _behind_alias(b, name, value)
    positions = tuple([own.get(each) or b.declaration(t.TypeParameter("_", each)) for each in given])
    extension = b.declaration(t.Extension(value, members.ref, bases, positions))
    b.publish(key, extension)
    if trait and _is_declared(b, _last_name(b, trait)) and not _is_declared(b, name):
        _offer_methods(b, members, value)
    if trait and bases:
        trait = child(trait, "type") or trait
        b.site(EdgeKind.IMPLEMENTS, extension, child(trait, "name") or trait)


def _behind_alias(b: Lowering, name: str, type: Ref) -> tuple[str, tuple[Ref, ...]]:
    """The last name and the arguments of a type, or of the one for which it is an alias in this file."""
    scope = b.scope_of(type_name(name))
    declared = [b.terms[each] for each in scope.bindings[type_name(name)].terms] if scope else []
    aliased = [each.value for each in declared if isinstance(each, t.Alias) and not each.type_parameters]
    return b.written(aliased[0]) if aliased else (name, b.written(type)[1])


def _is_declared(b: Lowering, name: str) -> bool:
    return f"{b.owner}.{name}".lstrip(".") in b.definitions


def _offer_methods(b: Lowering, members: OpenScope, subject: Ref) -> None:
    """An extension trait may be for a dependency's type, which has no table to add its methods to."""
    receiver = b.add(t.Parameter("self", type=subject))
    for name, binding in members.bindings.items():
        if isinstance(method := b.terms[binding.terms[0]], t.Function) and not method.static:
            b.share(SHARED, plugin.extension_name(name), b.declaration(replace(method, receiver=receiver)))


def _pointee(b: Lowering, type: Node) -> Node:
    """An `impl` for `Box<A>` is taken as one for `A`, or else every box would have its methods."""
    name, arguments = _last_name(b, type), parts(child(type, "type_arguments"))
    is_pointer = name in ("Arc", "Box", "Pin", "Rc") and not _is_declared(b, name)
    return arguments[0] if is_pointer and arguments else type


def _last_name(b: Lowering, type: Node) -> str:
    while inner := child(type, "type", "trait", "name"):
        type = inner
    return "slice" if type.type == "array_type" else _NOT_IN_ID.sub("", b.text(type))


def _implemented(b: Lowering, trait: Node, members: OpenScope) -> tuple[Ref, ...]:
    """The trait as a base and, for `Deref`, the target whose members the type takes on."""
    terms = {name: b.terms[binding.terms[0]] for name, binding in members.bindings.items()}
    types = {name: term.value for name, term in terms.items() if isinstance(term, t.Alias)}
    base = b.add(t.Base(b.named_type(trait, None, *(types.values() if len(types) == 1 else ()))))
    target = types.get(type_name("Target")) if "deref" in terms else None
    return (base, b.add(t.Base(target, t.Inheritance.EMBEDS))) if target else (base,)


@handles("type_item", "associated_type")
def _alias(b: Lowering, node: Node) -> None:
    with _inside(b, definition := b.symbol(SymbolKind.TYPE, node)):
        variables, value, bound = type_parameters(b, node), b.field(node, "type"), b.field(node, "bounds")
    name, id = definition.name, definition.id
    term = b.declaration(t.Alias(id, value, variables) if value else t.TypeParameter(name, bound, symbol=id))
    b.bind(type_name(name), term)
    if b.place.members:
        # The type's other traits may have an associated type of this name too.
        b.scope.bind(type_name(f"Self::{name}"), term)


@handles("const_item", "static_item")
def _constant(b: Lowering, node: Node) -> None:
    kind = SymbolKind.CONSTANT if node.type == "const_item" else SymbolKind.VARIABLE
    with _inside(b, definition := b.symbol(kind, node)):
        type = b.field(node, "type")
        value = b.field(node, "value", type)
        variable = b.add(t.Variable(definition.id, type, value))
        b.store(variable, value)
    b.bind(definition.name, variable)


handles("declaration_list", "ERROR")(Lowering.lower_items)
