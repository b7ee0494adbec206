"""Composite literals: each instantiates its type, and writes the fields that it names."""

from tree_sitter import Node

from codegraph.plugin import CONVERTS, UNKNOWN, EdgeKind, Ref, parts
from codegraph.plugin.terms import Call, ClassOf, Collection, Instance, Member, Narrow, Project
from codegraph_go.frontend.calls import named
from codegraph_go.frontend.expressions import ELEMENT_FIELDS, element, may_hold_functions
from codegraph_go.frontend.lowering import Lowering, handles
from codegraph_go.frontend.syntax import last_name, literal_in, unwrapped

_LITERALS = ("literal_value", "composite_literal")


@handles("composite_literal")
def _composite(b: Lowering, node: Node) -> Ref:
    type, body = node.child_by_field_name("type"), node.child_by_field_name("body")
    if type is None or body is None:
        return UNKNOWN
    if last_name(type) is None:
        value = b.holding(b.lower(type)) if may_hold_functions(b, type) else b.lower(type)
        items, _ = _contents(b, body, value, type)
        is_list = ELEMENT_FIELDS.get(type.type) == "element"
        return b.behind(value, b.add(Collection("Slice", items))) if is_list else value
    callee, at = named(b, type.child_by_field_name("type") or type)
    type_arguments = tuple([b.lower(part) for part in parts(type.child_by_field_name("type_arguments"))])
    value = b.add(Instance(callee, type_arguments))
    arguments, keywords = _contents(b, body, value, type)
    call = b.add(Call(callee, arguments, keywords, type_arguments, construct=True))
    b.site(EdgeKind.CALLS, call, at or type)
    return b.behind(value, b.add(Collection("Slice", arguments)) if _is_table(body) else call)


def _is_table(body: Node) -> bool:
    """Whether a named type's literal lists only other literals, as one of a slice of records does."""
    rows = parts(body)
    return bool(rows) and all(unwrapped(row).type in _LITERALS for row in rows)


def _item(b: Lowering, node: Node, value: Ref, type: Node | None) -> Ref:
    """A key or element. Bare braces take the `value` and `type` that the outer literal wants there."""
    inner = unwrapped(node)
    if inner.type != "literal_value":
        return b.lower(inner)
    type = type and unwrapped(type)
    arguments, keywords = _contents(b, inner, value, type)
    name = type and last_name(type)
    call = b.add(Call(b.add(ClassOf(value)), arguments, keywords, construct=True))
    if type is None or name:
        b.site(EdgeKind.CALLS, call, inner, b.text(name) if name else "")
    return b.behind(value, call)


def _contents(
    b: Lowering, body: Node, value: Ref, type: Node | None
) -> tuple[tuple[Ref, ...], tuple[str, ...]]:
    """Lower what is in the braces, and give it as the arguments and keywords of a call."""
    field = type and ELEMENT_FIELDS.get(type.type)
    element_type = type.child_by_field_name(field) if type and field else None
    items = [parts(item) if item.type == "keyed_element" else [item] for item in parts(body)]
    keys = [unwrapped(item[0]) for item in items if len(item) > 1]
    arguments = []
    if keys and not field and all(_may_be_field(b, key, type) for key in keys):
        for key, item in zip(keys, [item[-1] for item in items if len(item) > 1], strict=True):
            place = b.add(Member(value, b.member_name(key)))
            arguments.append(_item(b, item, place, None))
            b.site(EdgeKind.WRITES, _field_or_key(b, place, key, type), key)
            b.store(place, arguments[-1])
            if literal_in(inner := unwrapped(item)) or inner.type == "call_expression":
                b.site(CONVERTS, b.add(Narrow(arguments[-1], place)), key, "")
        return tuple(arguments), tuple(b.text(key) for key in keys)
    place = element(b, value)
    holds_functions = type is None or may_hold_functions(b, type)
    for *key_nodes, item in filter(None, items):
        for key in key_nodes:
            _item(b, key, b.add(Project(value, "key")), type and type.child_by_field_name("key"))
        arguments.append(_item(b, item, place, element_type))
        if element_type and element_type.type == "qualified_type":
            b.site(CONVERTS, b.add(Narrow(arguments[-1], place)), item, "")
        if holds_functions and unwrapped(item).type != "literal_value":
            b.store(place, arguments[-1])
    return tuple(arguments), ()


def _field_or_key(b: Lowering, field: Ref, key: Node, type: Node | None) -> Ref:
    """A named type may be a map or an array, whose keys are values that are read."""
    if type and type.type == "struct_type":
        return field
    name = b.text(key)
    return b.first(field, UNKNOWN if b.local(name) else b.name(name))


def _may_be_field(b: Lowering, key: Node, type: Node | None) -> bool:
    """Whether a key can name a field. Another package's struct shows only its exported ones."""
    if key.type != "identifier":
        return False
    return b.text(key)[0].isupper() or not (type and type.type == "qualified_type")
