"""Names that a module defines twice, for two versions of Python or for type checkers and run time.

The definition that a type checker would take is the exact one. The other is only possible.
"""

import re

from tree_sitter import Node

from codegraph.plugin import Reason
from codegraph.plugin.terms import Possibly
from codegraph_python.frontend.lowering import Lowering, field

# Fixed, so that a graph is the same under every interpreter.
_VERSION = (3, 11, 0)
_VERSION_TEST = re.compile(r"(?:sys\.)?version_info(?:\[:?\d\])?([<>])=?\(?(\d+(?:,\d+)*),?\)?")
_CHECKING_TEST = re.compile(r"(not)?(?:\w+\.)?TYPE_CHECKING")


def static_outcome(b: Lowering, condition: Node) -> bool | None:
    """Whether a type checker takes a condition to hold; None if it cannot tell."""
    text = "".join(b.text(condition).split())
    if found := _CHECKING_TEST.fullmatch(text):
        return not found[1]
    if found := _VERSION_TEST.fullmatch(text):
        is_reached = tuple(map(int, found[2].split(","))) <= _VERSION
        return is_reached == (found[1] == ">")
    return None


def mark_type_imports(b: Lowering, clauses: list[Node]) -> None:
    """Mark the imports in those branches of an `if` that only a type checker takes."""
    for number, clause in enumerate(clauses, 1):
        condition = clause.child_by_field_name("condition")
        while (
            condition and condition.type == "boolean_operator" and field(condition, "operator").type == "and"
        ):
            condition = field(condition, "left")
        if condition and (found := _CHECKING_TEST.fullmatch("".join(b.text(condition).split()))):
            is_whole = condition == clause.child_by_field_name("condition")
            for branch in clauses[number:] * is_whole if found[1] else [field(clause, "consequence")]:
                b.mark_imports(branch, Reason.TYPE_ONLY)


def bound_so_far(b: Lowering) -> dict[str, int]:
    """How many values each of the module's names has been given."""
    return {name: len(binding.terms) for name, binding in b.module_scope.bindings.items()}


def prefer_branch(b: Lowering, before: dict[str, int], between: dict[str, int], *, first: bool) -> None:
    """Of the names that both branches of an `if` bind, make the other branch's values merely possible."""
    for name, middle in between.items():
        terms, start = b.module_scope.bindings[name].terms, before.get(name, 0)
        branches = terms[start:middle], terms[middle:]
        taken, other = branches if first else branches[::-1]
        if taken and other:
            b.declare(name, taken[-1])
            terms[start:] = [*taken, *[b.add(Possibly(term)) for term in other]]
