"""The neighbourhood of some symbols."""

from collections.abc import Iterable
from typing import Annotated

import attrs

from codegraph.analysis.edges import in_site_order
from codegraph.analysis.lookup import find_subjects, in_source_order
from codegraph.analysis.parameters import MERMAID, About, EdgeKinds, External, Possible, Role, WithTests
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Drawable
from codegraph.ids import Key
from codegraph.model import Confidence, Edge, Reference, Symbol, SymbolKind
from codegraph.results import Results


@attrs.frozen
class Subgraph(Drawable):
    """Some symbols and every edge between them. `roots` are the ids that were asked about."""

    roots: tuple[str, ...] = attrs.field(repr=False)
    symbols: Results[Symbol]
    edges: Results[Edge]


@question(
    Topic.EXPORT,
    "Flask.wsgi_app --mermaid",
    "src/flask/ctx.py --direction users --kind calls",
    options=(MERMAID,),
)
def subgraph(
    graph: Snapshot,
    refs: Annotated[
        Reference | Iterable[Reference], About("Symbols, files or folders.", Role.SYMBOL, "name")
    ],
    depth: Annotated[int, About("Steps to follow; 0 for these alone.", minimum=0)] | None = 1,
    *,
    direction: Annotated[str, About("Which neighbours.", choices=("both", "uses", "users"))] = "both",
    kind: EdgeKinds | None = None,
    confidence: Possible = Confidence.EXACT,
    external: External = False,
    tests: WithTests = False,
) -> Subgraph:
    """Some symbols with their neighbours, and every edge between them.

    A class, a file or a folder stands for all that it holds. Test code is left out, unless `tests` is set or
    `refs` names some. A walk follows uses or users, and never turns round on its way.
    """
    roots, kinds, possible = (
        find_subjects(graph, refs),
        graph.edge_kinds(kind),
        confidence == Confidence.POSSIBLE,
    )
    tests = tests or any(root.is_test for root in roots)

    def may_join(symbol: Symbol) -> bool:
        return external if symbol.kind is SymbolKind.EXTERNAL else tests or not symbol.is_test

    def reached(upward: bool) -> dict[Key, Symbol]:
        found, frontier, level = dict(starts), starts, 0
        while frontier and level != depth:
            links = (graph.incoming if upward else graph.outgoing)(frontier, kinds, possible)
            ends = graph.store.load({link.source if upward else link.target for link in links} - found.keys())
            frontier = {key: symbol for key, symbol in ends.items() if may_join(symbol)}
            found |= frontier
            level += 1
        return found

    starts = graph.with_members(roots)
    symbols = (reached(False) if direction != "users" else {}) | (
        reached(True) if direction != "uses" else {}
    )
    inner = [link for link in graph.outgoing(symbols, kinds, possible) if link.target in symbols]
    ids = tuple(dict.fromkeys(root.id for root in roots))
    return Subgraph(ids, Results(in_source_order(symbols.values())), in_site_order(graph.edges(inner)))
