"""The SQLite database that holds one index, in a file or in memory.

Any number of threads and processes may read while one writes. A reader sees one whole state, and a
write that does not finish leaves the state before it. A corrupt file is removed when it is noticed.
"""

from __future__ import annotations

import os
import sqlite3
import threading
import traceback
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

import msgspec

from codegraph.errors import DamagedIndex, StoreError
from codegraph.store import bulk
from codegraph.store.ledger import Ledger
from codegraph.store.sqlite import check_sqlite, connect, opened, remove_files, uri_of

_SCHEMA = Path(__file__).with_name("schema.sql")
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR_SHORT_READ")


class Database(ABC):
    """One index. `path` is its file, or None in memory."""

    path: Path | None = None

    def __init__(self) -> None:
        check_sqlite()
        self._thread = threading.local()
        self.is_closed = False

    @staticmethod
    def in_memory() -> Database:
        """An empty database with the schema, which lives as long as the object."""
        database = _Memory()
        with database.writing():
            return database

    @staticmethod
    def at(path: Path) -> Database:
        """The database in a file, which the first write creates."""
        return _File(path)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A connection that sees one state throughout. Nested calls on one thread share it."""
        if current := getattr(self._thread, "connection", None):
            yield current
            return
        with self._explaining(), self._reader() as connection, self._sharing(connection):
            yield connection

    @contextmanager
    def writing(self, start: Path | None = None) -> Iterator[sqlite3.Connection]:
        """A connection whose changes appear all at once, or not at all. Waits for other writers.

        A database that has no state yet begins as a copy of the file `start`, if that can still be read.
        """
        with self._explaining(), self._writer() as connection, self._sharing(connection):
            is_copy = start and not _has_state(connection) and _copy(start, connection)
            try:
                connection.execute("BEGIN IMMEDIATE")
                if is_copy:
                    Ledger(connection).disown()
                if not _has_schema(connection):
                    _create_schema(connection)
                yield connection
                connection.commit()
            finally:
                connection.rollback()

    def copy(self) -> Database:
        """The current state as a separate database in memory."""
        copy = _Memory()
        with self.reading() as connection:
            connection.backup(copy.connection)
        return copy

    def excerpt(self, tables: Mapping[str, str | None], keys: Collection[int] | None) -> Database:
        """Some tables, as this thread sees them, in a database in memory that has no others.

        With `keys`, a table that is given with a column keeps only the rows that have one of them there.
        """
        excerpt = Database.in_memory()
        with self.reading() as source, excerpt.writing() as target:
            query = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rootpage"
            for (name,) in target.execute(query).fetchall():
                if name not in tables:
                    target.execute(f"DROP TABLE IF EXISTS {name}")
                    continue
                column = None if keys is None else tables[name]
                kept = f"{column} IN ({','.join(map(str, keys or ()))})" if column else "1"
                if rows := source.execute(f"SELECT * FROM {name} WHERE {kept}").fetchall():
                    bulk.insert(target, name, ",".join("?" * len(rows[0])), rows)
        return excerpt

    def exists(self) -> bool:
        """Whether there is a state to read. Follows a file that was removed or replaced."""
        with self.reading() as connection:
            return _has_state(connection)

    def close(self) -> None:
        """Close the connections. Any later use raises `StoreError`."""
        self.is_closed = True

    def discard(self) -> None:
        """Remove a damaged file, so that the next write starts from nothing."""
        return

    @abstractmethod
    def _reader(self) -> AbstractContextManager[sqlite3.Connection]: ...

    @abstractmethod
    def _writer(self) -> AbstractContextManager[sqlite3.Connection]: ...

    @contextmanager
    def _sharing(self, connection: sqlite3.Connection) -> Iterator[None]:
        outer, self._thread.connection = getattr(self._thread, "connection", None), connection
        try:
            yield
        finally:
            self._thread.connection = outer

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        if self.is_closed:
            raise StoreError("This graph is closed. Call codegraph.index() for another.")
        try:
            yield
        except (sqlite3.Error, msgspec.DecodeError) as error:
            if not _is_damage(error):
                raise self._unusable(error) from error
            # A cursor in one of the frames would hold the file open, and Windows would not remove it.
            traceback.clear_frames(error.__traceback__)
            self.discard()
            raise DamagedIndex(f"The index was damaged ({error}). Call refresh() to rebuild it.") from error

    def _unusable(self, error: Exception) -> StoreError:
        if self.path is None:
            return StoreError(f"The index in memory cannot be used: {error}")
        return StoreError(
            f"The index at {self.path} cannot be used: {error}. Check that its folder is writable and its "
            "disk has room, then refresh. Or set CODEGRAPH_HOME to another folder, or pass cache=False."
        )


class _Memory(Database):
    """One connection, which threads take in turn."""

    def __init__(self) -> None:
        super().__init__()
        self.connection = connect("file::memory:")
        self._lock = threading.RLock()

    @contextmanager
    def _reader(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            yield self.connection

    _writer = _reader

    def close(self) -> None:
        with self._lock:
            super().close()
            self.connection.close()


class _File(Database):
    """A write-ahead log keeps readers apart from the writer; a lock file keeps writers apart."""

    path: Path

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self._idle: list[sqlite3.Connection] = []
        self._identity = self._identify()

    def exists(self) -> bool:
        self._follow()
        return (self._identity is not None or self.is_closed) and super().exists()

    def close(self) -> None:
        super().close()
        self._disconnect()

    def discard(self) -> None:
        with self._locked():
            if self._identify() == self._identity:
                self._disconnect()
                remove_files(self.path)
            self._follow()

    @contextmanager
    def _reader(self) -> Iterator[sqlite3.Connection]:
        with self._borrowed() as connection:
            try:
                connection.execute("BEGIN")
                yield connection
            finally:
                connection.rollback()

    @contextmanager
    def _writer(self) -> Iterator[sqlite3.Connection]:
        with self._locked(), self._logged() if self.path.exists() else self._drafted() as connection:
            yield connection

    @contextmanager
    def _logged(self) -> Iterator[sqlite3.Connection]:
        self._follow()
        with self._borrowed() as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            # A checkpoint waits for the disk, so let the log hold some dozens of edits.
            connection.execute("PRAGMA wal_autocheckpoint = 8000")
            connection.execute(f"PRAGMA journal_size_limit = {2**25}")
            yield connection
            # Each edit adds pages that nothing will read again, and a server would go on holding them.
            connection.execute("PRAGMA shrink_memory")

    @contextmanager
    def _drafted(self) -> Iterator[sqlite3.Connection]:
        """The first state has no readers, so it is written once, with no log, and moved in whole."""
        draft = self.path.with_name("draft")
        remove_files(self.path)
        remove_files(draft)
        try:
            with closing(connect(uri_of(draft))) as connection:
                connection.execute("PRAGMA journal_mode = MEMORY")
                connection.execute("PRAGMA synchronous = OFF")
                connection.execute("PRAGMA threads = 2")
                yield connection
                connection.execute("PRAGMA journal_mode = WAL")
            try:
                draft.replace(self.path)
            except OSError as error:
                raise self._unusable(error) from error
        finally:
            remove_files(draft)
        # Hold it open, so that this state can still be read if another version of the code removes it.
        self.exists()

    @contextmanager
    def _borrowed(self) -> Iterator[sqlite3.Connection]:
        if self._identity and self._identity[0] != os.getpid():
            self._follow()
        idle = self._idle
        try:
            connection = idle.pop()
        except IndexError:
            if not self.path.exists():
                raise DamagedIndex("The index was deleted. Call refresh() to rebuild it.") from None
            connection = connect(f"{uri_of(self.path)}?mode=rw")
        try:
            yield connection
        finally:
            if self.is_closed:
                connection.close()
            else:
                idle.append(connection)

    def _disconnect(self) -> None:
        """Close the idle connections at once. Windows removes no file that is open."""
        idle, self._idle = self._idle, []
        with suppress(IndexError):
            while True:
                idle.pop().close()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        import filelock

        lock = filelock.FileLock(self.path.with_name("lock"))
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire()
        except OSError as error:
            raise self._unusable(error) from error
        try:
            yield
        finally:
            lock.release()

    def _follow(self) -> None:
        """Let go of the connections to a file that is gone, or that a parent process opened."""
        if (identity := self._identify()) != self._identity:
            self._identity, self._idle = identity, []

    def _identify(self) -> tuple[int, int] | None:
        with suppress(OSError):
            return os.getpid(), self.path.stat().st_ino
        return None


def _copy(path: Path, target: sqlite3.Connection) -> bool:
    with suppress(sqlite3.Error), opened(path) as source:
        source.backup(target)
    return _has_state(target)


def _has_schema(connection: sqlite3.Connection) -> bool:
    return connection.execute("SELECT 1 FROM sqlite_master").fetchone() is not None


def _has_state(connection: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM meta WHERE name = 'state'"
    return _has_schema(connection) and connection.execute(query).fetchone() is not None


def _create_schema(connection: sqlite3.Connection) -> None:
    """Run the statements one by one, since `executescript` would commit an empty graph."""
    statement = ""
    for line in _SCHEMA.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""


def _is_damage(error: Exception) -> bool:
    name: str = getattr(error, "sqlite_errorname", None) or ""
    return isinstance(error, msgspec.DecodeError) or name.startswith(_DAMAGE)
