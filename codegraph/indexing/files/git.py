"""Runs git so that a repository's configuration cannot run code or reach the network.

Only plumbing that reads the index and objects is used: it applies no filter, textconv or external diff.
"""

import os
import posixpath
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from codegraph.errors import GitError
from codegraph.indexing.files.dependencies import Dependencies
from codegraph.indexing.files.tree import LEAVES_ROOT, MISSING, TOO_LARGE, Listing, Unreadable
from codegraph.limits import MAX_FILE_BYTES, MAX_GIT_SECONDS

_SETTINGS = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}", f"core.excludesFile={os.devnull}")
_ENVIRONMENT = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}
_LINK, _SUBMODULE = "120000", "160000"
_BLOBS_AT_ONCE = 500


def run_git(folder: str | Path, *arguments: str, input: bytes = b"") -> bytes:
    """The output of a git command in `folder`. Raises `GitError`."""
    top = _top(Path(folder))
    if top is None:
        raise GitError(f"{folder} is not in a git repository.")
    settings = [part for setting in _SETTINGS for part in ("-c", setting)]
    # A hook or an editor that started this process may have pointed git at another repository.
    kept = {name: value for name, value in os.environ.items() if not _redirects(name)}
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), f"--work-tree={top}", *settings, *arguments],
            input=input,
            capture_output=True,
            env=kept | _ENVIRONMENT,
            timeout=MAX_GIT_SECONDS,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise GitError(f"git cannot be run: {error}") from error
    if done.returncode:
        raise GitError(
            f"git {arguments[0]} failed in {folder}: {done.stderr.decode(errors='replace').strip()}"
        )
    return done.stdout


def commit_of(folder: Path, ref: str) -> str:
    """The hash of the commit that `ref` names."""
    try:
        return (
            run_git(folder, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").decode().strip()
        )
    except GitError as error:
        raise GitError(f"No commit is called {ref!r}: {error}") from error


def working_files(folder: str) -> tuple[list[str], list[str]]:
    """What git tracks or does not ignore under `folder`: known regular files, and all else.

    Raises `GitError` too if the folder lies in a repository that has nothing to say about it.
    """
    regular: dict[str, None] = {}
    others: dict[str, None] = {}
    for entry in _entries(run_git(folder, "ls-files", "-ztsco", "--exclude-standard")):
        if entry.startswith("? "):
            others[entry[2:]] = None
        else:
            (others if entry[2:8] in (_LINK, _SUBMODULE) else regular)[entry.partition("\t")[2]] = None
    if "./" in others or not (regular or others):
        raise GitError(f"git ignores {folder}.")
    return list(regular), list(others)


def is_linked_worktree(folder: str) -> bool:
    """Whether `git worktree add` made the folder, as opposed to a clone or a submodule."""
    marker = Path(folder, ".git")
    if marker.is_symlink() or not marker.is_file():
        return False
    with marker.open("rb") as file:
        return Path(os.fsdecode(file.readline(4096).strip())).parent.name == "worktrees"


class _Blob(NamedTuple):
    repository: Path
    id: str


class Commit:
    """A tree that holds what a commit has under `root`. The checkout is never touched."""

    def __init__(self, root: Path, ref: str) -> None:
        self.hash = commit_of(root, ref)
        self._blobs: dict[str, _Blob | Unreadable] = {}
        self._skipped: dict[str, str] = {}
        links = {}
        for entry in _entries(run_git(root, "ls-tree", "-rlz", self.hash)):
            header, _, path = entry.partition("\t")
            mode, _, id, size = header.split()
            if mode == _SUBMODULE:
                self._add_submodule(root / path, path, id)
            elif not size.isdigit():
                raise GitError(f"This clone lacks {path} as of {ref}. Fetch the commit's files first.")
            elif mode == _LINK:
                links[path] = id
            else:
                self._blobs[path] = _Blob(root, id) if int(size) <= MAX_FILE_BYTES else TOO_LARGE
        for path, target in zip(links, _contents(root, list(links.values())), strict=True):
            linked = posixpath.normpath(posixpath.join(posixpath.dirname(path), os.fsdecode(target)))
            leaves = linked.startswith(("../", "/"))
            self._blobs[path] = LEAVES_ROOT if leaves else self._blobs.get(linked, MISSING)

    def listing(self, dependencies: Dependencies) -> Listing:
        return Listing(list(self._blobs), dict(self._skipped))

    def stamp(self, path: str) -> str | None:
        blob = self._blobs.get(path)
        return "" if isinstance(blob, Unreadable) else blob and blob.id

    def read(self, paths: Sequence[str]) -> Iterator[bytes | Unreadable]:
        blobs = [self._blobs.get(path, MISSING) for path in paths]
        ids: dict[Path, list[str]] = {}
        for blob in blobs:
            if isinstance(blob, _Blob):
                ids.setdefault(blob.repository, []).append(blob.id)
        contents = {repository: _contents(repository, each) for repository, each in ids.items()}
        return (next(contents[blob.repository]) if isinstance(blob, _Blob) else blob for blob in blobs)

    def _add_submodule(self, folder: Path, path: str, commit: str) -> None:
        """A submodule counts if it is checked out, as it does in the working tree."""
        if folder.resolve() == folder and (folder / ".git").exists():
            try:
                self._blobs.update(
                    {f"{path}/{inner}": blob for inner, blob in Commit(folder, commit)._blobs.items()}
                )
            except GitError:
                self._skipped[path] = f"skipped: a submodule whose clone lacks the commit {commit}"


def _contents(root: Path, blobs: Sequence[str]) -> Iterator[bytes]:
    for start in range(0, len(blobs), _BLOBS_AT_ONCE):
        chunk = blobs[start : start + _BLOBS_AT_ONCE]
        output = run_git(root, "cat-file", "--batch", input="".join(f"{blob}\n" for blob in chunk).encode())
        at = 0
        for blob in chunk:
            body = output.index(b"\n", at) + 1
            size = output[at:body].split()[-1]
            if not size.isdigit():
                raise GitError(f"The repository at {root} lacks the object {blob}.")
            at = body + int(size) + 1
            yield output[body : at - 1]


def _entries(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def _top(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")), None)


def _redirects(variable: str) -> bool:
    return variable.startswith("GIT_") and not variable.startswith(("GIT_CONFIG_", "GIT_EXEC_PATH"))
