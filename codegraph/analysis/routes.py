"""HTTP routes and RPCs: all of them, the one that a request means, and those that run some symbols."""

import re
from collections.abc import Collection, Iterable
from typing import Annotated

import attrs

from codegraph.analysis import arguments
from codegraph.analysis.blind_spots import blind_spots
from codegraph.analysis.effects import effects_in
from codegraph.analysis.guards import unguarded
from codegraph.analysis.parameters import DRAWING, About
from codegraph.analysis.question import Topic, question
from codegraph.analysis.running import routes_causing, started_by
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.sql import is_table_named
from codegraph.errors import AmbiguousRoute, RouteNotFound
from codegraph.frameworks import urls
from codegraph.frameworks.requests import RouteMatcher
from codegraph.frameworks.rows import RouteRow
from codegraph.ids import Key
from codegraph.limits import MAX_NAMED_CANDIDATES
from codegraph.model import Confidence, EffectKind, Route
from codegraph.results import Results

_REQUEST_LINE = re.compile(r"(?:([A-Za-z]+)\s+)?(.*?)(?:\s+(?:at\s+)?(\S+):(\d+))?", re.DOTALL)


@question(
    Topic.APPLICATION,
    "",
    "/users/42 --method GET",
    "--framework flask --no-tests",
    "--unreachable",
    options=DRAWING,
)
def routes(
    graph: Snapshot,
    method: Annotated[str, About("Only routes that take this HTTP method, or RPC.")] | None = None,
    path: Annotated[
        str, About("A route's path, a URL that it serves, or a table that it uses.", positional=True)
    ]
    | None = None,
    framework: Annotated[str, About("Only routes of this framework.")] | None = None,
    *,
    without: Annotated[Iterable[str], About("Only routes that run none of these guards.")] | None = None,
    unreachable: Annotated[bool, About("Only routes that no request can reach.")] = False,
) -> Results[Route]:
    """The HTTP routes and RPCs, with full paths, handlers and middleware.

    There is one for each method: production code first, then by path. `{?}` is a part that is not constant.
    A guard is named as any symbol is. One that is no route's middleware is looked for among their calls.
    """
    every = graph.route_rows
    if framework is not None and all(row.framework != framework for row in every):
        arguments.choice("framework", framework, sorted({each.name for each in graph.index.frameworks}))
    method = (method or "").upper()
    rows = [row for row in every if urls.allows(row.method, method) and framework in (None, row.framework)]
    named = [row for row in rows if row.path == path and row.unreachable]
    if path is not None and not unreachable:
        rows = _using_table(graph, rows, path) or _serving(graph, rows, path, method) or named
    elif unreachable:
        rows = named if path else [row for row in rows if row.unreachable]
    found = public(graph, unguarded(graph, rows, list(without)) if without else rows)
    incomplete = sum(route.incomplete for route in found)
    return found.remarking(
        *[
            f"{row.method} {row.path} is never reached: {row.unreachable}."
            for row in named
            if row not in rows
        ],
        bool(without and rows and len(found) == len(public(graph, rows)))
        and "None of them is seen to run such a guard, so check that it is the right name.",
        bool(without and incomplete)
        and f"{incomplete} of these may have a guard that could not be read. They are marked incomplete.",
        *([] if found else blind_spots(graph).remarks),
    )


def running(graph: Snapshot, keys: Collection[Key]) -> Results[Route]:
    """The routes whose handler or middleware is among these symbols."""
    rows = graph.route_rows
    return public(graph, [row for row in rows if any(key in keys for key in started_by(row))])


def find_route(graph: Snapshot, request: str) -> Route:
    """The one route that `METHOD /path` means. A `file:line` at the end picks among several."""
    parsed = _REQUEST_LINE.fullmatch(request.strip())
    assert parsed
    method, path, file, line = parsed.groups()
    method, rows = (method or "").upper(), graph.route_rows
    rows = [r for r in rows if urls.allows(r.method, method) and (not file or r[:2] == (file, int(line)))]
    own = [row for row in rows if row.path == path]
    found: list[Route] = public(graph, (file and own) or _serving(graph, rows, path, method) or own)
    found = [route for route in found if route.method == method] or found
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
    advice = (
        f"Did you mean: {_names(nearest)}"
        if nearest
        else "See routes() and tables() for those that there are."
    )
    raise RouteNotFound(f"No route matches {request!r}. {advice}", nearest, request)


def matcher(graph: Snapshot, rows: Collection[RouteRow]) -> RouteMatcher:
    """Matches URLs to these routes."""
    return RouteMatcher(rows, graph.findings.test_code(row.owner for row in rows))


def _serving(graph: Snapshot, rows: list[RouteRow], path: str, method: str) -> list[RouteRow]:
    """The production routes with this very path, or else those that serve it as a URL."""
    tests = graph.findings.test_code(row.owner for row in rows)
    own = [row for row in rows if path in (row.path, *row.aliases) and not row.unreachable]
    if production := [row for row in own if row.owner not in tests]:
        return production
    matches = RouteMatcher(rows, tests).serving(path, method)
    served = [row._replace(possible=row.possible or match.is_guess) for row, match in matches.items()]
    return served if any(row.owner not in tests for row in served) else own or served


def _using_table(graph: Snapshot, rows: list[RouteRow], name: str) -> list[RouteRow]:
    if "/" in name:
        return []
    queries = [
        e for e in effects_in(graph, [EffectKind.SQL]) if any(is_table_named(t, name) for t in e.tables)
    ]
    return routes_causing(graph, rows)(queries)


def public(graph: Snapshot, rows: Collection[RouteRow]) -> Results[Route]:
    """Stored rows as routes: production code first, then by path."""
    symbols = graph.store.named(id for row in rows for id in (row.owner, row.handler, *row.middleware))
    found: dict[Route, bool] = {}
    for row in sorted(rows, key=lambda row: (symbols[row.owner].is_test, row.path, row.method, row)):
        route = Route(
            row.method,
            row.path,
            symbols[row.handler],
            tuple([symbols[id] for id in row.middleware]),
            row.framework,
            row.file,
            row.line,
            Confidence.POSSIBLE if row.possible or row.unreachable else Confidence.EXACT,
            incomplete=row.incomplete,
            unreachable=row.unreachable,
            aliases=row.aliases,
        )
        # A test that runs the same set-up again adds no route.
        found.setdefault(route, symbols[row.owner].is_test)
    return Results(attrs.evolve(route, is_test=is_test) for route, is_test in found.items())


def _names(found: Iterable[Route]) -> str:
    return ", ".join(
        [f"'{route.name} at {route.file}:{route.line}'" for route in found][:MAX_NAMED_CANDIDATES]
    )
