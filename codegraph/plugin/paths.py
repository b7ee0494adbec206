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
def glob_matcher(*globs: str) -> Callable[[str], object]:
    """A test for whole paths that match any of the globs.

    A glob may hold `*`, `**` and `{a,b}`. With no slash, it is a file's name.
    """
    names = [_expression(glob) for glob in globs if "/" not in glob]
    paths = [_expression(glob.removeprefix("/")) for glob in globs if "/" in glob]
    # The folders are taken once and never given back, so no name is tried against a part of them.
    return re.compile("|".join([*paths, f"(?>.*/|)(?:{'|'.join(names) or '(?!)'})"]), re.DOTALL).fullmatch


def _expression(glob: str) -> str:
    parts = re.findall(r"\*\*/?|.", glob, re.DOTALL)
    return "".join([_GLOB_PARTS.get(part) or re.escape(part) for part in parts])
