"""Which tests reach which code. Nothing is run, so this is reach in the graph, not coverage."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from codegraph.analysis.commands import commands_for
from codegraph.analysis.dispatch import closure
from codegraph.analysis.enclosure import out_to_enclosed
from codegraph.analysis.entries import carriers
from codegraph.analysis.kinds import CALLABLES
from codegraph.analysis.lookup import find_subjects, find_within, in_source_order
from codegraph.analysis.mentions import with_mentions
from codegraph.analysis.observed_tests import observed_tests
from codegraph.analysis.parameters import DRAWING, MERMAID, SCOPE, Depth, Exact, Observed, Subject
from codegraph.analysis.question import Topic, question
from codegraph.analysis.requests_of_tests import RequestsOfTests
from codegraph.analysis.search_for_tests import TestSearch
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.tiers import left_out_remarks, tier_remarks
from codegraph.analysis.walk import hits, walk
from codegraph.analysis.ways_to_tests import RUN_NOTHING, WaysToTests
from codegraph.analysis.wrappers import uses_past_wrappers
from codegraph.errors import InvalidArgument
from codegraph.ids import Key
from codegraph.model import Confidence, Hit, Reason, Symbol, Trait
from codegraph.results import Commands, Hits, ReachingTests
from codegraph.store.reads import Link, key_of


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

    The answer's `lower_bound` says whether others may reach it unseen, and its `doubts` say how. With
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
    commands = commands_for(graph, (hit.symbol for hit in cases), search.idle_suites())
    gaps = search.gaps
    answer = ReachingTests(cases, gaps.unresolved, commands, search.hits(gaps.entries))
    answer.doubts = (*gaps.causes, *tier_remarks(graph, subjects.values()))
    return answer.remarking(*answer.doubts)


def observed_tests_of(graph: Snapshot, subjects: Mapping[Key, Symbol]) -> ReachingTests:
    """The test cases that the evidence chooses for these symbols."""
    found = observed_tests(graph, subjects, TestSearch(graph, subjects, None, True).cases)
    answer = ReachingTests(found.hits, commands=_commands(graph, [*found.hits, *found.through_fixtures]))
    answer.through_fixtures, answer.doubts = Hits(found.through_fixtures), tuple(found.doubts)
    return answer.remarking(*found.doubts, *found.remarks)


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
            if x.kind not in RUN_NOTHING
        ]
        if not possible:
            return links
        return [
            *links,
            *out_to_enclosed(graph, graph.store.load(running)),
            *RequestsOfTests(graph).out_of(running),
        ]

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
        if kind not in RUN_NOTHING and target not in graph.store.paths:
            uses[source] += [target, *graph.dispatch.targets(target, receiver)]
    for key, parent in carriers(graph, symbols).items():
        uses[parent].append(key)
    for link in RequestsOfTests(graph).out_of(None):
        uses[link.source].append(link.target)
    for link in WaysToTests(graph, (), True).from_unknown_receivers(symbols):
        uses[link.source].append(link.target)
    reached = closure(uses.keys() - symbols.keys(), uses)
    seen = graph.observed
    idle = {key for key, ran in seen.ran.items() if not ran} - seen.stale
    reached = (reached - idle) | {key for key, ran in seen.ran.items() if ran}
    missed = [s for key, s in symbols.items() if key not in reached and s.kind in CALLABLES]
    outlines = graph.index.outlines
    missed = [s for s in missed if s.language not in outlines or key_of(s) in idle]
    concrete = in_source_order(symbol for symbol in missed if Trait.ABSTRACT not in symbol.traits)
    found = Hits(Hit(s, s.file, s.line, 0, reason=Reason.OBSERVED * (key_of(s) in idle)) for s in concrete)
    return found.remarking(*seen.remarks(symbols), *left_out_remarks(graph))


def _is_production_module(graph: Snapshot, key: Key) -> bool:
    return key in graph.store.paths and not graph.store[key].is_test


def _commands(graph: Snapshot, cases: Iterable[Hit]) -> Commands:
    return commands_for(graph, (hit.symbol for hit in cases))
