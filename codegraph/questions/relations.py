"""Questions about how symbols are related.

`depth` is the number of steps to follow, or None for all. `confidence="possible"` means exact and
possible edges; `"exact"` leaves the possible ones out.
"""

from collections.abc import Iterable

from codegraph.analysis import arguments, relations, trees
from codegraph.analysis.kinds import CALLS, HIERARCHY
from codegraph.analysis.lookup import find, find_files
from codegraph.analysis.paths import best_path
from codegraph.model import Confidence, EdgeKind, Reference
from codegraph.questions.base import Questions, edge_kinds, question
from codegraph.reports import Tree
from codegraph.results import Hits


class Relations(Questions):
    """Following calls, uses, inheritance and imports."""

    @question
    def callers(
        self, ref: Reference, depth: int | None = 1, *, confidence: str = Confidence.POSSIBLE
    ) -> Hits:
        """The sites that call, instantiate or render a symbol, or use a property.

        The answer's `unresolved` holds the sites of the same name whose target is unknown.
        """
        depth, possible = arguments.bound("depth", depth), arguments.allows_possible(confidence)
        with self._reading() as graph:
            return relations.callers(graph, find(graph, ref), depth, possible)

    @question
    def callees(
        self,
        ref: Reference,
        depth: int | None = 1,
        *,
        confidence: str = Confidence.EXACT,
        external: bool = True,
    ) -> Hits:
        """What a symbol calls. The answer's `unresolved` holds its own calls whose target is unknown."""
        depth, possible = arguments.bound("depth", depth), arguments.allows_possible(confidence)
        with self._reading() as graph:
            return relations.callees(graph, find(graph, ref), depth, possible, external)

    @question
    def references(
        self,
        ref: Reference,
        *,
        kind: str | Iterable[str] | None = None,
        confidence: str = Confidence.POSSIBLE,
    ) -> Hits:
        """Every site that uses a symbol in any way, or only by edges of `kind`."""
        possible = arguments.allows_possible(confidence)
        with self._reading() as graph:
            return relations.references(graph, find(graph, ref), edge_kinds(graph, kind), possible)

    def instantiations(self, ref: Reference) -> Hits:
        """The sites that build a type, composite literals included."""
        return self.references(ref, kind=EdgeKind.INSTANTIATES)

    def writers(self, ref: Reference) -> Hits:
        """The sites that assign to a field or a global."""
        return self.references(ref, kind=EdgeKind.WRITES)

    @question
    def subtypes(self, ref: Reference, depth: int | None = None) -> Hits:
        """The types that extend, implement or embed a type, or the methods that override a method."""
        with self._reading() as graph:
            return relations.relatives(
                graph, find(graph, ref), arguments.bound("depth", depth), subtypes=True
            )

    @question
    def supertypes(self, ref: Reference, depth: int | None = None) -> Hits:
        """What a type extends, implements or embeds, or what a method overrides."""
        with self._reading() as graph:
            return relations.relatives(
                graph, find(graph, ref), arguments.bound("depth", depth), subtypes=False
            )

    @question
    def imports(self, file: Reference, *, external: bool = True) -> Hits:
        """The modules and names that a file or folder imports."""
        with self._reading() as graph:
            return relations.imports(graph, find_files(graph, file), external)

    @question
    def importers(self, file_or_package: Reference) -> Hits:
        """The files that import a file, a folder or an outside package such as `net/http`, each once."""
        with self._reading() as graph:
            return relations.importers(graph, relations.importable(graph, file_or_package))

    @question
    def path(self, a: Reference, b: Reference, *, confidence: str = Confidence.POSSIBLE) -> Hits:
        """The best call chain from `a` to `b`, or nothing: a hit for `a`, then one for each call.

        An exact chain beats a possible one, then the shorter wins, then the one with less test code.
        """
        possible = arguments.allows_possible(confidence)
        with self._reading() as graph:
            return best_path(graph, find(graph, a, "a"), find(graph, b, "b"), possible)

    def call_tree(
        self,
        ref: Reference,
        direction: str = "callees",
        depth: int | None = 3,
        *,
        confidence: str = Confidence.POSSIBLE,
        external: bool = False,
    ) -> Tree:
        """The tree of a symbol's `"callees"` or `"callers"`."""
        upward = arguments.choice("direction", direction, ["callees", "callers"]) == "callers"
        return self._tree(ref, CALLS, upward, depth, confidence, external)

    def type_tree(self, ref: Reference, direction: str = "subtypes", depth: int | None = None) -> Tree:
        """The tree of a type's `"subtypes"` or `"supertypes"`."""
        upward = arguments.choice("direction", direction, ["subtypes", "supertypes"]) == "subtypes"
        return self._tree(ref, HIERARCHY, upward, depth, Confidence.POSSIBLE, True)

    def render_tree(
        self, ref: Reference, direction: str = "renders", depth: int | None = 3, *, external: bool = False
    ) -> Tree:
        """The tree of what a component `"renders"`, or is `"rendered_by"`."""
        upward = arguments.choice("direction", direction, ["renders", "rendered_by"]) == "rendered_by"
        return self._tree(ref, frozenset({EdgeKind.RENDERS}), upward, depth, Confidence.POSSIBLE, external)

    @question
    def _tree(
        self,
        ref: Reference,
        kinds: frozenset[str],
        upward: bool,
        depth: object,
        confidence: str,
        external: bool,
    ) -> Tree:
        depth, possible = arguments.bound("depth", depth), arguments.allows_possible(confidence)
        with self._reading() as graph:
            expand = trees.branches(graph, kinds, upward=upward, possible=possible, external=external)
            return trees.tree(graph, find(graph, ref), expand, upward=upward, depth=depth)
