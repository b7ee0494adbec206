"""Routes and the other ways into an application, and which of them reach a symbol."""

import re
from collections.abc import Collection, Iterable, Iterator

import attrs

from codegraph.analysis.entries import programs
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import AmbiguousRoute, RouteNotFound
from codegraph.frameworks import urls
from codegraph.frameworks.routing import RouteRow
from codegraph.ids import Key, symbol_key
from codegraph.limits import MAX_NAMED_CANDIDATES
from codegraph.model import Confidence, EntryKind, EntryPoint, Route
from codegraph.results import Results

_REQUEST_LINE = re.compile(r"(?:([A-Za-z]+)\s+)?(.*?)(?:\s+(?:at\s+)?(\S+):(\d+))?", re.DOTALL)


def routes(
    graph: Snapshot, method: str | None = None, path: str | None = None, framework: str | None = None
) -> Results[Route]:
    """Production code first, then by path. `path` is a route's own, or a URL that it matches."""
    rows = [
        row
        for row in graph.findings.routes()
        if (method is None or urls.allows(row.method, method.upper())) and framework in (None, row.framework)
    ]
    return _public(graph, rows if path is None else _matching(rows, path))


def running(graph: Snapshot, keys: Collection[Key]) -> Results[Route]:
    """The routes whose handler or middleware is among these symbols."""
    rows = graph.findings.routes()
    return _public(
        graph, [r for r in rows if any(symbol_key(id) in keys for id in (r.handler, *r.middleware))]
    )


def find_route(graph: Snapshot, request: str) -> Route:
    """The one route that `METHOD /path` means. A `file:line` at the end picks among several."""
    parsed = _REQUEST_LINE.fullmatch(request.strip())
    assert parsed
    method, path, file, line = parsed.groups()
    found = [r for r in routes(graph, method, path) if not file or (r.file, r.line) == (file, int(line))]
    found = [route for route in found if not route.is_test] or found
    found = [route for route in found if route.method == (method or "").upper()] or found
    if len({(route.handler, route.path, route.middleware) for route in found}) == 1:
        return found[0]
    if found:
        raise AmbiguousRoute(
            f"{request!r} matches {len(found)} routes. Use one of: {_names(found)}", found, request
        )
    import difflib

    every = routes(graph)
    close = difflib.get_close_matches(path, {route.path for route in every}, MAX_NAMED_CANDIDATES)
    nearest = routes(graph, path=path) or [route for each in close for route in every if route.path == each]
    advice = f"Did you mean: {_names(nearest)}" if nearest else "See routes() for those that there are."
    raise RouteNotFound(f"No route matches {request!r}. {advice}", nearest, request)


def entry_points(graph: Snapshot) -> Results[EntryPoint]:
    """Every route, job, task, command and program. Production code first."""
    rows = graph.findings.entries()
    symbols = graph.store.named(id for row in rows for id in (row.handler, row.file))
    found = [
        EntryPoint(EntryKind.ROUTE.value, r.name, r.handler, r.framework, r.file, r.line, r.is_test)
        for r in routes(graph)
    ]
    found += [
        EntryPoint(EntryKind.PROGRAM.value, s.qualified_name, s, "", s.file, s.line)
        for s in programs(graph).values()
    ]
    for file, line, _, kind, name, handler, framework in rows:
        symbol = symbols[handler]
        found.append(
            EntryPoint(kind, name or symbol.name, symbol, framework, file, line, symbols[file].is_test)
        )
    return Results(
        sorted(found, key=lambda entry: (entry.is_test, entry.kind, entry.file, entry.line, entry.name))
    )


def starts(graph: Snapshot) -> Iterator[tuple[EntryPoint, list[Key]]]:
    """Each entry point, with the symbols that it runs: a route's middleware as well as its handler."""
    middleware = {(r.file, r.line, f"{r.method} {r.path}"): r.middleware for r in graph.findings.routes()}
    for entry in entry_points(graph):
        before = middleware.get((entry.file, entry.line, entry.name), ())
        yield entry, [symbol_key(id) for id in (*before, entry.symbol.id)]


def _matching(rows: list[RouteRow], path: str) -> list[RouteRow]:
    """The routes with this very path or, for each method, those that match it most literally."""
    if exact := [row for row in rows if row.path == path]:
        return exact
    wanted = urls.target(path)
    ranked = [(rank, row) for row in rows if wanted and (rank := urls.closeness(row.pattern, wanted))]
    best = {row.method: rank for rank, row in sorted(ranked)}
    return [row for rank, row in ranked if rank == best[row.method] >= best.get(urls.ANY_METHOD, ())]


def _public(graph: Snapshot, rows: Collection[RouteRow]) -> Results[Route]:
    symbols = graph.store.named(id for row in rows for id in (row.owner, row.handler, *row.middleware))
    found: dict[Route, bool] = {}
    for row in sorted(rows, key=lambda row: (symbols[row.owner].is_test, row.path, row.method, row)):
        middleware = tuple([symbols[id] for id in row.middleware])
        confidence = Confidence.POSSIBLE if row.possible else Confidence.EXACT
        route = Route(
            row.method,
            row.path,
            symbols[row.handler],
            middleware,
            row.framework,
            row.file,
            row.line,
            confidence,
        )
        # A test that runs the same set-up again adds no route.
        found.setdefault(route, symbols[row.owner].is_test)
    return Results(attrs.evolve(route, is_test=is_test) for route, is_test in found.items())


def _names(found: Iterable[Route]) -> str:
    return ", ".join(
        [f"'{route.name} at {route.file}:{route.line}'" for route in found][:MAX_NAMED_CANDIDATES]
    )
