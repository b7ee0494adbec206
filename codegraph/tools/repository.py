"""One root with its graph, and the mapping between paths on disk and paths in that graph."""

# os.path gives an answer for any text, where pathlib raises on a name that is too long or an unknown user.
# ruff: noqa: PTH110, PTH111, PTH113, PTH118, PTH120

import os
import re
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from codegraph.analysis.parameters import Role
from codegraph.errors import InvalidArgument, OutsideRoot
from codegraph.graph import Graph, index
from codegraph.indexing import Progress, index_folder
from codegraph.indexing.files.git import checkout_of
from codegraph.tools.waiting import RefreshWatch

StrPath: TypeAlias = str | os.PathLike[str]
Root: TypeAlias = StrPath | Mapping[str, StrPath] | Graph
"""A folder, a workspace's codegraph.toml, a workspace's members by name, or a graph."""

_PATH_AND_REST = re.compile(r"(.+?)(::.*|(?::\d+){1,2})?", re.DOTALL)


class Repository:
    """Opens its graph on first use. Hold `lock` from a refresh to the end of the answer."""

    def __init__(self, root: Root, progress: Progress | bool | None) -> None:
        self.graph = root if isinstance(root, Graph) else None
        self.root: Path | Mapping[str, Path] | None = None
        """What to index; None if the caller gave a graph."""
        if isinstance(root, Mapping):
            self.root = {name: real_path(folder) for name, folder in root.items()}
        elif not isinstance(root, Graph):
            self.root = real_path(root)
        self.lock = threading.RLock()
        self.explorer: Any = None
        """The explorer's server, while it runs."""
        self.watch = RefreshWatch(progress)
        self._progress = progress
        self._edited: set[str] = set()

    def refreshed(self, pack: str | None = None, *, watched: bool = False) -> Graph:
        """The graph, as the files are now. A first build starts from the `pack`, if there is one."""
        with self.lock:
            self.watch.reset()
            try:
                if self.graph is not None:
                    self._edited.update(self.graph.refresh(progress=self.watch if watched else None).modified)
                else:
                    assert self.root is not None
                    progress, preview = (
                        (self.watch, self.watch.preview) if watched else (self._progress, None)
                    )
                    self.graph = index(self.root, progress=progress, pack=pack, preview=preview)
            finally:
                self.watch.reset()
            return self.graph

    def take_edited(self) -> list[str]:
        """The files that refreshes have found changed since this was last asked."""
        edited, self._edited = self._edited, set()
        return sorted(edited)

    def release(self) -> None:
        """Close a graph that was opened here, unless an explorer shows it. The next use opens it again."""
        if self.graph is not None and self.root is not None and not self.explorer:
            self.graph.close()
            self.graph = None

    @property
    def home(self) -> Path | None:
        """The folder of the root, if it has just one."""
        if isinstance(self.root, Path):
            return self.root.parent if os.path.isfile(self.root) else self.root
        return self.graph.root if self.graph else None

    @property
    def folders(self) -> Mapping[str, Path]:
        """The folders on disk, by the name that starts their paths in the graph."""
        known = self.graph or self.watch.preview.building
        members = known.members if known else self.root if isinstance(self.root, Mapping) else None
        return members or ({"": self.home} if self.home else {})

    @property
    def cache(self) -> Path | None:
        """The folder of the index, unless the caller gave a graph."""
        return None if self.root is None else index_folder(self.root)

    @property
    def is_indexed(self) -> bool:
        cache = self.cache
        return cache is None or any(cache.glob("*.index"))

    def holds(self, path: Path) -> bool:
        """Whether a path with no links in it lies inside the root."""
        return any(path.is_relative_to(folder) for folder in (self.home, *self.folders.values()) if folder)

    def on_disk(self, file: str) -> Path:
        """Where a file of the graph is."""
        member, _, rest = file.partition("/")
        folders = self.folders
        return folders[member] / rest if member in folders else folders.get("", Path()) / file

    def in_checkout(self, file: str) -> str:
        """The path of a file of the graph from the top of its git checkout, or as it is outside git."""
        path = self.on_disk(file)
        top = checkout_of(path.parent) if path.is_absolute() else None
        return path.relative_to(top).as_posix() if top else file

    def reference(self, text: str, role: Role, base: Path | None) -> str:
        """A symbol or a place, with a path in it that is absolute, or from `base`, made one of the graph."""
        match = _PATH_AND_REST.fullmatch(text)
        assert match
        given, rest = Path(match[1]), match[2] or ""
        path = (base or self.home or Path()) / given
        # A bare name that is also a folder here still means the symbol.
        is_path = role is Role.PLACE or match[1] == "." or bool(given.suffix or os.path.dirname(match[1]))
        is_explicit = given.is_absolute() or ".." in given.parts
        # From a folder outside the root, a path of the graph comes before one on disk.
        is_near = base and (self.holds(base) or not self._has(match[1]))
        if not (is_explicit or (is_near and is_path and os.path.exists(path))):
            return text
        # A file that is a link is indexed under its own name.
        path = real_path(path) if is_folder(path) else real_path(path.parent) / path.name
        for name, folder in self.folders.items():
            if path.is_relative_to(folder):
                return Path(name, path.relative_to(folder)).as_posix() + rest
        if path == self.home:
            return "."
        if is_explicit:
            raise OutsideRoot(f"{match[1]} is not inside {self}.")
        return text

    def _has(self, file: str) -> bool:
        path = self.on_disk(file)
        return self.holds(path) and os.path.exists(path)

    def confined(self, text: str, role: Role, base: Path | None) -> Path:
        """A file to read or write inside the root. One that exists is never written over."""
        path = real_path(base / text if base else self.on_disk(text))
        if not self.holds(path):
            raise OutsideRoot(f"{text} is not inside {self}.")
        if role is Role.OUTPUT and os.path.lexists(path):
            raise InvalidArgument(f"{text} exists, and a tool writes over no file. Give a new name.")
        return path

    def __str__(self) -> str:
        return str(self.home or ", ".join(map(str, self.folders.values())) or "the sources in memory")


is_folder = os.path.isdir


def real_path(path: StrPath, base: Path | None = None) -> Path:
    """An absolute path with no links in it. It need not exist."""
    return Path(os.path.realpath(os.path.join(base or "", os.path.expanduser(path))))
