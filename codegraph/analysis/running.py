"""The code that runs for a symbol or an entry point, and so whose effects are its own.

A walk stops at a request to another route. An ORM's implicit queries are many and weak evidence, so
they count only along calls that have one target, not behind every override that a generic call may reach.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from codegraph.analysis.kinds import CALLABLES, CALLS, VALUES
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import walk
from codegraph.analysis.wrappers import uses_past_wrappers
from codegraph.ids import Key
from codegraph.model import EdgeKind, Effect, Trait
from codegraph.store.reads import Link, key_of

_RUNNING = (CALLS - {EdgeKind.REQUESTS}) | {EdgeKind.REFERENCES}


def run_by(graph: Snapshot, starts: Collection[Key], possible: bool, *, narrow: bool = False) -> set[Key]:
    """The starts, and the code that runs or has run for them; `narrow`, along calls with one target."""
    steps = walk(starts, lambda keys: _links(graph, keys, possible, narrow), upward=False)
    return {*starts, *(step.key for step in steps)}


def entries_reaching(
    graph: Snapshot, entries: Iterable[list[Key]], *, narrow: bool = False
) -> dict[Key, int]:
    """`run_by` for many entry points at once: for each symbol, a bit for each that runs it."""
    runs: dict[Key, set[Key]] = {}
    reached: dict[Key, int] = defaultdict(int)
    for n, keys in enumerate(entries):
        for key in keys:
            reached[key] |= 1 << n
    changed = set(reached)
    while changed:
        sources, changed = changed, set()
        unread = sources - runs.keys()
        runs |= {key: set() for key in unread}
        for link in _links(graph, unread, True, narrow):
            runs[link.source].add(link.target)
        for source in sources:
            for target in runs[source]:
                if reached[source] & ~reached[target]:
                    reached[target] |= reached[source]
                    changed.add(target)
    return reached


def entries_causing(graph: Snapshot, entries: Sequence[list[Key]]) -> Callable[[Iterable[Effect]], list[int]]:
    """A function from some effects to the positions of the entry points that can cause one of them."""
    reached: dict[bool, dict[Key, int]] = {}

    def positions(effects: Iterable[Effect]) -> list[int]:
        bits = 0
        for effect in effects:
            if effect.implicit not in reached:
                reached[effect.implicit] = entries_reaching(graph, entries, narrow=effect.implicit)
            bits |= reached[effect.implicit].get(key_of(effect.symbol), 0)
        return [n for n in range(len(entries)) if bits >> n & 1]

    return positions


def _links(graph: Snapshot, keys: Collection[Key], possible: bool, narrow: bool) -> list[Link]:
    """A function that is handed on may be called, and a variable that is read was once worked out."""
    links = uses_past_wrappers(graph, graph.outgoing(keys, _RUNNING, possible))
    targets = graph.store.load(link.target for link in links)
    links = [
        x for x in links if x.kind != EdgeKind.REFERENCES or targets[x.target].kind in CALLABLES | VALUES
    ]
    if not narrow:
        return links
    rivals = Counter(link[:3] for link in links if Trait.ABSTRACT not in targets[link.target].traits)
    return [link for link in links if not link.possible or rivals[link[:3]] == 1]
