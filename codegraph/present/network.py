"""Any answer as nodes and arrows: what drawings and graph formats are made from.

The symbols, edges, routes, packages and dependencies are found wherever they lie in an answer.
"""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any

import attrs

from codegraph.analysis.architecture import unit
from codegraph.analysis.cycles import Cycle
from codegraph.analysis.definitions import defined_in
from codegraph.analysis.dependencies import Dependency
from codegraph.analysis.edges import edges
from codegraph.analysis.kinds import HIERARCHY
from codegraph.analysis.package_map import Package
from codegraph.analysis.parameters import About, EdgeKinds, Possible
from codegraph.analysis.question import question
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.subgraph import Subgraph
from codegraph.analysis.trees import Tree
from codegraph.display import Drawable
from codegraph.errors import InvalidArgument
from codegraph.model import Confidence, Edge, Hit, Route, Symbol, SymbolKind
from codegraph.present.values import size_of
from codegraph.present.words import local_name
from codegraph.results import Hits, Results

USES = "uses"
"""The kind of an arrow that stands for edges of several kinds."""


@attrs.frozen
class Arrow:
    """An edge, or `weight` sites between two nodes. It cites the first."""

    source: str
    target: str
    kind: str
    confidence: str
    file: str
    line: int
    column: int
    reason: str = ""
    weight: int = 1


@attrs.define
class Network(Drawable):
    """`nodes` holds each node's attributes, all scalars, by id. `focus` is what the question was about."""

    nodes: dict[str, dict[str, Any]] = attrs.field(factory=dict)
    arrows: list[Arrow] = attrs.field(factory=list)
    focus: set[str] = attrs.field(factory=set)

    @property
    def is_hierarchy(self) -> bool:
        """If so, custom puts the target of an arrow above its source."""
        return bool(self.arrows) and all(arrow.kind in HIERARCHY for arrow in self.arrows)

    @cached_property
    def joined(self) -> list[Arrow]:
        """One arrow for each pair of nodes. It is possible only if none between them is exact."""
        groups = defaultdict(list)
        for arrow in self.arrows:
            groups[arrow.source, arrow.target].append(arrow)
        return [_joined(group) for group in groups.values()]


def network_of(answer: object) -> Network:
    """The graph that an answer holds. A list of other things is refused."""
    if isinstance(answer, Network):
        return answer
    network = Network()
    for part in dict.fromkeys(_parts(answer)):
        _add(network, part)
    if isinstance(answer, Results) and answer and not network.nodes and not network.arrows:
        raise InvalidArgument(f"A list of {size_of(answer)} holds no symbols or edges. Try to_pandas().")
    named = set(network.nodes)
    for arrow in network.arrows:
        for id in (arrow.source, arrow.target):
            network.nodes.setdefault(id, {})
    network.focus = _focus(answer, network.nodes.keys() - named)
    return network


@question()
def whole_network(
    graph: Snapshot,
    level: Annotated[str, About("What a node is.", choices=("symbol", "file", "package"))],
    kind: EdgeKinds | None = None,
    confidence: Possible = Confidence.EXACT,
    external: bool = False,
) -> Network:
    """The graph of symbols, or that of the files or packages that hold them."""
    if external and level != "symbol":
        raise InvalidArgument(f"external: a name outside the repository is in no {level}")
    symbols, found = defined_in(graph, None), edges(graph, kind, confidence, external)
    if level != "symbol":
        return _between_units(symbols, found, level)
    nodes = {symbol.id: _attributes(symbol) for symbol in symbols}
    network = Network(nodes, [_arrow(edge, edge.source, edge.target) for edge in found])
    for arrow in network.arrows:
        nodes.setdefault(arrow.target, {"kind": str(SymbolKind.EXTERNAL)})
    return network


def label(id: str, attributes: dict[str, Any]) -> str:
    """What a node is called in a diagram."""
    return id if attributes.get("kind") in ("module", "external", "file", "package") else local_name(id)


def _parts(answer: object) -> Iterator[object]:
    pending = [answer]
    while pending:
        value = pending.pop()
        if isinstance(value, Symbol | Edge | Package | Dependency | Cycle | Route):
            yield value
        elif isinstance(value, list | tuple):
            pending.extend(reversed(value))
        elif attrs.has(kind := type(value)):
            pending.extend(getattr(value, field.name) for field in reversed(attrs.fields(kind)))


def _add(network: Network, part: object) -> None:
    match part:
        case Symbol():
            network.nodes[part.id] = _attributes(part)
        case Package():
            network.nodes[part.path] = _package(part)
        case Edge():
            network.arrows.append(_arrow(part, part.source, part.target))
            if part.external:
                network.nodes.setdefault(part.target, {"kind": str(SymbolKind.EXTERNAL)})
        case Dependency():
            arrow = _arrow(part.edge, part.source, part.target)
            network.arrows.append(attrs.evolve(arrow, kind=USES, weight=part.count))
        case Route():
            _add_route(network, part)
        case Cycle():
            loop = [
                e.file if e.file in part.members else posixpath.dirname(e.file) or "." for e in part.edges
            ]
            pairs = zip(part.edges, pairwise([*loop, *loop[:1]]), strict=True)
            network.arrows += (_arrow(edge, *pair) for edge, pair in pairs)


def _add_route(network: Network, route: Route) -> None:
    """Two applications may have the same path, so a route's id starts with its place."""
    id = f"{route.file}:{route.line}::{route.name}"
    network.nodes[id] = {"kind": "route", "file": route.file, "line": route.line}
    for kind, symbols in (("middleware", route.middleware), ("handler", [route.handler])):
        for symbol in symbols:
            _add(network, symbol)
            network.arrows.append(
                Arrow(id, symbol.id, kind, str(route.confidence), route.file, route.line, 0)
            )


def _focus(answer: object, unnamed: set[str]) -> set[str]:
    """The subject of a list of hits is at depth 0, or else at the end of their chains and no hit itself."""
    match answer:
        case Subgraph():
            return set(answer.roots)
        case Tree() | Hit():
            return {answer.symbol.id}
        case Hits():
            ends = {id for hit in answer if hit.depth == 1 for e in hit.chain for id in (e.source, e.target)}
            return {hit.symbol.id for hit in answer if hit.depth == 0} or ends & unnamed
    return set()


def _between_units(symbols: list[Symbol], edges: Iterable[Edge], level: str) -> Network:
    owners = {symbol.id: unit(symbol.file, level) for symbol in symbols}
    sizes, modules = Counter(owners.values()), defaultdict(list)
    for symbol in symbols:
        if symbol.kind is SymbolKind.MODULE:
            modules[owners[symbol.id]].append(symbol)
    network = Network()
    for name, files in modules.items():
        lines, is_test = sum(file.end_line for file in files), all(file.is_test for file in files)
        package = Package(name, len(files), sizes[name] - len(files), lines, is_test)
        network.nodes[name] = _package(package) | {"kind": level}
    groups = defaultdict(list)
    for edge in edges:
        if owners[edge.file] != owners[edge.target]:
            groups[owners[edge.file], owners[edge.target], edge.kind, edge.confidence].append(edge)
    for (source, target, *_), group in sorted(groups.items()):
        sites = len({(edge.file, edge.line, edge.column) for edge in group})
        network.arrows.append(attrs.evolve(_arrow(group[0], source, target), weight=sites))
    return network


def _attributes(symbol: Symbol) -> dict[str, Any]:
    return attrs.asdict(symbol, recurse=False, filter=lambda field, _: field.name != "id") | {
        "kind": str(symbol.kind),
        "parent": symbol.parent or "",
        "traits": " ".join(symbol.traits),
        "decorators": "\n".join(symbol.decorators),
    }


def _package(package: Package) -> dict[str, Any]:
    return {"kind": "package", **attrs.asdict(package)}


def _arrow(edge: Edge, source: str, target: str) -> Arrow:
    return Arrow(
        source, target, edge.kind, str(edge.confidence), edge.file, edge.line, edge.column, edge.reason
    )


def _joined(arrows: list[Arrow]) -> Arrow:
    surest = [arrow for arrow in arrows if arrow.confidence == Confidence.EXACT] or arrows
    kind = surest[0].kind if len({arrow.kind for arrow in surest}) == 1 else USES
    return attrs.evolve(surest[0], kind=kind, weight=sum(arrow.weight for arrow in surest))
