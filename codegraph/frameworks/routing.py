"""Routes in full: each path composed through its mounts, with the middleware on the way in running order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from codegraph.frameworks import urls
from codegraph.frameworks.parameters import Passes, Variant, variants
from codegraph.limits import MAX_MOUNT_CHAINS, MAX_PASSING_DEPTH
from codegraph.plugin.findings import (
    Datum,
    Finding,
    Middleware,
    Mount,
    Route,
    Router,
    Routing,
    Template,
    spelled,
)


class RouteRow(NamedTuple):
    """One method of one route. `handler` and `middleware` are ids or external names.

    `owner` is the outermost symbol whose call registers it. It is `possible` if nothing is seen to
    serve its router, so that a prefix may be missing.
    `receivers` are the names under which its functions' parameters are `Passed`.
    """

    file: str
    line: int
    column: int
    owner: str
    method: str
    path: str
    handler: str
    middleware: tuple[str, ...]
    framework: str
    possible: bool
    receivers: tuple[str, ...]
    subtree: bool

    @property
    def pattern(self) -> str:
        """What URLs are matched against."""
        return f"{self.path}*" if self.subtree and self.path.endswith("/") else self.path


class _Level(NamedTuple):
    """A router on the way to a route, and the mount or route by which the way leaves it."""

    router: str
    exit: Variant


def routes(findings: Sequence[Finding], passes: Passes) -> list[RouteRow]:
    """Every route that the findings about routers add up to."""
    mounted = frozenset(
        name
        for f in findings
        if type(f.claim) is Mount
        for name in f.claim.child.objects
        if type(name) is str
    )
    found = _confirmed([_with_method(v) for finding in findings for v in variants(finding, passes, mounted)])
    tree = _Tree(found)
    return sorted({row for variant in found if type(variant.claim) is Route for row in tree.rows(variant)})


def _with_method(variant: Variant) -> Variant:
    """A route with no methods takes the one that starts its path, which a caller may have supplied."""
    route = variant.claim
    if type(route) is not Route or route.methods:
        return variant
    *method, path = spelled(route.path).split(maxsplit=1) or [""]
    return variant._replace(claim=replace(route, methods=(tuple(method or [urls.ANY_METHOD]),), path=(path,)))


def _confirmed(found: list[Variant]) -> list[Variant]:
    """Without the tentative claims whose receiver never turns out to be a router of their framework."""
    waiting: dict[tuple[str, str], list[Variant]] = defaultdict(list)
    for variant in found:
        for router in _subject(variant) if variant.finding.tentative else ():
            waiting[variant.finding.framework, router].append(variant)
    pending = [variant for variant in found if not variant.finding.tentative]
    holding = set(map(id, pending))
    while pending:
        variant = pending.pop()
        children = _objects(variant.claim.child) if type(variant.claim) is Mount else []
        for router in (*_subject(variant), *children):
            confirmed = waiting.pop((variant.finding.framework, router), [])
            holding.update(map(id, confirmed))
            pending += confirmed
    return [variant for variant in found if id(variant) in holding]


class _Tree:
    """Routers, and what is mounted and registered on each."""

    def __init__(self, found: Iterable[Variant]) -> None:
        self._routers: dict[str, Router] = {}
        self._mounts: dict[str, list[Variant]] = defaultdict(list)
        self._middleware: dict[str, list[Variant]] = defaultdict(list)
        ordered = sorted(found, key=_position)
        for variant in ordered:
            claim = variant.claim
            for router in _objects(claim.child) if type(claim) is Mount else _subject(variant):
                if type(claim) is Router:
                    self._routers[router] = _combined(self._routers.get(router), claim)
                elif type(claim) is Mount:
                    self._mounts[router].append(variant)
        for variant in ordered:
            if type(variant.claim) is Middleware:
                tops = (chain[0].router for chain in self._chains(variant))
                for router in dict.fromkeys(tops) if variant.claim.outermost else _subject(variant):
                    self._middleware[router].append(variant)
        self._share_middleware()

    def _share_middleware(self) -> None:
        """Move the middleware of each router that shares it up to the routers that do not."""
        pending = [(router, each, {router}) for router, found in self._middleware.items() for each in found]
        self._middleware = defaultdict(list)
        for router, variant, below in pending:
            sharing = [
                mount for mount in self._mounts.get(router, ()) if getattr(mount.claim, "shares", False)
            ]
            if not sharing:
                self._middleware[router].append(variant)
            pending += [
                (parent, variant._replace(trail=mount.trail + variant.trail), below | {parent})
                for mount in sharing
                for parent in _subject(mount)
                if parent not in below and len(below) < MAX_PASSING_DEPTH
            ]
        for found in self._middleware.values():
            found.sort(key=_position)

    def rows(self, variant: Variant) -> Iterator[RouteRow]:
        """A row for each method of a route, and each way down to it."""
        route, site = variant.claim, variant.cited
        assert type(route) is Route
        handler = route.handler.actor or site.owner
        for chain in self._chains(variant):
            paths = self._paths(chain)
            middleware = self._middleware_of(chain, paths)
            middleware = list(dict.fromkeys(middleware)) if route.once else middleware
            names = tuple([datum.actor for datum in middleware if datum.actor])
            receivers = tuple([name for datum in (route.handler, *middleware) for name in _objects(datum)])
            top = self._routers.get(chain[0].router)
            for method in route.methods:
                yield RouteRow(
                    site.file,
                    site.line,
                    site.column,
                    variant.trail[0].owner,
                    spelled(method).upper(),
                    urls.joined(self._own_prefix(chain, 0), paths[0]) or "/",
                    handler,
                    names,
                    variant.finding.framework,
                    not (top and top.root),
                    receivers,
                    route.subtree,
                )

    def _chains(self, route: Variant) -> Iterator[list[_Level]]:
        """Each way from an outermost router to the route."""
        pending = [[_Level(router, route)] for router in _subject(route) or [""]]
        for _ in range(MAX_MOUNT_CHAINS):
            if not pending:
                return
            chain = pending.pop()
            inside = {level.router for level in chain}
            longer = [
                [_Level(parent, mount), *chain]
                for mount in self._mounts.get(chain[0].router, ())
                for parent in _subject(mount) or [""]
                if parent not in inside
            ]
            pending += longer
            if not longer:
                yield chain

    def _paths(self, chain: list[_Level]) -> list[str]:
        """The route's path as each level's router sees it."""
        paths: list[str] = []
        for depth in reversed(range(len(chain))):
            claim = chain[depth].exit.claim
            if type(claim) is Route:
                paths.append(urls.joined(spelled(claim.path)))
            elif type(claim) is Mount:
                paths.append(
                    urls.joined(spelled(claim.prefix), self._own_prefix(chain, depth + 1), paths[-1])
                )
        return paths[::-1]

    def _own_prefix(self, chain: list[_Level], depth: int) -> str:
        router = self._routers.get(chain[depth].router)
        is_replaced = depth > 0 and getattr(chain[depth - 1].exit.claim, "replaces", False)
        return spelled(router.prefix) if router and not is_replaced else ""

    def _middleware_of(self, chain: list[_Level], paths: list[str]) -> list[Datum]:
        ranked: list[tuple[int, tuple[Datum, ...]]] = []
        for level, path in zip(chain, paths, strict=True):
            if (router := self._routers.get(level.router)) and getattr(level.exit.claim, "inherits", True):
                ranked.append((0, router.middleware))
            claims = [
                claim
                for variant in self._middleware.get(level.router, ())
                if type(claim := variant.claim) is Middleware
                and not (claim.ordered and _comes_after(variant, level.exit))
                and _applies(claim, path)
            ]
            in_order = [c for c in reversed(claims) if c.reverse] + [c for c in claims if not c.reverse]
            ranked += [(claim.rank, claim.middleware) for claim in in_order]
            ranked.append((0, getattr(level.exit.claim, "middleware", ())))
        running = [datum for _, data in sorted(ranked, key=lambda pair: pair[0]) for datum in data]
        # Where one method takes both, a rule cannot always tell a router from middleware.
        return [datum for datum in running if self._routers.keys().isdisjoint(_objects(datum))]


def _applies(claim: Middleware, path: str) -> bool:
    wanted, spared = (
        any(urls.covers(spelled(pattern), path) for pattern in patterns)
        for patterns in (claim.patterns, claim.exceptions)
    )
    return urls.is_under(path, spelled(claim.prefix)) and (wanted or not claim.patterns) and not spared


def _combined(first: Router | None, second: Router) -> Router:
    """Several sites may each say something about one router."""
    if first is None:
        return second
    prefix: Template = second.prefix or first.prefix
    middleware = tuple(dict.fromkeys((*first.middleware, *second.middleware)))
    return Router(first.router, prefix, middleware, first.root or second.root)


def _comes_after(one: Variant, other: Variant) -> bool:
    """Whether `one` surely runs later. The source shows that only for two places in one function."""
    for ours in one.trail:
        for theirs in other.trail:
            if ours.owner == theirs.owner and (ours.line, ours.column) != (theirs.line, theirs.column):
                return (ours.line, ours.column) > (theirs.line, theirs.column)
    return False


def _position(variant: Variant) -> list[tuple[str, int, int]]:
    return [(site.file, site.line, site.column) for site in variant.trail]


def _subject(variant: Variant) -> list[str]:
    """The routers that a claim adds to."""
    claim = variant.claim
    assert isinstance(claim, Routing)
    return _objects(claim.parent if isinstance(claim, Mount) else claim.router)


def _objects(datum: Datum) -> list[str]:
    return [name for name in datum.objects if isinstance(name, str)]
