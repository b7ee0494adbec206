"""Chooses what of a network fits in a drawing, and what its boxes say."""

import posixpath
from collections import Counter, defaultdict
from typing import Any

import attrs

from codegraph.limits import DRAWING_ARROWS, DRAWING_LABEL_CHARACTERS
from codegraph.model import Confidence
from codegraph.present.network import Arrow, Network, label
from codegraph.present.words import counted, shortened


@attrs.frozen
class Box:
    """A node as it is drawn: a `name` over a line of `detail`."""

    name: str
    detail: str
    tooltip: str
    kind: str
    is_focus: bool


@attrs.frozen
class Sketch:
    """`omitted` says in words what was left out; it is empty if nothing was."""

    boxes: dict[str, Box]
    arrows: list[Arrow]
    omitted: str
    is_hierarchy: bool

    def pair(self, arrow: Arrow) -> tuple[str, str]:
        """An arrow's ends in the order of reading."""
        return (arrow.target, arrow.source) if self.is_hierarchy else (arrow.source, arrow.target)


def sketch(network: Network, size: int) -> Sketch:
    """The `size` nodes nearest the focus and most connected, with the heaviest arrows between them."""
    joined = network.joined
    recursive = {arrow.source for arrow in joined if arrow.source == arrow.target}
    arrows = [arrow for arrow in joined if arrow.source != arrow.target]
    kept = set(_ranked(network, arrows)[:size])
    drawn = _thinned([arrow for arrow in arrows if arrow.source in kept and arrow.target in kept])
    nodes = {id: attributes for id, attributes in network.nodes.items() if id in kept}
    folder = _shared_folder(nodes)
    boxes = {id: _box(id, nodes[id], folder, id in network.focus, id in recursive) for id in nodes}
    omitted = f"Shows the {len(drawn)} heaviest of {len(arrows):,} arrows." * (len(drawn) < len(arrows))
    if len(boxes) < len(network.nodes):
        omitted = (
            f"Shows {len(boxes)} of {len(network.nodes):,} nodes and {len(drawn)} of {len(arrows):,} arrows."
        )
    return Sketch(boxes, drawn, omitted, network.is_hierarchy)


def _ranked(network: Network, arrows: list[Arrow]) -> list[str]:
    """Each node comes after one that joins it to the focus, so that a cut list still hangs together."""
    neighbours, uses = defaultdict(set), Counter[str]()
    for arrow in arrows:
        for near, far in ((arrow.source, arrow.target), (arrow.target, arrow.source)):
            neighbours[near].add(far)
            uses[near] += arrow.weight
    distances: dict[str, int] = {}
    level, distance = {id for id in network.focus if id in neighbours}, 0
    while level:
        distances |= dict.fromkeys(level, distance)
        level, distance = {far for near in level for far in neighbours[near]} - distances.keys(), distance + 1

    def rank(id: str) -> tuple[int, bool, int]:
        steps = 0 if id in network.focus and len(network.focus) == 1 else distances.get(id, distance)
        return steps, network.nodes[id].get("is_test", False), -uses[id]

    return sorted(network.nodes, key=rank)


def _thinned(arrows: list[Arrow]) -> list[Arrow]:
    """A heaviest spanning forest, which leaves no box stranded, and then the heaviest of the rest."""
    groups = {id: {id} for arrow in arrows for id in (arrow.source, arrow.target)}
    forest, rest = [], []
    for arrow in sorted(arrows, key=lambda arrow: (arrow.confidence != Confidence.EXACT, -arrow.weight)):
        if arrow.target in groups[arrow.source]:
            rest.append(arrow)
        else:
            forest.append(arrow)
            both = groups[arrow.source] | groups[arrow.target]
            groups |= dict.fromkeys(both, both)
    kept = set([*forest, *rest][:DRAWING_ARROWS])
    return [arrow for arrow in arrows if arrow in kept]


def _shared_folder(nodes: dict[str, dict[str, Any]]) -> str:
    """What the names of a map's packages all start with, and their boxes need not repeat."""
    if len(nodes) < 2 or not all("lines" in attributes for attributes in nodes.values()):
        return ""
    return posixpath.commonpath(list(nodes)) + "/"


def _box(id: str, attributes: dict[str, Any], folder: str, is_focus: bool, is_recursive: bool) -> Box:
    name, kind = label(id, attributes), attributes.get("kind", "")
    if "lines" in attributes:
        files = [counted(attributes["files"], "file")] if attributes["files"] > 1 else []
        detail = ", ".join([*files, counted(attributes["lines"], "line")])
    elif name == id:
        detail = kind
    else:
        file = "/".join((attributes.get("file") or id.partition("::")[0]).split("/")[-2:])
        detail = f"{file}:{attributes['line']}" if "line" in attributes else file
    tooltip = "\n".join(filter(None, [id, attributes.get("signature")]))
    texts = (name.removeprefix(folder) + " ↻" * is_recursive, detail)
    name, detail = (shortened(text, DRAWING_LABEL_CHARACTERS) for text in texts)
    return Box(name, detail, tooltip, kind, is_focus)
