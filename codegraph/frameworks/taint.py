"""Following an argument back to untrusted data, through names, strings, calls and returns.

It is path-insensitive: a check that guards a use is not seen. It ends at a parameter, whose callers the
asker then looks into.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from codegraph.frameworks import arguments, matching
from codegraph.frameworks.expressions import Traced
from codegraph.frameworks.taint_paths import Arrival, Policy, Spot, Trail
from codegraph.frameworks.tracing import Node, Tracer
from codegraph.frameworks.uses import RuleContext, TracedUse
from codegraph.ids import symbol_id
from codegraph.limits import MAX_TRACED_TERMS
from codegraph.plugin import terms
from codegraph.plugin.facts import Site, Uses
from codegraph.plugin.findings import Passed, spelled
from codegraph.plugin.framework import Sink
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.unit import Decl, Unit


class _Lead(NamedTuple):
    """A term to look into. `owners` are the functions entered, the last being the one that holds it.

    `read` is the expression, such as `request.query.id`, that the term is the start of.
    """

    node: Node
    owners: tuple[str | None, ...]
    spots: tuple[Spot, ...] = ()
    read: Node | None = None


class Tainter:
    """Looks into the arguments of one file."""

    def __init__(self, tracer: Tracer, unit: Unit, policy: Policy) -> None:
        self._tracer, self._unit = tracer, unit
        self._context = RuleContext(tracer)
        known = matching.watchlist(tracer.program, unit.language)
        self._sources, self._sinks = {**known.sources, **policy.sources}, {**known.sinks, **policy.sinks}
        self._sanitisers, self._known = known.sanitisers | policy.sanitisers, known

    def at_sinks(self, uses: Uses, lines: Collection[int]) -> Iterator[Arrival]:
        """What reaches each dangerous argument of the calls on these lines."""
        for site in uses.sites:
            node = Node(self._unit.decl(site.term))
            if site.line in lines and type(node.decl.term) is terms.Call:
                use = TracedUse(self._context, node)
                for name, sink, tentative in self._sinks_of(node):
                    is_receiver = sink.position is None and not sink.keyword
                    given = use.receiver if is_receiver else use.argument(sink.position, sink.keyword)
                    given = (sink.keyword and given.field(sink.keyword)) or given
                    if isinstance(given, Traced) and (sink.when is None or sink.when(use)):
                        yield self._arrival(sink.kind, name, site, given.nodes)._replace(tentative=tentative)

    def at_parameters(self, uses: Uses, wanted: Collection[Passed]) -> Iterator[Arrival]:
        """What reaches each of these parameters and fields."""
        receivers = {passed.receiver for passed in wanted}
        for receiver, site, given, *_ in arguments.handovers(self._tracer, self._unit, uses, receivers):
            for position, nodes in enumerate(given):
                if (passed := Passed(receiver, position)) in wanted:
                    yield self._arrival(passed, site.name if site else "", site, nodes)

    def _sinks_of(self, call: Node) -> list[tuple[str, Sink, bool]]:
        callee = call.part(call.decl.term.callee)
        for name in self._names(callee):
            if name in self._sinks:
                return [(name, sink, False) for sink in self._sinks[name]]
        if type(callee.decl.term) is not terms.Member or v.has_known(self._tracer.values(callee)):
            return []
        method = terms.plain(callee.decl.term.name)
        return [(method, sink, True) for sink in self._known.tentative_sinks.get(method, ())]

    def _arrival(
        self, target: str | Passed, name: str, site: Site | None, nodes: Collection[Node]
    ) -> Arrival:
        path, owner = self._unit.path, site.owner if site else None
        pending, seen = [_Lead(node, (owner,)) for node in nodes], set(nodes)
        trails: list[Trail] = []
        for lead in pending:
            if self._is_safe(lead.node):
                continue
            if trail := self._source_at(lead):
                trails.append(trail)
                continue
            further = list(self._further(lead))
            if not further and (trail := self._parameter_at(lead)):
                trails.append(trail)
            for each in further:
                if each.node not in seen and len(seen) < MAX_TRACED_TERMS:
                    seen.add(each.node)
                    pending.append(each)
        return Arrival(
            target, name, path, symbol_id(path, owner or ""), site.line if site else 0, tuple(trails)
        )

    def _is_safe(self, node: Node) -> bool:
        """Whether a term is the result of a sanitiser, or has only types that hold no text."""
        term = node.decl.term
        if type(term) is terms.Call and not self._sanitisers.isdisjoint(self._names(node.part(term.callee))):
            return True
        values = [value for value in self._tracer.values(node) if not v.is_null(value)]
        return bool(values) and all(
            not self._sanitisers.isdisjoint(self._types(node, value)) for value in values
        )

    def _source_at(self, lead: _Lead) -> Trail | None:
        node, term = lead.node, lead.node.decl.term
        if type(term) is terms.Parameter:
            names = [name for value in self._tracer.values(node) for name in self._types(node, value)]
        elif isinstance(term, terms.Call | terms.Member | terms.Name):
            names = self._names(node.part(term.callee) if type(term) is terms.Call else node)
        else:
            return None
        for name in names:
            start = name.replace("()", "")
            while start and start not in self._sources:
                start = "" if "::" in start else start.rpartition(".")[0]
            if start:
                return Trail(self._sources[start], (self._spot("source", name, lead), *lead.spots))
        return None

    def _parameter_at(self, lead: _Lead) -> Trail | None:
        """An outside object that no source describes, such as a connection, is not data."""
        decl = lead.node.decl
        if not isinstance(decl.term, terms.Parameter | terms.Variable):
            return None
        values = self._tracer.values(lead.node)
        if values and all(
            type(value) is v.External and value.form is v.ExternalForm.OBJECT for value in values
        ):
            return None
        passed = self._tracer.object_at(decl)
        name = decl.term.name if isinstance(decl.term, terms.Parameter) else decl.term.symbol
        return (
            Trail(passed, (self._spot("source", name, lead), *lead.spots)) if type(passed) is Passed else None
        )

    def _further(self, lead: _Lead) -> Iterator[_Lead]:
        node, term = lead.node, lead.node.decl.term
        parts: tuple[terms.Ref, ...] = ()
        match term:
            case terms.Concat(parts=parts):
                lead = self._in_text(lead)
            case terms.Collection(items=parts) | terms.Tuple(items=parts):
                pass
            case terms.Call():
                yield from self._through_call(lead, term)
                return
            case terms.Parameter():
                yield from self._through_parameter(lead, term)
                return
            case terms.Project(base) if not self._tracer.sources(node):
                yield lead._replace(node=node.part(base))
            case terms.Member(base) if not any(_has_value(each.decl) for each in self._tracer.sources(node)):
                yield lead._replace(node=node.part(base), read=lead.read or node)
        yield from (_Lead(node.part(ref), lead.owners, lead.spots) for ref in parts)
        for source in self._tracer.sources(node):
            is_elsewhere = isinstance(term, terms.Member | terms.Name)
            yield (
                _Lead(source, (*lead.owners[:-1], None), lead.spots)
                if is_elsewhere
                else lead._replace(node=source)
            )

    def _in_text(self, lead: _Lead) -> _Lead:
        """Of the strings that are built one from another, the first to take in the data is the step."""
        if lead.spots and lead.spots[0].kind == "text":
            name, later = lead.spots[0].name, lead.spots[1:]
        else:
            name, later = " ".join(spelled(Traced(self._context, [lead.node]).template).split()), lead.spots
        return lead._replace(spots=(self._spot("text", name, lead._replace(read=None)), *later))

    def _through_parameter(self, lead: _Lead, term: terms.Parameter) -> Iterator[_Lead]:
        node = lead.node
        for given in self._tracer.sources(node):
            yield _Lead(given, lead.owners[:-1] or (None,), lead.spots)
        # A callback's parameter takes its values from what the callback is applied to.
        match node.part(term.type).decl.term:
            case terms.Project(base) if type(expected := node.part(base).decl.term) is terms.Expected:
                callee = node.part(getattr(node.part(expected.call).decl.term, "callee", terms.NOTHING))
                if type(callee.decl.term) is terms.Member and self._is_stub(callee):
                    yield _Lead(node.part(callee.decl.term.base), lead.owners, lead.spots)

    def _through_call(self, lead: _Lead, call: terms.Call) -> Iterator[_Lead]:
        node, callee = lead.node, lead.node.part(call.callee)
        names = self._names(callee)
        if self._sinks_of(node):
            return
        if functions := self._tracer.functions(node):
            spots = (
                self._spot("return", functions[0].decl.term.symbol, lead._replace(read=None)),
                *lead.spots,
            )
            for body in self._tracer.sources(node):
                owner = next((f.decl.term.symbol for f in functions if f.decl.unit is body.decl.unit), "")
                yield _Lead(body, (*lead.owners, owner or None), spots)
            if self._is_getter(node, callee):
                yield _Lead(callee.part(callee.decl.term.base), lead.owners, lead.spots, node)
            return
        name = names[0] if names else terms.plain(getattr(callee.decl.term, "name", ""))
        spots = (self._spot("call", name, lead._replace(read=None)), *lead.spots)
        receiver = callee.part(callee.decl.term.base) if type(callee.decl.term) is terms.Member else None
        if receiver is not None and not self._is_namespace(receiver):
            yield _Lead(receiver, lead.owners, spots, callee)
            # A method's arguments end up in its result only if it builds text. A look-up's key does not.
            if not Traced(self._context, [receiver]).is_text and self._known.texts.keys().isdisjoint(names):
                return
        yield from (_Lead(node.part(ref), lead.owners, spots) for ref in call.arguments)

    def _is_getter(self, call: Node, callee: Node) -> bool:
        """Whether a call only reads a field, so that it gives a part of its receiver."""
        if call.decl.term.arguments or type(callee.decl.term) is not terms.Member:
            return False
        return all(
            isinstance(o.decl.term, terms.Variable | terms.Instance) for o in self._tracer.origins(call)
        )

    def _is_namespace(self, node: Node) -> bool:
        return any(
            isinstance(value, v.ModuleValue | v.Class)
            or (type(value) is v.External and value.form in (v.ExternalForm.MODULE, v.ExternalForm.NAME))
            for value in self._tracer.values(node)
        )

    def _is_stub(self, callee: Node) -> bool:
        return any(
            type(value) is v.Callable and value.decl.unit.stub for value in self._tracer.values(callee)
        )

    def _names(self, node: Node) -> list[str]:
        """The external names and the ids of what a term resolves to."""
        found = self._tracer.resolve_term(node)
        ours = [r.target for r in found.referents if isinstance(r.target, Decl) and not r.target.unit.stub]
        names = matching.names_of(self._tracer.program, node.decl.unit.language, found)
        return [*names, *[symbol_id(decl.unit.path, decl.term.symbol) for decl in ours]]

    def _types(self, node: Node, value: v.Value) -> Iterator[str]:
        if not isinstance(value, v.Class) and not (
            type(value) is v.External and value.form is not v.ExternalForm.OBJECT
        ):
            yield from matching.type_names(self._tracer.program, node.decl.unit.language, (value,))

    def _spot(self, kind: str, name: str, lead: _Lead) -> Spot:
        decl = (lead.read or lead.node).decl
        return Spot(kind, name, decl.unit.path, decl.ref, lead.owners[-1])


def _has_value(binding: Decl[terms.Term]) -> bool:
    return type(binding.term) is not terms.Variable or bool(binding.term.value)
