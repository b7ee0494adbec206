"""Where production code raises or makes errors. No handler of them is looked for."""

from typing import Annotated

import attrs

from codegraph.analysis.effects import effects
from codegraph.analysis.entry_points import starts
from codegraph.analysis.parameters import About
from codegraph.analysis.question import Topic, question
from codegraph.analysis.running import entries_reaching
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed
from codegraph.model import EffectKind, EntryPoint, Symbol
from codegraph.results import Results
from codegraph.store.reads import key_of


@attrs.frozen
class ErrorSite(Displayed):
    """`symbol` raises or makes an `error`, which is a type or a message."""

    error: str
    symbol: Symbol
    file: str
    line: int
    entry_points: tuple[EntryPoint, ...]


Matching = Annotated[str, About("A part of an error's type or message.", name="matching", positional=True)]


@question(Topic.APPLICATION, "", "ValueError")
def errors(graph: Snapshot, name: Matching | None = None) -> Results[ErrorSite]:
    """Where production code raises or makes errors, and the entry points that can run that."""
    sites = [e for e in effects(graph, [EffectKind.ERROR], name=name) if not e.symbol.is_test]
    entries = [pair for pair in starts(graph) if not pair[0].is_test]
    reached = entries_reaching(graph, [keys for _, keys in entries]) if sites and entries else {}
    lists = {
        bits: tuple([entry for n, (entry, _) in enumerate(entries) if bits >> n & 1])
        for bits in {reached.get(key_of(site.symbol), 0) for site in sites}
    }
    return Results(
        ErrorSite(site.text, site.symbol, site.file, site.line, lists[reached.get(key_of(site.symbol), 0)])
        for site in sites
    )
