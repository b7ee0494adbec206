"""HTTP routes: all of them, the one that a request means, and those that run some symbols."""

import re
from collections.abc import Collection, Iterable
from typing import Annotated

import attrs

from codegraph.analysis import arguments
from codegraph.analysis.parameters import DRAWING, About
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import AmbiguousRoute, RouteNotFound
from codegraph.frameworks import urls
from codegraph.frameworks.routing import RouteRow
from codegraph.ids import Key, symbol_key
from codegraph.limits import MAX_NAMED_CANDIDATES
from codegraph.model import Confidence, Route
from codegraph.results import Results

_REQUEST_LINE = re.compile(r"(?:([A-Za-z]+)\s+)?(.*?)(?:\s+(?:at\s+)?(\S+):(\d+))?", re.DOTALL)


@question(Topic.APPLICATION, "", "/users/42 --method GET", "--framework flask --no-tests", options=DRAWING)
def routes(
    graph: Snapshot,
    method: Annotated[str, About("Only routes that take this HTTP method.")] | None = None,
    path: Annotated[str, About("A route's path, or a URL that it serves.", positional=True)] | None = None,
    framework: Annotated[str, About("Only routes of this framework.")] | None = None,
) -> Results[Route]:
    """The HTTP routes, with full paths, handlers and middleware.

    There is one for each method: production code first, then by path. `{?}` is a part that is not constant.
    """
    if framework is not None and all(row.framework != framework for row in graph.findings.routes()):
        arguments.choice("framework", framework, sorted({each.name for each in graph.index.frameworks}))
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
