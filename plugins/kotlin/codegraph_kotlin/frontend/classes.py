"""Classes, interfaces, objects, enums and type aliases.

As a value, the name of an object is its instance, and that of a class with a companion is the companion.
So a companion also offers the nested types and enum entries of its class.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from codegraph.plugin import (
    NOTHING,
    Definition,
    EdgeKind,
    Ref,
    ScopeKind,
    SymbolKind,
    Trait,
    child,
    part,
    parts,
    spaced,
)
from codegraph.plugin.terms import (
    Alias,
    Base,
    Function,
    Inheritance,
    Instance,
    Member,
    Parameter,
    Passing,
    Self,
    Super,
    Type,
    Variable,
)
from codegraph_java.names import CONSTRUCTOR, method_name, type_name
from codegraph_kotlin.frontend import types
from codegraph_kotlin.frontend.calls import call
from codegraph_kotlin.frontend.functions import declare_parameters, written_parameters
from codegraph_kotlin.frontend.lowering import Lowering, Owner, Receiver, handles
from codegraph_kotlin.frontend.modifiers import TESTS, Modifiers
from codegraph_kotlin.frontend.properties import add_accessors, define_property

_COMPANION = spaced("", "companion")
_TYPES = ("class_declaration", "object_declaration", "companion_object")
_BODIES = ("class_body", "enum_class_body")


def lower_body(b: Lowering, nodes: Sequence[Node]) -> None:
    """Lower the declarations of the innermost owner, after counting the names that they declare."""
    owner = b.owners[-1]
    # Loose names in broken code may be declarations, so they are not uses.
    nodes = [
        each
        for node in nodes
        for each in (parts(node) if node.is_error else [node])
        if each.named_child_count or not node.is_error
    ]
    for node in nodes:
        if node.type == "secondary_constructor":
            owner.counts[owner.definition.name] += 1
        elif node.type in (*_TYPES, "function_declaration") and (at := child(node, "name")):
            owner.counts[b.word(at)] += 1
    for node in nodes:
        b.lower(node)


@handles(*_TYPES)
def _declaration(b: Lowering, node: Node) -> None:
    at, body, modifiers = child(node, "name") or part(node, "object"), _body(node), Modifiers(b, node)
    if at is None or at.is_missing:
        return
    outer, name = b.owners[-1], "Companion" if at.type == "object" else b.word(at)
    is_interface = part(node, "interface") is not None
    kind = SymbolKind.INTERFACE if is_interface or "annotation" in modifiers.keywords else SymbolKind.CLASS
    kind = SymbolKind.ENUM if "enum" in modifiers.keywords else kind
    is_companion = node.type == "companion_object" and bool(outer.ref)
    definition = modifiers.define(b, name, kind, node, at, body, traits=[Trait.IMPLICIT] * is_companion)
    owner = Owner(
        definition, outer.companion if is_companion else b.reserve(), b.members(), is_interface=is_interface
    )
    instance = b.add(Variable(definition.id, b.add(Instance(owner.ref)), static=True))
    value = instance if node.type != "class_declaration" else owner.ref
    if body and part(body, "companion_object"):
        owner.companion = b.reserve()
        value = b.add(Variable(definition.id, b.add(Instance(owner.companion)), static=True))
    b.bind(type_name(name), owner.ref, private=modifiers.is_private)
    b.bind(name, value, private=modifiers.is_private)
    owner.statics = [Receiver(each) for each in dict.fromkeys([owner.ref, value])]
    if is_companion:
        owner.facade, outer.companion_members = outer.members, owner.members
        outer.members.bind(_COMPANION, NOTHING if outer.is_interface else instance)
    elif node.type == "object_declaration":
        owner.facade = owner.members
        owner.members.bind("INSTANCE", instance)
    b.tags += tuple(f"{word} {name}" for word in ("expect", "actual") if word in modifiers.keywords)
    if not definition.is_test and _holds_tests(b, body):
        definition.is_test = b.current.is_test = True
    sees_outer = b.is_in_body or "inner" in modifiers.keywords
    receivers = b.receivers if sees_outer else [each for enclosing in b.owners for each in enclosing.statics]
    with b.inside(definition), b.receiving(receivers):
        _lower_type(b, node, owner, modifiers)


@handles("object_literal")
def _object_literal(b: Lowering, node: Node, *bases: Ref) -> Ref:
    """Its members are symbols inside the current one."""
    nameless = Definition("", "", "", SymbolKind.CLASS, 0, 0, 0)
    owner = Owner(nameless, b.reserve(), b.members())
    _lower_type(b, node, owner, Modifiers(b), bases)
    return b.add(Instance(owner.ref))


def _body(node: Node) -> Node | None:
    return next((each for each in parts(node) if each.type in _BODIES), None)


def _holds_tests(b: Lowering, body: Node | None) -> bool:
    """Whether a class that lies outside the test folders is test code all the same."""
    written = [each for node in parts(body) for each in b.parsed.annotations.get(node.start_byte, ())]
    return any(b.text(each.node).partition("(")[0] in TESTS for each in written)


def _lower_type(
    b: Lowering, node: Node, owner: Owner, modifiers: Modifiers, given: Sequence[Ref] = ()
) -> None:
    definition, is_nested = owner.definition, owner.definition.id and not b.is_in_body
    this = Receiver(b.add(Self(owner.ref)), definition.name or "object")
    with b.enter(ScopeKind.BLOCK):
        annotations, type_parameters = modifiers.lower(b), types.declare_type_parameters(b, node)
        supertypes = _supertypes(b, node, owner)
        bases = [*given, *[base for base, _ in supertypes]]
        if definition.kind is SymbolKind.ENUM:
            bases.insert(0, b.instance("Enum", b.add(Instance(owner.ref))))
            entries = b.instance("$list", b.add(Instance(owner.ref)))
            owner.members.bind("entries", b.add(Variable("", entries, static=True)))
        elif "annotation" in modifiers.keywords:
            bases.append(b.instance("Annotation"))
        links = [Base(base) for base in bases]
        if any(each and not _is_invocation(b, each) for _, each in supertypes):
            # A delegate supplies whatever the interface demands.
            links.append(Base(b.instance("$delegate"), Inheritance.UNDERLYING))
        if owner.ref == b.owners[-1].companion and b.owners[-1].definition.kind is SymbolKind.ENUM:
            # So that it has `values` and `valueOf`.
            links.append(Base(b.instance("Enum", b.add(Instance(b.owners[-1].ref))), Inheritance.EMBEDS))
        declared = Type(
            definition.id,
            owner.members.ref,
            tuple(map(b.add, links)),
            type_parameters,
            interface=owner.is_interface,
            complete=b.is_stub and "Complete" in modifiers.annotations,
            decorators=annotations,
            abstract=not modifiers.keywords.isdisjoint(("abstract", "sealed", "expect")),
        )
        b.fill(owner.ref, declared)
        inherited = [Receiver(b.add(Member(b.add(Super(owner.ref)), _COMPANION)))] if bases else []
        owner.statics[:0] = inherited if is_nested else []
        # The header above cannot see the nested types, or finding a base would need that base.
        with b.enter(ScopeKind.BLOCK) as owner.scope:
            if definition.id:
                owner.scope.fallbacks += [owner.ref, *filter(None, [owner.companion])]
            b.owners.append(owner)
            with b.receiving([*b.receivers, *owner.statics]):
                _primary_constructor(b, node, modifiers, [each for _, each in supertypes if each])
            companions = [each for each in owner.statics if each.value != owner.ref] or inherited
            with b.receiving([*b.receivers, *companions, this]):
                lower_body(b, parts(_body(node)))
            b.owners.pop()
    _lend_statics(b, owner)


def _supertypes(b: Lowering, node: Node, owner: Owner) -> list[tuple[Ref, Node | None]]:
    """Each supertype, the class first, with its constructor's call or its delegate."""
    found: list[tuple[Ref, Node | None]] = []
    has_super_call = not part(node, "primary_constructor") and re.search(r":\s*super\(", b.text(node))
    for specifier in parts(part(node, "delegation_specifiers")):
        inner = parts(specifier)[-1]
        written = inner if inner.type in types.FORMS else types.written_type(inner)
        is_class = _is_invocation(b, inner) or bool(has_super_call and not found)
        kind = EdgeKind.EXTENDS if is_class or owner.is_interface else EdgeKind.IMPLEMENTS
        is_named = written is not None and written.type == "user_type"
        base = types.named_type(b, written, kind) if written and is_named else b.lower_type(written)
        found.insert(0 if is_class else len(found), (base, None if inner == written else inner))
    return found


def _is_invocation(b: Lowering, node: Node) -> bool:
    """A delegation may have been respelled as one."""
    return node.type == "constructor_invocation" and b.text(node.children[-1]).startswith("(")


def _primary_constructor(b: Lowering, node: Node, modifiers: Modifiers, supertypes: list[Node]) -> None:
    """It has the class's symbol. So has a data class's `copy`, and each `componentN` has its property's."""
    owner, primary = b.owners[-1], part(node, "primary_constructor")
    own, written = Modifiers(b, primary), written_parameters(b, primary and part(primary, "class_parameters"))
    with b.enter(ScopeKind.FUNCTION):
        annotations, parameters = own.lower(b), declare_parameters(b, written)
        values = [b.name(b.terms[each].name) for each in parameters]  # type: ignore[union-attr]
        for each in supertypes:
            last = each.children[-1]
            if _is_invocation(b, each):
                made = call(b, lambda _: b.add(Super(owner.ref)), last)
                b.site(EdgeKind.CALLS, made, parts(each.children[0])[0], "super")
            else:
                b.lower(parts(last)[0].children[-1] if last.type == "value_arguments" else last)
    for position, (parameter, ref, value) in enumerate(zip(written, parameters, values, strict=True), 1):
        at, term = part(parameter.node, "identifier"), b.terms[ref]
        assert type(term) is Parameter
        if not (at and (part(parameter.node, "val") or part(parameter.node, "var"))):
            owner.parameters[term.name] = value
            continue
        definition = define_property(b, parameter.modifiers, parameter.node, at)
        held = value if term.passing is Passing.REST else term.type
        b.bind(term.name, b.add(Variable(definition.id, held, term.default, decorators=term.decorators)))
        add_accessors(
            b, definition, parameter.modifiers, held, is_mutable=part(parameter.node, "var") is not None
        )
        if "data" in modifiers.keywords:
            b.bind(
                method_name(f"component{position}"), b.add(Function(definition.id, (), held, overload=True))
            )
    _bind_constructors(
        b,
        node,
        modifiers,
        Function(
            owner.definition.id, parameters, overload=True, private=own.is_private, decorators=annotations
        ),
    )


def _bind_constructors(b: Lowering, node: Node, modifiers: Modifiers, primary: Function) -> None:
    owner, body = b.owners[-1], _body(node)
    if "data" in modifiers.keywords:
        optional = tuple(
            [b.add(replace(b.terms[each], optional=True, slot="")) for each in primary.parameters]
        )
        b.bind(
            method_name("copy"),
            b.add(Function(primary.symbol, optional, b.add(Self(owner.ref)), overload=True)),
        )
    if node.type != "class_declaration" or (owner.is_interface and owner.companion and not part(node, "fun")):
        # No call fits this, not even with a trailing lambda. So `Name(...)` is a call of `invoke`.
        unnameable = b.add(Parameter("-", passing=Passing.KEYWORD))
        b.bind(
            CONSTRUCTOR, b.add(Function("", (unnameable, b.declaration(b.terms[unnameable])), overload=True))
        )
    elif part(node, "primary_constructor") or not (
        owner.is_interface or b.is_stub or (body and part(body, "secondary_constructor"))
    ):
        b.bind(CONSTRUCTOR, b.add(primary))


def _lend_statics(b: Lowering, owner: Owner) -> None:
    """Let a companion offer what its class's name does."""
    lent = owner.companion_members
    for name, binding in owner.members.bindings.items() if lent else ():
        term = b.terms[next(iter(binding.terms), NOTHING)]
        if (
            lent
            and name != _COMPANION
            and (type(term) in (Type, Alias) or (type(term) is Variable and term.static))
        ):
            lent.bindings.setdefault(name, binding)


@handles("enum_entry")
def _enum_entry(b: Lowering, node: Node) -> None:
    at, body, owner, modifiers = part(node, "identifier"), _body(node), b.owners[-1], Modifiers(b, node)
    if at is None or not owner.ref:
        return
    definition = modifiers.define(b, b.word(at), SymbolKind.CONSTANT, node, at, body, traits=[Trait.STATIC])
    value = b.add(Instance(owner.ref))
    b.bind(definition.name, b.add(Variable(definition.id, value, static=True)))
    with b.inside(definition), b.enter(ScopeKind.FUNCTION):
        modifiers.lower(b)
        b.site(
            EdgeKind.CALLS,
            call(b, lambda _: owner.ref, part(node, "value_arguments")),
            at,
            owner.definition.name,
        )
        if body:
            _object_literal(b, node, value)


@handles("type_alias")
def _type_alias(b: Lowering, node: Node) -> None:
    at, written, modifiers = child(node, "type"), types.written_type(node), Modifiers(b, node)
    if at is None:
        return
    definition = modifiers.define(b, b.word(at), SymbolKind.TYPE, node, at, None)
    with b.inside(definition), b.enter(ScopeKind.BLOCK):
        annotations, type_parameters = modifiers.lower(b), types.declare_type_parameters(b, node)
        meant = b.lower_type(written)
    alias = b.add(Alias(definition.id, meant, type_parameters, annotations))
    b.tags += (f"actual {definition.name}",) * ("actual" in modifiers.keywords)
    b.bind(type_name(definition.name), alias, private=modifiers.is_private)
    companion = b.choice(b.add(Member(meant, _COMPANION)), alias)
    b.bind(
        definition.name,
        alias if b.is_stub else b.add(Variable(definition.id, value=companion, static=True)),
        private=modifiers.is_private,
    )
