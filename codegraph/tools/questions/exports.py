"""Look at the graph, or take it elsewhere."""

from pathlib import Path
from typing import Annotated, Literal

from codegraph.analysis.subgraph import PackageMap
from codegraph.errors import CodegraphError, InvalidArgument
from codegraph.graph import Graph
from codegraph.present.text import Document, Section
from codegraph.tools.installing import import_optional
from codegraph.tools.parameters import (
    MERMAID,
    About,
    EdgeKinds,
    Level,
    Place,
    Possible,
    Role,
    WithTests,
    confidence,
)
from codegraph.tools.question import Effect, question
from codegraph.tools.repository import Repository

Output = Annotated[str, About("The file to write: .json, .graphml, .mmd, .dot, .svg or .csv.", Role.OUTPUT)]
Format = Annotated[Literal["json", "graphml", "mermaid", "dot"], About("Print this format instead.")]
Nodes = Annotated[
    Literal["symbol", "file", "package"],
    About("What a node is. Default: symbol for data, package for a picture."),
]


@question("Flask.wsgi_app --mermaid", "src/flask/ctx.py --direction users --kind calls", options=(MERMAID,))
def subgraph(
    graph: Graph,
    name: Annotated[list[str], About("Symbols, files or folders.", Role.SYMBOL)],
    *,
    depth: Annotated[int, About("Steps to follow; 0 for these alone.", minimum=0)] = 1,
    direction: Annotated[Literal["both", "uses", "users"], About("Which neighbours.")] = "both",
    kind: EdgeKinds | None = None,
    possible: Possible = False,
    tests: WithTests = False,
) -> Document:
    """Some symbols with their neighbours, and every edge between them."""
    found = graph.subgraph(
        name, depth, direction=direction, kind=kind, confidence=confidence(not possible), tests=tests
    )
    return Document([Section("symbols", "Symbols", found.symbols), Section("edges", "Edges", found.edges)])


@question("--mermaid", "src/flask --level file", options=(MERMAID,))
def package_map(
    graph: Graph,
    path: Place = ".",
    *,
    level: Level = "package",
    depth: Annotated[int, About("Levels of folders; default: what stays legible.", minimum=1)] | None = None,
    tests: WithTests = False,
) -> PackageMap:
    """The packages or files of a folder, and how they depend on each other."""
    return graph.package_map(path, level, depth=depth, tests=tests)


@question("graph.json", "files.svg --level file", "--format dot", effect=Effect.ADDS, rows=None)
def export(
    graph: Graph, output: Output | None = None, *, format: Format | None = None, level: Nodes | None = None
) -> Document:
    """Write the graph as JSON, GraphML, Mermaid, DOT, SVG or CSV."""
    if (output is None) == (format is None):
        raise InvalidArgument("Give either output, whose suffix names the format, or format to print it.")
    if output:
        graph.export(output, level)
        return _written(output)
    if format == "json":
        if level not in (None, "symbol"):
            raise InvalidArgument(f"level: JSON holds the whole graph of symbols, and has no {level} level.")
        return Document(body=graph.to_json())
    write = {"graphml": graph.to_graphml, "mermaid": graph.to_mermaid, "dot": graph.to_dot}[str(format)]
    return Document(body=write(level) if level else write())


@question("", "--port 8000", "--save graph.html", effect=Effect.ADDS, rows=None)
def explore(
    graph: Graph,
    repository: Repository,
    *,
    action: Annotated[Literal["start", "status", "stop"], About("What to do with the server.")] = "start",
    port: Annotated[int, About("The port on 127.0.0.1. Default: a free one.", minimum=0, maximum=65535)] = 0,
    save: Annotated[str, About("Write one HTML file instead.", Role.OUTPUT)] | None = None,
) -> Document:
    """Serve an interactive picture of the graph to a browser on this machine."""
    try:
        if save:
            import_optional("explorer").save(graph, Path(save))
            return _written(save)
        if action == "start" and repository.explorer is None:
            repository.explorer = import_optional("explorer").serve(graph, port=port)
    except OSError as error:
        raise CodegraphError(
            f"The explorer cannot {f'write {save}' if save else 'start'}: {error}"
        ) from error
    if action == "stop" and repository.explorer:
        repository.explorer.stop()
        repository.explorer = None
    if repository.explorer is None:
        return Document(summary={"explorer": "stopped"})
    return Document(summary={"explorer": "running", "url": repository.explorer.url})


def _written(file: str) -> Document:
    return Document(summary={"written": file, "bytes": Path(file).stat().st_size})
