"""Paths as a language sees them: relative to the root, with `/`. The root itself is ""."""

import functools
import posixpath
import re
from collections.abc import Callable, Iterator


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


_GLOB_PARTS = {"**/": "(?:[^/]+/)*", "**": ".*", "*": "[^/]*", "{": "(?:", ",": "|", "}": ")"}


@functools.lru_cache(maxsize=1024)
def glob_matcher(glob: str) -> Callable[[str], object]:
    """A test for whole paths. A glob may hold `*`, `**` and `{a,b}`. With no slash, it is a file's name."""
    whole = glob.removeprefix("/") if "/" in glob else f"**/{glob}"
    parts = re.findall(r"\*\*/?|.", whole, re.DOTALL)
    return re.compile("".join([_GLOB_PARTS.get(part) or re.escape(part) for part in parts])).fullmatch
