"""JSX. An element of a component is a `renders` site: a call with the props as its one argument."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, parts
from codegraph.plugin.terms import Call, Expected
from codegraph_javascript.frontend.annotations import type_arguments
from codegraph_javascript.frontend.expressions import callee
from codegraph_javascript.frontend.lowering import Lowering, Shape, Side, handles
from codegraph_javascript.frontend.nodes import first_part, is_name, last_name, takes_context
from codegraph_javascript.frontend.objects import spread

_CHILDREN = ("jsx_element", "jsx_self_closing_element", "jsx_expression", "ERROR")


@handles("jsx_element", "jsx_self_closing_element")
def _element(b: Lowering, node: Node) -> Ref:
    children = [child for child in node.named_children if child.type in _CHILDREN]
    tag = node.child_by_field_name("open_tag")
    return _tag(b, tag, children) if tag else _tag(b, node, [])


@handles("jsx_opening_element")
def _unclosed(b: Lowering, node: Node) -> Ref:
    return _tag(b, node, [])


def _tag(b: Lowering, tag: Node, children: list[Node]) -> Ref:
    b.jsx_count += 1
    name, attributes = tag.child_by_field_name("name"), tag.children_by_field_name("attribute")
    if name is None or (name.type != "member_expression" and b.text(name)[:1].islower()):
        for node in attributes + children:
            b.lower(node)
        return UNKNOWN
    component, call = callee(b, name), b.reserve()
    wanted = b.add(Expected(call, "0"))
    props = Side(Shape(b.current, b.current.id))
    for attribute in attributes:
        if attribute.type == "jsx_attribute":
            key, *values = parts(attribute)
            _prop(b, props, b.text(key), values, wanted)
        else:
            spread(b, props, b.lower(first_part(first_part(attribute))) or UNKNOWN)
    _prop(b, props, "children", children, wanted)
    b.fill(call, Call(component, (b.object_of(props.shape),), (), type_arguments(b, tag)))
    return b.site(EdgeKind.RENDERS, call, last_name(name))


def _prop(b: Lowering, props: Side, name: str, nodes: list[Node], wanted: Ref) -> None:
    for node in nodes:
        place = b.property_of(wanted, name) if takes_context(node) or is_name(first_part(node)) else NOTHING
        value = b.lower(node, place)
        b.store(place, value)
        b.open(props.shape).bind(name, value)


@handles("jsx_expression")
def _embedded(b: Lowering, node: Node, expected: Ref) -> Ref:
    return b.lower(first_part(node), expected)
