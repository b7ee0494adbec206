"""What the methods of every topic share."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

import attrs

from codegraph.analysis import arguments
from codegraph.analysis.snapshot import Answer, Snapshot, reading, reading_source
from codegraph.model import EdgeKind

if TYPE_CHECKING:
    from codegraph.indexing import Index


@attrs.define(eq=False, repr=False, slots=False)
class Questions:
    """Holds the index that questions read."""

    _index: Index

    def _reading(self) -> AbstractContextManager[Snapshot]:
        return reading(self._index)

    def _reading_source(self, question: Callable[[Snapshot], Answer]) -> Answer:
        return reading_source(self._index, question)


def edge_kinds(graph: Snapshot, kind: object) -> list[str] | None:
    """A checked `kind` argument. Plugins may have added kinds, so the graph has the last word."""
    if kind is None:
        return None
    kinds, known = arguments.texts("kind", kind), {*map(str, EdgeKind)}
    if not known.issuperset(kinds):
        known.update(graph.store.count("edges", "kind"))
    return arguments.choices("kind", kinds, known)
