"""Questions about what is defined, and the raw graph."""

from collections.abc import Iterable

from codegraph.analysis import arguments, definitions
from codegraph.analysis.lookup import find, find_files
from codegraph.analysis.search import search
from codegraph.analysis.stats import stats
from codegraph.model import Confidence, Edge, Reference, Symbol, SymbolKind, Unresolved
from codegraph.questions.base import Questions, edge_kinds, question
from codegraph.reports import Stats
from codegraph.results import Results, Source


class Definitions(Questions):
    """Finding and listing symbols and edges."""

    @question
    def symbol(self, ref: Reference) -> Symbol:
        """The one symbol that `ref` means. Raises `SymbolNotFound` or `AmbiguousSymbol`."""
        with self._reading() as graph:
            return find(graph, ref)

    @question
    def symbols(
        self,
        kind: str | Iterable[str] | None = None,
        file: Reference | None = None,
        language: str | Iterable[str] | None = None,
    ) -> Results[Symbol]:
        """Every symbol, modules included, in the order of the source. `file` may be a folder."""
        kinds = arguments.choices("kind", kind, list(SymbolKind))
        languages = None if language is None else arguments.texts("language", language)
        with self._reading() as graph:
            found = definitions.defined_in(graph, None if file is None else find_files(graph, file), kinds)
        return Results(symbol for symbol in found if languages is None or symbol.language in languages)

    @question
    def search(
        self,
        text: str,
        *,
        kind: str | Iterable[str] | None = None,
        file: Reference | None = None,
        limit: int | None = None,
    ) -> Results[Symbol]:
        """The symbols whose names hold `text` or its camelCase and snake_case words, best first."""
        kinds, limit = arguments.choices("kind", kind, list(SymbolKind)), arguments.bound("limit", limit)
        with self._reading() as graph:
            files = None if file is None else {module.file for module in find_files(graph, file)}
            found = search(graph, arguments.text("text", text))
        wanted = (s for s in found if (kinds is None or s.kind in kinds) and (not files or s.file in files))
        return Results(wanted)[:limit]

    @question
    def source(self, ref: Reference) -> Source:
        """The lines that define a symbol. If its file has changed, the graph is refreshed first."""
        with self._reading() as graph:
            symbol = find(graph, ref)
            source = Source(definitions.source(graph, symbol))
        source.symbol = symbol
        return source

    @question
    def outline(self, file: Reference) -> Results[Symbol]:
        """All that a file or folder defines, in the order of the source. `parent` gives the nesting."""
        with self._reading() as graph:
            return Results(definitions.outline(graph, find_files(graph, file)))

    @question
    def skeleton(self, file: Reference = ".") -> Results[Symbol]:
        """Each module of a file or package, then its declarations, less those local to a function."""
        with self._reading() as graph:
            return Results(definitions.skeleton(graph, find_files(graph, file)))

    @question
    def public_api(self, file: Reference = ".") -> Results[Symbol]:
        """The production symbols that a file or package lets others use."""
        with self._reading() as graph:
            return Results(definitions.public_api(graph, find_files(graph, file)))

    @question
    def edges(
        self,
        kind: str | Iterable[str] | None = None,
        confidence: str = Confidence.EXACT,
        external: bool = False,
    ) -> Results[Edge]:
        """The exact edges within the repository, in the order of the source.

        `confidence="possible"` adds possible ones, and `external` those that leave the repository.
        """
        possible = arguments.allows_possible(confidence)
        with self._reading() as graph:
            links = graph.outgoing(None, edge_kinds(graph, kind), possible)
            edges = graph.edges([link for link in links if not link.implied])
        edges.sort(key=lambda edge: (edge.file, edge.line, edge.column, edge.kind, edge.target, edge.source))
        return Results(edge for edge in edges if external or not edge.external)

    @question
    def unresolved(self, name: str | None = None) -> Results[Unresolved]:
        """The sites whose target the source does not settle, each with the reason."""
        with self._reading() as graph:
            names = None if name is None else [arguments.text("name", name)]
            return Results(graph.store.unresolved(name=names))

    @question
    def stats(self) -> Stats:
        """Counts of files, symbols, edges and unresolved sites."""
        with self._reading() as graph:
            return stats(graph)
