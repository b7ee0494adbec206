"""The routes that lack a guard. A name that means nothing is an error, since every route would lack it."""

from collections.abc import Iterable

from codegraph.analysis.calls import along_calls
from codegraph.analysis.lookup import find
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import walk
from codegraph.frameworks.rows import RouteRow
from codegraph.ids import Key, symbol_key
from codegraph.store.reads import key_of


def unguarded(graph: Snapshot, rows: list[RouteRow], guards: Iterable[str]) -> list[RouteRow]:
    """Those of the routes that run none of the guards."""
    middleware = {id for row in graph.route_rows for id in _before(row)}
    listed: set[str] = set()
    callers: set[Key] = set()
    for guard in guards:
        named = {id for id in middleware if _is_named(id, guard)}
        if not named:
            # A file stands for the middleware that it holds, which may have no name of its own.
            symbol = find(graph, guard)
            named = {id for id in middleware if symbol.id in (id, id.partition("::")[0])}
        if not named:
            # Some applications have no middleware, and call their check in each handler.
            steps = walk([key_of(symbol)], along_calls(graph, upward=True, possible=False), upward=True)
            callers.update(step.key for step in steps)
        listed |= named
    return [
        row
        for row in rows
        if listed.isdisjoint(_before(row)) and callers.isdisjoint(map(symbol_key, row.functions))
    ]


def _before(row: RouteRow) -> tuple[str, ...]:
    return *row.middleware, *row.hooks


def _is_named(id: str, guard: str) -> bool:
    """By its id or its last names. A class stands for the method through which it guards."""
    name = id.rpartition("::")[2].partition("(")[0]
    owner = name.rpartition(".")[0] if "::" in id else ""
    return id == guard or any(f".{each}".endswith(f".{guard}") for each in (name, owner))
