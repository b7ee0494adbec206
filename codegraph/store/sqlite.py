"""SQLite itself: what it must offer, and how its files are opened and removed."""

import functools
import os
import sqlite3
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path
from urllib.parse import quote

from codegraph.errors import StoreError
from codegraph.limits import OLDEST_SQLITE

_BUSY_SECONDS = 60


def remove_files(path: Path) -> bool:
    """Remove a database file with its log, and say whether it is gone.

    Processes that have it open keep their view of it. On Windows they keep the file too.
    """
    for suffix in ("-wal", "-shm", ""):
        with suppress(OSError):
            path.with_name(path.name + suffix).unlink()
    return not os.path.lexists(path)


@functools.cache
def check_sqlite() -> None:
    """Raise `StoreError` unless Python's SQLite can hold an index."""
    needed = f"codegraph needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, with JSON and FTS5"
    advice = "Use a Python from python.org, uv or conda-forge, which brings a newer one."
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StoreError(f"{needed}, but this Python has {sqlite3.sqlite_version}. {advice}")
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute("SELECT * FROM json_each('[]')")
            connection.execute("CREATE VIRTUAL TABLE words USING fts5(text)")
    except sqlite3.OperationalError as error:
        raise StoreError(f"{needed}, but this Python's says: {error}. {advice}") from error


def uri_of(path: Path) -> str:
    """A path as SQLite takes it. `Path.as_uri` names a network share in a way that SQLite refuses."""
    return f"file:{quote(os.fsencode(path))}"


def opened(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    """A connection to another index's file, which must exist. It does not wait for a lock."""
    return closing(sqlite3.connect(f"{uri_of(path)}?mode=rw", timeout=0, isolation_level=None, uri=True))


class _Connection(sqlite3.Connection):
    """Closes itself, since a `Graph` need not be closed."""

    def __del__(self) -> None:
        with suppress(sqlite3.ProgrammingError):
            self.close()


def connect(uri: str) -> sqlite3.Connection:
    """A connection that any thread may use, and that begins no transaction unasked."""
    connection = sqlite3.connect(
        uri,
        timeout=_BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
        factory=_Connection,
    )
    try:
        connection.execute("PRAGMA cache_size = -65536")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
