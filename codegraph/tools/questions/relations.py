"""Follow calls, types and imports."""

import re
from typing import Annotated, Literal

import attrs

from codegraph.errors import InvalidArgument
from codegraph.graph import Graph
from codegraph.limits import ENDPOINT_TREE_DEPTH
from codegraph.present.text import Document, Section, describe
from codegraph.present.text.describe import unresolved_aside
from codegraph.present.text.document import Shows
from codegraph.tools.parameters import (
    DRAWING,
    MERMAID,
    TESTS,
    About,
    Depth,
    EdgeKinds,
    Exact,
    External,
    Name,
    Place,
    Role,
    confidence,
)
from codegraph.tools.question import question
from codegraph.tools.questions.application import endpoint

Goal = Annotated[str, About("The symbol to reach.", Role.SYMBOL)]


@question("Flask.make_response", "run --in app.py --depth 3 --no-tests", options=DRAWING)
def callers(graph: Graph, name: Name, *, depth: Depth = 1, exact: Exact = False) -> Document:
    """The sites that call, instantiate or render a symbol."""
    symbol = graph.symbol(name)
    return describe(graph.callers(symbol, depth, confidence=confidence(exact)), f"Callers of {symbol.id}")


@question("Flask.wsgi_app", "Flask.wsgi_app --depth 2 --no-external --mermaid", options=DRAWING)
def callees(
    graph: Graph, name: Name, *, depth: Depth = 1, exact: Exact = False, external: External = True
) -> Document:
    """What a symbol calls."""
    symbol = graph.symbol(name)
    hits = graph.callees(symbol, depth, confidence=confidence(exact), external=external)
    return describe(hits, f"Calls from {symbol.id}")


@question("Request", "Flask.config --kind writes", options=DRAWING)
def references(graph: Graph, name: Name, *, kind: EdgeKinds | None = None, exact: Exact = False) -> Document:
    """Every site that uses a symbol in any way."""
    symbol = graph.symbol(name)
    return describe(graph.references(symbol, kind=kind, confidence=confidence(exact)), f"Uses of {symbol.id}")


@question("RequestContext", options=DRAWING)
def instantiations(graph: Graph, name: Name) -> Document:
    """The sites that build a type."""
    symbol = graph.symbol(name)
    return describe(graph.instantiations(symbol), f"Sites that build {symbol.id}")


@question("App.config", options=DRAWING)
def writers(graph: Graph, name: Name) -> Document:
    """The sites that assign to a field or a global."""
    symbol = graph.symbol(name)
    return describe(graph.writers(symbol), f"Writers of {symbol.id}")


@question("Scaffold", options=DRAWING)
def subtypes(graph: Graph, name: Name, *, depth: Depth | None = None) -> Document:
    """What extends or implements a type, or overrides a method."""
    symbol = graph.symbol(name)
    return describe(graph.subtypes(symbol, depth), f"Subtypes of {symbol.id}")


@question("Flask", options=DRAWING)
def supertypes(graph: Graph, name: Name, *, depth: Depth | None = None) -> Document:
    """What a type extends or implements, or a method overrides."""
    symbol = graph.symbol(name)
    return describe(graph.supertypes(symbol, depth), f"Supertypes of {symbol.id}")


@question("Flask.wsgi_app Flask.make_response", options=(MERMAID,))
def path(graph: Graph, name: Name, to: Goal, *, exact: Exact = False) -> Document:
    """The best call chain from one symbol to another."""
    start, goal = graph.symbol(name), graph.symbol(to)
    hops = graph.path(start, goal, confidence=confidence(exact))
    chain = Section(
        "results", f"Call chain from {start.id} to {goal.id}", hops, shows=Shows.CODE | Shows.TEST
    )
    return Document([chain, unresolved_aside(hops.unresolved)])


Direction = Annotated[
    Literal["callers", "callees", "references", "subtypes", "supertypes"], About("What to list.")
]


@question("Flask.make_response --depth 2", "Flask.wsgi_app --to Flask.make_response", options=DRAWING)
def trace(
    graph: Graph,
    name: Name,
    *,
    to: Goal | None = None,
    direction: Direction = "callers",
    depth: Depth | None = None,
) -> Document:
    """List all callers, callees, uses or subtypes of a symbol. With `to`, find the call chain to that.

    Name a route, as in "POST /login", for its middleware, calls, SQL and settings.
    """
    if not to and re.match("[A-Za-z]+ [/{]", name):
        return describe(endpoint(graph, name, depth=depth or ENDPOINT_TREE_DEPTH))
    if to or direction == "references":
        if depth not in (None, 1):
            raise InvalidArgument("depth applies to callers, callees, subtypes and supertypes, without to.")
        return path(graph, name, to) if to else references(graph, name)
    if direction in ("subtypes", "supertypes"):
        return (subtypes if direction == "subtypes" else supertypes)(graph, name, depth=depth)
    return (callers if direction == "callers" else callees)(graph, name, depth=depth or 1)


@question("Flask.wsgi_app", "Flask.make_response --direction callers", options=(TESTS, MERMAID))
def call_tree(
    graph: Graph,
    name: Name,
    *,
    direction: Annotated[Literal["callees", "callers"], About("Which way to grow.")] = "callees",
    depth: Depth = 3,
    exact: Exact = False,
    external: External = False,
) -> Document:
    """The tree of a symbol's callees or callers."""
    tree = graph.call_tree(name, direction, depth, confidence=confidence(exact), external=external)
    return describe(tree, f"Tree of {direction}")


@question("Scaffold", "Flask --direction supertypes", options=(TESTS, MERMAID))
def type_tree(
    graph: Graph,
    name: Name,
    *,
    direction: Annotated[Literal["subtypes", "supertypes"], About("Which way to grow.")] = "subtypes",
    depth: Depth | None = None,
) -> Document:
    """The tree of a type's subtypes or supertypes."""
    return describe(graph.type_tree(name, direction, depth), f"Tree of {direction}")


@question("App", "Button --direction rendered_by", options=(TESTS, MERMAID))
def render_tree(
    graph: Graph,
    name: Name,
    *,
    direction: Annotated[Literal["renders", "rendered_by"], About("Which way to grow.")] = "renders",
    depth: Depth = 3,
    external: External = False,
) -> Document:
    """The tree of what a component renders, or is rendered by."""
    return describe(graph.render_tree(name, direction, depth, external=external), "Render tree")


@question("src/flask/app.py", options=DRAWING)
def imports(graph: Graph, path: Place, *, external: External = True) -> Document:
    """The modules and names that a file or folder imports."""
    document = describe(graph.imports(path, external=external), f"Imports of {path}")
    return attrs.evolve(
        document, sections=[attrs.evolve(part, shows=Shows.TEST) for part in document.sections]
    )


@question("src/flask/ctx.py", "werkzeug", options=DRAWING)
def importers(graph: Graph, path: Place) -> Document:
    """The files that import a file, a folder or an outside package."""
    return describe(graph.importers(path), f"Importers of {path}")
