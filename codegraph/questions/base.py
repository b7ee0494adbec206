"""What the methods of every topic share."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from functools import cache, wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar, get_args, get_type_hints

import attrs

from codegraph.analysis import arguments
from codegraph.analysis.snapshot import Answer, Snapshot, reading, recovering
from codegraph.model import EdgeKind
from codegraph.results import Results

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
        answer = recovering(self._index, lambda: method(self, *args, **kwargs))
        _type_empty_lists(answer, method)
        return answer

    return ask


def _type_empty_lists(answer: object, method: Hashable) -> None:
    """Take the `row_type` of an empty answer, or of a report's empty lists, from their annotations."""
    owner, parts = method, {"return": answer}
    if attrs.has(report := type(answer)):
        owner, parts = report, {field.name: getattr(answer, field.name) for field in attrs.fields(report)}
    for name, part in parts.items():
        if isinstance(part, Results) and not part and part.row_type is None:
            part.row_type = _row_type(owner, name)


@cache
def _row_type(owner: Hashable, name: str) -> type | None:
    return next(iter(get_args(get_type_hints(owner)[name])), None)


def edge_kinds(graph: Snapshot, kind: object) -> list[str] | None:
    """A checked `kind` argument. Plugins may have added kinds, so the graph has the last word."""
    if kind is None:
        return None
    kinds, known = arguments.texts("kind", kind), {*map(str, EdgeKind)}
    if not known.issuperset(kinds):
        known.update(graph.store.count("edges", "kind"))
    return arguments.choices("kind", kinds, known)
