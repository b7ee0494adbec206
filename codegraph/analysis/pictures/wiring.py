"""What lies before and behind each production route. It is worked out once for each state of the graph."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from codegraph.analysis.calls import along_calls
from codegraph.analysis.effects import effects_in
from codegraph.analysis.impact import users
from codegraph.analysis.kinds import CALLABLES, CALLS
from codegraph.analysis.routes import matcher, public
from codegraph.analysis.running import entries_reaching, is_spared, started_by
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import Step, walk
from codegraph.frameworks.rows import TABLE, EffectRow, RouteRow
from codegraph.ids import Key, symbol_key
from codegraph.limits import FEATURE_PAGE_DEPTH
from codegraph.model import EdgeKind, Effect, EffectKind, Route, Symbol, Trait
from codegraph.plugin.findings import UNKNOWN_TEXT
from codegraph.store.reads import Link, key_of


class RequestingPage(NamedTuple):
    """A component that leads to a request. It is `possible` unless it gets there by exact calls alone."""

    symbol: Symbol
    line: int
    possible: bool


class Wiring:
    """`routes` has the public form of each row. `requests` are those of production code, by route."""

    def __init__(self, graph: Snapshot) -> None:
        self.observed = graph.observed
        self.routes = _routes(graph)
        self.requests = _requests(graph, self.routes)
        owners = {request.owner for each in self.requests.values() for request in each}
        self.pages = {owner: _pages(graph, symbol_key(owner)) for owner in owners}
        homes = sorted(graph.findings.effects([TABLE]), key=lambda row: row.method != row.owner, reverse=True)
        tests = graph.findings.test_code(row.owner for row in homes)
        self.homes = {row.text: row for row in homes if row.owner not in tests}
        """Where each table is declared."""

        started = {key for row in self.routes for key in started_by(row)}
        self.calls = _calls(graph, started)
        self.calls |= _calls(graph, {links[0].target for links in self.calls.values() if len(links) == 1})
        called = {link.target for links in self.calls.values() for link in links}
        self._effects = _effects(graph, sorted(started | called))
        self.routes_by_table: dict[str, list[RouteRow]] = {}
        for row in self.routes:
            for table in self.tables(row, *started_by(row)):
                self.routes_by_table.setdefault(table, []).append(row)

    @classmethod
    def of(cls, graph: Snapshot) -> "Wiring":
        """That of this state of the graph and of its evidence."""
        wiring: Wiring | None = graph.memory.get(cls)
        if wiring is None or wiring.observed is not graph.observed:
            wiring = graph.memory[cls] = cls(graph)
        return wiring

    @staticmethod
    def is_page(symbol: Symbol) -> bool:
        """Whether a symbol puts something on the screen."""
        return Trait.COMPONENT in symbol.traits

    def effects(self, row: RouteRow, key: Key, kind: EffectKind) -> Iterator[Effect]:
        """The queries or templates of one of a route's functions or calls, with those of all that it runs."""
        return (each for each in self._effects.get(key, ()) if each.kind == kind and not is_spared(row, each))

    def tables(self, row: RouteRow, *keys: Key) -> set[str]:
        """The tables that some of a route's functions or calls use."""
        queries = (query for key in keys for query in self.effects(row, key, EffectKind.SQL))
        return {table for query in queries for table in query.tables} - {UNKNOWN_TEXT}


def _routes(graph: Snapshot) -> dict[RouteRow, Route]:
    """By path. A registration whose middleware cannot all be read counts once, with the most known."""
    found: dict[object, tuple[RouteRow, Route]] = {}
    for row in sorted(graph.route_rows, key=lambda x: (x.path, x.method, x[:2], -len(x.middleware))):
        (route,) = public(graph, [row])
        if not (route.is_test or route.unreachable):
            guards = () if route.incomplete else route.middleware
            found.setdefault((route.name, route.file, route.line, route.handler, guards), (row, route))
    return dict(found.values())


def _requests(graph: Snapshot, rows: Collection[RouteRow]) -> dict[RouteRow, list[EffectRow]]:
    """An edge names a handler, which may serve several routes, so the URL is matched again."""
    edges = {(link[:3], link.target) for link in graph.store.links(kind=[EdgeKind.REQUESTS])}
    requests = graph.findings.effects([EffectKind.REQUEST])
    tests, routes = graph.findings.test_code(each.owner for each in requests), matcher(graph, rows)
    found = defaultdict(list)
    for request in requests:
        site = symbol_key(request.file), request.line, request.column
        for row in () if request.owner in tests else routes.serving(request.text, request.method):
            if (site, symbol_key(row.handler)) in edges:
                found[row].append(request)
    return dict(found)


def _pages(graph: Snapshot, requester: Key) -> list[RequestingPage]:
    """The nearest components above a function."""
    every_user = users(graph, [requester], True)

    def is_page(key: Key) -> bool:
        return Wiring.is_page(graph.store[key])

    def expand(keys: set[Key]) -> list[Link]:
        links = every_user({key for key in keys if not is_page(key)})
        sources = graph.store.load(link.source for link in links)
        skipped = (EdgeKind.IMPORTS, EdgeKind.REQUESTS)
        return [link for link in links if link.kind not in skipped and not sources[link.source].is_test]

    def is_handed_on(step: Step | None) -> bool:
        if step is None:
            return False
        is_own = graph.store.parent(step.link.target) == step.key and is_page(step.key)
        return (step.link.kind not in CALLS and not is_own) or is_handed_on(step.previous)

    return [
        RequestingPage(graph.store[step.key], step.link.line, step.possible or is_handed_on(step))
        for step in walk([requester], expand, upward=True, depth=FEATURE_PAGE_DEPTH)
        if is_page(step.key)
    ]


def _calls(graph: Snapshot, keys: set[Key]) -> dict[Key, list[Link]]:
    """The best link from each symbol to each production function that it calls, in source order."""
    links = list(along_calls(graph, upward=False, possible=True)(keys))
    targets = graph.store.load(link.target for link in links)
    found: dict[Key, dict[Key, Link]] = defaultdict(dict)
    for link in sorted(links, key=lambda link: link.possible):
        target = targets[link.target]
        is_function = target.kind in CALLABLES and Trait.CONSTRUCTOR not in target.traits
        if is_function and not target.is_test and link.kind == EdgeKind.CALLS and link.source != link.target:
            found[link.source].setdefault(link.target, link)
    return {key: sorted(each.values()) for key, each in found.items()}


def _effects(graph: Snapshot, starts: list[Key]) -> dict[Key, list[Effect]]:
    """`effects_of` for each of many starts, in one pass."""
    reached: dict[bool, dict[Key, int]] = {}
    found = defaultdict(list)
    for effect in effects_in(graph, [EffectKind.SQL, EffectKind.TEMPLATE]):
        if effect.implicit not in reached:
            reached[effect.implicit] = entries_reaching(
                graph, ([key] for key in starts), narrow=effect.implicit
            )
        bits = reached[effect.implicit].get(key_of(effect.symbol), 0)
        while bits:
            found[starts[(bits & -bits).bit_length() - 1]].append(effect)
            bits &= bits - 1
    return dict(found)
