"""The tables of the application: findings as files gave them, and the rows that joining them gives."""

import functools
import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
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
from codegraph.store import bulk
from codegraph.store.ledger import EdgeOrigin, Ledger, Reads
from codegraph.store.read_groups import ReadGroups
from codegraph.store.reads import UNCOUNTED, split_list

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
_EFFECT = "ifnull(f.path, ''), line, col, owner, kind, text, method, framework, possible"
_TOP_LEVEL = """
    SELECT m.qualified_name || '.' || s.name, s.id
    FROM symbols s CROSS JOIN symbols m ON m.key = s.file WHERE s.parent = s.file
"""
_decode = msgspec.msgpack.Decoder(list[Finding]).decode


def demand_read(receiver: str) -> int:
    """Stands for the uses of a function or field, among the keys that a unit of joining has read."""
    if "::" in receiver:
        return symbol_key(receiver) & 0xFFFFFFFF
    return subject_of(receiver.rpartition("#")[0]) >> SUBJECT_SHIFT


class Findings:
    """Those tables as one connection sees them."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute, self._execute_each = connection.execute, connection.executemany
        self._insert = functools.partial(bulk.insert, connection)
        self._groups, self._ledger = ReadGroups(connection), Ledger(connection)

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

    def lines_using(self, receivers: Collection[str]) -> dict[str, set[int]]:
        """For each file, the lines on which it uses any of these symbols."""
        query = f"""
            SELECT DISTINCT f.path, e.line FROM edges e CROSS JOIN files f ON f.key = e.file
            WHERE e.target IN {_EACH} AND e.origin = {EdgeOrigin.RESOLVED}
        """
        lines = defaultdict(set)
        for path, line in self._execute(query, _list(map(symbol_key, receivers))):
            lines[path].add(line)
        return lines

    def _readers_of(self, subject: int) -> list[str]:
        groups = self._groups.holding([subject], SUBJECT_SHIFT)
        subjects = {subject, *[key >> SUBJECT_SHIFT for key in groups]}
        return self._ledger.readers_of_subjects(subjects, EdgeOrigin.RESOLVED)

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

    def passes(self, path: str, names: Collection[str]) -> dict[str, list[Finding]]:
        """What a file is already known to hand over for these, by `Passed.name`."""
        query = f"SELECT passed, findings FROM passes WHERE path = ? AND passed IN {_EACH}"
        return {name: _decode(data) for name, data in self._execute(query, (path, *_list(names)))}

    def put_passes(self, path: str, passes: dict[str, list[Finding]], answer: Resolution) -> None:
        """Keep these until the file is resolved again, as it will be once any of their reads changes."""
        self._groups.add(answer.read_groups)
        rows = [(path, name, msgspec.msgpack.encode(found)) for name, found in passes.items()]
        self._execute_each("REPLACE INTO passes VALUES (?, ?, ?)", rows)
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
        stored = [(path, *values) for path, _, *values in self._execute(query)]
        columns = [
            map(_READERS[name], column) if name in _READERS else column
            for name, column in zip(RouteRow._fields, zip(*stored, strict=True), strict=False)
        ]
        rows = list(map(RouteRow, *columns)) if stored else []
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

    def effects(self, kinds: Collection[str], files: Collection[str] | None = None) -> list[EffectRow]:
        """The stored effects of these kinds, in order: all, or those that are cited in some files."""
        rows = without_vague_twins([row for row in self.stored_effects(kinds, files) if row.file])
        if rows and TABLE in kinds:
            rows = without_outranked(rows, self.effects([PRIORITY]))
        return self._cited(rows, [row.owner for row in rows])

    def stored_effects(self, kinds: Collection[str], files: Collection[str] | None = None) -> list[EffectRow]:
        """The same as they are stored: in no order, and with line 0 where they are cited at a symbol."""
        query = f"""
            SELECT DISTINCT {_EFFECT} FROM effects e LEFT JOIN files f ON f.key = e.file
            WHERE kind IN {_EACH} {"" if files is None else f"AND e.file IN {_EACH}"}
        """
        arguments = _list(kinds) + (() if files is None else _list(map(symbol_key, files)))
        return list(map(EffectRow._make, self._execute(query, arguments)))

    def names_used(self, space: str) -> list[tuple[str, str]]:
        """The file and the text of each `BY_NAME` row in a space."""
        query = f"""
            SELECT f.path, text FROM effects e INDEXED BY effects_names CROSS JOIN files f ON f.key = e.file
            WHERE kind = '{BY_NAME}' AND text > ? AND text < ?
        """
        return self._execute(query, (space + SEPARATOR, space + chr(ord(SEPARATOR) + 1))).fetchall()

    def files_with(self, kind: str) -> set[str]:
        """The files in which an effect of a kind is cited."""
        query = "SELECT path FROM files WHERE key IN (SELECT file FROM effects WHERE kind = ?)"
        return {path for (path,) in self._execute(query, (kind,))}

    def _cited(self, rows: list[_Row], symbols: list[str]) -> list[_Row]:
        """The rows in order. One with line 0 gets that of its symbol, if that lies in the same file."""
        wanted = {symbol_key(id) for row, id in zip(rows, symbols, strict=True) if not row.line}
        query = f"SELECT id, line FROM symbols WHERE key IN {_EACH}"
        lines = dict(self._execute(query, _list(wanted))) if wanted else {}
        return sorted(
            row if row.line else row._replace(line=lines.get(id, 1) if id.startswith(f"{row.file}::") else 1)
            for row, id in zip(rows, symbols, strict=True)
        )

    def put_routes(self, routes: Sequence[RouteRow]) -> bool:
        """Replace all routes, and say whether any differs."""
        rows = list(map(_stored, routes))
        if self._execute("SELECT * FROM routes").fetchall() == rows:
            return False
        self._execute("DELETE FROM routes")
        self._execute_each(f"INSERT INTO routes VALUES ({_marks(RouteRow._fields)})", rows)
        return True

    def put_entries(self, entries: Mapping[str, Sequence[EntryRow]]) -> None:
        """Replace the entry points that each file's findings give."""
        self._execute(f"DELETE FROM entries WHERE unit IN {_EACH}", _list(entries))
        rows = [(unit, *_stored(row)) for unit, rows in entries.items() for row in rows]
        self._insert("entries", f"?, {_marks(EntryRow._fields)}", rows)

    def put_effects(
        self, effects: Mapping[str, Sequence[EffectRow]]
    ) -> tuple[list[EffectRow], list[EffectRow]]:
        """Replace the effects that each file's findings give, and return the rows that went and that came."""
        query = f"""
            SELECT e.rowid, unit, {_EFFECT} FROM effects e LEFT JOIN files f ON f.key = e.file
            WHERE unit IN {_EACH}
        """
        stale = {(unit, EffectRow(*row)): rowid for rowid, unit, *row in self._execute(query, _list(effects))}
        new = [(unit, row) for unit, rows in effects.items() for row in rows if not stale.pop((unit, row), 0)]
        self._execute_each("DELETE FROM effects WHERE rowid = ?", zip(stale.values()))
        key_of = functools.cache(symbol_key)
        rows = [(unit, key_of(row.file), *row[1:-1], int(row.possible)) for unit, row in new]
        self._insert("effects", f"?, {_marks(EffectRow._fields)}", rows)
        return [row for _, row in stale], [row for _, row in new]

    def test_code(self, ids: Iterable[str]) -> set[str]:
        """Those of these symbols that are test code."""
        query = f"SELECT id FROM symbols WHERE is_test AND key IN {_EACH}"
        return {id for (id,) in self._execute(query, _list(map(symbol_key, set(ids))))}

    def put_requests(self, files: Collection[str], links: Iterable[tuple[EffectRow, str]]) -> None:
        """Replace these files' edges from a request to each function of the repository that it may run."""
        self._remove_edges(files, Reason.URL)
        rows = {(r.file, r.owner, id, EdgeKind.REQUESTS.value, r.line, r.column) for r, id in links}
        self._add_edges(rows, Reason.URL)

    def top_level_in(self, paths: Collection[str]) -> set[tuple[str, str]]:
        """The dotted name and the id of each top-level symbol of these files."""
        query = f"{_TOP_LEVEL} AND s.file IN {_EACH}"
        return set(self._execute(query, _list(map(symbol_key, paths))))

    def top_level(self, name: str) -> list[tuple[str, str]]:
        """The dotted name and the id of each top-level symbol called `name`."""
        return self._execute(f"{_TOP_LEVEL} AND s.name = ?", (name,)).fetchall()

    def put_links(self, files: Collection[str], links: Iterable[tuple[EffectRow, str]]) -> None:
        """Replace these files' edges from the use of a name to each symbol that goes by it."""
        self._remove_edges(files, Reason.NAMED)
        self._add_edges({(r.file, r.owner, id, r.method, r.line, r.column) for r, id in links}, Reason.NAMED)

    def _add_edges(self, edges: set[tuple[str, str, str, str, int, int]], reason: Reason) -> None:
        """Add a possible edge for each file, source, target, kind, line and column whose ends are symbols."""
        keys = {name: symbol_key(name) for name in {name for edge in edges for name in edge[:3]}}
        query = f"SELECT key FROM symbols WHERE key IN {_EACH}"
        known = {key for (key,) in self._execute(query, _list(keys.values()))}
        rows = [
            (keys[file], keys[source], keys[target], *rest)
            for file, source, target, *rest in edges
            if keys[source] in known and keys[target] in known
        ]
        self._insert("edges", f"?, {EdgeOrigin.JOINED}, ?, ?, ?, ?, ?, 1, '{reason}', NULL, 0", sorted(rows))

    def _remove_edges(self, files: Collection[str], reason: Reason) -> None:
        statement = f"""
            DELETE FROM edges INDEXED BY edges_uncounted
            WHERE ({UNCOUNTED}) AND origin = {EdgeOrigin.JOINED} AND reason = ? AND file IN {_EACH}
        """
        self._execute(statement, (reason.value, *_list(map(symbol_key, files))))


def _stored(row: tuple[Any, ...]) -> tuple[Any, ...]:
    return symbol_key(row[0]), *["\x1f".join(part) if type(part) is tuple else part for part in row[1:]]


def _marks(fields: Sequence[str]) -> str:
    return ", ".join("?" * len(fields))


def _list(values: Iterable[object]) -> tuple[str]:
    return (json.dumps(list(values)),)
