"""`graph.notes`. A note is tied to a symbol, so it outlives edits, rebuilds and the symbol itself."""

from __future__ import annotations

import os
import uuid
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from codegraph.analysis import arguments
from codegraph.analysis.anchors import Anchors
from codegraph.analysis.lookup import find
from codegraph.analysis.snapshot import Answer, Snapshot, asking
from codegraph.errors import InvalidArgument, InvalidSettings, NotesError
from codegraph.model import Reference, Symbol
from codegraph.notes.following import note_of, stamped, symbols_of
from codegraph.notes.locations import NotesLocation, locations
from codegraph.notes.records import Note
from codegraph.notes.storage import NotesFile, NotesInMemory, Record, merge
from codegraph.results import Results

if TYPE_CHECKING:
    from codegraph.indexing import Index


class Notes:
    """Tags, text and typed links on symbols. They never show among the graph's edges."""

    def __init__(self, index: Index, file: Path | None = None) -> None:
        self._index = index
        self._given = NotesLocation(NotesFile(file) if file else NotesInMemory())

    @property
    def path(self) -> Path | None:
        """The file that new notes go to; None if they are only in memory."""
        return self._ask(self._locations)[0].storage.path

    @property
    def problems(self) -> list[str]:
        """Why any file of notes cannot be read. `about` leaves such a file out; all else raises."""
        return self._ask(lambda graph: self._readable(graph)[1])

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
        notes = self.all()
        id = self._known_id(ref, notes)
        return Results(note for note in notes if note.symbol == id and note.target is None)

    def links(self, ref: Reference | None = None, kind: str | None = None) -> Results[Note]:
        """The links from or to a symbol, of a kind, or both."""
        notes = self.all()
        id = None if ref is None else self._known_id(ref, notes)
        kind = None if kind is None else arguments.text("kind", kind)
        links = (note for note in notes if note.target is not None and kind in (None, note.kind))
        return Results(link for link in links if id in (None, link.symbol, link.target))

    def about(self, ref: Reference) -> Results[Note]:
        """A symbol's notes and links. Unlike `of`, it leaves out a file that cannot be read, and says so."""
        return self._ask(lambda graph: notes_about(graph, self, find(graph, ref)))

    def tagged(self, tag: str) -> Results[Note]:
        """The notes and links that bear a tag."""
        tag = arguments.text("tag", tag)
        return Results(note for note in self.all() if tag in note.tags)

    def all(self) -> Results[Note]:
        """Every note and link, orphans included."""
        return self._ask(lambda graph: _notes(graph, _read(self._locations(graph))))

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
        id, (location, *_) = self._holders(note)
        with location.editing() as records:
            if id not in records:
                raise _no_such(id)
            old = location.shown(records[id])
            if target is not None and old.target is None:
                raise InvalidArgument(f"target: the note {id} is not a link")
            new = replace(
                old,
                symbol=old.symbol if symbol is None else self._id(symbol, "symbol"),
                target=old.target if target is None else self._id(target, "target"),
                written=_now(),
                **_content(
                    old.text if text is None else text, old.tags if tags is None else tags, old.author
                ),
            )
            new = self._stamped(new, location)
            if not location.holds(new):
                raise InvalidArgument(
                    f"The note {id} cannot move to another repository. Add a new one there."
                )
            records[id] = location.stored(new)
        return self._ask(lambda graph: note_of(Anchors(graph, location.stored_id), new))

    def remove(self, note: Note | str) -> None:
        """Delete a note or link, given itself or its id."""
        id, holders = self._holders(note)
        for location in holders:
            with location.editing() as records:
                records.pop(id, None)

    def export_to(self, path: str | os.PathLike[str]) -> int:
        """Write every note to a file that is new or holds notes, and return their number."""
        ours = [record for record, _ in _read(self._ask(self._locations))]
        with NotesFile(arguments.path("path", path)).editing() as records:
            merge(records, ours)
        return len(ours)

    def import_from(self, path: str | os.PathLike[str]) -> int:
        """Add the notes in a file, and return how many were new or newer."""
        if not (file := arguments.path("path", path)).is_file():
            raise InvalidArgument(f"path: there is no file {file}")
        found = self._ask(self._locations)
        ours = {record.id: record for record, _ in _read(found)}
        newer = [record for record in NotesFile(file).read().values() if merge(ours, [record])]
        for location in found:
            if batch := [record for record in newer if _home(found, record) is location]:
                with location.editing() as records:
                    merge(records, map(location.stored, batch))
        return len(newer)

    def _locations(self, graph: Snapshot) -> list[NotesLocation]:
        try:
            return [self._given] if self._given.storage.path else locations(graph) or [self._given]
        except OSError as error:
            raise NotesError(f"Cannot look for notes: {error}") from error

    def _readable(self, graph: Snapshot) -> tuple[list[NotesLocation], list[str]]:
        readable, problems = [], []
        try:
            found = self._locations(graph)
        except (NotesError, InvalidSettings) as error:
            return [], [str(error)]
        for location in found:
            try:
                location.storage.read()
                readable.append(location)
            except NotesError as error:
                problems.append(str(error))
        return readable, problems

    def _holders(self, note: Note | str) -> tuple[str, list[NotesLocation]]:
        """A note's id, and the files that hold it, the one with its latest version first."""
        id = note.id if isinstance(note, Note) else arguments.text("note", note)
        held = [
            (found[id], each) for each in self._ask(self._locations) if id in (found := each.storage.read())
        ]
        if not held:
            raise _no_such(id)
        return id, [each for _, each in sorted(held, key=lambda pair: pair[0].written, reverse=True)]

    def _ask(self, question: Callable[[Snapshot], Answer]) -> Answer:
        return asking(self._index, question)

    def _id(self, ref: Reference, argument: str) -> str:
        return self._ask(lambda graph: find(graph, ref, argument).id)

    def _known_id(self, ref: Reference, notes: Iterable[Note]) -> str:
        id = ref.id if isinstance(ref, Symbol) else arguments.text("ref", ref)
        return id if any(id in (note.symbol, note.target) for note in notes) else self._id(ref, "ref")

    def _save(self, record: Record) -> Note:
        found = self._ask(self._locations)
        location = _home(found, self._stamped(record, found[0]) if self._index.members else record)
        record = self._stamped(record, location)
        with location.editing() as records:
            records[record.id] = location.stored(record)
        return self._ask(lambda graph: note_of(Anchors(graph), record))

    def _stamped(self, record: Record, location: NotesLocation) -> Record:
        if not (record.text or record.tags or record.target):
            raise InvalidArgument("text: a note needs text or tags")
        return self._ask(lambda graph: stamped(Anchors(graph, location.stored_id), record))


def notes_about(graph: Snapshot, notes: Notes, symbol: Symbol) -> Results[Note]:
    """A symbol's notes and links, from the files that can be read, in a snapshot that the caller holds."""
    readable, problems = notes._readable(graph)
    records = _read(readable)
    own = [(r, at) for r, at in records if symbol in symbols_of(Anchors(graph, at.stored_id), r)]
    return _notes(graph, own).remarking(*problems)


def _read(found: list[NotesLocation]) -> list[tuple[Record, NotesLocation]]:
    """The latest version of each note, with the file that holds it."""
    records: dict[str, Record] = {}
    holders = {record.id: each for each in found for record in each.read() if merge(records, [record])}
    return [(record, holders[id]) for id, record in records.items()]


def _notes(graph: Snapshot, records: list[tuple[Record, NotesLocation]]) -> Results[Note]:
    anchors = {id(location): Anchors(graph, location.stored_id) for _, location in records}
    notes = (note_of(anchors[id(location)], record) for record, location in records)
    return Results(sorted(notes, key=lambda note: (note.symbol, note.written, note.id)))


def _home(found: list[NotesLocation], record: Record) -> NotesLocation:
    return next(location for location in found if location.holds(record))


def _no_such(id: str) -> InvalidArgument:
    return InvalidArgument(f"note: no note has the id {id!r}")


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
