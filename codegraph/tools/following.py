"""The agent tools that follow edges: `trace` and `impact`."""

import re
from typing import Annotated, Literal

from codegraph.analysis.arguments import listed
from codegraph.analysis.kinds import VALUES
from codegraph.analysis.parameters import DRAWING, About, Depth, Exact, Goal, Name, References, Subject
from codegraph.analysis.question import Topic, question
from codegraph.analysis.review import Base, Review
from codegraph.errors import AmbiguousSymbol, InvalidArgument, SymbolNotFound
from codegraph.graph import Graph
from codegraph.model import Confidence, SymbolKind
from codegraph.present.text import Document, Section
from codegraph.present.text.describe import (
    commands_aside,
    mentions_aside,
    routes_section,
    section,
    tests_document,
    unresolved_aside,
)
from codegraph.results import Commands, ReachingTests
from codegraph.tools.asking import ask

Direction = Annotated[
    Literal["callers", "callees", "references", "subtypes", "supertypes"], About("What to list.")
]


@question(
    Topic.FOLLOW, "Flask.make_response --depth 2", "Flask.wsgi_app --to Flask.make_response", options=DRAWING
)
def trace(
    graph: Graph,
    name: Name,
    *,
    to: Goal | None = None,
    direction: Direction = "callers",
    depth: Depth | None = None,
) -> Document:
    """List all callers, callees, uses or subtypes of a symbol. With `to`, find the call chain to that.
    Name a route, as in "POST /login", for its middleware, calls, SQL and settings; or a table, for its users.
    """
    is_table = not to and direction == "callers" and _means_table(graph, str(name))
    if is_table or (not to and re.match("[A-Za-z]+ [/{]", str(name))):
        return ask(graph, "endpoint", route=name, depth=depth)
    if to or direction == "references":
        if depth not in (None, 1):
            raise InvalidArgument("depth applies to callers, callees, subtypes and supertypes, without to.")
        return ask(graph, "path", name=name, to=to) if to else ask(graph, "references", name=name)
    return ask(graph, direction, name=name, depth=depth, exact=False if direction == "callees" else None)


def _means_table(graph: Graph, name: str) -> bool:
    """Fields and variables often share a table's name. Beside a function or class, it takes `table NAME`."""
    if name.startswith("table "):
        return True
    if not (re.fullmatch(r"[\w.]+", name) and graph.tables(name)):
        return False
    try:
        rivals = [graph.symbol(name)]
    except AmbiguousSymbol as error:
        rivals = list(error.candidates)
    except SymbolNotFound:
        return True
    return all(each.kind in {*VALUES, SymbolKind.MODULE, SymbolKind.EXTERNAL} for each in rivals)


@question(Topic.CHANGE, "Flask.make_response", "src/flask/ctx.py --depth 2", "--base main", options=DRAWING)
def impact(
    graph: Graph,
    name: Subject | None = None,
    *,
    base: Base = "HEAD",
    depth: Depth | None = None,
    confidence: Exact = Confidence.POSSIBLE,
) -> Document | Review:
    """What a change to a symbol or file can affect, and the tests to run.
    With no name, review the git diff: also the calls and imports that it broke. Use it after editing.
    """
    if name is None:
        if depth or confidence == Confidence.EXACT:
            raise InvalidArgument("depth and exact need a name: a diff is always followed in full.")
        return graph.review(base)
    affected = graph.impact(name, depth, confidence=confidence)
    cases = graph.tests(name, depth, confidence=confidence)
    are_tests = {hit.symbol.id for hit in cases}
    others = [hit for hit in affected if hit.symbol.id not in are_tests]
    to_run = tests_document(cases, "tests", "Tests to run")
    sure = _exact_commands(graph, name, depth, cases)
    first = section("results", f"Affected by {', '.join(listed(name))}", others, pace=3)
    sections = [
        first,
        routes_section(affected.routes),
        *to_run.sections,
        sure,
        unresolved_aside(affected.unresolved),
        mentions_aside(affected),
    ]
    return Document(sections, remarks=to_run.remarks)


def _exact_commands(graph: Graph, name: References, depth: int | None, cases: ReachingTests) -> Section:
    """The few tests that surely reach the code are worth a command of their own, to run first."""
    is_mixed = len({hit.confidence for hit in cases}) > 1
    commands = graph.tests(name, depth, confidence=Confidence.EXACT).commands if is_mixed else Commands()
    return commands_aside("exact_commands", "Commands that run only the exact ones", commands)
