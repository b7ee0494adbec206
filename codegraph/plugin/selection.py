"""The tests for which a language is asked to give commands."""

import posixpath
from collections.abc import Callable, Iterable
from enum import IntEnum

from codegraph.model import Symbol
from codegraph.plugin.paths import join_path


class Breadth(IntEnum):
    """What a command names. A broader command is shorter, and runs more."""

    TESTS = 0
    FILES = 1
    FOLDERS = 2
    PROJECTS = 3


class Selection(list[Symbol]):
    """Test cases, in the order of the source. An inherited one has the name of the class that runs it.

    A language may ignore `breadth`, and always name each test.
    """

    def __init__(self, tests: Iterable[Symbol], read: Callable[[str], str | None], breadth: Breadth) -> None:
        super().__init__(tests)
        self.read = read
        """The text of any file of the repository, by its path; None if there is none."""
        self.breadth = breadth
        self._nearest: dict[tuple[str, ...], str | None] = {}

    def text(self, folder: str, *names: str) -> str:
        """The joined text of those of these files that a folder has."""
        return "\n".join(self.read(join_path(folder, name)) or "" for name in names)

    def nearest(self, path: str, *names: str) -> str | None:
        """The nearest folder around a file that has a file of one of these names."""
        return self._nearest_from(posixpath.dirname(path), names)

    def _nearest_from(self, folder: str, names: tuple[str, ...]) -> str | None:
        if (key := (folder, *names)) not in self._nearest:
            if any(self.read(join_path(folder, name)) is not None for name in names):
                self._nearest[key] = folder
            else:
                self._nearest[key] = self._nearest_from(posixpath.dirname(folder), names) if folder else None
        return self._nearest[key]
