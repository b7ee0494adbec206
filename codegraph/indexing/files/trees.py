"""Trees: the places that files come from. Nothing else in indexing touches a file of the repository."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Protocol

import attrs

from codegraph.errors import InvalidArgument
from codegraph.indexing.files.dependencies import Dependencies
from codegraph.indexing.files.text import content_digest
from codegraph.limits import MAX_FILE_BYTES


@attrs.frozen
class Unreadable:
    """Stands for the bytes of a file that is not read, and says why."""

    reason: str


TOO_LARGE = Unreadable(f"larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
MISSING = Unreadable("the file is missing")
LEAVES_ROOT = Unreadable("a link that leaves the root")


@attrs.define
class Listing:
    """A tree's files, and the reason for each folder or link that was left out."""

    paths: list[str] = attrs.field(factory=list)
    skipped: dict[str, str] = attrs.field(factory=dict)

    @staticmethod
    def joined(parts: Mapping[str, "Listing"]) -> "Listing":
        """One listing, with each part under a folder of its name."""
        return Listing(
            [f"{name}/{path}" for name, part in parts.items() for path in part.paths],
            {f"{name}/{path}": why for name, part in parts.items() for path, why in part.skipped.items()},
        )


class Tree(Protocol):
    """Files by their path from the root."""

    def listing(self, dependencies: Dependencies) -> Listing:
        """The files that are not ignored. A tree may save time by leaving out `dependencies`."""

    def stamp(self, path: str) -> str | None:
        """A cheap value that changes with the content; "" if there is none, None if there is no file.

        The content's digest in hex is a stamp too.
        """

    def read(self, paths: Sequence[str]) -> Iterator[bytes | Unreadable]:
        """The bytes of each file."""


class Sources:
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
