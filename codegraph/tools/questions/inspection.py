"""See the raw graph, and how it came about."""

from typing import Annotated

from codegraph.graph import Graph
from codegraph.limits import TEXT_PAGE_ROWS
from codegraph.model import Edge
from codegraph.present.text import Document, describe
from codegraph.results import Results
from codegraph.tools.parameters import MERMAID, SCOPE, About, EdgeKinds, External, Possible, Role, confidence
from codegraph.tools.question import question


@question("--kind extends", options=(SCOPE, MERMAID))
def edges(
    graph: Graph,
    *,
    kind: EdgeKinds | None = None,
    possible: Possible = False,
    external: External = False,
) -> Results[Edge]:
    """The raw graph: one row for each use of one symbol by another."""
    return graph.edges(kind, confidence(not possible), external)


@question("", "get", options=(SCOPE,))
def unresolved(
    graph: Graph, name: Annotated[str, About("Only sites of this name.")] | None = None
) -> Document:
    """The sites whose target the source does not settle, and why."""
    return describe(graph.unresolved(name), "Unresolved sites")


@question("src/flask/app.py:939", rows=TEXT_PAGE_ROWS)
def why(graph: Graph, site: Annotated[str, About("A file:line.", Role.SYMBOL)]) -> Document:
    """How each name on a line came to its target, or why it has none."""
    return describe(graph.why(site).split("\n"), "Lines")


@question("src/flask/ctx.py", rows=TEXT_PAGE_ROWS)
def facts(graph: Graph, file: Annotated[str, About("A source file.", Role.PLACE)]) -> Document:
    """What a file's plugin extracted from it: definitions, sites and terms."""
    return describe(graph.facts(file).split("\n"), "Lines")
