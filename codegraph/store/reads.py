"""Reads of the stored graph. Rows come back as they were stored, in no particular order."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from operator import attrgetter, itemgetter
from typing import Any, Literal, NamedTuple

from codegraph.ids import Key, external_key, symbol_key
from codegraph.model import Diagnostic, Symbol, SymbolKind, Unresolved
from codegraph.plugin.facts import IMPLICIT
from codegraph.store.cancellation import stop_if_cancelled
from codegraph.store.ledger import EdgeOrigin
from codegraph.store.memory import Memory, lasting

_KINDS = {kind.value: kind for kind in SymbolKind}
_SITE_ORDER = attrgetter("file", "line", "column", "reason", "source", "name", "kind")
_SYMBOLS = """
    SELECT s.key, s.parent, s.id, s.name, s.qualified_name, s.kind, f.language, f.path, s.line, s.start_line,
        s.end_line, s.signature, s.doc, (SELECT id FROM symbols WHERE key = s.parent), s.exported,
        s.is_test, s.traits, s.decorators, s.complexity
    FROM symbols s JOIN files f ON f.key = s.file
"""
IN_HIERARCHY = "kind = 'embeds' OR kind = 'extends' OR kind = 'implements' OR kind = 'overrides'"
"""The condition of a partial index, which a query must repeat. With `IN`, it takes five times as long."""

UNCOUNTED = f"line = 0 OR origin = {EdgeOrigin.JOINED}"
"""The edges that `edge_counts` leaves out, since several files may give the same one."""

HAS_TRAITS = "traits != ''"
"""The condition of another partial index."""

_LINKS = (
    "SELECT file, line, col, source, target, kind, possible, reason, ifnull(receiver, 0), implied FROM edges"
)


class Link(NamedTuple):
    """An edge between keys. Links sort by site. `EdgeRow` describes the fields; no receiver is 0."""

    file: Key
    line: int
    column: int
    source: Key
    target: Key
    kind: str
    possible: bool = False
    reason: str = ""
    receiver: Key = 0
    implied: bool = False


def key_of(symbol: Symbol) -> Key:
    """The key under which a symbol, or an external name, is stored."""
    return external_key(symbol.id) if symbol.kind == SymbolKind.EXTERNAL else symbol_key(symbol.id)


class GraphReader:
    """Reads one snapshot of the store, and builds each symbol once.

    A filter takes a collection of allowed values; `None` allows all.
    """

    def __init__(self, connection: sqlite3.Connection, memory: Memory) -> None:
        self.memory = memory
        self._execute = connection.execute
        self._symbols: dict[Key, Symbol] = memory.setdefault("symbols", {})
        self._parents: dict[Key, Key | None] = memory.setdefault("parents", {})

    def __getitem__(self, key: Key) -> Symbol:
        return self._symbols.get(key) or self.load([key])[key]

    def get(self, key: Key) -> Symbol | None:
        """The symbol or external name with this key, if there is one."""
        return self._symbols.get(key) or self.load([key]).get(key)

    def load(self, keys: Iterable[Key]) -> dict[Key, Symbol]:
        """The symbols and external names with these keys, read in one go."""
        wanted, known = set(keys), self._symbols
        if missing := [key for key in wanted if key not in known]:
            self._build(self._select(_SYMBOLS, {"s.key": missing}))
        if missing := [key for key in missing if key not in known]:
            for key, name in self.externals(missing).items():
                known[key] = _external(name)
        return {key: known[key] for key in wanted if key in known}

    def named(self, names: Iterable[str]) -> dict[str, Symbol]:
        """The symbol with each id. A name that is no id is an external one."""
        keys = {name: symbol_key(name) for name in set(names)}
        known = self.load(keys.values())
        return {name: known.get(key) or _external(name) for name, key in keys.items()}

    def symbols(self, **filters: Collection[Any] | None) -> dict[Key, Symbol]:
        """The symbols whose columns hold the given values."""
        return self.load(key for (key,) in self._select("SELECT key FROM symbols", filters))

    def parent(self, key: Key) -> Key | None:
        """The parent of a symbol that has been read. A module or an external name has none."""
        return self._parents.get(key)

    def ancestors(self, key: Key) -> list[Key]:
        """The symbols around one that has been read, from its parent to its module."""
        around = []
        while parent := self._parents.get(key):
            around.append(key := parent)
            if key not in self._parents:
                self.load([key])
        return around

    def file(self, key: Key) -> Key:
        """The file of a symbol."""
        return self._files[self[key].file]

    @lasting
    def _files(self) -> dict[str, Key]:
        return {path: key for key, path in self.paths.items()}

    def with_trait(self, trait: str, **filters: Collection[Any]) -> dict[Key, Symbol]:
        """The symbols that have a trait, among those whose columns hold the given values."""
        return self.load(self.having(trait, **filters))

    def having(self, trait: str, **filters: Collection[Any]) -> set[Key]:
        """The keys of the same."""
        rows = self._select("SELECT key, traits FROM symbols", filters, f"AND {HAS_TRAITS}")
        return {key for key, traits in rows if trait in traits and trait in split_list(traits)}

    def names_containing(self, words: Iterable[str]) -> list[Key]:
        """The symbols whose qualified name or name holds all these alphanumeric words, in any ASCII case."""
        patterns = [f"%{word}%" for word in words]
        tests = " AND ".join(["(qualified_name LIKE ? OR name LIKE ?)"] * len(patterns)) or "1"
        twice = [pattern for pattern in patterns for _ in range(2)]
        return [key for (key,) in self._execute(f"SELECT key FROM symbols WHERE {tests}", twice)]

    def names(self) -> list[str]:
        """The distinct names of all symbols."""
        return [name for (name,) in self._execute("SELECT DISTINCT name FROM symbols")]

    def externals(self, keys: Collection[Key]) -> dict[Key, str]:
        """The external names among these keys."""
        return dict(self._select("SELECT key, name FROM externals", {"key": keys}))

    def external_names(self, **filters: Collection[Any]) -> dict[Key, str]:
        """The external targets of the edges whose columns hold the given values."""
        query = "SELECT key, name FROM externals WHERE EXISTS (SELECT 1 FROM edges"
        return dict(self._select(query, filters, "AND target = key)"))

    def external_targets(self, **filters: Collection[Any]) -> list[tuple[Key, str]]:
        """The source and the external target's name of such edges."""
        query = "SELECT DISTINCT source, name FROM edges CROSS JOIN externals ON key = target"
        return list(self._select(query, filters))

    def external_names_in(self, package: str) -> list[Key]:
        """The external names in use that are a package, or lie within it."""
        query = """
            SELECT key FROM externals WHERE substr(name || '.', 1, ?) IN (?, ?)
            AND EXISTS (SELECT 1 FROM edges WHERE target = key)
        """
        return [key for (key,) in self._execute(query, [len(package) + 1, f"{package}.", f"{package}/"])]

    def links(self, **filters: Collection[Any] | None) -> list[Link]:
        """The edges whose columns hold the given values. One with line 0 is placed at its source."""
        new = tuple.__new__
        links = [new(Link, row) for row in self._select(_LINKS, filters)]
        unplaced = self.load(link.source for link in links if not link.line)
        if not unplaced:
            return links
        return [link if link.line else _placed(link, unplaced[link.source]) for link in links]

    def ends(self, **filters: Collection[Any] | None) -> list[tuple[Key, Key, str]]:
        """The source, target and kind of edges: quicker than `links` where the site does not matter."""
        return list(self._select("SELECT DISTINCT source, target, kind FROM edges", filters))

    def hierarchy(self) -> list[tuple[Key, Key, str]]:
        """The source, target and kind of each edge of inheritance or overriding."""
        query = (
            f"SELECT DISTINCT source, target, kind FROM edges INDEXED BY edges_hierarchy WHERE {IN_HIERARCHY}"
        )
        return self._execute(query).fetchall()

    def uses(self) -> Iterator[tuple[Key, Key, str, Key | None]]:
        """The source, target, kind and receiver of every edge."""
        return self._execute("SELECT source, target, kind, receiver FROM edges")

    def crossings(
        self, files: Collection[Key], kinds: Collection[str] | None, into: Collection[Key] | None
    ) -> list[tuple[Link, Key]]:
        """The exact edges whose site is in one of `files` and whose target is in another, with that file."""
        query = """
            SELECT e.file, e.line, e.col, e.source, e.target, e.kind, e.possible, e.reason, s.file
            FROM edges e JOIN symbols s ON s.key = e.target
        """
        filters = {"e.file": files, "e.kind": kinds, "s.file": into}
        rows = self._select(
            query, filters, "AND s.file != e.file AND e.line AND NOT (e.possible OR e.implied)"
        )
        return [(Link(*row[:-1]), row[-1]) for row in rows]

    def unresolved(self, **filters: Collection[Any] | None) -> list[Unresolved]:
        """The unresolved sites whose columns hold the given values, in the order of the source.

        The calls that syntax makes are many and say little, so they are found only by name.
        """
        query = """
            SELECT s.id, u.name, u.kind, f.path, u.line, u.col, u.reason
            FROM unresolved u CROSS JOIN symbols s ON s.key = u.source CROSS JOIN files f ON f.key = u.file
        """
        tail = "" if filters.get("name") else f"AND u.kind != '{IMPLICIT}'"
        rows = self._select(query, {f"u.{column}": values for column, values in filters.items()}, tail)
        return [Unresolved(*row) for row in sorted(rows, key=itemgetter(3, 4, 5, 6, 0, 1, 2))]

    def unresolved_named(self, names: Collection[str]) -> list[Unresolved]:
        """The unresolved sites with these names, in the same order. Later questions find them read."""
        known: dict[str, list[Unresolved]] = self.memory.setdefault("unresolved", {})
        unread: dict[str, list[Unresolved]] = {name: [] for name in names if name not in known}
        for site in self.unresolved(name=unread) if unread else ():
            unread[site.name].append(site)
        known.update(unread)
        return sorted(chain.from_iterable(map(known.__getitem__, names)), key=_SITE_ORDER)

    def unresolved_names(self) -> list[str]:
        """The distinct names of all unresolved sites."""
        return [name for (name,) in self._execute("SELECT DISTINCT name FROM unresolved")]

    def count(
        self, table: Literal["files", "symbols", "edges", "unresolved"], by: str, **filters: Collection[Any]
    ) -> dict[Any, int]:
        """The number of rows for each value of the column `by`."""
        return dict(sorted(self._select(f"SELECT {by}, count(*) FROM {table}", filters, f"GROUP BY {by}")))

    def count_all(self, table: Literal["symbols", "unresolved"], by: str) -> dict[Any, int]:
        """The same for all rows, where `by` follows `file` in an index. File by file, that needs no sort."""
        in_files = f"SELECT {by}, count(*) AS count FROM {table} GROUP BY file, {by}"
        return dict(self._execute(f"SELECT {by}, sum(count) FROM ({in_files}) GROUP BY {by} ORDER BY {by}"))

    def count_edges(self) -> list[tuple[str, bool, bool, int]]:
        """Numbers of edges that have a site, by kind, whether possible, and whether external. They add up."""
        return self._execute(f"""
            SELECT kind, possible, external, sum(count) FROM edge_counts GROUP BY kind, possible, external
            UNION ALL
            SELECT kind, possible, target IN (SELECT key FROM externals) AS external, count(*) FROM (
                SELECT DISTINCT kind, possible, source, target, line, col
                FROM edges INDEXED BY edges_uncounted WHERE ({UNCOUNTED}) AND NOT implied
            ) GROUP BY kind, possible, external
        """).fetchall()

    def count_uses(self, keys: Collection[Key], most: int) -> int:
        """The number of edges into these symbols, up to `most`."""
        uses = "SELECT 1 FROM edges WHERE target IN (SELECT value FROM json_each(?)) LIMIT ?"
        return int(
            self._execute(f"SELECT count(*) FROM ({uses})", (json.dumps(list(keys)), most)).fetchone()[0]
        )

    def sources(self, targets: Collection[Key]) -> set[Key]:
        """The symbols that have an edge to one of these."""
        return {key for (key,) in self._select("SELECT source FROM edges", {"target": targets})}

    def production(self) -> dict[Key, tuple[str, int, Key]]:
        """The kind, complexity and file of each symbol outside test code: far quicker than `symbols`."""
        rows = self._execute("SELECT key, kind, complexity, file FROM symbols WHERE NOT is_test")
        return {row[0]: row[1:] for row in rows}

    def exact_uses(self, files: Collection[Key]) -> set[tuple[Key, Key]]:
        """The source and target of the exact edges in these files, less imports and overriding."""
        tail = "AND NOT possible AND +kind NOT IN ('imports', 'overrides')"
        return set(self._select("SELECT source, target FROM edges", {"file": files}, tail))

    @lasting
    def paths(self) -> dict[Key, str]:
        """The path of every file."""
        return dict(self._execute("SELECT key, path FROM files"))

    def digests(self) -> dict[str, bytes]:
        """The digest of every file's bytes, by path."""
        return dict(self._execute("SELECT path, digest FROM files"))

    def diagnostics(self) -> list[Diagnostic]:
        """What was skipped or only partly understood, by path."""
        rows = self._execute("SELECT DISTINCT path, message FROM diagnostics ORDER BY path, message")
        return [Diagnostic(*row) for row in rows]

    def _build(self, rows: Iterable[Any]) -> None:
        for row in rows:
            key, self._parents[row[0]] = row[:2]
            exported, is_test, traits, decorators, complexity = row[14:]
            flags = (bool(exported), bool(is_test), split_list(traits), split_list(decorators), complexity)
            fields: tuple[Any, ...] = (*row[2:5], _KINDS[row[5]], *row[6:14], *flags)
            self._symbols[key] = Symbol(*fields)

    def _select(self, query: str, filters: dict[str, Any], tail: str = "") -> Iterator[Any]:
        stop_if_cancelled()
        tests, arguments = ["1"], []
        for column, values in filters.items():
            if values is not None and len(values) == 1:
                tests.append(f"{column} = ?")
                arguments.extend(values)
            elif values is not None:
                tests.append(f"{column} IN (SELECT value FROM json_each(?))")
                arguments.append(json.dumps(list(values)))
        return self._execute(f"{query} WHERE {' AND '.join(tests)} {tail}", arguments)


@lru_cache(maxsize=1024)
def split_list(joined: str) -> tuple[str, ...]:
    """The items of a column that holds a list."""
    return tuple(joined.split("\x1f")) if joined else ()


def _external(name: str) -> Symbol:
    return Symbol(name, name.rpartition(".")[2], name, SymbolKind.EXTERNAL, "", "", 0, 0, 0)


def _placed(link: Link, source: Symbol) -> Link:
    return link._replace(file=symbol_key(source.file), line=source.line, column=1)
