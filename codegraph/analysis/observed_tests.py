"""The tests to run for some symbols, from the evidence of what each test really ran.

What no record can speak for, such as a constant or a new function, is traced through the source to its users,
as far as the first functions that a record does cover.
"""

from collections.abc import Mapping

import attrs

from codegraph.analysis.enclosure import into_enclosed
from codegraph.analysis.entries import is_test_case
from codegraph.analysis.impact import users
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import walk
from codegraph.errors import EvidenceError
from codegraph.ids import Key
from codegraph.model import Confidence, EdgeKind, Hit, Reason, Symbol, Trait
from codegraph.store.reads import Link


@attrs.frozen
class ObservedTests:
    """`doubts` gives each reason why another test may run the symbols too."""

    hits: list[Hit]
    through_fixtures: list[Hit]
    doubts: list[str]
    remarks: list[str]


def observed_tests(graph: Snapshot, subjects: Mapping[Key, Symbol], reaching: set[Key]) -> ObservedTests:
    """`reaching` holds the tests that reach the subjects in the source."""
    seen = graph.observed
    if not seen.tests:
        advice = "Add one that has test contexts, with `evidence add`."
        raise EvidenceError(" ".join([*seen.problems, "No record says what each test ran.", advice]))
    reached = _up_to_recorded(graph, subjects)
    ran = {test for test, functions in seen.tests.items() if not reached.isdisjoint(functions)}
    set_up = {test for test, functions in seen.fixtures.items() if not reached.isdisjoint(functions)} - ran
    cases = {key: s for key, s in graph.store.with_trait(Trait.TEST).items() if is_test_case(s)}
    plugins = {graph.language(file).name for file in {graph.store[test].file for test in seen.tests}}
    changed = {
        key
        for key in cases.keys() - seen.unchanged_tests - ran
        if graph.language(cases[key].file).name in plugins
    }
    inferred = (reached & cases.keys()) - ran - changed
    unrecorded = reaching - seen.tests.keys() - changed - inferred

    def hits(keys: set[Key], reason: str, confidence: Confidence = Confidence.POSSIBLE) -> list[Hit]:
        symbols = in_source_order(graph.store.load(keys).values())
        return [Hit(symbol, symbol.file, symbol.line, 1, confidence, reason=reason) for symbol in symbols]

    reason = Reason.OBSERVED if seen.stale.isdisjoint(subjects) else Reason.OBSERVED_STALE
    fixtures_only = hits(set_up - changed - inferred, Reason.OBSERVED_FIXTURE, Confidence.EXACT)
    found = [
        *hits(ran, reason, Confidence.EXACT),
        *(() if ran else fixtures_only),
        *hits(changed, Reason.CHANGED_TEST),
        *hits(inferred, ""),
    ]
    doubts = []
    if unrecorded:
        example = min(graph.store[key].id for key in unrecorded)
        doubts.append(
            f"Tests that reach it in the source were not in the run: {len(unrecorded)}, such as {example}."
        )
    if early := reached & seen.untraced:
        example = min(graph.store[key].id for key in early)
        doubts.append(f"{example} also ran outside any test, as on import, so other tests may depend on it.")
    return ObservedTests(found, fixtures_only if ran else [], doubts, seen.remarks(subjects))


def _up_to_recorded(graph: Snapshot, subjects: Mapping[Key, Symbol]) -> set[Key]:
    seen, find_users = graph.observed, users(graph, subjects, True)
    in_tests = set[Key]().union(*seen.tests.values(), *seen.fixtures.values())
    # A function that ran only on import matters to whoever uses what it made.
    recorded = seen.traced - (seen.untraced - in_tests)

    def expand(keys: set[Key]) -> list[Link]:
        keys = keys - recorded
        links = [x for x in find_users(keys) if x.kind != EdgeKind.IMPORTS or x.target in graph.store.paths]
        return links + into_enclosed(graph, graph.store.load(keys))

    return {*subjects, *(step.key for step in walk(subjects, expand, upward=True))}
