"""What rustc refuses: values of the wrong type, and a future that is used as its result."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from tree_sitter import Node

from codegraph.plugin import child, grammar, parse
from codegraph.plugin.checks import Checks, Fate, Usage, calls_at

_FATES = {
    "expression_statement": Fate.DISCARDED,
    "await_expression": Fate.AWAITED,
    "let_declaration": Fate.KEPT,
    **dict.fromkeys(("try_expression", "binary_expression", "unary_expression"), Fate.CONSUMED),
    **dict.fromkeys(("if_expression", "while_expression", "for_expression"), Fate.CONSUMED),
    **dict.fromkeys(("match_expression", "let_condition", "index_expression"), Fate.CONSUMED),
}


class RustChecks(Checks):
    """A reference is not told from its value, so text of either kind is one family."""

    basic_types: ClassVar = {"String": "text", "str": "text"}

    def is_compiled(self, path: str) -> bool:
        return True

    def usages(self, path: str, source: bytes, places: Sequence[tuple[int, int]]) -> Iterator[Usage | None]:
        root = parse(grammar("tree_sitter_rust"), source)
        for found in calls_at(root, source, places, "call_expression", ["parenthesized_expression"]):
            yield found and _usage(found[1])


def _usage(parent: Node) -> Usage:
    pattern = child(parent, "pattern") if parent.type == "let_declaration" else None
    if pattern and pattern.type == "tuple_pattern":
        items = [each.type for each in pattern.children if each.is_named or each.type == "_"]
        return Usage(Fate.CONSUMED, None if "remaining_field_pattern" in items else len(items))
    return Usage(_FATES.get(parent.type, Fate.HANDED_ON))
