"""Draws a network as SVG that needs no script, style sheet or network.

Text and plain arrows take the colour of the page, so one drawing suits a light theme and a dark one.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

from codegraph.analysis.kinds import CALLABLES, CALLS, HIERARCHY, TYPES, VALUES
from codegraph.model import Confidence, EdgeKind
from codegraph.present.drawing.plan import (
    BOX_HEIGHT,
    DETAIL_SIZE,
    NAME_SIZE,
    Plan,
    Point,
    best_plan,
    text_width,
)
from codegraph.present.drawing.sketch import Sketch
from codegraph.present.html.markup import Markup, tag
from codegraph.present.network import Arrow, Network, network_of
from codegraph.present.words import counted, shortened

_MARGIN = 6
_LEGEND_SIZE = 11
BLUE, PURPLE, AMBER, GREEN, GREY = "#3b82f6", "#a061f0", "#d98a0b", "#14a38b", "#8b949e"
_BOX_COLOURS: dict[str, str] = {
    **dict.fromkeys(CALLABLES, BLUE),
    **dict.fromkeys(TYPES, PURPLE),
    **dict.fromkeys(VALUES, AMBER),
    **dict.fromkeys(("module", "namespace", "package", "file", "route"), GREEN),
}
_ARROW_COLOURS: dict[str, str] = {
    **dict.fromkeys(CALLS, BLUE),
    **dict.fromkeys(HIERARCHY, PURPLE),
    "handler": BLUE,
    EdgeKind.WRITES: AMBER,
    EdgeKind.IMPORTS: GREEN,
}
ON_PAPER = "color: #1f2328; background: #fff"
FONT = "ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace"


def svg_document(answer: object) -> str:
    """A drawing as a file of its own, dark on white."""
    return svg(network_of(answer), ON_PAPER) + "\n"


def svg(network: Network, style: str = "max-width: 100%; height: auto") -> Markup:
    """The drawing, above a legend that also says what was left out."""
    plan = best_plan(network)
    legend = list(_legend(plan.sketch))
    texts = ["".join(text for text, _ in legend), plan.sketch.omitted]
    notes = [
        line for line in ([tag("tspan", text, fill=colour) for text, colour in legend], texts[1]) if line
    ]
    width = math.ceil(max(plan.width, *(text_width(text, _LEGEND_SIZE) for text in texts))) + 2 * _MARGIN
    height = math.ceil(plan.height) + 2 * _MARGIN + 18 * len(notes)
    return tag(
        "svg",
        (_arrow(plan, arrow) for arrow in plan.sketch.arrows),
        (_box(plan, id) for id in plan.sketch.boxes),
        (tag("text", line, y=round(plan.height) + 18 * n) for n, line in enumerate(notes, 1)),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"{-_MARGIN} {-_MARGIN} {width} {height}",
        font_family=FONT,
        font_size=_LEGEND_SIZE,
        fill="currentColor",
        style=style,
    )


def _box(plan: Plan, id: str) -> Markup:
    box, width, (x, y) = plan.sketch.boxes[id], plan.widths[id], plan.centres[id]
    colour = _BOX_COLOURS.get(box.kind, GREY)
    frame = {"x": -width / 2, "y": -BOX_HEIGHT / 2, "width": width, "height": BOX_HEIGHT, "rx": 6}
    opacity, stroke, weight = (0.3, 2, 700) if box.is_focus else (0.12, 1, 400)
    return tag(
        "g.box",
        tag("title", box.tooltip),
        tag("rect", **frame, fill=colour, fill_opacity=opacity, stroke=colour, stroke_width=stroke),
        tag("text", box.name, y=-2 if box.detail else 4, font_size=NAME_SIZE, font_weight=weight),
        tag("text", box.detail, y=12, font_size=DETAIL_SIZE, opacity=0.65),
        transform=f"translate({x:.1f} {y:.1f})",
        text_anchor="middle",
    )


def _arrow(plan: Plan, arrow: Arrow) -> Markup:
    """A head is a plain triangle: a marker would need an id, which several drawings on one page share."""

    def at(*corners: Point) -> str:
        return " ".join("{:.1f},{:.1f}".format(*plan.turned(*corner)) for corner in corners)

    heaviest = max(each.weight for each in plan.sketch.arrows)
    thickness = 1 + 2.8 * math.sqrt((arrow.weight - 1) / max(heaviest, 40))
    *points, (along, tip) = plan.course(arrow)
    size = 5 + thickness
    base = tip - math.copysign(size, tip - points[0][1])
    bends = pairwise([*points, (along, base)])
    shaft = at(points[0]) + "".join(
        f"C{at((a, (b + d) / 2), (c, (b + d) / 2), (c, d))}" for (a, b), (c, d) in bends
    )
    head = at((along, tip), (along - size / 2, base), (along + size / 2, base))
    colour, is_possible = _ARROW_COLOURS.get(arrow.kind, GREY), arrow.confidence == Confidence.POSSIBLE
    sites = f"{counted(arrow.weight, 'site')}, from" if arrow.weight > 1 else "at"
    about = f"{arrow.source}\n{'possibly ' * is_possible}{arrow.kind} {arrow.target}"
    stroke = {"stroke_width": f"{thickness:.1f}", "stroke_dasharray": "4 3" if is_possible else None}
    return tag(
        "g.arrow",
        tag("title", f"{about}\n{sites} {arrow.file}:{arrow.line}"),
        tag("path", d=f"M{shaft}", fill="none", stroke=colour, **stroke),
        tag("path", d=f"M{head}Z", fill=colour),
        opacity=0.8,
    )


def _legend(drawn: Sketch) -> Iterator[tuple[str, str]]:
    for kind in sorted({arrow.kind for arrow in drawn.arrows}):
        yield f"→ {shortened(kind, 20)}\xa0\xa0", _ARROW_COLOURS.get(kind, GREY)
    if any(arrow.confidence == Confidence.POSSIBLE for arrow in drawn.arrows):
        yield "dashed: possible\xa0\xa0", GREY
    if any(arrow.weight > 3 for arrow in drawn.arrows):
        yield "thicker: more sites", GREY
