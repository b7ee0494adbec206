"""How files and packages depend on each other. A package is a folder.

A dependency is any exact edge that has a site, so it needs no import, as within a Go or Java package.
"""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple, TypeAlias

from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key
from codegraph.reports import Coupling, Dependency
from codegraph.results import Results
from codegraph.store.reads import Link

Level: TypeAlias = Literal["file", "package"]
LEVELS: tuple[Level, ...] = ("file", "package")


class Crossing(NamedTuple):
    """A link from the file at the path `source` to another. Crossings sort by site."""

    source: str
    site: tuple[int, int]
    target: str
    link: Link


def crossings(
    graph: Snapshot,
    files: Collection[Key],
    kinds: Collection[str] | None = None,
    into: Collection[Key] | None = None,
) -> list[Crossing]:
    """The links that leave these files for others, or for those in `into`."""
    paths = graph.store.paths
    rows = graph.store.crossings(files, kinds, into)
    return sorted(Crossing(paths[link.file], link[1:3], paths[target], link) for link, target in rows)


def production_files(graph: Snapshot) -> set[Key]:
    """The files that are not test code."""
    return {key for key, module in graph.store.load(graph.store.paths).items() if not module.is_test}


def unit(path: str, level: Level) -> str:
    """The file or package that a path belongs to."""
    return path if level == "file" else posixpath.dirname(path) or "."


def grouped(found: Iterable[Crossing], level: Level) -> dict[tuple[str, str], list[Link]]:
    """The links between each two different files or packages."""
    groups = defaultdict(list)
    for crossing in found:
        groups[unit(crossing.source, level), unit(crossing.target, level)].append(crossing.link)
    return {(source, target): links for (source, target), links in sorted(groups.items()) if source != target}


def dependencies(graph: Snapshot, found: Iterable[Crossing], level: Level) -> Results[Dependency]:
    """A row for each pair of files or packages, by name."""
    groups = grouped(found, level)
    edges = graph.edges([links[0] for links in groups.values()])
    rows = zip(groups.items(), edges, strict=True)
    return Results(Dependency(*pair, len({link[:3] for link in links}), edge) for (pair, links), edge in rows)


def coupling(graph: Snapshot, level: Level) -> Results[Coupling]:
    """The coupling of each production file or package, the most coupled first."""
    files = production_files(graph)
    names = {unit(graph.store.paths[key], level) for key in files}
    pairs = [pair for pair in grouped(crossings(graph, files), level) if pair[1] in names]
    fan_out, fan_in = Counter(source for source, _ in pairs), Counter(target for _, target in pairs)
    rows = [Coupling(n, fan_in[n], fan_out[n], fan_out[n] / (fan_in[n] + fan_out[n] or 1)) for n in names]
    return Results(sorted(rows, key=lambda row: (-row.fan_in - row.fan_out, row.name)))
