"""How files and packages depend on each other. A package is a folder.

A dependency is any exact edge that has a site, so it needs no import, as within a Go or Java package.
"""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key
from codegraph.store.reads import Link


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


def unit(path: str, level: str) -> str:
    """The file or package that a path belongs to."""
    return path if level == "file" else posixpath.dirname(path) or "."


def grouped(found: Iterable[Crossing], level: str) -> dict[tuple[str, str], list[Link]]:
    """The links between each two different files or packages."""
    groups = defaultdict(list)
    for crossing in found:
        groups[unit(crossing.source, level), unit(crossing.target, level)].append(crossing.link)
    return {(source, target): links for (source, target), links in sorted(groups.items()) if source != target}
