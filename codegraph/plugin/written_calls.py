"""Reads the arguments of a call from a syntax tree, for any grammar that has a field `arguments`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from codegraph.plugin.regions import Region, line_starts
from codegraph.plugin.syntax import parts

if TYPE_CHECKING:
    from tree_sitter import Node

Written = tuple[tuple[str, ...], dict[str, str]]
"""The source of the positional arguments, and of the keyword arguments by name."""

_LISTS = ("arguments", "argument_list", "value_arguments")
_TRAILING = "annotated_lambda"
"""A last argument that stands after the parentheses, or in place of them."""
_CALLEE_DEPTH = 4
"""A name is at most this far below its call: `a.b<T>(x)` has a member and a generic name between."""


class WrittenCalls:
    """The calls of one file. `root` is the tree of its joined `regions`, whose offsets count in `text`."""

    def __init__(self, root: Node, regions: Sequence[Region], text: str) -> None:
        self._root, self._regions = root, regions
        # A plugin may have respelled the code for its grammar, so the tree's own text will not do.
        self._code = "".join(region.text for region in regions).encode()
        self._line_starts = line_starts(text)

    def at(self, line: int, column: int) -> Written:
        """The arguments of the call whose callee is named there. There are none if no call is written."""
        cited, before = self._line_starts[line - 1] + column - 1, 0
        for region in self._regions:
            if region.offset is not None and 0 <= cited - region.offset < len(region.text):
                offset = before + len(region.text[: cited - region.offset].encode())
                return self._split(_arguments(self._root, offset))
            before += len(region.text.encode())
        return (), {}

    def _split(self, arguments: list[Node]) -> Written:
        positional, keywords = [], {}
        for argument in arguments:
            marks = [child.type for child in argument.children[:2]]
            if argument.type.endswith("argument") and marks[1:] in (["="], [":"]):
                keywords[self._text(argument.children[0])] = self._text(argument.children[-1])
            else:
                positional.append(self._text(argument))
        return tuple(positional), keywords

    def _text(self, node: Node) -> str:
        return self._code[node.start_byte : node.end_byte].decode(errors="replace")


def _arguments(root: Node, offset: int) -> list[Node]:
    node = root.named_descendant_for_byte_range(offset, offset + 1)
    for _ in range(_CALLEE_DEPTH):
        if node is None or (call := node.parent) is None or call.type in _LISTS:
            break
        listed = call.child_by_field_name("arguments") or next(
            (n for n in parts(call) if n.type in (*_LISTS, _TRAILING)), None
        )
        if listed is not None and listed.start_byte > offset:
            after = listed.next_named_sibling or call.next_named_sibling
            trailing = [after] if after and after.type == _TRAILING else []
            return [*parts(listed), *trailing] if listed.type in _LISTS else [listed]
        if call.end_byte > node.end_byte and "generic" not in call.type:
            break
        node = call
    return []
