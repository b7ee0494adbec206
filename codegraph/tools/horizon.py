"""How far `impact` and `tests` look when only a page is wanted.

A change to the core of a large repository reaches nearly everything, and following all of it takes seconds.
Hits come nearest first, so a shallow walk fills the page. The answer then says where it stopped.
"""

from collections.abc import Mapping
from typing import Any

from codegraph.analysis.lookup import find_within
from codegraph.analysis.parameters import Subject
from codegraph.analysis.question import Question, method, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.graph import Graph
from codegraph.present.text import Style
from codegraph.present.words import counted

MAX_PAGED_EDGES = 50_000
"""Edges that `impact` and `tests` follow in full when only a page is wanted. That takes about a second."""

SHALLOW_WALK_EDGES = 4_000
"""Past that, they stop at the last depth within this many edges, which fills some pages at once."""

_TRANSITIVE = ("impact", "tests")
_ANY_DEPTH = 99


def horizon(asked: Question, given: Mapping[str, Any], graph: Graph) -> int | None:
    """The depth at which to stop, if the caller gave none and the whole walk would be slow."""
    if asked.name not in _TRANSITIVE or "name" not in given or given.keys() & {"depth", "observed"}:
        return None
    return method(_affordable_depth)(graph, given["name"])


def stopped_at(depth: int, style: Style) -> str:
    """What a reader must know about an answer that stops at the horizon."""
    return (
        f"This reaches much of the code, so users were followed for only {counted(depth, 'step')}. "
        "The counts and commands cover just those: run the whole suite, or give "
        f"{style.argument('depth', _ANY_DEPTH)}."
    )


@question()
def _affordable_depth(graph: Snapshot, ref: Subject) -> int | None:
    """Judged by the number of edges that each level of users has, which the store counts quickly."""
    frontier = set(find_within(graph, ref))
    seen = {*frontier, *graph.store.paths}
    edges = depth = 0
    while frontier:
        frontier |= {base for key in frontier for base in graph.dispatch.overridden.get(key, ())}
        edges += graph.store.count_uses(frontier, MAX_PAGED_EDGES)
        if edges >= MAX_PAGED_EDGES:
            return max(depth, 1)
        depth += edges <= SHALLOW_WALK_EDGES
        frontier = graph.store.sources(frontier) - seen
        seen |= frontier
    return None
