"""What the browser is told about a graph, as JSON values. `web/data/model.js` reads them.

The model holds the whole graph, so that a served page and a saved one draw every view with the same code.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from codegraph import CodegraphError, Confidence, Edge, Graph, Hit, InvalidArgument, Route, Symbol, SymbolKind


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
        "symbols": [_symbol_row(symbol, places) for symbol in symbols],
        "edges": _edge_rows(edges, places),
        "routes": [_route(route, places) for route in routes],
        "diagnostics": [[diagnostic.file, diagnostic.message] for diagnostic in diagnostics],
    }


def notes(graph: Graph) -> list[dict[str, Any]]:
    """Every note and link."""
    return [
        fields_of(note, "symbol text tags kind target author stale orphaned") for note in graph.notes.all()
    ]


def flows(graph: Graph) -> dict[str, Any]:
    """The flows of untrusted data, or why they are not known: that is no reason to withhold the picture."""
    try:
        found = graph.flows()
    except CodegraphError as error:
        return {"found": [], "error": str(error)}
    return {
        "found": [
            fields_of(flow, "severity source sink confidence")
            | {"steps": [fields_of(step, "kind name file line") for step in flow.steps]}
            for flow in found
        ]
    }


def effects(graph: Graph, id: str | None = None) -> list[dict[str, Any]]:
    """The effects of a symbol and of all that it runs, or else every effect."""
    return [
        fields_of(effect, "kind text verb file line confidence") | {"symbol": effect.symbol.id}
        for effect in graph.effects(of=None if id is None else _symbol(graph, id))
    ]


def source(graph: Graph, file: str) -> str:
    """The text of an indexed file, by its exact path."""
    module = _symbol(graph, file)
    if module.kind is not SymbolKind.MODULE:
        raise InvalidArgument(f"{file} is not a file.")
    return str(graph.source(module))


def impact(graph: Graph, id: str) -> dict[str, Any]:
    """The production code that a change to a symbol can affect, and the test cases that reach it."""
    symbol = _symbol(graph, id)
    tests = graph.tests(symbol)
    return {
        "production": list(map(_hit, graph.impact(symbol).production)),
        "tests": list(map(_hit, tests)),
        "doubts": tests.doubts,
    }


def locate(graph: Graph, text: str) -> list[dict[str, Any]]:
    """The symbols that best match some words."""
    return list(map(_hit, graph.locate(text)))


def tables(graph: Graph) -> list[dict[str, Any]]:
    """The tables that some route uses."""
    return [
        fields_of(each, "name file line") | {"routes": len(each.routes)}
        for each in graph.tables()
        if each.routes
    ]


def _hit(hit: Hit) -> dict[str, Any]:
    return fields_of(hit, "file line confidence") | {"symbol": hit.symbol.id}


def fields_of(record: object, names: str) -> dict[str, Any]:
    """Some of a record's fields, whose names are given with spaces between."""
    return {name: getattr(record, name) for name in names.split()}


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


def _route(route: Route, places: Mapping[str, int]) -> dict[str, Any]:
    """A route whose handler is outside the repository belongs to the file that registers it."""
    return fields_of(route, "name method path file line confidence is_test unreachable") | {
        "handler": places.get(route.handler.id, places[route.file]),
        "middleware": [symbol.id for symbol in route.middleware],
    }


def _edge_rows(edges: Iterable[Edge], places: Mapping[str, int]) -> list[list[Any]]:
    """One row for all the sites that join two symbols in one way: the first site, then their number."""
    rows: dict[tuple[int, int, str, int], list[Any]] = {}
    for edge in edges:
        key = places[edge.source], places[edge.target], edge.kind, int(edge.confidence is Confidence.POSSIBLE)
        rows.setdefault(key, [*key, places[edge.file], edge.line, 0])[-1] += 1
    return list(rows.values())
