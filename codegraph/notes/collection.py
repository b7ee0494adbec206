"""`graph.notes`. A note is tied to a symbol's id, so it outlives edits, rebuilds and the symbol itself."""

from __future__ import annotations

import hashlib
import os
import uuid
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from codegraph.analysis import arguments
from codegraph.analysis.definitions import source
from codegraph.analysis.lookup import find
from codegraph.analysis.snapshot import Answer, Snapshot, reading, recovering
from codegraph.errors import InvalidArgument
from codegraph.ids import external_key, symbol_key
from codegraph.model import Reference, Symbol, SymbolKind
from codegraph.notes.records import Note
from codegraph.notes.storage import NotesFile, NotesInMemory, Record, in_order, path_for, workspace_path
from codegraph.results import Results

if TYPE_CHECKING:
    from codegraph.indexing import Index


class Notes:
    """Tags, text and typed links on symbols. They never show among the graph's edges."""

    def __init__(self, index: Index, file: Path | None = None) -> None:
        self._index = index
        self._given = NotesFile(file) if file else NotesInMemory()

    @property
    def path(self) -> Path | None:
        """The file that holds the notes; None if they are only in memory."""
        return self._storage.path

    def add(self, ref: Reference, text: str = "", tags: Iterable[str] = (), *, author: str = "") -> Note:
        """Attach text, tags or both to a symbol."""
        return self._save(Record(_new_id(), self._id(ref, "ref"), _now(), "", **_content(text, tags, author)))

    def link(
        self,
        a: Reference,
        b: Reference,
        kind: str,
        text: str = "",
        tags: Iterable[str] = (),
        *,
        author: str = "",
    ) -> Note:
        """Record a link of a kind that you choose, such as `WRITES_TO`, from `a` to `b`."""
        content = _content(text, tags, author)
        content["kind"] = arguments.text("kind", kind)
        return self._save(Record(_new_id(), self._id(a, "a"), _now(), "", target=self._id(b, "b"), **content))

    def of(self, ref: Reference) -> Results[Note]:
        """The notes on a symbol, oldest first. The id of a symbol that is gone finds its orphans."""
        id = self._known_id(ref)
        return self._select(lambda record: record.symbol == id and record.target is None)

    def links(self, ref: Reference | None = None, kind: str | None = None) -> Results[Note]:
        """The links from or to a symbol, of a kind, or both."""
        id = None if ref is None else self._known_id(ref)
        kind = None if kind is None else arguments.text("kind", kind)
        return self._select(
            lambda r: r.target is not None and id in (None, r.symbol, r.target) and kind in (None, r.kind)
        )

    def tagged(self, tag: str) -> Results[Note]:
        """The notes and links that bear a tag."""
        tag = arguments.text("tag", tag)
        return self._select(lambda record: tag in record.tags)

    def all(self) -> Results[Note]:
        """Every note and link, orphans included."""
        return self._select(lambda _: True)

    def edit(
        self,
        note: Note | str,
        text: str | None = None,
        tags: Iterable[str] | None = None,
        *,
        symbol: Reference | None = None,
        target: Reference | None = None,
    ) -> Note:
        """Change what is given, and mark the note as true of today's code. `symbol` moves it."""
        with self._storage.editing() as records:
            old = _existing(records, note)
            if target is not None and old.target is None:
                raise InvalidArgument(f"target: the note {old.id} is not a link")
            new = replace(
                old,
                symbol=old.symbol if symbol is None else self._id(symbol, "symbol"),
                target=old.target if target is None else self._id(target, "target"),
                written=_now(),
                **_content(
                    old.text if text is None else text, old.tags if tags is None else tags, old.author
                ),
            )
            records[old.id] = new = self._stamped(new)
        return self._notes([new])[0]

    def remove(self, note: Note | str) -> None:
        """Delete a note or link, given itself or its id."""
        with self._storage.editing() as records:
            del records[_existing(records, note).id]

    def export_to(self, path: str | os.PathLike[str]) -> int:
        """Write every note to a file that is new or holds notes, and return their number."""
        ours = self._storage.read()
        with NotesFile(arguments.path("path", path)).editing() as records:
            _merge(records, ours)
        return len(ours)

    def import_from(self, path: str | os.PathLike[str]) -> int:
        """Add the notes in a file, and return how many were new or newer."""
        if not (file := arguments.path("path", path)).is_file():
            raise InvalidArgument(f"path: there is no file {file}")
        theirs = NotesFile(file).read()
        with self._storage.editing() as records:
            return _merge(records, theirs)

    @property
    def _storage(self) -> NotesFile | NotesInMemory:
        root, members = self._index.root, self._index.members
        if self._given.path or not (root or members):
            return self._given
        return NotesFile(
            path_for(root, self._index.settings.get("notes")) if root else workspace_path(members)
        )

    def _ask(self, question: Callable[[Snapshot], Answer]) -> Answer:
        def ask() -> Answer:
            with reading(self._index) as graph:
                return question(graph)

        return recovering(self._index, ask)

    def _id(self, ref: Reference, argument: str) -> str:
        return self._ask(lambda graph: find(graph, ref, argument).id)

    def _known_id(self, ref: Reference) -> str:
        id = ref.id if isinstance(ref, Symbol) else arguments.text("ref", ref)
        known = any(id in (record.symbol, record.target) for record in self._storage.read().values())
        return id if known else self._id(ref, "ref")

    def _save(self, record: Record) -> Note:
        record = self._stamped(record)
        with self._storage.editing() as records:
            records[record.id] = record
        return self._notes([record])[0]

    def _stamped(self, record: Record) -> Record:
        if not (record.text or record.tags or record.target):
            raise InvalidArgument("text: a note needs text or tags")
        return replace(record, code=self._ask(lambda graph: _code(graph, record)) or record.code)

    def _select(self, wanted: Callable[[Record], bool]) -> Results[Note]:
        return self._notes(in_order(filter(wanted, self._storage.read().values())))

    def _notes(self, records: list[Record]) -> Results[Note]:
        return self._ask(lambda graph: Results(_note(graph, record) for record in records))


def notes_about(graph: Snapshot, notes: Notes, symbol: Symbol) -> Results[Note]:
    """A symbol's notes and links, judged against a snapshot that the caller holds."""
    records = in_order(notes._storage.read().values())
    return Results(_note(graph, record) for record in records if symbol.id in (record.symbol, record.target))


def _content(text: object, tags: object, author: object) -> dict[str, Any]:
    return {
        "text": "" if text == "" else arguments.text("text", text),
        "tags": tuple(dict.fromkeys(arguments.texts("tags", tags))),
        "author": "" if author == "" else arguments.text("author", author),
    }


def _new_id() -> str:
    return uuid.uuid4().hex[:12]


def _now() -> datetime:
    return datetime.now(UTC)


def _existing(records: dict[str, Record], note: Note | str) -> Record:
    id = note.id if isinstance(note, Note) else arguments.text("note", note)
    if id not in records:
        raise InvalidArgument(f"note: no note has the id {id!r}")
    return records[id]


def _merge(records: dict[str, Record], others: dict[str, Record]) -> int:
    newer = {id: r for id, r in others.items() if id not in records or r.written > records[id].written}
    records.update(newer)
    return len(newer)


def _note(graph: Snapshot, r: Record) -> Note:
    code = _code(graph, r)
    state = {"stale": code is not None and code != r.code, "orphaned": code is None}
    return Note(r.id, r.symbol, r.text, r.tags, r.kind, r.target, r.author, r.written, **state)


def _code(graph: Snapshot, record: Record) -> str | None:
    """A digest of the source that a note is about; None if a symbol is gone."""
    digest = hashlib.sha256()
    for id in filter(None, (record.symbol, record.target)):
        symbol = graph.store.get(symbol_key(id)) or graph.store.get(external_key(id))
        if symbol is None:
            return None
        if symbol.kind is not SymbolKind.EXTERNAL:
            digest.update(source(graph, symbol).encode(errors="replace"))
    return digest.hexdigest()[:16]
