"""What a test's HTTP request runs beyond the edges that it has.

A request by a route's name runs that route's middleware. A request to a method of a view runs the hooks of
its class. And a request whose URL is not known may go to any route.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache

from codegraph.analysis.dispatch import closure
from codegraph.analysis.entries import carriers
from codegraph.analysis.snapshot import Snapshot
from codegraph.frameworks.rows import NAMED
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, EffectKind, Reason
from codegraph.plugin.findings import UNKNOWN_TEXT, URL_NAMES
from codegraph.store.memory import lasting
from codegraph.store.reads import Link


class RequestsOfTests:
    """Possible links from the requests of test code, with no edge behind them."""

    def __init__(self, graph: Snapshot) -> None:
        self._graph, self.memory = graph, graph.memory

    def into(self, keys: Collection[Key]) -> list[Link]:
        """The links to these symbols."""
        links = [link for key in keys for link in self._onward.get(key, ())]
        served = [key for key in keys if key in self._served] if self._unread else []
        return links + [request._replace(target=key) for key in served for request in self._unread]

    def out_of(self, keys: Collection[Key] | None) -> list[Link]:
        """The links from these symbols, or one to each symbol that any request may run."""
        links = [
            link for group in self._onward.values() for link in group if keys is None or link.source in keys
        ]
        unread = self._unread[:1] if keys is None else [link for link in self._unread if link.source in keys]
        return links + [request._replace(target=key) for request in unread for key in self._served]

    @lasting
    def _unread(self) -> list[Link]:
        """The first request of each test function whose URL is wholly unknown. It has no target yet."""
        rows = [row for row in self._graph.findings.effects([EffectKind.REQUEST]) if row.text == UNKNOWN_TEXT]
        first = {symbol_key(row.owner): row for row in reversed(rows)}
        return [
            Link(
                symbol_key(row.file),
                row.line,
                row.column,
                key,
                0,
                EdgeKind.REQUESTS,
                True,
                Reason.UNKNOWN_URL,
            )
            for key, symbol in self._graph.store.load(first).items()
            if symbol.is_test and (row := first[key])
        ]

    @lasting
    def _served(self) -> set[Key]:
        """The production code that some request starts."""
        graph = self._graph
        ids = {id for route in graph.route_rows for id in (route.handler, *route.middleware)}
        ids |= {row.method for row in graph.findings.effects([NAMED]) if row.text.startswith(URL_NAMES)}
        found = graph.store.load(map(symbol_key, ids))
        classes = {graph.store.parent(key) for key, symbol in found.items() if symbol.kind == "method"}
        found |= graph.store.load(filter(None, classes))
        return {key for key, symbol in found.items() if symbol.parent and not symbol.is_test}

    @lasting
    def _onward(self) -> dict[Key, list[Link]]:
        links = defaultdict(list)
        for link in self._onward_links():
            if self._graph.store[link.source].is_test:
                links[link.target].append(link)
        return links

    def _onward_links(self) -> Iterator[Link]:
        store, routes = self._graph.store, self._graph.route_rows
        handlers = store.load(symbol_key(route.handler) for route in routes)
        views = {key: store.parent(key) or 0 for key, symbol in handlers.items() if symbol.kind == "method"}
        run_with = cache(self._run_with)
        guards: dict[Key, set[Key]] = defaultdict(set)
        for route in routes:
            handler = symbol_key(route.handler)
            for key in (handler, views.get(handler, handler)):
                guards[key].update(store.load(map(symbol_key, route.middleware)))
        for link in store.links(target=guards, kind=[EdgeKind.LINKS, EdgeKind.REQUESTS]) if routes else ():
            if link.kind == EdgeKind.LINKS:
                yield from (link._replace(target=guard) for guard in guards[link.target])
            elif link.target in views:
                yield from (link._replace(target=key) for key in run_with(views[link.target]))

    def _run_with(self, view: Key) -> list[Key]:
        """A framework's base class may use all of a view. In a plain controller, handlers are apart."""
        graph = self._graph
        if view in graph.known_outside:
            return [view]
        members = graph.store.symbols(parent=closure([view], graph.dispatch.bases))
        return [key for key in carriers(graph, members) if key not in graph.started]
