"""A sketch in the page's coordinates: where each box stands, and the course of each arrow."""

import math
import unicodedata
from collections import defaultdict
from itertools import accumulate

from codegraph.limits import DRAWING_LAYER_BOXES, DRAWING_NODES, DRAWING_WIDTHS
from codegraph.present.drawing.layout import Arrangement, Pair, Slot
from codegraph.present.drawing.sketch import Box, Sketch, sketch
from codegraph.present.network import Arrow, Network

Point = tuple[float, float]

BOX_HEIGHT = 38
NAME_SIZE, DETAIL_SIZE = 12, 10
_SPACING = 10
_PAGE_WIDTH, _MAX_WIDTH = DRAWING_WIDTHS


def best_plan(network: Network) -> "Plan":
    """The fullest plan that stays legible. Its layers run down the page or, if that is tighter, across it."""
    size = min(len(network.nodes), DRAWING_NODES)
    while True:
        drawn = sketch(network, size)
        layout = Arrangement({drawn.pair(arrow): arrow.weight for arrow in drawn.arrows})
        plans = (Plan(drawn, layout, across) for across in (False, True))
        plan = min(plans, key=lambda plan: (max(plan.width, _PAGE_WIDTH), plan.height))
        crowd = max((len(drawn.boxes.keys() & layer) for layer in layout.layers), default=0)
        if size <= 2 or (plan.width <= _MAX_WIDTH and crowd <= DRAWING_LAYER_BOXES):
            return plan
        size -= 2


class Plan:
    """Places are worked out along a layer and onward through the layers, and `turned` to x and y.

    Boxes that no arrow touches go in rows below the others.
    """

    def __init__(self, drawn: Sketch, layout: Arrangement, across: bool) -> None:
        self.sketch, self._layout, self._across = drawn, layout, across
        self.widths: dict[Slot, float] = {id: _width(box) for id, box in drawn.boxes.items()}
        for layer in layout.layers if across else ():
            boxes = self.widths.keys() & layer
            self.widths |= dict.fromkeys(boxes, max(self.widths[box] for box in boxes))
        sizes = {slot: self.turned(width, BOX_HEIGHT) for slot, width in self.widths.items()}
        self._breadths = {slot: sizes[slot][0] if slot in sizes else 0 for slot in layout.level}
        self._along = layout.positions({slot: each + _SPACING for slot, each in self._breadths.items()})
        lengths = [max(sizes[slot][1] for slot in layer if slot in sizes) for layer in layout.layers]
        gap = min(90, (40 if across else 24) + 3 * max(map(len, layout.layers), default=0))
        ends = accumulate(length + gap for length in lengths)
        self._sides = [(end - gap - length, end - gap) for end, length in zip(ends, lengths, strict=True)]
        self._ports = self._spread_ports()
        self.centres = {
            s: self.turned(self._along[s], sum(self._sides[n]) / 2) for s, n in layout.level.items()
        }
        breadth = max((self._along[slot] + self._breadths[slot] / 2 for slot in layout.level), default=0)
        self.width, self.height = self.turned(breadth, self._sides[-1][1] if self._sides else 0)
        self._add_rows([id for id in drawn.boxes if id not in layout.level])

    def turned(self, along: float, onward: float) -> Point:
        """From along and onward to x and y, or back."""
        return (onward, along) if self._across else (along, onward)

    def course(self, arrow: Arrow) -> list[Point]:
        """Along and onward, from source to target: where an arrow leaves and enters each layer."""
        route = self._layout.routes[pair := self.sketch.pair(arrow)]
        points = [
            (self._ports.get((pair, slot), self._along[slot]), side)
            for slot in route
            for side in self._sides[self._layout.level[slot]]
        ]
        return points[1:-1] if route[0] == arrow.source else points[-2:0:-1]

    def _spread_ports(self) -> dict[tuple[Pair, Slot], float]:
        """The arrows at one side of a box meet it apart, in the order in which they come."""
        sides = defaultdict(list)
        for pair, route in self._layout.routes.items():
            sides[route[0], "out"].append((self._along[route[1]], pair))
            sides[route[-1], "in"].append((self._along[route[-2]], pair))
        ports = {}
        for (slot, _), arrows in sides.items():
            step = min(14, (self._breadths[slot] - 8) / len(arrows))
            for number, (_, pair) in enumerate(sorted(arrows)):
                ports[pair, slot] = self._along[slot] + (number - (len(arrows) - 1) / 2) * step
        return ports

    def _add_rows(self, ids: list[str]) -> None:
        left, top = 0.0, self.height + 2 * _SPACING * bool(self.height)
        for id in ids:
            width = self.widths[id]
            if left + width > max(self.width, _PAGE_WIDTH):
                left, top = 0, top + BOX_HEIGHT + _SPACING
            self.centres[id] = (left + width / 2, top + BOX_HEIGHT / 2)
            self.width, self.height = max(self.width, left + width), top + BOX_HEIGHT
            left += width + _SPACING


def text_width(text: str, size: int) -> float:
    """A monospace character is 0.6 of its size wide, and an East Asian one up to twice that."""
    return 0.605 * size * sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def _width(box: Box) -> float:
    return math.ceil(max(text_width(box.name, NAME_SIZE), text_width(box.detail, DETAIL_SIZE))) + 18
