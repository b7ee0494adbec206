"""How tightly production files or packages are tied to the rest."""

from collections import Counter

import attrs

from codegraph.analysis.architecture import crossings, grouped, production_files, unit
from codegraph.analysis.parameters import Level
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed
from codegraph.results import Results


@attrs.frozen
class Coupling(Displayed):
    """How many files or packages use this one, and how many it uses. Instability is the latter's share."""

    name: str
    fan_in: int
    fan_out: int
    instability: float


@question(Topic.WHOLE, "", "--level file", options=())
def coupling(graph: Snapshot, level: Level = "package") -> Results[Coupling]:
    """Fan-in, fan-out and instability of production packages or files, the most coupled first."""
    files = production_files(graph)
    names = {unit(graph.store.paths[key], level) for key in files}
    pairs = [pair for pair in grouped(crossings(graph, files), level) if pair[1] in names]
    fan_out, fan_in = Counter(source for source, _ in pairs), Counter(target for _, target in pairs)
    rows = [Coupling(n, fan_in[n], fan_out[n], fan_out[n] / (fan_in[n] + fan_out[n] or 1)) for n in names]
    return Results(sorted(rows, key=lambda row: (-row.fan_in - row.fan_out, row.name)))
