"""The JSON export, and the index that it loads as.

An export names symbols by id and holds no source, note or path of the machine that made it. The same
graph always gives the same text. A file is checked in full before it becomes a graph.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from codegraph.errors import ExportError, NoSource
from codegraph.ids import Key, external_key, symbol_key
from codegraph.indexing import Index
from codegraph.indexing.files.memory import MemoryTree
from codegraph.indexing.files.text import decode
from codegraph.indexing.files.workspace import Codebase
from codegraph.indexing.options import Options
from codegraph.indexing.plugins.languages import Languages
from codegraph.plugin.language import Language
from codegraph.present.export.archive_mentions import MentionRow, mention_rows, put_mentions
from codegraph.present.export.archive_tables import TABLES, ArchiveTable, Column, ExternalName, Words
from codegraph.store.database import Database
from codegraph.store.ledger import Ledger
from codegraph.store.writes import create_indexes

FORMAT = "codegraph"
VERSION = 1
_ABOUT_THE_MACHINE = ("include", "exclude", "members", "notes", "worker_memory")


class _ExportHeader(msgspec.Struct):
    format: str
    version: int


class _Context(_ExportHeader):
    """What questions need besides the tables."""

    commit: str | None = None
    members: list[str] = []
    settings: dict[str, Any] = {}
    entry_points: list[tuple[str, str]] = []
    manifests: dict[str, dict[str, Any]] = {}


class _WithMentions(_Context):
    mentions: list[MentionRow] | None = None


_ROWS: Any = [(table.name, list[table.row], []) for table in TABLES]  # type: ignore[name-defined]
_Export: Any = msgspec.defstruct("Export", _ROWS, bases=(_WithMentions,))


class LoadedIndex(Index):
    """An index with no tree behind it."""

    def __init__(self, database: Database, languages: Languages, context: _WithMentions) -> None:
        project = Codebase(MemoryTree({}), context.settings, {name: Path(name) for name in context.members})
        super().__init__(None, lambda: project, database, languages, Options())
        self._commit, self._entry_points = context.commit, context.entry_points
        self.has_texts = context.mentions is not None

    @property
    def commit(self) -> str | None:
        return self._commit

    def entry_points(self) -> list[tuple[str, str]]:
        return list(self._entry_points)

    def language(self, path: str) -> Language:
        with self.database.reading() as connection:
            names = connection.execute("SELECT language FROM files WHERE path = ?", (path,)).fetchone()
        if language := self._languages.of_source(path) or (names and self._languages.by_name.get(names[0])):
            return language
        raise ExportError(
            f"This question needs the language plugin for {path}. Install it, or pass plugins=."
        )

    def text(self, path: str) -> NoReturn:
        raise _no_source(f"The text of {path} is not here")

    def refresh(self, paths: object = None, progress: object = None) -> NoReturn:
        raise _no_source("There is nothing to refresh from")

    def facts(self, path: str) -> NoReturn:
        raise _no_source(f"The facts of {path} are not here")

    def resolvers(self) -> NoReturn:
        raise _no_source("There is no code to look into")

    def with_edits(self, edits: object) -> NoReturn:
        raise _no_source("There are no files to edit")

    def pack(self, path: Path) -> NoReturn:
        raise _no_source("There are no facts to pack")

    def at_revision(self, ref: str, *, sparse: bool = False, merge_base: bool = False) -> NoReturn:
        raise _no_source("There are no revisions to compare")


def json_text(index: Index) -> str:
    """The export of one state of an index, with a line for each row."""
    with index.database.reading() as connection:
        context, names = msgspec.structs.asdict(_context(index, connection)), _names(connection)
        parts = {name: msgspec.json.encode(value, order="sorted") for name, value in context.items()}
        for table in TABLES:
            parts[table.name] = b"[\n%b\n]" % b",\n".join(_exported_rows(connection, table, names))
        parts["mentions"] = b"[\n%b\n]" % b",\n".join(map(msgspec.json.encode, mention_rows(connection)))
    return (b"{\n%b\n}\n" % b",\n".join(b'"%b": %b' % (k.encode(), v) for k, v in parts.items())).decode()


def read(path: Path, plugins: Iterable[object]) -> Index:
    """The index, in memory, that an export holds."""
    export, database = _parsed(path), Database.in_memory()
    with database.writing() as connection:
        ledger = Ledger(connection)
        try:
            _fill(connection, export)
        except ValueError as error:
            raise _damaged(path, error) from error
        put_mentions(connection, export.mentions or (), {row.path for row in export.files})
        for language, manifests in export.manifests.items():
            for file, data in manifests.items():
                ledger.put_manifest(language, file, msgspec.json.encode(data))
        create_indexes(connection)
        ledger.advance()
    return LoadedIndex(database, Languages(plugins), export)


def _context(index: Index, connection: sqlite3.Connection) -> _Context:
    languages = [name for (name,) in connection.execute("SELECT DISTINCT language FROM manifests")]
    manifests = {language: Ledger(connection).manifests(language) for language in languages}
    settings = {name: value for name, value in index.settings.items() if name not in _ABOUT_THE_MACHINE}
    return _Context(
        FORMAT, VERSION, index.commit, sorted(index.members), settings, index.entry_points(), manifests
    )


def _names(connection: sqlite3.Connection) -> dict[Key, str | ExternalName]:
    externals = {
        key: ExternalName(name) for key, name in connection.execute("SELECT key, name FROM externals")
    }
    return {**externals, **dict(connection.execute("SELECT key, id FROM symbols"))}


def _exported_rows(
    connection: sqlite3.Connection, table: ArchiveTable, names: Mapping[Key, Any]
) -> Iterator[bytes]:
    """In order of the first two columns, and then of their text."""

    def converter(column: Column) -> Callable[[Any], Any]:
        if column.is_key:
            return names.get
        if column.type == Words:
            return lambda joined: tuple(joined.split("\x1f")) if joined else ()
        return bool if column.type is bool else lambda value: value

    converters, encode = [converter(column) for column in table.columns], msgspec.json.Encoder().encode
    stored = connection.execute(f"SELECT {', '.join(c.stored for c in table.columns)} FROM {table.name}")
    rows = ([convert(value) for convert, value in zip(converters, row, strict=True)] for row in stored)
    return (text for *_, text in sorted((*row[:2], encode(table.row(*row))) for row in rows))


def _parsed(path: Path) -> Any:
    """The version comes first, since a newer format may differ in anything else."""
    try:
        text = decode(path.read_bytes())
        header = msgspec.json.decode(text, type=_ExportHeader)
    except OSError as error:
        raise ExportError(f"Cannot read {path}: {error.strerror}.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise ExportError(f"{path} is not a whole codegraph export: {error}.") from error
    if header.format != FORMAT or header.version < 1:
        raise ExportError(f"{path} is not a codegraph export: it says {header.format!r} {header.version}.")
    if header.version > VERSION:
        raise ExportError(
            f"{path} has format version {header.version}, and this codegraph reads up to version {VERSION}. "
            "Upgrade codegraph to load it."
        )
    try:
        return msgspec.json.decode(text, type=_Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise _damaged(path, error) from error


def _fill(connection: sqlite3.Connection, export: Any) -> None:
    """Raises `ValueError` if rows do not fit together."""
    _check_nesting(export)
    keys: dict[Any, Key | None] = {None: None} | {row.id: symbol_key(row.id) for row in export.symbols}

    def key(name: str | ExternalName | None) -> Key | None:
        if name not in keys:
            if not isinstance(name, ExternalName):
                raise ValueError(f"no symbol has the id {name!r}")
            keys[name] = external_key(name.external)
            connection.execute("INSERT INTO externals VALUES (?, ?)", (keys[name], name.external))
        return keys[name]

    for table in TABLES:
        rows = getattr(export, table.name)
        values: dict[str, list[Any]] = {}
        for column in table.columns:
            given = [getattr(row, column.name) for row in rows]
            convert = key if column.is_key else "\x1f".join if column.type == Words else None
            values[column.stored] = list(map(convert, given)) if convert else given
        if table.keyed_by:
            values["key"] = [key(getattr(row, table.keyed_by)) for row in rows]
        names, marks = [*values, *table.fillers], [*"?" * len(values), *table.fillers.values()]
        statement = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({', '.join(marks)})"
        connection.executemany(statement, zip(*values.values(), strict=True))


def _check_nesting(export: Any) -> None:
    """Analyses climb from a symbol to its file, and count on getting there."""
    files = {row.path for row in export.files}
    parents = {row.id: [row.parent] for row in export.symbols}
    if len(files) < len(export.files) or len(parents) < len(export.symbols):
        raise ValueError("two files or symbols have one id")
    for table in TABLES:
        if any(column.name == "file" and column.is_key for column in table.columns) and (
            unknown := {row.file for row in getattr(export, table.name)} - files
        ):
            raise ValueError(f"no file has the path {min(unknown)!r}")
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        raise ValueError(f"{error.args[1][0]!r} lies inside itself") from error


def _damaged(path: Path, error: Exception) -> ExportError:
    return ExportError(f"The export {path} is damaged: {error}. Export the graph again.")


def _no_source(what: str) -> NoSource:
    return NoSource(f"{what}: this graph was loaded from an export. Use codegraph.index() on the repository.")
