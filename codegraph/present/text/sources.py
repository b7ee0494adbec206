"""What rows borrow from the graph: the code at a site, and the place of a note's symbol."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codegraph.errors import CodegraphError, SymbolNotFound
from codegraph.model import Symbol, SymbolKind, Trait
from codegraph.notes.records import Note
from codegraph.present.document import place_of

if TYPE_CHECKING:
    from codegraph.graph import Graph


class Sources:
    """Reads each file once. It lives for one answer."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._lines: dict[str, list[str]] = {}
        self._parts: dict[str, list[Symbol]] = {}

    def line(self, file: str, number: int) -> str:
        """The text of a line, or nothing if the file or the line is gone."""
        if file not in self._lines:
            try:
                self._lines[file] = self._graph.source(file).split("\n")
            except SymbolNotFound:
                self._lines[file] = []
        return "".join(self._lines[file][number - 1 : number])

    def part(self, file: str, number: int) -> str:
        """Where a file runs in parts, as a notebook does in cells: the one that holds a line."""
        if file not in self._parts:
            try:
                spaces = list(self._graph.symbols(SymbolKind.NAMESPACE, file))
            except CodegraphError:
                spaces = []
            self._parts[file] = [x for x in spaces if Trait.IMPLICIT in x.traits and x.name.startswith("<")]
        names = [each.name for each in self._parts[file] if each.start_line <= number <= each.end_line]
        return "".join(names[:1]).strip("<>")

    def place(self, row: object) -> tuple[str, int] | None:
        """The file and line that a row cites."""
        if isinstance(row, Note) and not row.orphaned:
            return place_of(self._graph.symbol(row.symbol))
        return place_of(row)
