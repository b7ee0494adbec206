"""Extension methods: functions that scopes and imports offer as members of types which lack them."""

from __future__ import annotations

from collections.abc import Iterator

from codegraph.plugin import terms
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import MISSING, Callable, Fit, Found, Referent, Values
from codegraph.resolve.infer import generics, members, names, signatures
from codegraph.resolve.infer.type_arguments import Inference


def candidates(program: Program, receivers: Values, name: str, extensions: Decl[terms.Name]) -> list[Found]:
    """What `receiver.name` may mean, best first. A call takes the first whose parameters suit it.

    A declared member comes first, then the extensions of each scope from the inside out, and last a
    member that an outside type may have. An extension whose receiver may not fit is only possible.
    """
    own = members.member_of_any(program, receivers, name)
    if any(type(value) is v.ModuleValue for value in receivers):
        return [own]
    sure, unsure = [], []
    for offered in _in_scope(program, extensions):
        fitting, doubtful = _applicable(program, extensions, receivers, offered)
        sure += [fitting] if fitting.values else []
        unsure += [doubtful] if doubtful.values else []
    if own.referents and not own.guess:
        return [own, *sure]
    if own is MISSING:
        # The type surely lacks it, so it may be an extension from a wildcard import of an outside module.
        term = extensions.term
        outside = names.look_up(program, extensions.unit, term.scope, term.name)
        own = outside if outside.guess else own
    rivals = unsure if own is MISSING else [own, *unsure]
    return [*sure, v.possibly(v.merge(rivals)) if unsure else own]


@query(on_cycle=())
def _in_scope(program: Program, extensions: Decl[terms.Name]) -> tuple[Found, ...]:
    return tuple([found for found in _by_scope(program, extensions) if found.referents])


def _by_scope(program: Program, extensions: Decl[terms.Name]) -> Iterator[Found]:
    """Unlike other names, an extension does not shadow those further out, nor those of other imports."""
    unit, ref, name = extensions.unit, extensions.term.scope, extensions.term.name
    while ref:
        scope = unit.decl(ref)
        yield names.resolve_bindings(program, program.bindings(scope, name))
        yield v.merge([found for found in names.from_fallbacks(program, scope, name) if not found.guess])
        ref = scope.term.parent
    yield names.builtin(program, unit.language, name) or MISSING


def _applicable(
    program: Program, use: Decl[terms.Name], receivers: Values, offered: Found
) -> tuple[Found, Found]:
    """The offered functions that surely take these receivers, most specific first, and those that may."""
    types = use.unit.types
    wanted = {
        function: _receiver_type(program, function)
        for function in offered.values
        if type(function) is Callable and function.decl.term.receiver
    }

    def generality(function: Callable) -> int:
        return sum(types.fit(program, other, wanted[function]) is Fit.YES for other in wanted.values())

    # We cannot check the receiver of an outside extension that is imported by name, so it is assumed to fit.
    sure = [v.external(value.name) for value in offered.values if type(value) is v.External]
    unsure: list[Found] = []
    for function in sorted(wanted, key=generality):
        fit = types.fit(program, receivers, wanted[function])
        if fit is not Fit.NO:
            inference = Inference(program, types, function.env)
            inference.match(wanted[function], receivers)
            applied = _as_member(program, Callable(function.decl, inference.env([]), function.receiver))
            (unsure if fit is Fit.MAYBE else sure).append(applied)
    # A property has no arguments to choose by, so the most specific receiver wins.
    is_property = any(function.decl.term.getter for function in wanted)
    return v.merge(sure[:1] if is_property else sure), v.merge(unsure)


def _receiver_type(program: Program, function: Callable) -> Values:
    parameter = function.decl.unit.decl(function.decl.term.receiver)
    return generics.substitute(signatures.parameter_type(program, parameter), function.env)


def _as_member(program: Program, function: Callable) -> Found:
    values = signatures.returned(program, function) if function.decl.term.getter else (function,)
    return Found(values or v.UNKNOWN, (Referent(function.decl, function.receiver),), False, (function.decl,))
