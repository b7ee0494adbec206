"""Paths as a language sees them: relative to the root, with `/`. The root itself is ""."""

import functools
import posixpath
from collections.abc import Iterator


def upwards(folder: str) -> Iterator[str]:
    """A folder and each one above it, up to the root."""
    while folder:
        yield folder
        folder = folder.rpartition("/")[0]
    yield ""


@functools.lru_cache(maxsize=2**14)
def join_path(folder: str, path: str) -> str:
    """Where `path` leads from `folder`, without `.` and inner `..` parts."""
    joined = posixpath.normpath(posixpath.join(folder, path))
    return "" if joined == "." else joined
