"""The second pass: possible edges for the sites whose target flows in from elsewhere."""

from __future__ import annotations

from collections.abc import Sequence

from codegraph.limits import MAX_FLOW_SLOTS, MAX_FLOW_VALUES
from codegraph.model import EdgeKind, Reason
from codegraph.plugin.facts import IMPLICIT
from codegraph.plugin.language import Language
from codegraph.resolve.emit import implicit
from codegraph.resolve.emit.edges import EdgeHead, EdgeWriter
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import FlowSource, Program
from codegraph.resolve.engine.records import OpenSite
from codegraph.resolve.engine.values import Open, Value, Values
from codegraph.resolve.infer import members, slots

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
    links: list[EdgeHead] = []
    if kind in _CALLING:
        for value in _reaching(program, language, Open(slot, steps), flows_into):
            links += implicit.of_value(program, language, value, Reason.FLOW, kind)
    else:
        for owner in _reaching(program, language, Open(slot, steps[:-1]), flows_into):
            links += _used(program, language, kind, owner, steps[-1])
    return v.distinct(links)


def _used(program: Program, language: Language, kind: str, owner: Value, name: str) -> Sequence[EdgeHead]:
    if kind == IMPLICIT:
        return implicit.of_syntax(program, owner, name)
    return [
        *implicit.possible_links(program, members.member(program, owner, name).referents, Reason.FLOW, kind),
        *implicit.of_access(program, language, owner, name, kind == EdgeKind.WRITES),
    ]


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
