"""JSX. An element of a component is a `renders` site: a call with the props as its one argument."""

import re

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, parts
from codegraph.plugin.terms import Call, Expected, Union
from codegraph_javascript.frontend.annotations import type_arguments
from codegraph_javascript.frontend.expressions import callee
from codegraph_javascript.frontend.lowering import Lowering, Shape, Side, handles
from codegraph_javascript.frontend.nodes import first_part, is_name, last_name, takes_context
from codegraph_javascript.frontend.objects import spread

_CHILDREN = ("jsx_element", "jsx_self_closing_element", "jsx_expression", "ERROR")
_HANDLER = re.compile(rb"(on[A-Z]\w*|action|formAction)=")
_UNDECLARED = re.compile(r"(key|ref)$|.*[-:]|(data|aria)[A-Z]")
"""The attributes that an element may have although no component declares them."""


class Props:
    """The props of one element, which become the argument of a call of its component."""

    def __init__(self, b: Lowering, component: Ref, declared: Ref = NOTHING) -> None:
        """`declared` has the props, if they are not the type of the component's first parameter."""
        self._b, self._component, self._call = b, component, b.reserve()
        self._keywords = ("*",) * bool(declared)
        self._wanted = declared or b.add(Expected(self._call, "0"))
        self._side = Side(Shape(b.current, b.current.id))

    def add(self, name: str, at: Node | None, values: list[Node]) -> None:
        """Pass a prop. Its name, at `at`, is a reference to the component's declaration of it."""
        b = self._b
        if at and not _UNDECLARED.match(name):
            # Unlike a bare `Member`, this is not unresolved where the component's props are unknown.
            b.site(EdgeKind.REFERENCES, b.add(Union((b.property_of(self._wanted, name),))), at, name)
        for node in values:
            may_flow = takes_context(node) or is_name(node) or is_name(first_part(node))
            place = b.property_of(self._wanted, name) if may_flow else NOTHING
            value = b.lower(node, place)
            b.store(place, value)
            b.open(self._side.shape).bind(name, value)

    def spread(self, source: Node | None) -> None:
        """Pass all the properties of a value."""
        spread(self._b, self._side, self._b.lower(source) or UNKNOWN)

    def call(self, written_types: tuple[Ref, ...] = ()) -> Ref:
        """The term of the rendering."""
        props = self._b.object_of(self._side.shape)
        return self._b.fill(self._call, Call(self._component, (props,), self._keywords, written_types))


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
    for attribute in attributes:
        if _HANDLER.match(b.source, attribute.start_byte):
            b.may_call_named(first_part(parts(attribute)[-1]))
    if name is None or (name.type != "member_expression" and b.text(name)[:1].islower()):
        for node in attributes + children:
            b.lower(node)
        return UNKNOWN
    props = Props(b, callee(b, name))
    for attribute in attributes:
        if attribute.type == "jsx_attribute":
            key, *values = parts(attribute)
            props.add(b.text(key), key, values)
        else:
            props.spread(first_part(first_part(attribute)))
    props.add("children", None, children)
    return b.site(EdgeKind.RENDERS, props.call(type_arguments(b, tag)), last_name(name))


@handles("jsx_expression")
def _embedded(b: Lowering, node: Node, expected: Ref) -> Ref:
    return b.lower(first_part(node), expected)
