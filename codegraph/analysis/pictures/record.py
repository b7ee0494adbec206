"""A picture: cards in named columns, joined from left to right."""

import posixpath
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from codegraph.display import Displayed, Pictured
from codegraph.model import Confidence, Route, Symbol, SymbolKind


@attrs.frozen
class Card(Displayed):
    """One box of a picture. It cites a line, and has the `symbol` there unless it stands for several.

    `role` says what it is, such as `guard`, `table` or `broken`. `feature` is the start of its own picture,
    if it has one.
    """

    id: str
    role: str
    name: str
    detail: str
    file: str
    line: int
    symbol: Symbol | None = None
    feature: str = ""
    about: str = ""
    """What does not fit in the box."""
    is_start: bool = False


@attrs.frozen
class Connection(Displayed):
    """Joins two cards by their ids. `source` is the one on the left, and `label` says how they are joined."""

    source: str
    target: str
    label: str
    confidence: Confidence = Confidence.EXACT


@attrs.frozen
class Picture(Pictured):
    """`columns` holds every card by heading, the most telling first. A drawing shows the first few of each.

    `commands` run the tests of a change.
    """

    title: str
    columns: Mapping[str, tuple[Card, ...]]
    connections: tuple[Connection, ...]
    remarks: tuple[str, ...] = ()
    commands: tuple[tuple[str, ...], ...] = ()


class PictureBuilder:
    """Collects cards and connections. The first of each is kept, unless only a later connection is exact."""

    def __init__(self, *headings: str) -> None:
        self.columns: dict[str, dict[str, Card]] = {heading: {} for heading in headings}
        self._connections: dict[tuple[str, str], Connection] = {}

    def add(self, heading: str, card: Card) -> str:
        """Put a card in a column, and give its id there. One symbol may stand in several columns."""
        id = f"{heading}: {card.id}"
        if id not in self.columns[heading]:
            self.columns[heading][id] = attrs.evolve(card, id=id)
        return id

    def connect(self, source: str, target: str, label: str, possible: bool = False) -> None:
        """Join two cards."""
        known = self._connections.get((source, target))
        if known is None or (known.confidence is Confidence.POSSIBLE and not possible):
            confidence = Confidence.POSSIBLE if possible else Confidence.EXACT
            self._connections[source, target] = Connection(source, target, label, confidence)

    def picture(self, title: str, remarks: Iterable[str], commands: Iterable[Iterable[str]] = ()) -> Picture:
        """The picture, less its empty columns."""
        columns = {heading: tuple(cards.values()) for heading, cards in self.columns.items() if cards}
        connections = tuple(self._connections.values())
        return Picture(title, columns, connections, tuple(remarks), tuple(map(tuple, commands)))


def symbol_card(role: str, symbol: Symbol, line: int | None = None, **fields: Any) -> Card:
    """A symbol's card, cited at its definition or at a `line` in it."""
    line = line or symbol.line
    if symbol.kind is SymbolKind.EXTERNAL:
        owner, _, name = symbol.id.rpartition(".")
        card = Card(symbol.id, role, name, owner.partition(".")[0] or "outside", "", 0, symbol)
    else:
        name = symbol.id.partition("::")[2].partition("(")[0] or posixpath.basename(symbol.file)
        # A function and its nearest owner are enough to know it by.
        name = ".".join(name.split(".")[-2:]) if symbol.parent and "<" not in name else name
        card = Card(symbol.id, role, name, cited(symbol.file, line), symbol.file, line, symbol)
    return attrs.evolve(card, **fields)


def route_start(route: Route) -> str:
    """A route's name, with the place that tells it from another application's of the same path."""
    return f"{route.name} at {route.file}:{route.line}"


def route_card(route: Route) -> Card:
    """A route's card."""
    start = route_start(route)
    return Card(
        start, "route", route.name, cited(route.file, route.line), route.file, route.line, None, start
    )


def cited(file: str, line: int) -> str:
    """A place, in the few characters that a card has."""
    return f"{posixpath.basename(file)}:{line}"
