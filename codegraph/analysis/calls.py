"""Who calls a symbol, and what it calls. There is one hit for each site."""

from codegraph.analysis.kinds import CALLS
from codegraph.analysis.lookup import find_targets
from codegraph.analysis.mentions import with_mentions
from codegraph.analysis.parameters import DRAWING, Depth, Exact, External, Names
from codegraph.analysis.question import Topic, question
from codegraph.analysis.references import namesakes
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.tiers import tier_remarks
from codegraph.analysis.walk import Expand, hits, walk
from codegraph.ids import Key
from codegraph.model import Confidence, EdgeKind, SymbolKind, Trait
from codegraph.results import Hits
from codegraph.store.reads import Link, key_of

_CALLS_OR_ACCESSES = CALLS | {EdgeKind.REFERENCES, EdgeKind.WRITES}


@question(
    Topic.FOLLOW,
    "Flask.make_response",
    "run --in app.py --depth 3 --no-tests",
    title="Callers of {symbol}",
    options=DRAWING,
)
def callers(
    graph: Snapshot, ref: Names, depth: Depth | None = 1, *, confidence: Exact = Confidence.POSSIBLE
) -> Hits:
    """The sites that call, instantiate or render a symbol, or use a property.

    The answer's `unresolved` holds the sites of the same name whose target is unknown.
    """
    symbols = find_targets(graph, ref)
    expand = along_calls(graph, upward=True, possible=confidence == Confidence.POSSIBLE)
    steps = walk(list(map(key_of, symbols)), expand, upward=True, depth=depth, every_site=True)
    kinds = _CALLS_OR_ACCESSES if any(Trait.PROPERTY in symbol.traits for symbol in symbols) else CALLS
    unresolved = namesakes(graph, symbols, kinds, [step.link for step in steps])
    return with_mentions(graph, Hits(hits(graph, steps, upward=True), unresolved), symbols)


@question(
    Topic.FOLLOW,
    "Flask.wsgi_app --no-exact",
    "Flask.wsgi_app --depth 2 --no-external --mermaid",
    title="Calls from {symbol}",
    options=DRAWING,
)
def callees(
    graph: Snapshot,
    ref: Names,
    depth: Depth | None = 1,
    *,
    confidence: Exact = Confidence.EXACT,
    external: External = True,
) -> Hits:
    """What a symbol calls. By default, only the targets that a compiler would name.

    An instantiation shows as its class, and goes on through the constructor. The answer's `unresolved` holds
    the symbol's own calls whose target is unknown.
    """
    symbols = find_targets(graph, ref)
    start = list(map(key_of, symbols))
    expand = along_calls(graph, upward=False, possible=confidence == Confidence.POSSIBLE)
    steps = walk(start, expand, upward=False, depth=depth, every_site=True)
    found = hits(graph, [step for step in steps if not step.link.implied], upward=False)
    return Hits(
        (hit for hit in found if external or hit.symbol.kind is not SymbolKind.EXTERNAL),
        graph.store.unresolved(source=start, kind=CALLS),
    ).remarking(*tier_remarks(graph, symbols))


def along_calls(graph: Snapshot, *, upward: bool, possible: bool) -> Expand:
    """Follows the links along which code runs: calls, and the uses of properties."""

    def expand(keys: set[Key]) -> list[Link]:
        links = (graph.incoming if upward else graph.outgoing)(keys, _CALLS_OR_ACCESSES, possible)
        accessed = graph.store.load(link.target for link in links if link.kind not in CALLS)
        return [x for x in links if x.kind in CALLS or Trait.PROPERTY in accessed[x.target].traits]

    return expand
