"""The one breadth-first walk behind callers, impact, tests and the like.

Each link is reached by its best chain: an exact one before a possible one, then the shorter.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key
from codegraph.model import Confidence, Edge, Hit
from codegraph.store.reads import Link

Expand: TypeAlias = Callable[[set[Key]], Iterable[Link]]
"""Gives the links to follow from some symbols."""


class Step(NamedTuple):
    """The symbol `key`, reached over `link` from the end of the `previous` step."""

    key: Key
    link: Link
    depth: int
    possible: bool
    previous: Step | None


def walk(
    starts: Collection[Key],
    expand: Expand,
    *,
    upward: bool,
    depth: int | None = None,
    every_site: bool = False,
    budget: int | None = None,
) -> list[Step]:
    """A step for each symbol reached besides the starts or, with `every_site`, for each link.

    An upward walk goes from the target of a link to its source. A walk that has more than `budget`
    steps goes no deeper.
    """

    def grouped(keys: set[Key]) -> dict[Key, list[Link]]:
        links: dict[Key, list[Link]] = {key: [] for key in keys}
        for link in expand(keys):
            links.setdefault(link.target if upward else link.source, []).append(link)
        return links

    return walk_grouped(starts, grouped, upward=upward, depth=depth, every_site=every_site, budget=budget)


def walk_grouped(
    starts: Collection[Key],
    expand: Callable[[set[Key]], Mapping[Key, list[Link]]],
    *,
    upward: bool,
    depth: int | None = None,
    every_site: bool = False,
    budget: int | None = None,
) -> list[Step]:
    """The same, where `expand` gives the links of each symbol apart."""
    links: dict[Key, list[Link]] = {}
    best: dict[Key, Step | None] = dict.fromkeys(starts)
    exact = set(starts)
    sites: dict[Link, Step] = {}
    frontier: dict[Key, Step | None] = dict.fromkeys(sorted(starts))
    level, far_end = 0, Link._fields.index("source" if upward else "target")
    while frontier and level != depth and (budget is None or len(best) - len(starts) <= budget):
        level += 1
        links |= expand({key for key in frontier if key not in links})
        reached: dict[Key, Step | None] = {}
        for near, previous in frontier.items():
            is_possible = bool(previous and previous.possible)
            # Most links lead to a symbol that has a chain already, which they cannot better.
            settled: Container[object] = () if every_site else best if is_possible else exact
            for link in [link for link in links[near] if link[far_end] not in settled]:
                far, possible = link.source if upward else link.target, is_possible or bool(link.possible)
                if every_site and (link not in sites or sites[link].possible > possible):
                    sites[link] = Step(far, link, level, possible, previous)
                if far not in (best if possible else exact):
                    best[far] = reached[far] = Step(far, link, level, possible, previous)
                    exact.update(() if possible else (far,))
        frontier = reached
    return list(sites.values()) if every_site else [step for step in best.values() if step]


def hits(graph: Snapshot, steps: Collection[Step], *, upward: bool, limit: int | None = None) -> list[Hit]:
    """A hit for each step: nearest first, then production code, exact hits, and the order of the source."""
    graph.store.load(key for step in steps for key in (step.link.source, step.link.target))

    def order(step: Step) -> tuple[object, ...]:
        symbol, link = graph.store[step.key], step.link
        return step.depth, symbol.is_test, step.possible, graph.store.paths[link.file], link[1:3], symbol.id

    return list(map(hit_maker(graph, upward=upward), sorted(steps, key=order)[:limit]))


def made_by(graph: Snapshot, sources: Collection[Key], kind: str) -> list[Hit]:
    """The target of each edge of one kind that starts at one of these symbols."""
    steps = walk(
        sources, lambda keys: graph.outgoing(keys, [kind], True), upward=False, depth=1, every_site=True
    )
    return hits(graph, steps, upward=False)


def hit_maker(graph: Snapshot, *, upward: bool) -> Callable[[Step], Hit]:
    """Turns the steps of one walk into hits, whose chains share their edges."""
    # By identity, since hashing a step would walk its past. Holding the step keeps that identity its own.
    chains: dict[int, tuple[Step, tuple[Edge, ...]]] = {}

    def chain_to(step: Step | None) -> tuple[Edge, ...]:
        pending = []
        while step and id(step) not in chains:
            pending.append(step)
            step = step.previous
        chain = chains[id(step)][1] if step else ()
        for step in reversed(pending):
            edge = graph.edge(step.link)
            chain = (edge, *chain) if upward else (*chain, edge)
            chains[id(step)] = step, chain
        return chain

    def hit(step: Step) -> Hit:
        chain = chain_to(step)
        edge = chain[0] if upward else chain[-1]
        confidence = Confidence.POSSIBLE if step.possible else Confidence.EXACT
        symbol = graph.store[step.key]
        return Hit(symbol, edge.file, edge.line, step.depth, confidence, edge.kind, edge.reason, chain)

    return hit
