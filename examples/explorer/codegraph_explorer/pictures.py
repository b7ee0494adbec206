"""The pictures of one feature and of one change, as JSON values. The library draws them."""

import difflib
import shlex
from collections import deque
from contextlib import suppress
from typing import Any

from codegraph import Card, CodegraphError, Graph, Picture, SymbolNotFound
from codegraph_explorer.documents import fields_of

MAX_SAVED_FEATURES = 2000
"""Each adds about a kilobyte to a saved page. Those of routes and tables come first."""


def feature(graph: Graph, start: str) -> dict[str, Any]:
    """The picture of a feature, or why there is none."""
    try:
        return document(graph.feature(start))
    except CodegraphError as error:
        return {"error": str(error)}


def change(graph: Graph, base: str) -> dict[str, Any]:
    """The picture of the change since a revision, or why there is none."""
    try:
        review = graph.review(base)
    except CodegraphError as error:
        return {"error": str(error)}
    return document(review.draw()) | {"base": review.base}


def difference(graph: Graph, id: str, base: str) -> list[str]:
    """The lines of a unified diff of one symbol, from a commit to the working tree."""
    before, after = _lines(graph.at(base), id), _lines(graph, id)
    return list(difflib.unified_diff(before, after, lineterm=""))[2:]


def every_feature(graph: Graph, first: str | None) -> list[list[Any]]:
    """The pictures of the routes and tables, and of the pages, requests, guards and handlers in them."""
    found = {first: document(graph.feature(first))} if first else {}
    waiting = deque(f"{each.name} at {each.file}:{each.line}" for each in graph.routes() if not each.is_test)
    waiting += (f"table {table.name}" for table in graph.tables())
    seen = set(waiting)
    while waiting and len(found) < MAX_SAVED_FEATURES:
        with suppress(CodegraphError):
            picture = graph.feature(start := waiting.popleft())
            found[start] = document(picture)
            cards = (card for column in picture.columns.values() for card in column if card.role != "call")
            starts = sorted({card.feature for card in cards if card.feature} - seen)
            seen.update(starts)
            waiting += starts
    return list(map(list, found.items()))


def document(picture: Picture) -> dict[str, Any]:
    """The drawing, with every card and not only those that it has room for."""
    return {
        "title": picture.title,
        "svg": picture.to_svg(),
        "columns": [[heading, list(map(_card, cards))] for heading, cards in picture.columns.items()],
        "remarks": picture.remarks,
        "commands": list(map(shlex.join, picture.commands)),
    }


def _card(card: Card) -> dict[str, Any]:
    return fields_of(card, "id role name detail file line feature about") | {
        "symbol": card.symbol and card.symbol.id
    }


def _lines(graph: Graph, id: str) -> list[str]:
    with suppress(SymbolNotFound):
        if (symbol := graph.symbol(id)).id == id:
            return graph.source(symbol).split("\n")
    return []
