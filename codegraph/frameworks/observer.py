"""Running framework rules on one file's sites, and giving the inline functions that they name a symbol."""

from __future__ import annotations

import functools
from bisect import bisect
from collections import Counter
from collections.abc import Container, Sequence
from operator import itemgetter

from codegraph.frameworks import loops, matching, tracing
from codegraph.frameworks.matching import Concern
from codegraph.frameworks.tracing import Node, Tracer
from codegraph.frameworks.uses import RuleContext, SubjectUse, TracedUse
from codegraph.ids import Key, symbol_id, symbol_key
from codegraph.model import EdgeKind, SymbolKind, Trait
from codegraph.plugin import terms
from codegraph.plugin.facts import NOTED, Closure, Definition, Site, Uses
from codegraph.plugin.findings import Claim, Finding, Routing
from codegraph.plugin.framework import Framework
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.records import Resolution
from codegraph.resolve.engine.unit import Decl

_Spot = tuple[Key, int, int]
"""The source, line and column of a row."""

_NAMING = (EdgeKind.CALLS, EdgeKind.EXTENDS, EdgeKind.IMPLEMENTS)
_spot = itemgetter(0, 3, 4)


class Observer:
    """Collects one file's findings."""

    def __init__(self, frame: Frame, uses: Uses, resolution: Resolution) -> None:
        self._frame, self._uses, self._resolution = frame, uses, resolution
        self._observed: set[terms.Ref] = set()
        self._closures = {closure.term: closure for closure in uses.closures}
        self._named: dict[terms.Ref, tuple[Closure, Definition]] = {}
        self._repeats = Counter[str]()
        self._tracer = Tracer(frame)

    def observe(self, site: Site, concerns: Sequence[Concern], use_type: type[TracedUse] = TracedUse) -> None:
        """Show a site to the rules that it concerns. A rule that fails costs its own findings alone."""
        program, path = self._frame.program, self._frame.unit.path
        # Kept on `self`, it would close a cycle that holds the file's rows, and workers do not collect.
        around = functools.partial(self._around, site)
        context = RuleContext(self._tracer, symbol_id(path, site.owner), self._name_inline, around=around)
        if not all(concern.tentative for concern in concerns):
            self._observed.add(site.term)
        for framework, rule, name, tentative in concerns:
            if self._is_unused(framework) if tentative else name and self._is_implementation(site):
                continue
            try:
                nodes = loops.rounds(self._tracer, Node(self._frame.unit.decl(site.term)))
                uses = [use_type(context, node, name, tentative) for node in nodes]
                claims = dict.fromkeys([claim for use in uses for claim in rule(use)])
            except Exception as error:
                program.memo.abandon()
                cause = f"{type(error).__name__}: {error}"
                self._resolution.problems.append(
                    f"the {framework.name} rule for {name or site.name} failed at line {site.line}: {cause}"
                )
            else:
                self._resolution.findings += [
                    Finding(
                        claim,
                        framework.name,
                        path,
                        self._owner(site, claim),
                        site.line,
                        site.column,
                        tentative,
                    )
                    for claim in claims
                ]

    def _around(self, site: Site) -> list[Node]:
        place = site.line, site.column
        calls = [call for closure, call in self._callbacks if closure.start <= place <= closure.end]
        return [Node(self._frame.unit.decl(call)) for call in calls]

    @functools.cached_property
    def _callbacks(self) -> list[tuple[Closure, terms.Ref]]:
        """Each inline function that is an argument, with its call, in the order of the source."""
        table = self._frame.unit.terms
        given = [(each, call) for call in terms.refs_of(table, terms.Call) for each in table[call].arguments]
        pairs = [(self._closures[each], call) for each, call in given if each in self._closures]
        return sorted(pairs, key=lambda pair: pair[0].start)

    def _owner(self, site: Site, claim: Claim) -> str:
        """Routers are set up in the order of a function or a file, whatever variables take the results."""
        unit, owner = self._frame.unit, site.owner
        if isinstance(claim, Routing) and owner in tracing.outline(self._frame.program, unit).variables:
            owner = owner.rpartition(".")[0]
        return symbol_id(unit.path, owner)

    def finish(self) -> None:
        """Run the rules that no resolved call leads to, then give inline functions their rows."""
        program, unit = self._frame.program, self._frame.unit
        known = matching.watchlist(program, unit.language)
        if concerns := [concern for matches, concern in known.conventions if matches(unit.path)]:
            self.observe(Site(NOTED, unit.facts.exports, "", "", 0, 0), concerns, SubjectUse)
        for decl in map(unit.decl, self._uses.types if known.subclasses else ()):
            if type(decl.term) is terms.Type and (concerns := matching.subclass_concerns(program, decl)):
                line, column = self._first_sites.get(decl.term.symbol, (0, 0))
                self.observe(Site(NOTED, decl.ref, decl.term.symbol, "", line, column), concerns, SubjectUse)
        for site in self._sites_named(known.any_receiver):
            if site.term not in self._observed and self._is_method_call(site):
                self.observe(site, known.any_receiver[site.name])
        for site in self._uses.sites if known.literals else ():
            if site.kind == NOTED and type(table := unit.terms[site.term]) is terms.Collection:
                concerns = [concern for concern in known.literals if concern.name in table.keys]
                if concerns:
                    self.observe(site, concerns)
        # Only a file that has such a name depends on what declares it. An update finds those with a new one.
        declared = functools.partial(matching.declared_concerns, program, unit.language)
        for site in self._sites_named(program.memo.untracked(declared)):
            if site.kind in _NAMING:
                self.observe(site, declared()[site.name])
        self._resolution.problems += sorted(self._tracer.problems)
        self._adopt_rows()

    def _sites_named(self, names: Container[str]) -> list[Site]:
        return [site for site in self._uses.sites if site.name in names] if names else []

    @functools.cached_property
    def _first_sites(self) -> dict[str, tuple[int, int]]:
        """Where each class names its first base."""
        bases = [site for site in self._uses.sites if site.kind in (EdgeKind.EXTENDS, EdgeKind.IMPLEMENTS)]
        return {site.owner: (site.line, site.column) for site in reversed(bases)}

    def _is_method_call(self, site: Site) -> bool:
        table = self._frame.unit.terms
        return type(call := table[site.term]) is terms.Call and type(table[call.callee]) is terms.Member

    def _adopt_rows(self) -> None:
        """Hand each named inline function the rows of the sites inside it."""
        if not self._named:
            return
        resolution, unit = self._resolution, self._frame.unit
        resolution.symbols = [definition for _, definition in self._named.values()]
        for closure, definition in self._named.values():
            outer, inner = unit.keys[closure.owner], unit.keys[definition.id]
            resolution.parents.append((inner, outer))
            resolution.edges.append((outer, inner, EdgeKind.REFERENCES.value, *closure.start, 0, "", 0, 0))
        edges, unresolved = ([*map(_spot, rows)] for rows in (resolution.edges, resolution.unresolved))
        waiting = [(site.source, site.line, site.column) for site in resolution.open_sites]
        found = [(symbol_key(each.owner), each.line, each.column) for each in resolution.findings]
        owners = self._inline_owners(sorted({*edges, *unresolved, *waiting, *found}))
        for index, spot in enumerate(edges):
            if spot in owners:
                resolution.edges[index] = unit.keys[owners[spot]], *resolution.edges[index][1:]
        for index, spot in enumerate(unresolved):
            if spot in owners:
                resolution.unresolved[index] = unit.keys[owners[spot]], *resolution.unresolved[index][1:]
        for site, spot in zip(resolution.open_sites, waiting, strict=True):
            site.source = unit.keys[owners[spot]] if spot in owners else site.source
        for finding, spot in zip(resolution.findings, found, strict=True):
            finding.owner = symbol_id(unit.path, owners[spot]) if spot in owners else finding.owner

    def _inline_owners(self, spots: list[_Spot]) -> dict[_Spot, str]:
        """The innermost named inline function around each of these sorted spots that lies in one."""
        owners: dict[_Spot, str] = {}
        for closure, definition in sorted(self._named.values(), key=lambda pair: pair[0].start):
            outer = self._frame.unit.keys[closure.owner]
            first, last = (bisect(spots, (outer, *place)) for place in (closure.start, closure.end))
            owners |= dict.fromkeys(spots[first:last], definition.id)
        return owners

    def _is_unused(self, framework: Framework) -> bool:
        """A framework's stubs are there only if some file mentions it."""
        return bool(framework.stubs) and not self._frame.program.has_file(next(iter(framework.stubs)))

    def _is_implementation(self, site: Site) -> bool:
        """Whether a framework's method is called in the file that defines it, and so by the framework."""
        node = Node(self._frame.unit.decl(site.term))
        functions = self._tracer.functions(node) if type(node.decl.term) is terms.Call else []
        return any(each.receiver and each.decl.unit is self._frame.unit for each in functions)

    def _name_inline(self, function: Decl[terms.Function], label: str) -> str:
        closure = self._closures.get(function.ref) if function.unit is self._frame.unit else None
        if closure is None:
            return ""
        if closure.term not in self._named:
            name = f"<{' '.join(label.split())}>"
            qualified = f"{closure.owner}.{name}" if closure.owner else name
            self._repeats[qualified] += 1
            count = self._repeats[qualified]
            id, (line, _) = f"{qualified}#{count}" if count > 1 else qualified, closure.start
            definition = Definition(
                id, name, qualified, SymbolKind.FUNCTION, line, line, closure.end[0], closure.owner
            )
            definition.signature, definition.is_test = closure.signature, closure.is_test
            definition.traits, definition.complexity = (Trait.INLINE.value,), 1
            self._named[closure.term] = closure, definition
        return symbol_id(function.unit.path, self._named[closure.term][1].id)
