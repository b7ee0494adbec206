"""Tells which repository a folder belongs to, wherever it lies. Notes and evidence are filed under that.

A repository is known by its *marks*, and the data folder maps each mark to the repository's id:

- the inode and creation time of its git directory, or of the folder itself outside git. Every worktree
  shares them and a move keeps them, while a new folder at the old path has others;
- its first commit, which clones and copies share;
- outside git, its path together with the contents of a few files, which a restored backup has too.
"""

import os
import posixpath
import struct
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import attrs

from codegraph.errors import GitError
from codegraph.indexing.files.git import run_git
from codegraph.indexing.files.text import content_digest
from codegraph.limits import IDENTIFYING_FILES
from codegraph.store.userdata import data_folder, short_digest, write_atomically


class Checkout:
    """The repository around `folder`. `digests` gives the content ids of the folder's source files."""

    def __init__(self, folder: Path, digests: Callable[[], list[bytes]]) -> None:
        self.folder, self._digests = folder, digests
        self._registry = data_folder() / "repositories"
        around = (folder, *folder.parents)
        self.git_directory = next(filter(None, map(_git_directory, around)), None)
        is_top = _git_directory if self.git_directory else lambda each: self._id_of(_folder_mark(each))
        self.top = next(filter(is_top, around), folder)
        """The folder that stored paths are relative to."""

    @cached_property
    def known_id(self) -> str | None:
        """The repository's id, if anything has been stored for it."""
        if not self._registry.is_dir():
            return None
        if id := self._id_of(self._own_mark):
            return id
        if id := next(filter(None, map(self._id_of, self._other_marks())), None):
            with suppress(OSError):
                self._register(id)
        return id

    @property
    def id(self) -> str:
        """The repository's id. Two processes that are the first to store something choose the same."""
        return self.known_id or short_digest(self._first_commit or self._own_mark)

    def register(self) -> None:
        """Remember the repository's present marks. Call it before storing anything under its id."""
        self._register(self.id)
        self.known_id = self.id

    def worktrees(self) -> list[Path]:
        """The top folder of every working tree, this one first."""
        others = []
        if self.git_directory:
            others.append(self.git_directory.parent)
            for pointer in sorted(self.git_directory.glob("worktrees/*/gitdir")):
                others.append(_follow(pointer).parent)
        ours = (other for other in others if _git_directory(other) == self.git_directory)
        return list(dict.fromkeys([self.top, *ours]))

    @cached_property
    def _own_mark(self) -> str:
        return _folder_mark(self.git_directory or self.top)

    def _other_marks(self) -> Iterator[str]:
        if not self.git_directory:
            yield from self._content_marks()
            return
        # The folder may have had notes before `git init`.
        yield from map(_folder_mark, self.worktrees())
        # Finding the first commit walks the whole history, so first ask whether it can be a known one.
        if known := [path.name.removeprefix("commit-") for path in self._registry.glob("commit-*")]:
            with suppress(GitError):
                found = run_git(self.top, "cat-file", "--batch-check", input="\n".join(known).encode())
                if b" commit " in found:
                    yield f"commit-{self._first_commit}"

    def _content_marks(self) -> list[str]:
        sample = sorted(set(self._digests()) - {content_digest(b"")})[:IDENTIFYING_FILES]
        return [f"file-{short_digest(self.folder)}-{digest.hex()}" for digest in sample]

    @cached_property
    def _first_commit(self) -> str:
        with suppress(GitError):
            roots = run_git(self.top, "rev-list", "--first-parent", "--max-parents=0", "HEAD", "--")
            return roots.decode().strip()
        return ""

    def _register(self, id: str) -> None:
        marks = [self._own_mark]
        if self.git_directory:
            for top in self.worktrees():
                (self._registry / _folder_mark(top)).unlink(missing_ok=True)
            marks += [f"commit-{self._first_commit}"] if self._first_commit else []
        elif self.folder == self.top:
            marks += self._content_marks()
            for old in self._registry.glob(f"file-{short_digest(self.folder)}-*"):
                if old.name not in marks:
                    old.unlink(missing_ok=True)
        for mark in marks:
            if not self._id_of(mark):
                write_atomically(self._registry / mark, id.encode())

    def _id_of(self, mark: str) -> str | None:
        try:
            return (self._registry / mark).read_text(encoding="ascii")
        except (FileNotFoundError, NotADirectoryError):
            return None


@attrs.frozen
class Rebase:
    """Converts between a graph's ids and stored ones, whose paths are relative to `base`.

    `folders` gives the folder behind each prefix of the graph's paths: `{"": root}`, or the members.
    """

    base: Path
    folders: Mapping[str, Path]

    def stored(self, id: str) -> str:
        """The stored form of a graph's id."""
        name, _, rest = ("", "", id) if "" in self.folders else id.partition("/")
        prefix = Path(os.path.relpath(self.folders[name], self.base)).as_posix()
        path, separator, local = rest.partition("::")
        return posixpath.normpath(f"{prefix}/{path}") + separator + local

    def shown(self, id: str) -> str:
        """The graph's form of a stored id. It starts with `../` if the graph does not hold its folder."""
        if self.folders.get("") == self.base:
            return id
        path, separator, local = id.partition("::")
        place = self.base / path
        name = next((name for name, folder in self.folders.items() if place.is_relative_to(folder)), None)
        if name is None:
            name = next(name for name, folder in self.folders.items() if folder.is_relative_to(self.base))
            return Path(os.path.relpath(place, self.folders[name])).as_posix() + separator + local
        return (name / place.relative_to(self.folders[name])).as_posix() + separator + local


def created(path: Path) -> int:
    """When a file or folder was created, in nanoseconds; 0 if the file system does not say."""
    if sys.platform == "linux":
        import ctypes

        # Python does not expose statx(2). The constants are AT_FDCWD and STATX_BTIME; stx_btime is at 80.
        status = ctypes.create_string_buffer(256)
        if statx := getattr(ctypes.CDLL(None), "statx", None):
            statx(-100, os.fsencode(path), 0, 0x800, status)
        seconds, nanoseconds = struct.unpack_from("qI", status, 80)
        return int(seconds * 10**9 + nanoseconds)
    elif sys.platform == "win32":  # noqa: RET505
        return path.stat().st_ctime_ns
    else:
        return int(path.stat().st_birthtime * 10**9)


def _folder_mark(folder: Path) -> str:
    """An inode alone would not do: the next folder to be made often gets that of a deleted one."""
    return f"folder-{folder.stat().st_ino}-{created(folder)}"


def _git_directory(folder: Path) -> Path | None:
    """The git directory that all worktrees share, if `folder` is the top of one."""
    directory = folder / ".git"
    with suppress(OSError, ValueError):
        if directory.is_file():
            directory = _follow(directory)
        if (directory / "commondir").is_file():
            directory = _follow(directory / "commondir")
        if (directory / "HEAD").is_file():
            return directory
    return None


def _follow(pointer: Path) -> Path:
    """The path in one of git's pointer files."""
    return (pointer.parent / os.fsdecode(pointer.read_bytes()).strip().removeprefix("gitdir: ")).resolve()
