"""What git's history says: where two revisions parted, and what recent commits changed.

History is the chain of first parents, so a merged branch counts as one change.
"""

import codecs
import os
import re
from collections.abc import Collection
from itertools import pairwise
from pathlib import Path

from codegraph.errors import GitError
from codegraph.indexing.files.git import commit_of, entries, run_git
from codegraph.limits import HISTORY_COMMITS

_PATCH_LINE = re.compile(
    rb"^(?:(?P<commit>[0-9a-f]{40,})"
    rb"|diff --git .*\n(?P<header>(?:[a-z].*\n)*?)--- .*\n\+\+\+ (?P<file>.*?)\t?"
    rb"|diff --git .*\n(?P<move>similarity index 100%\n.*\n.*)"
    rb"|@@ -\d+(?:,(?P<removed>\d+))? \+(?P<start>\d+)(?:,(?P<added>\d+))? @@.*)$",
    re.MULTILINE,
)
_RENAME = re.compile(rb"rename from (.*)\nrename to (.*)")


def merge_base(folder: Path, base: str, head: str) -> str:
    """The last commit that two revisions share."""
    try:
        commits = commit_of(folder, base), commit_of(folder, head)
    except GitError as error:
        raise GitError(f"{error}{_what_to_fetch(folder, base)}") from error
    if shared := run_git(folder, "merge-base", *commits, codes=(0, 1)).decode().strip():
        return shared
    advice = _what_to_fetch(folder, base) or " To compare them as they stand, turn merge_base off."
    raise GitError(f"{base} and {head} have no commit in common here.{advice}")


def is_shallow(folder: Path) -> bool:
    """Whether the clone lacks the start of its history."""
    return run_git(folder, "rev-parse", "--is-shallow-repository").strip() == b"true"


def files_by_commit(folder: Path, ref: str) -> list[list[str]]:
    """The files under `folder` that each recent commit changed."""
    commits: list[list[str]] = []
    output = iter(entries(_diffs(folder, ref, "--name-status", "--no-renames", "-z")))
    for entry in output:
        if len(entry) > 1:
            commits.append([])
        else:
            commits[-1].append(next(output))
    return commits


def commits_by_line(folder: Path, ref: str, suffixes: Collection[str]) -> dict[str, list[int]]:
    """For each line of each file, a bit for each recent commit that changed it or a line that it replaced."""
    patterns = [f"*{suffix}" for suffix in suffixes]
    patch = _diffs(
        folder, ref, "-M", "-p", "-U0", "--no-ext-diff", "--no-textconv", "--no-prefix", "--", *patterns
    )
    files: dict[str, list[int]] = {}
    bit, lines = 1, list[int]()
    for found in _PATCH_LINE.finditer(patch):
        if found["commit"]:
            bit <<= 1
        elif found["start"] is None:
            if moved := _RENAME.search(found["move"] or found["header"]):
                files[_path(moved[2])] = files.pop(_path(moved[1]), [])
            path = _path(found["file"] or b"")
            lines = files.setdefault(path, [])
            if (found["header"] or b"").startswith(b"new file"):
                lines.clear()
        else:
            _replace(lines, int(found["start"]), int(found["removed"] or 1), int(found["added"] or 1), bit)
    return files


def _replace(lines: list[int], start: int, removed: int, added: int, bit: int) -> None:
    """Apply a hunk. If it only removes lines, the line before them takes their past."""
    first = start - 1 if added else start
    lines += [0] * (first + removed - len(lines))
    for bits in lines[first : first + removed]:
        bit |= bits
    lines[first : first + removed] = [bit] * added
    if first and not added:
        lines[first - 1] |= bit


def _diffs(folder: Path, ref: str, *options: str) -> bytes:
    """Oldest first."""
    listed = ("rev-list", "--first-parent", "--reverse", f"--max-count={HISTORY_COMMITS + 1}")
    commits = run_git(folder, *listed, commit_of(folder, ref)).split()
    pairs = b"".join(b"%b %b\n" % (later, earlier) for earlier, later in pairwise(commits))
    return run_git(folder, "diff-tree", "--stdin", "-r", "--relative", *options, input=pairs)


def _path(spelled: bytes) -> str:
    """Git quotes an unusual path as C would."""
    return os.fsdecode(codecs.escape_decode(spelled[1:-1])[0] if spelled.startswith(b'"') else spelled)


def _what_to_fetch(folder: Path, base: str) -> str:
    if not is_shallow(folder):
        return ""
    remote, _, branch = base.partition("/")
    is_remote = branch and remote in run_git(folder, "remote").decode().split()
    source = f" {remote} {branch}:refs/remotes/{base}" if is_remote else ""
    return f" This clone is shallow. Run `git fetch --unshallow{source}`, or check out with `fetch-depth: 0`."
