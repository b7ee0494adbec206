"""Mends the grammar's precedence. It reads `!a.b()` as `(!a).b()`, and at times `a ?: b()` as `(a ?: b)()`.

The operator is lowered first, and takes the whole chain as its last operand, where the chain starts.
"""

import functools
from collections.abc import Callable

from tree_sitter import Node

from codegraph.plugin import Ref
from codegraph_kotlin.frontend.lowering import Lowering

_CHAINS = ("call_expression", "navigation_expression", "index_expression")
_BINARY = ("binary_expression", "infix_expression", "range_expression", "in_expression")


def postfix(handler: Callable[[Lowering, Node, Ref], Ref]) -> Callable[[Lowering, Node, Ref], Ref]:
    """Wraps the handler of a call, a member access or an index."""

    @functools.wraps(handler)
    def regroup(b: Lowering, node: Node, expected: Ref) -> Ref:
        start = operand(b, node)
        while start.type in _CHAINS or (start.type == "unary_expression" and start.children[0].is_named):
            start = operand(b, start)
        if start.type not in (*_BINARY, "unary_expression"):
            return handler(b, node, expected)
        b.regrouped[start.id] = node
        return b.lower(start, expected)

    return regroup


def operand(b: Lowering, node: Node) -> Node:
    """What a postfix form applies to."""
    first = node.children[0]
    while first.id in b.regrouped:
        first = first.children[-1]
    return first


def last_operand(b: Lowering, node: Node) -> Node:
    """The right side of a prefix or binary operator."""
    return b.regrouped.get(node.id, node.children[-1])
