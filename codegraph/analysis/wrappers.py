"""Keeps a decorator from joining all the functions that it wraps.

Its inner function possibly calls every one of them, so a walk through it would get from each to all. That
call is left out: whoever uses a decorated function names it. Only where the inner function is itself
called as a value, as from a registry, is that call taken on to what it wraps.
"""

from codegraph.analysis.snapshot import Snapshot
from codegraph.model import Reason
from codegraph.store.reads import Link


def users_past_wrappers(graph: Snapshot, links: list[Link]) -> list[Link]:
    """These links, for a walk from targets to sources."""
    pending = _from_wrappers(graph, links)
    passed = set(pending)
    kept = [link for link in links if link not in passed] if passed else links
    for link in pending:
        for call in graph.users([link.source], True):
            spliced = call._replace(target=link.target)
            if call.reason == Reason.FLOW and spliced not in passed:
                passed.add(spliced)
                (pending if graph.is_local(graph.store[call.source]) else kept).append(spliced)
    return kept


def uses_past_wrappers(graph: Snapshot, links: list[Link]) -> list[Link]:
    """These links, for a walk from sources to targets."""
    passed = set(_from_wrappers(graph, links))
    kept = [link for link in links if link not in passed] if passed else links
    calls = [link for link in kept if link.reason == Reason.FLOW and graph.is_local(graph.store[link.target])]
    wrapped = _from_wrappers(
        graph, graph.store.links(source={call.target for call in calls}, reason=[Reason.FLOW])
    )
    return kept + [
        call._replace(target=x.target) for x in wrapped for call in calls if call.target == x.source
    ]


def _from_wrappers(graph: Snapshot, links: list[Link]) -> list[Link]:
    flowing = [link for link in links if link.reason == Reason.FLOW]
    symbols = graph.store.load(key for link in flowing for key in (link.source, link.target))
    return [x for x in flowing if symbols[x.target].decorators and graph.is_local(symbols[x.source])]
