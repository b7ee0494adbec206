"""Import cycles in production code. An import inside a function runs late, so it closes no cycle."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

import attrs

from codegraph.analysis.architecture import crossings, grouped, production_files
from codegraph.analysis.parameters import DRAWING, Level
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Drawable
from codegraph.model import Edge, EdgeKind
from codegraph.results import Results

_Imports = Mapping[str, list[str]]


@attrs.frozen
class Cycle(Drawable):
    """Files or packages that all reach each other by imports. `edges` is a shortest loop among them."""

    members: tuple[str, ...]
    edges: tuple[Edge, ...]


@question(Topic.WHOLE, "", "--level package --mermaid", title="Import cycles", options=DRAWING)
def cycles(graph: Snapshot, level: Level = "file") -> Results[Cycle]:
    """The production files or packages that import each other: each group, biggest first, with one loop."""
    found = crossings(graph, production_files(graph), [EdgeKind.IMPORTS])
    links = grouped((crossing for crossing in found if crossing.link.source == crossing.link.file), level)
    imports, importers = defaultdict(list), defaultdict(list)
    for source, target in links:
        imports[source].append(target)
        importers[target].append(source)
    rows = []
    for members in _components(imports, importers):
        loop = _shortest_loop(members[0], imports)
        rows.append(Cycle(tuple(members), tuple(graph.edge(links[pair][0]) for pair in pairwise(loop))))
    return Results(sorted(rows, key=lambda cycle: (-len(cycle.members), cycle.members)))


def _components(imports: _Imports, importers: _Imports) -> Iterator[list[str]]:
    """The strongly connected components with several members, by Kosaraju's algorithm."""
    visited: set[str] = set()
    finished = [name for start in list(imports) for name in _postorder(start, imports, visited)]
    assigned: set[str] = set()
    for start in reversed(finished):
        if len(members := sorted(_postorder(start, importers, assigned))) > 1:
            yield members


def _postorder(start: str, neighbours: _Imports, visited: set[str]) -> Iterator[str]:
    stack = [] if start in visited else [(start, iter(neighbours.get(start, ())))]
    visited.add(start)
    while stack:
        name = next((name for name in stack[-1][1] if name not in visited), None)
        if name is None:
            yield stack.pop()[0]
        else:
            visited.add(name)
            stack.append((name, iter(neighbours.get(name, ()))))


def _shortest_loop(start: str, imports: _Imports) -> list[str]:
    routes, seen = [[start]], {start}
    while start not in imports.get((route := routes.pop(0))[-1], ()):
        new = [name for name in imports.get(route[-1], ()) if name not in seen]
        seen.update(new)
        routes += ([*route, name] for name in new)
    return [*route, start]
