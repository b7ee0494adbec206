"""What the browser is told about a graph, as JSON values. `web/data/model.js` reads them.

The model holds the whole graph, so that a served page and a saved one draw every view with the same code.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from codegraph import Confidence, Edge, Graph, InvalidArgument, Symbol, SymbolKind


def model(graph: Graph) -> dict[str, Any]:
    """Symbols, edges and routes from one generation. Rows name a symbol by its place in `symbols`."""
    while True:
        generation = graph.generation
        symbols, edges = graph.symbols(), graph.edges(confidence=Confidence.POSSIBLE)
        routes, diagnostics = graph.routes(), graph.diagnostics
        if graph.generation == generation:
            break
    places = {symbol.id: place for place, symbol in enumerate(symbols)}
    return {
        "name": graph.root.name if graph.root else ", ".join(graph.members) or "sources",
        "generation": generation,
        "symbols": [_symbol_row(symbol, places) for symbol in symbols],
        "edges": _edge_rows(edges, places),
        "routes": [
            [places[route.handler.id], route.method, route.path, places[route.file], route.line]
            for route in routes
            if route.handler.id in places
        ],
        "diagnostics": [[diagnostic.file, diagnostic.message] for diagnostic in diagnostics],
    }


def notes(graph: Graph) -> list[dict[str, Any]]:
    """Every note and link."""
    fields = ("symbol", "text", "tags", "kind", "target", "author", "stale")
    return [{field: getattr(note, field) for field in fields} for note in graph.notes.all()]


def source(graph: Graph, file: str) -> str:
    """The text of an indexed file, by its exact path."""
    module = _symbol(graph, file)
    if module.kind is not SymbolKind.MODULE:
        raise InvalidArgument(f"{file} is not a file.")
    return str(graph.source(module))


def impact(graph: Graph, id: str) -> dict[str, Any]:
    """How far a change to a symbol reaches."""
    summary = graph.explain(_symbol(graph, id)).impact
    return {field: getattr(summary, field) for field in ("production", "tests", "files", "possible", "cut")}


def _symbol(graph: Graph, id: str) -> Symbol:
    """The browser holds ids, so a symbol that merely resembles one is a wrong answer."""
    symbol = graph.symbol(id)
    if symbol.id != id:
        raise InvalidArgument(f"No symbol has the id {id}.")
    return symbol


def _symbol_row(symbol: Symbol, places: Mapping[str, int]) -> list[Any]:
    return [
        places[symbol.file],
        symbol.id,
        symbol.name,
        symbol.kind,
        places.get(symbol.parent or ""),
        symbol.language,
        symbol.line,
        symbol.start_line,
        symbol.end_line,
        int(symbol.is_test),
        symbol.traits,
        symbol.signature,
        symbol.doc,
    ]


def _edge_rows(edges: Iterable[Edge], places: Mapping[str, int]) -> list[list[Any]]:
    """One row for all the sites that join two symbols in one way: the first site, then their number."""
    rows: dict[tuple[int, int, str, int], list[Any]] = {}
    for edge in edges:
        key = places[edge.source], places[edge.target], edge.kind, int(edge.confidence is Confidence.POSSIBLE)
        rows.setdefault(key, [*key, places[edge.file], edge.line, 0])[-1] += 1
    return list(rows.values())
