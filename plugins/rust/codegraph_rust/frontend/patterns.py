"""Patterns, which take a value apart. As by convention, a capitalised name is no new variable."""

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, EdgeKind, Ref, child, parts
from codegraph.plugin import terms as t
from codegraph_rust.frontend.lowering import Lowering
from codegraph_rust.names import field_name, variant_name


def bind_pattern(b: Lowering, node: Node, value: Ref) -> None:
    """Declare the variables of a pattern that matches `value`."""
    match node.type:
        case "identifier" if not b.text(node)[:1].isupper():
            b.declare(b.text(node), value or UNKNOWN)
        case "identifier" | "scoped_identifier" | "generic_pattern":
            b.lower(node)
        case "tuple_pattern":
            for key, item in _positions(node):
                bind_pattern(b, item, b.add(t.Project(value, t.Operation.ITEM, key)) if key else UNKNOWN)
        case "tuple_struct_pattern" | "struct_pattern":
            _bind_fields(b, node, value)
        case "slice_pattern":
            element = b.add(t.Project(value, t.Operation.INDEX))
            for item in parts(node):
                bind_pattern(b, item, value if b.text(item).endswith("..") else element)
        case _:
            guard = child(node, "condition")
            for inner in parts(node):
                if inner != guard:
                    bind_pattern(b, inner, value)
            b.lower(guard)


def _positions(node: Node) -> list[tuple[str, Node]]:
    """Each pattern between parentheses, with its position; "" after `..`, where that is not known."""
    listed = [each for each in node.children if (each.is_named or each.type == "_") and not each.is_extra]
    listed = [each for each in listed if each != child(node, "type")]
    rest = next((n for n, item in enumerate(listed) if item.type == "remaining_field_pattern"), len(listed))
    return [(str(n) if n < rest else "", item) for n, item in enumerate(listed)]


def _bind_fields(b: Lowering, node: Node, value: Ref) -> None:
    type, at = b.named(child(node, "type") or node.children[0], "type")
    named = b.add(t.Instance(b.site(EdgeKind.REFERENCES, type, at)))
    # Reached through the value, a variant has that value's type arguments.
    holder = b.first(b.member(value, variant_name(b.text(at))), named)
    for key, item in _positions(node) if node.type == "tuple_struct_pattern" else ():
        bind_pattern(b, item, b.member(holder, field_name(key)) if key else UNKNOWN)
    for field in parts(node):
        if field.type == "field_pattern" and (name := child(field, "name")):
            b.site(EdgeKind.REFERENCES, b.member(named, field_name(b.text(name))), name)
            held = b.member(holder, field_name(b.text(name)))
            if inner := child(field, "pattern"):
                bind_pattern(b, inner, held)
            else:
                b.declare(b.text(name), held)
