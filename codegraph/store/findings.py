"""The tables of the application: findings as files gave them, and the rows that joining them gives."""

import json
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import msgspec

from codegraph.frameworks.names import SEPARATOR
from codegraph.frameworks.rows import (
    BY_NAME,
    NAMED,
    PRIORITY,
    TABLE,
    EffectRow,
    EntryRow,
    RouteRow,
    without_outranked,
    without_vague_twins,
)
from codegraph.ids import symbol_key
from codegraph.model import EdgeKind, Reason
from codegraph.plugin.findings import Finding
from codegraph.resolve.engine.invalidation import SUBJECT_SHIFT, subject_of
from codegraph.resolve.engine.records import Resolution
from codegraph.store.ledger import EdgeOrigin, Reads
from codegraph.store.read_groups import ReadGroups
from codegraph.store.reads import split_list

ROUTES = ""
"""In place of a path: the one unit of joining that holds all routes. Each file's effects are another."""

_Row = TypeVar("_Row", RouteRow, EntryRow, EffectRow)
_EACH = "(SELECT value FROM json_each(?))"
_READERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(
        ("middleware", "receivers", "patterns", "order", "aliases", "hooks", "verbs"), split_list
    ),
    **dict.fromkeys(("possible", "subtree", "falls_through", "incomplete"), bool),
}
_decode = msgspec.msgpack.Decoder(list[Finding]).decode


def demand_read(receiver: str) -> int:
    """Stands for the uses of a function or field, among the keys that a unit of joining has read."""
    if "::" in receiver:
        return symbol_key(receiver) & 0xFFFFFFFF
    return subject_of(receiver.rpartition("#")[0]) >> SUBJECT_SHIFT


class Findings:
    """Those tables as one connection sees them."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute, self._insert = connection.execute, connection.executemany
        self._groups = ReadGroups(connection)

    def encoded_routing(self, paths: Collection[str]) -> dict[str, bytes]:
        """The findings about routers of those of the files that have any."""
        query = f"SELECT path, routing FROM findings WHERE length(routing) AND path IN {_EACH}"
        return dict(self._execute(query, _list(paths)))

    def routing(self) -> list[Finding]:
        """All findings about routers."""
        rows = self._execute("SELECT routing FROM findings WHERE length(routing) ORDER BY path")
        return [finding for (data,) in rows for finding in _decode(data)]

    def others(self, paths: Collection[str]) -> dict[str, list[Finding]]:
        """The entries and effects of those of the files that have any."""
        query = f"SELECT path, others FROM findings WHERE length(others) AND path IN {_EACH} ORDER BY path"
        return {path: _decode(data) for path, data in self._execute(query, _list(paths))}

    def touched(self, paths: Collection[str]) -> set[int]:
        """The `demand_read` of all that these files may call or write, and of their overriding methods."""
        query = f"SELECT DISTINCT iif(kind = 'overrides', source, target) FROM edges WHERE file IN {_EACH}"
        found = {key & 0xFFFFFFFF for (key,) in self._execute(query, _list(map(symbol_key, paths)))}
        query = f"SELECT subjects FROM reads WHERE origin = {EdgeOrigin.RESOLVED} AND path IN {_EACH}"
        for (subjects,) in self._execute(query, _list(paths)):
            found.update(memoryview(subjects).cast("I"))
        return found | self._groups.subjects_within(found) | {demand_read(f"{path}#") for path in paths}

    def users(self, receivers: Collection[str]) -> dict[str, set[str]]:
        """For each file, those of these functions that it calls, and of these fields that it writes."""
        query = f"""
            SELECT DISTINCT f.path, e.target FROM edges e CROSS JOIN files f ON f.key = e.file
            WHERE e.target IN {_EACH} AND e.kind IN ('calls', 'instantiates', 'writes')
                AND e.origin = {EdgeOrigin.RESOLVED}
        """
        names = {symbol_key(receiver): receiver for receiver in receivers}
        users = defaultdict(set)
        for path, key in self._execute(query, _list(names)):
            users[path].add(names[key])
        for receiver in receivers:
            if "::" not in receiver:
                # A function with no symbol has no edges. Whoever calls it has read its file.
                for path in (receiver.rpartition("#")[0], *self._readers_of(demand_read(receiver))):
                    users[path].add(receiver)
        return users

    def _readers_of(self, subject: int) -> Iterator[str]:
        query = f"SELECT path FROM reads WHERE origin = {EdgeOrigin.RESOLVED} AND instr(subjects, ?)"
        groups = self._groups.holding([subject], SUBJECT_SHIFT)
        for each in (subject, *[key >> SUBJECT_SHIFT for key in groups]):
            yield from (path for (path,) in self._execute(query, (array("I", [each]).tobytes(),)))

    def overridden(self, receivers: Collection[str]) -> dict[str, list[str]]:
        """The methods of the repository through which each of these may be called."""
        query = f"""
            SELECT DISTINCT e.source, s.id FROM edges e CROSS JOIN symbols s ON s.key = e.target
            WHERE e.source IN {_EACH} AND e.kind = 'overrides' ORDER BY s.id
        """
        names = {symbol_key(receiver): receiver for receiver in receivers}
        bases = defaultdict(list)
        for key, base in self._execute(query, _list(names)):
            bases[names[key]].append(base)
        return bases

    def passes(self, path: str) -> dict[str, list[Finding]]:
        """What a file is already known to hand over, by `Passed.name`."""
        rows = self._execute("SELECT passed, findings FROM passes WHERE path = ?", (path,))
        return {name: _decode(data) for name, data in rows}

    def put_passes(self, path: str, passes: dict[str, list[Finding]], answer: Resolution) -> None:
        """Keep these until the file is resolved again, as it will be once any of their reads changes."""
        self._groups.add(answer.read_groups)
        rows = [(path, name, msgspec.msgpack.encode(found)) for name, found in passes.items()]
        self._insert("REPLACE INTO passes VALUES (?, ?, ?)", rows)
        for (known,) in self._execute(
            f"SELECT keys FROM reads WHERE origin = {EdgeOrigin.RESOLVED} AND path = ?", (path,)
        ).fetchall():
            both = Reads.of({*memoryview(known).cast("Q"), *answer.reads})
            self._execute(f"REPLACE INTO reads VALUES ({EdgeOrigin.RESOLVED}, ?, ?, ?)", (path, *both))

    def put_demands(self, unit: str, reads: Collection[int]) -> None:
        """Note what joining a unit read."""
        self._execute(f"DELETE FROM reads WHERE origin = {EdgeOrigin.JOINED} AND path = ?", (unit,))
        if reads:
            self._execute(
                f"INSERT INTO reads VALUES ({EdgeOrigin.JOINED}, ?, ?, ?)", (unit, *Reads.of(reads))
            )

    def routes(self) -> list[RouteRow]:
        """The stored routes, in order."""
        query = "SELECT f.path, r.* FROM routes r CROSS JOIN files f ON f.key = r.file"
        kinds = [_READERS.get(name, lambda value: value) for name in RouteRow._fields[1:]]
        rows = [
            RouteRow(path, *[read(value) for read, value in zip(kinds, values, strict=True)])
            for path, _, *values in self._execute(query)
        ]
        return self._cited(rows, [row.handler for row in rows])

    def entries(self) -> list[EntryRow]:
        """The stored entry points, in order."""
        query = """
            SELECT DISTINCT f.path, line, col, kind, name, handler, framework
            FROM entries e CROSS JOIN files f ON f.key = e.file
        """
        rows = list(map(EntryRow._make, self._execute(query)))
        if any("::" not in row.handler for row in rows):
            # A handler that is no id may be a name that its framework gives to a symbol.
            named = {(r.framework, r.text.partition(SEPARATOR)[2]): r.method for r in self.effects([NAMED])}
            rows = [
                row._replace(handler=named.get((row.framework, row.handler), row.handler)) for row in rows
            ]
        return self._cited(rows, [row.handler for row in rows])

    def effects(self, kinds: Collection[str]) -> list[EffectRow]:
        """The stored effects of these kinds, in order."""
        query = f"""
            SELECT DISTINCT f.path, line, col, owner, kind, text, method, framework, possible
            FROM effects e CROSS JOIN files f ON f.key = e.file WHERE kind IN {_EACH}
        """
        rows = without_vague_twins(list(map(EffectRow._make, self._execute(query, _list(kinds)))))
        if rows and TABLE in kinds:
            rows = without_outranked(rows, self.effects([PRIORITY]))
        return self._cited(rows, [row.owner for row in rows])

    def _cited(self, rows: list[_Row], symbols: list[str]) -> list[_Row]:
        """The rows in order. One with line 0 gets that of its symbol, if that lies in the same file."""
        wanted = {symbol_key(id) for row, id in zip(rows, symbols, strict=True) if not row.line}
        query = f"SELECT id, line FROM symbols WHERE key IN {_EACH}"
        lines = dict(self._execute(query, _list(wanted))) if wanted else {}
        return sorted(
            row if row.line else row._replace(line=lines.get(id, 1) if id.startswith(f"{row.file}::") else 1)
            for row, id in zip(rows, symbols, strict=True)
        )

    def put_routes(self, routes: Sequence[RouteRow]) -> None:
        """Replace all routes."""
        self._execute("DELETE FROM routes")
        marks = ", ".join("?" * len(RouteRow._fields))
        self._insert(f"INSERT INTO routes VALUES ({marks})", map(_stored, routes))

    def put_others(self, unit: str, entries: Sequence[EntryRow], effects: Sequence[EffectRow]) -> None:
        """Replace the entry points and effects that one file's findings give."""
        for table, rows in (("entries", entries), ("effects", effects)):
            self._execute(f"DELETE FROM {table} WHERE unit = ?", (unit,))
            if rows:
                marks = ", ".join("?" * len(rows[0]))
                self._insert(f"INSERT INTO {table} VALUES (?, {marks})", [(unit, *_stored(r)) for r in rows])

    def requesting_files(self, units: Collection[str] | None = None) -> set[str]:
        """The files where the requests are cited that the findings of these files, or of all, give."""
        cited = "SELECT file FROM effects WHERE kind = 'request'"
        cited += "" if units is None else f" AND unit IN {_EACH}"
        rows = self._execute(
            f"SELECT path FROM files WHERE key IN ({cited})", () if units is None else _list(units)
        )
        return {path for (path,) in rows}

    def test_code(self, ids: Iterable[str]) -> set[str]:
        """Those of these symbols that are test code."""
        query = f"SELECT id FROM symbols WHERE is_test AND key IN {_EACH}"
        return {id for (id,) in self._execute(query, _list(map(symbol_key, set(ids))))}

    def put_requests(self, files: Collection[str], links: Iterable[tuple[EffectRow, str]]) -> None:
        """Replace these files' edges from a request to each function of the repository that it may run."""
        self._remove_edges(files, Reason.URL)
        rows = {
            (symbol_key(r.file), symbol_key(r.owner), r.line, r.column, symbol_key(id)) for r, id in links
        }
        statement = f"""
            INSERT INTO edges SELECT ?, {EdgeOrigin.JOINED}, ?, key,
                '{EdgeKind.REQUESTS}', ?, ?, 1, 'url', NULL, 0
            FROM symbols WHERE key = ?
        """
        self._insert(statement, sorted(rows))

    def has_names(self, units: Collection[str]) -> bool:
        """Whether the findings of any of these files give or use a name."""
        query = f"SELECT 1 FROM effects WHERE unit IN {_EACH} AND kind IN ('{NAMED}', '{BY_NAME}')"
        return self._execute(query, _list(units)).fetchone() is not None

    def name_rows(self) -> set[EffectRow]:
        """The rows that give and use names, with line 0 where they are cited at a symbol."""
        query = f"""
            SELECT ifnull(f.path, ''), line, col, owner, kind, text, method, framework, possible
            FROM effects e LEFT JOIN files f ON f.key = e.file WHERE kind IN ('{NAMED}', '{BY_NAME}')
        """
        return set(map(EffectRow._make, self._execute(query)))

    def top_level(self, name: str) -> list[tuple[str, str]]:
        """The dotted name and the id of each top-level symbol called `name`."""
        query = """
            SELECT m.qualified_name || '.' || s.name, s.id
            FROM symbols s CROSS JOIN symbols m ON m.key = s.file WHERE s.name = ? AND s.parent = s.file
        """
        return self._execute(query, (name,)).fetchall()

    def put_links(self, files: Collection[str], links: Iterable[tuple[EffectRow, str]]) -> None:
        """Replace these files' edges from the use of a name to each symbol that goes by it."""
        self._remove_edges(files, Reason.NAMED)
        rows = {
            (symbol_key(r.file), r.method, r.line, r.column, symbol_key(r.owner), symbol_key(id))
            for r, id in links
        }
        statement = f"""
            INSERT INTO edges SELECT ?, {EdgeOrigin.JOINED}, s.key, t.key,
                ?, ?, ?, 1, '{Reason.NAMED}', NULL, 0
            FROM symbols s, symbols t WHERE s.key = ? AND t.key = ?
        """
        self._insert(statement, sorted(rows))

    def _remove_edges(self, files: Collection[str], reason: Reason) -> None:
        statement = f"DELETE FROM edges WHERE origin = {EdgeOrigin.JOINED} AND reason = ? AND file IN {_EACH}"
        self._execute(statement, (reason.value, *_list(map(symbol_key, files))))


def _stored(row: tuple[Any, ...]) -> tuple[Any, ...]:
    return symbol_key(row[0]), *["\x1f".join(part) if type(part) is tuple else part for part in row[1:]]


def _list(values: Iterable[object]) -> tuple[str]:
    return (json.dumps(list(values)),)
