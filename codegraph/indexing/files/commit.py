"""The files of a git commit, read from the repository's objects."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from codegraph.errors import GitError
from codegraph.indexing.files.dependencies import Dependencies
from codegraph.indexing.files.git import LINK, SUBMODULE, commit_of, entries, run_git, sparse_files
from codegraph.indexing.files.tree import LEAVES_ROOT, MISSING, NOT_FETCHED, TOO_LARGE, Listing, Unreadable
from codegraph.limits import MAX_FILE_BYTES

_BLOBS_AT_ONCE = 500


class _Blob(NamedTuple):
    repository: Path
    id: str


class Commit:
    """A tree that holds what a commit has under `root`. The checkout is never touched.

    With `sparse`, it leaves out what the checkout does. A partial clone may lack files that nobody reads.
    """

    def __init__(self, root: Path, ref: str, *, sparse: bool = False) -> None:
        self.hash = commit_of(root, ref)
        self._blobs: dict[str, _Blob | Unreadable] = {}
        self._skipped: dict[str, str] = {}
        left_out, links = sparse_files(root) if sparse else (), {}
        for entry in entries(run_git(root, "ls-tree", "-rz", self.hash)):
            header, _, path = entry.partition("\t")
            mode, _, id = header.split()
            if mode == SUBMODULE:
                self._add_submodule(root / path, path, id, sparse)
            elif path not in left_out:
                self._blobs[path] = _Blob(root, id)
                if mode == LINK:
                    links[path] = id
        targets = zip(links, _contents(root, list(links.values())), strict=True)
        self._blobs |= dict.fromkeys(links, MISSING)
        for path, target in targets:
            if isinstance(target, bytes):
                linked = posixpath.normpath(posixpath.join(posixpath.dirname(path), os.fsdecode(target)))
                leaves = linked.startswith(("../", "/"))
                self._blobs[path] = LEAVES_ROOT if leaves else self._blobs.get(linked, MISSING)

    def listing(self, dependencies: Dependencies) -> Listing:
        return Listing(list(self._blobs), dict(self._skipped))

    def stamp(self, path: str) -> str | None:
        blob = self._blobs.get(path)
        return "" if isinstance(blob, Unreadable) else blob and blob.id

    def read(self, paths: Sequence[str], size: int | None = None) -> Iterator[bytes | Unreadable]:
        blobs = [self._blobs.get(path, MISSING) for path in paths]
        ids: dict[Path, list[str]] = {}
        for blob in blobs:
            if isinstance(blob, _Blob):
                ids.setdefault(blob.repository, []).append(blob.id)
        contents = {repository: _contents(repository, each) for repository, each in ids.items()}
        for blob in blobs:
            data = next(contents[blob.repository]) if isinstance(blob, _Blob) else blob
            yield data[:size] if isinstance(data, bytes) else data

    def _add_submodule(self, folder: Path, path: str, commit: str, sparse: bool) -> None:
        """A submodule counts if it is checked out, as it does in the working tree."""
        if folder.resolve() == folder and (folder / ".git").exists():
            try:
                inner = Commit(folder, commit, sparse=sparse)
                self._blobs |= {f"{path}/{name}": blob for name, blob in inner._blobs.items()}
            except GitError:
                self._skipped[path] = f"skipped: a submodule whose clone lacks the commit {commit}"


def _contents(root: Path, ids: Sequence[str]) -> Iterator[bytes | Unreadable]:
    for start in range(0, len(ids), _BLOBS_AT_ONCE):
        chunk = ids[start : start + _BLOBS_AT_ONCE]
        sizes = _sizes(root, chunk)
        small = [id for id in chunk if sizes.get(id, MAX_FILE_BYTES + 1) <= MAX_FILE_BYTES]
        output, at = run_git(root, "cat-file", "--batch", input=_lines(small)), 0
        for id in chunk:
            if id not in sizes:
                yield NOT_FETCHED
            elif sizes[id] > MAX_FILE_BYTES:
                yield TOO_LARGE
            else:
                body = output.index(b"\n", at) + 1
                at = body + sizes[id] + 1
                yield output[body : at - 1]


def _sizes(root: Path, ids: Sequence[str]) -> dict[str, int]:
    """Of those blobs that the clone has. Asked for one that it may not fetch, a partial clone gives up."""
    try:
        output = run_git(root, "cat-file", "--batch-check", input=_lines(ids))
    except GitError:
        listed = ("rev-list", "--objects", "--missing=allow-any", "--ignore-missing", "--stdin")
        present = run_git(root, *listed, input=_lines(ids)).decode().split()
        output = run_git(root, "cat-file", "--batch-check", input=_lines(present))
    rows = map(str.split, output.decode().splitlines())
    return {row[0]: int(row[-1]) for row in rows if row[-1].isdigit()}


def _lines(ids: Sequence[str]) -> bytes:
    return "".join(f"{id}\n" for id in ids).encode()
