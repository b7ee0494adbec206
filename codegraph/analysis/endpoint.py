"""The report on all that one route does."""

from typing import Annotated

import attrs

from codegraph.analysis.effects import effects_of
from codegraph.analysis.kinds import CALLABLES
from codegraph.analysis.parameters import MERMAID, TESTS, About, Depth, Exact
from codegraph.analysis.question import Topic, question
from codegraph.analysis.routes import find_route, matcher
from codegraph.analysis.running import is_spared
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.tables import DatabaseTable, tables
from codegraph.analysis.trees import Tree, call_tree
from codegraph.analysis.walk import hits, walk
from codegraph.display import Displayed
from codegraph.frameworks.rows import RouteRow
from codegraph.ids import symbol_key
from codegraph.limits import ENDPOINT_TREE_DEPTH
from codegraph.model import Confidence, EdgeKind, Effect, EffectKind, Route, Symbol
from codegraph.results import Hits, Results
from codegraph.store.reads import Link, key_of


@attrs.frozen
class Endpoint(Displayed):
    """What a route's middleware and handler do, and the `clients` in the repository that request it.

    `tables` and `variables` sum up `queries` and `environment`. Effects are found at any depth.
    """

    route: Route
    calls: Tree
    tables: tuple[str, ...]
    variables: tuple[str, ...]
    queries: Results[Effect]
    environment: Results[Effect]
    requests: Results[Effect]
    errors: Results[Effect]
    clients: Hits
    templates: Results[Effect] = attrs.field(factory=Results)
    hooks: tuple[Symbol, ...] = ()
    """What else the framework calls for it, such as the methods that a generic view overrides."""


@question(Topic.APPLICATION, "POST /auth/login", "GET /users/42 --depth 1 --exact", options=(TESTS, MERMAID))
def endpoint(
    graph: Snapshot,
    route: Annotated[
        Route | str, About("A method and a path or URL, such as POST /auth/login; or a table.", phrase=True)
    ],
    depth: Depth | None = ENDPOINT_TREE_DEPTH,
    *,
    confidence: Exact = Confidence.POSSIBLE,
) -> Endpoint | DatabaseTable:
    """All that one route does: middleware, calls, SQL, settings and outgoing requests.

    `depth` cuts only the call tree. Raises `RouteNotFound` or `AmbiguousRoute`.
    A table's name gives that table.
    """
    if isinstance(route, str) and "/" not in route and (named := tables(graph, route.removeprefix("table "))):
        return named[0]
    route = find_route(
        graph, f"{route.name} at {route.file}:{route.line}" if isinstance(route, Route) else route
    )
    possible = confidence == Confidence.POSSIBLE
    rows = [
        row
        for row in graph.route_rows
        if (row.file, row.path, row.method) == (route.file, route.path, route.method)
    ]
    row = next(row for row in rows if (row.line, row.handler) == (route.line, route.handler.id))
    hooks = graph.store.named(row.hooks)
    starts = [key_of(symbol) for symbol in (*route.middleware, *hooks.values(), route.handler)]
    found = [e for e in effects_of(graph, list(EffectKind), starts, possible) if not is_spared(row, e)]
    by_kind = {kind: Results(effect for effect in found if effect.kind == kind) for kind in EffectKind}
    clients = walk(
        starts[-1:], lambda _: _requests_to(graph, route, rows), upward=True, depth=1, every_site=True
    )
    return Endpoint(
        route,
        call_tree(graph, route.handler, "callees", depth, confidence=confidence),
        tuple(sorted({table for effect in by_kind[EffectKind.SQL] for table in effect.tables})),
        tuple(sorted({effect.text for effect in by_kind[EffectKind.ENV]})),
        by_kind[EffectKind.SQL],
        by_kind[EffectKind.ENV],
        by_kind[EffectKind.REQUEST],
        by_kind[EffectKind.ERROR],
        Hits(hits(graph, clients, upward=True)),
        by_kind[EffectKind.TEMPLATE],
        tuple([hooks[id] for id in row.hooks if hooks[id].kind in CALLABLES]),
    )


def _requests_to(graph: Snapshot, route: Route, rows: list[RouteRow]) -> list[Link]:
    """One handler may serve several methods and paths."""
    own = matcher(graph, rows)
    sites = {
        (symbol_key(row.file), row.line, row.column)
        for row in graph.findings.effects([EffectKind.REQUEST])
        if own.serving(row.text, row.method)
    }
    return [
        link
        for link in graph.incoming([key_of(route.handler)], [EdgeKind.REQUESTS], True)
        if link[:3] in sites
    ]
