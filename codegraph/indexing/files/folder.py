"""A folder on disk as a tree. It reads regular files inside the root, and nothing else.

Git lists a repository, so tracked files count even if a rule ignores them. Without git, rignore applies
the same rules. A plain walk, which is four times faster, covers what has no repository and no `.gitignore`.
"""

# `os.path` on strings, because building a Path for each file would double the time of a refresh.
# ruff: noqa: PTH110, PTH111, PTH112, PTH114, PTH116, PTH118, PTH123, PTH208

import os
import stat
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from codegraph.errors import InvalidRoot
from codegraph.indexing.files import git
from codegraph.indexing.files.dependencies import Dependencies
from codegraph.indexing.files.tree import LEAVES_ROOT, MISSING, TOO_LARGE, Listing, Unreadable
from codegraph.limits import COARSE_TICK_NS, FINE_TICK_NS, MAX_FILE_BYTES


class Folder:
    """The files under `root`; with `only`, those of some of its entries."""

    def __init__(self, root: str | os.PathLike[str], only: Sequence[str] = ()) -> None:
        self._only = only
        self.root = Path(os.path.realpath(os.path.expanduser(root)))
        self._base = os.path.join(self.root, "")
        self._check()

    def listing(self, dependencies: Dependencies) -> Listing:
        self._check()
        return _Walk(self._base, dependencies, self._only).run()

    def stamp(self, path: str) -> str | None:
        """Size, times and inode; but nothing for a file so young that an edit might keep them all."""
        try:
            status = os.stat(self._base + path)
        except OSError:
            return "broken link" if os.path.islink(self._base + path) else None
        modified, changed, now = status.st_mtime_ns, status.st_ctime_ns, time.time_ns()
        tick = FINE_TICK_NS if changed % 1_000_000_000 else COARSE_TICK_NS
        if abs(now - changed) < tick or abs(now - modified) < tick:
            return ""
        return f"{status.st_size} {modified} {changed} {status.st_ino}"

    def read(self, paths: Sequence[str], size: int | None = None) -> Iterator[bytes | Unreadable]:
        folders: dict[str, str] = {}
        for path in paths:
            folder, name = os.path.split(self._base + path)
            if folder not in folders:
                if not os.path.lexists(self._base + path):
                    # Most of the manifests that are looked for are absent, and following links is slow.
                    yield MISSING
                    continue
                folders[folder] = os.path.realpath(folder)
            yield self._read(os.path.join(folders[folder], name), size)

    def _read(self, path: str, size: int | None) -> bytes | Unreadable:
        if os.path.islink(path):
            path = os.path.realpath(path)
        if not path.startswith(self._base):
            return LEAVES_ROOT
        try:
            status = os.stat(path)
            if not stat.S_ISREG(status.st_mode):
                return Unreadable("not a regular file")
            if status.st_size > MAX_FILE_BYTES:
                return TOO_LARGE
            with open(path, "rb", buffering=0) as file:
                return file.read(size or -1)
        except FileNotFoundError:
            return MISSING
        except OSError as error:
            return Unreadable(f"cannot be read ({error.strerror})")

    def _check(self) -> None:
        if not os.path.isdir(self.root):
            problem = "is not a folder" if os.path.exists(self.root) else "does not exist"
            raise InvalidRoot(f"{self.root} {problem}. Give the folder of the repository to index.")


class _Walk:
    """One listing. A `folder` is a path from the root that is empty or ends in a slash."""

    def __init__(self, base: str, dependencies: Dependencies, only: Sequence[str]) -> None:
        self._base, self._dependencies = base, dependencies
        self._listing = Listing([name for name in only if not os.path.isdir(base + name)])
        self._tops = [f"{name}/" for name in only if os.path.isdir(base + name)] if only else [""]
        self._pending = self._tops.copy()

    def run(self) -> Listing:
        while self._pending:
            folder = self._pending.pop()
            try:
                self._visit(folder)
            except OSError as error:
                if not folder:
                    raise InvalidRoot(f"{self._base} cannot be listed: {error.strerror}.") from error
                self._skip(folder, f"cannot be listed ({error.strerror})")
        return self._listing

    def _visit(self, folder: str) -> None:
        with os.scandir(self._base + folder) as scan:
            entries = {entry.name: entry for entry in scan}
        if folder and ".git" in entries and git.is_linked_worktree(self._base + folder):
            self._skip(folder, "a nested worktree")
        elif folder[:-1] in self._dependencies.among([folder + name for name in entries]):
            self._listing.skipped[folder[:-1]] = Dependencies.REASON
        elif (".git" in entries or folder in self._tops) and self._ask_git(folder):
            pass
        elif ".gitignore" in entries and entries[".gitignore"].is_file(follow_symlinks=False):
            self._ask_rignore(folder, in_checkout=False)
        else:
            entries.pop(".git", None)
            for name, entry in entries.items():
                if entry.is_file(follow_symlinks=False):
                    self._listing.paths.append(folder + name)
                elif entry.is_dir(follow_symlinks=False):
                    self._pending.append(f"{folder}{name}/")
                else:
                    self._classify(folder + name)

    def _ask_git(self, folder: str) -> bool:
        try:
            regular, others = git.working_files(self._base + folder)
        except git.IgnoredFolder:
            return False
        except git.NoRepository:
            if git.checkout_of(Path(self._base + folder)) is None:
                return False
            self._ask_rignore(folder, in_checkout=True)
            return True
        self._listing.paths += [folder + path for path in regular]
        for path in others:
            self._classify(folder + path.removesuffix("/"))
        return True

    def _ask_rignore(self, folder: str, *, in_checkout: bool) -> None:
        import rignore

        def relative(path: Path) -> str:
            return str(path)[len(self._base) :].replace(os.sep, "/")

        def take(path: Path) -> bool:
            """Deal with an entry that is not ignored, unless it is a plain folder for rignore to enter."""
            if path.name == ".git":
                return True
            if self._is_plain_folder(relative(path)):
                return False
            self._classify(relative(path))
            return True

        walk = rignore.walk(
            Path(self._base + folder),
            ignore_hidden=False,
            read_ignore_files=False,
            read_parents_ignores=in_checkout,
            read_global_git_ignore=True,
            read_git_exclude=in_checkout,
            require_git=in_checkout,
            should_exclude_entry=take,
        )
        for _ in walk:
            pass

    def _is_plain_folder(self, path: str) -> bool:
        """Whether it is a readable folder with no repository, dependencies or odd `.gitignore` of its own."""
        try:
            if not stat.S_ISDIR(os.lstat(self._base + path).st_mode):
                return False
            names = os.listdir(self._base + path)
            if ".gitignore" in names and not stat.S_ISREG(os.lstat(f"{self._base}{path}/.gitignore").st_mode):
                return False
        except OSError:
            return False
        return ".git" not in names and path not in self._dependencies.among(
            [f"{path}/{name}" for name in names]
        )

    def _classify(self, path: str) -> None:
        full = self._base + path
        if not os.path.isdir(full):
            self._listing.paths.append(path)
        elif not os.path.join(os.path.realpath(full), "").startswith(self._base):
            self._skip(path, LEAVES_ROOT.reason)
        elif os.path.islink(full):
            self._skip(path, "a link to a folder, whose files count under their own paths")
        else:
            self._pending.append(f"{path}/")

    def _skip(self, path: str, reason: str) -> None:
        self._listing.skipped[path.removesuffix("/")] = f"skipped: {reason}"
