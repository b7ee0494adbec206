"""The scratch memory of one walk through a file's terms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codegraph.plugin.terms import NOTHING, Ref
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Unit
from codegraph.resolve.engine.values import Found, Values

if TYPE_CHECKING:
    from codegraph.resolve.infer.calls import CallTarget


class Frame:
    """Each query has a frame of its own, so it reads for itself all that its answer depends on."""

    __slots__ = ("found", "program", "targets", "unit", "values")

    def __init__(self, program: Program, unit: Unit) -> None:
        self.program = program
        self.unit = unit
        self.values: dict[Ref, Values] = {NOTHING: ()}
        self.found: dict[Ref, Found] = {}
        self.targets: dict[Ref, list[CallTarget]] = {}
