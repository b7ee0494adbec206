"""Questions about syntax nodes that need no scope."""

from collections.abc import Callable
from typing import cast

from tree_sitter import Node

from codegraph.plugin import parts

FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
DEFINITIONS = FUNCTIONS | {"class"}
"""The expressions that become a symbol when something names them."""

_WRAPPERS = frozenset(
    {"parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"}
)


field = cast(Callable[[Node, str], Node], Node.child_by_field_name)
"""A field that the grammar requires, and that the parser supplies even when the source lacks it."""


def first_part(node: Node | None) -> Node | None:
    """The first named child that is no comment."""
    for child in node.named_children if node else ():
        if not child.is_extra:
            return child
    return None


def unwrapped(node: Node) -> Node:
    """An expression without the parentheses and type assertions around it."""
    while node.type in _WRAPPERS and (inner := first_part(node)):
        node = inner
    return node


def final_value(node: Node) -> Node:
    """What an initialiser comes down to: `f` in `(exports.a = f)`."""
    node = unwrapped(node)
    while node.type == "assignment_expression":
        node = unwrapped(field(node, "right"))
    return node


def last_name(node: Node) -> Node:
    """The node at which a use of the expression is cited: `c` in `a.b.c`."""
    node = unwrapped(node)
    match node.type:
        case "member_expression":
            return field(node, "property")
        case "subscript_expression":
            index = field(node, "index")
            return field(index, "property") if index.type == "member_expression" else index
    return node


def pattern_names(node: Node) -> list[Node]:
    """The identifiers that a binding pattern declares."""
    match node.type:
        case "identifier" | "shorthand_property_identifier_pattern":
            return [node]
        case "pair_pattern":
            return pattern_names(field(node, "value"))
        case "assignment_pattern" | "object_assignment_pattern":
            return pattern_names(field(node, "left"))
    return [name for child in node.named_children for name in pattern_names(child)]


def is_name(node: Node | None) -> bool:
    """Whether an expression is a plain or dotted name."""
    return node is not None and node.type in ("identifier", "member_expression")


def takes_context(node: Node) -> bool:
    """Whether the type that is expected of an expression can reach a function that it holds or names."""
    kind = node.type
    if kind in FUNCTIONS or kind in ("method_definition", "shorthand_property_identifier"):
        return True
    if kind in ("call_expression", "new_expression"):
        return any(child.type in FUNCTIONS for child in parts(node.child_by_field_name("arguments")))
    if kind == "pair":
        return is_name(field(node, "value")) or takes_context(field(node, "value"))
    if kind in _WRAPPERS or kind in (
        "object",
        "array",
        "ternary_expression",
        "jsx_attribute",
        "jsx_expression",
    ):
        for child in node.named_children:
            if takes_context(child):
                return True
    return False
