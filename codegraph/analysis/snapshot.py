"""One consistent view of the graph, with dispatch expanded. It lives for one question."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar

from codegraph.analysis import arguments
from codegraph.analysis.dispatch import Dispatch, closure
from codegraph.analysis.kinds import CALLABLES, TYPES
from codegraph.errors import DamagedIndex, StaleFile
from codegraph.frameworks.rows import RouteRow
from codegraph.ids import Key, symbol_key
from codegraph.model import Confidence, Edge, EdgeKind, Symbol, SymbolKind, Trait
from codegraph.store.findings import Findings
from codegraph.store.memory import lasting
from codegraph.store.reads import GraphReader, Link, key_of
from codegraph.store.texts import Texts

if TYPE_CHECKING:
    from codegraph.evidence.observations import Observations
    from codegraph.graph import Graph
    from codegraph.indexing import Index

Answer = TypeVar("Answer")


class Snapshot:
    """What analyses read. Links come back sorted by site, one for each site and target."""

    def __init__(self, index: Index, connection: sqlite3.Connection, owner: Graph | None = None) -> None:
        self.index, self._owner = index, owner
        self.memory = index.memory
        self.store = GraphReader(connection, self.memory)
        self.findings = Findings(connection)
        self.texts = Texts(connection)
        self.dispatch = Dispatch(self.store)
        self.language = cache(index.language)
        """The language of a source file."""

    @property
    def owner(self) -> Graph:
        """The graph that was asked. It holds the user's data, such as notes."""
        assert self._owner
        return self._owner

    @cached_property
    def observed(self) -> Observations:
        """What real runs showed."""
        from codegraph.evidence.observations import Observations

        return Observations.of(self)

    @lasting
    def route_rows(self) -> Sequence[RouteRow]:
        """The stored routes, in order."""
        return self.findings.routes()

    @lasting
    def started(self) -> set[Key]:
        """The handlers and middleware of routes, and the other functions that a framework starts."""
        ids = {id for route in self.route_rows for id in route.functions}
        return {symbol_key(id) for id in (*ids, *(entry.handler for entry in self.findings.entries()))}

    def edge_kinds(self, kind: Iterable[str] | None) -> list[str] | None:
        """A checked `kind` argument. Plugins may have added kinds, so the graph has the last word."""
        if kind is None:
            return None
        kinds, known = arguments.texts("kind", kind), {*map(str, EdgeKind)}
        if not known.issuperset(kinds):
            known.update(self.store.count("edges", "kind"))
        return [arguments.choice("kind", each, sorted(known)) for each in kinds]

    @lasting
    def test_cases(self) -> set[Key]:
        """Every test case."""
        return self.store.having(Trait.TEST, is_test=[True]) - self.store.having(Trait.SUITE)

    @lasting
    def known_outside(self) -> set[Key]:
        """The types whose methods outside code may call: those with an unread base, and their mixins."""
        bases, dispatch = self.dispatch.bases, self.dispatch
        named = self.store.load({base for each in bases.values() for base in each})
        # A base that is a variable, or what a function returns, may be any class.
        unread = [key for key, base in named.items() if base.kind not in TYPES]
        unread += [symbol_key(site.source) for site in self.store.unresolved(kind=[EdgeKind.EXTENDS])]
        return closure(closure(unread, dispatch.subtypes), bases)

    def extending_outside(self, symbols: Mapping[Key, Symbol]) -> set[Key]:
        """The methods among these that call an outside one of their own name, as overrides do."""
        methods = [
            key
            for key, symbol in symbols.items()
            if symbol.kind is SymbolKind.METHOD and self.store.parent(key) in self.known_outside
        ]
        calls = self.store.external_targets(source=methods, kind=[EdgeKind.CALLS])
        return {key for key, name in calls if name.endswith(f".{symbols[key].name}")}

    def incoming(self, keys: Collection[Key], kinds: Collection[str] | None, possible: bool) -> list[Link]:
        """The links into these symbols."""
        links = self.store.links(target=keys, kind=kinds, possible=None if possible else [False])
        if possible:
            links += [*self.dispatch.into(keys, kinds), *_observed(self.observed.calls_into, keys, kinds)]
        return _distinct(links)

    def users(self, keys: Collection[Key], possible: bool) -> list[Link]:
        """The first link of each kind from each user of these symbols. Later walks find them read."""
        known: dict[Key, list[Link]] = self.memory.setdefault(("users", possible), {})
        unread: dict[Key, list[Link]] = {key: [] for key in keys if key not in known}
        if unread:
            first: dict[tuple[object, ...], Link] = {}
            links = self.store.links(target=unread, possible=None if possible else [False])
            for link in sorted([*links, *self.dispatch.into(unread, None)] if possible else links):
                if first.setdefault(link[3:7], link) is link:
                    unread[link.target].append(link)
            known.update(unread)
        observed = _observed(self.observed.calls_into, keys, None) if possible else []
        return [link for key in keys for link in known[key]] + observed

    def outgoing(
        self, keys: Collection[Key] | None, kinds: Collection[str] | None, possible: bool
    ) -> list[Link]:
        """The links out of these symbols, or out of all."""
        links = self.store.links(source=keys, kind=kinds, possible=None if possible else [False])
        if possible:
            links += [*self.dispatch.from_links(links), *_observed(self.observed.calls_from, keys, kinds)]
        return _distinct(links)

    def edges(self, links: Collection[Link]) -> list[Edge]:
        """The public form of links."""
        self.store.load(key for link in links for key in (link.source, link.target))
        return [self.edge(link) for link in links]

    def edge(self, link: Link) -> Edge:
        """The public form of a link."""
        target = self.store[link.target]
        return Edge(
            self.store[link.source].id,
            target.id,
            str(link.kind),
            self.store.paths[link.file],
            link.line,
            link.column,
            Confidence.POSSIBLE if link.possible else Confidence.EXACT,
            str(link.reason),
            target.kind is SymbolKind.EXTERNAL,
        )

    def ancestors(self, symbol: Symbol) -> list[Symbol]:
        """The symbols around a symbol, from its parent to its module."""
        return [self.store[key] for key in self.store.ancestors(key_of(symbol))]

    def is_local(self, symbol: Symbol) -> bool:
        """Whether a symbol is defined inside a function. What a function exports is a property of it."""
        chain = [symbol, *self.ancestors(symbol)]
        return any(outer.kind in CALLABLES and not inner.exported for inner, outer in pairwise(chain))

    def has_outside_base(self, member: Symbol) -> bool:
        """Whether a member's type inherits from an outside one, whose members are mostly unknown."""
        return bool(self.store.externals(closure([symbol_key(member.parent or "")], self.dispatch.bases)))

    def with_members(self, symbols: Iterable[Symbol]) -> dict[Key, Symbol]:
        """The symbols and all that is defined inside them. A file holds all that it declares."""
        found = {key_of(symbol): symbol for symbol in symbols}
        files = {key for key, symbol in found.items() if symbol.kind is SymbolKind.MODULE}
        level = found.keys() - files
        found |= self.store.symbols(file=files)
        while level:
            members = self.store.symbols(parent=level)
            level = members.keys() - found.keys()
            found |= members
        return found


@contextmanager
def reading(index: Index, owner: Graph | None = None) -> Iterator[Snapshot]:
    """A snapshot that no refresh, in any thread or process, changes."""
    with index.database.reading() as connection:
        yield Snapshot(index, connection, owner)


def recovering(index: Index, ask: Callable[[], Answer]) -> Answer:
    """The answer, after a refresh if asking meets a changed file or a damaged index."""
    try:
        return ask()
    except (StaleFile, DamagedIndex):
        index.refresh()
    return ask()


def asking(index: Index, question: Callable[[Snapshot], Answer]) -> Answer:
    """The answer from one snapshot, with the recovery of `recovering`."""

    def ask() -> Answer:
        with reading(index) as graph:
            return question(graph)

    return recovering(index, ask)


def _observed(
    calls: Mapping[Key, list[Link]], keys: Collection[Key] | None, kinds: Collection[str] | None
) -> list[Link]:
    if not calls or not (kinds is None or EdgeKind.CALLS in kinds):
        return []
    return sorted(link for key in (calls if keys is None else keys) for link in calls.get(key, ()))


def _distinct(links: list[Link]) -> list[Link]:
    """An exact link sorts before a possible one with the same site and target, and hides it."""
    first: dict[tuple[object, ...], Link] = {}
    for link in sorted(links):
        first.setdefault(link[:6], link)
    return list(first.values())
