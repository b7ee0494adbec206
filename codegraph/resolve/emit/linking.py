"""The second pass: possible edges for the sites whose target flows in from elsewhere."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import repeat

from codegraph.limits import MAX_FLOW_STEPS, MAX_FLOW_VALUES, MAX_VALUES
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
_TOO_WIDE = (v.CUT,), ()


def link(
    program: Program,
    language: Language,
    sites: Sequence[OpenSite],
    flows_into: FlowSource,
    writer: EdgeWriter,
) -> None:
    """Write an edge to each definition of ours that can reach a site."""
    filled = {slot for slot in {site.slot for site in sites} if program.flows(flows_into, slot)}
    for site in [site for site in sites if site.slot in filled]:
        limit = MAX_FLOW_VALUES if site.is_listed else MAX_VALUES
        links, is_cut = _links(program, language, site.kind, Open(site.slot, site.steps), limit, flows_into)
        if links:
            new = [link for link in links if link.target not in site.known] if site.known else links
            writer.write(site.source, site.line, site.column, new)
        if is_cut and not site.is_listed:
            writer.note_limit(site.line)


@query(on_cycle=())
def _links(
    program: Program, language: Language, kind: str, start: Open, limit: int, flows_into: FlowSource
) -> tuple[tuple[EdgeHead, ...], bool]:
    """The edges for the sites of one kind that wait for the same steps, and whether a limit cut them."""
    is_call = kind in _CALLING
    if not is_call and len(start.steps) == 1 and start.slot.endswith(slots.SUBCLASSES):
        adding = subclasses.adding(program, language, start.slot, start.steps[0], flows_into)
        return _uses(program, language, kind, adding or ()), adding is None
    if not is_call:
        owners = _reaching(program, language, Open(start.slot, start.steps[:-1]), limit, flows_into)
        return _uses(program, language, kind, zip(owners, repeat(start.steps[-1]))), v.CUT in owners
    values = _reaching(program, language, start, limit, flows_into)
    links = [link for value in values for link in _called(program, language, kind, value)]
    return v.distinct(links), v.CUT in values


@query(on_cycle=())
def _called(program: Program, language: Language, kind: str, value: Value) -> Sequence[EdgeHead]:
    return implicit.of_value(program, language, value, Reason.FLOW, kind)


def _uses(
    program: Program, language: Language, kind: str, used: Iterable[tuple[Value, str]]
) -> tuple[EdgeHead, ...]:
    """The edges for reading, writing or implicitly calling each named member of its owner."""
    links: list[EdgeHead] = []
    for owner, name in used:
        if kind == IMPLICIT:
            links += implicit.of_syntax(program, owner, name)
        elif implicit.may_have_our_members(owner):
            links += _accessed(program, language, kind, owner, name)
    return v.distinct(links)


def _accessed(program: Program, language: Language, kind: str, owner: Value, name: str) -> Sequence[EdgeHead]:
    return (
        *implicit.possible_links(program, members.member(program, owner, name).referents, Reason.FLOW, kind),
        *implicit.of_access(program, language, owner, name, kind == EdgeKind.WRITES),
    )


@query(on_cycle=())
def _reaching(
    program: Program, language: Language, start: Open, limit: int, flows_into: FlowSource
) -> Values:
    """The values that an open one can be, with `CUT` among them if `limit` leaves any out."""
    seen = {start}
    values: list[Value] = []
    pending = [start]
    for current in pending:
        found, further = _contents(program, language, current, limit, flows_into)
        values += found
        for place in further:
            if place not in seen:
                if len(seen) >= limit:
                    values.append(v.CUT)
                    break
                seen.add(place)
                pending.append(place)
    return v.distinct(values)


@query(on_cycle=())
def _contents(
    program: Program, language: Language, place: Open, limit: int, flows_into: FlowSource
) -> tuple[Values, tuple[Open, ...]]:
    """What one slot gives after the steps: values of ours, and the further places to look in."""
    found: list[Value] = []
    if place.steps and place.slot.endswith(slots.SUBCLASSES):
        adding = subclasses.adding(program, language, place.slot, place.steps[0], flows_into)
        if adding is None:
            return _TOO_WIDE
        for subclass, name in adding:
            found += slots.follow(program, language.rules, (subclass,), (name, *place.steps[1:]))
    elif place.steps:
        if len(program.flows(flows_into, place.slot)) > limit:
            return _TOO_WIDE
        for one in slots.held(program, language, place.slot, flows_into):
            if type(one) is not Open:
                found += slots.follow(program, language.rules, (one,), place.steps)
            elif len(steps := one.steps + place.steps) <= MAX_FLOW_STEPS:
                found.append(Open(one.slot, steps))
    else:
        found += slots.held(program, language, place.slot, flows_into)
    kept = [each for each in map(v.certain, found) if type(each) not in _NOT_OURS or each is v.CUT]
    distinct = v.distinct(kept)
    distinct = distinct if len(distinct) <= MAX_VALUES else (*distinct[:MAX_VALUES], v.CUT)
    further = tuple([each for each in distinct if type(each) is Open])
    return tuple([each for each in distinct if type(each) is not Open]) if further else distinct, further
