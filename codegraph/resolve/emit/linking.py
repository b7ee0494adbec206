"""The second pass: possible edges for the sites whose target flows in from elsewhere."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat

from codegraph.limits import MAX_FLOW_SLOTS, MAX_FLOW_VALUES
from codegraph.model import EdgeKind, Reason
from codegraph.plugin.language import Language
from codegraph.resolve.emit import edges
from codegraph.resolve.emit.edges import EdgeHead, EdgeWriter
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import FlowSource, Program
from codegraph.resolve.engine.records import OpenSite
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import Open, Referent, Value, Values
from codegraph.resolve.infer import members, signatures, slots

_CALLING = (EdgeKind.CALLS, EdgeKind.RENDERS)
_NOT_OURS = (v.UnknownValue, v.External)


def link(
    program: Program,
    language: Language,
    sites: Sequence[OpenSite],
    flows_into: FlowSource,
    writer: EdgeWriter,
) -> None:
    """Write an edge to each definition of ours that can reach a site."""
    for site in sites:
        if links := _links(program, language, site.kind, site.slot, site.steps, flows_into):
            new = [one for one in links if one.target not in site.known]
            writer.write(site.source, site.line, site.column, new)


@query(on_cycle=())
def _links(
    program: Program, language: Language, kind: str, slot: str, steps: tuple[str, ...], flows_into: FlowSource
) -> tuple[EdgeHead, ...]:
    found: list[tuple[str, Referent]] = []
    if kind in _CALLING:
        for value in _reaching(program, language, Open(slot, steps), flows_into):
            found += _called(program, kind, value)
    else:
        for owner in _reaching(program, language, Open(slot, steps[:-1]), flows_into):
            found += zip(repeat(kind), members.member(program, owner, steps[-1]).referents)
    links: list[EdgeHead] = []
    for edge_kind, referent in found:
        target = referent.target
        if isinstance(target, Decl) and target.term.symbol and not target.unit.stub:
            links += edges.links(program, edge_kind, Referent(target, referent.receiver, True), Reason.FLOW)
    return v.distinct(links)


def _called(program: Program, kind: str, value: Value) -> list[tuple[str, Referent]]:
    if type(value) is v.Class:
        return [(EdgeKind.INSTANTIATES if kind == EdgeKind.CALLS else kind, Referent(value.decl))]
    forms = signatures.callable_forms(program, value)
    return [(kind, Referent(form.decl, form.receiver)) for form in forms if type(form) is v.Callable]


def _reaching(program: Program, language: Language, start: Open, flows_into: FlowSource) -> Values:
    """The values that an open one can be, through a bounded number of slots."""
    seen = {start}
    values: dict[Value, None] = {}
    pending = [start]
    for current in pending:
        for value in _contents(program, language, current, flows_into):
            if type(value) is not Open:
                values[value] = None
            elif value not in seen and len(seen) < MAX_FLOW_SLOTS:
                seen.add(value)
                pending.append(value)
    return tuple(values)


@query(on_cycle=())
def _contents(program: Program, language: Language, place: Open, flows_into: FlowSource) -> Values:
    held = _held(program, language, place.slot, flows_into)
    if place.steps and len(held) > MAX_FLOW_VALUES:
        return ()
    contents: dict[Value, None] = {}
    for one in held:
        for value in slots.follow(program, language.rules, (one,), place.steps) if place.steps else (one,):
            plain = value.value if type(value) is v.Maybe else value
            if type(plain) not in _NOT_OURS:
                contents[plain] = None
    return tuple(contents)


@query(on_cycle=())
def _held(program: Program, language: Language, slot: str, flows_into: FlowSource) -> Values:
    texts = program.flows(flows_into, slot)
    return tuple([value for text in texts for value in slots.decode(program, language, text)])
