"""Where notes are kept: one JSON file, sorted and indented so that it can be committed.

A write is atomic, and writers take turns. A file that cannot be understood in full is never replaced.
"""

import hashlib
import os
import shutil
import threading
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec

from codegraph.errors import InvalidSettings, NotesError
from codegraph.limits import NOTES_LOCK_SECONDS

FORMAT = 1


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A stored note. `code` is a digest of the source that it was written about."""

    id: str
    symbol: str
    written: Annotated[datetime, msgspec.Meta(tz=True)]
    code: str
    text: str = ""
    tags: tuple[str, ...] = ()
    kind: str = ""
    target: str | None = None
    author: str = ""


class _Header(msgspec.Struct):
    format: int


class _Contents(_Header, forbid_unknown_fields=True):
    notes: list[Record]


class NotesFile:
    """Notes on disk. The file need not exist yet."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()

    def read(self) -> dict[str, Record]:
        """The notes, by id."""
        try:
            text = self.path.read_text(encoding="utf-8-sig")
            if (found := msgspec.json.decode(text, type=_Header).format) != FORMAT:
                raise ValueError(
                    f"it has format {found}, and this version of codegraph reads format {FORMAT}"
                )
            notes = msgspec.json.decode(text, type=_Contents).notes
            if len(records := {record.id: record for record in notes}) < len(set(notes)):
                raise ValueError("two different notes have one id")
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, msgspec.DecodeError) as error:
            message = (
                f"Cannot read the notes in {self.path}: {error}. It is untouched: repair it or move it away"
            )
            raise NotesError(message) from error
        return records

    @contextmanager
    def editing(self) -> Iterator[dict[str, Record]]:
        """The notes, to be changed in place. They are saved unless the block raises."""
        from filelock import FileLock  # Slow to import, and only writers need it.

        # The lock lives apart, so that a notes file in a repository gets no companion.
        lock = _folder() / "locks" / _digest(self.path)
        try:
            lock.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(lock, timeout=NOTES_LOCK_SECONDS):
                records = self.read()
                yield records
                self._write(records.values())
        except OSError as error:
            raise NotesError(f"Cannot write the notes in {self.path}: {error}") from error

    def _write(self, records: Iterable[Record]) -> None:
        contents = msgspec.json.encode(_Contents(FORMAT, in_order(records)))
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            with draft.open("xb") as file:
                if self.path.exists():
                    shutil.copymode(self.path, draft)
                file.write(msgspec.json.format(contents) + b"\n")
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)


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


def path_for(root: Path, setting: object) -> Path:
    """The file that a repository's settings name, which must be its own, or else one in the data folder."""
    if setting is None:
        return _folder() / f"{root.name[:40]}-{_digest(root)}.json"
    path = (root / setting).resolve() if isinstance(setting, str) and "\0" not in setting else root
    if not path.is_relative_to(root) or path.suffix != ".json":
        raise InvalidSettings(f"notes must name a .json file inside the repository, not {setting!r}")
    return path


def workspace_path(members: Mapping[str, Path]) -> Path:
    """The file for a workspace that has no folder of its own."""
    return (
        _folder()
        / f"workspace-{_digest(ascii(sorted((name, str(path)) for name, path in members.items())))}.json"
    )


def _folder() -> Path:
    from platformdirs import user_data_path

    home = os.environ.get("CODEGRAPH_HOME")
    return (Path(home).expanduser() if home else user_data_path("codegraph", appauthor=False)) / "notes"


def _digest(path: Path | str) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
