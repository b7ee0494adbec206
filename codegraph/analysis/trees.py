"""Call trees, class hierarchies and render trees. A symbol is opened once, where it is nearest the root."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Annotated

import attrs

from codegraph.analysis.calls import along_calls
from codegraph.analysis.kinds import CALLS, HIERARCHY
from codegraph.analysis.lookup import find
from codegraph.analysis.parameters import MERMAID, TESTS, About, Depth, Exact, External, Name
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import Expand, Step, hit_maker
from codegraph.display import Drawable
from codegraph.ids import Key
from codegraph.model import Confidence, EdgeKind, Hit, Symbol, SymbolKind, Trait
from codegraph.store.reads import Link, key_of


@attrs.frozen
class Tree(Drawable):
    """A symbol and its neighbours, and theirs. `hit` cites the site, and is None at the root.

    A `repeated` symbol has its children elsewhere in the tree. A `cut` one has some beyond the depth.
    """

    symbol: Symbol
    hit: Hit | None = None
    children: tuple["Tree", ...] = ()
    repeated: bool = False
    cut: bool = False

    def walk(self) -> Iterator["Tree"]:
        """This node and all below it, each before its children."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(reversed(node.children))


_WHICH_WAY = "Which way to grow."
_OPTIONS = (TESTS, MERMAID)


@question(
    Topic.FOLLOW,
    "Flask.wsgi_app",
    "Flask.make_response --direction callers",
    title="Tree of {direction}",
    options=_OPTIONS,
)
def call_tree(
    graph: Snapshot,
    ref: Name,
    direction: Annotated[str, About(_WHICH_WAY, choices=("callees", "callers"))] = "callees",
    depth: Depth | None = 3,
    *,
    confidence: Exact = Confidence.POSSIBLE,
    external: External = False,
) -> Tree:
    """The tree of a symbol's callees or callers."""
    upward, possible = direction == "callers", confidence == Confidence.POSSIBLE
    expand = _branches(graph, CALLS, upward=upward, possible=possible, external=external)
    return _tree(graph, find(graph, ref), expand, upward=upward, depth=depth)


@question(
    Topic.FOLLOW, "Scaffold", "Flask --direction supertypes", title="Tree of {direction}", options=_OPTIONS
)
def type_tree(
    graph: Snapshot,
    ref: Name,
    direction: Annotated[str, About(_WHICH_WAY, choices=("subtypes", "supertypes"))] = "subtypes",
    depth: Depth | None = None,
) -> Tree:
    """The tree of a type's subtypes or supertypes."""
    upward = direction == "subtypes"
    expand = _branches(graph, HIERARCHY, upward=upward, possible=True, external=True)
    return _tree(graph, find(graph, ref), expand, upward=upward, depth=depth)


@question(Topic.FOLLOW, "App", "Button --direction rendered_by", options=_OPTIONS)
def render_tree(
    graph: Snapshot,
    ref: Name,
    direction: Annotated[str, About(_WHICH_WAY, choices=("renders", "rendered_by"))] = "renders",
    depth: Depth | None = 3,
    *,
    external: External = False,
) -> Tree:
    """The tree of what a component renders, or is rendered by."""
    upward = direction == "rendered_by"
    expand = _branches(graph, [EdgeKind.RENDERS], upward=upward, possible=True, external=external)
    return _tree(graph, find(graph, ref), expand, upward=upward, depth=depth)


def _branches(
    graph: Snapshot, kinds: Collection[str], *, upward: bool, possible: bool, external: bool
) -> Expand:
    """Follows the best link of `kinds` to each neighbour. A constructor stands in for its class."""

    def expand(keys: set[Key]) -> list[Link]:
        if kinds == CALLS:
            links = list(along_calls(graph, upward=upward, possible=possible)(keys))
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
        return [link._replace(source=_component_of(graph, link.source)) for link in links]
    return [
        link._replace(source=key)
        for key in keys
        for link in graph.outgoing(graph.with_members([graph.store[key]]), kinds, possible)
    ]


def _component_of(graph: Snapshot, key: Key) -> Key:
    """The nearest component around a symbol, or else the symbol."""
    around = [graph.store[key], *graph.ancestors(graph.store[key])]
    return next((key_of(symbol) for symbol in around if Trait.COMPONENT in symbol.traits), key)


def _tree(graph: Snapshot, root: Symbol, expand: Expand, *, upward: bool, depth: int | None) -> Tree:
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
        # A route's handler may be an outside name that no edge leads to, and so that the store lacks.
        nodes[key] = Tree(graph.store[key] if first else root, first and hit(first), below, cut=key in cut)
    return nodes[key_of(root)]


def _opens(step: Step, children: Collection[Key], cut: Collection[Key]) -> bool:
    return step.key in children or step.key in cut
