"""See the whole."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Literal

import attrs

from codegraph.graph import Graph
from codegraph.limits import OVERVIEW_ROWS
from codegraph.model import SymbolKind
from codegraph.present.text import Document, Section, describe
from codegraph.present.text.describe import section
from codegraph.reports import Dependency, Stats
from codegraph.tools.narrowing import narrowed
from codegraph.tools.parameters import MERMAID, SCOPE, About, Level, Place, Role, WithTests
from codegraph.tools.question import question
from codegraph.tools.questions.application import effects, entry_points, flows, routes
from codegraph.tools.questions.notes import notes
from codegraph.tools.questions.relations import importers, imports

Topic = Annotated[
    Literal[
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
    ],
    About("List this in full."),
]


@question("", "src/flask/json", "werkzeug --topic importers", rows=6 * OVERVIEW_ROWS)
def overview(
    graph: Graph,
    path: Place | None = None,
    *,
    topic: Topic | None = None,
    top: Annotated[int, About("Rows in each list.", minimum=1)] = OVERVIEW_ROWS,
) -> Document:
    """The architecture: packages, entry points, routes, dependencies and central symbols.

    With a path, what it holds, uses and is used by. Start here in a new repository.
    """
    if topic in ("imports", "importers"):
        return (imports if topic == "imports" else importers)(graph, path or ".")
    if topic:
        return narrowed(_TOPICS[topic](graph), graph, path, tests=True)
    if path in (None, "."):
        return describe(graph.overview(top))
    assert path
    return _part(graph, path, top)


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


@question("src/flask/app.py", "--level package --mermaid", options=(MERMAID,))
def dependencies(
    graph: Graph, path: Place | None = None, *, level: Level = "file", tests: WithTests = False
) -> Document:
    """What a file or folder uses; with no path, every dependency."""
    return describe(graph.dependencies(path, level, tests=tests), f"Dependencies of {path or 'all'}")


@question("src/flask/ctx.py", options=(SCOPE, MERMAID))
def dependents(graph: Graph, path: Place, *, level: Level = "file", tests: WithTests = False) -> Document:
    """What uses a file or folder."""
    return describe(graph.dependents(path, level, tests=tests), f"Dependents of {path}")


@question("", "--level package --mermaid", options=(MERMAID,))
def cycles(graph: Graph, *, level: Level = "file") -> Document:
    """The files or packages that import each other, each group with one loop."""
    return describe(graph.cycles(level), "Import cycles")


@question("", "--level file")
def coupling(graph: Graph, *, level: Level = "package") -> Document:
    """Fan-in, fan-out and instability of packages or files."""
    return describe(graph.coupling(level), "Coupling")


@question("", "--by complexity --scope src", options=(SCOPE,))
def hotspots(
    graph: Graph,
    *,
    by: Annotated[
        Literal["risk", "complexity", "fan_in", "fan_out"],
        About("The order. Risk is complexity times fan-in."),
    ] = "risk",
) -> Document:
    """The most complex and most used symbols."""
    return describe(graph.hotspots(by), f"Hotspots by {by}")


@question("", "--application --scope src", options=(SCOPE,))
def unused(
    graph: Graph,
    *,
    root: Annotated[list[str], About("A further entry point.", Role.SYMBOL)] | None = None,
    application: Annotated[bool, About("No other repository uses what is public here.")] = False,
) -> Document:
    """The symbols that no entry point reaches, graded likely or possible."""
    return describe(graph.unused(roots=root or (), library=False if application else None), "Unused")


@question("", options=(SCOPE,))
def check(graph: Graph) -> Document:
    """Check the rules in the repository's settings: layers, cycles and thresholds."""
    violations = section("results", "Violations", graph.check(), faults=True)
    unset = "No rules are set, so nothing was checked. Add [rules] to codegraph.toml."
    return Document([violations], remarks=[] if graph.settings.get("rules") else [unset])


@question("", rows=None)
def stats(graph: Graph) -> Stats:
    """Counts of files, symbols, edges and unresolved sites."""
    return graph.stats()


_TOPICS: dict[str, Callable[[Graph], Document]] = {
    "routes": routes,
    "entry_points": entry_points,
    "effects": effects,
    "flows": flows,
    "cycles": cycles,
    "hotspots": hotspots,
    "unused": unused,
    "notes": notes,
}
