"""Files that are given as text: on their own, or laid over another tree."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from codegraph.errors import InvalidArgument
from codegraph.indexing.files.dependencies import Dependencies
from codegraph.indexing.files.text import content_digest
from codegraph.indexing.files.tree import MISSING, TOO_LARGE, FileTree, Listing, Unreadable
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

    def read(self, paths: Sequence[str], size: int | None = None) -> Iterator[bytes | Unreadable]:
        for path in paths:
            if path not in self._sources:
                yield MISSING
            else:
                yield data[:size] if len(data := self._bytes(path)) <= MAX_FILE_BYTES else TOO_LARGE

    def _bytes(self, path: str) -> bytes:
        content = self._sources[path]
        if isinstance(content, bytes):
            return content
        # The mark keeps a language from decoding text again by an encoding that the text declares.
        return content.encode("ascii" if content.isascii() else "utf-8-sig", "replace")


class Overlay:
    """A tree with some files replaced, added or, where they are None, deleted."""

    def __init__(self, base: FileTree, edits: Mapping[str, str | bytes | None]) -> None:
        self._base, self._edits = base, edits
        self._edited = MemoryTree({path: text for path, text in edits.items() if text is not None})

    def listing(self, dependencies: Dependencies) -> Listing:
        """An edit to a file that is ignored leaves it ignored."""
        listing = self._base.listing(dependencies)
        known = set(listing.paths)
        edited = self._edited.listing(dependencies).paths
        new = [path for path in edited if path not in known and self._base.stamp(path) is None]
        return Listing([*listing.paths, *new], listing.skipped)

    def stamp(self, path: str) -> str | None:
        return (self._edited if path in self._edits else self._base).stamp(path)

    def read(self, paths: Sequence[str], size: int | None = None) -> Iterator[bytes | Unreadable]:
        unedited = self._base.read([path for path in paths if path not in self._edits], size)
        for path in paths:
            yield next(self._edited.read([path], size) if path in self._edits else unedited)


def _is_plain(path: str) -> bool:
    pure = PurePosixPath(path)
    return str(pure) == path and not pure.is_absolute() and ".." not in pure.parts
