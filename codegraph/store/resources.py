"""The ledger's tables for frameworks: the files that their rules read, and those that need their stubs."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple


class Resource(NamedTuple):
    """A file that a rule has read. One that could not be read has a `problem` in place of its `text`."""

    stamp: str
    digest: bytes
    text: str = ""
    problem: str = ""


class ResourceStore:
    """Those tables as one connection sees them."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute, self._execute_each = connection.execute, connection.executemany

    def globs(self) -> list[str]:
        """What rules have asked for. Every file that matches one is stored."""
        return [glob for (glob,) in self._execute("SELECT glob FROM resource_globs ORDER BY glob")]

    def versions(self) -> dict[str, Resource]:
        """Each stored file, without its text."""
        return {
            row[0]: Resource(*row[1:]) for row in self._execute("SELECT path, stamp, digest FROM resources")
        }

    def load(self, paths: Collection[str]) -> dict[str, Resource]:
        """Those of these files that are stored."""
        query = "SELECT * FROM resources WHERE path IN (SELECT value FROM json_each(?))"
        return {row[0]: Resource(*row[1:]) for row in self._execute(query, (json.dumps(list(paths)),))}

    def put(self, files: Mapping[str, Resource | None], globs: Iterable[str] = ()) -> None:
        """Store files, or with None forget them, and note new globs."""
        self._execute_each("DELETE FROM resources WHERE path = ?", zip(files))
        rows = [(path, *each) for path, each in files.items() if each]
        self._execute_each("INSERT INTO resources VALUES (?, ?, ?, ?, ?)", rows)
        self._execute_each("REPLACE INTO resource_globs VALUES (?)", zip(globs))

    def put_stub_users(self, outdated: Iterable[str], users: Iterable[tuple[str, str]]) -> None:
        """Forget what the `outdated` files needed, and note each path with a framework that it mentions."""
        self._execute_each("DELETE FROM stub_users WHERE path = ?", zip(outdated))
        self._execute_each("REPLACE INTO stub_users VALUES (?, ?)", users)

    def stubs_in_use(self) -> set[str]:
        """The frameworks whose stubs some file needs."""
        return {name for (name,) in self._execute("SELECT DISTINCT framework FROM stub_users")}
