"""Trees: the places that files come from. Nothing else in indexing touches a file of the repository."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

import attrs

from codegraph.indexing.files.dependencies import Dependencies
from codegraph.limits import MAX_FILE_BYTES


@attrs.frozen
class Unreadable:
    """Stands for the bytes of a file that is not read, and says why."""

    reason: str


TOO_LARGE = Unreadable(f"larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
MISSING = Unreadable("the file is missing")
NOT_FETCHED = Unreadable("this clone lacks the file's content")
LEAVES_ROOT = Unreadable("a link that leaves the root")


@attrs.define
class Listing:
    """A tree's files, and the reason for each folder or link that was left out.

    `resources` are the files, of any kind, that framework rules may read. `scripts` names the language of
    each source file that is not known by its extension.
    """

    paths: list[str] = attrs.field(factory=list)
    skipped: dict[str, str] = attrs.field(factory=dict)
    resources: list[str] = attrs.field(factory=list)
    scripts: dict[str, str] = attrs.field(factory=dict)

    @staticmethod
    def joined(parts: Mapping[str, "Listing"]) -> "Listing":
        """One listing, with each part under a folder of its name."""
        return Listing(
            [f"{name}/{path}" for name, part in parts.items() for path in part.paths],
            {f"{name}/{path}": why for name, part in parts.items() for path, why in part.skipped.items()},
            [f"{name}/{path}" for name, part in parts.items() for path in part.resources],
            {f"{name}/{path}": each for name, part in parts.items() for path, each in part.scripts.items()},
        )


class FileTree(Protocol):
    """Files by their path from the root."""

    def listing(self, dependencies: Dependencies) -> Listing:
        """The files that are not ignored. A tree may save time by leaving out `dependencies`."""

    def stamp(self, path: str) -> str | None:
        """A cheap value that changes with the content; "" if there is none, None if there is no file.

        The content's digest in hex is a stamp too.
        """

    def read(self, paths: Sequence[str], size: int | None = None) -> Iterator[bytes | Unreadable]:
        """The bytes of each file, or the first `size` of them."""
