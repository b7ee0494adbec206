"""The full-text index of definitions, in SQLite's FTS5, which stems words and ranks by BM25.

A refresh does not touch it. The first search of each state indexes the files that have changed since the
last, so a graph that nobody searches pays nothing.
"""

import sqlite3
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from codegraph.ids import Key

_SCHEMA = (
    "CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(name, scope, path, doc, body, tokenize = porter)",
    # FTS5 is slow unless rows come in rising order, so a symbol's key cannot be its rowid.
    "CREATE TABLE IF NOT EXISTS word_rows (id INTEGER PRIMARY KEY, file INTEGER, key INTEGER, weight, label)",
    "CREATE INDEX IF NOT EXISTS word_rows_by_file ON word_rows (file)",
    "CREATE TABLE IF NOT EXISTS word_files (file INTEGER PRIMARY KEY, version TEXT)",
)
_COLUMN_WEIGHTS = "4, 2, 2, 1, 1"
# Resolving can give a file more symbols while its bytes stay the same, so both go into its version.
_VERSIONS = """
    SELECT f.key, hex(f.digest) || sum((s.key >> 24) + s.start_line + s.end_line)
    FROM files f JOIN symbols s ON s.file = f.key GROUP BY f.key
"""


class WordRow(NamedTuple):
    """A symbol as it is searched. `weight` scales its BM25, and the five texts are words between spaces.

    A row with a `label`, such as `route GET /users`, is another name by which its symbol is found.
    """

    key: Key
    weight: float
    label: str
    name: str
    scope: str = ""
    path: str = ""
    doc: str = ""
    body: str = ""


class RankedRow(NamedTuple):
    """A row that a search found."""

    id: int
    key: Key
    label: str
    bm25: float


class FullText:
    """The full-text index as one connection sees it. A phrase is alphanumeric words between spaces."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def is_current(self) -> bool:
        """Whether it has been brought up to the graph's state."""
        states = self._execute("SELECT value FROM meta WHERE name IN ('state', 'words')").fetchall()
        return len(states) == 2 and states[0] == states[1]

    def begin_update(self, others: Mapping[Key, str]) -> list[Key]:
        """Drop what is outdated, and return the files to `add` before the transaction ends.

        `others` has the version of each group of rows that belongs to no file.
        """
        for statement in _SCHEMA:
            self._execute(statement)
        stored = set(self._execute("SELECT * FROM word_files"))
        wanted = {*self._execute(_VERSIONS), *others.items()}
        for file, _ in stored - wanted:
            self._execute(
                "DELETE FROM words WHERE rowid IN (SELECT id FROM word_rows WHERE file = ?)", [file]
            )
            self._execute("DELETE FROM word_rows WHERE file = ?", [file])
            self._execute("DELETE FROM word_files WHERE file = ?", [file])
        for row in wanted - stored:
            self._execute("INSERT INTO word_files VALUES (?, ?)", row)
        self._execute("REPLACE INTO meta SELECT 'words', value FROM meta WHERE name = 'state'")
        return [file for file, _ in wanted - stored]

    def drop(self) -> None:
        """Remove it all. The next search builds it again."""
        for table in ("words", "word_rows", "word_files"):
            self._execute(f"DROP TABLE IF EXISTS {table}")
        self._execute("DELETE FROM meta WHERE name = 'words'")

    def add(self, file: Key, rows: Iterable[WordRow]) -> None:
        """Index a file's rows."""
        for row in rows:
            id = self._execute("INSERT INTO words VALUES (?, ?, ?, ?, ?)", row[3:]).lastrowid
            self._execute("INSERT INTO word_rows VALUES (?, ?, ?, ?, ?)", (id, file, *row[:3]))

    def __len__(self) -> int:
        return int(self._execute("SELECT count(*) FROM word_rows").fetchone()[0])

    def count(self, phrase: str) -> int:
        """The number of rows that hold a phrase."""
        return int(self._execute("SELECT count(*) FROM words(?)", [_any([phrase])]).fetchone()[0])

    def best(self, phrases: Sequence[str], limit: int) -> list[RankedRow]:
        """The rows that best match any of the phrases, best first."""
        query = f"""
            SELECT id, key, label, -bm25(words, {_COLUMN_WEIGHTS}) * weight AS score
            FROM words(?) CROSS JOIN word_rows ON id = words.rowid ORDER BY score DESC, key, label LIMIT ?
        """
        return [RankedRow(*row) for row in self._execute(query, [_any(phrases), limit])] if phrases else []

    def holding(self, phrase: str, among: Collection[int], column: str = "") -> list[int]:
        """Those of the rows that hold a phrase: in one column, or in any."""
        query = f"{column}: {_any([phrase])}" if column else _any([phrase])
        return [row for (row,) in self._execute("SELECT rowid FROM words(?)", [query]) if row in among]


def _any(phrases: Iterable[str]) -> str:
    return " OR ".join(f'"{phrase}"' for phrase in phrases)
