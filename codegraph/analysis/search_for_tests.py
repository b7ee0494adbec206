"""The walk from some symbols up to the tests that may run them, and the gaps through which others might."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple

from codegraph.analysis import inherited_tests
from codegraph.analysis.dispatch import closure
from codegraph.analysis.entries import is_called_from_outside, is_test_case
from codegraph.analysis.guarded_reach import GuardedReach
from codegraph.analysis.kinds import CALLABLES, CALLS, VALUES
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.mentions import lines_with
from codegraph.analysis.references import namesakes
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import hits, walk_grouped
from codegraph.analysis.ways_to_tests import Inflow, WaysToTests
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, Hit, Reason, Symbol, SymbolKind, Trait, Unresolved
from codegraph.store.reads import Link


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
        self._graph, self._subjects = graph, subjects
        self._ways = WaysToTests(graph, subjects, possible)
        self._inflows: dict[Key, Inflow] = {}
        self._steps = walk_grouped(subjects, self._noting, upward=True, depth=depth, budget=budget)
        self.cut = budget is not None and len(self._steps) > budget
        self._is_shallow = any(
            step.depth == depth and not graph.store[step.key].is_test for step in self._steps
        )
        self._reached = {**graph.store.load(step.key for step in self._steps), **subjects}
        self.cases = self._past_guards({key for key, symbol in self._reached.items() if is_test_case(symbol)})

    def _past_guards(self, cases: set[Key]) -> set[Key]:
        """The cases that get to a subject with no guard closed. A walk that was cut cannot open any.

        One that stops at a depth takes them all as open, since telling needs the walk that it was spared.
        """
        if self._is_shallow:
            return cases
        unguarded = closure(self._subjects, {key: each.unguarded for key, each in self._inflows.items()})
        if self.cut or cases <= unguarded:
            return cases & unguarded
        borders = [each for key, each in self._inflows.items() if each.guarded and key in unguarded]
        return (cases & unguarded) | GuardedReach(self._graph).among(cases - unguarded, borders)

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
        helpers = [key for key, each in self._inflows.items() if each.links and self._reached[key].is_test]
        on_the_way, uses = {*inherited, *helpers}, defaultdict(list)
        for key, inflow in self._inflows.items() if inherited else ():
            for source in (inflow.unguarded & on_the_way) | (inflow.guarded & on_the_way):
                uses[source].append(key)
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
            place = f"{site.file}:{site.line}"
            causes.append(f"the use of {site.name} at {place} is unresolved{_more(unresolved)}")
        if entries:
            first = in_source_order(production[key] for key in entries)[0]
            causes.append(f"code outside the repository calls {first.id}{_more(entries)}")
        if not causes and (cause := self._first_weak_cause(production, unnamed)):
            causes.append(cause)
        if self._is_shallow:
            causes.append("the search stops at the depth that was asked for")
        return Gaps(unresolved, entries, tuple([f"The tests are a lower bound: {each}." for each in causes]))

    def _first_weak_cause(self, production: Mapping[Key, Symbol], unnamed: Collection[Key]) -> str:
        return self._first_mention(unnamed) or self._first_on_loading() or self._first_stand_in(production)

    def _first_stand_in(self, production: Mapping[Key, Symbol]) -> str:
        """A method such as `read` or `loads` that only tests call, on an object that production makes."""
        graph, named = self._graph, self._ways.outside_members
        for key, symbol in sorted(production.items(), key=lambda pair: pair[1].id):
            exact_users = (link.source for link in self._links_into(key) if not link.possible)
            if (
                symbol.kind is SymbolKind.METHOD
                and symbol.name in named
                and production.keys().isdisjoint(exact_users)
            ):
                users = graph.users([symbol_key(symbol.parent or "")], True)
                makers = graph.store.load(link.source for link in users if link.kind in CALLS)
                if not all(maker.is_test for maker in makers.values()):
                    return f"{symbol.id} has the name of a library's method, so a library may call it"
        return ""

    def _first_mention(self, unnamed: Collection[Key]) -> str:
        """Where text spells a lone subject, or a function on the way that no code names."""
        own = [key for key, symbol in self._subjects.items() if symbol.parent and len(self._subjects) == 1]
        symbols = [self._reached[key] for key in (*own, *sorted(unnamed))]
        # All of an outlined file counts as text, even a symbol's own declaration.
        declared = {(symbol.name, symbol.file, symbol.line) for symbol in symbols}
        for name in dict.fromkeys(symbol.name for symbol in symbols):
            for path, line, _ in lines_with(self._graph, name):
                if (name, path, line) not in declared:
                    return f"{name} is mentioned at {path}:{line}, in text that gives no edge"
        return ""

    def _first_on_loading(self) -> str:
        """A call on the way that top-level code makes, unless it is a script's, which no test loads."""
        loaded = {
            key
            for key, symbol in self._reached.items()
            if symbol.kind in (SymbolKind.MODULE, *VALUES) and Trait.ENTRY not in symbol.traits
            if not self._links_into(key)
        }
        places = [
            (self._graph.store.paths[link.file], link.line)
            for inflow in self._inflows.values()
            for link in inflow.links
            if link.source in loaded and link.kind in CALLS
        ]
        return "it runs when {}:{} is loaded, for any test".format(*min(places)) if places else ""

    def _noting(self, keys: set[Key]) -> dict[Key, list[Link]]:
        self._inflows |= (found := self._ways.into(keys))
        return {key: inflow.links for key, inflow in found.items()}

    def _links_into(self, key: Key) -> list[Link]:
        return self._inflows[key].links if key in self._inflows else []

    def _unresolved_on_the_way(self, production: Mapping[Key, Symbol]) -> list[Unresolved]:
        """The unresolved sites with the name of a member on the way, if further tests reach any of them."""
        members = [
            symbol
            for key, symbol in production.items()
            if symbol.kind is SymbolKind.METHOD and key not in self._subjects
            if Trait.IMPLICIT not in symbol.traits
        ]
        sites = namesakes(self._graph, members, None)
        reached = {symbol.id for symbol in self._reached.values()}
        sites = [site for site in sites if site.source not in reached]
        frontier = set(map(symbol_key, {site.source for site in sites}))
        seen = {*self._reached, *frontier}
        while frontier:
            if not frontier.isdisjoint(self._graph.test_cases):
                return sites
            inflows = self._ways.into(frontier).values()
            frontier = set[Key]().union(*[each.unguarded | each.guarded for each in inflows]) - seen
            seen |= frontier
        return []

    def _dead_ends(self, production: Mapping[Key, Symbol]) -> tuple[set[Key], set[Key]]:
        """The functions on the way that outside code calls, and those that nothing is seen to call.

        A hook is no gap if the graph shows what makes its class, since the tests of that are named.
        """
        graph, is_made_unseen = self._graph, self._ways.is_made_unseen
        entries, unnamed = production.keys() & graph.started, set()
        for key, symbol in production.items():
            if symbol.kind not in CALLABLES or any(map(_is_seen_call, self._links_into(key))):
                continue
            links = [link for link in self._links_into(key) if link.reason != Reason.UNKNOWN_RECEIVER]
            carriers = [link.source for link in links if link.reason == Reason.ENCLOSED]
            is_used = len(carriers) < len(links)
            if (is_used and Trait.PROPERTY in symbol.traits) or (
                graph.is_local(symbol) and not symbol.decorators
            ):
                continue
            if (
                carriers
                and self.cases
                and symbol.kind is SymbolKind.METHOD
                and not is_made_unseen(carriers[-1])
            ):
                continue
            is_handed_out = is_used or graph.store.parent(key) in graph.known_outside
            if is_handed_out or is_called_from_outside(graph, key, symbol):
                entries.add(key)
            else:
                unnamed.add(key)
        return entries, unnamed


def _is_seen_call(link: Link) -> bool:
    return (link.kind in CALLS or link.kind == EdgeKind.LINKS) and link.reason != Reason.UNKNOWN_RECEIVER


def _more(found: Collection[object]) -> str:
    return f" (and {len(found) - 1} more)" if len(found) > 1 else ""
