"""Runs git so that a repository's configuration cannot run code or reach the network.

Only plumbing that reads the index and objects is used: it applies no filter, textconv or external diff.
"""

import os
import subprocess
import sys
from collections.abc import Collection
from pathlib import Path

from codegraph.errors import GitError
from codegraph.limits import MAX_GIT_SECONDS

NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""On Windows, keeps a child process from opening a window, and from getting the caller's Ctrl-C."""

# Git distrusts another user's checkout because its configuration can run code. Here none can.
_SETTINGS = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "safe.directory=*")
_ENVIRONMENT = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}
LINK, SUBMODULE = "120000", "160000"


class NoRepository(GitError):
    """Git has nothing to say about a folder: it is in no repository, or git is not installed."""


class IgnoredFolder(GitError):
    """The repository around a folder ignores all of it, so its rules do not apply inside."""


def run_git(folder: str | Path, *arguments: str, input: bytes = b"", codes: Collection[int] = (0,)) -> bytes:
    """The output of a git command in `folder`. Raises `GitError` unless it exits with one of `codes`."""
    top = checkout_of(Path(folder))
    if top is None:
        raise NoRepository(f"{folder} is not in a git repository.")
    settings = [part for setting in _SETTINGS for part in ("-c", setting)]
    # A hook or an editor that started this process may have pointed git at another repository.
    kept = {name: value for name, value in os.environ.items() if not _redirects(name)}
    try:
        done = subprocess.run(
            [_program(), "-C", str(folder), f"--work-tree={top}", *settings, *arguments],
            input=input,
            capture_output=True,
            env=kept | _ENVIRONMENT,
            timeout=MAX_GIT_SECONDS,
            creationflags=NO_CONSOLE,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise GitError(f"git cannot be run: {error}") from error
    if done.returncode not in codes:
        said = done.stderr.decode(errors="replace").strip() or f"exit code {done.returncode}"
        kind = NoRepository if "not a git repository" in said or "invalid gitfile" in said else GitError
        raise kind(f"git {arguments[0]} failed in {folder}: {said}")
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

    Raises `IgnoredFolder` if the repository around the folder ignores it as a whole.
    """
    regular: dict[str, None] = {}
    others: dict[str, None] = {}
    for entry in entries(run_git(folder, "ls-files", "-ztsco", "--exclude-standard")):
        if entry.startswith("? "):
            others[entry[2:]] = None
        else:
            (others if entry[2:8] in (LINK, SUBMODULE) else regular)[entry.partition("\t")[2]] = None
    if "./" in others or not (regular or others or _is_watched(Path(folder))):
        raise IgnoredFolder(f"git ignores {folder}.")
    return list(regular), list(others)


def _is_watched(folder: Path) -> bool:
    """Whether no rule ignores the folder itself, whatever the rules say of the files in it."""
    if checkout_of(folder) == folder:
        return True
    name = os.fsencode(f"./{folder.name}\0")
    return not run_git(folder.parent, "check-ignore", "-z", "--stdin", "--no-index", input=name, codes=(0, 1))


def sparse_files(folder: Path) -> set[str]:
    """The tracked files that a sparse checkout leaves out of `folder`."""
    skipped = [entry[2:] for entry in entries(run_git(folder, "ls-files", "-zt")) if entry.startswith("S ")]
    return {path for path in skipped if not os.path.lexists(folder / path)}


def is_linked_worktree(folder: str) -> bool:
    """Whether `git worktree add` made the folder, as opposed to a clone or a submodule."""
    marker = Path(folder, ".git")
    if marker.is_symlink() or not marker.is_file():
        return False
    with marker.open("rb") as file:
        return Path(os.fsdecode(file.readline(4096).strip())).parent.name == "worktrees"


def entries(output: bytes) -> list[str]:
    """The entries that a command printed under `-z`."""
    return os.fsdecode(output).split("\0")[:-1]


def _program() -> str:
    """Git's path. Given a bare name, Windows would look in the current folder first."""
    name = "git.exe" if sys.platform == "win32" else "git"
    for path in (Path(folder, name) for folder in os.get_exec_path()):
        if path.is_absolute() and os.access(path, os.X_OK) and path.is_file():
            return str(path)
    raise NoRepository("git cannot be run: it is not installed, or not on the PATH.")


def checkout_of(folder: Path) -> Path | None:
    """The top folder of the checkout that holds `folder`, if there is one."""
    return next((each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")), None)


def _redirects(variable: str) -> bool:
    return variable.startswith("GIT_") and not variable.startswith(("GIT_CONFIG_", "GIT_EXEC_PATH"))
