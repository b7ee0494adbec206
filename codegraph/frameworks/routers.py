"""The tree of routers: what is mounted where, and each way from an outermost router down to a route."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from codegraph.frameworks import patterns
from codegraph.frameworks.parameters import Variant
from codegraph.limits import MAX_MOUNT_CHAINS
from codegraph.plugin.findings import UNKNOWN_TEXT, Datum, Mount, Route, Router, Routing, Template, spelled
from codegraph.plugin.urls import UrlRules


class Level(NamedTuple):
    """A router on the way to a route, and the mount or route by which the way leaves it."""

    router: str
    exit: Variant


Chain: TypeAlias = list[Level]
"""The levels from an outermost router to a route."""


class RoutePath(NamedTuple):
    """A path as its framework spells it, and as a pattern."""

    shown: str = ""
    pattern: str = ""

    def under(self, prefix: RoutePath, rules: UrlRules) -> RoutePath:
        """This path after a prefix."""
        if rules.joins_as_text:
            return RoutePath(prefix.shown + self.shown, prefix.pattern + self.pattern)
        return RoutePath(joined(prefix.shown, self.shown), joined(prefix.pattern, self.pattern))

    def lies_in(self, pattern: str, *, as_prefix: bool = False) -> bool:
        """Whether a pattern matches this path, in some form of each."""
        return any(
            patterns.covers(wider, own, as_prefix=as_prefix)
            for wider in patterns.alternatives(pattern)
            for own in patterns.alternatives(self.pattern)
        )


class RouterTree:
    """Routers and mounts. `rules` has the `UrlRules` of each framework, by name."""

    def __init__(self, ordered: Iterable[Variant], rules: Mapping[str, UrlRules]) -> None:
        self._rules = rules
        self.routers: dict[str, Router] = {}
        self.mounts: dict[str, list[Variant]] = defaultdict(list)
        """The mounts of each child."""
        self._prefixed_by: dict[str, Variant] = {}
        self._labelled: dict[str, list[Variant]] = defaultdict(list)
        for variant in ordered:
            claim = variant.claim
            if type(claim) is Mount:
                for child in objects(claim.child):
                    self.mounts[child].append(variant)
            elif type(claim) is Router and claim.labels:
                for router in objects(claim.router):
                    self._labelled[router].append(variant)
            elif type(claim) is Router:
                for router in objects(claim.router):
                    self.routers[router] = _combined(self.routers.get(router), claim)
                    if claim.prefix:
                        self._prefixed_by[router] = variant

    def rules_of(self, variant: Variant) -> UrlRules:
        """The rules of the framework that makes a claim."""
        return self._rules[variant.finding.framework]

    def path(self, variant: Variant, shown: Template, matches: Template = ()) -> RoutePath:
        """A path that a claim gives."""
        return RoutePath(spelled(shown), self.rules_of(variant).pattern(spelled(matches or shown)))

    def chains(self, variant: Variant) -> Iterator[Chain]:
        """Each way from an outermost router to the routers that a claim adds to.

        Where it may add to a known router or to some other object, only the router counts.
        """
        given = subjects(variant)
        known = [router for router in given if router in self.routers or router in self.mounts]
        pending = [[Level(router, variant)] for router in known or given or [""]]
        for _ in range(MAX_MOUNT_CHAINS):
            if not pending:
                return
            chain = pending.pop()
            inside = {level.router for level in chain}
            above = [
                (parent, mount)
                for mount in self.mounts.get(chain[0].router, ())
                for parent in subjects(mount) or [""]
                if parent not in inside
            ]
            pending += [[Level(*pair), *chain] for pair in above if _serves(pair[1], variant)]
            if not above:
                yield chain

    def paths(self, chain: Chain) -> list[RoutePath]:
        """The route's full path, then its path as each level's router sees it."""
        paths, path = [], RoutePath()
        for depth, (router, exit) in reversed(list(enumerate(chain))):
            claim = exit.claim
            if type(claim) is Route:
                path = self.path(exit, claim.path, claim.matches).under(RoutePath(), self.rules_of(exit))
                path = self._with_labelled_prefix(router, claim, path)
            elif type(claim) is Mount:
                path = path.under(self.path(exit, claim.prefix, claim.matches), self.rules_of(exit))
            paths.append(path)
            above = chain[depth - 1].exit.claim if depth else None
            if not (type(above) is Mount and above.replaces):
                path = self._with_own_prefix(router, path)
        full = RoutePath(*[each if each.startswith("/") else f"/{each}" for each in path])
        return [full, *reversed(paths)]

    def _with_labelled_prefix(self, router: str, route: Route, path: RoutePath) -> RoutePath:
        for variant in self._labelled.get(router, ()):
            if type(variant.claim) is Router and not set(variant.claim.labels).isdisjoint(route.labels):
                return path.under(self.path(variant, variant.claim.prefix), self.rules_of(variant))
        return path

    def _with_own_prefix(self, router: str, path: RoutePath) -> RoutePath:
        if (variant := self._prefixed_by.get(router)) is None:
            return path
        claim = self.routers[router]
        spared = [self.path(variant, each) for each in claim.unprefixed]
        if any(path.lies_in(each.pattern) for each in spared if UNKNOWN_TEXT not in each.shown):
            return path
        return path.under(self.path(variant, claim.prefix), self.rules_of(variant))


def _serves(mount: Variant, inner: Variant) -> bool:
    assert type(mount.claim) is Mount
    return type(inner.claim) is not Route or mount.claim.label in ("", *inner.claim.labels)


def joined(*parts: str) -> str:
    """One slash before and between the parts that are not empty. The last keeps its trailing slash."""
    path = ""
    for part in filter(None, parts):
        path = f"{path.rstrip('/')}/{part.lstrip('/')}"
    return path


def subjects(variant: Variant) -> list[str]:
    """The routers that a claim adds to."""
    claim = variant.claim
    assert isinstance(claim, Routing)
    return objects(claim.parent if isinstance(claim, Mount) else claim.router)


def objects(datum: Datum) -> list[str]:
    """The objects that a datum may be, once no parameter is left in it."""
    return [name for name in datum.objects if isinstance(name, str)]


def position(variant: Variant) -> list[tuple[str, int, int]]:
    """Sorts claims by their place in the source. Those of one site keep the order of their rule."""
    return [(site.file, site.line, site.column) for site in variant.trail]


def _combined(first: Router | None, second: Router) -> Router:
    """Several sites may each say something about one router."""
    if first is None:
        return second
    return Router(
        first.router,
        second.prefix or first.prefix,
        tuple(dict.fromkeys((*first.middleware, *second.middleware))),
        first.root or second.root,
        first.unprefixed + second.unprefixed,
    )
