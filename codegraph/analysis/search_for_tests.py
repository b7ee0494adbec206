"""The walk from some symbols up to the tests that may run them, and the gaps through which others might."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple

from codegraph.analysis import inherited_tests
from codegraph.analysis.enclosure import into_enclosed
from codegraph.analysis.entries import is_called_from_outside, is_test_case
from codegraph.analysis.impact import users
from codegraph.analysis.kinds import CALLABLES, CALLS, TYPES
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.mentions import lines_with
from codegraph.analysis.references import namesakes
from codegraph.analysis.requests_of_tests import RequestsOfTests
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import hits, walk
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, Hit, Reason, Symbol, SymbolKind, Trait, Unresolved
from codegraph.store.reads import Link

RUN_NOTHING = frozenset({EdgeKind.IMPORTS, EdgeKind.OVERRIDES})


class Gaps(NamedTuple):
    """Where a test could join the way to the subject with no edge to show for it, and each cause in words."""

    unresolved: list[Unresolved]
    entries: set[Key]
    causes: tuple[str, ...]


class TestSearch:
    """The walk, with hits and gaps worked out only on demand."""

    def __init__(
        self,
        graph: Snapshot,
        subjects: Mapping[Key, Symbol],
        depth: int | None,
        possible: bool,
        budget: int | None = None,
    ) -> None:
        self._graph, self._subjects, self._possible = graph, subjects, possible
        self._users, self._requests = users(graph, subjects, possible), RequestsOfTests(graph)
        self._links: list[Link] = []
        self._steps = walk(subjects, self._noting, upward=True, depth=depth, budget=budget)
        self.cut = budget is not None and len(self._steps) > budget
        self._is_shallow = any(
            step.depth == depth and not graph.store[step.key].is_test for step in self._steps
        )
        self._reached = {**graph.store.load(step.key for step in self._steps), **subjects}
        self.cases = {key for key, symbol in self._reached.items() if is_test_case(symbol)}

    def hits(self, keys: set[Key], limit: int | None = None) -> list[Hit]:
        """The first hits for these symbols."""
        own = in_source_order(self._subjects[key] for key in keys & self._subjects.keys())
        found = hits(
            self._graph, [step for step in self._steps if step.key in keys], upward=True, limit=limit
        )
        return [*(Hit(symbol, symbol.file, symbol.line, depth=0) for symbol in own), *found][:limit]

    def idle_suites(self) -> dict[str, set[Key]]:
        """For each inherited case, by id, the classes in which it does not reach the subject."""
        inherited = [case for case in self.cases if inherited_tests.heirs(self._graph, case)]
        uses = defaultdict(list)
        for link in self._links if inherited else ():
            uses[link.source].append(link.target)
        return {
            self._reached[case].id: inherited_tests.idle_suites(self._graph, case, uses, self._subjects)
            for case in inherited
        }

    @cached_property
    def gaps(self) -> Gaps:
        """The gaps that could add a test. If every test is named already, there are none."""
        graph = self._graph
        unresolved = namesakes(graph, self._subjects.values(), None)
        if len(self.cases) == len(graph.test_cases) > 0:
            return Gaps(unresolved, set(), ())
        production = {key: symbol for key, symbol in self._reached.items() if not symbol.is_test}
        unresolved += self._unresolved_on_the_way(production)
        entries, unnamed = self._dead_ends(production)
        causes = []
        if unresolved:
            site = unresolved[0]
            causes.append(
                f"the use of {site.name} at {site.file}:{site.line} is unresolved{_more(unresolved)}"
            )
        if entries:
            first = in_source_order(production[key] for key in entries)[0]
            causes.append(f"code outside the repository calls {first.id}{_more(entries)}")
        if not causes and (mention := self._first_mention(unnamed)):
            causes.append(mention)
        if self._is_shallow:
            causes.append("the search stops at the depth that was asked for")
        return Gaps(
            unresolved, entries, tuple([f"The tests are a lower bound: {cause}." for cause in causes])
        )

    def _first_mention(self, unnamed: Collection[Key]) -> str:
        """Where text spells a lone subject, or a function on the way that no code names."""
        own = (
            [key for key, symbol in self._subjects.items() if symbol.parent]
            if len(self._subjects) == 1
            else []
        )
        for name in dict.fromkeys(self._reached[key].name for key in (*own, *sorted(unnamed))):
            for path, line, _ in lines_with(self._graph, name):
                return f"{name} is mentioned at {path}:{line}, in text that gives no edge"
        return ""

    def _noting(self, keys: set[Key]) -> list[Link]:
        links = self._expand(keys)
        self._links += links
        return links

    def _expand(self, keys: set[Key]) -> list[Link]:
        graph = self._graph
        links = self._users(keys)
        graph.store.load(key for link in links for key in (link.source, link.target))
        links = list(filter(self._may_run, links))
        if not self._possible:
            return links
        return [*links, *into_enclosed(graph, graph.store.load(keys)), *self._requests.into(keys)]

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
        # After `=`, the class is a default value.
        return target.name in source.signature and not re.search(
            rf"= ?{re.escape(target.name)}", source.signature
        )

    def _unresolved_on_the_way(self, production: Mapping[Key, Symbol]) -> list[Unresolved]:
        """The unresolved sites with the name of a member on the way, if further tests reach any of them."""
        members = [
            symbol
            for key, symbol in production.items()
            if symbol.kind is SymbolKind.METHOD
            and key not in self._subjects
            and Trait.IMPLICIT not in symbol.traits
        ]
        sites = [
            site
            for site in namesakes(self._graph, members, None)
            if symbol_key(site.source) not in self._reached
        ]
        frontier = {symbol_key(site.source) for site in sites}
        seen = {*self._reached, *frontier}
        while frontier:
            if not frontier.isdisjoint(self._graph.test_cases):
                return sites
            frontier = {link.source for link in self._expand(frontier)} - seen
            seen |= frontier
        return []

    def _dead_ends(self, production: Mapping[Key, Symbol]) -> tuple[set[Key], set[Key]]:
        """The functions on the way that outside code calls, and those that nothing is seen to call."""
        graph = self._graph
        called = {link.target for link in self._links if link.kind in CALLS or link.kind == EdgeKind.LINKS}
        used = {link.target for link in self._links if link.reason != Reason.ENCLOSED}
        entries: set[Key] = set()
        unnamed: set[Key] = set()
        for key, symbol in production.items():
            is_run = key in called or (Trait.PROPERTY in symbol.traits and key in used)
            if key in graph.started:
                entries.add(key)
            elif (
                symbol.kind in CALLABLES and not is_run and (symbol.decorators or not graph.is_local(symbol))
            ):
                is_known_outside = key in used or graph.store.parent(key) in graph.known_outside
                (entries if is_known_outside or is_called_from_outside(graph, key, symbol) else unnamed).add(
                    key
                )
        return entries, unnamed


def _more(found: Collection[object]) -> str:
    return f" (and {len(found) - 1} more)" if len(found) > 1 else ""
