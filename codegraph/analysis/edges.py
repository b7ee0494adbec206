"""The raw graph: its edges, the sites that have none, and the files that it could not take in whole."""

from collections.abc import Iterable
from typing import Annotated

from codegraph.analysis.parameters import DRAWING, About, EdgeKinds, External, Possible
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.model import Confidence, Diagnostic, Edge, Unresolved
from codegraph.results import Results


@question(Topic.RAW, "--kind extends", options=DRAWING)
def edges(
    graph: Snapshot,
    kind: EdgeKinds | None = None,
    confidence: Possible = Confidence.EXACT,
    external: External = False,
) -> Results[Edge]:
    """The raw graph: one row for each use of one symbol by another.

    By default, the exact edges within the repository, in the order of the source.
    """
    links = graph.outgoing(None, graph.edge_kinds(kind), confidence == Confidence.POSSIBLE)
    found = graph.edges([link for link in links if not link.implied])
    return in_site_order(edge for edge in found if external or not edge.external)


@question(Topic.RAW, "", "get", title="Unresolved sites")
def unresolved(
    graph: Snapshot, name: Annotated[str, About("Only sites of this name.", positional=True)] | None = None
) -> Results[Unresolved]:
    """The sites whose target the source does not settle, each with the reason."""
    return Results(graph.store.unresolved(name=None if name is None else [name]))


@question()
def diagnostics(graph: Snapshot) -> Results[Diagnostic]:
    """The files that were skipped or only partly understood, each with the reason."""
    return Results(graph.store.diagnostics())


def in_site_order(found: Iterable[Edge]) -> Results[Edge]:
    """By file and position."""
    return Results(sorted(found, key=lambda e: (e.file, e.line, e.column, e.kind, e.target, e.source)))
