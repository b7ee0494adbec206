"""Import cycles in production code. Only an import that runs as its file loads closes one."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise, zip_longest
from typing import Annotated

import attrs

from codegraph.analysis.architecture import Crossing, crossings, grouped, production_files
from codegraph.analysis.kinds import CALLABLES
from codegraph.analysis.parameters import DRAWING, About, Level
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Drawable
from codegraph.ids import symbol_key
from codegraph.model import Edge, EdgeKind, Reason
from codegraph.results import Results

_Imports = Mapping[str, list[str]]


@attrs.frozen
class Cycle(Drawable):
    """Files or packages that all reach each other by imports. `edges` is a shortest loop among them."""

    members: tuple[str, ...]
    edges: tuple[Edge, ...]


@question(Topic.WHOLE, "", "--level package --mermaid", title="Import cycles", options=DRAWING)
def cycles(
    graph: Snapshot,
    level: Level = "file",
    *,
    type_only: Annotated[bool, About("Also count imports that are only for types, and never run.")] = False,
) -> Results[Cycle]:
    """The production files or packages that import each other: each group, biggest first, with one loop."""
    links = grouped(_loads(graph, type_only), level)
    imports, importers = defaultdict(list), defaultdict(list)
    for source, target in links:
        imports[source].append(target)
        importers[target].append(source)
    rows = []
    for members in _components(imports, importers):
        loop = _shortest_loop(members[0], imports)
        rows.append(Cycle(tuple(members), tuple(graph.edge(links[pair][0]) for pair in pairwise(loop))))
    return Results(sorted(rows, key=lambda cycle: (-len(cycle.members), cycle.members)))


def _loads(graph: Snapshot, type_only: bool) -> Iterator[Crossing]:
    """The files that each import runs: its target, and those initialisers that have not begun already."""

    @cache
    def initialisers(path: str) -> set[str]:
        found = graph.language(path).checks().initialisers(graph.store[symbol_key(path)])
        return {each for each in found if symbol_key(each) in graph.store.paths}

    ignored = [Reason.DEFERRED] if type_only else [Reason.DEFERRED, Reason.TYPE_ONLY]
    found = crossings(graph, production_files(graph), [EdgeKind.IMPORTS])
    found = [each for each in found if each.link.reason not in ignored and _is_top_level(graph, each)]
    for each, following in zip_longest(found, found[1:]):
        begun = initialisers(each.source)
        if not (each.target in begun and following and _takes_module(graph, each, following)):
            yield each
        yield from (
            each._replace(target=path) for path in sorted(initialisers(each.target) - begun - {each.target})
        )


def _is_top_level(graph: Snapshot, crossing: Crossing) -> bool:
    if crossing.link.source == crossing.link.file:
        return True
    owner = graph.store[crossing.link.source]
    return all(each.kind not in CALLABLES for each in (owner, *graph.ancestors(owner)))


def _takes_module(graph: Snapshot, package: Crossing, name: Crossing) -> bool:
    """Whether an import names a package only to take a module from it, as `from . import sibling` does."""
    is_beside = name.source == package.source and name.site[0] - package.site[0] <= 1
    are_modules = package.link.target in graph.store.paths and name.link.target in graph.store.paths
    return is_beside and are_modules and name.target.startswith(posixpath.dirname(package.target))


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
