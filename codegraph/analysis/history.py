"""What git's history says about the code: how often a symbol changes, and which files change together."""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import reduce
from operator import or_

import attrs

from codegraph.analysis.comparison import unchanged_lines
from codegraph.analysis.definitions import lines
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed
from codegraph.ids import Key
from codegraph.indexing.files import history
from codegraph.indexing.files.commit import Commit
from codegraph.indexing.files.text import decode
from codegraph.limits import COMPANION_COMMITS, COMPANION_SHARE, HISTORY_COMMITS, MAX_COMPANION_COMMIT_FILES
from codegraph.model import Symbol
from codegraph.results import Results


@attrs.frozen
class Companion(Displayed):
    """`file` changed in `together` of the `commits` that recently changed the file `changes_with`."""

    file: str
    changes_with: str
    together: int
    commits: int


def churn(graph: Snapshot, symbols: Mapping[Key, Symbol]) -> dict[Key, int]:
    """How many recent commits changed the lines of each symbol."""
    digests, commits = graph.store.digests(), {}
    suffixes = {posixpath.splitext(path)[1] or posixpath.basename(path) for path in digests}
    for prefix, folder, revision in graph.index.checkouts():
        tree = Commit(folder, revision)
        for path, bits in history.commits_by_line(folder, tree.hash, suffixes).items():
            if (file := prefix + path) not in digests:
                continue
            commits[file] = dict(enumerate(bits, 1))
            if tree.stamp(path) != digests[file].hex() and isinstance(old := next(tree.read([path])), bytes):
                kept = unchanged_lines(decode(old).split("\n"), lines(graph, file))
                commits[file] = {new: commits[file].get(line, 0) for new, line in kept.items()}

    def count(symbol: Symbol) -> int:
        by_line = commits.get(symbol.file, {})
        return reduce(
            or_, (by_line.get(n, 0) for n in range(symbol.start_line, symbol.end_line + 1)), 0
        ).bit_count()

    return {key: count(symbol) for key, symbol in symbols.items()}


def history_remarks(graph: Snapshot) -> Iterator[str]:
    """How far back `churn` looks."""
    yield f"Churn counts the last {HISTORY_COMMITS} commits, and a merged branch as one."
    if any(history.is_shallow(each.folder) for each in graph.index.checkouts()):
        yield "This clone is shallow, so churn is too low. Run `git fetch --unshallow`."


def companions(base: Snapshot, head: Snapshot, changed: Collection[str]) -> Results[Companion]:
    """The files that usually changed with these up to `base`, and are the same in `head`. Strongest first."""
    found: dict[str, Companion] = {}
    for prefix, folder, revision in base.index.checkouts():
        every = history.files_by_commit(folder, revision)
        commits = [
            {prefix + path for path in each} for each in every if len(each) <= MAX_COMPANION_COMMIT_FILES
        ]
        for file in sorted(changed):
            own = [each for each in commits if file in each]
            for other, count in sorted(Counter(other for each in own for other in each - {*changed}).items()):
                is_usual = count >= max(COMPANION_COMMITS, COMPANION_SHARE * len(own))
                if is_usual and (other not in found or count > found[other].together):
                    found[other] = Companion(other, file, count, len(own))
    rows = [
        row
        for file, row in found.items()
        if (text := head.index.read(file)) and text == base.index.read(file)
    ]
    return Results(sorted(rows, key=lambda row: (-row.together / row.commits, row.file)))
