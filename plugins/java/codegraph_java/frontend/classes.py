"""Declarations of classes, interfaces, enums, records and annotations, and anonymous classes."""

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, EdgeKind, Ref, ScopeKind, SymbolKind, Trait, part, parts
from codegraph.plugin.terms import Base, Instance, Member, Type, Variable
from codegraph_java.frontend import generated, members, traits
from codegraph_java.frontend.calls import call
from codegraph_java.frontend.imports import qualified_type
from codegraph_java.frontend.lowering import Lowering, Owner, handles
from codegraph_java.frontend.modifiers import Modifiers, javadoc, signature
from codegraph_java.frontend.types import declare_type_parameters, named_class, named_type, type_arguments
from codegraph_java.names import type_name

_KINDS = {
    "class_declaration": SymbolKind.CLASS,
    "record_declaration": SymbolKind.CLASS,
    "enum_declaration": SymbolKind.ENUM,
    "interface_declaration": SymbolKind.INTERFACE,
    "annotation_type_declaration": SymbolKind.INTERFACE,
}
_CLAUSES = {
    "superclass": EdgeKind.EXTENDS,
    "extends_interfaces": EdgeKind.EXTENDS,
    "super_interfaces": EdgeKind.IMPLEMENTS,
}


def anonymous_class(b: Lowering, body: Node, base: Ref) -> Ref:
    """An object of a nameless subclass of `base`. Its members are symbols inside the current one."""
    owner = Owner("", body.type, b.reserve(), b.members())
    b.fill(owner.ref, Type("", owner.members.ref, (b.add(Base(base)),)))
    with b.body_of(owner):
        members.lower_body(b, body.named_children)
    return b.add(Instance(owner.ref))


@handles(*_KINDS)
def _declaration(b: Lowering, node: Node) -> None:
    at, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if at is None or at.is_missing or body is None:
        return
    modifiers = Modifiers(b, node)
    definition = b.define(
        b.text(at),
        _KINDS[node.type],
        node,
        at,
        signature=signature(b, node, body),
        doc=javadoc(b, node),
        exported=modifiers.exported(b),
        traits=traits.of_declaration(modifiers),
        decorators=modifiers.decorators,
    )
    owner = Owner(definition.name, node.type, b.reserve(), b.members(), definition.exported)
    owner.extends = node.child_by_field_name("superclass") is not None
    _bind(b, owner)
    if traits.holds_tests(b, body):
        definition.is_test = b.definitions[definition.parent or ""].is_test = True
    with b.inside(definition), b.enter(ScopeKind.BLOCK):
        annotations = modifiers.lower(b)
        type_parameters = declare_type_parameters(b, node)
        bases = tuple(b.add(Base(base)) for base in _bases(b, node, owner))
        declared = Type(
            definition.id,
            owner.members.ref,
            bases,
            type_parameters,
            interface=owner.is_interface,
            final="final" in modifiers.keywords,
            complete=b.is_stub and "Complete" in modifiers.annotations,
            decorators=annotations,
            abstract="abstract" in modifiers.keywords,
        )
        b.fill(owner.ref, declared)
        # The header above cannot see the members, or finding a base would need that base.
        with b.body_of(owner):
            components = parts(node.child_by_field_name("parameters"))
            members.lower_body(b, [*components, *body.named_children])
            generated.add_members(b, modifiers, at)


def _bind(b: Lowering, declared: Owner) -> None:
    outer = b.owners[-1]
    if b.scope is not outer.body:
        b.declare(type_name(declared.name), declared.ref, named=True)
        b.declare(declared.name, declared.ref, named=True)
        return
    outer.nested[declared.name] = declared
    outer.members.bind(type_name(declared.name), declared.ref)
    if declared.name not in outer.field_names:
        outer.members.bind(declared.name, declared.ref)


def _bases(b: Lowering, node: Node, owner: Owner) -> list[Ref]:
    bases = []
    if node.type == "enum_declaration":
        bases.append(b.instance("Enum", b.add(Instance(owner.ref))))
    elif node.type == "record_declaration":
        bases.append(b.instance("Record"))
    elif node.type == "class_declaration" and not (owner.extends or b.is_stub):
        bases.append(b.instance("Object"))
    elif node.type == "annotation_type_declaration":
        bases.append(b.add(Instance(qualified_type(b, ["java", "lang", "annotation", "Annotation"]))))
    for clause in node.named_children:
        if kind := _CLAUSES.get(clause.type):
            listed = parts(part(clause, "type_list") or clause)
            bases += [named_type(b, base, kind) for base in listed]
            if clause.type == "superclass" and listed and b.uses_lombok:
                owner.superclass = bases[-1]
        elif clause.type == "permits":
            b.lower(clause)
    return bases


@handles("enum_constant")
def _enum_constant(b: Lowering, node: Node) -> None:
    at, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if at is None or at.is_missing:
        return
    owner, modifiers = b.owners[-1], Modifiers(b, node)
    definition = b.define(
        b.text(at),
        SymbolKind.CONSTANT,
        node,
        at,
        signature=signature(b, node, body),
        doc=javadoc(b, node),
        exported=owner.exported,
        traits=[Trait.STATIC],
        decorators=modifiers.decorators,
    )
    value = b.add(Instance(owner.ref))
    owner.members.bind(definition.name, b.add(Variable(definition.id, value, static=True)))
    with b.inside(definition):
        modifiers.lower(b)
        b.site(EdgeKind.CALLS, call(b, owner.ref, node, construct=True), at, owner.name)
        if body:
            anonymous_class(b, body, value)


@handles("object_creation_expression")
def _new(b: Lowering, node: Node, expected: Ref) -> Ref:
    written = node.child_by_field_name("type")
    if written is None:
        return UNKNOWN
    first = node.children[0]
    if first.is_named:
        # In `outer.new Inner()`, the class is a member of the outer object.
        at = part(written, "type_identifier") or written
        callee = b.add(Member(b.lower(first), type_name(b.text(at))))
    else:
        callee, at = named_class(b, written)
    arguments = type_arguments(b, written)
    value = b.site(EdgeKind.CALLS, call(b, callee, node, arguments, expected, construct=True), at)
    body = part(node, "class_body")
    return anonymous_class(b, body, b.add(Instance(callee, arguments))) if body else value
