"""Files that are given as text."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from codegraph.errors import InvalidArgument
from codegraph.indexing.files.dependencies import Dependencies
from codegraph.indexing.files.text import content_digest
from codegraph.indexing.files.tree import MISSING, TOO_LARGE, Listing, Unreadable
from codegraph.limits import MAX_FILE_BYTES


class MemoryTree:
    """A tree in memory. It follows later changes to the mapping."""

    def __init__(self, sources: Mapping[str, str | bytes]) -> None:
        self._sources = sources

    def listing(self, dependencies: Dependencies) -> Listing:
        for path, content in self._sources.items():
            if not isinstance(path, str) or not _is_plain(path):
                raise InvalidArgument(f"{path!r} is not a plain relative path, such as 'app/main.py'.")
            if not isinstance(content, str | bytes):
                raise InvalidArgument(f"The source of {path} is {type(content).__name__}, not str or bytes.")
        return Listing(list(self._sources))

    def stamp(self, path: str) -> str | None:
        return content_digest(self._bytes(path)).hex() if path in self._sources else None

    def read(self, paths: Sequence[str]) -> Iterator[bytes | Unreadable]:
        for path in paths:
            if path not in self._sources:
                yield MISSING
            else:
                yield data if len(data := self._bytes(path)) <= MAX_FILE_BYTES else TOO_LARGE

    def _bytes(self, path: str) -> bytes:
        content = self._sources[path]
        return content.encode(errors="replace") if isinstance(content, str) else content


def _is_plain(path: str) -> bool:
    pure = PurePosixPath(path)
    return str(pure) == path and not pure.is_absolute() and ".." not in pure.parts
