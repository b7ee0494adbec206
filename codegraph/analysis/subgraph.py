"""Parts of the graph that are small enough to look at: a neighbourhood, and a map of the packages."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath

import attrs

from codegraph.analysis import architecture
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Drawable
from codegraph.ids import Key
from codegraph.limits import MAP_PACKAGES
from codegraph.model import Edge, Symbol, SymbolKind
from codegraph.reports import Dependency, Package
from codegraph.results import Results
from codegraph.store.reads import Link, key_of


@attrs.frozen
class Subgraph(Drawable):
    """Some symbols and every edge between them. `roots` are the ids that were asked about."""

    roots: tuple[str, ...] = attrs.field(repr=False)
    symbols: Results[Symbol]
    edges: Results[Edge]


@attrs.frozen
class PackageMap(Drawable):
    """Packages and how they depend on each other. Each includes its subfolders, unless the map has them."""

    packages: Results[Package]
    dependencies: Results[Dependency]


@attrs.frozen
class Selection:
    """The edge kinds to follow (None is all), and whether to take in each further sort of thing."""

    kinds: Collection[str] | None
    possible: bool
    external: bool
    tests: bool

    def takes(self, symbol: Symbol) -> bool:
        """Whether a neighbour may join."""
        return self.external if symbol.kind is SymbolKind.EXTERNAL else self.tests or not symbol.is_test


def subgraph(
    graph: Snapshot, roots: Collection[Symbol], depth: int | None, direction: str, selection: Selection
) -> Subgraph:
    """The roots with their members, what they use and what uses them. No walk turns round on its way."""
    starts = graph.with_members(roots)
    symbols = dict(starts)
    for upward in {"uses": [False], "users": [True], "both": [False, True]}[direction]:
        symbols |= _reached(graph, starts, depth, upward, selection)
    links = graph.outgoing(symbols, selection.kinds, selection.possible)
    return Subgraph(
        tuple(dict.fromkeys(root.id for root in roots)),
        Results(in_source_order(symbols.values())),
        Results(sorted(graph.edges([link for link in links if link.target in symbols]), key=_site)),
    )


def _reached(
    graph: Snapshot, starts: Mapping[Key, Symbol], depth: int | None, upward: bool, selection: Selection
) -> dict[Key, Symbol]:
    follow = graph.incoming if upward else graph.outgoing
    reached, frontier, level = dict(starts), starts, 0
    while frontier and level != depth:
        links = follow(frontier, selection.kinds, selection.possible)
        ends = graph.store.load({link.source if upward else link.target for link in links} - reached.keys())
        frontier = {key: symbol for key, symbol in ends.items() if selection.takes(symbol)}
        reached |= frontier
        level += 1
    return reached


def _site(edge: Edge) -> tuple[object, ...]:
    return edge.file, edge.line, edge.column, edge.kind, edge.target, edge.source


def package_map(
    graph: Snapshot, modules: Collection[Symbol], level: architecture.Level, depth: int | None
) -> PackageMap:
    """The map of these files. `depth` counts folders below the one that holds them all."""
    units = {module.file: architecture.unit(module.file, level) for module in modules}
    owners = _rolled_up(units, depth) if level == "package" else units
    keys = {key_of(module) for module in modules}
    groups: dict[tuple[str, str], list[Link]] = defaultdict(list)
    for crossing in architecture.crossings(graph, keys, into=keys):
        if (source := owners[crossing.source]) != (target := owners[crossing.target]):
            groups[source, target].append(crossing.link)
    dependencies = Results(
        Dependency(*pair, len({link[:3] for link in links}), graph.edge(links[0]))
        for pair, links in sorted(groups.items())
    )
    return PackageMap(Results(_packages(graph, modules, owners)), dependencies)


def _rolled_up(folders: Mapping[str, str], depth: int | None) -> dict[str, str]:
    """The folder that stands for each file, given the one that holds it."""
    parts = {folder: PurePosixPath(folder).parts for folder in set(folders.values())}

    def at(length: int) -> set[tuple[str, ...]]:
        return {each[:length] for each in parts.values()}

    lengths = range(max(map(len, parts.values()), default=0) + 1)
    shared = max((n for n in lengths if len(at(n)) == 1), default=0)
    fitting = max(n for n in lengths if len(at(n)) <= MAP_PACKAGES)
    length = max(fitting, shared + 1) if depth is None else shared + depth
    return {file: "/".join(parts[folder][:length]) or "." for file, folder in folders.items()}


def _packages(graph: Snapshot, modules: Iterable[Symbol], owners: Mapping[str, str]) -> Iterable[Package]:
    counts = graph.store.count("symbols", "file")
    members = defaultdict(list)
    for module in modules:
        members[owners[module.file]].append(module)
    for path, files in sorted(members.items()):
        symbols, lines = sum(counts[key_of(file)] - 1 for file in files), sum(file.end_line for file in files)
        yield Package(path, len(files), symbols, lines, all(file.is_test for file in files))
