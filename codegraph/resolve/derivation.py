"""Why a site resolved as it did: each term on the way, with the values that it came to."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import Any

from codegraph.ids import symbol_id
from codegraph.limits import MAX_REASON_DEPTH
from codegraph.plugin import terms
from codegraph.resolve import printing
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.infer import choices, signatures
from codegraph.resolve.infer.evaluation import evaluate, resolve_term


def derivation(program: Program, start: Decl[Any]) -> Iterator[str]:
    """A line for each term, with those that it needs indented below it. Each is opened once."""
    frame_of = functools.cache(functools.partial(Frame, program))
    pending, seen = [(start, 0)], set()
    while pending:
        decl, depth = pending.pop()
        frame, term = frame_of(decl.unit), decl.term
        name = getattr(term, "name", None) or getattr(term, "symbol", "") or getattr(term, "specifier", "")
        label = " ".join(
            filter(None, [type(term).__name__, terms.plain(name), getattr(term, "operation", "")])
        )
        place = f"#{decl.ref}" if decl.unit is start.unit else f"{decl.unit.path}#{decl.ref}"
        yield f"{'  ' * depth}{label} ({place}) = {_values(evaluate(frame, decl.ref))}"
        if decl not in seen and depth < MAX_REASON_DEPTH:
            seen.add(decl)
            bound = (
                resolve_term(frame, decl.ref).bindings if isinstance(term, terms.Name | terms.Member) else ()
            )
            variables = [each for each in bound if type(each.term) is terms.Variable]
            inputs = [choices.meant(frame, decl.ref)] if type(term) is terms.Choice else printing.inputs(term)
            pending += [(part, depth + 1) for part in reversed([*map(decl.unit.decl, inputs), *variables])]


def _values(values: v.Values) -> str:
    return " | ".join(map(_value, values)) or "nothing"


def _value(value: v.Value) -> str:
    match value:
        case v.Object(decl, env):
            arguments = ", ".join([_values(values) for _, values in env])
            return f"object of {_name(decl)}" + (f"[{arguments}]" if env else "")
        case v.Class(decl) | v.Callable(decl) | v.AliasValue(decl):
            return f"{'function' if type(value) is v.Callable else 'type'} {_name(decl)}"
        case v.TypeVariable(decl) | v.ClassOfVariable(decl) | v.SuperValue(decl):
            return f"{_ROLES[type(value)]} {_name(decl)}"
        case v.TupleValue(items):
            return f"({', '.join(map(_values, items))})"
        case v.ModuleValue(location):
            return f"module {getattr(location, 'path', None) or getattr(location, 'name', '')}"
        case v.External(name, form):
            return f"external {form.name.lower()} {name}"
        case v.Open(slot, steps):
            return ".".join([f"whatever flows into {slot}", *map(terms.plain, steps)])
        case v.Maybe(inner):
            return f"possibly {_value(inner)}"
    return f"unknown ({value.reason})"


_ROLES: dict[type, str] = {
    v.TypeVariable: "some",
    v.ClassOfVariable: "the class of some",
    v.SuperValue: "the bases of",
}


def _name(decl: Decl[terms.Declaration]) -> str:
    if type(decl.term) is terms.TypeParameter:
        return decl.term.name
    if not decl.term.symbol:
        return f"{decl.unit.path}#{decl.ref}"
    return signatures.external_name(decl) if decl.unit.stub else symbol_id(decl.unit.path, decl.term.symbol)
