"""What runs before a route's handler, in running order."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codegraph.frameworks.parameters import Variant
from codegraph.frameworks.routers import (
    Chain,
    Level,
    RoutePath,
    RouterTree,
    joined,
    objects,
    position,
    subjects,
)
from codegraph.limits import MAX_PASSING_DEPTH
from codegraph.plugin.findings import ANY_METHOD, SLOT, Datum, Middleware, Mount, Route, slot


class _Layer(NamedTuple):
    """A `Middleware` claim on some router. One that comes from a child has the `mount` and its `prefix`."""

    variant: Variant
    prefix: str = ""
    mount: Variant | None = None


class MiddlewareStacks:
    """The middleware that is registered on each router of a tree."""

    def __init__(self, tree: RouterTree, ordered: Iterable[Variant]) -> None:
        self._tree = tree
        self._layers: dict[str, list[_Layer]] = defaultdict(list)
        for variant in ordered:
            if type(variant.claim) is Middleware:
                tops = (chain[0].router for chain in tree.chains(variant))
                for router in dict.fromkeys(tops) if variant.claim.outermost else subjects(variant):
                    self._add(router, _Layer(variant), frozenset([router]))
        for layers in self._layers.values():
            layers.sort(key=lambda layer: (getattr(layer.variant.claim, "order", 0), position(layer.variant)))

    def _add(self, router: str, layer: _Layer, below: frozenset[str]) -> None:
        """Middleware moves up through a mount that shares it, and also runs after one that falls through."""
        mounts = [
            (each, each.claim) for each in self._tree.mounts.get(router, ()) if type(each.claim) is Mount
        ]
        if not any(claim.shares for _, claim in mounts):
            self._layers[router].append(layer)
        for mount, claim in mounts if len(below) < MAX_PASSING_DEPTH else ():
            moved = layer._replace(variant=layer.variant._replace(trail=mount.trail + layer.variant.trail))
            if not claim.shares:
                if not claim.falls_through:
                    continue
                prefix = joined(self._tree.path(mount, claim.prefix).pattern, layer.prefix)
                moved = moved._replace(prefix=prefix, mount=mount)
            for parent in set(subjects(mount)) - below:
                self._add(parent, moved, below | {parent})

    def running(self, chain: Chain, paths: list[RoutePath], method: str) -> list[Datum]:
        """The middleware of one method of a route. `paths` has its path as each level sees it."""
        ranked: list[tuple[int, tuple[Datum, ...]]] = []
        slots: dict[Datum, list[Datum]] = defaultdict(list)
        labels = set(getattr(chain[-1].exit.claim, "labels", ()))
        for level, path in zip(chain, paths, strict=True):
            exit, router = level.exit.claim, self._tree.routers.get(level.router)
            assert isinstance(exit, Mount | Route)
            if router and (isinstance(exit, Route) or exit.inherits):
                ranked.append((0, router.middleware))
            claims = list(self._applying(level, path, method, labels))
            in_order = [c for c in reversed(claims) if c.reverse] + [c for c in claims if not c.reverse]
            ranked += [(claim.rank, claim.middleware) for claim in in_order if not claim.slot]
            for claim in [claim for claim in in_order if claim.slot]:
                slots[slot(claim.slot)] += [
                    each for each in claim.middleware if each not in slots[slot(claim.slot)]
                ]
            ranked.append((0, exit.middleware))
        running = [datum for _, data in sorted(ranked, key=lambda pair: pair[0]) for datum in data]
        running = [each for datum in running for each in (slots[datum] if _is_slot(datum) else [datum])]
        # Where one method takes both, a rule cannot always tell a router from middleware.
        return [datum for datum in running if self._tree.routers.keys().isdisjoint(objects(datum))]

    def _applying(self, level: Level, path: RoutePath, method: str, labels: set[str]) -> Iterator[Middleware]:
        decided: set[int] = set()
        for layer in self._layers.get(level.router, ()):
            claim = layer.variant.claim
            assert type(claim) is Middleware
            if layer.mount is level.exit or (claim.otherwise and claim.rank in decided):
                continue
            if (claim.ordered and _comes_after(layer.variant, level.exit)) or not self._fits(layer, path):
                continue
            if not labels.issuperset(claim.labels):
                continue
            if not claim.methods or method in map(str.upper, claim.methods):
                decided |= {claim.rank} if claim.otherwise else set()
                yield claim
            elif method == ANY_METHOD:
                # It runs for some of this route's requests, so it is no guard to rely on.
                yield Middleware(claim.router, (Datum(),))

    def _fits(self, layer: _Layer, path: RoutePath) -> bool:
        claim, variant = layer.variant.claim, layer.variant
        assert type(claim) is Middleware
        wanted, spared = (
            any(path.lies_in(joined(layer.prefix, self._tree.path(variant, each).pattern)) for each in group)
            for group in (claim.patterns, claim.exceptions)
        )
        prefix = joined(layer.prefix, self._tree.path(variant, claim.prefix).pattern)
        has_parameter = not claim.parameter or re.search(rf"[^\w/]{re.escape(claim.parameter)}\b", path.shown)
        is_under = not prefix or path.lies_in(prefix, as_prefix=True)
        return bool(is_under and has_parameter and (wanted or not claim.patterns) and not spared)


def _is_slot(datum: Datum) -> bool:
    return any(name.startswith(SLOT) for name in objects(datum))


def _comes_after(one: Variant, other: Variant) -> bool:
    """Whether `one` surely runs later. The source shows that only for two places in one function."""
    for ours in one.trail:
        for theirs in other.trail:
            if ours.owner == theirs.owner and (ours.line, ours.column) != (theirs.line, theirs.column):
                return (ours.line, ours.column) > (theirs.line, theirs.column)
    return False
