"""The cache folder: one subfolder for each root and set of options, with its indexes in it.

An index is named after the version of the code and plugins that wrote it, so no process reads another
version's tables. Everything here can be deleted at any time. Notes and evidence are kept elsewhere.
"""

import json
import os
import sqlite3
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from codegraph import limits
from codegraph.store.ledger import Facts, Ledger, stored_facts
from codegraph.store.sqlite import opened, remove_files

_HEX = "[0-9a-f]" * 16
_ROOTS = "roots.json"
_DAY = 24 * 3600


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


def mark_used(path: Path, roots: Iterable[Path]) -> None:
    """Record that an index was used just now, and which folders it is of."""
    with suppress(OSError):
        os.utime(path)
        if not (marker := path.with_name(_ROOTS)).exists():
            marker.write_text(json.dumps([str(root) for root in roots]), encoding="ascii")


def sweep(path: Path) -> None:
    """Remove the indexes in the cache of `path` whose checkout is gone or that have long gone unused.

    The cache may be a folder that the user named, so only files with our own names are touched.
    """
    now = time.time()
    for folder in path.parent.parent.glob(f"*-{_HEX}"):
        used = _last_used(folder.glob(f"{_HEX}.index"))
        is_orphan = _is_orphan(folder)
        for rank, (index, when) in enumerate(used.items()):
            days = limits.SUPERSEDED_INDEX_DAYS if rank else limits.UNUSED_INDEX_DAYS
            if index != path and (is_orphan or now - when > days * _DAY or rank >= limits.MAX_INDEX_VERSIONS):
                remove_files(index)
        # With no index, a build may be under way, unless the folder has long been still.
        still_since = max(_last_used([folder]).values(), default=now)
        if used or is_orphan or now - still_since > limits.UNUSED_INDEX_DAYS * _DAY:
            _remove_if_empty(folder)


def _is_orphan(folder: Path) -> bool:
    with suppress(OSError, ValueError, TypeError):
        return not all(Path(root).is_dir() for root in json.loads((folder / _ROOTS).read_bytes()))
    return False


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        if not any(folder.glob("*.index")):
            for name in ("draft", _ROOTS, "lock"):
                remove_files(folder / name)
        folder.rmdir()


def nearest_index(path: Path, digests: Mapping[str, bytes]) -> Path | None:
    """The index of another checkout that is quickest to turn into one of these files, if any is near."""
    nearness: dict[Path, float] = {}
    for other in _recent_indexes(path, path.name):
        with suppress(sqlite3.Error), opened(other) as connection:
            theirs = Ledger(connection).digests()
            nearness[other] = len(digests.items() & theirs.items()) / max(len(digests), len(theirs), 1)
            if nearness[other] == 1:
                break
    best = max(nearness, key=nearness.__getitem__, default=None)
    return best if best and nearness[best] >= limits.MIN_SHARED_FILES else None


def shared_facts(path: Path, keys: Collection[int]) -> Iterator[tuple[int, Facts]]:
    """Those of these facts that the indexes beside `path` hold, such as another worktree's.

    Failures are not passed on, so that removing an index gives each of its files another try.
    """
    wanted = set(keys)
    for other in _recent_indexes(path, "*.index"):
        if not wanted:
            return
        with suppress(sqlite3.Error), opened(other) as connection:
            for key, facts in stored_facts(connection, wanted):
                if facts.declarations:
                    wanted.remove(key)
                    yield key, facts


def _recent_indexes(path: Path, name: str) -> list[Path]:
    others = (other for other in path.parent.parent.glob(f"*/{name}") if other != path)
    return list(_last_used(others))[: limits.MAX_NEIGHBOUR_INDEXES]


def _last_used(paths: Iterable[Path]) -> dict[Path, float]:
    """The latest first."""
    times: dict[Path, float] = {}
    for path in paths:
        with suppress(OSError):
            times[path] = path.stat().st_mtime
    return dict(sorted(times.items(), key=lambda pair: -pair[1]))
