"""The tools that write the graph to a file, or serve it to a browser."""

from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote

from codegraph.analysis.parameters import About, Role
from codegraph.analysis.question import SideEffect, Topic, question
from codegraph.errors import CodegraphError, ExportError, InvalidArgument
from codegraph.graph import Graph
from codegraph.present.text import Document
from codegraph.tools.installing import import_optional
from codegraph.tools.repository import Repository

Output = Annotated[
    str,
    About(
        "The file to write: .json, .scip, .graphml, .mmd, .dot, .svg or .csv.", Role.OUTPUT, positional=True
    ),
]
Format = Annotated[Literal["json", "graphml", "mermaid", "dot"], About("Print this format instead.")]
Force = Annotated[bool, About("Replace a file that is not an earlier export.")]
Nodes = Annotated[
    Literal["symbol", "file", "package"],
    About("What a node is. Default: symbol for data, package for a picture."),
]


@question(
    Topic.EXPORT, "graph.json", "files.svg --level file", "--format dot", effect=SideEffect.ADDS, rows=None
)
def export(
    graph: Graph,
    output: Output | None = None,
    *,
    format: Format | None = None,
    level: Nodes | None = None,
    force: Force = False,
) -> Document:
    """Write the graph as JSON, SCIP, GraphML, Mermaid, DOT, SVG or CSV."""
    if (output is None) == (format is None):
        raise InvalidArgument("Give either output, whose suffix names the format, or format to print it.")
    if output:
        graph.export(output, level, force=force)
        return _written(output)
    if format == "json":
        if level not in (None, "symbol"):
            raise InvalidArgument(f"level: JSON holds the whole graph of symbols, and has no {level} level.")
        return Document(body=graph.to_json())
    write = {"graphml": graph.to_graphml, "mermaid": graph.to_mermaid, "dot": graph.to_dot}[str(format)]
    return Document(body=write(level) if level else write())


@question(
    Topic.EXPORT,
    "",
    "--feature /auth/login",
    "--change origin/main --save change.html",
    effect=SideEffect.ADDS,
    rows=None,
)
def explore(
    graph: Graph,
    repository: Repository,
    *,
    action: Annotated[Literal["start", "status", "stop"], About("What to do with the server.")] = "start",
    port: Annotated[int, About("The port on 127.0.0.1. Default: a free one.", minimum=0, maximum=65535)] = 0,
    feature: Annotated[str, About("Open on this page, request, route, guard, handler or table.")]
    | None = None,
    change: Annotated[str, About("Open on the change since this git revision.")] | None = None,
    save: Annotated[str, About("Write one HTML file instead.", Role.OUTPUT)] | None = None,
    force: Force = False,
) -> Document:
    """Serve an interactive picture of the graph, a feature or a change to a browser on this machine."""
    if save:
        try:
            import_optional("explorer").save(graph, Path(save), feature=feature, change=change, force=force)
        except OSError as error:
            raise ExportError(f"Cannot write {save}: {error.strerror}.") from error
        return _written(save)
    registry = repository.cache and repository.cache / "explorers"
    if repository.explorer and not repository.explorer.is_running:
        repository.explorer = None
    if action == "start":
        view = _view(graph, feature, change)
        repository.explorer = repository.explorer or _serve(graph, port, registry)
        return Document(summary={"explorer": "running", "url": repository.explorer.url + view})
    servers = import_optional("explorer").running(registry) if registry and registry.is_dir() else []
    servers = {each.url: each for each in (*servers, repository.explorer) if each}
    if action == "status" and servers:
        return Document(summary={"explorer": "running", "url": " ".join(servers)})
    for server in servers.values():
        server.stop()
    repository.explorer = None
    return Document(summary={"explorer": "stopped"})


def _serve(graph: Graph, port: int, registry: Path | None) -> object:
    try:
        return import_optional("explorer").serve(graph, port=port, registry=registry)
    except OSError as error:
        advice = " Give another port, or none to take a free one." * bool(port)
        kind = InvalidArgument if port else CodegraphError
        raise kind(f"The explorer cannot start on port {port}: {error.strerror}.{advice}") from error


def _view(graph: Graph, feature: str | None, change: str | None) -> str:
    """The end of the address. A start or a revision that means nothing is refused before serving."""
    if feature:
        graph.feature(feature)
        return f"#feature={quote(feature)}"
    if change:
        graph.review(change)
        return f"#change={quote(change)}"
    return ""


def _written(file: str) -> Document:
    return Document(summary={"written": file, "bytes": Path(file).stat().st_size})
