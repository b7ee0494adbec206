"""Call trees, class hierarchies and render trees. A symbol is opened once, where it is nearest the root."""

from collections import defaultdict
from collections.abc import Collection

from codegraph.analysis import relations
from codegraph.analysis.kinds import CALLS
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import Expand, Step, hit_maker
from codegraph.ids import Key
from codegraph.model import EdgeKind, Symbol, SymbolKind
from codegraph.reports import Tree
from codegraph.store.reads import Link, key_of


def branches(
    graph: Snapshot, kinds: Collection[str], *, upward: bool, possible: bool, external: bool
) -> Expand:
    """Follows the best link of `kinds` to each neighbour. A constructor stands in for its class."""

    def expand(keys: set[Key]) -> list[Link]:
        if kinds == CALLS:
            links = list(relations.calls(graph, upward=upward, possible=possible)(keys))
        elif EdgeKind.RENDERS in kinds:
            links = _renders(graph, keys, upward, possible)
        else:
            links = (graph.incoming if upward else graph.outgoing)(keys, kinds, possible)
        symbols = graph.store.load(key for link in links for key in (link.source, link.target))
        constructed = {link[:3] for link in links if link.implied and symbols[link.target].file}
        best: dict[tuple[Key, Key], Link] = {}
        for link in sorted(links, key=lambda link: link.possible):
            is_shown = upward or external or symbols[link.target].kind is not SymbolKind.EXTERNAL
            if is_shown and (upward or link.implied or link[:3] not in constructed):
                best.setdefault((link.source, link.target), link)
        return sorted(best.values(), key=lambda x: (graph.store.paths[x.file], x[1:3], symbols[x.target].id))

    return expand


def _renders(graph: Snapshot, keys: set[Key], upward: bool, possible: bool) -> list[Link]:
    """A component renders what its methods and inner functions render."""
    kinds = [EdgeKind.RENDERS]
    if upward:
        links = graph.incoming(keys, kinds, possible)
        return [link._replace(source=relations.component_of(graph, link.source)) for link in links]
    return [
        link._replace(source=key)
        for key in keys
        for link in graph.outgoing(graph.with_members([graph.store[key]]), kinds, possible)
    ]


def tree(graph: Snapshot, root: Symbol, expand: Expand, *, upward: bool, depth: int | None) -> Tree:
    """The tree that `expand` spans from `root`."""
    opened: dict[Key, Step | None] = {key_of(root): None}
    children: dict[Key, list[Step]] = defaultdict(list)
    cut: set[Key] = set()
    level, frontier = 0, {key_of(root)}
    while frontier:
        level += 1
        links, frontier = expand(frontier), set()
        for link in links:
            near, far = (link.target, link.source) if upward else (link.source, link.target)
            if depth is not None and level > depth:
                cut.add(near)
                continue
            previous = opened[near]
            step = Step(far, link, level, bool(link.possible or (previous and previous.possible)), previous)
            children[near].append(step)
            if far not in opened:
                opened[far] = step
                frontier.add(far)

    hit = hit_maker(graph, upward=upward)
    # Deepest first, so that each node finds its children built, with no recursion.
    nodes: dict[Key, Tree] = {}
    for key, first in reversed(opened.items()):
        below = tuple(
            nodes[step.key]
            if opened[step.key] is step
            else Tree(graph.store[step.key], hit(step), repeated=_opens(step, children, cut))
            for step in children.get(key, ())
        )
        nodes[key] = Tree(graph.store[key], first and hit(first), below, cut=key in cut)
    return nodes[key_of(root)]


def _opens(step: Step, children: Collection[Key], cut: Collection[Key]) -> bool:
    return step.key in children or step.key in cut
