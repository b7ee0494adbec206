"""A call inside a loop over a literal table, read once for each row."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from codegraph.frameworks.tracing import Node, Tracer
from codegraph.limits import MAX_LOOP_ROUNDS
from codegraph.plugin import terms
from codegraph.plugin.terms import Operation, Ref
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl, Unit

_NOT_ITERATION = frozenset(Operation)
_PARTS: dict[type, Callable[[Any], tuple[Ref, ...]]] = {
    terms.Call: lambda term: (term.callee, *term.arguments),
    terms.Concat: lambda term: term.parts,
    terms.First: lambda term: term.options,
    terms.Choice: lambda term: term.options,
    terms.Collection: lambda term: term.items,
    terms.Member: lambda term: (term.base,),
    terms.Project: lambda term: (term.base,),
    terms.Variable: lambda term: (term.value,),
    terms.Loop: lambda term: (term.before,),
}


def rounds(tracer: Tracer, call: Node) -> list[Node]:
    """The call with each row given to each loop variable that it reads; with none, the call as it is."""
    found = [call]
    for variable in _loop_variables(tracer.program, call.decl):
        longer = [one for node in found for one in _with_each_row(tracer, node, variable)]
        found = longer if len(longer) <= MAX_LOOP_ROUNDS else found
    return found


def _with_each_row(tracer: Tracer, call: Node, variable: Ref) -> list[Node]:
    element = call.part(variable)
    tables = tracer.origins(element.part(element.decl.term.base))
    if not all(isinstance(table.decl.term, terms.Collection | terms.Tuple) for table in tables):
        return [call]
    rows = [table.part(ref) for table in tables for ref in table.decl.term.items]
    return [Node(call.decl, ((element.decl, row), *call.given), call.depth) for row in rows] or [call]


def _loop_variables(program: Program, call: Decl[terms.Term]) -> list[Ref]:
    """The iterations that a call's own expressions read, outer ones first."""
    table, iterations = call.unit.terms, _iterations(program, call.unit)
    seen, pending = {call.ref}, [call.ref] if iterations else []
    for ref in pending:
        if parts := _PARTS.get(type(table[ref])):
            for part in parts(table[ref]):
                if part not in seen:
                    seen.add(part)
                    pending.append(part)
    return sorted(iterations & seen)


@query(on_cycle=None)
def _iterations(program: Program, unit: Unit) -> set[Ref]:
    projections = unit.rules.projections
    return {
        ref
        for ref in terms.refs_of(unit.terms, terms.Project)
        if (term := unit.terms[ref]).operation not in _NOT_ITERATION
        and term.key != terms.EVERY
        and not (term.operation in projections and projections[term.operation].keep)
    }
