"""The agent tool `overview`: the whole repository, one part of it, or one list in full."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import attrs

from codegraph.analysis.dependencies import Dependency
from codegraph.analysis.parameters import About, Place
from codegraph.analysis.question import Topic, question
from codegraph.graph import Graph
from codegraph.limits import OVERVIEW_ROWS
from codegraph.model import SymbolKind
from codegraph.present.text import Document, Section, describe
from codegraph.tools.asking import ask
from codegraph.tools.narrowing import narrowed
from codegraph.tools.notes import notes

_LISTS = [
    "imports",
    "importers",
    "routes",
    "entry_points",
    "effects",
    "flows",
    "cycles",
    "hotspots",
    "unused",
    "notes",
]


@question(Topic.WHOLE, "", "src/flask/json", "werkzeug --topic importers", options=(), rows=6 * OVERVIEW_ROWS)
def overview(
    graph: Graph,
    path: Place | None = None,
    *,
    topic: Annotated[str, About("List this in full.", choices=_LISTS)] | None = None,
    top: Annotated[int, About("Rows in each list.", minimum=1)] = OVERVIEW_ROWS,
) -> Document:
    """The architecture: packages, entry points, routes, dependencies and central symbols.
    With a path, what it holds, uses and is used by.
    """
    if topic in ("imports", "importers"):
        return ask(graph, topic, path=path or ".")
    if topic:
        return narrowed(notes(graph) if topic == "notes" else ask(graph, topic), graph, path, tests=True)
    if path in (None, "."):
        return describe(graph.overview(top))
    return _part(graph, str(path), top)


def _part(graph: Graph, path: str, top: int) -> Document:
    """A file or folder seen as one thing: what it holds, what it uses and what uses it."""
    files = {module.file for module in graph.symbols(SymbolKind.MODULE, path)}
    level = "file" if len(files) == 1 else "package"
    inside = graph.package_map(path, depth=1).packages
    if len(inside) == 1:
        inside = graph.package_map(path, "file").packages
    uses = _merged(attrs.evolve(each, source=path) for each in graph.dependencies(path, level))
    users = _merged(attrs.evolve(each, target=path) for each in graph.dependents(path, level))
    served = [route for route in graph.routes() if files & {route.file, route.handler.file}]
    lists: list[tuple[str, str, Sequence[object]]] = [
        ("packages", f"In {path}", sorted(inside, key=lambda package: -package.lines)),
        *[("routes", "Routes", served)] * bool(served),
        ("dependencies", f"{path} uses", uses),
        ("dependents", f"{path} is used by", users),
    ]
    return Document(
        [
            Section(name, title, rows[:top], omitted=len(rows[top:]), more=("top", len(rows)))
            for name, title, rows in lists
        ]
    )


def _merged(dependencies: Iterable[Dependency]) -> list[Dependency]:
    """One for each pair of ends, the heaviest first."""
    pairs: dict[tuple[str, str], Dependency] = {}
    for each in dependencies:
        first = pairs.get(ends := (each.source, each.target))
        pairs[ends] = attrs.evolve(first, count=first.count + each.count) if first else each
    return sorted(pairs.values(), key=lambda each: -each.count)
