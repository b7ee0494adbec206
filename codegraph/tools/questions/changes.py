"""Change code safely."""

from typing import Annotated

from codegraph.errors import InvalidArgument
from codegraph.graph import Graph
from codegraph.model import Confidence
from codegraph.present.text import Document, Section, describe
from codegraph.present.text.describe import (
    commands_aside,
    routes_section,
    section,
    tests_document,
    unresolved_aside,
)
from codegraph.reports import Review
from codegraph.results import ReachingTests
from codegraph.tools.parameters import DRAWING, MERMAID, SCOPE, About, Depth, Exact, Subject, confidence
from codegraph.tools.question import question

Base = Annotated[str, About("The git revision to compare with.")]


@question("Flask.make_response", "src/flask/ctx.py --depth 2", "--base main", options=DRAWING)
def impact(
    graph: Graph,
    name: Subject | None = None,
    *,
    base: Base = "HEAD",
    depth: Depth | None = None,
    exact: Exact = False,
) -> Document | Review:
    """What a change to a symbol or file can affect, and the tests to run.

    With no name, review the git diff: also the calls and imports that it broke. Use it after editing.
    """
    if name is None:
        if depth or exact:
            raise InvalidArgument("depth and exact need a name: a diff is always followed in full.")
        return graph.review(base)
    affected = graph.impact(name, depth, confidence=confidence(exact))
    cases = graph.tests(name, depth, confidence=confidence(exact))
    listed = {hit.symbol.id for hit in cases}
    others = [hit for hit in affected if hit.symbol.id not in listed]
    to_run = tests_document(cases, "tests", "Tests to run")
    sure = _exact_commands(graph, name, depth, cases)
    first = section("results", f"Affected by {name}", others, pace=3)
    sections = [
        first,
        routes_section(affected.routes),
        *to_run.sections,
        sure,
        unresolved_aside(affected.unresolved),
    ]
    return Document(sections, remarks=to_run.remarks)


def _exact_commands(graph: Graph, name: str, depth: int | None, cases: ReachingTests) -> Section:
    """The few tests that surely reach the code are worth a command of their own, to run first."""
    is_mixed = len({hit.confidence for hit in cases}) > 1
    commands = graph.tests(name, depth, confidence=Confidence.EXACT).commands if is_mixed else []
    return commands_aside("exact_commands", "Commands that run only the exact ones", commands)


@question("", "main", "v1.0 v2.0", options=DRAWING)
def review(
    graph: Graph,
    base: Base = "HEAD",
    head: Annotated[str, About("The later revision, if not the working tree.")] | None = None,
) -> Review:
    """What a diff changed and broke, what it affects, and the tests to run."""
    return graph.review(base, head)


@question("Flask.make_response", "src/flask/json", options=(SCOPE, MERMAID))
def tests(graph: Graph, name: Subject, *, depth: Depth | None = None, exact: Exact = False) -> Document:
    """The tests that reach a symbol or file, and the command that runs them."""
    return describe(graph.tests(name, depth, confidence=confidence(exact)), f"Tests that reach {name}")


@question("test_make_response --in test_basic.py", options=(SCOPE, MERMAID))
def reach(graph: Graph, name: Subject, *, depth: Depth | None = None, exact: Exact = False) -> Document:
    """The production code that a test, or any other code, reaches."""
    return describe(graph.reach(name, depth, confidence=confidence(exact)), f"Reached from {name}")


@question("", "--scope src/flask/cli.py", options=(SCOPE,))
def untested(graph: Graph) -> Document:
    """The functions and methods that no test reaches."""
    return describe(graph.untested(), "Untested")
