"""Checks for language plugins. Each takes a case, which is a small repository, and returns its faults.

A case states its expectations in comments, on the line of the site, with `;` between several:

    repo.save(x)  # calls: store.py::Repo.save; never: log.py::Log.save

| Word | There is, on that line |
|---|---|
| `calls: ID` | an exact call, instantiation or rendering of ID |
| `never: ID` | no such edge |
| `possible: ID` | a possible one, dispatch included |
| `references`, `writes`, `imports`, `extends`, `implements`, `embeds`, `overrides` | an edge of that kind |
| `external: NAME` | an edge of any kind to that qualified name outside the repository |
| `unresolved: NAME` | an unresolved site with that name |
"""

import os
import re
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from codegraph.analysis.kinds import CALLS
from codegraph.graph import Graph, index
from codegraph.model import Confidence, EdgeKind, SymbolKind

_WORDS = ["calls", "never", "possible", "external", "unresolved", *sorted(set(EdgeKind) - CALLS)]
_COMMENT = re.compile(r"(?:#|//|/\*|--).*")
_EXPECTATION = re.compile(rf"\b({'|'.join(_WORDS)}): ([^\s;]+)")


def case_faults(case: str | os.PathLike[str], *, plugins: Iterable[object] = ()) -> list[str]:
    """The expectations that a case does not meet. A case with none, or a skipped file, is a fault too."""
    with _copy_of(case) as root:
        graph = index(root, cache=False, plugins=plugins)
        observed, faults = _observe(graph), _failures(graph)
        expectations = list(_expectations(root))
    for file, line, word, target in expectations:
        on_line = observed[file, line]
        met = ("calls", target) not in on_line if word == "never" else (word, target) in on_line
        if not met:
            got = "; ".join(f"{word}: {target}" for word, target in sorted(on_line)) or "nothing"
            faults.append(f"{file}:{line} expected {word}: {target}; got {got}")
    return faults if expectations else ["the case has no expectation"]


def conformance_faults(case: str | os.PathLike[str], *, plugins: Iterable[object] = ()) -> list[str]:
    """The ways in which the case's languages break what the core relies on.

    Ids are unique and positions lie in the file. The graph is the same each time and in every folder.
    A file that is cut short or deleted harms no other, and refreshing gives what a cold build gives.
    """
    plugins = list(plugins)
    with _copy_of(case) as root, _copy_of(case) as other_root:
        graph = index(root, cache=False, plugins=plugins)
        files = [module.file for module in graph.symbols(kind=SymbolKind.MODULE)]
        if (failures := _failures(graph)) or not files:
            return failures or ["no file of the case was indexed"]
        twin = index(other_root, cache=False, plugins=plugins)
        # These would only be found again after each edit.
        if faults := [*_malformed(graph), *_differences("indexed again in another folder", graph, twin)]:
            return faults
        faults = [fault for file in files for fault in _edit_faults(graph, root, file, plugins)]
        return faults + _differences("refreshed after every edit was undone", graph, twin)


@contextmanager
def _copy_of(case: str | os.PathLike[str]) -> Iterator[Path]:
    """A copy that can be edited, and that no enclosing repository's settings reach."""
    with tempfile.TemporaryDirectory() as scratch:
        yield shutil.copytree(case, Path(scratch, "repo"), symlinks=True)


def _expectations(root: Path) -> Iterator[tuple[str, int, str, str]]:
    for path in sorted(path for path in root.rglob("*") if path.is_file()):
        for number, line in enumerate(path.read_bytes().splitlines(), 1):
            if comment := _COMMENT.search(line.decode(errors="replace")):
                for word, target in _EXPECTATION.findall(comment[0]):
                    yield path.relative_to(root).as_posix(), number, word, target


def _observe(graph: Graph) -> dict[tuple[str, int], set[tuple[str, str]]]:
    """The expectations that each line would meet."""
    observed = defaultdict(set)
    for edge in graph.edges(confidence=Confidence.POSSIBLE, external=True):
        if edge.external:
            word = "external"
        elif edge.kind in CALLS:
            word = "calls" if edge.confidence == Confidence.EXACT else "possible"
        else:
            word = edge.kind
        observed[edge.file, edge.line].add((word, edge.target))
    for site in graph.unresolved():
        observed[site.file, site.line].add(("unresolved", site.name))
    return observed


def _failures(graph: Graph) -> list[str]:
    """Why a plugin, a manifest or a whole file was left out. A syntax error leaves its file in."""
    files = {module.file for module in graph.symbols(kind=SymbolKind.MODULE)}
    return [f"{d.file or 'the index'}: {d.message}" for d in graph.diagnostics if d.file not in files]


def _malformed(graph: Graph) -> Iterator[str]:
    symbols = graph.symbols()
    ids = Counter(symbol.id for symbol in symbols)
    if (lost := graph.stats().symbols - len(ids)) > 0:
        yield f"{lost} definitions share their id with another"
    last_lines = {s.file: s.end_line for s in symbols if s.kind == SymbolKind.MODULE}
    for symbol in symbols:
        if not 1 <= symbol.start_line <= symbol.line <= symbol.end_line <= last_lines[symbol.file]:
            yield f"{symbol.id}: its name must lie in its span, and its span in its file"
        if symbol.kind != SymbolKind.MODULE and symbol.parent not in ids:
            yield f"{symbol.id}: its parent is not a symbol"


def _edit_faults(graph: Graph, root: Path, file: str, plugins: list[object]) -> Iterator[str]:
    path = root / file
    source = path.read_bytes()
    others = {symbol.id for symbol in graph.symbols() if symbol.file != file}
    # The open brackets make a syntax error wherever the cut falls.
    broken = source[: len(source) // 2] + b"\n({["
    edits = {"moved down": b"\n\n" + source, "cut short": broken, "deleted": None}
    for name, edited in edits.items():
        if edited is None:
            path.unlink()
        else:
            path.write_bytes(edited)
        graph.refresh()
        state = f"{file} {name}"
        ids = {symbol.id for symbol in graph.symbols()}
        yield from (f"{state}: {id} was lost" for id in sorted(others - ids))
        if edited is not None and file not in ids:
            causes = "; ".join(problem.message for problem in graph.diagnostics if problem.file == file)
            yield f"{state}: {causes or 'the file was dropped'}; broken source must give what it can"
        yield from (f"{state}: {fault}" for fault in _malformed(graph))
        yield from _differences(f"{state}, refreshed", graph, index(root, cache=False, plugins=plugins))
    path.write_bytes(source)
    graph.refresh()


def _differences(state: str, graph: Graph, cold: Graph) -> list[str]:
    ours, theirs = _contents(graph), _contents(cold)
    extra = sorted(f"{state}: a cold build lacks {row}" for row in ours - theirs)
    return extra + sorted(f"{state}: only a cold build has {row}" for row in theirs - ours)


def _contents(graph: Graph) -> set[object]:
    edges = graph.edges(confidence=Confidence.POSSIBLE, external=True)
    return {*graph.symbols(), *edges, *graph.unresolved(), *graph.diagnostics}
