"""Which tests reach each symbol, once the guards of `ways_to_tests` are heeded.

The tests of a symbol are a bit set, found by iterating to a fixed point and kept for later questions. What
happens outside any test, as on import, may serve every test: a guard that it reaches is always open.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from functools import reduce
from operator import or_

from codegraph.analysis.entries import is_registered
from codegraph.analysis.kinds import CALLABLES, TYPES
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.ways_to_tests import Inflow, WaysToTests
from codegraph.ids import Key
from codegraph.store.memory import lasting

_OUTSIDE_TESTS = 1


class GuardedReach:
    """Tells which of some test cases can get to some symbols."""

    def __init__(self, graph: Snapshot) -> None:
        self._graph, self.memory = graph, graph.memory
        self._ways = WaysToTests(graph, (), True)
        # Evidence may change while the index does not.
        has_evidence = bool(graph.observed.calls_into)
        self._tests: dict[Key, int] = {} if has_evidence else self.memory.setdefault("guarded reach", {})

    def among(self, cases: Collection[Key], inflows: Collection[Inflow]) -> set[Key]:
        """The cases for which any of the guarded links of these inflows holds."""
        self._solve(set[Key]().union(*[(*each.guarded, each.guard) for each in inflows]))
        tests = reduce(or_, [self._past_guard(each, self._tests) for each in inflows], 0)
        bits = f"{tests:0{len(self._positions) + 1}b}"[::-1]
        return {case for case in cases if bits[self._positions.get(case, 0)] == "1"}

    @lasting
    def _positions(self) -> dict[Key, int]:
        return {case: position for position, case in enumerate(self._graph.test_cases, 1)}

    def _solve(self, goals: set[Key]) -> None:
        inflows: dict[Key, Inflow] = {}
        frontier = goals.difference(self._tests)
        while frontier:
            found = self._ways.into(frontier)
            inflows |= found
            frontier = set[Key]().union(*map(_inputs, found.values())).difference(inflows, self._tests)
        if not inflows:
            return
        self._graph.store.load(inflows)
        tests = self._tests | {key: self._own(key, inflow) for key, inflow in inflows.items()}
        # Most sources are test cases, which nothing uses, so they are settled from the start.
        stale = {key for key, inflow in inflows.items() if inflow.links}
        inputs = {key: _inputs(inflows[key]) & stale for key in stale}
        order, readers = list(_sources_first(inputs)), defaultdict(list)
        for key, sources in inputs.items():
            for source in sources:
                readers[source].append(key)
        while stale:
            for key in filter(stale.__contains__, order):
                stale.remove(key)
                inflow = inflows[key]
                joined = tests[key] | _any(inflow.unguarded, tests) | self._past_guard(inflow, tests)
                if joined != tests[key]:
                    tests[key] = joined
                    stale.update(readers[key])
        self._tests.update({key: tests[key] for key in inflows})

    def _own(self, key: Key, inflow: Inflow) -> int:
        if key in self._positions:
            return 1 << self._positions[key]
        symbol = self._graph.store[key]
        if inflow.links or symbol.kind in TYPES:
            return 0
        # Top-level code runs when its file is loaded, and a container may call a factory for any test.
        runs = symbol.kind not in CALLABLES or (is_registered(symbol) and key not in self._graph.started)
        return _OUTSIDE_TESTS if runs else 0

    def _past_guard(self, inflow: Inflow, tests: Mapping[Key, int]) -> int:
        """The tests for which a guarded link holds."""
        if not inflow.guarded:
            return 0
        is_open = tests[inflow.guard] & _OUTSIDE_TESTS or self._ways.is_made_unseen(inflow.guard)
        return _any(inflow.guarded, tests) & (-1 if is_open else tests[inflow.guard])


def _any(sources: Iterable[Key], tests: Mapping[Key, int]) -> int:
    return reduce(or_, map(tests.__getitem__, sources), 0)


def _inputs(inflow: Inflow) -> Set[Key]:
    return inflow.unguarded.union(inflow.guarded, [inflow.guard]) if inflow.guarded else inflow.unguarded


def _sources_first(inputs: Mapping[Key, Iterable[Key]]) -> Iterator[Key]:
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
            pending += [(source, False) for source in inputs[key] if source not in seen]
