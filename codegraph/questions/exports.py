"""Questions whose answer is a picture, a graph for another library, or a file."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from codegraph.analysis import arguments
from codegraph.analysis.architecture import LEVELS
from codegraph.analysis.lookup import find_files, find_subjects
from codegraph.analysis.stats import stats
from codegraph.analysis.subgraph import PackageMap, Selection, Subgraph, package_map, subgraph
from codegraph.errors import InvalidArgument
from codegraph.model import Confidence, Reference, Symbol
from codegraph.present import present
from codegraph.questions.base import edge_kinds, question
from codegraph.questions.definitions import Definitions

if TYPE_CHECKING:
    from codegraph.indexing import Index
    from codegraph.present.network import Network


class Exports(Definitions):
    """Drawing and exporting. A `level` is `"symbol"`, `"file"` or `"package"`."""

    @question
    def subgraph(
        self,
        refs: Reference | Iterable[Reference],
        depth: int | None = 1,
        *,
        direction: str = "both",
        kind: str | Iterable[str] | None = None,
        confidence: str = Confidence.EXACT,
        external: bool = False,
        tests: bool = False,
    ) -> Subgraph:
        """Symbols with their `"uses"`, their `"users"` or `"both"`. At depth 0, the symbols alone.

        A class, a file or a folder stands for all that it holds. Test code is left out, unless `tests`
        is set or `refs` names some.
        """
        depth = 0 if depth == 0 else arguments.bound("depth", depth)
        direction = arguments.choice("direction", direction, ["uses", "users", "both"])
        possible = arguments.allows_possible(confidence)
        given = [refs] if isinstance(refs, str | Symbol) or not isinstance(refs, Iterable) else refs
        with self._reading() as graph:
            roots = [symbol for ref in given for symbol in find_subjects(graph, ref, "refs")]
            tests = tests or any(root.is_test for root in roots)
            selection = Selection(edge_kinds(graph, kind), possible, external, tests)
            return subgraph(graph, roots, depth, direction, selection)

    @question
    def package_map(
        self, of: Reference = ".", level: str = "package", *, depth: int | None = None, tests: bool = False
    ) -> PackageMap:
        """The packages or files of a folder, and their dependencies on each other.

        Folders deeper than `depth` count towards their parent; the default depth keeps the map legible.
        Test code is left out, unless `tests` is set or `of` is all test code.
        """
        level, depth = arguments.choice("level", level, LEVELS), arguments.bound("depth", depth)
        with self._reading() as graph:
            modules = find_files(graph, of, "of")
            production = [module for module in modules if not module.is_test]
            return package_map(graph, modules if tests else production or modules, level, depth)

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
        return present("networkx", self._network(level, kind, confidence, external))

    def to_graphml(self, level: str = "symbol") -> str:
        """The text of a GraphML document, with the nodes and edges of `to_networkx`."""
        return str(present("graphml", self._network(level)))

    def to_mermaid(self, level: str = "package") -> str:
        """The text of a Mermaid flowchart of the whole graph."""
        return str(present("mermaid", self._network(level)))

    def to_dot(self, level: str = "package") -> str:
        """The text of a Graphviz digraph of the whole graph."""
        return str(present("dot", self._network(level)))

    @question
    def to_json(self) -> str:
        """The whole graph as versioned JSON, which `codegraph.load` opens. It holds no notes."""
        from codegraph.present.export.archive import json_text

        return json_text(self._index)

    def export(self, path: str | os.PathLike[str], level: str | None = None) -> None:
        """Write a file in the format of its suffix: .json, .graphml, .mmd, .dot, .svg or .csv (the edges).

        The default `level` is `"package"` for a picture and `"symbol"` for data. JSON has no other.
        """
        from codegraph.present.export import files

        form = files.form_of(path)
        if form == "json":
            arguments.choice("level", level or "symbol", ["symbol"])
            files.write(path, self.to_json())
        else:
            network = self._network(level or ("symbol" if form in ("graphml", "csv") else "package"))
            files.write(path, present(form, network.arrows if form == "csv" else network))

    @question
    def _network(
        self, level: str, kind: Any = None, confidence: str = Confidence.EXACT, external: bool = False
    ) -> Network:
        from codegraph.present.network import whole_network

        level = arguments.choice("level", level, ["symbol", *LEVELS])
        if external and level != "symbol":
            raise InvalidArgument(f"external: a name outside the repository is in no {level}")
        with self._reading():
            return whole_network(self.symbols(), self.edges(kind, confidence, external), level)

    @question
    def _repr_html_(self) -> str:
        from codegraph.present.html.pages import graph_page

        with self._reading() as graph:
            name = self._index.root.name if self._index.root else "Graph"
            return graph_page(name, stats(graph), len(graph.store.diagnostics()))


def open_export(path: str | os.PathLike[str], plugins: Iterable[object]) -> Index:
    """The index that a JSON export holds."""
    from codegraph.present.export.archive import read

    return read(arguments.path("path", path), plugins)
