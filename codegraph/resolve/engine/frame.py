"""The scratch memory of one walk through a file's terms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codegraph.plugin.terms import NOTHING, Ref
from codegraph.resolve.engine.values import Found, Values
from codegraph.resolve.engine.world import Unit, World

if TYPE_CHECKING:
    from codegraph.resolve.infer.calls import Target


class Frame:
    """Each query has a frame of its own, so it reads for itself all that its answer depends on."""

    __slots__ = ("found", "targets", "unit", "values", "world")

    def __init__(self, world: World, unit: Unit) -> None:
        self.world = world
        self.unit = unit
        self.values: dict[Ref, Values] = {NOTHING: ()}
        self.found: dict[Ref, Found] = {}
        self.targets: dict[Ref, list[Target]] = {}
