"""What rows borrow from the graph: the code at a site, and the place of a note's symbol."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codegraph.errors import SymbolNotFound
from codegraph.notes.records import Note
from codegraph.present.document import place_of

if TYPE_CHECKING:
    from codegraph.graph import Graph


class Sources:
    """Reads each file once. It lives for one answer."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._lines: dict[str, list[str]] = {}

    def line(self, file: str, number: int) -> str:
        """The text of a line, or nothing if the file or the line is gone."""
        if file not in self._lines:
            try:
                self._lines[file] = self._graph.source(file).split("\n")
            except SymbolNotFound:
                self._lines[file] = []
        return "".join(self._lines[file][number - 1 : number])

    def place(self, row: object) -> tuple[str, int] | None:
        """The file and line that a row cites."""
        if isinstance(row, Note) and not row.orphaned:
            return place_of(self._graph.symbol(row.symbol))
        return place_of(row)
