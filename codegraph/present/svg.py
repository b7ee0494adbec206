"""Draws a network as SVG that needs no script, style sheet or network.

Text and plain arrows take the colour of the page, so one drawing suits a light theme and a dark one.
"""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise

from codegraph.analysis.kinds import CALLABLES, CALLS, HIERARCHY, TYPES, VALUES
from codegraph.model import Confidence, EdgeKind
from codegraph.present.layout import Layout, Pair, Slot
from codegraph.present.markup import Markup, tag
from codegraph.present.network import USES, Arrow, Network, network_of
from codegraph.present.sketch import Box, sketch
from codegraph.present.words import counted

Point = tuple[float, float]

_PAGE_WIDTH = 940
_BOX_HEIGHT = 38
_MARGIN = 6
_BLUE, _PURPLE, _AMBER, _GREEN, _GREY = "#3b82f6", "#a061f0", "#d98a0b", "#14a38b", "#8b949e"
_BOX_COLOURS = {
    **dict.fromkeys(CALLABLES, _BLUE),
    **dict.fromkeys(TYPES, _PURPLE),
    **dict.fromkeys(VALUES, _AMBER),
    **dict.fromkeys(("module", "namespace", "package", "file"), _GREEN),
}
_ARROW_COLOURS = {
    **dict.fromkeys(CALLS, _BLUE),
    **dict.fromkeys(HIERARCHY, _PURPLE),
    EdgeKind.WRITES: _AMBER,
    EdgeKind.IMPORTS: _GREEN,
}
_FONT = "ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace"


def svg_document(answer: object) -> str:
    """A drawing as a file of its own, dark on white."""
    return svg(network_of(answer), "color: #1f2328; background: #fff") + "\n"


def svg(network: Network, style: str = "max-width: 100%; height: auto") -> Markup:
    """A drawing whose layers run down the page or, if that takes less room, across it."""
    drawn = sketch(network)
    arrows = {(a.target, a.source) if network.is_hierarchy else (a.source, a.target): a for a in drawn.arrows}
    layout = Layout({pair: arrow.weight for pair, arrow in arrows.items()})
    plan = min((_Plan(layout, drawn.boxes, across) for across in (False, True)), key=_Plan.cost)
    heaviest = max((arrow.weight for arrow in drawn.arrows), default=1)
    legend = [*_legend(drawn.arrows), *([(drawn.omitted, "currentColor")] if drawn.omitted else [])]
    width = math.ceil(max(plan.width, sum(_text_width(f"{text}  ", 10) for text, _ in legend)) + 2 * _MARGIN)
    height = math.ceil(plan.height + 2 * _MARGIN + 22 * bool(legend))
    return tag(
        "svg",
        (_arrow(arrow, plan, pair, heaviest) for pair, arrow in arrows.items()),
        (_box(box, plan.centres[id]) for id, box in drawn.boxes.items()),
        tag(
            "text",
            (tag("tspan", f"{t}\xa0\xa0", fill=c) for t, c in legend),
            y=plan.height + 20,
            font_size=10,
        ),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"{-_MARGIN} {-_MARGIN} {width} {height}",
        font_family=_FONT,
        fill="currentColor",
        style=style,
    )


class _Plan:
    """A layout in the page's coordinates. Boxes that no arrow touches go in rows below it."""

    def __init__(self, layout: Layout, boxes: dict[str, Box], across: bool) -> None:
        self.layout, self.across = layout, across
        sizes: dict[Slot, Point] = {
            id: self.turned(_box_width(box), _BOX_HEIGHT) for id, box in boxes.items()
        }
        self._breadths = {slot: sizes[slot][0] if slot in sizes else 0 for slot in layout.level}
        self._lengths = {slot: sizes[slot][1] if slot in sizes else 0 for slot in layout.level}
        self._along = layout.positions({slot: breadth + 10 for slot, breadth in self._breadths.items()})
        self._thick = [max(self._lengths[slot] for slot in layer) for layer in layout.layers]
        gap = 56 if across else 42
        self._starts = [0, *accumulate(thickness + gap for thickness in self._thick)]
        self._ports = self._spread_ports()
        self.centres = {slot: self.turned(self._along[slot], self._middle(slot)) for slot in layout.level}
        breadth = max((self._along[slot] + self._breadths[slot] / 2 for slot in layout.level), default=0)
        self.width, self.height = self.turned(breadth, max(self._starts[-1] - gap, 0))
        self._add_rows({id: _box_width(box) for id, box in boxes.items() if id not in layout.level})

    def turned(self, along: float, onward: float) -> Point:
        """From along a layer and onward through the layers, to x and y; or back."""
        return (onward, along) if self.across else (along, onward)

    def cost(self) -> tuple[float, float]:
        """Shrinking to fit the page is worst, and then height."""
        return max(self.width, _PAGE_WIDTH), self.height

    def course(self, pair: Pair) -> list[Point]:
        """The points of an arrow, along and onward. It runs straight within a layer and bends between two."""
        first, *passes, last = route = self.layout.routes[pair]
        points = [(self._ports[pair, first], self._middle(first) + self._lengths[first] / 2)]
        for slot in route:
            along, level = (
                self._along[slot] if slot in passes else self._ports[pair, slot],
                self.layout.level[slot],
            )
            sides = [self._starts[level], self._starts[level] + self._thick[level]]
            points += [(along, side) for side in sides[slot == first : 1 if slot == last else 2]]
        return [*points, (self._ports[pair, last], self._middle(last) - self._lengths[last] / 2)]

    def _middle(self, slot: Slot) -> float:
        return self._starts[self.layout.level[slot]] + self._thick[self.layout.level[slot]] / 2

    def _spread_ports(self) -> dict[tuple[Pair, Slot], float]:
        """The arrows at one side of a box meet it apart, in the order in which they come."""
        sides = defaultdict(list)
        for pair, route in self.layout.routes.items():
            sides[route[0], "out"].append((self._along[route[1]], pair))
            sides[route[-1], "in"].append((self._along[route[-2]], pair))
        ports = {}
        for (slot, _), arrows in sides.items():
            step = min(14, (self._breadths[slot] - 8) / len(arrows))
            for number, (_, pair) in enumerate(sorted(arrows)):
                ports[pair, slot] = self._along[slot] + (number - (len(arrows) - 1) / 2) * step
        return ports

    def _add_rows(self, widths: dict[str, float]) -> None:
        left, top = 0.0, self.height + 24 * bool(self.height)
        for id, width in widths.items():
            if left + width > max(self.width, _PAGE_WIDTH):
                left, top = 0, top + _BOX_HEIGHT + 10
            self.centres[id] = (left + width / 2, top + _BOX_HEIGHT / 2)
            self.width, self.height = max(self.width, left + width), top + _BOX_HEIGHT
            left += width + 10


def _box(box: Box, centre: Point) -> Markup:
    width, colour = _box_width(box), _BOX_COLOURS.get(box.kind, _GREY)
    frame = {"x": -width / 2, "y": -_BOX_HEIGHT / 2, "width": width, "height": _BOX_HEIGHT, "rx": 6}
    opacity, stroke, weight = (0.3, 2, 700) if box.is_focus else (0.12, 1, 400)
    return tag(
        "g.box",
        tag("title", box.tooltip),
        tag("rect", **frame, fill=colour, fill_opacity=opacity, stroke=colour, stroke_width=stroke),
        tag("text", box.name, y=-2 if box.detail else 4, font_size=12, font_weight=weight),
        tag("text", box.detail, y=12, font_size=10, opacity=0.65),
        transform=f"translate({centre[0]:.1f} {centre[1]:.1f})",
        text_anchor="middle",
    )


def _arrow(arrow: Arrow, plan: _Plan, pair: Pair, heaviest: int) -> Markup:
    points = plan.course(pair)[:: 1 if plan.layout.routes[pair][0] == arrow.source else -1]
    thickness = 1.1 + 2.6 * (arrow.weight - 1) / max(heaviest, 12)
    (along, tip), size = points[-1], 5 + thickness
    base = tip - math.copysign(size, tip - points[0][1])
    # The shaft stops at the head's base, so that the tip stays sharp.
    points[-2:] = [
        (along, min(points[-2][1], base) if base < tip else max(points[-2][1], base)),
        (along, base),
    ]

    def at(*corners: Point) -> str:
        return " ".join("{:.1f},{:.1f}".format(*plan.turned(*corner)) for corner in corners)

    curves = (f"C{at((a, (b + d) / 2), (c, (b + d) / 2), (c, d))}" for (a, b), (c, d) in pairwise(points))
    colour, is_possible = _ARROW_COLOURS.get(arrow.kind, _GREY), arrow.confidence == Confidence.POSSIBLE
    sites = f"{counted(arrow.weight, 'site')}, from" if arrow.weight > 1 else "at"
    about = f"{arrow.source}\n{'possibly ' * is_possible}{arrow.kind} {arrow.target}"
    shaft = {
        "stroke": colour,
        "stroke_width": f"{thickness:.1f}",
        "stroke_dasharray": "4 3" if is_possible else None,
    }
    return tag(
        "g.arrow",
        tag("title", f"{about}\n{sites} {arrow.file}:{arrow.line}"),
        tag("path", d=f"M{at(points[0])}{''.join(curves)}", fill="none", **shaft),
        tag(
            "path", d=f"M{at((along, tip), (along - size / 2, base), (along + size / 2, base))}Z", fill=colour
        ),
        opacity=0.8,
    )


def _legend(arrows: list[Arrow]) -> Iterator[tuple[str, str]]:
    for kind in sorted({arrow.kind for arrow in arrows}):
        is_weighted = kind == USES and any(arrow.weight > 1 for arrow in arrows)
        yield f"→ {kind}{' (thicker for more sites)' * is_weighted}", _ARROW_COLOURS.get(kind, _GREY)
    if any(arrow.confidence == Confidence.POSSIBLE for arrow in arrows):
        yield "╌ possible", _GREY


def _box_width(box: Box) -> float:
    return math.ceil(max(_text_width(box.name, 12), _text_width(box.detail, 10))) + 18


def _text_width(text: str, size: int) -> float:
    """A monospace character is 0.6 of its size wide, and an East Asian one about twice that."""
    return 0.605 * size * sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
