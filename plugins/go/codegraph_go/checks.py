"""What Go's compiler refuses: mixed basic types, and a call with the wrong number of results."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from tree_sitter import Node

from codegraph.plugin import parts
from codegraph.plugin.checks import Checks, Fate, Usage, calls_at
from codegraph_go.frontend.syntax import parse_file

_NUMBERS = "int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64"
_STATEMENTS = ("expression_statement", "go_statement", "defer_statement")
_FUNCTIONS = ("function_declaration", "method_declaration", "func_literal")


class GoChecks(Checks):
    """Numbers are one family, since an untyped constant fits them all."""

    basic_types: ClassVar = {
        **dict.fromkeys(_NUMBERS.split(), "number"),
        **{name: name for name in ("bool", "string", "Slice", "Map", "Chan")},
    }

    def is_compiled(self, path: str) -> bool:
        return True

    def usages(self, path: str, source: bytes, places: Sequence[tuple[int, int]]) -> Iterator[Usage | None]:
        root = parse_file(source).root
        for found in calls_at(root, source, places, "call_expression", ["parenthesized_expression"]):
            yield found and _usage(found[1])


def _usage(parent: Node) -> Usage:
    if parent.type in _STATEMENTS:
        return Usage(Fate.DISCARDED)
    statement = parent.parent
    # Only a call that stands alone in a list may give several values.
    if len(parts(parent)) == 1 and parent.type == "argument_list":
        return Usage(Fate.HANDED_ON)
    if len(parts(parent)) == 1 and parent.type == "expression_list" and statement:
        if statement.type == "return_statement":
            return Usage(Fate.HANDED_ON, _result_count(statement))
        names = statement.children_by_field_name("name") or parts(statement.child_by_field_name("left"))
        return Usage(Fate.KEPT, len(names) or 1)
    return Usage(Fate.CONSUMED, 1)


def _result_count(node: Node) -> int | None:
    """Of the function around a node."""
    while node.type not in _FUNCTIONS and node.parent:
        node = node.parent
    result = node.child_by_field_name("result")
    if result is None or result.type != "parameter_list":
        return result and 1
    return sum(len(group.children_by_field_name("name")) or 1 for group in parts(result))
