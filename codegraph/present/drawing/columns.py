"""Draws a `Picture` as SVG: cards under the headings of their columns, joined from left to right.

Text takes the colour of the page. A card's `data-card` is its id, for a page that makes it a button.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise

from codegraph.analysis.pictures.record import Card, Connection, Picture
from codegraph.limits import PICTURE_CARDS, PICTURE_DOUBTS, PICTURE_LINE_CHARACTERS
from codegraph.model import Confidence
from codegraph.present.drawing.layout import Arrangement, Pair, Slot
from codegraph.present.drawing.plan import DETAIL_SIZE, NAME_SIZE, text_width
from codegraph.present.drawing.svg import AMBER, BLUE, FONT, GREEN, GREY, PURPLE
from codegraph.present.html.markup import Markup, tag
from codegraph.present.words import one_line, shortened

_RED, _PINK, _CYAN = "#e5484d", "#e0559c", "#0ea5c6"
_COLOURS = {
    "page": _PINK,
    "request": _CYAN,
    "route": GREEN,
    "guard": AMBER,
    "handler": BLUE,
    "call": BLUE,
    "table": PURPLE,
    "added": GREEN,
    "modified": AMBER,
    "renamed": AMBER,
    "removed": GREY,
    "broken": _RED,
    "affected": BLUE,
    "test": PURPLE,
}
_LINK_COLOURS = {"breaks": _RED, "writes": PURPLE}
_MARGIN, _HEADING, _GAP, _SPACING, _PADDING, _LINE = 8, 30, 38, 10, 9, 14


def picture_svg(picture: Picture, style: str | None = None) -> Markup:
    """The first cards of each column, with how many more there are, above a legend."""
    board = _Board(picture)
    doubted = any(each.confidence is Confidence.POSSIBLE for each in board.connections)
    written = any(each.label.startswith("writes") for each in board.connections)
    legend = [("dashed: possible\xa0\xa0", "currentColor")] * doubted + [("purple: writes", PURPLE)] * written
    width = math.ceil(max(board.width, 240)) + 2 * _MARGIN
    height = math.ceil(board.height) + _HEADING + 2 * _MARGIN + 20 * bool(legend)
    return tag(
        "svg.picture",
        tag("title", picture.title),
        board.headings(),
        board.arrows(),
        map(board.card, board.cards.values()),
        tag("text", (tag("tspan", text, fill=fill) for text, fill in legend), y=round(board.height) + 18),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"{-_MARGIN} {-_MARGIN - _HEADING} {width} {height}",
        font_family=FONT,
        font_size=11,
        fill="currentColor",
        style=style,
    )


class _Board:
    """Where each card stands. The arrows from one card share a lane through each column that they pass."""

    def __init__(self, picture: Picture) -> None:
        self._picture, self._shown = picture, _shown(picture)
        self.cards = {card.id: card for column in self._shown for card in column}
        self.connections = [
            x for x in picture.connections if x.source in self.cards and x.target in self.cards
        ]
        self._levels = {card.id: n for n, column in enumerate(self._shown) for card in column}
        self._hops: dict[Pair, list[Connection]] = defaultdict(list)
        for each in self.connections:
            passed = range(self._levels[each.source] + 1, self._levels[each.target])
            lanes = {f"{n} {each.source}": n for n in passed}
            self._levels |= lanes
            for hop in pairwise([each.source, *lanes, each.target]):
                self._hops[hop].append(each)
        self._lines = {id: _lines(card) for id, card in self.cards.items()}
        self._heights = {id: _LINE * len(lines) + 11 for id, lines in self._lines.items()}
        breadths: dict[Slot, float] = {id: self._heights.get(id, 0) + _SPACING for id in self._levels}
        self._centres = Arrangement(dict.fromkeys(self._hops, 1), self._levels).positions(breadths)
        self._widths = [
            max(text_width(title, 11), *(self._width(card.id) for card in column))
            for title, column in zip(self._titles(), self._shown, strict=True)
        ]
        self._lefts = [0, *accumulate(width + _GAP for width in self._widths)]
        self.width = self._lefts[-1] - _GAP
        self.height = max((self._centres[id] + breadth / 2 for id, breadth in breadths.items()), default=0)

    def headings(self) -> Iterator[Markup]:
        for title, left, width in zip(self._titles(), self._lefts, self._widths, strict=False):
            yield tag("text.heading", title, x=f"{left:.1f}", y=-16, font_weight=700, opacity=0.75)
            yield tag("path", d=f"M{left:.1f},-9h{width:.1f}", stroke="currentColor", opacity=0.2)

    def card(self, card: Card) -> Markup:
        level, height, colour = self._levels[card.id], self._heights[card.id], _COLOURS[card.role]
        opacity, stroke, weight = (0.24, 2.5, 700) if card.is_start else (0.1, 1, 500)
        frame = {"width": f"{self._widths[level]:.1f}", "height": height, "rx": 7, "stroke_width": stroke}
        place = f"{card.file}:{card.line}" if card.file else card.feature
        return tag(
            "g.card",
            tag("title", "\n".join(filter(None, [card.name, place, card.about]))),
            tag("rect", **frame, fill=colour, fill_opacity=opacity, stroke=colour),
            (
                tag("text", text, x=_PADDING, y=2 + _LINE * n, font_size=size, font_weight=weight)
                if size == NAME_SIZE
                else tag("text", text, x=_PADDING, y=2 + _LINE * n, font_size=size, opacity=0.75)
                for n, (text, size) in enumerate(self._lines[card.id], 1)
            ),
            transform=f"translate({self._lefts[level]:.1f} {self._centres[card.id] - height / 2:.1f})",
            data_card=card.id,
        )

    def arrows(self) -> Iterator[Markup]:
        for (source, target), connections in self._hops.items():
            level, is_last = self._levels[target], target in self.cards
            x1, x2 = self._lefts[level] - _GAP, self._lefts[level]
            y1, y2, middle = self._centres[source], self._centres[target], x2 - _GAP / 2
            bend = f"M{x1:.1f},{y1:.1f}C{middle:.1f},{y1:.1f} {middle - 4:.1f},{y2:.1f} {x2 - 6:.1f},{y2:.1f}"
            colours = {_LINK_COLOURS.get(each.label.partition(",")[0], GREY) for each in connections}
            colour = colours.pop() if len(colours) == 1 else GREY
            is_possible = all(each.confidence is Confidence.POSSIBLE for each in connections)
            stroke = {
                "stroke": colour,
                "stroke_width": 1.4,
                "stroke_dasharray": "4 3" if is_possible else None,
            }
            yield tag(
                "g.arrow",
                tag("title", "\n".join(map(self._sentence, connections))),
                tag(
                    "path", d=bend + f"h{self._widths[level] + 6:.1f}" * (not is_last), fill="none", **stroke
                ),
                tag("path", d=f"M{x2:.1f},{y2:.1f}l-6,-3.5v7Z", fill=colour) if is_last else None,
            )

    def _sentence(self, connection: Connection) -> str:
        source, target = self.cards[connection.source].name, self.cards[connection.target].name
        doubt = "possibly " * (connection.confidence is Confidence.POSSIBLE)
        return f"{source} {doubt}{connection.label} {target}"

    def _titles(self) -> Iterator[str]:
        for (heading, every), shown in zip(self._picture.columns.items(), self._shown, strict=True):
            yield heading if len(shown) == len(every) else f"{heading}: {len(shown)} of {len(every):,}"

    def _width(self, id: str) -> float:
        return math.ceil(max(text_width(*line) for line in self._lines[id])) + 2 * _PADDING


def _shown(picture: Picture) -> list[list[Card]]:
    """From the start's column outwards, so that a cut picture hangs together and leads on."""
    columns, neighbours = list(picture.columns.values()), defaultdict(set)
    for each in picture.connections:
        neighbours[each.source].add(each.target)
        neighbours[each.target].add(each.source)
    first = next((n for n, column in enumerate(columns) if any(card.is_start for card in column)), 0)
    shown: dict[int, list[Card]] = {}
    kept: set[str] = set()
    exact = [each for each in picture.connections if each.confidence is Confidence.EXACT]
    sure = {id for each in exact for id in (each.source, each.target)}
    doubts = Counter[frozenset[str]]()

    def is_among_first_doubts(card: Card) -> bool:
        doubts[joined := frozenset(neighbours[card.id])] += 1
        return not joined or doubts[joined] <= PICTURE_DOUBTS

    for n in sorted(range(len(columns)), key=lambda n: abs(n - first)):
        ranked = sorted(
            columns[n], key=lambda card: (not card.is_start, kept.isdisjoint(neighbours[card.id]))
        )
        if len(ranked) > PICTURE_CARDS:
            ranked = [card for card in ranked if card.is_start or neighbours[card.id] & kept] or ranked
            ranked.sort(key=lambda card: (not card.is_start, neighbours[card.id] <= kept))
            ranked = [card for card in ranked if card.id in sure or is_among_first_doubts(card)]
        shown[n] = ranked[:PICTURE_CARDS]
        kept.update(card.id for card in shown[n])
    return [shown[n] for n in range(len(columns))]


def _lines(card: Card) -> list[tuple[str, int]]:
    """A long name is broken where its parts meet, and a long detail at its comma."""
    most, names = PICTURE_LINE_CHARACTERS, [""]
    name = shortened(card.name, 3 * most)
    for part in re.split(r"(?<=[. ])|(?=/)", name):
        for piece in re.split(r"(?<=[_-])|(?<=[a-z])(?=[A-Z])", part) if len(part) > most else [part]:
            if names[-1] and len(names[-1] + piece.rstrip()) > most:
                names.append("")
            names[-1] += piece
    room = most * NAME_SIZE // DETAIL_SIZE
    details = [card.detail] if len(card.detail) <= room else one_line(card.detail).split(", ", 1)
    return [
        *((shortened(line.rstrip(), most), NAME_SIZE) for line in names),
        *((shortened(line, room), DETAIL_SIZE) for line in details),
    ]
