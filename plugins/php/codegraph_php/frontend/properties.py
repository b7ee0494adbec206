"""Properties and constants. A property whose type says little has the values that its class assigns to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from codegraph.plugin import NOTHING, Ref, SymbolKind, Trait, child, part, parts, terms
from codegraph_php.frontend.docblocks import Docblock, attributes, signature
from codegraph_php.frontend.lowering import Class, Lowering
from codegraph_php.frontend.types import declared_type, is_vague
from codegraph_php.names import Space, constant_name

if TYPE_CHECKING:
    from tree_sitter import Node


def modifiers(b: Lowering, node: Node) -> set[str]:
    """Those of a declaration, such as `static`."""
    return {b.text(each).lower() for each in node.named_children if each.type.endswith("_modifier")}


@Lowering.handles("property_declaration")
def property_(b: Lowering, node: Node) -> None:
    elements = [each for each in parts(node) if each.type == "property_element"]
    for element in elements if b.owner_class else ():
        if at := child(element, "name"):
            declare_property(b, node, element, at)


def declare_property(
    b: Lowering, node: Node, element: Node, at: Node, type: Ref = NOTHING, value: Ref = NOTHING
) -> None:
    """Define a property. A promoted parameter has its `type` and `value` already."""
    assert b.owner_class
    name, doc, marks = b.text(at).lstrip("&$ "), Docblock.above(b, node), modifiers(b, node)
    hooks = part(node, "property_hook_list")
    definition = b.define(
        name,
        SymbolKind.FIELD,
        node,
        at,
        suffix="#property" * (name in b.owner_class.method_names),
        signature=signature(b, node, hooks),
        doc=doc.text,
        exported=b.current.exported and "private" not in marks,
        traits=[Trait.STATIC] * ("static" in marks) + [Trait.PROPERTY] * bool(hooks),
    )
    with b.inside(definition):
        decorators, types = attributes(b, node, doc), doc.types("var")
        declared = type or b.lower_type(child(node, "type"))
        documented = types.get(f"${name}") or types.get("", NOTHING)
        value = value or b.field(element, "default_value")
        b.lower(hooks)
    type = declared_type(b, documented, declared)
    variable = terms.Variable(definition.id, type, value, "static" in marks, decorators)
    b.owner_class.properties[name] = b.declaration(variable)
    b.owner_class.members.bind(name, b.owner_class.properties[name])


def settle_properties(b: Lowering, owner: Class, *, is_closed: bool) -> None:
    """Give properties what the methods assign. Where no base can declare one, assigning makes it."""
    for name, assigned in owner.assigned.items():
        if isinstance(variable := b.terms[ref := owner.properties.get(name, NOTHING)], terms.Variable):
            value, type = b.union(variable.value, *assigned), variable.type
            if type and is_vague(b, type):
                type = b.union(type, b.add(terms.Narrow(value, type)))
            b.fill(ref, replace(variable, type=type, value=value))
        elif is_closed and name not in owner.members.bindings:
            owner.members.bind(name, b.declaration(terms.Variable("", value=b.union(*assigned))))


@Lowering.handles("const_declaration")
def constants(b: Lowering, node: Node) -> None:
    for element in [each for each in parts(node) if each.type == "const_element" and parts(each)]:
        at, *value = parts(element)
        declare_constant(b, node, at, b.text(at), value[0] if value else None)


@Lowering.handles("enum_case")
def enum_case(b: Lowering, node: Node) -> None:
    if (at := child(node, "name")) and b.owner_class:
        declare_constant(
            b, node, at, b.text(at), child(node, "value"), b.add(terms.Instance(b.owner_class.ref))
        )


def declare_constant(
    b: Lowering, node: Node, at: Node, name: str, value: Node | None, type: Ref = NOTHING
) -> None:
    """Define a constant of the class at hand, or else of the namespace."""
    doc, owner = Docblock.above(b, node), b.owner_class
    is_exported = b.current.exported and "private" not in modifiers(b, node)
    head = signature(b, node, None)
    suffix = "#constant" if owner and name in owner.method_names else ""
    definition = b.define(
        name, SymbolKind.CONSTANT, node, at, suffix=suffix, signature=head, doc=doc.text, exported=is_exported
    )
    with b.inside(definition):
        attributes(b, node, doc)
        ref = b.declaration(terms.Variable(definition.id, type, b.lower(value), static=True))
    if owner and node.type != "function_call_expression":
        owner.members.bind(constant_name(name), ref)
    else:
        b.offer(Space.CONSTANT, b.qualify(name) if node.type == "const_declaration" else name, ref)
