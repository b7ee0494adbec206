"""Contracts that no compiler checks: requests and their routes, guards, and the environment."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from codegraph.analysis.breaks.record import Break, break_at
from codegraph.analysis.comparison import Comparison
from codegraph.analysis.mentions import lines_with
from codegraph.analysis.routes import matcher
from codegraph.analysis.snapshot import Snapshot
from codegraph.frameworks import patterns
from codegraph.frameworks.rows import EffectRow, RouteRow
from codegraph.ids import symbol_key
from codegraph.model import Breach, Confidence, Edge, EdgeKind, EffectKind, Reason
from codegraph.plugin.findings import REQUIRED, RPC, UNKNOWN_TEXT
from codegraph.plugin.paths import upwards

_DOTENV = (".env.example", ".env.sample", ".env.template", ".env")
_GUARD = re.compile(
    r"auth(?!or(?!i))|login|logged|signed_?in|permi|role|admin|superuser|staff|csrf|guard|secur|jwt|bearer|token"
    r"|api_?key|current_?\w*user|protect|access",
    re.IGNORECASE,
)
"""The words by which middleware is known to be a guard."""


def breaks(comparison: Comparison) -> Iterator[Break]:
    """They hold across languages, and across the members of a workspace."""
    if set(comparison.base.route_rows) != set(comparison.head.route_rows):
        yield from _unserved_requests(comparison)
        yield from _lost_guards(comparison)
    yield from _new_variables(comparison)


def _unserved_requests(comparison: Comparison) -> Iterator[Break]:
    """Requests that the base served by a route which is gone, or which has another path or method."""
    base, head = comparison.base, comparison.head
    old_routes, new_routes = base.route_rows, head.route_rows
    before, after = matcher(base, old_routes), matcher(head, new_routes)
    old_forms = {(row.method, row.forms) for row in old_routes}
    linked = {(link.file, link.line) for link in base.store.links(kind=[EdgeKind.REQUESTS])}
    served = {
        r.text for r in base.findings.effects([EffectKind.REQUEST]) if (symbol_key(r.file), r.line) in linked
    }
    for request in _requests(comparison):
        if request.text not in served:
            continue
        is_test = head.store[symbol_key(request.owner)].is_test
        earlier = request._replace(
            file=comparison.earlier_id(request.file), owner=comparison.earlier_id(request.owner)
        )
        was, now = before.reached(earlier, is_test=is_test), after.reached(request, is_test=is_test)
        # It may fall to a wider route that was there all along, such as that of a single-page application.
        has_fallen = all((row.method, row.forms) in old_forms for row in now)
        was = [row for row in was if UNKNOWN_TEXT not in row.path or any(map(patterns.literals, row.forms))]
        if was and has_fallen and {row.forms for row in was}.isdisjoint(row.forms for row in now):
            yield _unserved(comparison, request, was[0], now, is_test)


def _requests(comparison: Comparison) -> Iterator[EffectRow]:
    """Those of the head. A call of an RPC that is no longer declared is known only from the base."""
    present = comparison.head.findings.effects([EffectKind.REQUEST])
    yield from present
    places = {(row.file, row.line) for row in present}
    for row in comparison.base.findings.effects([EffectKind.REQUEST]):
        place = comparison.later_line(row.file, row.line) if row.method == RPC else None
        if place and place not in places and (owner := comparison.later(row.owner)):
            yield row._replace(file=place[0], line=place[1], owner=owner.id)


def _unserved(
    comparison: Comparison, request: EffectRow, old: RouteRow, now: list[RouteRow], is_test: bool
) -> Break:
    head, handler, place = comparison.head, comparison.later_id(old.handler), (request.file, request.line)
    known = {(row.method, row.path) for row in comparison.base.route_rows}
    new = [row for row in head.route_rows if (row.method, row.path) not in known]
    # A router that nothing is seen to serve may be mounted by new code that we cannot read.
    new = [row for row in new if row.possible <= old.possible or not comparison.only_removes]
    successors = [row for row in new if row.handler == handler]
    if not successors and not comparison.later(old.handler):
        # The id of an inline handler changes with its path.
        successors = [row for row in new if (row.file, row.line) == (comparison.later_id(old.file), old.line)]
    is_undeclared = request.method == RPC and request not in head.findings.effects([EffectKind.REQUEST])
    is_certain = is_undeclared or not (
        # A call on an unknown receiver is surely a request if it spells this much of a route.
        (request.possible and len(patterns.literals(old.forms[0])) < 2)
        or comparison.base.store[symbol_key(old.owner)].is_test
        # A wider route may have taken over the work of one that was deleted.
        or (not successors and any(patterns.literals(form) for row in now for form in row.forms))
        or any(
            row.possible > old.possible or row.path.count(UNKNOWN_TEXT) > old.path.count(UNKNOWN_TEXT)
            for row in new
        )
        or (not successors and _may_be_registered(head, handler))
        # A new test may well check that the old URL is gone.
        or (is_test and not comparison.earlier_line(*place))
    )
    names = sorted({f"{row.method} {row.path}" for row in successors})
    detail = f"{old.method} {old.path}" + (f" is now {', '.join(names)}" if names else "")
    edge = Edge(
        request.owner,
        old.handler,
        EdgeKind.REQUESTS.value,
        *place,
        request.column,
        Confidence.POSSIBLE,
        Reason.URL.value,
    )
    return break_at(
        head, request.owner, place, Breach.MISSING_ROUTE, edge=edge, detail=detail, is_certain=is_certain
    )


def _may_be_registered(graph: Snapshot, handler: str) -> bool:
    """Whether a function with no route is still handed to something: perhaps a router we cannot read."""
    symbol = graph.store.get(symbol_key(handler))
    if symbol is None or any(row.handler == handler for row in graph.route_rows):
        return False
    users = graph.store.load(
        x.source for x in graph.incoming([symbol_key(handler)], [EdgeKind.REFERENCES], True)
    )
    return bool(symbol.decorators) or any(not user.is_test for user in users.values())


def _lost_guards(comparison: Comparison) -> Iterator[Break]:
    """A loss is certain unless another guard takes its place, or some middleware cannot be read."""
    base, head = comparison.base, comparison.head
    earlier: dict[object, list[RouteRow]] = defaultdict(list)
    for row in base.route_rows:
        if not base.store[symbol_key(row.owner)].is_test:
            earlier[row.method, comparison.later_id(row.handler)].append(row)
    for row in head.route_rows:
        olds = [old for old in earlier[row.method, row.handler] if old.path == row.path]
        olds = olds or earlier[row.method, row.handler]
        if not olds or head.store[symbol_key(row.owner)].is_test:
            continue
        had = set.intersection(*({comparison.later_id(id) for id in old.middleware} for old in olds))
        lost, gained = _guards(had - set(row.middleware)), _guards(set(row.middleware) - had)
        if not lost:
            continue
        called = head.store.load(
            key for _, key, _ in head.store.ends(source=[symbol_key(row.handler)], kind=[EdgeKind.CALLS])
        )
        if guards := sorted(id.rpartition("::")[2] for id in lost - {each.id for each in called.values()}):
            is_certain = not (gained or row.incomplete or row.possible > olds[0].possible)
            detail = f"{row.method} {row.path} no longer runs {', '.join(guards)}"
            owner = row.handler if head.store.get(symbol_key(row.handler)) else row.owner
            yield break_at(
                head, owner, (row.file, row.line), Breach.LOST_GUARD, detail=detail, is_certain=is_certain
            )


def _is_in_dotenv(graph: Snapshot, read: EffectRow) -> bool:
    """The index keeps no text of such files, since they may hold secrets."""
    paths = (
        posixpath.join(folder, name) for folder in upwards(posixpath.dirname(read.file)) for name in _DOTENV
    )
    pattern = re.compile(rf"^\W*(export )?{re.escape(read.text)} *=", re.MULTILINE | re.IGNORECASE)
    return any(pattern.search(graph.index.read(path) or "") for path in paths)


def _guards(middleware: set[str]) -> set[str]:
    return {id for id in middleware if _GUARD.search(id.rpartition("::")[2])}


def _new_variables(comparison: Comparison) -> Iterator[Break]:
    """Environment variables that production code cannot do without, and did not need before.

    It is certain only if nothing else in the repository, such as a compose file, names the variable.
    """
    head = comparison.head
    needed = {
        row.text for row in comparison.base.findings.effects([EffectKind.ENV]) if row.method == REQUIRED
    }
    reads = head.findings.effects([EffectKind.ENV])
    tested_first = {(row.owner, row.text) for row in reads if row.method != REQUIRED}
    new = [
        row
        for row in reads
        if row.method == REQUIRED and row.text not in needed and UNKNOWN_TEXT not in row.text
        if (row.owner, row.text) not in tested_first and not head.store[symbol_key(row.owner)].is_test
    ]
    for row in new:
        others = [path for path, _, _ in lines_with(head, row.text) if path != row.file]
        is_certain = not (row.possible or others or _is_in_dotenv(head, row))
        yield break_at(
            head, row.owner, (row.file, row.line), Breach.NEW_VARIABLE, detail=row.text, is_certain=is_certain
        )
