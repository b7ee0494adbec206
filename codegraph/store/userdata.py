"""Files that hold the user's data. Unlike the cache they cannot be rebuilt, so every write is atomic."""

import hashlib
import os
import shutil
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from codegraph.limits import NOTES_LOCK_SECONDS


def data_folder() -> Path:
    """The user's data folder, or `CODEGRAPH_HOME`."""
    if home := os.environ.get("CODEGRAPH_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("codegraph", appauthor=False)


def short_digest(value: Path | str | bytes) -> str:
    """Sixteen hexadecimal digits that stand for a path or a text."""
    return hashlib.sha256(os.fsencode(value)).hexdigest()[:16]


def write_atomically(path: Path, contents: bytes) -> None:
    """Readers see the old contents or the new, even after a crash."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for the other writers of a file. Raises `TimeoutError` if one is stuck.

    The lock is beside the file, where every writer finds it whatever its environment, and leaves nothing
    behind: Windows deletes a lock file on release, and elsewhere the folder itself is locked.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(path.with_name(f".{path.name}.lock"), timeout=NOTES_LOCK_SECONDS):
            yield
    else:
        import fcntl

        deadline = time.monotonic() + NOTES_LOCK_SECONDS
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            while True:
                try:
                    fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                except BlockingIOError:
                    if time.monotonic() > deadline:
                        raise TimeoutError("another process is writing it") from None
                    time.sleep(0.005)
            yield
        finally:
            os.close(folder)
