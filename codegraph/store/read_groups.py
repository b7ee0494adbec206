"""Sets of reads that many files share, each stored once under a key that their readers record instead.

A group may hold the keys of other groups. Only deep hierarchies and large families of interfaces make any.
"""

import sqlite3
from array import array
from collections.abc import Collection, Iterable, Mapping

from codegraph.resolve.engine.invalidation import SUBJECT_SHIFT


class ReadGroups:
    """The groups as one connection sees them."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def add(self, groups: Mapping[int, bytes]) -> None:
        """Store those that are new. A key stands for its group's content."""
        self._connection.executemany("INSERT OR IGNORE INTO read_groups VALUES (?, ?)", groups.items())

    def holding(self, keys: Iterable[int], shift: int = 0) -> set[int]:
        """The groups that hold one of these keys, at any depth. With `SUBJECT_SHIFT`, they are subjects."""
        groups = {key: {each >> shift for each in held} for key, held in self._all().items()}
        found, wanted = set[int](), set(keys) if groups else set()
        while fresh := {key for key, held in groups.items() if not held.isdisjoint(wanted)} - found:
            found |= fresh
            wanted = {key >> shift for key in fresh}
        return found

    def subjects_within(self, subjects: Collection[int]) -> set[int]:
        """The subjects of all that is held, at any depth, by the groups that have one of these subjects."""
        groups, found, fresh = self._all(), set[int](), set(subjects)
        while fresh:
            held = [each for key, each in groups.items() if key >> SUBJECT_SHIFT in fresh]
            fresh = {key >> SUBJECT_SHIFT for each in held for key in each} - found
            found |= fresh
        return found

    def remove_unused(self) -> None:
        """Drop the groups that no file reads any more."""
        if keys := [key for (key,) in self._connection.execute("SELECT key FROM read_groups")]:
            rows = self._connection.execute("SELECT subjects FROM reads")
            used = set[int]().union(*[array("I", subjects) for (subjects,) in rows])
            used |= self.subjects_within(used)
            unused = [(key,) for key in keys if key >> SUBJECT_SHIFT not in used]
            self._connection.executemany("DELETE FROM read_groups WHERE key = ?", unused)

    def _all(self) -> dict[int, Collection[int]]:
        return {key: array("Q", held) for key, held in self._connection.execute("SELECT * FROM read_groups")}
