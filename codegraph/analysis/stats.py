"""The size of the graph. Dispatch is not expanded, so possible edges are those that are stored."""

from collections import Counter
from collections.abc import Mapping

import attrs

from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed
from codegraph.model import Reason


@attrs.frozen
class Stats(Displayed):
    """The size of the graph. `edges` counts exact edges within the repository."""

    files: int
    symbols: int
    edges: int
    possible_edges: int
    external_edges: int
    unresolved: int
    files_by_language: Mapping[str, int]
    symbols_by_kind: Mapping[str, int]
    edges_by_kind: Mapping[str, int]
    unresolved_by_reason: Mapping[str, int]


@question(Topic.WHOLE, rows=None)
def stats(graph: Snapshot) -> Stats:
    """Counts of files, symbols, edges and unresolved sites."""
    files = graph.store.count("files", "language")
    symbols = graph.store.count_all("symbols", "kind")
    unresolved = graph.store.count_all("unresolved", "reason")
    unresolved.pop(Reason.IMPLICIT, None)
    exact: Counter[str] = Counter()
    possible = external = 0
    for kind, is_possible, is_external, count in graph.store.count_edges():
        if is_external:
            external += count
        elif is_possible:
            possible += count
        else:
            exact[kind] += count
    return Stats(
        files=sum(files.values()),
        symbols=sum(symbols.values()),
        edges=exact.total(),
        possible_edges=possible,
        external_edges=external,
        unresolved=sum(unresolved.values()),
        files_by_language=files,
        symbols_by_kind=symbols,
        edges_by_kind=dict(sorted(exact.items())),
        unresolved_by_reason=unresolved,
    )
