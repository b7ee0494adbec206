"""All that is known about one symbol, in one report."""

from collections.abc import Iterable
from typing import Any

from codegraph.analysis import definitions, impact, relations
from codegraph.analysis.kinds import HIERARCHY
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.routes import running
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.tests import Search
from codegraph.errors import NoSource
from codegraph.limits import EXPLANATION_SIZES
from codegraph.model import EdgeKind, Hit, Symbol, SymbolKind
from codegraph.notes.records import Note
from codegraph.reports import Detail, Explanation
from codegraph.results import Hits, Results
from codegraph.store.reads import key_of


def explain(graph: Snapshot, symbol: Symbol, detail: Detail, notes: Results[Note]) -> Explanation:
    """Each list keeps its most telling rows: production code, and callees within the repository."""
    inside = graph.with_members([symbol])
    callers = relations.callers(graph, symbol, 1, True)
    callees = relations.callees(graph, symbol, 1, True, True)
    calls = {hit.chain for hit in callers}
    references = relations.references(graph, symbol, None, True)
    rows, lines, budget = EXPLANATION_SIZES[detail]
    reaching = Search(graph, inside, None, True, budget)
    lists: dict[str, Any] = {
        "members": Results(in_source_order(graph.store.symbols(parent=[key_of(symbol)]).values())),
        "callers": Hits(hit for hit in callers if hit.kind != EdgeKind.RENDERS),
        "callees": _ours_first(hit for hit in callees if hit.kind != EdgeKind.RENDERS),
        "references": Hits(hit for hit in references if hit.chain not in calls and hit.kind not in HIERARCHY),
        "supertypes": relations.relatives(graph, symbol, None, subtypes=False),
        "subtypes": relations.relatives(graph, symbol, None, subtypes=True),
        "renders": _ours_first(relations.made_by(graph, inside, EdgeKind.RENDERS)),
        "rendered_by": Hits(hit for hit in callers if hit.kind == EdgeKind.RENDERS),
        "tests": Hits(reaching.hits(reaching.cases, rows)),
        "unresolved": callers.unresolved,
        "routes": running(graph, inside),
        "notes": notes,
    }
    source = _source(graph, symbol)
    totals = {name: len(found) for name, found in lists.items()}
    return Explanation(
        symbol,
        "\n".join(source[:lines]),
        impact=impact.summary(graph, inside, budget),
        totals=totals
        | {
            "source": symbol.end_line - symbol.start_line + 1 if symbol.file else 0,
            "tests": len(reaching.cases),
        },
        tests_are_lower_bound=bool(reaching.cut or reaching.outside_entries or reaching.unresolved),
        **{name: found[:rows] for name, found in lists.items()},
    )


def _source(graph: Snapshot, symbol: Symbol) -> list[str]:
    try:
        return definitions.source(graph, symbol).split("\n") if symbol.file else []
    except NoSource:
        return []


def _ours_first(hits: Iterable[Hit]) -> Hits:
    return Hits(sorted(hits, key=lambda hit: hit.symbol.kind is SymbolKind.EXTERNAL))
