"""The best call chain between two symbols, across interfaces and callbacks.

Chains are ranked: exact before possible, then with fewer crossings between a workspace's members, then
shorter, then with less test code, then with fewer possible calls, then by where their calls stand.
"""

from collections import defaultdict

from codegraph.analysis.calls import along_calls, callers
from codegraph.analysis.lookup import find
from codegraph.analysis.parameters import MERMAID, Exact, Goal, Name
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import Step, hit_maker
from codegraph.ids import Key
from codegraph.model import Confidence, Hit, Symbol
from codegraph.results import Hits
from codegraph.store.reads import key_of

_Rank = tuple[int, int, tuple[tuple[str, int, int, str], ...]]


class CallChain(Hits):
    """A hit for the first symbol at its definition, then one for each callee at its call."""


@question(
    Topic.FOLLOW,
    "Flask.wsgi_app Flask.make_response",
    title="Call chain from {symbol} to {goal}",
    options=(MERMAID,),
)
def path(graph: Snapshot, a: Name, b: Goal, *, confidence: Exact = Confidence.POSSIBLE) -> CallChain:
    """The best call chain from one symbol to another.

    An exact chain beats a possible one, then the shorter wins, then the one with less test code. With no
    chain, the answer is empty.
    """
    start, goal = find(graph, a), find(graph, b)
    first = Hit(start, start.file, start.line, depth=0)
    if start == goal:
        return CallChain([first])
    step = _search(graph, start, goal, False)
    if not step and confidence == Confidence.POSSIBLE:
        step = _search(graph, start, goal, True)
    hops, hit = [], hit_maker(graph, upward=False)
    while step:
        hops.append(hit(step))
        step = step.previous
    return CallChain([first, *reversed(hops)]) if hops else CallChain([], callers(graph, goal).unresolved)


def _search(graph: Snapshot, start: Symbol, goal: Symbol, possible: bool) -> Step | None:
    """Settles symbols in rounds, by the crossings and the length of their chains."""
    expand = along_calls(graph, upward=False, possible=possible)
    rounds: dict[tuple[int, int], dict[Key, tuple[_Rank, Step | None]]] = defaultdict(dict)
    rounds[0, 0][key_of(start)] = ((0, 0, ()), None)
    settled: set[Key] = set()
    while rounds:
        crossings, depth = min(rounds)
        frontier = {key: best for key, best in rounds.pop((crossings, depth)).items() if key not in settled}
        if key_of(goal) in frontier:
            return frontier[key_of(goal)][1]
        settled.update(frontier)
        links = [link for link in expand(set(frontier)) if link.target not in settled]
        callees = graph.store.load(link.target for link in links)
        for link in links:
            (tests, guesses, sites), previous = frontier[link.source]
            file, callee = graph.store.paths[link.file], callees[link.target]
            rank = (tests + callee.is_test, guesses + link.possible, (*sites, (file, *link[1:3], callee.id)))
            reached = rounds[crossings + _crosses(graph, file, callee.file), depth + 1]
            if link.target not in reached or rank < reached[link.target][0]:
                reached[link.target] = (rank, Step(link.target, link, depth + 1, rank[1] > 0, previous))
    return None


def _crosses(graph: Snapshot, file: str, other: str) -> bool:
    return bool(graph.index.members) and file.partition("/")[0] != other.partition("/")[0]
