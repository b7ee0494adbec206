"""A pack: one state of an index in a file that can go to another machine.

It is a zip archive of a header and the SQLite database. It holds no absolute path, and nothing of files
that the index no longer has. It is data: a database with any schema but our own is refused unread.
"""

import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from codegraph import limits
from codegraph.errors import PackError
from codegraph.store.database import Database
from codegraph.store.fulltext import FullText
from codegraph.store.ledger import Ledger
from codegraph.store.sqlite import opened
from codegraph.store.writes import create_indexes

_HEADER, _DATABASE = "codegraph-pack.json", "index.sqlite"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, sqlite3.Error)


class PackHeader(msgspec.Struct):
    """`version` is a digest of the code and plugins that made the index. `made_by` says so in words."""

    version: str
    made_by: str


def write_pack(database: Database, path: Path, header: PackHeader) -> None:
    """Write the present state. Only an earlier pack is replaced."""
    try:
        if path.exists() and not _is_pack(path):
            raise PackError(f"{path} exists and is not a pack, so it is left alone. Give another name.")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".codegraph-") as folder:
            copy, draft = Path(folder, _DATABASE), Path(folder, "pack")
            with closing(sqlite3.connect(copy, isolation_level=None)) as target:
                target.execute("PRAGMA synchronous = OFF")
                with database.reading() as connection:
                    connection.backup(target)
                _strip(target)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(_HEADER, msgspec.json.encode(header))
                archive.write(copy, _DATABASE)
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise PackError(f"The pack {path} cannot be written: {_said(error)}.") from error


@contextmanager
def unpacking(path: Path, expected: PackHeader) -> Iterator[Callable[[Mapping[str, bytes]], Path]]:
    """Unpack on a thread, while the caller reads its files.

    Given their digests, the function waits for the pack's database, which is a temporary file.
    """
    with tempfile.TemporaryDirectory(prefix="codegraph-") as folder, ThreadPoolExecutor(1) as thread:
        copy = Path(folder, _DATABASE)
        packed_digests = thread.submit(_unpack, path, expected, copy)

        def checked(digests: Mapping[str, bytes]) -> Path:
            _check_files(path, packed_digests.result(), digests)
            return copy

        yield checked


def _unpack(path: Path, expected: PackHeader, copy: Path) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            _check_version(path, _header(archive), expected)
            if archive.getinfo(_DATABASE).file_size > shutil.disk_usage(copy.parent).free:
                raise PackError(f"The pack {path} holds more than {tempfile.gettempdir()} has room for.")
            with archive.open(_DATABASE) as source, copy.open("wb") as target:
                shutil.copyfileobj(source, target, 2**18)
        with opened(copy) as connection:
            _check_schema(connection)
            return Ledger(connection).digests()
    except OSError as error:
        raise PackError(f"The pack {path} cannot be read: {_said(error)}.") from error
    except _DAMAGE as error:
        raise damaged_pack(path, error) from error


def damaged_pack(path: Path, error: Exception) -> PackError:
    """The error for a file that is no whole pack."""
    return PackError(f"{path} is damaged, or is not a codegraph pack ({_said(error)}). Index without it.")


def _strip(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA journal_mode = OFF")
    Ledger(connection).disown()
    for table in ("inputs", "resources"):
        connection.execute(f"UPDATE {table} SET stamp = ''")
    connection.execute("DELETE FROM facts WHERE key NOT IN (SELECT facts FROM inputs WHERE facts NOTNULL)")
    connection.execute("DELETE FROM retired")
    connection.execute("DELETE FROM externals WHERE NOT EXISTS (SELECT 1 FROM edges WHERE target = key)")
    FullText(connection).drop()
    connection.execute("VACUUM")


def _is_pack(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return _HEADER in archive.namelist()
    except zipfile.BadZipFile:
        return False


def _header(archive: zipfile.ZipFile) -> PackHeader:
    with archive.open(_HEADER) as file:
        return msgspec.json.decode(file.read(limits.MAX_FILE_BYTES), type=PackHeader)


def _check_version(path: Path, found: PackHeader, expected: PackHeader) -> None:
    if found.version != expected.version:
        ours = "another build of the same" if found.made_by == expected.made_by else expected.made_by
        raise PackError(
            f"The pack {path} was made by {found.made_by!r}, and this is {ours}. "
            "Pack again with the same versions of codegraph, its plugins and Python, or index without it."
        )


def _check_schema(connection: sqlite3.Connection) -> None:
    """Views and triggers are the only code that a database can hold."""
    query = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    with Database.in_memory().writing() as ours:
        create_indexes(ours)
        if connection.execute(query).fetchall() != ours.execute(query).fetchall():
            raise ValueError("its tables are not those of an index")


def _check_files(path: Path, theirs: Mapping[str, bytes], ours: Mapping[str, bytes]) -> None:
    shared = len(theirs.keys() & ours.keys()) + len(theirs.items() & ours.items())
    if shared < limits.MIN_SHARED_FILES * min(len(theirs), len(ours)):
        raise PackError(
            f"The pack {path} is of another repository, or of another folder of this one: only "
            f"{len(theirs.keys() & ours.keys())} of its {len(theirs)} files are here."
        )


def _said(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
