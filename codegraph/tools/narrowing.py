"""Leaves out the rows that `scope` and `tests` exclude, and says how many those were."""

from functools import cache

import attrs

from codegraph.graph import Graph
from codegraph.model import Reference, Route, SymbolKind
from codegraph.present.document import Command, Excerpt, is_test, place_of, symbol_of
from codegraph.present.text import Document, Page
from codegraph.present.words import counted


def narrowed(document: Document, graph: Graph, scope: Reference | None, tests: bool) -> Document:
    """A row is in scope if its symbol is, or else its site. A scope that names nothing is an error."""
    if scope is None and tests:
        return document
    files = None if scope is None else {module.file for module in graph.symbols(SymbolKind.MODULE, scope)}
    is_test_file = cache(lambda file: graph.symbol(file).is_test)

    def is_wanted(row: object) -> bool:
        if isinstance(row, Command):
            return tests
        if isinstance(row, Route):
            is_inside = files is None or not files.isdisjoint([row.file, row.handler.file])
            return is_inside and (tests or not is_test(row))
        symbol, place = symbol_of(row), place_of(row)
        if isinstance(row, Excerpt) or not (symbol or place):
            return True
        file = symbol.file if symbol else place and place[0]
        return (files is None or file in files) and (
            tests or not (is_test(row) if symbol else is_test_file(file))
        )

    sections = [
        part if part.name == "candidates" else attrs.evolve(part, rows=list(filter(is_wanted, part.rows)))
        for part in document.sections
    ]
    kept = attrs.evolve(document, sections=[part for part in sections if tests or part.name != "tests"])
    dropped = Page(document).available - Page(kept).available
    why = " or ".join(["in tests"] * (not tests) + [f"outside {scope}"] * (scope is not None))
    remarks = [f"Left out: {counted(dropped, 'row')} {why}."] * (dropped > 0)
    return attrs.evolve(kept, remarks=[*document.remarks, *remarks])
