"""The tools that write the graph to a file, or serve it to a browser."""

from pathlib import Path
from typing import Annotated, Literal

from codegraph.analysis.parameters import About, Role
from codegraph.analysis.question import SideEffect, Topic, question
from codegraph.errors import CodegraphError, InvalidArgument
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


@question(Topic.EXPORT, "", "--port 8000", "--save graph.html", effect=SideEffect.ADDS, rows=None)
def explore(
    graph: Graph,
    repository: Repository,
    *,
    action: Annotated[Literal["start", "status", "stop"], About("What to do with the server.")] = "start",
    port: Annotated[int, About("The port on 127.0.0.1. Default: a free one.", minimum=0, maximum=65535)] = 0,
    save: Annotated[str, About("Write one HTML file instead.", Role.OUTPUT)] | None = None,
    force: Force = False,
) -> Document:
    """Serve an interactive picture of the graph to a browser on this machine."""
    try:
        if save:
            import_optional("explorer").save(graph, Path(save), force=force)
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
