"""All that is known about one symbol, in one report."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Any

import attrs

from codegraph.analysis import definitions, impact
from codegraph.analysis.calls import callees, callers
from codegraph.analysis.hierarchy import subtypes, supertypes
from codegraph.analysis.impact import ImpactSummary
from codegraph.analysis.kinds import HIERARCHY
from codegraph.analysis.lookup import find, in_source_order
from codegraph.analysis.parameters import About, Name
from codegraph.analysis.question import Topic, question
from codegraph.analysis.references import references
from codegraph.analysis.routes import running
from codegraph.analysis.search_for_tests import TestSearch
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import made_by
from codegraph.display import Displayed
from codegraph.errors import NoSource
from codegraph.limits import EXPLANATION_SIZES
from codegraph.model import Confidence, EdgeKind, Hit, Mention, Route, Symbol, SymbolKind, Unresolved
from codegraph.notes.collection import notes_about
from codegraph.notes.records import Note
from codegraph.results import Hits, Results
from codegraph.store.reads import key_of


class Detail(StrEnum):
    """How much an explanation holds."""

    COMPACT = "compact"
    STANDARD = "standard"
    DEEP = "deep"


@attrs.frozen
class Explanation(Displayed):
    """All that is known about one symbol.

    `source` starts at `symbol.start_line`. It and the lists may be cut: `totals` has the full length of
    each under the field's name, in lines for `source`. `unresolved` sites might be further callers.
    `routes` are those that it handles, or is middleware of.
    """

    symbol: Symbol
    source: str
    members: Results[Symbol]
    callers: Hits
    callees: Hits
    references: Hits
    supertypes: Hits
    subtypes: Hits
    renders: Hits
    rendered_by: Hits
    tests: Hits
    unresolved: Results[Unresolved]
    mentions: Results[Mention]
    impact: ImpactSummary
    routes: Results[Route]
    notes: Results[Note]
    totals: Mapping[str, int]
    tests_are_lower_bound: bool


@question(Topic.READ, "Flask.make_response", "Blueprint --detail deep")
def explain(
    graph: Snapshot,
    ref: Name,
    detail: Annotated[
        str, About("How much of the source and of each list.", choices=list(Detail))
    ] = Detail.STANDARD,
) -> Explanation:
    """All that is known about a symbol: source, calls, hierarchy, tests, impact and notes.

    `detail` is `"compact"`, `"standard"` or `"deep"`. A list that is cut keeps its most telling rows:
    production code, and callees within the repository.
    """
    symbol = find(graph, ref)
    inside = graph.with_members([symbol])
    calling, called = callers(graph, symbol), callees(graph, symbol, confidence=Confidence.POSSIBLE)
    used, calls = references(graph, symbol), {hit.chain for hit in calling}
    rows, lines, budget = EXPLANATION_SIZES[detail]
    reaching = TestSearch(graph, inside, None, True, budget)
    lists: dict[str, Any] = {
        "members": Results(in_source_order(graph.store.symbols(parent=[key_of(symbol)]).values())),
        "callers": Hits(hit for hit in calling if hit.kind != EdgeKind.RENDERS),
        "callees": _ours_first(hit for hit in called if hit.kind != EdgeKind.RENDERS),
        "references": Hits(hit for hit in used if hit.chain not in calls and hit.kind not in HIERARCHY),
        "supertypes": supertypes(graph, symbol),
        "subtypes": subtypes(graph, symbol),
        "renders": _ours_first(made_by(graph, inside, EdgeKind.RENDERS)),
        "rendered_by": Hits(hit for hit in calling if hit.kind == EdgeKind.RENDERS),
        "tests": Hits(reaching.hits(reaching.cases, rows)),
        "unresolved": calling.unresolved,
        "mentions": used.mentions,
        "routes": running(graph, inside),
        "notes": notes_about(graph, graph.owner.notes, symbol),
    }
    source = _source(graph, symbol)
    totals = {name: len(found) for name, found in lists.items()}
    return Explanation(
        symbol,
        "\n".join(source[:lines]),
        impact=impact.summary(graph, inside, len(reaching.cases), budget),
        totals=totals
        | {
            "source": symbol.end_line - symbol.start_line + 1 if symbol.file else 0,
            "tests": len(reaching.cases),
        },
        tests_are_lower_bound=bool(reaching.cut or reaching.gaps.causes),
        **{name: found[:rows] for name, found in lists.items()},
    )


def _source(graph: Snapshot, symbol: Symbol) -> list[str]:
    try:
        return definitions.source(graph, symbol).split("\n") if symbol.file else []
    except NoSource:
        return []


def _ours_first(hits: Iterable[Hit]) -> Hits:
    return Hits(sorted(hits, key=lambda hit: hit.symbol.kind is SymbolKind.EXTERNAL))
