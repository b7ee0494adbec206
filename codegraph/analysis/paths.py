"""The best call chain between two symbols, across interfaces and callbacks.

Chains are ranked: exact before possible, then shorter, then with less test code, then with fewer
possible calls. Among equals, the one whose calls come first in the source wins.
"""

from codegraph.analysis import relations
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import Step, hit_for
from codegraph.model import Hit, Symbol
from codegraph.resolve.records import Key
from codegraph.results import Hits
from codegraph.store.reads import key_of

_Rank = tuple[int, int, tuple[tuple[str, int, int, str], ...]]


def best_path(graph: Snapshot, start: Symbol, goal: Symbol, possible: bool) -> Hits:
    """A hit for `start` at its definition, then one for each callee at its call. Empty if there is none."""
    first = Hit(start, start.file, start.line, depth=0)
    if start == goal:
        return Hits([first])
    step = _search(graph, start, goal, False) or (_search(graph, start, goal, True) if possible else None)
    hops = []
    while step:
        hops.append(hit_for(graph, step, upward=False))
        step = step.previous
    return (
        Hits([first, *reversed(hops)])
        if hops
        else Hits([], relations.callers(graph, goal, 1, True).unresolved)
    )


def _search(graph: Snapshot, start: Symbol, goal: Symbol, possible: bool) -> Step | None:
    expand = relations.calls(graph, upward=False, possible=possible)
    frontier: dict[Key, tuple[_Rank, Step | None]] = {key_of(start): ((0, 0, ()), None)}
    seen, wanted, depth = set(frontier), key_of(goal), 0
    while frontier and wanted not in frontier:
        depth += 1
        links = [link for link in expand(set(frontier)) if link.target not in seen]
        callees = graph.store.load(link.target for link in links)
        reached: dict[Key, tuple[_Rank, Step | None]] = {}
        for link in links:
            (tests, guesses, sites), previous = frontier[link.source]
            callee = callees[link.target]
            site = (graph.store.paths[link.file], link.line, link.column, callee.id)
            rank = (tests + callee.is_test, guesses + link.possible, (*sites, site))
            if link.target not in reached or rank < reached[link.target][0]:
                reached[link.target] = (rank, Step(link.target, link, depth, rank[1] > 0, previous))
        frontier = reached
        seen.update(reached)
    return frontier[wanted][1] if frontier else None
