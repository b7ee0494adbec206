"""A first look at a repository."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import attrs

from codegraph.analysis.architecture import unit
from codegraph.analysis.blind_spots import BlindSpots, blind_spots
from codegraph.analysis.definitions import manifest_entries
from codegraph.analysis.entries import programs
from codegraph.analysis.hotspots import Hotspot, ranked
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.package_map import Package, packages
from codegraph.analysis.parameters import Limit
from codegraph.analysis.question import question
from codegraph.analysis.routes import routes
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.stats import Stats, stats
from codegraph.display import Displayed
from codegraph.ids import symbol_key
from codegraph.limits import OVERVIEW_ROWS
from codegraph.model import Diagnostic, EdgeKind, Route, Symbol
from codegraph.results import Results


@attrs.frozen
class OutsideDependency(Displayed):
    """A module of a standard library or a dependency, how many files import it, and the first to."""

    name: str
    files: int
    test_files: int
    file: str
    line: int


@attrs.frozen
class Overview(Displayed):
    """A first look at a repository. `totals` has the full length of each list, under the field's name."""

    stats: Stats
    packages: Results[Package]
    entry_points: Results[Symbol]
    routes: Results[Route]
    dependencies: Results[OutsideDependency]
    central: Results[Hotspot]
    diagnostics: Results[Diagnostic]
    totals: Mapping[str, int]
    blind_spots: BlindSpots


@question()
def overview(graph: Snapshot, limit: Limit | None = OVERVIEW_ROWS) -> Overview:
    """Languages, packages, entry points, outside dependencies, central symbols and index health.

    Each list is cut to its `limit` most important rows.
    """
    libraries = graph.store.load(map(symbol_key, manifest_entries(graph)))
    started = graph.store.load(symbol_key(entry.handler) for entry in graph.findings.entries())
    central, hotspots = ranked(graph, "fan_in", limit)
    lists: dict[str, list[Any]] = {
        "packages": _packages(graph),
        "entry_points": in_source_order(
            s for s in (programs(graph) | started | libraries).values() if not s.is_test
        ),
        "routes": routes(graph),
        "dependencies": _outside_dependencies(graph),
        "central": central,
        "diagnostics": graph.store.diagnostics(),
    }
    totals = {name: len(rows) for name, rows in lists.items()} | {"central": hotspots}
    return Overview(
        stats(graph),
        totals=totals,
        blind_spots=blind_spots(graph),
        **{name: Results(lists[name][:limit]) for name in lists},
    )


def _packages(graph: Snapshot) -> list[Package]:
    """Production code first, then the biggest."""
    modules = graph.store.load(graph.store.paths).values()
    found = packages(graph, modules, {module.file: unit(module.file, "package") for module in modules})
    return sorted(found, key=lambda package: (package.is_test, -package.lines, package.path))


def _outside_dependencies(graph: Snapshot) -> list[OutsideDependency]:
    """The most imported first. A name counts towards the outermost imported module that holds it."""
    names = graph.store.external_names(kind=[EdgeKind.IMPORTS])
    imported = set(names.values())
    modules = {key: _outermost(name, imported) for key, name in names.items()}
    sites = defaultdict(list)
    for link in graph.store.links(target=names, kind=[EdgeKind.IMPORTS]):
        file = graph.store[link.file]
        sites[modules[link.target]].append((file.is_test, file.file, link.line))
    rows = []
    for name, places in sites.items():
        files = Counter(is_test for is_test, _ in {place[:2] for place in places})
        rows.append(OutsideDependency(name, files[False], files[True], *min(places)[1:]))
    return sorted(rows, key=lambda row: (-row.files, -row.test_files, row.name))


def _outermost(name: str, imported: set[str]) -> str:
    prefixes = (name[:end] for end, character in enumerate(name) if character == ".")
    return next((prefix for prefix in prefixes if prefix in imported), name)
