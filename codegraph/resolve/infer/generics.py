"""Type parameters: applying a generic to arguments, and substituting what they stand for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from codegraph.limits import MAX_TYPE_DEPTH
from codegraph.plugin import terms
from codegraph.plugin.language import Language
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import UNKNOWN, Env, ExternalForm, Object, Parameter, Value, Values
from codegraph.resolve.infer import evaluation, mro, names


def instances(program: Program, types: Values, arguments: tuple[Values, ...]) -> Values:
    """The values that these types describe."""
    made: list[Value] = []
    for value in types:
        if type(value) is v.Class:
            made.append(Object(value.decl, applied(program, value, arguments)))
        elif type(value) is v.AliasValue:
            meant = evaluation.evaluate_in(program, value.decl, value.decl.term.value) or UNKNOWN
            parameters = _declared(value.decl) or (open_variables(meant) if arguments else ())
            made += substitute(meant, bind(program, parameters, arguments))
        elif type(value) is v.ClassOfVariable:
            made.append(v.TypeVariable(value.decl))
        elif type(value) is v.External and value.form is not ExternalForm.OPAQUE:
            made.append(v.External(value.name, ExternalForm.OBJECT, any(map(_may_be_ours, arguments))))
        elif type(value) is v.Callable and value.decl.term.members:
            made.append(Object(value.decl.unit.decl(value.decl.term.members)))
        elif type(value) is v.Maybe:
            made += v.maybe(instances(program, (value.value,), arguments))
        elif type(value) is v.Open or names.is_absent(value):
            made += UNKNOWN
        else:
            made.append(value)
    return v.union(made)


def applied(program: Program, generic: v.Class, arguments: Sequence[Values]) -> Env:
    """The bindings of a class's type parameters, given some arguments."""
    if not arguments and (generic.env or not generic.decl.term.type_parameters):
        return generic.env
    return bind(program, parameters_of(program, generic.decl), arguments)


def bind(program: Program, parameters: Sequence[Parameter], arguments: Sequence[Values]) -> Env:
    """Parameters paired with arguments, and the rest with their defaults."""
    env: Env = tuple(zip(parameters, map(v.inexact, arguments), strict=False))
    for parameter in parameters[len(arguments) :]:
        if type(parameter.term) is terms.TypeParameter and parameter.term.default:
            env += (
                (
                    parameter,
                    substitute(evaluation.evaluate_in(program, parameter, parameter.term.default), env),
                ),
            )
    return env


def classes(values: Values) -> Values:
    """The classes of these values."""
    return v.union([_class_of(value) for value in values])


def _class_of(value: Value) -> Value:
    match value:
        case Object(decl, env):
            return v.Class(decl, env)
        case v.TypeVariable(decl):
            return v.ClassOfVariable(decl)
        case v.External(name, ExternalForm.OBJECT):
            return v.External(name)
        case v.Maybe(inner):
            return v.Maybe(_class_of(inner))
    return UNKNOWN[0]


def container(program: Program, language: Language, name: str, items: Values) -> Values:
    """An instance of a prelude type whose last type parameter stands for `items`."""
    return tuple(
        [
            Object(made.decl, tuple([(last, items) for last in _declared(made.decl)[-1:] if items]))
            if type(made) is Object
            else made
            for made in names.builtin_object(program, language, name)
        ]
    )


def as_container(program: Program, value: v.TupleValue) -> Values:
    """A tuple as an instance of its language's tuple type."""
    items = v.union([item for position in value.items for item in position])
    return container(program, value.language, value.language.rules.tuple_type, items)


def bounds(program: Program, variable: v.TypeVariable) -> Values:
    """What is sure about the values of a type parameter."""
    decl: Decl[Any] = variable.decl
    if type(decl.term) is terms.Type:
        return (Object(decl),)
    return tuple([b for b in evaluation.evaluate_in(program, decl, decl.term.bound) if b != variable])


def parameters_of(program: Program, decl: Decl[terms.Type]) -> Sequence[Parameter]:
    """A type's parameters: those that it declares, or else those that its bases leave open."""
    return _declared(decl) or (_inherited_parameters(program, decl) if decl.term.bases else ())


@query(on_cycle=())
def _inherited_parameters(program: Program, decl: Decl[terms.Type]) -> Sequence[Parameter]:
    return open_variables(tuple([base.value for base in mro.direct_bases(program, decl)]))


def _declared(decl: Decl[terms.Type] | Decl[terms.Alias]) -> list[Parameter]:
    return list(map(decl.unit.decl, decl.term.type_parameters))


def open_variables(values: Values) -> tuple[Parameter, ...]:
    """The type parameters that show in these values, in order."""
    return v.distinct(
        [
            value.decl
            for value in nested(values)
            if isinstance(value, v.TypeVariable | v.ClassOfVariable)
            and type(value.decl.term) is terms.TypeParameter
        ]
    )


def is_open(values: Values) -> bool:
    """Whether substitution could change these values."""
    for value in values:
        if type(value) is Object or type(value) is v.Class:
            if not value.decl.term.symbol or (value.env and any(is_open(bound) for _, bound in value.env)):
                return True
        elif type(value) is v.TupleValue:
            if any(map(is_open, value.items)):
                return True
        elif type(value) in (v.TypeVariable, v.ClassOfVariable, v.Callable):
            return True
    return False


def nested(values: Values, depth: int = MAX_TYPE_DEPTH) -> Iterator[Value]:
    """These values, and those in their type arguments and positions."""
    for value in values:
        yield value
        if depth and (type(value) is Object or type(value) is v.Class):
            for _, inner in value.env:
                yield from nested(inner, depth - 1)
        elif depth and type(value) is v.TupleValue:
            for inner in value.items:
                yield from nested(inner, depth - 1)


def substitute(values: Values, env: Env, depth: int = MAX_TYPE_DEPTH) -> Values:
    """The values, with each type parameter of `env` replaced by what it stands for."""
    if not env:
        return values
    if not depth:
        return (v.CUT,)
    replaced: list[Value] = []
    for value in values:
        if type(value) is Object:
            is_fixed = not value.env and value.decl.term.symbol
            replaced.append(
                value if is_fixed else Object(value.decl, _within(value, env, depth), value.exact)
            )
        elif type(value) is v.TypeVariable:
            replaced += _bound_to(value.decl, env) or (value,)
        elif type(value) is v.Callable:
            replaced.append(v.Callable(value.decl, _within(value, env, depth), value.receiver, value.unbound))
        elif type(value) is v.Class:
            replaced.append(v.Class(value.decl, _within(value, env, depth)))
        elif type(value) is v.ClassOfVariable:
            replaced += classes(_bound_to(value.decl, env)) or (value,)
        elif type(value) is v.TupleValue:
            items = tuple([substitute(item, env, depth - 1) for item in value.items])
            replaced.append(v.TupleValue(items, value.language, value.names))
        elif type(value) is v.Maybe:
            replaced += v.maybe(substitute((value.value,), env, depth))
        else:
            replaced.append(value)
    return v.union(replaced)


def substitute_env(inner: Env, env: Env, depth: int = MAX_TYPE_DEPTH) -> Env:
    """`inner`, with `env` substituted in what its parameters stand for."""
    if not env or not inner:
        return inner
    return tuple([(parameter, substitute(values, env, depth)) for parameter, values in inner])


def _within(value: Object | v.Class | v.Callable, env: Env, depth: int) -> Env:
    """A function or an anonymous type may mention any outer parameter, so it carries them along."""
    own = substitute_env(value.env, env, depth - 1) if value.env else ()
    if type(value) is not v.Callable and value.decl.term.symbol:
        return own
    if own and type(own[-1][0].term) is terms.Type and value.decl.term.symbol:
        return own
    taken = [parameter for parameter, _ in own]
    return own + tuple([pair for pair in env if pair[0] not in taken])


def _bound_to(parameter: Parameter, env: Env) -> Values:
    for candidate, values in env:
        if candidate is parameter:
            return values
    return ()


def _may_be_ours(values: Values) -> bool:
    for value in nested(values):
        if type(value) is v.External:
            if value.generic:
                return True
        elif not (type(value) is Object and value.decl.unit.stub):
            return True
    return False
