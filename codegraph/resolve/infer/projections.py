"""Parts of values: elements, awaited results, and the parameters of callbacks."""

from __future__ import annotations

from codegraph.plugin import terms
from codegraph.plugin.language import Projection, Rules
from codegraph.plugin.terms import Operation, plain
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.values import UNKNOWN, Callable, ExternalForm, Value, Values
from codegraph.resolve.infer import evaluation, generics, members, mro, signatures, slots

_IMPLIED = (Operation.RECEIVER, Operation.SOLE_PARAMETER)
_OF_FUNCTIONS = (Operation.PARAMETER, Operation.RESULT, Operation.GUARD, *_IMPLIED)
_BY_POSITION = (Operation.ITEM, Operation.INDEX)


def project(program: Program, values: Values, operation: str, key: str, rules: Rules) -> Values:
    """The part of each value that `operation` takes."""
    projection = rules.projections.get(operation)
    if rules.typed_externals and operation not in _OF_FUNCTIONS:
        # In `db, err := sql.Open(...)`, the result type that a framework declares is that of item 0.
        is_whole = operation == Operation.ITEM and key == "0" and projection is not None and projection.keep
        # No outside type has a member that source cannot name.
        first_steps = projection.steps[:1] if projection and projection.keep else ()
        is_whole = is_whole or not all(map(plain, first_steps))
        values = values if is_whole else tuple(map(_as_result, values))
    parts: list[Value] = []
    for value in values:
        if not v.is_null(value):
            parts += _project(program, value, operation, key, projection)
    return v.union(parts) or (() if operation == Operation.GUARD else UNKNOWN)


@query(on_cycle=())
def _project(
    program: Program, value: Value, operation: str, key: str, projection: Projection | None
) -> Values:
    if type(value) is v.Maybe:
        return v.maybe(_project(program, value.value, operation, key, projection))
    if operation == Operation.PARAMETER and type(value) is v.External:
        known = program.results.get(f"{value.name}({key})")
        return (v.External(known, ExternalForm.OBJECT),) if known else ()
    if operation in _OF_FUNCTIONS:
        functions = [f for f in signatures.callable_forms(program, value) if type(f) is Callable]
        return tuple(
            [part for function in functions for part in _of_function(program, function, operation, key)]
        )
    if (
        operation in _BY_POSITION
        and key.removeprefix("-").isdecimal()
        and (items := _positions(program, value))
    ):
        return items[int(key)] if -len(items) <= int(key) < len(items) else ()
    if operation == Operation.INDEX and isinstance(value, v.Class | v.AliasValue):
        return (value,)
    if projection is None:
        return ()
    if not isinstance(value, v.Object | v.TypeVariable | v.TupleValue):
        return _of_undescribed(value, projection)
    parts = _follow(program, value, projection)
    if operation == Operation.INDEX:
        # Which entry of a table is taken is settled at run time.
        return tuple(
            [
                v.Maybe(part) if isinstance(part, Callable | v.Class) and _is_named(part) else part
                for part in parts
            ]
        )
    return parts


def _positions(program: Program, value: Value) -> tuple[Values, ...]:
    """The items of a tuple, or of a type that extends one."""
    if type(value) is v.Object and value.decl.term.bases:
        shapes = [a.value for a in mro.ancestors(program, value.decl) if type(a.value) is v.TupleValue]
        value = generics.substitute(tuple(shapes), value.env)[0] if shapes else value
    return value.items if type(value) is v.TupleValue else ()


def _as_result(value: Value) -> Value:
    """An element of an outside value is an outside value too, unless generics carry ours."""
    if (
        type(value) is v.External
        and value.form in (ExternalForm.NAME, ExternalForm.OBJECT)
        and not value.generic
    ):
        return v.External(f"{value.name}[]", ExternalForm.RESULT)
    return value


def _is_named(value: Callable | v.Class) -> bool:
    return bool(value.decl.term.symbol)


def _of_function(program: Program, function: Callable, operation: str, key: str) -> Values:
    if operation == Operation.PARAMETER:
        return signatures.nth_parameter(program, function, int(key))
    if operation in _IMPLIED:
        term = function.decl.term
        refs = term.parameters if operation == Operation.SOLE_PARAMETER else (term.receiver,)
        if len(refs) != 1 or not refs[0]:
            return v.MISSING.values
        declared = signatures.parameter_type(program, function.decl.unit.decl(refs[0]))
        return generics.substitute(declared, function.env)
    if operation == Operation.RESULT:
        return signatures.returned(program, function)
    guard = evaluation.evaluate_in(program, function.decl, function.decl.term.guard)
    return generics.substitute(guard, function.env)


def _of_undescribed(value: Value, projection: Projection) -> Values:
    if projection.keep or type(value) is v.UnknownValue:
        return (value,)
    if type(value) is v.Open:
        return (slots.step(value, v.ELEMENT),)
    if type(value) is v.External:
        sure = value.form is ExternalForm.RESULT
        return (v.External(value.name, ExternalForm.RESULT if sure else ExternalForm.OPAQUE),)
    return ()


def _follow(program: Program, value: Value, projection: Projection) -> Values:
    values: Values = (value,)
    for number, step in enumerate(projection.steps):
        found = members.member_of_any(program, values, step)
        if not number and projection.keep and (found.guess or not found.referents):
            return values
        if found.guess:
            return UNKNOWN
        methods = {r.target for r in found.referents if _is_method(r)}
        functions = [held for held in found.values if type(held) is Callable and held.decl in methods]
        overloaded = [function for function in functions if function.decl.term.overload]
        results = [held for held in found.values if held not in functions]
        for function in functions:
            if function not in overloaded[1:]:
                results += signatures.returned(program, function)
        values = v.union(results)
    return values


def _is_method(referent: v.Referent) -> bool:
    term = getattr(referent.target, "term", None)
    return type(term) is terms.Function and not term.getter
