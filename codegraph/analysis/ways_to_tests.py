"""The links along which a test may run a symbol, and the condition that some of them have.

A method runs only on an object of its class, and an inner function only after the one around it. So a link
that merely may land on such a symbol has a guard: it holds for the tests that also reach that class or
function. This is rapid type analysis, done for each test.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from codegraph.analysis.dispatch import closure
from codegraph.analysis.enclosure import into_enclosed
from codegraph.analysis.entries import is_registered
from codegraph.analysis.impact import users
from codegraph.analysis.kinds import CALLABLES, CALLS, TYPES, VALUES
from codegraph.analysis.references import namesakes
from codegraph.analysis.requests_of_tests import RequestsOfTests
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, Reason, Symbol, SymbolKind, Trait
from codegraph.store.memory import lasting
from codegraph.store.reads import Link

RUN_NOTHING = frozenset({EdgeKind.IMPORTS, EdgeKind.OVERRIDES})
_DOTTED_END = re.compile(r"\w[.:](\w+)(?![\w.(])")
_OWNERS = frozenset({SymbolKind.CLASS, SymbolKind.STRUCT, SymbolKind.FUNCTION, *VALUES})
_GUARDED = frozenset({Reason.DISPATCH, Reason.FLOW, Reason.UNKNOWN_RECEIVER})


class Inflow(NamedTuple):
    """The `links` into one symbol, and their sources. The `guarded` hold for tests that reach the `guard`."""

    links: list[Link]
    unguarded: frozenset[Key]
    guarded: frozenset[Key]
    guard: Key


class WaysToTests:
    """Gives the links into some symbols. A signature or an override counts only for the `subjects`."""

    def __init__(self, graph: Snapshot, subjects: Collection[Key], possible: bool) -> None:
        self._graph, self._subjects, self._possible = graph, subjects, possible
        self._users, self._requests = users(graph, subjects, possible), RequestsOfTests(graph)
        self.memory = graph.memory

    def into(self, keys: Collection[Key]) -> dict[Key, Inflow]:
        """The links into each of these symbols. Later walks find them worked out."""
        known: dict[Key, Inflow] = self.memory.setdefault(("ways to tests", self._possible), {})
        # Evidence may change while the index does not, so its calls are not kept.
        observed = self._graph.observed.calls_into if self._possible else {}
        own = {key for key in keys if key in self._subjects}
        known.update(self._inflows({key for key in keys if key not in known and key not in own}))
        found = {key: known[key] for key in keys if key not in own} | self._inflows(own)
        for key in found.keys() & observed.keys():
            self._graph.store.load(link.source for link in observed[key])
            found[key] = self._inflow(key, [*found[key].links, *observed[key]])
        return found

    def _inflows(self, keys: set[Key]) -> dict[Key, Inflow]:
        links: dict[Key, list[Link]] = {key: [] for key in keys}
        for link in self._read(keys):
            links[link.target].append(link)
        return {key: self._inflow(key, each) for key, each in links.items()}

    def _inflow(self, key: Key, links: list[Link]) -> Inflow:
        guarded = frozenset([link.source for link in links if link.reason in _GUARDED])
        guard = (self._class_of(key) or self._function_around(key)) if guarded else 0
        unguarded = frozenset([link.source for link in links if not guard or link.reason not in _GUARDED])
        return Inflow(sorted(links), unguarded, guarded - unguarded, guard)

    def _read(self, keys: set[Key]) -> list[Link]:
        if not keys:
            return []
        graph = self._graph
        links = [link for link in self._users(keys) if not link.reason.startswith(Reason.OBSERVED)]
        graph.store.load(key for link in links for key in (link.source, link.target))
        links = list(filter(self._may_run, links))
        if not self._possible:
            return links
        symbols = graph.store.load(keys)
        return [
            *links,
            *into_enclosed(graph, symbols),
            *self._requests.into(keys),
            *self.from_unknown_receivers(symbols),
            *self._late_imports([key for key in keys & graph.store.paths.keys() if symbols[key].is_test]),
        ]

    def _late_imports(self, helpers: list[Key]) -> list[Link]:
        """A test that imports a helper's file in its own body does so to run it."""
        links = self._graph.store.links(target=helpers, kind=[EdgeKind.IMPORTS]) if helpers else []
        return [link for link in links if link.source != link.file]

    def _may_run(self, link: Link) -> bool:
        graph = self._graph
        if link.kind == EdgeKind.LINKS:
            # A test builds a URL to request it. Production code builds one for a page or a redirect.
            return graph.store[link.source].is_test
        if link.kind == EdgeKind.REFERENCES and link.target not in self._subjects:
            return not self._is_annotation(link)
        return link.kind not in RUN_NOTHING or link.target in graph.store.paths

    def _is_annotation(self, link: Link) -> bool:
        """A type in a signature runs nothing, unless a framework reads it to make the argument."""
        source, target = self._graph.store[link.source], self._graph.store[link.target]
        if target.kind not in TYPES or source.kind not in CALLABLES:
            return False
        if source.is_test or link.source in self._graph.started:
            return False
        is_default_value = re.search(rf"= ?{re.escape(target.name)}", source.signature)
        return target.name in source.signature and not is_default_value

    def from_unknown_receivers(self, symbols: Mapping[Key, Symbol]) -> Iterator[Link]:
        """A link to each method from the unresolved sites that may mean it. Each has its class as guard."""
        graph, methods = self._graph, defaultdict(list)
        language, is_in_use = graph.language, functools.cache(self._is_in_use)
        for key, symbol in symbols.items():
            if (
                symbol.kind is SymbolKind.METHOD
                and Trait.IMPLICIT not in symbol.traits
                and self._class_of(key)
            ):
                methods[symbol.name, language(symbol.file).name].append(key)
        sites = namesakes(graph, [symbols[keys[0]] for keys in methods.values()], None) if methods else []
        telling = set(filter(self._is_telling, {site.name for site in sites}))
        first = {(x.source, x.name, x.kind): x for x in reversed(sites) if x.name in telling}

        @functools.cache
        def run_by(name: str, language: str, is_call: bool) -> list[Key]:
            named = [k for k in methods[name, language] if is_call or Trait.PROPERTY in symbols[k].traits]
            return [key for key in named if is_in_use(self._class_of(key))]

        for site in first.values():
            if keys := run_by(site.name, language(site.file).name, site.kind in CALLS):
                place = symbol_key(site.file), site.line, site.column, symbol_key(site.source)
                yield from [Link(*place, key, site.kind, True, Reason.UNKNOWN_RECEIVER) for key in keys]

    def _is_in_use(self, owner: Key) -> bool:
        return bool(self._graph.users([owner], True)) or self._is_loaded(self._graph.store[owner])

    def _is_telling(self, name: str) -> bool:
        """Whether calls of a name mostly mean ours. An unknown receiver of `get` is likely a library's."""
        store = self._graph.store
        if name not in self.outside_members:
            return True
        theirs, ours = (
            sum(store.count("edges", "kind", target=keys, kind=[EdgeKind.CALLS], possible=[False]).values())
            for keys in (self.outside_members[name], store.symbols(name=[name], kind=[SymbolKind.METHOD]))
        )
        return ours >= theirs

    @lasting
    def outside_members(self) -> dict[str, list[Key]]:
        """The outside functions and methods that the repository calls, by their last name."""
        members = defaultdict(list)
        for key, name in self._graph.store.external_names(kind=[EdgeKind.CALLS], possible=[False]).items():
            members[name.rpartition(".")[2]].append(key)
        return dict(members)

    def is_made_unseen(self, guard: Key) -> bool:
        """Whether a class or a subclass is loaded by a framework or by name, or is never seen in use."""
        graph = self._graph
        known: dict[Key, bool] = self.memory.setdefault("made unseen", {})
        if guard not in known:
            family = graph.store.load(closure([guard], graph.dispatch.subtypes))
            known[guard] = graph.store[guard].kind in TYPES and any(
                self._is_loaded(symbol) or not (symbol.is_test or graph.users([key], True))
                for key, symbol in family.items()
            )
        return known[guard]

    def _is_loaded(self, owner: Symbol) -> bool:
        return is_registered(owner) or owner.name in self._ends_of_dotted_names

    @lasting
    def _ends_of_dotted_names(self) -> set[str]:
        return {name for _, text in self._graph.texts.holding("") for name in _DOTTED_END.findall(text)}

    def _class_of(self, key: Key) -> Key:
        """A method's class, or the object or constructor function that stands for one."""
        store = self._graph.store
        parent = store.parent(key) or 0
        return parent if store[key].kind is SymbolKind.METHOD and store[parent].kind in _OWNERS else 0

    def _function_around(self, key: Key) -> Key:
        store = self._graph.store
        parent = store.parent(key) or 0
        return parent if self._graph.is_local(store[key]) and store[parent].kind in CALLABLES else 0
