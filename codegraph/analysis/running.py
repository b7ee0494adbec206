"""The code that runs for a symbol or an entry point, and so whose effects are its own.

A walk stops at a request to another route. An ORM's implicit queries are many and weak evidence, so
they count only along calls that have one target, not behind every override that a generic call may reach.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from codegraph.analysis.enclosure import out_to_enclosed
from codegraph.analysis.entries import is_hook
from codegraph.analysis.kinds import CALLABLES, CALLS, TYPES, VALUES
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import walk
from codegraph.analysis.wrappers import uses_past_wrappers
from codegraph.frameworks.rows import RouteRow
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, Effect, EffectKind, Trait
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


def started_by(row: RouteRow) -> list[Key]:
    """A route's middleware, handler and hooks."""
    return [symbol_key(id) for id in row.functions]


def is_spared(row: RouteRow, effect: Effect) -> bool:
    """Whether a class that serves several routes has this query only for the others."""
    is_inherited = effect.kind == EffectKind.SQL and effect.symbol.kind in TYPES
    return is_inherited and bool(row.verbs) and effect.verb not in row.verbs


def routes_causing(graph: Snapshot, rows: Sequence[RouteRow]) -> Callable[[Iterable[Effect]], list[RouteRow]]:
    """A function from some effects to those of the routes that can cause one of them."""
    entries = list(map(started_by, rows))
    reached: dict[bool, dict[Key, int]] = {}

    def causing(effects: Iterable[Effect]) -> list[RouteRow]:
        bits = 0
        for effect in effects:
            if effect.implicit not in reached:
                reached[effect.implicit] = entries_reaching(graph, entries, narrow=effect.implicit)
            own = reached[effect.implicit].get(key_of(effect.symbol), 0)
            if effect.symbol.kind in TYPES:
                own &= ~sum(1 << n for n, row in enumerate(rows) if is_spared(row, effect))
            bits |= own
        return [row for n, row in enumerate(rows) if bits >> n & 1]

    return causing


def _links(graph: Snapshot, keys: Collection[Key], possible: bool, narrow: bool) -> list[Link]:
    """A function that is handed on may be called, and a variable that is read was once worked out."""
    links = uses_past_wrappers(graph, graph.outgoing(keys, _RUNNING, possible))
    targets = graph.store.load(link.target for link in links)
    links = [
        x for x in links if x.kind != EdgeKind.REFERENCES or targets[x.target].kind in CALLABLES | VALUES
    ]
    # A test's fake never stands in for what production code calls.
    sources = graph.store.load(link.source for link in links if targets[link.target].is_test)
    links = [
        x for x in links if not (x.possible and targets[x.target].is_test and not sources[x.source].is_test)
    ]
    links += _to_hooks(graph, keys) if possible else []
    if not narrow:
        return links
    rivals = Counter(link[:3] for link in links if Trait.ABSTRACT not in graph.store[link.target].traits)
    return [link for link in links if not link.possible or rivals[link[:3]] == 1]


def _to_hooks(graph: Snapshot, keys: Collection[Key]) -> list[Link]:
    """A method of an anonymous class, such as a task's `run`, is called by whatever is given the object."""
    functions = {key: symbol for key, symbol in graph.store.load(keys).items() if symbol.kind in CALLABLES}
    links = out_to_enclosed(graph, {key: each for key, each in functions.items() if not each.is_test})
    return [link for link in links if is_hook(graph, link.target, graph.store[link.target])]
