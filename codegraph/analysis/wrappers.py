"""Keeps a decorator from joining all the functions that it wraps.

Its inner function possibly calls every one of them, so a walk through it would get from each to all. That
call is left out: whoever uses a decorated function names it. Only where the inner function is itself
called as a value, as from a registry, is that call taken on to what it wraps.

A `forwarding` method is left out in the same way: its users are linked to the member that they ask for.
"""

import functools

from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key
from codegraph.model import Reason, Trait
from codegraph.store.reads import Link


def users_past_wrappers(graph: Snapshot, links: list[Link]) -> list[Link]:
    """These links, for a walk from targets to sources."""
    links = _without_forwarding(graph, links)
    pending = _from_wrappers(graph, links)
    passed = set(pending)
    kept = [link for link in links if link not in passed] if passed else links

    @functools.cache
    def called_as_value(wrapper: Key) -> list[tuple[Link, bool]]:
        calls = [call for call in graph.users([wrapper], True) if call.reason == Reason.FLOW]
        graph.store.load(call.source for call in calls)
        return [(call, graph.is_local(graph.store[call.source])) for call in calls]

    for link in pending:
        for call, is_wrapper in called_as_value(link.source):
            if (spliced := call._replace(target=link.target)) not in passed:
                passed.add(spliced)
                (pending if is_wrapper else kept).append(spliced)
    return kept


def uses_past_wrappers(graph: Snapshot, links: list[Link]) -> list[Link]:
    """These links, for a walk from sources to targets."""
    links = _without_forwarding(graph, links)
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
    decorated = [link for link in flowing if symbols[link.target].decorators]
    wrappers = {key for key in {link.source for link in decorated} if graph.is_local(symbols[key])}
    calls = [link for link in decorated if link.source in wrappers]
    # A definition's own sites include its decorators, and a wrapper lies inside one of those.
    applied = (
        {end[:2] for end in graph.store.ends(source={link.target for link in calls})} if calls else set()
    )
    return [
        link
        for link in calls
        if any((link.target, outer) in applied for outer in graph.store.ancestors(link.source))
    ]


def _without_forwarding(graph: Snapshot, links: list[Link]) -> list[Link]:
    sources = graph.store.load(link.source for link in links if link.reason == Reason.FLOW)
    proxies = {key for key, symbol in sources.items() if Trait.FORWARDING in symbol.traits}
    return [x for x in links if x.source not in proxies or x.reason != Reason.FLOW] if proxies else links
