"""The text that gives no edges, in which names may be mentioned. Each line is where it is in its file.

Of a source file that is its strings; of a template, a configuration file or code that no plugin reads, all.
"""

import sqlite3
from collections.abc import Iterator


class Texts:
    """The texts as one connection sees them."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def put(self, path: str, text: str, *, is_source: bool) -> None:
        """Store a file's text."""
        if text:
            self._execute("INSERT INTO texts VALUES (?, ?, ?)", (path, is_source, text))

    def remove(self, path: str) -> None:
        """Forget a file's text."""
        self._execute("DELETE FROM texts WHERE path = ?", (path,))

    def holding(self, part: str, in_source: bool | None = None) -> Iterator[tuple[str, str]]:
        """The path and text of the files that have `part` anywhere, by path."""
        query = """
            SELECT path, text FROM texts WHERE is_source = ifnull(?, is_source) AND instr(text, ?)
            ORDER BY path
        """
        return self._execute(query, (in_source, part))
