"""Possible links with no edge behind them: from a test to its set-up, and to what a symbol carries."""

import posixpath
from collections import defaultdict
from collections.abc import Mapping

from codegraph.analysis.dispatch import closure
from codegraph.analysis.entries import carriers, is_test_case
from codegraph.analysis.inherited_tests import heirs, inherited_cases
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key
from codegraph.model import EdgeKind, Reason, Symbol, SymbolKind, Trait
from codegraph.store.reads import Link


def into_enclosed(graph: Snapshot, symbols: Mapping[Key, Symbol]) -> list[Link]:
    """Links to these symbols from their carriers, and from the tests that they surround or set up."""
    links = [_link(graph, parent, key, key) for key, parent in carriers(graph, symbols).items()]
    helpers = [key for key, s in symbols.items() if s.is_test and not is_test_case(s)]
    suites = {helper: _suites(graph, helper) for helper in helpers}
    cases = _cases_under(graph, {suite for group in suites.values() for suite in group})
    for helper, group in suites.items():
        links += [_link(graph, case, helper, case) for suite in group for case in cases.get(suite, ())]
    return sorted(links)


def out_to_enclosed(graph: Snapshot, symbols: Mapping[Key, Symbol]) -> list[Link]:
    """The links of `into_enclosed`, found from their sources."""
    members = graph.store.symbols(parent=symbols)
    links = [_link(graph, parent, key, key) for key, parent in carriers(graph, members).items()]
    cases = [key for key, symbol in symbols.items() if is_test_case(symbol)]
    fixtures = defaultdict(list)
    for fixture in graph.store.with_trait(Trait.FIXTURE) if cases else ():
        for suite in _suites(graph, fixture):
            fixtures[suite].append(fixture)
    for case in cases:
        for suite in (*graph.store.ancestors(case), *heirs(graph, case)):
            links += [_link(graph, case, helper, case) for helper in (suite, *fixtures.get(suite, ()))]
    return sorted(links)


def _suites(graph: Snapshot, helper: Key) -> set[Key]:
    """The symbols under which every test runs `helper`."""
    parent = graph.store.parent(helper)
    if parent is None or Trait.FIXTURE not in graph.store[helper].traits:
        return {helper}
    if graph.store[parent].kind is not SymbolKind.MODULE or graph.store.with_trait(Trait.TEST, file=[parent]):
        return closure([parent], graph.dispatch.subtypes)
    # A file of fixtures alone serves its folder.
    folder = posixpath.join(posixpath.dirname(graph.store[parent].file), "")
    files = [key for key, path in graph.store.paths.items() if path.startswith(folder)]
    return {key for key, module in graph.store.load(files).items() if module.is_test}


def _cases_under(graph: Snapshot, suites: set[Key]) -> dict[Key, list[Key]]:
    known: dict[Key, Mapping[Key, list[Key]]] = graph.memory.setdefault("cases", {})
    files = {suite: graph.store.file(suite) for suite in graph.store.load(suites)}
    unread: dict[Key, dict[Key, list[Key]]] = {file: {} for file in files.values() if file not in known}
    for case, symbol in graph.store.with_trait(Trait.TEST, file=unread).items():
        for suite in graph.store.ancestors(case) if is_test_case(symbol) else ():
            unread[graph.store.file(case)].setdefault(suite, []).append(case)
    known.update(unread)
    return {
        suite: [
            *known[file].get(suite, ()),
            *(inherited_cases(graph, suite) if suite in graph.dispatch.bases else ()),
        ]
        for suite, file in files.items()
    }


def _link(graph: Snapshot, source: Key, target: Key, at: Key) -> Link:
    line = graph.store[at].line
    return Link(graph.store.file(at), line, 1, source, target, EdgeKind.REFERENCES, True, Reason.ENCLOSED)
