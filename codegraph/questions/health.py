"""Questions about the repository as a whole."""

from collections.abc import Iterable, Mapping
from typing import Any

from codegraph.analysis import architecture, arguments
from codegraph.analysis.architecture import LEVELS
from codegraph.analysis.cycles import cycles
from codegraph.analysis.hotspots import SCORES, hotspots
from codegraph.analysis.lookup import find_files, find_subjects
from codegraph.analysis.overview import overview
from codegraph.analysis.rules import Rules, check
from codegraph.analysis.unused import UnusedSettings, unused
from codegraph.errors import AmbiguousSymbol, InvalidArgument, InvalidSettings, SymbolNotFound
from codegraph.limits import OVERVIEW_ROWS
from codegraph.model import Reference, Symbol
from codegraph.questions.base import Questions, question
from codegraph.reports import Coupling, Cycle, Dependency, Hotspot, Overview, Unused, Violation
from codegraph.results import Results
from codegraph.store.reads import key_of


class Health(Questions):
    """Structure, dead code and rules. `level` is `"file"` or `"package"`, and a package is a folder."""

    @question
    def overview(self, limit: int | None = OVERVIEW_ROWS) -> Overview:
        """Languages, packages, entry points, outside dependencies, central symbols and index health."""
        with self._reading() as graph:
            return overview(graph, arguments.bound("limit", limit))

    @question
    def unused(self, *, roots: Iterable[Reference] = (), library: bool | None = None) -> Results[Unused]:
        """The production symbols that no entry point reaches, graded likely or possible, with the reason.

        `roots` are further entry points. With `library=False`, being public is no sign of use elsewhere.
        """
        settings = arguments.table(
            "unused", self._index.settings.get("unused", {}), UnusedSettings, InvalidSettings
        )
        given = [roots] if isinstance(roots, str | Symbol) or not isinstance(roots, Iterable) else roots
        with self._reading() as graph:
            try:
                entries = [symbol for root in settings.roots for symbol in find_subjects(graph, root)]
            except (SymbolNotFound, AmbiguousSymbol) as error:
                raise InvalidSettings(f"unused.roots: {error}") from error
            entries += [symbol for root in given for symbol in find_subjects(graph, root, "roots")]
            return unused(graph, entries, settings.library if library is None else library)

    @question
    def dependencies(
        self, of: Reference | None = None, level: str = "file", *, tests: bool = False
    ) -> Results[Dependency]:
        """What a file or folder uses outside itself; with no `of`, every dependency.

        What test code uses is left out, unless `tests` is set or `of` is all test code.
        """
        level = arguments.choice("level", level, LEVELS)
        with self._reading() as graph:
            modules = find_files(graph, "." if of is None else of, "of")
            tests = tests or all(module.is_test for module in modules)
            found = architecture.crossings(graph, {key_of(m) for m in modules if tests or not m.is_test})
            inside = set() if of is None else {module.file for module in modules}
            return architecture.dependencies(graph, (c for c in found if c.target not in inside), level)

    @question
    def dependents(self, of: Reference, level: str = "file", *, tests: bool = False) -> Results[Dependency]:
        """What uses a file or folder from outside it. Test code is left out as in `dependencies`."""
        level = arguments.choice("level", level, LEVELS)
        with self._reading() as graph:
            modules = find_files(graph, of, "of")
            tests = tests or all(module.is_test for module in modules)
            users = set(graph.store.paths) if tests else architecture.production_files(graph)
            inside = {key_of(module) for module in modules}
            return architecture.dependencies(
                graph, architecture.crossings(graph, users - inside, into=inside), level
            )

    @question
    def cycles(self, level: str = "file") -> Results[Cycle]:
        """The groups of production files or packages that import each other, each with one cited loop."""
        with self._reading() as graph:
            return cycles(graph, arguments.choice("level", level, LEVELS))

    @question
    def coupling(self, level: str = "package") -> Results[Coupling]:
        """Fan-in, fan-out and instability of production files or packages, the most coupled first."""
        with self._reading() as graph:
            return architecture.coupling(graph, arguments.choice("level", level, LEVELS))

    @question
    def hotspots(self, by: str = "risk", *, limit: int | None = None) -> Results[Hotspot]:
        """Production symbols by `"complexity"`, `"fan_in"`, `"fan_out"` or `"risk"`.

        Risk is cyclomatic complexity times fan-in.
        """
        by, limit = arguments.choice("by", by, SCORES), arguments.bound("limit", limit)
        with self._reading() as graph:
            return hotspots(graph, by)[:limit]

    @question
    def check(self, rules: Mapping[str, Any] | None = None) -> Results[Violation]:
        """The breaches of the `rules` table in the repository's settings, or of the one given."""
        error = InvalidSettings if rules is None else InvalidArgument
        table = arguments.table(
            "rules", self._index.settings.get("rules", {}) if rules is None else rules, Rules, error
        )
        with self._reading() as graph:
            return check(graph, table, error)
