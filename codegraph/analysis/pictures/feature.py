"""One feature from left to right: pages, requests, routes, guards, handlers, calls and tables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Annotated

import attrs

from codegraph.analysis.locating.documents import words
from codegraph.analysis.parameters import About
from codegraph.analysis.pictures.record import Card, Picture, PictureBuilder, cited, route_card, symbol_card
from codegraph.analysis.pictures.starts import Start, find_start
from codegraph.analysis.pictures.wiring import RequestingPage, Wiring
from codegraph.analysis.question import question
from codegraph.analysis.running import started_by
from codegraph.analysis.snapshot import Snapshot
from codegraph.frameworks.rows import RouteRow
from codegraph.ids import Key, symbol_key
from codegraph.model import Confidence, Effect, EffectKind, Route, Symbol
from codegraph.plugin.findings import UNKNOWN_TEXT
from codegraph.store.reads import key_of

_HEADINGS = ("Pages", "Requests", "Routes", "Guards", "Handlers", "Calls", "Their calls", "Tables")


@question()
def feature(
    graph: Snapshot,
    start: Annotated[Route | Symbol | str, About("A page, request, route, guard, handler, call or table.")],
) -> Picture:
    """A picture of the routes that `start` takes part in, from the pages that request them to their tables.

    A page is the nearest component above a request, or a template that the route renders. The guards are all
    of a route's middleware. Test code is left out. Raises `InvalidArgument` if `start` leads to no route.
    """
    wiring = Wiring.of(graph)
    return _Feature(graph, wiring, find_start(graph, wiring, start)).picture()


class _Feature:
    """With several routes, each has one card for its guards, and only the calls that lead to a table."""

    def __init__(self, graph: Snapshot, wiring: Wiring, start: Start) -> None:
        self._graph, self._wiring, self._start = graph, wiring, start
        self._builder = PictureBuilder(*_HEADINGS)
        self._is_single = len(start.rows) == 1
        self._queries: dict[str, dict[str, list[Effect]]] = defaultdict(lambda: defaultdict(list))
        """By table, and then by the card that leads to them."""

    def picture(self) -> Picture:
        # A drawing has room for few routes, and those that something requests have the most to show.
        for row in sorted(self._start.rows, key=lambda row: row not in self._wiring.requests):
            route = self._wiring.routes[row]
            card = self._add("Routes", route_card(route))
            self._add_clients(row, card)
            self._add_server(row, route, card)
        self._add_tables()
        return self._builder.picture(self._start.title, self._remarks())

    def _add(self, heading: str, card: Card) -> str:
        is_start = card.feature == self._start.name
        return self._builder.add(heading, attrs.evolve(card, is_start=True) if is_start else card)

    def _add_symbol(self, heading: str, role: str, symbol: Symbol, line: int | None = None) -> str:
        return self._add(heading, symbol_card(role, symbol, line, feature=symbol.id))

    def _add_clients(self, row: RouteRow, route: str) -> None:
        start, wanted = self._start, set(words(f"{row.path} {row.handler.rpartition('::')[2]}").split())
        pages: list[tuple[RequestingPage, str]] = []
        for request in sorted(
            self._wiring.requests.get(row, ()), key=lambda x: not self._wiring.pages[x.owner]
        ):
            if start.requesters and request.owner not in start.requesters:
                continue
            owner = self._graph.store[symbol_key(request.owner)]
            is_page = self._wiring.is_page(owner) and start.page in (None, owner)
            place = ("Pages", "page") if is_page else ("Requests", "request")
            card = self._add_symbol(*place, owner, request.line)
            self._builder.connect(card, route, f"requests {request.text}")
            above = self._wiring.pages[request.owner]
            if start.page and start.page != owner:
                above = [p for p in above if p.symbol == start.page] or [
                    RequestingPage(start.page, start.page.line, True)
                ]
            pages += [] if is_page else [(page, card) for page in above]
        # Many components may share one hook, and the one that is named like the route is the likeliest.
        pages.sort(key=lambda x: (x[0].possible, -len(wanted & set(words(x[0].symbol.name).split()))))
        for page, card in pages:
            source = self._add_symbol("Pages", "page", page.symbol, page.line)
            self._builder.connect(source, card, "leads to", page.possible)
        for each in self._wiring.effects(row, symbol_key(row.handler), EffectKind.TEMPLATE):
            if each.text != UNKNOWN_TEXT and not start.requesters:
                template = Card(each.text, "page", each.text, "template", each.file, each.line, each.symbol)
                self._builder.connect(self._add("Pages", template), route, "is rendered for")

    def _add_server(self, row: RouteRow, route: Route, card: str) -> None:
        doubted = route.confidence is Confidence.POSSIBLE
        handler, guards = self._add_symbol("Handlers", "handler", route.handler), self._add_guards(route)
        for guard in guards.values():
            self._builder.connect(card, guard, "runs", doubted)
            self._builder.connect(guard, handler, "runs before", doubted)
        if not guards:
            self._builder.connect(card, handler, "runs", doubted)
        seen = self._add_calls(row, key_of(route.handler), handler, "Calls")
        # A table is joined to a guard or a hook only if nothing else in the route's picture leads to it.
        for key in started_by(row):
            tables = self._wiring.tables(row, key) - seen
            self._note_queries(row, key, guards.get(key, handler), tables)
            seen |= tables

    def _add_guards(self, route: Route) -> dict[Key, str]:
        guards = route.middleware
        if self._is_single or not guards:
            return {key_of(guard): self._add_symbol("Guards", "guard", guard) for guard in guards}
        ours = [guard for guard in guards if guard.file] or guards
        shown = next((guard for guard in guards if guard.id == self._start.name), ours[-1])
        about = "\n".join(guard.id for guard in guards)
        card = symbol_card("guard", shown, id=route_card(route).id, feature=shown.id, about=about)
        if len(guards) > 1:
            card = attrs.evolve(card, detail=f"and {len(guards) - 1} more")
        return dict.fromkeys(map(key_of, guards), self._add("Guards", card))

    def _add_calls(self, row: RouteRow, caller: Key, card: str, heading: str) -> set[str]:
        """Those that lead to a table come first. Gives the tables that are now joined to the caller."""
        links = self._wiring.calls.get(caller, [])
        tables = {link.target: self._wanted(self._wiring.tables(row, link.target)) for link in links}
        for link in sorted(links, key=lambda link: not tables[link.target]):
            symbol = self._graph.store[link.target]
            if not (self._is_single or tables[link.target] or symbol.id == self._start.name):
                continue
            call = self._add_symbol(heading, "call", symbol)
            self._builder.connect(card, call, f"calls, at line {link.line},", bool(link.possible))
            # A handler that only hands the request on says nothing of the feature.
            opens = self._is_single and len(links) == 1 and heading == "Calls"
            seen = self._add_calls(row, link.target, call, "Their calls") if opens else set()
            self._note_queries(row, link.target, call, tables[link.target] - seen)
        own = [x for x in self._wiring.effects(row, caller, EffectKind.SQL) if key_of(x.symbol) == caller]
        self._note(own, card, self._wiring.tables(row, caller))
        return {table for each in (*tables.values(), *(query.tables for query in own)) for table in each}

    def _wanted(self, tables: set[str]) -> set[str]:
        return tables & {self._start.table} if self._start.table else tables

    def _note_queries(self, row: RouteRow, key: Key, card: str, tables: set[str]) -> None:
        self._note(self._wiring.effects(row, key, EffectKind.SQL), card, tables)

    def _note(self, queries: Iterable[Effect], card: str, tables: set[str]) -> None:
        wanted = self._wanted(tables)
        for query in queries:
            for table in wanted.intersection(query.tables):
                self._queries[table][card].append(query)

    def _add_tables(self) -> None:
        every = {
            table: [x for each in cards.values() for x in each] for table, cards in self._queries.items()
        }
        written = {table for table, queries in every.items() if any(table in x.writes for x in queries)}
        for table in sorted(
            every, key=lambda table: (table not in written, -len(self._queries[table]), table)
        ):
            home = self._wiring.homes.get(table) or every[table][0]
            detail = "written" if table in written else "read"
            card = Card(table, "table", table, detail, home.file, home.line, None, f"table {table}")
            target = self._add("Tables", card)
            for source, queries in self._queries[table].items():
                best = min(queries, key=lambda x: (table not in x.writes, x.confidence))
                label = f"{'writes' if table in best.writes else 'reads'}, at {cited(best.file, best.line)},"
                self._builder.connect(source, target, label, best.confidence is Confidence.POSSIBLE)

    def _remarks(self) -> Iterator[str]:
        rows = self._start.rows
        if not any(row in self._wiring.requests for row in rows) and not self._builder.columns["Pages"]:
            yield "No production code in the repository is seen to request this."
        if any(row.incomplete for row in rows):
            yield "There may be more guards: some middleware could not be read."
        if any(row.possible for row in rows):
            yield "A route that nothing is seen to serve may lack a prefix."
