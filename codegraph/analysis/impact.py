"""What a change can affect, through calls, references, inheritance and dispatch.

A module whose top-level code is affected is a hit, but its importers are not: that would be everything.
"""

from collections.abc import Collection, Mapping

from codegraph.analysis.relations import namesakes
from codegraph.analysis.routes import running
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import Expand, hits, walk
from codegraph.model import EdgeKind, Reason, Symbol
from codegraph.reports import ImpactSummary
from codegraph.resolve.records import Key
from codegraph.results import Impact
from codegraph.store.reads import Link


def impact(graph: Snapshot, changed: Mapping[Key, Symbol], depth: int | None, possible: bool) -> Impact:
    """Each symbol that depends on a changed one, once, with its best chain."""
    steps = walk(changed, users(graph, changed, possible), upward=True, depth=depth)
    routes = running(graph, {*changed, *(step.key for step in steps)})
    return Impact(hits(graph, steps, upward=True), namesakes(graph, changed.values(), None), routes)


def affected(graph: Snapshot, changed: Collection[Key]) -> set[Key]:
    """The changed symbols, and all that may depend on them."""
    return {*changed, *(step.key for step in walk(changed, users(graph, changed, True), upward=True))}


def summary(graph: Snapshot, changed: Collection[Key], budget: int | None) -> ImpactSummary:
    """The size of the impact, counted until it passes `budget`."""
    steps = walk(changed, users(graph, changed, True), upward=True, budget=budget)
    symbols = graph.store.load(step.key for step in steps).values()
    tests = sum(symbol.is_test for symbol in symbols)
    files = {symbol.file for symbol in symbols}
    possible, cut = sum(step.possible for step in steps), budget is not None and len(steps) > budget
    return ImpactSummary(len(symbols) - tests, tests, len(files), possible, cut)


def users(graph: Snapshot, changed: Collection[Key], possible: bool) -> Expand:
    """Follows the links by which a change spreads."""

    def expand(keys: set[Key]) -> list[Link]:
        spreading = {key for key in keys if key in changed or key not in graph.store.paths}
        links = _past_wrappers(graph, graph.users(spreading, possible))
        # An override must match a changed method, but does not run the code that the method calls.
        return [link for link in links if link.kind != EdgeKind.OVERRIDES or link.target in changed]

    return expand


def _past_wrappers(graph: Snapshot, links: list[Link]) -> list[Link]:
    """Leaves out the inner function by which a decorator calls all that it wraps.

    Through it, the users of every function with that decorator would count. Those of this one name it,
    unless they come by the wrapper as a value, as a registry does; so such calls are kept.
    """
    flowing = [link for link in links if link.reason == Reason.FLOW]
    symbols = graph.store.load(key for link in flowing for key in (link.source, link.target))
    pending = [x for x in flowing if symbols[x.target].decorators and graph.is_local(symbols[x.source])]
    if not pending:
        return links
    passed = set(pending)
    kept = [link for link in links if link not in passed]
    for link in pending:
        for call in graph.users([link.source], True):
            spliced = call._replace(target=link.target)
            if call.reason == Reason.FLOW and spliced not in passed:
                passed.add(spliced)
                (pending if graph.is_local(graph.store[call.source]) else kept).append(spliced)
    return kept
