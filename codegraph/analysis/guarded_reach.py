"""Which tests reach each symbol, once the guards of `ways_to_tests` are heeded.

The tests of a symbol are a bit set, found by iterating to a fixed point and kept for later questions. What
happens outside any test, as on import, may serve every test: a guard that it reaches is always open.
"""

from collections.abc import Collection, Iterator, Mapping

from codegraph.analysis.entries import is_registered
from codegraph.analysis.kinds import CALLABLES, TYPES
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.ways_to_tests import WaysToTests
from codegraph.ids import Key
from codegraph.store.memory import lasting

_OUTSIDE_TESTS = 1
_Inputs = list[tuple[Key, Key]]
"""The source and the guard of each link into a symbol."""


class GuardedReach:
    """Tells which of some test cases can get to some symbols."""

    def __init__(self, graph: Snapshot) -> None:
        self._graph, self.memory = graph, graph.memory
        self._ways = WaysToTests(graph, (), True)
        # Evidence may change while the index does not.
        has_evidence = bool(graph.observed.calls_into)
        self._tests: dict[Key, int] = {} if has_evidence else self.memory.setdefault("guarded reach", {})

    def among(self, cases: Collection[Key], inputs: _Inputs) -> set[Key]:
        """The cases for which any of some links holds, each given by its source and its guard."""
        self._solve({key for pair in inputs for key in pair if key})
        tests = self._joined(0, inputs, self._tests)
        return {case for case in cases if tests >> self._positions.get(case, 0) & 1}

    @lasting
    def _positions(self) -> dict[Key, int]:
        return {case: position for position, case in enumerate(self._graph.test_cases, 1)}

    def _solve(self, goals: set[Key]) -> None:
        inputs: dict[Key, _Inputs] = {}
        frontier = goals - self._tests.keys()
        while frontier:
            found: dict[Key, set[tuple[Key, Key]]] = {key: set() for key in frontier}
            for link in self._ways.into(frontier):
                found[link.target].add((link.source, self._ways.guard(link)))
            inputs |= {key: list(pairs) for key, pairs in found.items()}
            needed = {key for pairs in found.values() for pair in pairs for key in pair if key}
            frontier = {key for key in needed if key not in inputs and key not in self._tests}
        if not inputs:
            return
        self._graph.store.load(inputs)
        tests = self._tests | {key: self._own(key, pairs) for key, pairs in inputs.items()}
        order, is_settled = list(_sources_first(inputs)), False
        while not is_settled:
            is_settled = True
            for key in order:
                if (joined := self._joined(tests[key], inputs[key], tests)) != tests[key]:
                    tests[key], is_settled = joined, False
        self._tests.update({key: tests[key] for key in inputs})

    def _own(self, key: Key, inputs: _Inputs) -> int:
        if key in self._positions:
            return 1 << self._positions[key]
        symbol = self._graph.store[key]
        if inputs or symbol.kind in TYPES:
            return 0
        # Top-level code runs when its file is loaded, and a container may call a factory for any test.
        runs = symbol.kind not in CALLABLES or (is_registered(symbol) and key not in self._graph.started)
        return _OUTSIDE_TESTS if runs else 0

    def _joined(self, found: int, inputs: _Inputs, tests: Mapping[Key, int]) -> int:
        for source, guard in inputs:
            if not guard or tests[guard] & _OUTSIDE_TESTS or self._ways.is_made_unseen(guard):
                found |= tests[source]
            else:
                found |= tests[source] & tests[guard]
        return found


def _sources_first(inputs: Mapping[Key, _Inputs]) -> Iterator[Key]:
    """A depth-first postorder, in which a few rounds reach the fixed point."""
    seen: set[Key] = set()
    pending = [(key, False) for key in inputs]
    while pending:
        key, is_done = pending.pop()
        if is_done:
            yield key
        elif key not in seen:
            seen.add(key)
            pending.append((key, True))
            pending += [(source, False) for source, _ in inputs[key] if source in inputs]
