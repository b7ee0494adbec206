"""The tables that SQL texts name and ORM models map to, with the code that reads and writes each."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated

import attrs

from codegraph.analysis import sql
from codegraph.analysis.effects import effects_in
from codegraph.analysis.parameters import About
from codegraph.analysis.question import Topic, question
from codegraph.analysis.routes import public
from codegraph.analysis.running import routes_causing
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed
from codegraph.frameworks.rows import QUERY, TABLE, EffectRow
from codegraph.model import Effect, EffectKind, Route, Symbol
from codegraph.plugin.findings import UNKNOWN_TEXT
from codegraph.results import Results


@attrs.frozen
class DatabaseTable(Displayed):
    """A table by its real name, cited at its model or else where it is first named.

    `routes` are the production routes that can run one of its `queries`; `writing_routes`, one that writes.
    """

    name: str
    model: Symbol | None
    file: str
    line: int
    readers: tuple[Symbol, ...]
    writers: tuple[Symbol, ...]
    routes: tuple[Route, ...]
    writing_routes: tuple[Route, ...]
    queries: tuple[Effect, ...] = attrs.field(repr=False)


@question(Topic.APPLICATION, "", "user")
def tables(
    graph: Snapshot,
    name: Annotated[str, About("Only the table of this name.", positional=True)] | None = None,
) -> Results[DatabaseTable]:
    """The database tables, each with its model, its readers and writers, and the routes that use it."""
    declared = [row for row in graph.findings.effects([TABLE]) if row.text != UNKNOWN_TEXT]
    symbols = graph.store.named(row.owner for row in declared)
    homes: dict[str, EffectRow] = {}
    for row in sorted(declared, key=lambda row: (symbols[row.owner].is_test, row.method != row.owner)):
        homes.setdefault(row.text, row)
    queries: dict[str, list[Effect]] = defaultdict(list)
    # `trace` asks about every name, so a table that no text holds costs no parsing of SQL.
    texts = [row.text for row in (*declared, *graph.findings.effects([QUERY, EffectKind.SQL]))]
    if name and not any(name.rpartition(".")[2].lower() in text.lower() for text in texts):
        return Results()
    for effect in effects_in(graph, [EffectKind.SQL]):
        for table in effect.tables:
            queries[table].append(effect)
    every = (homes.keys() | queries.keys()) - {UNKNOWN_TEXT}
    names = sorted(table for table in every if name is None or sql.is_table_named(table, name))
    rows = [row for row in graph.route_rows if not row.unreachable] if names else []
    causing = routes_causing(graph, rows)

    def running(effects: Iterable[Effect]) -> tuple[Route, ...]:
        found = public(graph, causing(effects))
        return tuple([route for route in found if not route.is_test])

    found: Results[DatabaseTable] = Results()
    for table in names:
        home, own = homes.get(table), queries[table]
        writes = [effect for effect in own if table in effect.writes]
        found.append(
            DatabaseTable(
                table,
                symbols[home.owner] if home and home.method == home.owner else None,
                (home or own[0]).file,
                (home or own[0]).line,
                tuple(dict.fromkeys(effect.symbol for effect in own if table not in effect.writes)),
                tuple(dict.fromkeys(effect.symbol for effect in writes)),
                running(own),
                running(writes),
                tuple(own),
            )
        )
    unknown = len(queries.get(UNKNOWN_TEXT, ()))
    return found.remarking(bool(unknown) and f"{unknown} queries name a table that is not constant.")
