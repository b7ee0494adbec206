"""`Graph`, the one object that users hold, and the ways to get one.

Each question is declared in `codegraph.analysis`, with its parameters and its docstring. `method` makes it a
method with the same types.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

import attrs

from codegraph.analysis import arguments
from codegraph.analysis.blind_spots import blind_spots
from codegraph.analysis.call_sites import calls
from codegraph.analysis.calls import callees, callers
from codegraph.analysis.context import context
from codegraph.analysis.coupling import coupling
from codegraph.analysis.cursor import definition
from codegraph.analysis.cycles import cycles
from codegraph.analysis.definitions import outline, public_api, skeleton, source, symbol, symbols
from codegraph.analysis.dependencies import dependencies, dependents
from codegraph.analysis.edges import diagnostics, edges, unresolved
from codegraph.analysis.effects import effects
from codegraph.analysis.endpoint import endpoint
from codegraph.analysis.entry_points import entry_points
from codegraph.analysis.error_sites import errors
from codegraph.analysis.explain import explain
from codegraph.analysis.flows import flows
from codegraph.analysis.hierarchy import subtypes, supertypes
from codegraph.analysis.hotspots import hotspots
from codegraph.analysis.impact import impact
from codegraph.analysis.imports import importers, imports
from codegraph.analysis.inspection import facts, why
from codegraph.analysis.locate import locate
from codegraph.analysis.overview import overview
from codegraph.analysis.package_map import package_map
from codegraph.analysis.paths import path
from codegraph.analysis.pictures.feature import feature
from codegraph.analysis.question import method
from codegraph.analysis.references import instantiations, references, writers
from codegraph.analysis.review import review
from codegraph.analysis.routes import routes
from codegraph.analysis.rules import check
from codegraph.analysis.search import search
from codegraph.analysis.snapshot import recovering
from codegraph.analysis.stats import stats
from codegraph.analysis.subgraph import subgraph
from codegraph.analysis.tables import tables
from codegraph.analysis.tests import reach, tests, untested
from codegraph.analysis.trees import call_tree, render_tree, type_tree
from codegraph.analysis.unused import unused
from codegraph.evidence.collection import Evidence
from codegraph.indexing import Changes, Index, Progress, index_of_package, index_of_sources, open_index
from codegraph.model import Confidence, Diagnostic
from codegraph.notes.collection import Notes
from codegraph.results import Results

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from codegraph.present.network import Network


@attrs.define(eq=False, repr=False, slots=False)
class Graph:
    """A repository's symbols and edges, as of the last `refresh`. It may be shared between threads.

    `depth` is the number of steps to follow, or None for all. `confidence="possible"` gives exact and
    possible edges, and `"exact"` leaves the possible ones out. A `level` is `"file"` or `"package"`, which
    is a folder.
    """

    _index: Index
    notes: Notes
    """What people and agents have attached to symbols."""

    @property
    def evidence(self) -> Evidence:
        """The records of real runs."""
        return Evidence(self._index)

    @property
    def root(self) -> Path | None:
        """The indexed folder; None for sources in memory, or for a workspace given as a mapping."""
        return self._index.root

    @property
    def members(self) -> Mapping[str, Path]:
        """The folder of each member of a workspace, by the name that starts its paths. Otherwise empty."""
        return self._index.members

    @property
    def settings(self) -> Mapping[str, Any]:
        """The repository's settings as of the last refresh, with those given to `index` on top."""
        return MappingProxyType(self._index.settings)

    @property
    def generation(self) -> int:
        """A number that grows whenever the graph changes."""
        return self._index.generation

    @property
    def commit(self) -> str | None:
        """The git commit that is checked out, if there is one."""
        return self._index.commit

    @property
    def diagnostics(self) -> Results[Diagnostic]:
        """The files that were skipped or only partly understood, each with the reason."""
        return method(diagnostics)(self)

    def refresh(
        self,
        paths: Iterable[str | os.PathLike[str]] | None = None,
        *,
        progress: Progress | bool | None = None,
    ) -> Changes:
        """Bring the graph up to date. `progress` is for this call only.

        If `paths` are all edits to indexed files, only they are looked at.
        """
        return self._index.refresh(paths, progress)

    def with_edits(self, edits: Mapping[Any, str | bytes | None]) -> Graph:
        """Another graph, with unsaved text laid over the files, by path. None deletes a file."""
        return Graph(self._index.with_edits(edits), self.notes)

    def at(self, revision: str) -> Graph:
        """The graph of a git commit, which never changes. Nothing is checked out."""
        return Graph(self._index.at_revision(arguments.text("revision", revision)), self.notes)

    def pack(self, path: str | os.PathLike[str]) -> None:
        """Write the index to a file, from which `index(root, pack=path)` starts on another machine."""
        recovering(self._index, lambda: self._index.pack(arguments.path("path", path)))

    def close(self) -> None:
        """Free the index's files and the waiting worker. Any later question raises `StoreError`."""
        self._index.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Find and read code
    symbol = method(symbol)
    symbols = method(symbols)
    explain = method(explain)
    source = method(source)
    definition = method(definition)
    search = method(search)
    locate = method(locate)
    context = method(context)
    outline = method(outline)
    skeleton = method(skeleton)
    public_api = method(public_api)

    # Follow calls, types and imports
    callers = method(callers)
    callees = method(callees)
    calls = method(calls)
    references = method(references)
    instantiations = method(instantiations)
    writers = method(writers)
    subtypes = method(subtypes)
    supertypes = method(supertypes)
    path = method(path)
    call_tree = method(call_tree)
    type_tree = method(type_tree)
    render_tree = method(render_tree)
    imports = method(imports)
    importers = method(importers)

    # Change code safely
    impact = method(impact)
    review = method(review)
    tests = method(tests)
    reach = method(reach)
    untested = method(untested)

    # See the application
    routes = method(routes)
    endpoint = method(endpoint)
    entry_points = method(entry_points)
    effects = method(effects)
    tables = method(tables)
    errors = method(errors)
    flows = method(flows)

    # See the whole
    overview = method(overview)
    dependencies = method(dependencies)
    dependents = method(dependents)
    cycles = method(cycles)
    coupling = method(coupling)
    hotspots = method(hotspots)
    unused = method(unused)
    check = method(check)
    stats = method(stats)
    blind_spots = method(blind_spots)

    # See the raw graph
    edges = method(edges)
    unresolved = method(unresolved)
    why = method(why)
    facts = method(facts)

    # Draw and export
    feature = method(feature)
    subgraph = method(subgraph)
    package_map = method(package_map)

    def to_networkx(
        self,
        level: str = "symbol",
        *,
        kind: str | Iterable[str] | None = None,
        confidence: str = Confidence.EXACT,
        external: bool = False,
    ) -> Any:
        """A `networkx.MultiDiGraph` keyed by id, with the edges that `edges` gives.

        Between files or packages there is one edge for each kind and confidence, whose `weight` counts sites.
        """
        return self._network(level, kind=kind, confidence=confidence, external=external).to_networkx()

    def to_graphml(self, level: str = "symbol") -> str:
        """The text of a GraphML document, with the nodes and edges of `to_networkx`."""
        return self._network(level).to_graphml()

    def to_mermaid(self, level: str = "package") -> str:
        """The text of a Mermaid flowchart of the whole graph."""
        return self._network(level).to_mermaid()

    def to_dot(self, level: str = "package") -> str:
        """The text of a Graphviz digraph of the whole graph."""
        return self._network(level).to_dot()

    def to_json(self) -> str:
        """The whole graph as versioned JSON, which `codegraph.load` opens. It holds no notes."""
        from codegraph.present.export.archive import json_text

        return recovering(self._index, lambda: json_text(self._index))

    def export(self, path: str | os.PathLike[str], level: str | None = None, *, force: bool = False) -> None:
        """Write a file in the format of its suffix: .json, .scip, .graphml, .mmd, .dot, .svg or .csv.

        A .csv holds the edges. The default `level` is `"package"` for a picture and `"symbol"` for data. JSON
        and SCIP have no other. Without `force`, a file is replaced only if it is an earlier export.
        """
        from codegraph.present.export.files import export_graph

        export_graph(self, path, level, force)

    def _network(self, level: str, **selection: Any) -> Network:
        from codegraph.present.network import whole_network

        return method(whole_network)(self, level, **selection)

    def _repr_html_(self) -> str:
        from codegraph.present.html.pages import graph_page

        return graph_page(self.root.name if self.root else "Graph", self.stats(), len(self.diagnostics))

    def __repr__(self) -> str:
        origin = self.root or ", ".join(self.members) or "sources in memory"
        state = "closed" if self._index.database.is_closed else f"generation {self.generation}"
        return f"<Graph of {origin}, {state}>"


def index(
    root: str | os.PathLike[str] | Mapping[str, str | os.PathLike[str]],
    *,
    cache: bool | str | os.PathLike[str] = True,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | bool | None = None,
    plugins: Iterable[object] = (),
    notes: str | os.PathLike[str] | None = None,
    pack: str | os.PathLike[str] | None = None,
    **settings: Any,
) -> Graph:
    """Index a folder, or a workspace of folders by name. An index that exists is opened and refreshed.

    `cache` is True for the user's cache folder, False for memory only, or a path. `include` and `exclude`
    take globs. `notes` names the file for notes, and `pack` one to start from. Other keywords
    override the repository's settings.
    """
    notes_file = None if notes is None else arguments.path("notes", notes)
    opened = open_index(
        root,
        cache=cache,
        include=include,
        exclude=exclude,
        workers=workers,
        executor=executor,
        progress=progress,
        plugins=plugins,
        pack=pack,
        **settings,
    )
    return Graph(opened, Notes(opened, notes_file))


def index_sources(
    sources: Mapping[str, str | bytes], *, plugins: Iterable[object] = (), **settings: Any
) -> Graph:
    """Index sources given by path, in memory. A refresh follows changes to the mapping."""
    opened = index_of_sources(sources, plugins=plugins, **settings)
    return Graph(opened, Notes(opened))


def index_package(name: str, *, notes: str | os.PathLike[str] | None = None, **options: Any) -> Graph:
    """Index an installed package or distribution, without importing it. `options` are as for `index`."""
    opened = index_of_package(name, **options)
    return Graph(opened, Notes(opened, None if notes is None else arguments.path("notes", notes)))


def load(path: str | os.PathLike[str], *, plugins: Iterable[object] = ()) -> Graph:
    """Open a JSON export as a graph in memory. A question that needs the sources raises `NoSource`."""
    from codegraph.present.export.archive import read

    opened = read(arguments.path("path", path), plugins)
    return Graph(opened, Notes(opened))
