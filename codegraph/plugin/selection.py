"""The tests for which a language is asked to give commands."""

import posixpath
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any, Concatenate, ParamSpec, TypeVar

from codegraph.model import Symbol
from codegraph.plugin.paths import join_path

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Breadth(IntEnum):
    """What a command names. A broader command is shorter, and runs more."""

    TESTS = 0
    FILES = 1
    FOLDERS = 2
    PROJECTS = 3


class Selection(list[Symbol]):
    """Test cases, in the order of the source. An inherited one has the name of the class that runs it.

    It is offered at one `breadth` after another, until the commands are short enough. A language may ignore
    that, and always name each test.
    """

    def __init__(self, tests: Iterable[Symbol], read: Callable[[str], str | None], breadth: Breadth) -> None:
        super().__init__(tests)
        self.read = read
        """The text of any file of the repository, by its path; None if there is none."""
        self.breadth = breadth
        self._known: dict[tuple[object, ...], Any] = {}

    def once(
        self, work: Callable[Concatenate["Selection", _P], _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> _T:
        """What a function gives for this selection and these arguments. It runs once for all breadths."""
        if (key := (work, *args, *kwargs.items())) not in self._known:
            self._known[key] = work(self, *args, **kwargs)
        value: _T = self._known[key]
        return value

    def text(self, folder: str, *names: str) -> str:
        """The joined text of those of these files that a folder has."""
        return self.once(_joined_text, folder, names)

    def nearest(self, path: str, *names: str) -> str | None:
        """The nearest folder around a file that has a file of one of these names."""
        return self.once(_nearest_from, posixpath.dirname(path), names)


def _joined_text(tests: Selection, folder: str, names: tuple[str, ...]) -> str:
    return "\n".join(tests.read(join_path(folder, name)) or "" for name in names)


def _nearest_from(tests: Selection, folder: str, names: tuple[str, ...]) -> str | None:
    if any(tests.read(join_path(folder, name)) is not None for name in names):
        return folder
    return tests.once(_nearest_from, posixpath.dirname(folder), names) if folder else None
