"""What code does beyond the program, and the report on all that one route does."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from codegraph.analysis import routes, sql, trees
from codegraph.analysis.kinds import CALLABLES, CALLS, VALUES
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import hits, walk
from codegraph.analysis.wrappers import uses_past_wrappers
from codegraph.frameworks import urls
from codegraph.ids import Key, symbol_key
from codegraph.model import Confidence, EdgeKind, Effect, EffectKind, Route
from codegraph.plugin.findings import UNKNOWN_TEXT
from codegraph.reports import Endpoint, ErrorSite
from codegraph.results import Hits, Results
from codegraph.store.reads import Link, key_of


def effects(
    graph: Snapshot, kinds: Collection[str], within: Collection[Key] | None = None
) -> Results[Effect]:
    """The effects of these kinds, of all symbols or of some. Production code first, then by site."""
    rows = [row for row in graph.findings.effects(kinds) if within is None or symbol_key(row.owner) in within]
    symbols = graph.store.named(row.owner for row in rows)
    found = []
    for row in rows:
        verb, tables = sql.summary(row.text) if row.kind == EffectKind.SQL else (row.method, ())
        confidence = Confidence.POSSIBLE if row.possible else Confidence.EXACT
        found.append(
            Effect(row.kind, row.text, symbols[row.owner], row.file, row.line, verb, tables, confidence)
        )
    if EffectKind.ERROR in kinds:
        found += _raised(graph, within)
    return Results(
        sorted(dict.fromkeys(found), key=lambda e: (e.symbol.is_test, e.file, e.line, e.kind, e.text))
    )


def run_by(graph: Snapshot, starts: Collection[Key], possible: bool) -> set[Key]:
    """The starts, and the code that runs or has run for them. It stops at a request to another route."""
    steps = walk(starts, lambda keys: _running(graph, keys, possible), upward=False)
    return {*starts, *(step.key for step in steps)}


def endpoint(graph: Snapshot, route: Route, depth: int | None, possible: bool) -> Endpoint:
    """What happens when a route is requested, and who requests it."""
    starts = [key_of(symbol) for symbol in (*route.middleware, route.handler)]
    found = effects(graph, list(EffectKind), run_by(graph, starts, possible))
    by_kind = {kind: Results(effect for effect in found if effect.kind == kind) for kind in EffectKind}
    expand = trees.branches(graph, CALLS, upward=False, possible=possible, external=False)
    clients = walk(starts[-1:], lambda _: _requests_to(graph, route), upward=True, depth=1, every_site=True)
    return Endpoint(
        route,
        trees.tree(graph, route.handler, expand, upward=False, depth=depth),
        tuple(sorted({table for effect in by_kind[EffectKind.SQL] for table in effect.tables})),
        tuple(sorted({effect.text for effect in by_kind[EffectKind.ENV]})),
        by_kind[EffectKind.SQL],
        by_kind[EffectKind.ENV],
        by_kind[EffectKind.REQUEST],
        by_kind[EffectKind.ERROR],
        Hits(hits(graph, clients, upward=True)),
    )


def _requests_to(graph: Snapshot, route: Route) -> list[Link]:
    """One handler may serve several methods and paths."""
    patterns = {
        row.pattern for row in graph.findings.routes() if (row.file, row.path) == (route.file, route.path)
    }
    sites = {
        (symbol_key(row.file), row.line, row.column)
        for row in graph.findings.effects([EffectKind.REQUEST])
        if urls.allows(route.method, row.method)
        and (wanted := urls.target(row.text))
        and any(urls.closeness(pattern, wanted) for pattern in patterns)
    }
    return [
        link
        for link in graph.incoming([key_of(route.handler)], [EdgeKind.REQUESTS], True)
        if link[:3] in sites
    ]


def errors(graph: Snapshot, name: str | None) -> Results[ErrorSite]:
    """Each site of production code that raises or makes an error, with the entry points that run it."""
    sites = [e for e in effects(graph, [EffectKind.ERROR]) if not e.symbol.is_test and is_named(e, name)]
    entries = [pair for pair in routes.starts(graph) if not pair[0].is_test]
    reached = _entries_reaching(graph, [keys for _, keys in entries]) if sites and entries else {}
    lists = {
        bits: tuple([entry for n, (entry, _) in enumerate(entries) if bits >> n & 1])
        for bits in {reached.get(key_of(site.symbol), 0) for site in sites}
    }
    return Results(
        ErrorSite(site.text, site.symbol, site.file, site.line, lists[reached.get(key_of(site.symbol), 0)])
        for site in sites
    )


def is_named(effect: Effect, name: str | None) -> bool:
    """Whether an effect's text holds `name`, or one of its tables is called so, in any case."""
    if name is None:
        return True
    if effect.kind == EffectKind.SQL:
        return any(f".{table}".lower().endswith(f".{name}".lower()) for table in effect.tables)
    return name.lower() in effect.text.lower()


_RUNNING = (CALLS - {EdgeKind.REQUESTS}) | {EdgeKind.REFERENCES}


def _running(graph: Snapshot, keys: Collection[Key], possible: bool) -> list[Link]:
    """A function that is handed on may be called, and a variable that is read was once worked out."""
    links = uses_past_wrappers(graph, graph.outgoing(keys, _RUNNING, possible))
    targets = graph.store.load(link.target for link in links)
    return [x for x in links if x.kind != EdgeKind.REFERENCES or targets[x.target].kind in CALLABLES | VALUES]


def _entries_reaching(graph: Snapshot, entries: Iterable[list[Key]]) -> dict[Key, int]:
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
        for link in _running(graph, unread, True):
            runs[link.source].add(link.target)
        for source in sources:
            for target in runs[source]:
                if reached[source] & ~reached[target]:
                    reached[target] |= reached[source]
                    changed.add(target)
    return reached


def _raised(graph: Snapshot, within: Collection[Key] | None) -> Iterator[Effect]:
    links = graph.store.links(source=within, kind=[EdgeKind.RAISES])
    symbols = graph.store.load(key for link in links for key in (link.source, link.target))
    for link in links:
        text = symbols[link.target].qualified_name or UNKNOWN_TEXT
        yield Effect(
            EffectKind.ERROR.value, text, symbols[link.source], graph.store.paths[link.file], link.line
        )
