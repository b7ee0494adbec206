"""Test cases that a class inherits. Such a case is one symbol, but runs once for each class that has it."""

from collections.abc import Collection, Iterable, Mapping

from codegraph.analysis.dispatch import closure
from codegraph.analysis.entries import is_test_case
from codegraph.analysis.kinds import TYPES
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key


def inherited_cases(graph: Snapshot, suite: Key) -> list[Key]:
    """The test cases that a class takes from its bases and does not override."""
    known: dict[Key, list[Key]] = graph.memory.setdefault("inherited cases", {})
    if suite not in known:
        line = closure([suite], graph.dispatch.bases)
        members = graph.store.symbols(parent=line - {suite}) if len(line) > 1 else {}
        known[suite] = [
            key
            for key, member in members.items()
            if is_test_case(member) and not _is_replaced(graph, key, line)
        ]
    return known[suite]


def heirs(graph: Snapshot, case: Key) -> list[Key]:
    """The classes that inherit a test case."""
    owner = graph.store.parent(case) or 0
    if owner not in graph.dispatch.subtypes or graph.store[owner].kind not in TYPES:
        return []
    return [
        each for each in closure([owner], graph.dispatch.subtypes) if case in inherited_cases(graph, each)
    ]


def idle_suites(
    graph: Snapshot, case: Key, uses: Mapping[Key, Iterable[Key]], goals: Collection[Key]
) -> set[Key]:
    """The classes in which an inherited case does not get to the `goals`, though it does in others.

    `uses` are the links that lead there. A class does not run what only its siblings declare.
    """
    suites = [graph.store.parent(case) or 0, *heirs(graph, case)]
    relatives = closure(suites, graph.dispatch.bases)
    idle = {
        suite
        for suite in (suites if len(suites) > 1 else ())
        if not _reaches(graph, case, uses, goals, relatives - closure([suite], graph.dispatch.bases))
    }
    return idle if len(idle) < len(suites) else set()


def _is_replaced(graph: Snapshot, case: Key, line: Collection[Key]) -> bool:
    overrides = graph.store.load(graph.dispatch.overrides.get(case, ()))
    return any(graph.store.parent(override) in line for override in overrides)


def _reaches(
    graph: Snapshot, case: Key, uses: Mapping[Key, Iterable[Key]], goals: Collection[Key], barred: set[Key]
) -> bool:
    seen, pending = {case}, [case]
    while pending:
        if (key := pending.pop()) in goals or not graph.store[key].is_test:
            return True
        for used in uses.get(key, ()):
            if used not in seen and used not in barred and graph.store.parent(used) not in barred:
                seen.add(used)
                pending.append(used)
    return False
