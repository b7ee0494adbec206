"""The routes that a feature's start means: a route, a table, or a symbol before, on or behind some routes."""

import re
from collections.abc import Collection, Iterator

import attrs

from codegraph.analysis.impact import affected
from codegraph.analysis.lookup import find
from codegraph.analysis.pictures.record import route_start
from codegraph.analysis.pictures.wiring import Wiring
from codegraph.analysis.routes import find_route
from codegraph.analysis.running import run_by, started_by
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.sql import is_table_named
from codegraph.errors import AmbiguousRoute, InvalidArgument, SymbolNotFound
from codegraph.frameworks.rows import RouteRow
from codegraph.ids import Key, symbol_key
from codegraph.model import Route, Symbol

_REQUEST_LINE = re.compile(r"/|[A-Za-z]+\s+(/|\{)|[A-Z]+\s")


@attrs.frozen
class Start:
    """`rows` are the routes to draw, and `name` is the start as its card's `feature` spells it."""

    title: str
    name: str
    rows: list[RouteRow]
    table: str = ""
    requesters: Collection[str] = ()
    """If any, the only functions whose requests are drawn."""
    page: Symbol | None = None
    """If given, the only page that is drawn."""


def find_start(graph: Snapshot, wiring: Wiring, start: Route | Symbol | str) -> Start:
    """A table's exact name comes before a symbol's, and its other spellings after."""
    if isinstance(start, Symbol):
        return _from_symbol(graph, wiring, start)
    if isinstance(start, Route):
        return _from_route(graph, wiring, route_start(start))
    if _REQUEST_LINE.match(start) and not start.startswith("table "):
        return _from_route(graph, wiring, start)
    if any(start in row.functions for row in wiring.routes):
        return _from_symbol(graph, wiring, graph.store.named([start])[start])
    name, tables = start.removeprefix("table "), sorted(wiring.routes_by_table.keys() | wiring.homes.keys())
    if name in tables:
        return _from_table(wiring, name)
    try:
        return _from_symbol(graph, wiring, find(graph, start, "start"))
    except SymbolNotFound:
        for table in tables:
            if is_table_named(table, name):
                return _from_table(wiring, table)
        for id in sorted({id for row in wiring.routes for id in row.middleware if id.endswith(f".{start}")}):
            return _from_symbol(graph, wiring, graph.store.named([id])[id])
        raise


def _from_route(graph: Snapshot, wiring: Wiring, request: str) -> Start:
    """A path with no method may mean several routes, and a picture can show them all."""
    try:
        found = [find_route(graph, request)]
    except AmbiguousRoute as error:
        found = error.candidates
    places = {(route_start(route), route.handler) for route in found}
    rows = [row for row, route in wiring.routes.items() if (route_start(route), route.handler) in places]
    if not rows:
        reason = found[0].unreachable or "only a test serves it"
        raise InvalidArgument(f"{route_start(found[0])} has no picture: {reason}.")
    route = wiring.routes[rows[0]]
    return Start(route.name, route_start(route), rows) if len(rows) == 1 else Start(request, request, rows)


def _from_table(wiring: Wiring, table: str) -> Start:
    if table not in wiring.routes_by_table:
        raise InvalidArgument(f"No route is seen to use the table {table}.")
    return Start(f"Table {table}", f"table {table}", wiring.routes_by_table[table], table)


def _from_symbol(graph: Snapshot, wiring: Wiring, symbol: Symbol) -> Start:
    for table, home in wiring.homes.items():
        if home.owner == home.method == symbol.id and table in wiring.routes_by_table:
            return _from_table(wiring, table)
    for start in _readings(graph, wiring, symbol):
        if start.rows:
            return start
    raise InvalidArgument(f"{symbol.id} is not seen to request a route, or to run for one.")


def _readings(graph: Snapshot, wiring: Wiring, symbol: Symbol) -> Iterator[Start]:
    """As a guard or handler, as a request, as a page, and as anything else that a route runs."""
    title, inside = symbol.id.partition("::")[2] or symbol.id, graph.with_members([symbol]).keys()

    def running(keys: Collection[Key]) -> Start:
        rows = [row for row in wiring.routes if any(key in keys for key in started_by(row))]
        return Start(title, symbol.id, rows)

    def requesting(keys: Collection[Key], page: Symbol | None) -> Start:
        owners = {owner for owner in wiring.pages if symbol_key(owner) in keys}
        rows = [row for row in wiring.routes if any(x.owner in owners for x in wiring.requests.get(row, ()))]
        return Start(title, symbol.id, rows, requesters=owners, page=page)

    yield running(inside)
    if symbol.id in wiring.pages and not wiring.is_page(symbol):
        yield requesting(inside, None)
    yield requesting(run_by(graph, inside, True), symbol)
    yield running(affected(graph, inside))
