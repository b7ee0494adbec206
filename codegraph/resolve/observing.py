"""Running framework rules on one file's sites, and giving the inline functions that they name a symbol."""

from __future__ import annotations

from codegraph.model import EdgeKind, SymbolKind
from codegraph.plugin import findings, terms
from codegraph.plugin.facts import Closure, Definition, Site, Uses
from codegraph.resolve import evaluation, signatures
from codegraph.resolve.expressions import Context, Traced, TracedUse
from codegraph.resolve.frame import Frame
from codegraph.resolve.records import Key, Resolution, symbol_id, symbol_key
from codegraph.resolve.tracing import Node, Tracer
from codegraph.resolve.watching import Concern
from codegraph.resolve.world import Decl

_ABSENT = findings.Datum(text=())


class Observer:
    """Collects one file's findings."""

    def __init__(self, frame: Frame, uses: Uses, resolution: Resolution) -> None:
        self._frame, self._resolution = frame, resolution
        self._closures = {closure.term: closure for closure in uses.closures}
        self._named: dict[terms.Ref, tuple[Closure, Definition]] = {}
        self._context = Context(Tracer(frame), self._name_inline)

    def observe(self, site: Site, concerns: tuple[Concern, ...]) -> None:
        """Show a site to the rules that it concerns."""
        for framework, rule, name, tentative in concerns:
            for claim in rule(TracedUse(self._context, self._node(site.term), name, tentative)):
                self._add(claim, framework.name, site.owner, site.line, site.column, tentative)

    def passes(self, site: Site, positions: list[int] | None) -> None:
        """Record a call that hands on a router, or at `positions` a parameter that may be one."""
        node = self._node(site.term)
        call = node.decl.term
        for function in self._context.tracer.functions(node):
            takers = signatures.match(call, function).takers
            given = {
                taker: call.arguments[n] for n, taker in takers.items() if positions is None or n in positions
            }
            arguments = [
                self._datum(given[p], whole=positions is None) if p in given else _ABSENT
                for p in signatures.parameters(function.decl)
            ]
            claim = findings.Pass(self._context.tracer.identity(function.decl), tuple(arguments))
            self._add(claim, "", site.owner, site.line, site.column)

    def stores(self, place: terms.Ref, value: terms.Ref) -> None:
        """Record a router that is put in a declared field or variable."""
        for field in evaluation.denote(self._frame, place).bindings:
            if type(field.term) is terms.Variable and not field.term.value:
                claim = findings.Pass(self._context.tracer.identity(field), (self._datum(value),))
                self._add(claim, "", "", 0, 0)

    def finish(self) -> None:
        """Hand each named inline function the rows of the sites inside it."""
        resolution, path = self._resolution, self._frame.unit.path
        # From the inside out, so that a nested one keeps its own.
        for closure, definition in sorted(self._named.values(), key=lambda pair: pair[0].start, reverse=True):
            outer, inner = symbol_id(path, closure.owner), symbol_id(path, definition.id)
            old, new = symbol_key(outer), symbol_key(inner)
            resolution.edges = [
                (_source(closure, old, new, row[0], row[3], row[4]), *row[1:]) for row in resolution.edges
            ]
            resolution.unresolved = [
                (_source(closure, old, new, row[0], row[3], row[4]), *row[1:])
                for row in resolution.unresolved
            ]
            for site in resolution.open_sites:
                site.source = _source(closure, old, new, site.source, site.line, site.column)
            for finding in resolution.findings:
                if finding.owner == outer and closure.start < (finding.line, finding.column) <= closure.end:
                    finding.owner = inner
            resolution.edges.append(
                (old, new, EdgeKind.REFERENCES.value, *closure.start, False, "", None, False)
            )
        resolution.symbols = [definition for _, definition in self._named.values()]

    def _name_inline(self, function: Decl[terms.Function], label: str) -> str:
        closure = self._closures.get(function.ref) if function.unit is self._frame.unit else None
        if closure is None:
            return ""
        if closure.term not in self._named:
            name = f"<{' '.join(label.split())}>"
            qualified = f"{closure.owner}.{name}" if closure.owner else name
            repeats = sum(other.qualified_name == qualified for _, other in self._named.values())
            id, (line, _) = f"{qualified}#{repeats + 1}" if repeats else qualified, closure.start
            definition = Definition(
                id, name, qualified, SymbolKind.FUNCTION, line, line, closure.end[0], closure.owner
            )
            definition.signature, definition.is_test, definition.complexity = (
                closure.signature,
                closure.is_test,
                1,
            )
            self._named[closure.term] = closure, definition
        return symbol_id(function.unit.path, self._named[closure.term][1].id)

    def _add(
        self,
        claim: findings.Claim,
        framework: str,
        owner: str,
        line: int,
        column: int,
        tentative: bool = False,
    ) -> None:
        owner = symbol_id(self._frame.unit.path, owner)
        self._resolution.findings.append(findings.Finding(claim, framework, owner, line, column, tentative))

    def _datum(self, ref: terms.Ref, *, whole: bool = True) -> findings.Datum:
        if whole:
            return Traced(self._context, [self._node(ref)]).datum()
        passed = self._context.tracer.object_at(self._node(ref).decl)
        return findings.Datum((passed,), (passed if isinstance(passed, findings.Passed) else None,))

    def _node(self, ref: terms.Ref) -> Node:
        return Node(self._frame.unit.decl(ref))


def _source(closure: Closure, old: Key, new: Key, source: Key, line: int, column: int) -> Key:
    return new if source == old and closure.start < (line, column) <= closure.end else source
