"""Finds the graph's files behind a report's paths, which may be another machine's, and checks them."""

import hashlib
import os
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import takewhile
from pathlib import Path

from codegraph.analysis.checkouts import folders
from codegraph.analysis.snapshot import Snapshot
from codegraph.evidence.formats import FileReport, RunReport
from codegraph.limits import EDIT_AFTER_RUN_SECONDS, MAX_FILE_BYTES


def match_files(graph: Snapshot, report: RunReport, source: Path) -> dict[str, str]:
    """The graph's path for each of the report's that has one. `source` is the report's own file."""
    indexed, roots = set(graph.store.paths.values()), folders(graph)

    def in_graph(place: Path) -> list[str]:
        place = Path(os.path.realpath(place))
        inside = [name for name, root in roots.items() if place.is_relative_to(root)]
        return [(name / place.relative_to(roots[name])).as_posix() for name in inside]

    matched, elsewhere = {}, {}
    for reported in report.files:
        path = posixpath.normpath(reported.replace("\\", "/").removeprefix("file://").replace("\0", ""))
        if re.match(r"/|\w:/", path):
            found = in_graph(Path(path))
        elif report.by_import_path and path[0] != ".":
            package, _, name = path.rpartition("/")
            found = [file for file in graph.index.locate(package) if posixpath.basename(file) == name] or [""]
        else:
            # A tool writes paths from the folder where it ran, and its report in or below that.
            near = [file for folder in source.parents for file in in_graph(folder / path)]
            found = [file for file in (*near, path) if file in indexed]
        if not found:
            elsewhere[path] = reported
        elif found[0] in indexed:
            matched[reported] = found[0]
    by_suffix = _by_suffix(elsewhere, indexed - set(matched.values()))
    return matched | {elsewhere[path]: file for path, file in by_suffix.items()}


def _by_suffix(reported: Collection[str], indexed: set[str]) -> dict[str, str]:
    """Match paths by their ends. A name alone suffices only if half of the files beside it match too."""
    by_name = defaultdict(list)
    for file in indexed:
        by_name[posixpath.basename(file)].append(file)
    choices = {path: list(_prefixes(path, by_name[posixpath.basename(path)])) for path in reported}
    votes = Counter(pair for pairs in choices.values() for pair in pairs)
    below = Counter(
        path[: n + 1] for path in reported for n in range(-1, len(path)) if n < 0 or path[n] == "/"
    )
    matched = {}
    for path, pairs in choices.items():
        ranks = {pair: (-len(pair[0]), votes[pair]) for pair in pairs}
        best = [pair for pair in pairs if ranks[pair] == max(ranks.values())]
        if len(best) == 1:
            theirs, ours = best[0]
            if "/" in path[len(theirs) :] or 2 * votes[theirs, ours] >= below[theirs]:
                matched[path] = ours + path[len(theirs) :]
    return matched


def _prefixes(path: str, files: list[str]) -> Iterator[tuple[str, str]]:
    """For each file, what is left of the path and of the file before the longest end that they share."""
    for file in files:
        pairs = zip(path.split("/")[::-1], file.split("/")[::-1], strict=False)
        length = len("/".join(name for name, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)))
        yield path[:-length], file[:-length]


def changed_files(graph: Snapshot, report: RunReport, matched: dict[str, str], source: Path) -> set[str]:
    """The graph's files that are not as they were in the run, so that its line numbers mean nothing."""
    roots, written = folders(graph), source.stat().st_mtime + EDIT_AFTER_RUN_SECONDS

    def on_disk(file: str) -> Path:
        name, _, rest = ("", "", file) if "" in roots else file.partition("/")
        return roots[name] / rest

    # If every file is newer than the report, they were checked out later, and their times say nothing.
    times_tell = bool(roots) and any(on_disk(f).stat().st_mtime < written for f in graph.store.paths.values())
    changed = set()
    for reported, file in matched.items():
        text, ran = graph.index.text(file), report.files[reported]
        if ran.digest:
            data = _contents(on_disk(file)) if roots else text.encode()
            fits = hashlib.sha1(data, usedforsecurity=False).hexdigest() == ran.digest
        elif roots and _is_other_file(Path(reported), on_disk(file)):
            fits = _contents(Path(reported)) == _contents(on_disk(file)) and _lines_fit(report, ran, text)
        else:
            fits = _lines_fit(report, ran, text) and not (
                times_tell and on_disk(file).stat().st_mtime > written
            )
        if not fits:
            changed.add(file)
    return changed


def _is_other_file(reported: Path, ours: Path) -> bool:
    """Whether the run was of another folder on this machine, such as a worktree or another project."""
    return reported.is_absolute() and os.path.isfile(reported) and not reported.samefile(ours)  # noqa: PTH113


def _contents(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES).replace(b"\r\n", b"\n")


def _lines_fit(report: RunReport, ran: FileReport, text: str) -> bool:
    lines = text.split("\n")
    # Tools give even an empty file a first line.
    numbers = {number for number in ran.statements.union(*ran.lines.values()) if number > 1}
    if max(numbers, default=0) > len(lines):
        return False
    return report.counts_blank_lines or all(lines[number - 1].strip() for number in numbers)
