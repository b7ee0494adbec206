"""The record of one break, and what every kind of check needs."""

from collections.abc import Collection
from typing import Any

import attrs

from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import symbol_key
from codegraph.model import Confidence, Edge, Hit


@attrs.frozen
class Break(Hit):
    """A site that a change broke. `reason` is its kind, and `detail` names what is missing or does not fit.

    `chain` holds the edge to that target, where there is or was one.
    """

    detail: str = ""


def break_at(
    head: Snapshot,
    owner: str,
    place: tuple[str, int],
    reason: str,
    *,
    edge: Edge | None = None,
    detail: str = "",
    is_certain: bool = True,
) -> Break:
    """A break inside the symbol whose id is `owner`. By default, `detail` names the edge's target."""
    confidence = Confidence.EXACT if is_certain else Confidence.POSSIBLE
    detail = detail or (edge.target.rpartition("::")[2] if edge else "")
    kind, chain = (edge.kind, (edge,)) if edge else ("", ())
    return Break(head.store[symbol_key(owner)], *place, 1, confidence, kind, str(reason), chain, detail)


def ask_resolver(graph: Snapshot, method: str, paths: Collection[str]) -> dict[str, Any]:
    """What a method of the resolver says of some files, less those that the graph lacks or it fails on."""
    paths = [path for path in paths if symbol_key(path) in graph.store.paths]
    if not paths:
        return {}
    with graph.index.resolvers() as resolvers:
        answers = dict(resolvers.ask(method, dict.fromkeys(paths, ())))
    return {path: answers[path] for path in sorted(answers) if isinstance(answers[path], list)}
