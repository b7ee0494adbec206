"""Which tests reach which code. Nothing is run, so this is reach in the graph, not coverage."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from codegraph.analysis.commands import commands_for
from codegraph.analysis.dispatch import closure
from codegraph.analysis.enclosure import into_enclosed, out_to_enclosed
from codegraph.analysis.entries import carriers, is_called_from_outside, is_test_case
from codegraph.analysis.impact import users
from codegraph.analysis.kinds import CALLABLES, CALLS
from codegraph.analysis.lookup import find_subjects, find_within, in_source_order
from codegraph.analysis.mentions import with_mentions
from codegraph.analysis.observed_tests import observed_tests
from codegraph.analysis.parameters import DRAWING, MERMAID, SCOPE, Depth, Exact, Observed, Subject
from codegraph.analysis.question import Topic, question
from codegraph.analysis.references import namesakes
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import hits, walk
from codegraph.analysis.wrappers import uses_past_wrappers
from codegraph.errors import InvalidArgument
from codegraph.ids import Key
from codegraph.model import Confidence, EdgeKind, Hit, Reason, Symbol, Trait
from codegraph.results import Commands, Hits, ReachingTests
from codegraph.store.reads import Link, key_of

_RUN_NOTHING = frozenset({EdgeKind.IMPORTS, EdgeKind.OVERRIDES})


@question(
    Topic.CHANGE,
    "Flask.make_response",
    "src/flask/json",
    title="Tests that reach {name}",
    options=(SCOPE, MERMAID),
)
def tests(
    graph: Snapshot,
    ref: Subject,
    depth: Depth | None = None,
    *,
    confidence: Exact = Confidence.POSSIBLE,
    observed: Observed = False,
) -> ReachingTests:
    """The tests that reach a symbol or file, and the commands that run them.

    The answer's `lower_bound` says whether others may reach it in ways that the graph does not show. With
    `observed`, they are the tests that ran it in a record, and those that are new or changed since.
    """
    if observed and (depth or confidence == Confidence.EXACT):
        raise InvalidArgument(
            "observed tests have no depth or confidence to choose: they are those that ran it"
        )
    if observed:
        return observed_tests_of(graph, find_within(graph, ref))
    answer = tests_of(graph, find_within(graph, ref), depth, confidence == Confidence.POSSIBLE)
    return with_mentions(graph, answer, find_subjects(graph, ref))


def tests_of(
    graph: Snapshot, subjects: Mapping[Key, Symbol], depth: int | None, possible: bool
) -> ReachingTests:
    """The test cases that reach these symbols. A subject that is a test case is a hit at depth 0."""
    search = TestSearch(graph, subjects, depth, possible)
    cases = search.hits(search.cases)
    return ReachingTests(
        cases, search.unresolved, _commands(graph, cases), search.hits(search.outside_entries)
    )


def observed_tests_of(graph: Snapshot, subjects: Mapping[Key, Symbol]) -> ReachingTests:
    """The test cases that the evidence chooses for these symbols."""
    found = observed_tests(graph, subjects, TestSearch(graph, subjects, None, True).cases)
    answer = ReachingTests(found.hits, commands=_commands(graph, [*found.hits, *found.through_fixtures]))
    answer.through_fixtures, answer.doubts = Hits(found.through_fixtures), tuple(found.doubts)
    return answer.remarking(*found.doubts, *found.remarks)


class TestSearch:
    """The walk from some symbols up to the tests, with hits made only on demand."""

    def __init__(
        self,
        graph: Snapshot,
        subjects: Mapping[Key, Symbol],
        depth: int | None,
        possible: bool,
        budget: int | None = None,
    ) -> None:
        self._graph, self._subjects, self._possible = graph, subjects, possible
        self._users = users(graph, subjects, possible)
        self._called: set[Key] = set()
        self._handed_over: set[Key] = set()
        self._steps = walk(subjects, self._expand, upward=True, depth=depth, budget=budget)
        self.cut = budget is not None and len(self._steps) > budget
        reached = {**graph.store.load(step.key for step in self._steps), **subjects}
        self.cases = {key for key, symbol in reached.items() if is_test_case(symbol)}
        self.outside_entries = {key for key, symbol in reached.items() if self._is_entry(key, symbol)}
        self.unresolved = namesakes(graph, subjects.values(), None)

    def hits(self, keys: set[Key], limit: int | None = None) -> list[Hit]:
        """The first hits for these symbols."""
        own = in_source_order(self._subjects[key] for key in keys & self._subjects.keys())
        found = hits(
            self._graph, [step for step in self._steps if step.key in keys], upward=True, limit=limit
        )
        return [*(Hit(symbol, symbol.file, symbol.line, depth=0) for symbol in own), *found][:limit]

    def _expand(self, keys: set[Key]) -> list[Link]:
        files = self._graph.store.paths
        links = [link for link in self._users(keys) if link.kind not in _RUN_NOTHING or link.target in files]
        self._called.update(link.target for link in links if link.kind in CALLS)
        self._handed_over.update(link.target for link in links if link.kind == EdgeKind.REFERENCES)
        return links + into_enclosed(self._graph, self._graph.store.load(keys)) if self._possible else links

    def _is_entry(self, key: Key, symbol: Symbol) -> bool:
        if symbol.is_test or symbol.kind not in CALLABLES:
            return False
        if is_called_from_outside(self._graph, key, symbol):
            return True
        is_uncalled = key not in self._called and Trait.PROPERTY not in symbol.traits
        return is_uncalled and (key in self._handed_over or self._graph.has_outside_base(symbol))


@question(Topic.CHANGE, "test_make_response --in test_basic.py", title="Reached from {name}", options=DRAWING)
def reach(
    graph: Snapshot, ref: Subject, depth: Depth | None = None, *, confidence: Exact = Confidence.POSSIBLE
) -> Hits:
    """The production code that a test, or any other code, reaches."""
    starts, possible = find_within(graph, ref), confidence == Confidence.POSSIBLE

    def expand(keys: set[Key]) -> list[Link]:
        running = {key for key in keys if key in starts or not _is_production_module(graph, key)}
        links = [
            x
            for x in uses_past_wrappers(graph, graph.outgoing(running, None, possible))
            if x.kind not in _RUN_NOTHING
        ]
        return [*links, *out_to_enclosed(graph, graph.store.load(running))] if possible else links

    steps = walk(starts, expand, upward=False, depth=depth)
    symbols = graph.store.load(step.key for step in steps)
    wanted = [step for step in steps if symbols[step.key].parent and not symbols[step.key].is_test]
    return Hits(hits(graph, wanted, upward=False))


@question(Topic.CHANGE, "", "--scope src/flask/cli.py")
def untested(graph: Snapshot) -> Hits:
    """The production functions and methods that no test code reaches, even possibly.

    Where evidence has measured a function's present code, it decides: those that did not run are `observed`.
    """
    symbols = graph.store.symbols(is_test=[False])
    uses: dict[Key, list[Key]] = defaultdict(list)
    for source, target, kind, receiver in graph.store.uses():
        if kind not in _RUN_NOTHING and target not in graph.store.paths:
            uses[source] += [target, *graph.dispatch.targets(target, receiver)]
    for key, parent in carriers(graph, symbols).items():
        uses[parent].append(key)
    reached = closure(uses.keys() - symbols.keys(), uses)
    seen = graph.observed
    idle = {key for key, ran in seen.ran.items() if not ran} - seen.stale
    reached = (reached - idle) | {key for key, ran in seen.ran.items() if ran}
    missed = [s for key, s in symbols.items() if key not in reached and s.kind in CALLABLES]
    concrete = in_source_order(symbol for symbol in missed if Trait.ABSTRACT not in symbol.traits)
    found = Hits(Hit(s, s.file, s.line, 0, reason=Reason.OBSERVED * (key_of(s) in idle)) for s in concrete)
    return found.remarking(*seen.remarks(symbols))


def _is_production_module(graph: Snapshot, key: Key) -> bool:
    return key in graph.store.paths and not graph.store[key].is_test


def _commands(graph: Snapshot, cases: Iterable[Hit]) -> Commands:
    return commands_for(graph, (hit.symbol for hit in cases))
