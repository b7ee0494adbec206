"""The second pass: possible edges for the sites whose target flows in from elsewhere."""

from __future__ import annotations

from collections.abc import Sequence

from codegraph.limits import MAX_FLOW_VALUES, MAX_VALUES
from codegraph.model import EdgeKind, Reason
from codegraph.plugin.facts import IMPLICIT
from codegraph.plugin.language import Language
from codegraph.resolve.emit import implicit, subclasses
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
        limit = MAX_FLOW_VALUES if site.is_listed else MAX_VALUES
        links, is_cut = _links(program, language, site.kind, Open(site.slot, site.steps), limit, flows_into)
        if links:
            writer.write(
                site.source, site.line, site.column, [x for x in links if x.target not in site.known]
            )
        if is_cut and not site.is_listed:
            writer.note_limit(site.line)


@query(on_cycle=())
def _links(
    program: Program, language: Language, kind: str, start: Open, limit: int, flows_into: FlowSource
) -> tuple[tuple[EdgeHead, ...], bool]:
    """The edges for the sites of one kind that wait for the same steps, and whether a limit cut them."""
    links: list[EdgeHead] = []
    is_call = kind in _CALLING
    if not is_call and len(start.steps) == 1 and start.slot.endswith(slots.SUBCLASSES):
        adding = subclasses.adding(program, language, start.slot, start.steps[0], flows_into)
        for subclass, name in adding or ():
            links += _used(program, language, kind, subclass, name)
        return v.distinct(links), adding is None
    values = _reaching(
        program, language, start if is_call else Open(start.slot, start.steps[:-1]), limit, flows_into
    )
    for value in values:
        if is_call:
            links += implicit.of_value(program, language, value, Reason.FLOW, kind)
        else:
            links += _used(program, language, kind, value, start.steps[-1])
    return v.distinct(links), v.CUT in values


def _used(program: Program, language: Language, kind: str, owner: Value, name: str) -> Sequence[EdgeHead]:
    if kind == IMPLICIT:
        return implicit.of_syntax(program, owner, name)
    return [
        *implicit.possible_links(program, members.member(program, owner, name).referents, Reason.FLOW, kind),
        *implicit.of_access(program, language, owner, name, kind == EdgeKind.WRITES),
    ]


@query(on_cycle=())
def _reaching(
    program: Program, language: Language, start: Open, limit: int, flows_into: FlowSource
) -> Values:
    """The values that an open one can be, with `CUT` among them if `limit` leaves any out."""
    seen = {start}
    values: dict[Value, None] = {}
    pending = [start]
    for current in pending:
        is_bounded = current.steps and not current.slot.endswith(slots.SUBCLASSES)
        if is_bounded and len(slots.held(program, language, current.slot, flows_into)) > limit:
            values[v.CUT] = None
            continue
        for value in _contents(program, language, current, flows_into):
            if type(value) is not Open:
                values[value] = None
            elif len(seen) >= limit and value not in seen:
                values[v.CUT] = None
            elif value not in seen:
                seen.add(value)
                pending.append(value)
    return tuple(values)


@query(on_cycle=())
def _contents(program: Program, language: Language, place: Open, flows_into: FlowSource) -> Values:
    starts: list[tuple[Value, tuple[str, ...]]]
    if place.steps and place.slot.endswith(slots.SUBCLASSES):
        adding = subclasses.adding(program, language, place.slot, place.steps[0], flows_into)
        if adding is None:
            return (v.CUT,)
        starts = [(subclass, (name, *place.steps[1:])) for subclass, name in adding]
    else:
        starts = [(one, place.steps) for one in slots.held(program, language, place.slot, flows_into)]
    contents: dict[Value, None] = {v.CUT: None} if len(starts) > MAX_VALUES else {}
    for one, steps in starts[:MAX_VALUES]:
        for value in slots.follow(program, language.rules, (one,), steps) if steps else (one,):
            if type(v.certain(value)) not in _NOT_OURS or value is v.CUT:
                contents[v.certain(value)] = None
    return tuple(contents)
