"""Routes in full: each path composed through its mounts, with its middleware and its place in the order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from codegraph.frameworks import patterns, shadowing
from codegraph.frameworks.middleware import MiddlewareStacks
from codegraph.frameworks.parameters import Passes, Variant, is_parameter, variants
from codegraph.frameworks.routers import Chain, RoutePath, RouterTree, objects, position, subjects
from codegraph.frameworks.rows import RouteRow
from codegraph.ids import symbol_key
from codegraph.plugin.findings import ANY_METHOD, UNKNOWN_TEXT, Finding, Mount, Route, spelled
from codegraph.plugin.urls import CASELESS, REST, UrlRules


def routes(
    findings: Sequence[Finding],
    passes: Passes,
    rules: Mapping[str, UrlRules],
    hooks: Mapping[str, Sequence[str]],
) -> list[RouteRow]:
    """Every route that the findings about routers add up to. `rules` has those of each framework.

    `hooks` has the ids behind each `by_name` object.
    """
    mounted = frozenset(name for f in findings if type(f.claim) is Mount for name in objects(f.claim.child))
    found = _confirmed([_with_method(v) for finding in findings for v in variants(finding, passes, mounted)])
    composer = _Composer(sorted(found, key=position), rules, hooks)
    claims = [(each, each.claim.fallback) for each in _without_stand_ins(found) if type(each.claim) is Route]
    rows = [row for variant, fallback in claims if not fallback for row in composer.rows(variant)]
    whole = {_registration(row) for row in rows if not row.incomplete}
    rows = [row for row in rows if not row.incomplete or _registration(row) not in whole]
    served = {(row.method, row.path) for row in rows}
    spare = [row for variant, fallback in claims if fallback for row in composer.rows(variant)]
    rows += [row for row in spare if (row.method, row.path) not in served]
    return _merged(shadowing.marked(_distinct(rows), rules))


def _without_stand_ins(found: list[Variant]) -> list[Variant]:
    """A route with an unknown method stands for those of its handler, unless that has its own."""
    routes = [(variant, variant.claim) for variant in found if type(variant.claim) is Route]
    known = {name for _, route in routes if route.if_mounted for name in objects(route.router)}
    return [
        variant
        for variant, route in routes
        if route.methods != ((None,),) or known.isdisjoint(objects(route.handler))
    ]


def _registration(row: RouteRow) -> tuple[object, ...]:
    """The same for a route, and for its copy under a caller whose router is not known."""
    return *row[:3], row.method, row.path, row.handler


def _with_method(variant: Variant) -> Variant:
    """A route with no methods takes the one that starts its path, which a caller may have supplied."""
    route = variant.claim
    if type(route) is not Route or route.methods:
        return variant
    *method, path = spelled(route.path).split(maxsplit=1) or [""]
    return variant._replace(claim=replace(route, methods=(tuple(method or [ANY_METHOD]),), path=(path,)))


def _confirmed(found: list[Variant]) -> list[Variant]:
    """Without the tentative claims whose receiver never turns out to be a router of their framework."""
    waiting: dict[tuple[str, str], list[Variant]] = defaultdict(list)
    for variant in found:
        for router in subjects(variant) if variant.finding.tentative else ():
            waiting[variant.finding.framework, router].append(variant)
    pending = [variant for variant in found if not variant.finding.tentative]
    holding = set(map(id, pending))
    while pending:
        variant = pending.pop()
        children = objects(variant.claim.child) if type(variant.claim) is Mount else []
        for router in (*subjects(variant), *children):
            confirmed = waiting.pop((variant.finding.framework, router), [])
            holding.update(map(id, confirmed))
            pending += confirmed
    return [variant for variant in found if id(variant) in holding]


class _Composer:
    """Makes the rows of each route, given all claims in the order of the source."""

    def __init__(
        self, ordered: Sequence[Variant], rules: Mapping[str, UrlRules], hooks: Mapping[str, Sequence[str]]
    ) -> None:
        self._hooks = hooks
        self._tree = RouterTree(ordered, rules)
        self._stacks = MiddlewareStacks(self._tree, ordered)
        self._numbers = {id(variant): number for number, variant in enumerate(ordered)}

    def rows(self, variant: Variant) -> Iterator[RouteRow]:
        """A row for each method of a route, and each way down to it."""
        route, site, tree = variant.claim, variant.cited, self._tree
        assert type(route) is Route
        rules = tree.rules_of(variant)
        if _is_opaque(route):
            # One row shows that the site is there. A row for each router that it is given would be a guess.
            place = site.file, site.line, site.column, site.owner
            yield RouteRow(
                *place, UNKNOWN_TEXT, UNKNOWN_TEXT, site.owner, (), variant.finding.framework, True, (), False
            )
            return
        for chain in tree.chains(variant):
            if route.if_mounted and len(chain) == 1:
                continue
            registration = chain[-2].exit if route.if_mounted else variant
            site, (full, *paths) = registration.cited, tree.paths(chain)
            top = tree.routers.get(chain[0].router)
            is_adrift = is_parameter(chain[0].router)
            for method in [spelled(each).upper() for each in route.methods]:
                middleware = self._stacks.running(chain, paths, method)
                middleware = list(dict.fromkeys(middleware)) if route.once else middleware
                running = tuple([name for datum in (route.handler, *middleware) for name in objects(datum)])
                hooks = [datum.actor for datum in route.hooks if datum.actor != route.handler.actor]
                hooks += dict.fromkeys([id for name in running for id in self._hooks.get(name, ())])
                yield RouteRow(
                    site.file,
                    site.line,
                    site.column,
                    registration.trail[0].owner,
                    method,
                    full.shown,
                    route.handler.actor or site.owner,
                    tuple([datum.actor for datum in middleware if datum.actor]),
                    variant.finding.framework,
                    not (top and top.root),
                    running,
                    route.subtree,
                    _patterns(full, route, rules),
                    self._order(chain) if rules.first_match else (),
                    route.falls_through,
                    is_adrift or not all(datum.actor for datum in middleware),
                    self._outside_mount(chain, paths),
                    hooks=tuple(hooks),
                    verbs=tuple(map(spelled, route.verbs)),
                )

    def _order(self, chain: Chain) -> tuple[str, ...]:
        """A step for each call on the way to each mount, then one for its place among its site's claims."""
        steps = []
        for router, exit in chain:
            for site in exit.trail:
                scope = symbol_key(f"{router} {site.owner}") & 0xFFFFFFFF
                steps.append(f"{scope:x} {site.line:07}{site.column:05}")
            steps.append(f"claim {self._numbers[id(exit)]:07}")
        return tuple(steps)

    def _outside_mount(self, chain: Chain, paths: list[RoutePath]) -> str:
        for (_, exit), path in zip(chain, paths, strict=True):
            if type(exit.claim) is Mount and exit.claim.within:
                within = self._tree.path(exit, exit.claim.within)
                is_open = UNKNOWN_TEXT in within.shown + path.shown
                if not (is_open or path.lies_in(within.pattern, as_prefix=True) or _holds(path, within)):
                    return f"its router is mounted at {within.shown}"
        return ""


def _is_opaque(route: Route) -> bool:
    """Whether its method, its path and its handler are all unknown."""
    texts = (route.path, *route.methods)
    return not route.handler.actor and all(text and not any(text) for text in texts)


def _holds(path: RoutePath, within: RoutePath) -> bool:
    """Whether a route, such as one for `/`, is wide enough to serve some of what lies under a mount."""
    return within.lies_in(path.pattern, as_prefix=path.pattern.endswith("/"))


def _patterns(path: RoutePath, route: Route, rules: UrlRules) -> tuple[str, ...]:
    rest = REST if route.subtree and path.shown.endswith("/") else ""
    found = patterns.alternatives(path.pattern + rest)
    if not rules.strict_slash:
        bare = [each.rstrip("/") for each in found]
        found = [each + end for each in bare for end in (("",) if each.endswith(REST) else ("", "/"))]
    found = [each or "/" for each in found]
    return tuple(dict.fromkeys([CASELESS + each.lower() for each in found] if rules.ignores_case else found))


def _distinct(rows: Iterable[RouteRow]) -> list[RouteRow]:
    """A route that is reached in several ways, to the same effect, keeps its earliest place."""
    found: dict[RouteRow, RouteRow] = {}
    for row in sorted(rows):
        found.setdefault(row._replace(order=()), row)
    return list(found.values())


def _merged(rows: list[RouteRow]) -> list[RouteRow]:
    """A route takes in its twins: the same registration again, under a prefix that is not constant."""
    groups: dict[RouteRow, list[RouteRow]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: (len(row.path), row)):
        group = groups[row._replace(path="", patterns=(), order=())]
        for index, kept in enumerate(group):
            if _is_twin(row.path, kept.path):
                both = tuple(dict.fromkeys(kept.patterns + row.patterns))
                group[index] = kept._replace(patterns=both, aliases=(*kept.aliases, row.path))
                break
        else:
            group.append(row)
    return sorted(row for group in groups.values() for row in group)


def _is_twin(longer: str, path: str) -> bool:
    tail = path.removeprefix("/")
    return longer != path and longer.endswith(tail) and UNKNOWN_TEXT in longer.removesuffix(tail)
