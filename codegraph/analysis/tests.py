"""Which tests reach which code. Nothing is run, so this is reach in the graph, not coverage.

Besides edges, a test reaches the set-up around it, and a symbol reaches what it carries. Both are possible.
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from codegraph.analysis.dispatch import closure
from codegraph.analysis.entries import carriers, is_called_from_outside
from codegraph.analysis.impact import users
from codegraph.analysis.kinds import CALLABLES, CALLS
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.relations import namesakes
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import Step, hits, walk
from codegraph.model import EdgeKind, Hit, Reason, Symbol, Trait
from codegraph.resolve.records import Key, symbol_key
from codegraph.results import Hits, ReachingTests
from codegraph.store.reads import Link, key_of

_RUN_NOTHING = frozenset({EdgeKind.IMPORTS, EdgeKind.OVERRIDES})


def tests(
    graph: Snapshot, subjects: Mapping[Key, Symbol], depth: int | None, possible: bool
) -> ReachingTests:
    """The test cases that reach these symbols. A subject that is a test case is a hit at depth 0."""
    spread = users(graph, subjects, possible)
    called: set[Key] = set()
    handed_over: set[Key] = set()

    def expand(keys: set[Key]) -> list[Link]:
        links = [x for x in spread(keys) if x.kind not in _RUN_NOTHING or x.target in graph.store.paths]
        called.update(link.target for link in links if link.kind in CALLS)
        handed_over.update(link.target for link in links if link.kind == EdgeKind.REFERENCES)
        return [*links, *_into_enclosed(graph, graph.store.load(keys))] if possible else links

    steps = walk(subjects, expand, upward=True, depth=depth)
    reached = {**graph.store.load(step.key for step in steps), **subjects}

    def hits_among(keys: set[Key]) -> list[Hit]:
        own = in_source_order(subjects[key] for key in keys & subjects.keys())
        found = hits(graph, [step for step in steps if step.key in keys], upward=True)
        return [*(Hit(symbol, symbol.file, symbol.line, depth=0) for symbol in own), *found]

    cases = hits_among({key for key, symbol in reached.items() if Trait.TEST in symbol.traits})

    def is_entry(key: Key, symbol: Symbol) -> bool:
        if is_called_from_outside(graph, key, symbol):
            return True
        is_uncalled = key not in called and Trait.PROPERTY not in symbol.traits
        return is_uncalled and (key in handed_over or graph.has_outside_base(symbol))

    entries = {
        key for key, s in reached.items() if s.kind in CALLABLES and not s.is_test and is_entry(key, s)
    }
    unresolved = namesakes(graph, subjects.values(), None)
    return ReachingTests(cases, unresolved, _commands(graph, cases), hits_among(entries))


def reach(graph: Snapshot, starts: Mapping[Key, Symbol], depth: int | None, possible: bool) -> Hits:
    """The production symbols that running these symbols can use."""

    def expand(keys: set[Key]) -> list[Link]:
        running = {key for key in keys if key in starts or not _is_production_module(graph, key)}
        links = [x for x in graph.outgoing(running, None, possible) if x.kind not in _RUN_NOTHING]
        return [*links, *_out_to_enclosed(graph, graph.store.load(running))] if possible else links

    steps: list[Step] = walk(starts, expand, upward=False, depth=depth)
    symbols = graph.store.load(step.key for step in steps)
    wanted = [step for step in steps if symbols[step.key].parent and not symbols[step.key].is_test]
    return Hits(hits(graph, wanted, upward=False))


def untested(graph: Snapshot) -> Hits:
    """The production functions and methods that no test code reaches, even possibly."""
    symbols = graph.store.symbols(is_test=[False])
    uses: dict[Key, list[Key]] = defaultdict(list)
    for source, target, kind, receiver in graph.store.uses():
        if kind not in _RUN_NOTHING and target not in graph.store.paths:
            uses[source] += [target, *graph.dispatch.targets(target, receiver)]
    for key, parent in carriers(graph, symbols).items():
        uses[parent].append(key)
    reached = closure(uses.keys() - symbols.keys(), uses)
    missed = [s for key, s in symbols.items() if key not in reached and s.kind in CALLABLES]
    concrete = (symbol for symbol in missed if Trait.ABSTRACT not in symbol.traits)
    return Hits(Hit(symbol, symbol.file, symbol.line, depth=0) for symbol in in_source_order(concrete))


def _is_production_module(graph: Snapshot, key: Key) -> bool:
    return key in graph.store.paths and not graph.store[key].is_test


def _into_enclosed(graph: Snapshot, symbols: Mapping[Key, Symbol]) -> list[Link]:
    """Links to these symbols from their carriers, and from the tests that they surround or set up."""
    links = [_enclosing(parent, key, symbols[key]) for key, parent in carriers(graph, symbols).items()]
    helpers = {key: s for key, s in symbols.items() if s.is_test and Trait.TEST not in s.traits}
    suites = {key: _suites(graph, helper) for key, helper in helpers.items()}
    cases = defaultdict(list)
    for key, case in graph.with_members({s for group in suites.values() for s in group}).items():
        for outer in graph.ancestors(case) if Trait.TEST in case.traits else ():
            cases[outer.id].append((key, case))
    for helper, group in suites.items():
        links += [_enclosing(key, helper, case) for suite in group for key, case in cases[suite.id]]
    return sorted(links)


def _suites(graph: Snapshot, helper: Symbol) -> list[Symbol]:
    """The symbols under which every test runs `helper`."""
    if Trait.FIXTURE not in helper.traits:
        return [helper]
    parent = graph.ancestors(helper)[0]
    if parent.parent or _holds_tests(graph, parent):
        return list(graph.store.load(closure([key_of(parent)], graph.dispatch.subtypes)).values())
    # A file of fixtures alone serves its folder.
    folder = posixpath.join(posixpath.dirname(parent.file), "")
    files = [key for key, path in graph.store.paths.items() if path.startswith(folder)]
    return [module for module in graph.store.load(files).values() if module.is_test]


def _holds_tests(graph: Snapshot, module: Symbol) -> bool:
    return bool(graph.store.with_trait(Trait.TEST, file=[key_of(module)]))


def _out_to_enclosed(graph: Snapshot, symbols: Mapping[Key, Symbol]) -> list[Link]:
    """The links of `_into_enclosed`, found from their sources."""
    members = graph.store.symbols(parent=symbols)
    links = [_enclosing(parent, key, members[key]) for key, parent in carriers(graph, members).items()]
    cases = {key: symbol for key, symbol in symbols.items() if Trait.TEST in symbol.traits}
    fixtures = graph.store.with_trait(Trait.FIXTURE) if cases else {}
    served = {key: {suite.id for suite in _suites(graph, fixture)} for key, fixture in fixtures.items()}
    for key, case in cases.items():
        around = {outer.id: key_of(outer) for outer in graph.ancestors(case)}
        set_up = [fixture for fixture, suites in served.items() if not suites.isdisjoint(around)]
        links += [_enclosing(key, helper, case) for helper in (*around.values(), *set_up)]
    return sorted(links)


def _enclosing(source: Key, target: Key, at: Symbol) -> Link:
    return Link(symbol_key(at.file), at.line, 1, source, target, EdgeKind.REFERENCES, True, Reason.ENCLOSED)


def _commands(graph: Snapshot, cases: Iterable[Hit]) -> Iterator[list[str]]:
    by_language = defaultdict(list)
    for case in in_source_order(hit.symbol for hit in cases):
        by_language[graph.index.language(case.file).name].append(case)
    for _, group in sorted(by_language.items()):
        language = graph.index.language(group[0].file)
        yield from language.test_commands(group, graph.index.config(language))
