"""A builder that walks a syntax tree, with one handler for each syntax form."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from codegraph.plugin.builder import Builder
from codegraph.plugin.syntax import parts
from codegraph.plugin.terms import NOTHING, UNKNOWN, Ref

if TYPE_CHECKING:
    from tree_sitter import Node


class Walker(Builder):
    """Set `handlers`, by node type. Each takes the walker and a node, and gives a term or None."""

    handlers: Mapping[str, Callable[[Any, Node], Ref | None]] = {}

    def lower(self, node: Node | None) -> Ref:
        """Lower any node. One with no handler has an unknown value, but its parts are lowered."""
        if node is None:
            return NOTHING
        if handler := self.handlers.get(node.type):
            return handler(self, node) or NOTHING
        self.lower_children(node)
        return UNKNOWN

    def field(self, node: Node, name: str) -> Ref:
        """Lower the child in a node's field, if there is one."""
        return self.lower(node.child_by_field_name(name))

    def lower_parts(self, node: Node | None) -> tuple[Ref, ...]:
        """The term of each part of a node, such as a list of arguments."""
        return tuple([self.lower(each) for each in parts(node)])

    def lower_children(self, node: Node) -> None:
        """Lower each part of a node in turn."""
        for child in node.named_children:
            self.lower(child)
