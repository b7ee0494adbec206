"""A call inside a loop over a literal table, read once for each row."""

from __future__ import annotations

from collections.abc import Iterator

from codegraph.limits import MAX_LOOP_ROUNDS
from codegraph.plugin import terms
from codegraph.plugin.terms import Operation, Ref
from codegraph.resolve.tracing import Node, Tracer

_NOT_ITERATION = frozenset(Operation)


def rounds(tracer: Tracer, call: Node) -> list[Node]:
    """The call with each row given to each loop variable that it reads; with none, the call as it is."""
    found = [call]
    for variable in _loop_variables(call):
        longer = [one for node in found for one in _with_each_row(tracer, node, variable)]
        found = longer if len(longer) <= MAX_LOOP_ROUNDS else found
    return found


def _with_each_row(tracer: Tracer, call: Node, variable: Ref) -> list[Node]:
    element = call.part(variable)
    tables = tracer.origins(element.part(element.decl.term.base))
    if not all(isinstance(table.decl.term, terms.Collection | terms.Tuple) for table in tables):
        return [call]
    rows = [table.part(ref) for table in tables for ref in table.decl.term.items]
    return [call._replace(given=((element.decl, row), *call.given)) for row in rows] or [call]


def _loop_variables(call: Node) -> list[Ref]:
    """The iterations that a call's own expressions read, outer ones first."""
    table, seen, pending = call.decl.unit.terms, {call.decl.ref}, [call.decl.ref]
    for ref in pending:
        fresh = [part for part in _parts(table[ref]) if part not in seen]
        seen.update(fresh)
        pending += fresh
    projections = call.decl.unit.rules.projections
    return [
        ref
        for ref in sorted(seen)
        if type(term := table[ref]) is terms.Project
        and term.operation not in _NOT_ITERATION
        and term.key != terms.EVERY
        and not (term.operation in projections and projections[term.operation].keep)
    ]


def _parts(term: terms.Term) -> Iterator[Ref]:
    match term:
        case terms.Call():
            yield term.callee
            yield from term.arguments
        case terms.Concat(parts=parts) | terms.First(options=parts) | terms.Collection(items=parts):
            yield from parts
        case terms.Member(base) | terms.Project(base) | terms.Variable(value=base) | terms.Loop(base):
            yield base
