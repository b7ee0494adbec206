"""Writes to the graph's tables. Rows come and go a file at a time.

Rows arrive as plain numbers and strings, which SQLite binds several times faster than booleans and
None. So a key of 0 stands for none.
"""

import functools
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from codegraph.frameworks.rows import BY_NAME
from codegraph.ids import Key, symbol_id, symbol_key
from codegraph.model import Trait
from codegraph.plugin.facts import Definition
from codegraph.plugin.findings import Routing
from codegraph.resolve.engine.records import EdgeRow, FlowRow, Resolution
from codegraph.store import bulk
from codegraph.store.ledger import EdgeOrigin, Reads
from codegraph.store.read_groups import ReadGroups
from codegraph.store.reads import HAS_TRAITS, IN_HIERARCHY, UNCOUNTED

_INDEXES = {
    "symbols": ("key", "name", "file, kind, is_test, complexity, key", "parent"),
    "flows": ("slot", "file"),
    "adoptions": ("file",),
    "merged_symbols": ("file",),
    "unresolved": ("name", "source", "file, reason"),
    "edges": ("source, kind", "target, kind", "file"),
    "edge_counts": ("file",),
    "diagnostics": ("path",),
    "entries": ("unit",),
    "effects": ("unit", "kind, file"),
}
"""The columns that follow `file` let an overview count rows without reading the tables."""
_SYMBOLS = "symbols", "?,?,?,?,?,?,?,?,?,nullif(?, 0),?,?,?,?,?,?,?"
_PARTIAL_INDEXES = (
    f"symbols_traits ON symbols (traits, is_test, key) WHERE {HAS_TRAITS}",
    f"edges_hierarchy ON edges (kind, source, target) WHERE {IN_HIERARCHY}",
    f"edges_uncounted ON edges (file) WHERE {UNCOUNTED}",
    f"effects_names ON effects (text, file) WHERE kind = '{BY_NAME}'",
)


class Rows(msgspec.Struct, array_like=True, gc=False):
    """A `Resolution` as the tables take it."""

    edges: Sequence[EdgeRow] = ()
    unresolved: Sequence[tuple[Key, str, str, int, int, str]] = ()
    externals: Sequence[tuple[Key, str]] = ()
    parents: Sequence[tuple[Key, Key]] = ()
    merged: Sequence[tuple[Key, Key]] = ()
    flows: Sequence[FlowRow] = ()
    open_sites: bytes = b""
    reads: Reads = Reads()
    symbols: Sequence[tuple[Any, ...]] = ()
    routing_findings: bytes = b""
    other_findings: bytes = b""
    problems: Sequence[str] = ()
    edge_counts: Sequence[tuple[str, int, int, int]] = ()
    read_groups: dict[int, bytes] = {}


def resolution_rows(path: str, resolution: Resolution) -> Rows:
    """The rows for what resolving or linking a file gave."""
    return Rows(
        resolution.edges,
        resolution.unresolved,
        list(resolution.externals.items()),
        resolution.parents,
        resolution.merged,
        resolution.flows,
        _encoded(resolution.open_sites),
        Reads.of(resolution.reads),
        symbol_rows(path, resolution.symbols),
        _encoded([finding for finding in resolution.findings if isinstance(finding.claim, Routing)]),
        _encoded([finding for finding in resolution.findings if not isinstance(finding.claim, Routing)]),
        resolution.problems,
        _edge_counts(resolution),
        resolution.read_groups,
    )


def _edge_counts(resolution: Resolution) -> list[tuple[str, int, int, int]]:
    """Edges that differ only in reason or receiver count once."""
    distinct = {edge[:6] for edge in resolution.edges if edge[3] and not edge[8]}
    externals = resolution.externals
    counts = Counter([(kind, possible, target in externals) for _, target, kind, _, _, possible in distinct])
    return [(kind, possible, int(external), count) for (kind, possible, external), count in counts.items()]


def _encoded(items: Sequence[object]) -> bytes:
    return msgspec.msgpack.encode(items) if items else b""


def symbol_rows(path: str, definitions: Sequence[Definition]) -> list[tuple[Any, ...]]:
    """The rows for a file's definitions."""
    file, ids = symbol_key(path), {each.id: symbol_id(path, each.id) for each in definitions}
    keys = dict(zip(ids, map(symbol_key, ids.values()), strict=True))
    return [
        (
            keys[each.id],
            file,
            ids[each.id],
            each.name,
            each.qualified_name,
            each.kind,
            each.line,
            each.start_line,
            each.end_line,
            0 if each.parent is None else keys.get(each.parent, file),
            each.signature,
            each.doc,
            int(each.exported),
            int(each.is_test),
            "\x1f".join(each.traits),
            "\x1f".join(each.decorators),
            each.complexity,
        )
        for each in definitions
    ]


def create_indexes(connection: sqlite3.Connection, *tables: str) -> None:
    """Index these tables, or all. Doing so after they are first filled halves the time."""
    for table in tables or _INDEXES:
        for columns in _INDEXES[table]:
            name = f"{table}_by_{columns.partition(',')[0]}"
            connection.execute(f"CREATE INDEX IF NOT EXISTS {name} ON {table} ({columns})")
    for index in () if tables else _PARTIAL_INDEXES:
        connection.execute(f"CREATE INDEX IF NOT EXISTS {index}")


class Writer:
    """Changes the graph inside one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute
        self._execute_each = connection.executemany
        self._read_groups = ReadGroups(connection)
        self._insert = functools.partial(bulk.insert, connection)

    def add_file(self, path: str, language: str, digest: bytes, symbols: Sequence[Sequence[Any]]) -> None:
        """Add a file with its `symbol_rows`."""
        file = symbol_key(path)
        self._execute("INSERT INTO files VALUES (?, ?, ?, ?)", (file, path, language, digest))
        self._insert(*_SYMBOLS, symbols)

    def remove_file(self, path: str) -> None:
        """Undo `add_file`."""
        file = (symbol_key(path),)
        self._execute("DELETE FROM files WHERE key = ?", file)
        self._execute("DELETE FROM symbols WHERE file = ?", file)

    def add_rows(self, path: str, rows: Rows, origin: EdgeOrigin) -> None:
        """Add what resolving or linking a file gave."""
        file = symbol_key(path)
        self._insert("edges", "?,?,?,?,?,?,?,nullif(?, 0),?", rows.edges, file, origin.value)
        self._insert("edge_counts", "?,?,?,?", rows.edge_counts, file, origin.value)
        self._insert("unresolved", "?,?,?,?,?,?", rows.unresolved, file)
        self._insert("flows", "?,?", rows.flows, file)
        self._insert("externals", "?,?", rows.externals, on_conflict="IGNORE")
        self._insert(*_SYMBOLS, rows.symbols)
        if rows.open_sites:
            self._execute("INSERT INTO open_sites VALUES (?, ?)", (path, rows.open_sites))
        if rows.routing_findings or rows.other_findings:
            self._execute(
                "INSERT INTO findings VALUES (?, ?, ?)", (path, rows.routing_findings, rows.other_findings)
            )
        if rows.problems:
            self.report("link" if origin is EdgeOrigin.LINKED else "resolve", path, rows.problems)
        self._execute("INSERT INTO reads VALUES (?, ?, ?, ?)", (origin.value, path, *rows.reads))
        if rows.read_groups:
            self._read_groups.add(rows.read_groups)
        for child, parent in rows.parents:
            self._execute(
                "INSERT INTO adoptions SELECT file, key, parent FROM symbols WHERE key = ?", (child,)
            )
            self._execute("UPDATE symbols SET parent = ? WHERE key = ?", (parent, child))
        for part, whole in rows.merged:
            self._execute(
                "INSERT INTO adoptions SELECT file, key, parent FROM symbols WHERE parent = ?", (part,)
            )
            self._execute("UPDATE symbols SET parent = ? WHERE parent = ?", (whole, part))
            self._execute("INSERT INTO merged_symbols SELECT * FROM symbols WHERE key = ?", (part,))
            self._execute("DELETE FROM symbols WHERE key = ?", (part,))

    def remove_links(self, path: str) -> None:
        """Remove what linking a file gave."""
        for table in ("edges", "edge_counts"):
            self._execute(
                f"DELETE FROM {table} WHERE file = ? AND origin = {EdgeOrigin.LINKED}", (symbol_key(path),)
            )
        self._execute(f"DELETE FROM reads WHERE origin = {EdgeOrigin.LINKED} AND path = ?", (path,))
        self.withdraw("link", path)

    def remove_rows(self, path: str) -> set[FlowRow]:
        """Remove what resolving and linking a file gave, and return the flows among it.

        Call it while the symbols that were resolved are still in place.
        """
        file = (symbol_key(path),)
        flows = set(self._execute("SELECT slot, value FROM flows WHERE file = ?", file))
        self._execute("INSERT INTO symbols SELECT * FROM merged_symbols WHERE file = ?", file)
        adopted = "SELECT declared, child FROM adoptions WHERE file = ? ORDER BY rowid DESC"
        self._execute_each(
            "UPDATE symbols SET parent = ? WHERE key = ?", self._execute(adopted, file).fetchall()
        )
        for table in ("edges", "edge_counts", "unresolved", "flows", "adoptions", "merged_symbols"):
            self._execute(f"DELETE FROM {table} WHERE file = ?", file)
        origins = f"{EdgeOrigin.RESOLVED}, {EdgeOrigin.LINKED}"
        self._execute(f"DELETE FROM reads WHERE origin IN ({origins}) AND path = ?", (path,))
        self._execute("DELETE FROM symbols WHERE file = ? AND traits = ?", (*file, Trait.INLINE.value))
        for table in ("open_sites", "findings", "passes"):
            self._execute(f"DELETE FROM {table} WHERE path = ?", (path,))
        self.withdraw("resolve", path)
        self.withdraw("link", path)
        return flows

    def report(self, stage: str, path: str, messages: Iterable[str]) -> None:
        """Add diagnostics about a file."""
        self._insert("diagnostics", "?,?,?", [(path, each, stage) for each in messages])

    def withdraw(self, stage: str, path: str | None = None) -> None:
        """Remove the diagnostics of a stage, about one file or all."""
        if path is None:
            self._execute("DELETE FROM diagnostics WHERE stage = ?", (stage,))
        else:
            self._execute("DELETE FROM diagnostics WHERE stage = ? AND path = ?", (stage, path))
