"""Places boxes in layers so that arrows run one way and seldom cross, after Sugiyama, Tagawa and Toda.

It is meant for some tens of boxes. Positions are along a layer; the caller chooses which way layers run.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from statistics import fmean
from typing import TypeAlias

Pair: TypeAlias = tuple[str, str]
Slot: TypeAlias = str | tuple[Pair, int]
"""A box, or the place where an arrow passes through a layer."""

_SWEEPS = 12


class Arrangement:
    """`layers` holds the slots in order. Each of `routes` runs from an earlier layer to a later one.

    The layer of each box follows from the arrows, unless `levels` gives it.
    """

    def __init__(self, weights: Mapping[Pair, int], levels: Mapping[str, int] | None = None) -> None:
        levels = levels or _levels(weights)
        self.routes: dict[Pair, list[Slot]] = {}
        self._before: dict[Slot, list[Slot]] = defaultdict(list)
        self._after: dict[Slot, list[Slot]] = defaultdict(list)
        self.level: dict[Slot, int] = dict(levels.items())
        for pair in weights:
            first, last = sorted(pair, key=levels.__getitem__)
            passes: dict[Slot, int] = {(pair, n): n for n in range(levels[first] + 1, levels[last])}
            self.level |= passes
            self.routes[pair] = [first, *passes, last]
            for earlier, later in pairwise(self.routes[pair]):
                self._after[earlier].append(later)
                self._before[later].append(earlier)
        self.layers = self._untangled()

    def positions(self, breadths: Mapping[Slot, float]) -> dict[Slot, float]:
        """The centre of each slot, as near to its neighbours' as the others in its layer allow."""
        centres: dict[Slot, float] = dict.fromkeys(self.level, 0.0)
        for layer in [*self.layers, *reversed(self.layers)] * _SWEEPS:
            wishes = [fmean([centres[n] for n in self._before[s] + self._after[s] or [s]]) for s in layer]
            centres.update(zip(layer, _spread(wishes, [breadths[slot] for slot in layer]), strict=True))
        edge = min((centre - breadths[slot] / 2 for slot, centre in centres.items()), default=0)
        return {slot: centre - edge for slot, centre in centres.items()}

    def _untangled(self) -> list[list[Slot]]:
        """Sort each layer by the mean place of its neighbours, forth and back, and keep the best try."""
        layers = [[s for s in self.level if self.level[s] == n] for n in sorted(set(self.level.values()))]
        tries = []
        for sweep in range(_SWEEPS):
            neighbours = self._after if sweep % 2 else self._before
            for layer in reversed(layers) if sweep % 2 else layers:
                places = {slot: (n + 0.5) / len(each) for each in layers for n, slot in enumerate(each)}
                means = {slot: fmean(places[n] for n in neighbours[slot] or [slot]) for slot in layer}
                layer.sort(key=means.__getitem__)
            tries.append([list(layer) for layer in layers])
        return min(tries, key=self._crossings)

    def _crossings(self, layers: list[list[Slot]]) -> int:
        places = {slot: n for layer in layers for n, slot in enumerate(layer)}
        gaps = ([(places[a], places[b]) for a in layer for b in self._after[a]] for layer in layers)
        return sum((a - c) * (b - d) < 0 for gap in gaps for (a, b), (c, d) in combinations(gap, 2))


def _levels(weights: Mapping[Pair, int]) -> dict[str, int]:
    """Each box comes after all that point to it, except over the light arrows that close a cycle."""
    order = _order(weights)
    forward = [sorted(pair, key=order.index) for pair in weights]
    levels: dict[str, int] = {}
    for box in order:
        levels[box] = max((levels[a] + 1 for a, b in forward if b == box), default=0)
    for box in reversed(order):
        later = [levels[b] for a, b in forward if a == box]
        if len(later) > sum(b == box for _, b in forward):
            levels[box] = min(later) - 1
    used = sorted(set(levels.values()))
    return {box: used.index(levels[box]) for pair in weights for box in pair}


def _order(weights: Mapping[Pair, int]) -> list[str]:
    """Sources first and sinks last; within a cycle, the box that gives most (Eades, Lin and Smyth)."""
    left = list(dict.fromkeys(box for pair in weights for box in pair))
    head: list[str] = []
    tail: list[str] = []
    while left:
        gives, takes = dict.fromkeys(left, 0), dict.fromkeys(left, 0)
        for (source, target), weight in weights.items():
            if source in gives and target in takes:
                gives[source] += weight
                takes[target] += weight
        *_, box = max((not gives[b], not takes[b], gives[b] - takes[b], b) for b in left)
        (head if gives[box] else tail).append(box)
        left.remove(box)
    return head + tail[::-1]


def _spread(wishes: Sequence[float], breadths: Sequence[float]) -> list[float]:
    """The centres nearest to `wishes` that keep their order and do not overlap: an isotonic regression."""
    offsets = [end - breadth / 2 for end, breadth in zip(accumulate(breadths), breadths, strict=True)]
    blocks: list[list[float]] = []
    for wish, offset in zip(wishes, offsets, strict=True):
        blocks.append([wish - offset])
        while len(blocks) > 1 and fmean(blocks[-2]) > fmean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    starts = [fmean(block) for block in blocks for _ in block]
    return [start + offset for start, offset in zip(starts, offsets, strict=True)]
