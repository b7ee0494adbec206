"""Destructuring: each name in a pattern gets its part of the value."""

from collections.abc import Callable

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, EdgeKind, Ref, parts
from codegraph.plugin.terms import Operation, Possibly
from codegraph_javascript.frontend.lowering import Lowering
from codegraph_javascript.frontend.nodes import field


def destructure(
    b: Lowering,
    pattern: Node,
    value: Ref,
    bind: Callable[[Node, Ref], object],
    kind: str = EdgeKind.REFERENCES,
) -> None:
    """Call `bind` for each target in `pattern`. Each property that is read is a site of `kind`."""
    match pattern.type:
        case "object_pattern":
            for entry in parts(pattern):
                _property(b, entry, value, bind, kind)
        case "array_pattern":
            b.iterated(value, pattern)
            position = 0
            for item in pattern.children:
                if item.type == ",":
                    position += 1
                elif item.type == "rest_pattern":
                    destructure(b, item, value, bind)
                elif item.is_named and item.type != "comment":
                    destructure(b, item, b.project(value, Operation.ITEM, str(position)), bind)
        case "assignment_pattern" | "object_assignment_pattern":
            # A default object says what type to expect. A default function is just one that may run.
            written = field(pattern, "right")
            default = b.lower(written, value)
            default = default if written.type == "new_expression" else b.add(Possibly(default))
            destructure(b, field(pattern, "left"), b.union(value, default), bind)
        case "rest_pattern":
            for inner in parts(pattern):
                destructure(b, inner, value, bind)
        case "ERROR":
            b.lower(pattern)
        case _:
            bind(pattern, value)


def declare_locals(b: Lowering, pattern: Node, value: Ref) -> None:
    """Declare the names of a pattern in the current scope."""
    destructure(b, pattern, value, lambda at, part: b.declare(b.text(at), part or UNKNOWN))


def _property(b: Lowering, entry: Node, value: Ref, bind: Callable[[Node, Ref], object], kind: str) -> None:
    if entry.type in ("rest_pattern", "ERROR"):
        destructure(b, entry, value, bind)
        return
    key = entry.child_by_field_name("key") or entry.child_by_field_name("left") or entry
    member = b.property_of(value, b.key(key))
    if key.type == "computed_property_name":
        b.lower(key)
    else:
        b.site(kind, member, key, b.key(key))
    destructure(b, field(entry, "value") if entry.type == "pair_pattern" else entry, member, bind)
