"""Subtypes and supertypes; for a method, its overrides and what it overrides."""

from codegraph.analysis.kinds import HIERARCHY
from codegraph.analysis.lookup import find_targets
from codegraph.analysis.parameters import DRAWING, Depth, Names, References
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import hits, walk
from codegraph.results import Hits
from codegraph.store.reads import key_of


@question(Topic.FOLLOW, "Scaffold", title="Subtypes of {symbol}", options=DRAWING)
def subtypes(graph: Snapshot, ref: Names, depth: Depth | None = None) -> Hits:
    """What extends, implements or embeds a type, or overrides a method."""
    return _relatives(graph, ref, depth, upward=True)


@question(Topic.FOLLOW, "Flask", title="Supertypes of {symbol}", options=DRAWING)
def supertypes(graph: Snapshot, ref: Names, depth: Depth | None = None) -> Hits:
    """What a type extends, implements or embeds, or a method overrides."""
    return _relatives(graph, ref, depth, upward=False)


def _relatives(graph: Snapshot, ref: References, depth: int | None, upward: bool) -> Hits:
    links = graph.incoming if upward else graph.outgoing
    start = list(map(key_of, find_targets(graph, ref)))
    steps = walk(start, lambda keys: links(keys, HIERARCHY, True), upward=upward, depth=depth)
    return Hits(hits(graph, steps, upward=upward))
