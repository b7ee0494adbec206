"""What a change can affect, through calls, references, inheritance and dispatch.

A module whose top-level code is affected is a hit, but its importers are not: that would be everything.
"""

from collections.abc import Collection, Mapping

import attrs

from codegraph.analysis.lookup import find_subjects, find_within
from codegraph.analysis.mentions import with_mentions
from codegraph.analysis.parameters import Depth, Exact, Subject
from codegraph.analysis.question import question
from codegraph.analysis.references import namesakes
from codegraph.analysis.routes import running
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import Expand, hits, walk
from codegraph.analysis.wrappers import users_past_wrappers
from codegraph.display import Displayed
from codegraph.ids import Key
from codegraph.model import Confidence, EdgeKind, Symbol
from codegraph.results import Impact
from codegraph.store.reads import Link


@attrs.frozen
class ImpactSummary(Displayed):
    """How many production symbols a change can reach, in how many files, and how many only possibly.

    `tests` counts the test cases that reach it. If it is `cut`, counting stopped early and each figure is a
    lower bound.
    """

    production: int
    tests: int
    files: int
    possible: int
    cut: bool = False


@question()
def impact(
    graph: Snapshot, ref: Subject, depth: Depth | None = None, *, confidence: Exact = Confidence.POSSIBLE
) -> Impact:
    """Each symbol that a change to `ref` can affect, nearest first, with the `chain` that shows why.

    A class, a file or a folder stands for all that it holds.
    """
    answer = impact_of(graph, find_within(graph, ref), depth, confidence == Confidence.POSSIBLE)
    return with_mentions(graph, answer, find_subjects(graph, ref))


def impact_of(graph: Snapshot, changed: Mapping[Key, Symbol], depth: int | None, possible: bool) -> Impact:
    """Each symbol that depends on a changed one, once, with its best chain."""
    steps = walk(changed, users(graph, changed, possible), upward=True, depth=depth)
    routes = running(graph, {*changed, *(step.key for step in steps)})
    return Impact(hits(graph, steps, upward=True), namesakes(graph, changed.values(), None), routes)


def affected(graph: Snapshot, changed: Collection[Key]) -> set[Key]:
    """The changed symbols, and all that may depend on them."""
    return {*changed, *(step.key for step in walk(changed, users(graph, changed, True), upward=True))}


def summary(graph: Snapshot, changed: Collection[Key], tests: int, budget: int | None) -> ImpactSummary:
    """The size of the impact on production code, counted until it passes `budget`."""
    steps = walk(changed, users(graph, changed, True), upward=True, budget=budget)
    symbols = graph.store.load(step.key for step in steps)
    production = [step for step in steps if not symbols[step.key].is_test]
    files = {symbols[step.key].file for step in production}
    possible, cut = sum(step.possible for step in production), budget is not None and len(steps) > budget
    return ImpactSummary(len(production), tests, len(files), possible, cut)


def users(graph: Snapshot, changed: Collection[Key], possible: bool) -> Expand:
    """Follows the links by which a change spreads."""

    def expand(keys: set[Key]) -> list[Link]:
        spreading = {key for key in keys if key in changed or key not in graph.store.paths}
        links = users_past_wrappers(graph, graph.users(spreading, possible))
        # An override must match a changed method, but does not run the code that the method calls.
        return [link for link in links if link.kind != EdgeKind.OVERRIDES or link.target in changed]

    return expand
