"""The production symbols where a change is riskiest. Only exact uses within production code count."""

from collections import Counter
from collections.abc import Callable

from codegraph.analysis.kinds import CALLABLES, TYPES
from codegraph.analysis.snapshot import Snapshot
from codegraph.model import EdgeKind
from codegraph.reports import Hotspot
from codegraph.results import Results

SCORES: dict[str, Callable[[int, int, int], int]] = {
    "risk": lambda complexity, fan_in, fan_out: complexity * fan_in,
    "complexity": lambda complexity, fan_in, fan_out: complexity,
    "fan_in": lambda complexity, fan_in, fan_out: fan_in,
    "fan_out": lambda complexity, fan_in, fan_out: fan_out,
}


def hotspots(graph: Snapshot, by: str) -> Results[Hotspot]:
    """The functions, methods and types that score above zero, highest first."""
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
    return Results(sorted(rows, key=lambda row: (-row.score, row.symbol.id)))
