"""A file of notes. One that cannot be understood in full is never replaced.

Format 2 is a JSON object with one note on each line, and `"format": 2` last. Every note's line ends
in a comma, so git's union merge of two branches' files is such a file too. Format 1, which is still
read, is `{"format": 1, "notes": [...]}`.
"""

import json
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec

from codegraph.analysis.anchors import Anchor
from codegraph.errors import NotesError
from codegraph.store.userdata import locked, write_atomically

FORMAT = 2
_OPENING, _VERSION, _CLOSING = "{", f'"format": {FORMAT}', "}"


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A stored note. `code` is a digest of the source that it was written about.

    `anchors` describe its symbol and, for a link, its target. A note from format 1 has none.
    """

    id: str
    symbol: str
    written: Annotated[datetime, msgspec.Meta(tz=True)]
    code: str
    text: str = ""
    tags: tuple[str, ...] = ()
    kind: str = ""
    target: str | None = None
    author: str = ""
    anchors: tuple[Anchor, ...] = ()

    @property
    def ends(self) -> list[str]:
        """The ids of its symbol and, for a link, its target."""
        return [self.symbol] if self.target is None else [self.symbol, self.target]

    def between(self, ends: list[str]) -> "Record":
        """The same note with other `ends`."""
        return msgspec.structs.replace(self, symbol=ends[0], target=ends[1] if ends[1:] else None)


class NotesFile:
    """Notes on disk. The file need not exist yet."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()

    def read(self) -> dict[str, Record]:
        """The notes, by id."""
        try:
            return _decode(self.path.read_text(encoding="utf-8-sig"))
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
            advice = "It is untouched: repair it or move it away"
            raise NotesError(f"Cannot read the notes in {self.path}: {error}. {advice}") from error

    @contextmanager
    def editing(self) -> Iterator[dict[str, Record]]:
        """The notes, to be changed in place. They are saved unless the block raises."""
        try:
            with locked(self.path):
                records = self.read()
                yield records
                write_atomically(self.path, _encode(records.values()))
        except OSError as error:
            raise NotesError(f"Cannot write the notes in {self.path}: {error}") from error


class NotesInMemory:
    """The notes of sources that are themselves only in memory."""

    path = None

    def __init__(self) -> None:
        self._records: dict[str, Record] = {}
        self._lock = threading.Lock()

    def read(self) -> dict[str, Record]:
        """The notes, by id."""
        return dict(self._records)

    @contextmanager
    def editing(self) -> Iterator[dict[str, Record]]:
        """The notes, to be changed in place. They are kept unless the block raises."""
        with self._lock:
            yield (records := self.read())
            self._records = records


def in_order(records: Iterable[Record]) -> list[Record]:
    """By symbol, then oldest first."""
    return sorted(records, key=lambda record: (record.symbol, record.written, record.id))


def merge(records: dict[str, Record], others: Iterable[Record]) -> int:
    """Add the notes that are new, or newer versions, and return their number."""
    changed = set()
    for other in others:
        if other.id not in records or other.written > records[other.id].written:
            records[other.id] = other
            changed.add(other.id)
    return len(changed)


def _encode(records: Iterable[Record]) -> bytes:
    encode = msgspec.json.encode
    notes = [b"%b: %b," % (encode(record.id), encode(record)) for record in in_order(records)]
    return b"\n".join([_OPENING.encode(), *notes, _VERSION.encode(), _CLOSING.encode(), b""])


def _decode(text: str) -> dict[str, Record]:
    lines = text.strip().split("\n")
    if lines[0] == _OPENING and lines[-2:] == [_VERSION, _CLOSING]:
        # A merge of two new files can repeat these lines.
        notes = [line for line in lines if line not in (_OPENING, _VERSION, _CLOSING)]
        text = "\n".join([_OPENING, *notes, _VERSION, _CLOSING])
    # Objects are read as tuples of pairs, since a note that two branches edited has its key twice.
    pairs = json.loads(text, object_pairs_hook=tuple)
    version = dict(pairs).get("format") if isinstance(pairs, tuple) else None
    if version not in (1, FORMAT):
        raise ValueError(f"its format is {version}, and this version of codegraph reads 1 and {FORMAT}")
    fields = {name: value for name, value in pairs if name != "format"}
    if version == 1 and (list(fields) != ["notes"] or not isinstance(fields["notes"], list)):
        raise ValueError("a file of format 1 holds one list, `notes`")
    stored = fields["notes"] if version == 1 else [value for name, value in pairs if name != "format"]
    found = [_record(each) for each in stored]
    if len({(record.id, record.written) for record in found}) < len(set(found)):
        raise ValueError("two different notes have one id")
    records: dict[str, Record] = {}
    merge(records, found)
    return records


def _record(pairs: Any) -> Record:
    return msgspec.convert(dict(pairs) if isinstance(pairs, tuple) else pairs, Record)
