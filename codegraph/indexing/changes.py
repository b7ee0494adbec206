"""What a refresh found."""

import attrs

from codegraph.display import Displayed


@attrs.frozen
class Changes(Displayed):
    """The source files and manifests that changed, by path. It is false if none did.

    `renamed` pairs an old path with a new one of the same content; those are not in `added` or `deleted`.
    `resolved` holds the files whose uses were resolved again, changed or not.
    """

    added: tuple[str, ...] = ()
    modified: tuple[str, ...] = ()
    deleted: tuple[str, ...] = ()
    renamed: tuple[tuple[str, str], ...] = ()
    resolved: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return any(attrs.astuple(self, recurse=False))
