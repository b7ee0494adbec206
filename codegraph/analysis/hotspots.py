"""The production symbols where a change is riskiest. Only exact uses within production code count."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated

import attrs

from codegraph.analysis.kinds import CALLABLES, TYPES
from codegraph.analysis.parameters import About, Limit
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed
from codegraph.model import EdgeKind, Symbol
from codegraph.results import Results

SCORES: dict[str, Callable[[int, int, int], int]] = {
    "risk": lambda complexity, fan_in, fan_out: complexity * fan_in,
    "complexity": lambda complexity, fan_in, fan_out: complexity,
    "fan_in": lambda complexity, fan_in, fan_out: fan_in,
    "fan_out": lambda complexity, fan_in, fan_out: fan_out,
}


@attrs.frozen
class Hotspot(Displayed):
    """A symbol with the number of production symbols that use it, and that it uses."""

    symbol: Symbol
    fan_in: int
    fan_out: int
    score: int


@question(Topic.WHOLE, "", "--by complexity --scope src", title="Hotspots by {by}")
def hotspots(
    graph: Snapshot,
    by: Annotated[str, About("The order. Risk is complexity times fan-in.", choices=SCORES)] = "risk",
    *,
    limit: Limit | None = None,
) -> Results[Hotspot]:
    """The most complex and most used functions, methods and types.

    `by` is `"complexity"` (cyclomatic), `"fan_in"`, `"fan_out"` or `"risk"`. What scores zero is left out.
    """
    symbols = graph.store.symbols(is_test=[False])
    uses = {
        (source, target)
        for source, target, kind in graph.store.ends(source=symbols, possible=[False])
        if target in symbols and source != target and kind not in (EdgeKind.IMPORTS, EdgeKind.OVERRIDES)
    }
    fan_out, fan_in = Counter(source for source, _ in uses), Counter(target for _, target in uses)
    rows = [
        Hotspot(symbol, fan_in[key], fan_out[key], score)
        for key, symbol in symbols.items()
        if symbol.kind in CALLABLES or symbol.kind in TYPES
        if (score := SCORES[by](symbol.complexity, fan_in[key], fan_out[key]))
    ]
    return Results(sorted(rows, key=lambda row: (-row.score, row.symbol.id))[:limit])
