"""The production symbols where a change is riskiest. Only exact uses within production code count."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Annotated

import attrs

from codegraph.analysis.history import churn, history_remarks
from codegraph.analysis.kinds import CALLABLES, TYPES
from codegraph.analysis.parameters import About, Limit
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed
from codegraph.errors import EvidenceError
from codegraph.ids import Key
from codegraph.limits import RISKIEST_ROWS
from codegraph.model import EdgeKind, Symbol
from codegraph.results import Results

SCORES: dict[str, Callable[[int, int, int], int]] = {
    "risk": lambda complexity, fan_in, fan_out: complexity * fan_in,
    "untested": lambda complexity, fan_in, fan_out: complexity * fan_in,
    "churn": lambda complexity, fan_in, fan_out: complexity,
    "complexity": lambda complexity, fan_in, fan_out: complexity,
    "fan_in": lambda complexity, fan_in, fan_out: fan_in,
    "fan_out": lambda complexity, fan_in, fan_out: fan_out,
}


@attrs.frozen
class Hotspot(Displayed):
    """A symbol with the number of production symbols that use it, and that it uses.

    `ran` and `coverage`, the share of its statements that ran, are None unless evidence has measured them.
    `churn`, the number of recent commits that changed it, is None unless the order is by churn.
    """

    symbol: Symbol
    fan_in: int
    fan_out: int
    score: int
    ran: bool | None = None
    coverage: float | None = None
    churn: int | None = None


@question(Topic.WHOLE, "", "--by complexity --scope src", "--by churn", title="Hotspots by {by}")
def hotspots(
    graph: Snapshot,
    by: Annotated[str, About("The order. Risk is complexity times fan-in.", choices=SCORES)] = "risk",
    *,
    limit: Limit | None = None,
) -> Results[Hotspot]:
    """The most complex and most used functions, methods and types.

    `by` is `"complexity"` (cyclomatic), `"fan_in"`, `"fan_out"`, `"risk"`, `"churn"`, which is the complexity
    times the recent commits that changed it, or `"untested"`, which is the risk times the share that no
    recorded run covered. What scores zero is left out.
    """
    return ranked(graph, by, limit)[0]


def ranked(graph: Snapshot, by: str, limit: int | None) -> tuple[Results[Hotspot], int]:
    """The first hotspots, and how many there are in all."""
    symbols = graph.store.production()
    uses = [
        (source, target)
        for source, target in graph.store.exact_uses({row[-1] for row in symbols.values()})
        if target in symbols and source in symbols and source != target
    ]
    fan_out, fan_in = Counter(source for source, _ in uses), Counter(target for _, target in uses)
    seen = graph.observed
    if by == "untested" and not seen.ran:
        raise EvidenceError("No record says what is covered. Add one with `evidence add`.")

    commits = churn(graph, graph.store.load(symbols)) if by == "churn" else {}

    def score_of(key: Key, complexity: int) -> int:
        whole = SCORES[by](complexity, fan_in[key], fan_out[key]) * commits.get(key, 1)
        covered = seen.coverage.get(key, seen.ran.get(key, True)) if by == "untested" else 0
        return math.ceil(whole * (1 - covered))

    scores = {
        key: score
        for key, (kind, complexity, _) in symbols.items()
        if kind in CALLABLES or kind in TYPES
        if (score := score_of(key, complexity))
    }
    least = min(sorted(scores.values(), reverse=True)[:limit], default=math.inf)
    shown = graph.store.load(key for key, score in scores.items() if score >= least)
    rows = Results(
        Hotspot(
            shown[key],
            fan_in[key],
            fan_out[key],
            scores[key],
            seen.ran.get(key),
            seen.coverage.get(key),
            commits.get(key),
        )
        for key in sorted(shown, key=lambda key: (-scores[key], shown[key].id))[:limit]
    )
    return rows.remarking(*seen.remarks(symbols), *(history_remarks(graph) if commits else ())), len(scores)


def riskiest(graph: Snapshot, changed: Mapping[Key, Symbol]) -> Results[Hotspot]:
    """Those of some symbols whose risk is highest."""
    functions = {key: each for key, each in changed.items() if each.kind in CALLABLES and not each.is_test}
    ends = [
        *graph.store.ends(target=functions, possible=[False]),
        *graph.store.ends(source=functions, possible=[False]),
    ]
    known = graph.store.load(key for source, target, _ in ends for key in (source, target))
    inside = {key for key, each in known.items() if each.file and not each.is_test}
    uses = {(a, b) for a, b, kind in ends if a != b and {a, b} <= inside and kind != EdgeKind.IMPORTS}
    fan_out, fan_in = Counter(source for source, _ in uses), Counter(target for _, target in uses)
    rows = [
        Hotspot(each, fan_in[key], fan_out[key], each.complexity * fan_in[key])
        for key, each in functions.items()
    ]
    rows.sort(key=lambda row: (-row.score, row.symbol.id))
    return Results(row for row in rows[:RISKIEST_ROWS] if row.score)
