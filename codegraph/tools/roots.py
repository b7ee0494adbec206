"""The folders that a toolbox serves, and which repository a `directory` means. Nothing else is reachable."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import wait
from functools import partial
from pathlib import Path

from codegraph.errors import (
    AmbiguousSymbol,
    CodegraphError,
    InvalidArgument,
    InvalidRoot,
    NoRoot,
    OutsideRoot,
)
from codegraph.indexing import Progress
from codegraph.limits import OTHER_ROOT_SECONDS
from codegraph.tools.repository import Repository, Root, is_folder, real_path
from codegraph.tools.waiting import in_background

_CHECKOUT_MARKS = (".git", ".hg", ".jj", "codegraph.toml")


class Roots:
    """The first root is the default. With none, it is the working folder, unless that is too broad."""

    def __init__(self, roots: Sequence[Root], progress: Progress | bool | None) -> None:
        roots = roots or [folder for folder in [Path.cwd()] if not _is_too_broad(folder)]
        self.named = [Repository(root, progress) for root in roots]
        self._inner: dict[Path, Repository] = {}
        self._progress = progress
        self._lock = threading.Lock()

    def __iter__(self) -> Iterator[Repository]:
        return iter([*self.named, *self._inner.values()])

    def choose(self, directory: str | None) -> tuple[Repository, Path | None]:
        """The repository for a `directory`, and the folder that relative paths start from.

        A folder of a checkout means the whole checkout, since a part would miss callers in the rest.
        A checkout inside another, such as a worktree, is a repository of its own.
        """
        if not self.named:
            raise NoRoot(f"The working folder, {Path.cwd()}, holds far more than a repository.")
        if directory is None:
            return self.named[0], None
        folder = self._folder(directory)
        holders = [each for each in self.named if each.holds(folder)]
        if not holders:
            served = ", ".join(str(each) for each in self.named)
            raise OutsideRoot(f"directory: {directory} is not inside {served}.")
        if not is_folder(folder):
            raise InvalidRoot(f"directory: {directory} is not a folder.")
        repository = max(holders, key=lambda each: len(each.home.parts) if each.home else 0)
        if (
            repository.home is None
            or not isinstance(repository.root, Path)
            or repository.root != repository.home
        ):
            return repository, folder
        checkout = enclosing_checkout(folder) or folder
        if repository.home.is_relative_to(checkout):
            return repository, folder
        with self._lock:
            return self._inner.setdefault(checkout, Repository(checkout, self._progress)), folder

    def others_with(self, name: str, asked: Repository) -> list[str]:
        """For a name that one root lacks: a remark on each other root that has it, or is slow to tell."""
        searches = {
            each: in_background(partial(_has, each, name)) for each in self.named if each is not asked
        }
        wait(searches.values(), OTHER_ROOT_SECONDS)
        return [
            f"{root} has {name!r}: give that as `directory`."
            if search.done()
            else f"{root} is still being indexed."
            for root, search in searches.items()
            if not search.done() or search.result()
        ]

    def _folder(self, directory: str) -> Path:
        """A relative path is taken from the default root, unless it is the name of another."""
        homes = [each.home for each in self.named if each.home]
        named = [home for home in homes if home.name == directory]
        inside = real_path(directory, homes[0] if homes else None)
        return named[0] if len(named) == 1 and (len(homes) > 1 or not is_folder(inside)) else inside


def enclosing_checkout(folder: Path) -> Path | None:
    """The nearest checkout at or above a folder. A home folder under version control does not count."""
    candidates = (each for each in (folder, *folder.parents) if not _is_too_broad(each))
    return next(filter(_is_checkout, candidates), None)


def parse_roots(texts: Iterable[str], *, as_one: bool = False) -> list[Root]:
    """Roots as users type them. Those written `NAME=FOLDER` form one workspace, as all do with `as_one`."""
    texts = list(texts)
    plain: list[Root] = []
    members: dict[str, str] = {}
    for text in texts:
        name, is_named, folder = text.partition("=")
        if not is_named or os.path.lexists(text):
            if not (as_one and len(texts) > 1):
                plain.append(text)
                continue
            name, folder = real_path(text).name, text
        if name in members:
            raise InvalidArgument(f"Two members are called {name}. Give each as NAME=FOLDER.")
        members[name] = folder
    return [*plain, members] if members else plain


def _has(repository: Repository, name: str) -> bool:
    try:
        repository.refreshed().symbol(name)
    except CodegraphError as error:
        return isinstance(error, AmbiguousSymbol)
    return True


def _is_checkout(folder: Path) -> bool:
    return any(os.path.lexists(folder / mark) for mark in _CHECKOUT_MARKS)


def _is_too_broad(folder: Path) -> bool:
    """Whether it is a drive's root, the home folder, or a folder above that."""
    return folder == folder.parent or real_path("~").is_relative_to(real_path(folder))
