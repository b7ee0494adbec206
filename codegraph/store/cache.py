"""The cache folder: one subfolder for each root and set of options, with one index in it.

An index is named after the version of the code that wrote it, so no process reads another version's
tables. Everything here can be deleted at any time.
"""

import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from pathlib import Path

from codegraph.limits import MAX_DONOR_INDEXES
from codegraph.store.database import remove_files
from codegraph.store.ledger import Facts, stored_facts


def default_folder() -> Path:
    """The user's cache folder, or the one under `CODEGRAPH_HOME`."""
    if home := os.environ.get("CODEGRAPH_HOME"):
        return Path(home) / "cache"
    import platformdirs

    return platformdirs.user_cache_path("codegraph", appauthor=False)


def index_path(folder: Path, name: str, options: str, version: str) -> Path:
    """Where the index of the root called `name` goes, given digests of its options and of the code."""
    label = "".join(filter(str.isalnum, name))[:32]
    return folder.expanduser().absolute() / f"{label}-{options}" / f"{version}.index"


def remove_other_versions(path: Path) -> None:
    """Remove what other versions of the code left for the same root and options."""
    for other in path.parent.glob("*.index"):
        if other != path:
            remove_files(other)


def shared_facts(path: Path, keys: Collection[int]) -> Iterator[tuple[int, Facts]]:
    """Those of these facts that the indexes beside `path` hold, such as another worktree's.

    Failures are not passed on, so that removing an index gives each of its files another try.
    """
    wanted = set(keys)
    for donor in _recent_indexes(path):
        if not wanted:
            return
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect(f"{donor.as_uri()}?mode=rw", timeout=0, uri=True)) as connection,
        ):
            for key, facts in stored_facts(connection, wanted):
                if facts.declarations:
                    wanted.remove(key)
                    yield key, facts


def _recent_indexes(path: Path) -> list[Path]:
    written: dict[Path, float] = {}
    for other in path.parent.parent.glob("*/*.index"):
        with suppress(OSError):
            written[other] = other.stat().st_mtime
    written.pop(path, None)
    return sorted(written, key=written.__getitem__, reverse=True)[:MAX_DONOR_INDEXES]
