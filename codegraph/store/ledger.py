"""The ledger: the tables that say what the graph was made from. Only a refresh reads them."""

import functools
import json
import operator
import os
import sqlite3
import sys
import zlib
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from enum import IntEnum
from typing import Any, NamedTuple, Self

import msgspec

from codegraph.ids import is_stub, symbol_key
from codegraph.limits import MIN_RETIRED_FACTS
from codegraph.resolve.engine.invalidation import SUBJECT_SHIFT
from codegraph.resolve.engine.records import LIMIT_REACHED
from codegraph.store import bulk
from codegraph.store.read_groups import ReadGroups

RETRY = "retry"
"""The stage of a diagnostic about a failure that the clock, a signal or the machine caused."""

_EACH = "(SELECT value FROM json_each(?))"
_FEW_KEYS = 12
"""Up to here, searching each list for each key is quicker than reading the lists through."""


class EdgeOrigin(IntEnum):
    """The step that made an edge or a read: resolving its file, following flows, or joining findings."""

    RESOLVED = 0
    LINKED = 1
    JOINED = 2


class Input(NamedTuple):
    """A file as it was last read. `facts` is the key of its facts, if it has any."""

    stamp: str
    digest: bytes
    facts: int | None = None


class Facts(NamedTuple):
    """What extracting one file gave, in msgpack. If it failed, there are only `problems`."""

    problems: bytes
    published: bytes = b""
    declarations: bytes = b""
    uses: bytes = b""
    symbols: bytes = b""
    strings: bytes = b""

    def checksum(self) -> int:
        """Guards against copying damage from one index into the next."""
        value = 0
        for blob in self:
            value = zlib.crc32(blob, value)
        return value


class Ledger:
    """The ledger as one connection sees it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._execute = connection.execute

    def get(self, name: str, default: Any = None) -> Any:
        """A named value."""
        row = self._execute("SELECT value FROM meta WHERE name = ?", (name,)).fetchone()
        return row[0] if row else default

    def set(self, name: str, value: int | str | bytes) -> None:
        """Store a named value."""
        self._execute("REPLACE INTO meta VALUES (?, ?)", (name, value))

    def advance(self) -> None:
        """Mark a new state. Unlike `generation`, `state` does not repeat when an index is rebuilt."""
        self.set("generation", self.get("generation", 0) + 1)
        self.set("state", os.urandom(8).hex())

    def languages(self) -> list[str]:
        """The names of the languages that have a source file."""
        return list(json.loads(self.get("languages", "[]")))

    def set_languages(self, names: Sequence[str]) -> None:
        """Store `languages`."""
        self.set("languages", json.dumps(names))

    def inputs(self, paths: Collection[str] | None = None) -> dict[str, Input]:
        """The files that were read: all, or those among `paths`."""
        if paths is None:
            rows = self._execute("SELECT * FROM inputs")
        else:
            rows = self._execute(f"SELECT * FROM inputs WHERE path IN {_EACH}", (json.dumps(list(paths)),))
        return {row[0]: Input(*row[1:]) for row in rows}

    def digests(self) -> dict[str, bytes]:
        """The digest of each of the repository's files that was read."""
        return {
            path: each for path, each in self._execute("SELECT path, digest FROM inputs") if not is_stub(path)
        }

    def input_paths(self) -> list[str]:
        """The paths of all the files that were read."""
        return [path for (path,) in self._execute("SELECT path FROM inputs")]

    def put_input(self, path: str, input: Input | None) -> None:
        """Record how a file was read, or with None that it is gone."""
        if input is None:
            self._execute("DELETE FROM inputs WHERE path = ?", (path,))
        else:
            self._execute("REPLACE INTO inputs VALUES (?, ?, ?, ?)", (path, *input))

    def extracted(self) -> dict[str, int]:
        """The key of the facts of each source file and stub."""
        return dict(self._execute("SELECT path, facts FROM inputs WHERE facts IS NOT NULL"))

    def count_files(self) -> int:
        """The number of source files in the graph."""
        return int(self._execute("SELECT count(*) FROM files").fetchone()[0])

    def declarations(self) -> dict[int, bytes]:
        """The encoded declarations of each source file and stub, by the key of its facts."""
        return dict(self._execute("SELECT key, declarations FROM inputs JOIN facts ON key = inputs.facts"))

    def has_more_extracted(self, count: int) -> bool:
        """Whether there are more than so many source files and stubs."""
        query = "SELECT 1 FROM inputs WHERE facts IS NOT NULL LIMIT 1 OFFSET ?"
        return self._execute(query, (count,)).fetchone() is not None

    def extracted_digest(self) -> int:
        """Stands for `extracted`."""
        return int(self.get("extracted", 0))

    def toggle_extracted(self, keys: Iterable[int]) -> None:
        """Bring `extracted_digest` up to date, given the keys of the facts that went and came."""
        self.set("extracted", functools.reduce(operator.xor, keys, self.extracted_digest()))

    def uses_and_declarations(self, path: str) -> tuple[bytes, bytes]:
        """Those fields of a source file's `Facts`."""
        query = "SELECT uses, declarations FROM facts WHERE key = (SELECT facts FROM inputs WHERE path = ?)"
        uses, declarations = _blobs(self._execute(query, (path,)).fetchone())
        return uses, declarations

    def facts_part(self, key: int, part: str) -> bytes:
        """One field of the `Facts` with this key."""
        return _blobs(self._execute(f"SELECT {part} FROM facts WHERE key = ?", (key,)).fetchone())[0]

    def put_facts(self, key: int, facts: Facts) -> None:
        """Keep facts under their key."""
        self._execute("REPLACE INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (key, facts.checksum(), *facts))

    def retire(self, unused: Iterable[int], used: Iterable[int]) -> None:
        """Note which facts went out of use and which came into it, and drop the longest unused."""
        self.connection.executemany("REPLACE INTO retired VALUES (?)", zip(unused))
        self.connection.executemany("DELETE FROM retired WHERE facts = ?", zip(used))
        kept = max(MIN_RETIRED_FACTS, self._execute("SELECT count(*) FROM inputs").fetchone()[0])
        oldest = f"SELECT facts FROM retired ORDER BY rowid DESC LIMIT -1 OFFSET {kept}"
        self._execute(f"DELETE FROM facts WHERE key IN ({oldest})")
        self._execute(f"DELETE FROM retired WHERE facts IN ({oldest})")

    def manifests(self, language: str) -> dict[str, Any]:
        """What a language read from each of its manifests, in order of path."""
        rows = self._execute("SELECT path, data FROM manifests WHERE language = ? ORDER BY path", (language,))
        return {path: msgspec.json.decode(data) for path, data in rows}

    def put_manifest(self, language: str, path: str, data: bytes | None) -> None:
        """Keep a manifest's data as JSON, or with None forget it."""
        if data is None:
            self._execute("DELETE FROM manifests WHERE language = ? AND path = ?", (language, path))
        else:
            self._execute("REPLACE INTO manifests VALUES (?, ?, ?)", (language, path, data))

    def publishers(self, key: str) -> list[str]:
        """The sorted paths of the files with `key` in `Declarations.published`."""
        return self.published(name := symbol_key(key)).get(name, [])

    def published(self, name: int | None) -> dict[int, list[str]]:
        """The sorted paths of the files that publish under one name, or under each."""
        return self._grouped("published", "name", "path", name)

    def publish(self, path: str, names: Collection[int]) -> None:
        """Note that a file publishes under these keys."""
        bulk.insert(
            self.connection, "published (path, name)", "?", list(zip(names)), path, on_conflict="REPLACE"
        )
        self._toggle_published(path, names)

    def unpublish(self, path: str, names: Collection[int]) -> None:
        """Undo `publish`."""
        rows = ((name, path) for name in names)
        self.connection.executemany("DELETE FROM published WHERE name = ? AND path = ?", rows)
        self._toggle_published(path, names)

    def published_digest(self) -> int:
        """Stands for all that is published. Most edits leave it as it was."""
        return int(self.get("published", 0))

    def _toggle_published(self, path: str, names: Collection[int]) -> None:
        self.set("published", self.published_digest() ^ symbol_key(f"{path} {sorted(names)}"))

    def has_reads(self, step: EdgeOrigin) -> bool:
        """Whether anything was read in a step."""
        return self._execute("SELECT 1 FROM reads WHERE origin = ?", (step,)).fetchone() is not None

    def readers(self, keys: Collection[int], step: EdgeOrigin) -> list[str]:
        """The files that read one of `keys` in a step."""
        if not keys:
            return []
        wanted = frozenset({*keys, *ReadGroups(self.connection).holding(keys)})
        paths = self.readers_of_subjects({key >> SUBJECT_SHIFT for key in wanted}, step)
        query = f"SELECT path, keys FROM reads WHERE origin = ? AND path IN {_EACH}"
        rows = self._execute(query, (step, json.dumps(paths)))
        return [path for path, blob in rows if not wanted.isdisjoint(array("Q", blob))]

    def readers_of_subjects(self, subjects: Set[int], step: EdgeOrigin) -> list[str]:
        """The files that read a key with one of these subjects in a step."""
        hints = [array("I", [each]).tobytes() for each in subjects] if len(subjects) <= _FEW_KEYS else []
        likely = " OR ".join(["instr(subjects, ?)"] * len(hints)) or "1"
        query = f"SELECT path, subjects FROM reads INDEXED BY reads_subjects WHERE +origin = ? AND ({likely})"
        rows = self._execute(query, (step, *hints))
        return [path for path, blob in rows if not subjects.isdisjoint(array("I", blob))]

    def interrupted_files(self) -> list[str]:
        """The files whose failure was not their own doing. The next refresh takes them as changed."""
        return [path for (path,) in self._execute("SELECT path FROM diagnostics WHERE stage = ?", (RETRY,))]

    def disown(self) -> None:
        """Ready a copy to start another index: its failures get another try, and lose their text."""
        failed = """
            stage IN ('resolve', 'link', :retry) AND instr(message, :limit) != 1
            OR stage = 'read' AND path IN (SELECT path FROM inputs WHERE facts IS NULL)
        """
        self._execute(
            f"UPDATE diagnostics SET stage = :retry, message = '' WHERE {failed}",
            {"retry": RETRY, "limit": LIMIT_REACHED},
        )
        self._execute(
            "DELETE FROM facts WHERE key IN (SELECT facts FROM retired) AND NOT length(declarations)"
        )
        self._execute("DELETE FROM diagnostics WHERE stage IN ('discover', 'configure')")
        self._execute("DELETE FROM meta WHERE name IN ('generation', 'notices')")

    def scripts(self) -> dict[str, str]:
        """The name of the language of each file that is known by its first line."""
        return dict(json.loads(self.get("scripts", "{}")))

    def set_scripts(self, scripts: Mapping[str, str]) -> None:
        """Store `scripts`."""
        self.set("scripts", json.dumps(scripts))

    def open_sites(self, paths: Collection[str]) -> Mapping[str, bytes]:
        """The encoded open sites of those of the files that have any."""
        query = f"SELECT path, sites FROM open_sites WHERE path IN {_EACH} ORDER BY path"
        return dict(self._execute(query, (json.dumps(list(paths)),)))

    def flows(self, slot: str | None) -> dict[str, list[str]]:
        """The sorted, distinct values that flow into one slot, or into each."""
        return self._grouped("flows", "slot", "value", slot)

    def _grouped(self, table: str, key: str, value: str, only: object) -> dict[Any, list[str]]:
        condition, parameters = ("", ()) if only is None else (f"WHERE {key} = ?", (only,))
        groups: dict[Any, set[str]] = defaultdict(set)
        for each_key, each_value in self._execute(
            f"SELECT {key}, {value} FROM {table} {condition}", parameters
        ):
            groups[each_key].add(each_value)
        return {each_key: sorted(values) for each_key, values in groups.items()}


def _blobs(row: Sequence[Any] | None) -> Sequence[bytes]:
    if row is None or not all(isinstance(each, bytes) for each in row):
        raise msgspec.DecodeError("a file's facts are missing")
    return row


def stored_facts(connection: sqlite3.Connection, keys: Collection[int]) -> Iterator[tuple[int, Facts]]:
    """Those of these facts that a database holds intact."""
    query = f"SELECT * FROM facts WHERE key IN {_EACH}"
    for key, checksum, *blobs in connection.execute(query, (json.dumps(list(keys)),)):
        if all(isinstance(blob, bytes) for blob in blobs) and (facts := Facts(*blobs)).checksum() == checksum:
            yield key, facts


class Reads(NamedTuple):
    """Read keys, as the ledger stores them."""

    subjects: bytes = b""
    keys: bytes = b""

    @classmethod
    def of(cls, keys: Iterable[int]) -> Self:
        """The stored form of distinct keys."""
        packed = array("Q", keys).tobytes()
        high_halves = array("I", packed)[sys.byteorder == "little" :: 2]
        return cls(array("I", set(high_halves)).tobytes(), packed)
