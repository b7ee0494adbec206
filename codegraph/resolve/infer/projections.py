"""Parts of values: elements, awaited results, and the parameters of callbacks."""

from __future__ import annotations

from codegraph.plugin import terms
from codegraph.plugin.language import Projection, Rules
from codegraph.plugin.terms import Operation
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.values import UNKNOWN, Callable, Form, Value, Values
from codegraph.resolve.engine.world import World, query
from codegraph.resolve.infer import evaluation, generics, members, mro, signatures, slots

_OF_FUNCTIONS = (Operation.PARAMETER, Operation.RESULT, Operation.GUARD)
_BY_POSITION = (Operation.ITEM, Operation.INDEX)


def project(world: World, values: Values, operation: str, key: str, rules: Rules) -> Values:
    """The part of each value that `operation` takes."""
    projection = rules.projections.get(operation)
    if rules.typed_externals and operation not in _OF_FUNCTIONS:
        # The type that a framework gives for a call with several results is that of the first.
        is_whole = operation == Operation.ITEM and key == "0" and projection is not None and projection.keep
        values = values if is_whole else tuple(map(_as_result, values))
    parts: list[Value] = []
    for value in values:
        if not v.is_null(value):
            parts += _project(world, value, operation, key, projection)
    return v.union(parts) or (() if operation == Operation.GUARD else UNKNOWN)


@query(on_cycle=())
def _project(world: World, value: Value, operation: str, key: str, projection: Projection | None) -> Values:
    if type(value) is v.Maybe:
        return v.maybe(_project(world, value.value, operation, key, projection))
    if operation == Operation.PARAMETER and type(value) is v.External:
        known = world.results.get(f"{value.name}({key})")
        return (v.External(known, Form.OBJECT),) if known else ()
    if operation in _OF_FUNCTIONS:
        functions = [f for f in signatures.callable_forms(world, value) if type(f) is Callable]
        return tuple(
            [part for function in functions for part in _of_function(world, function, operation, key)]
        )
    if (
        operation in _BY_POSITION
        and key.removeprefix("-").isdecimal()
        and (items := _positions(world, value))
    ):
        return items[int(key)] if -len(items) <= int(key) < len(items) else ()
    if operation == Operation.INDEX and isinstance(value, v.Class | v.Alias):
        return (value,)
    if projection is None:
        return ()
    if not isinstance(value, v.Object | v.Variable | v.Tuple):
        return _of_undescribed(value, projection)
    parts = _follow(world, value, projection)
    if operation == Operation.INDEX:
        # Which entry of a table is taken is settled at run time.
        return tuple(
            [
                v.Maybe(part) if isinstance(part, Callable | v.Class) and _is_named(part) else part
                for part in parts
            ]
        )
    return parts


def _positions(world: World, value: Value) -> tuple[Values, ...]:
    """The items of a tuple, or of a type that extends one."""
    if type(value) is v.Object and value.decl.term.bases:
        shapes = [a.value for a in mro.ancestors(world, value.decl) if type(a.value) is v.Tuple]
        value = generics.substitute(tuple(shapes), value.env)[0] if shapes else value
    return value.items if type(value) is v.Tuple else ()


def _as_result(value: Value) -> Value:
    """The parts of a typed external are as surely external as its results."""
    if type(value) is v.External and value.form in (Form.NAME, Form.OBJECT) and not value.generic:
        return v.External(f"{value.name}[]", Form.RESULT)
    return value


def _is_named(value: Callable | v.Class) -> bool:
    return bool(value.decl.term.symbol)


def _of_function(world: World, function: Callable, operation: str, key: str) -> Values:
    if operation == Operation.PARAMETER:
        return signatures.nth_parameter(world, function, int(key))
    if operation == Operation.RESULT:
        return signatures.returned(world, function)
    guard = evaluation.part_of(world, function.decl, function.decl.term.guard)
    return generics.substitute(guard, function.env)


def _of_undescribed(value: Value, projection: Projection) -> Values:
    if projection.keep or type(value) is v.Unknown:
        return (value,)
    if type(value) is v.Open:
        return (slots.step(value, v.ELEMENT),)
    if type(value) is v.External:
        sure = value.form is Form.RESULT
        return (v.External(value.name, Form.RESULT if sure else Form.OPAQUE),)
    return ()


def _follow(world: World, value: Value, projection: Projection) -> Values:
    values: Values = (value,)
    for number, step in enumerate(projection.steps):
        found = members.member_of_any(world, values, step)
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
                results += signatures.returned(world, function)
        values = v.union(results)
    return values


def _is_method(referent: v.Referent) -> bool:
    term = getattr(referent.target, "term", None)
    return type(term) is terms.Function and not term.getter
