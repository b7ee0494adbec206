"""See the application."""

from typing import Annotated, Literal

from codegraph.errors import InvalidArgument
from codegraph.graph import Graph
from codegraph.limits import ENDPOINT_TREE_DEPTH
from codegraph.model import EffectKind
from codegraph.present.text import Document, Section, describe
from codegraph.reports import Endpoint
from codegraph.tools.parameters import (
    DRAWING,
    FILTERS,
    MERMAID,
    SCOPE,
    TESTS,
    About,
    Depth,
    Exact,
    Role,
    confidence,
)
from codegraph.tools.question import question

_NOT_PROOF = "A flow is evidence, not proof: conditions and checks on the way are not followed."


@question("", "/users/42 --method GET", "--framework flask --no-tests", options=DRAWING)
def routes(
    graph: Graph,
    path: Annotated[str, About("A route's path, or a URL that it serves.")] | None = None,
    *,
    method: Annotated[str, About("Only routes that take this HTTP method.")] | None = None,
    framework: Annotated[str, About("Only routes of this framework.")] | None = None,
) -> Document:
    """The HTTP routes, with full paths, handlers and middleware."""
    return describe(graph.routes(method, path, framework), "Routes")


@question("POST /auth/login", "GET /users/42 --depth 1 --exact", options=(TESTS, MERMAID))
def endpoint(
    graph: Graph,
    route: Annotated[str, About("A method and a path or URL, such as POST /auth/login.", phrase=True)],
    *,
    depth: Depth = ENDPOINT_TREE_DEPTH,
    exact: Exact = False,
) -> Endpoint:
    """All that one route does: middleware, calls, SQL, settings and outgoing requests."""
    return graph.endpoint(route, depth, confidence=confidence(exact))


@question("", "--kind job --kind task", "--reaching get_db", options=FILTERS)
def entry_points(
    graph: Graph,
    *,
    kind: Annotated[list[str], About("Only these: route, job, task, command or program.")] | None = None,
    reaching: Annotated[str, About("Only those that use this symbol or file.", Role.SYMBOL)] | None = None,
) -> Document:
    """The routes, jobs, tasks, commands and programs that start the code."""
    return describe(graph.entry_points(kind, reaching=reaching), "Entry points")


@question("--kind env", "--kind sql --matching user", "--of create_app", options=FILTERS)
def effects(
    graph: Graph,
    *,
    kind: Annotated[list[EffectKind], About("Only effects of this kind.")] | None = None,
    matching: Annotated[str, About("A table, or a part of a variable, URL or error.")] | None = None,
    of: Annotated[str, About("Only those of this symbol and all that it runs.", Role.SYMBOL)] | None = None,
    exact: Exact = False,
) -> Document:
    """Where code reads the environment, runs SQL, makes a request or raises an error."""
    return describe(graph.effects(kind, name=matching, of=of, confidence=confidence(exact)), "Effects")


@question("", "ValueError", options=(SCOPE,))
def errors(
    graph: Graph, matching: Annotated[str, About("A part of an error's type or message.")] | None = None
) -> Document:
    """Where errors are raised or made, and the entry points that can run that."""
    return describe(graph.errors(matching), "Errors")


@question("", "--severity high", "--sink run_raw=sql --sanitiser escape_name", options=(SCOPE,))
def flows(
    graph: Graph,
    *,
    severity: Annotated[list[Literal["high", "medium", "low"]], About("Only these.")] | None = None,
    source: Annotated[list[str], About("A further function that gives untrusted data.")] | None = None,
    sink: Annotated[list[str], About("A further one, as FUNCTION=sql, shell, path or url.")] | None = None,
    sanitiser: Annotated[list[str], About("A further function whose result is safe.")] | None = None,
    tests: Annotated[bool, About("Search test code too.")] = False,
) -> Document:
    """Ways by which request data or the environment may reach SQL, a shell, a path or a URL."""
    sinks = dict(map(_sink, sink or ()))
    found = graph.flows(sources=source or (), sinks=sinks, sanitisers=sanitiser or (), tests=tests)
    wanted = [flow for flow in found if not severity or flow.severity in severity]
    return Document([Section("results", "Flows", wanted)], remarks=[_NOT_PROOF])


def _sink(text: str) -> tuple[str, str]:
    name, _, kind = text.rpartition("=")
    if not name:
        raise InvalidArgument(f"sink must be FUNCTION=KIND, such as run_raw=sql, not {text!r}.")
    return name, kind
