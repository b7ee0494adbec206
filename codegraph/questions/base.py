"""What the methods of every topic share."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

import attrs

from codegraph.analysis import arguments
from codegraph.analysis.snapshot import Answer, Snapshot, reading, recovering
from codegraph.model import EdgeKind

if TYPE_CHECKING:
    from codegraph.indexing import Index

Topic = TypeVar("Topic", bound="Questions")
Arguments = ParamSpec("Arguments")


@attrs.define(eq=False, repr=False, slots=False)
class Questions:
    """Holds the index that questions read."""

    _index: Index

    def _reading(self) -> AbstractContextManager[Snapshot]:
        return reading(self._index)


def question(
    method: Callable[Concatenate[Topic, Arguments], Answer],
) -> Callable[Concatenate[Topic, Arguments], Answer]:
    """Let a method recover from a changed file or a damaged index."""

    @wraps(method)
    def ask(self: Topic, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        return recovering(self._index, lambda: method(self, *args, **kwargs))

    return ask


def edge_kinds(graph: Snapshot, kind: object) -> list[str] | None:
    """A checked `kind` argument. Plugins may have added kinds, so the graph has the last word."""
    if kind is None:
        return None
    kinds, known = arguments.texts("kind", kind), {*map(str, EdgeKind)}
    if not known.issuperset(kinds):
        known.update(graph.store.count("edges", "kind"))
    return arguments.choices("kind", kinds, known)
