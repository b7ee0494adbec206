"""A first look at a repository."""

from collections import Counter, defaultdict
from typing import Any

from codegraph.analysis.architecture import unit
from codegraph.analysis.definitions import manifest_entries
from codegraph.analysis.entries import programs
from codegraph.analysis.hotspots import hotspots
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.routes import routes
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.stats import stats
from codegraph.ids import symbol_key
from codegraph.model import EdgeKind
from codegraph.reports import OutsideDependency, Overview, Package
from codegraph.results import Results


def overview(graph: Snapshot, limit: int | None) -> Overview:
    """Each list is cut to its `limit` most important rows."""
    libraries = graph.store.load(map(symbol_key, manifest_entries(graph)))
    started = graph.store.load(symbol_key(entry.handler) for entry in graph.findings.entries())
    lists: dict[str, list[Any]] = {
        "packages": _packages(graph),
        "entry_points": in_source_order(
            s for s in (programs(graph) | started | libraries).values() if not s.is_test
        ),
        "routes": routes(graph),
        "dependencies": _outside_dependencies(graph),
        "central": hotspots(graph, "fan_in"),
        "diagnostics": graph.store.diagnostics(),
    }
    totals = {name: len(rows) for name, rows in lists.items()}
    return Overview(stats(graph), totals=totals, **{name: Results(lists[name][:limit]) for name in lists})


def _packages(graph: Snapshot) -> list[Package]:
    """Production code first, then the biggest."""
    counts = graph.store.count("symbols", "file")
    folders = defaultdict(list)
    for key, module in graph.store.load(graph.store.paths).items():
        folders[unit(module.file, "package")].append((counts[key] - 1, module.end_line, module.is_test))
    packages = []
    for path, files in folders.items():
        symbols, lines, tests = zip(*files, strict=True)
        packages.append(Package(path, len(files), sum(symbols), sum(lines), all(tests)))
    return sorted(packages, key=lambda package: (package.is_test, -package.lines, package.path))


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
