"""Leaves out the rows that `scope` and `tests` exclude, and says how many those were."""

import attrs

from codegraph.graph import Graph
from codegraph.model import SymbolKind
from codegraph.present.text import Document
from codegraph.present.text.document import Excerpt, is_test, place_of, symbol_of
from codegraph.present.text.rows import counted


def narrowed(document: Document, graph: Graph, scope: str | None, tests: bool) -> Document:
    """A row is in scope if its symbol is, or else its site. A scope that names nothing is an error."""
    if scope is None and tests:
        return document
    files = None if scope is None else {s.file for s in graph.symbols(SymbolKind.MODULE, scope)}

    def is_wanted(row: object) -> bool:
        if isinstance(row, Excerpt):
            return True
        symbol, place = symbol_of(row), place_of(row)
        file = symbol.file if symbol else place and place[0]
        return (tests or not is_test(row)) and (files is None or file in files)

    sections = [
        section if section.aside else attrs.evolve(section, rows=list(filter(is_wanted, section.rows)))
        for section in document.sections
    ]
    dropped = sum(len(old.rows) - len(new.rows) for old, new in zip(document.sections, sections, strict=True))
    why = " or ".join(["in tests"] * (not tests) + [f"outside {scope}"] * (scope is not None))
    remarks = [f"Left out: {counted(dropped, 'row')} {why}."] * (dropped > 0)
    return attrs.evolve(document, sections=sections, remarks=[*document.remarks, *remarks])
