"""The steps of overload resolution: filter by arity, grade each argument, and rank what is left."""

from __future__ import annotations

from collections.abc import Callable as Key
from typing import TYPE_CHECKING, NamedTuple

from codegraph.plugin import terms
from codegraph.plugin.terms import Operation, Passing
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.values import Callable, Fit, Values
from codegraph.resolve.infer import calls, evaluation, generics, projections, signatures
from codegraph.resolve.infer.calls import CallTarget
from codegraph.resolve.infer.signatures import Match

if TYPE_CHECKING:
    from codegraph.resolve.typesystems.base import TypeSystem


class Overload(NamedTuple):
    """A function with the type that it wants for each argument of one call, and how each fits."""

    function: Callable
    types: list[Values]
    fits: list[Fit]
    variadic: bool
    defaults_used: int = 0

    @property
    def doubts(self) -> int:
        return self.fits.count(Fit.MAYBE)

    @property
    def phase(self) -> tuple[bool, bool]:
        """Lower is tried first: variable arity comes after conversions."""
        return self.variadic, Fit.CONVERTS in self.fits


def grouped(targets: list[CallTarget], family: Key[[Callable], object]) -> list[list[CallTarget]]:
    """Targets in groups: the overloads of one `family` on one receiver together, and any other alone."""
    groups: dict[object, list[CallTarget]] = {}
    for target in targets:
        function = target.function
        key: object = target
        if function is not None and function.decl.term.receiver and not function.unbound:
            # Extensions for receivers that may not fit do not rule each other out.
            key = target if target.possible else terms.Extension
        elif function is not None and function.decl.term.overload:
            key = function.env[-1][1] if function.env else None, target.possible, family(function)
        groups.setdefault(key, []).append(target)
    return list(groups.values())


def by_arity(call: terms.Call, functions: list[Callable]) -> list[tuple[Callable, Match]]:
    """The functions that take a call's number of arguments, and its keywords."""
    return [(function, match) for function in functions if (match := signatures.match(call, function)).fits]


def viable(frame: Frame, call: terms.Call, fitting: list[tuple[Callable, Match]]) -> list[Overload]:
    """Those that no argument rules out; all of them if that would leave none."""
    graded = [grade(frame, call, function, match) for function, match in fitting]
    return [overload for overload in graded if Fit.NO not in overload.fits] or graded


def grade(frame: Frame, call: terms.Call, function: Callable, match: Match) -> Overload:
    """How each argument of a call fits its parameter."""
    program, system = frame.program, frame.unit.types
    types, fits = [], []
    declared = signatures.parameters(function.decl)
    rest = [each for each in declared if each.term.passing is Passing.REST]
    variadic = bool(rest)
    for position, parameter in match.takers.items():
        argument = call.arguments[position]
        wanted = generics.substitute(signatures.parameter_type(program, parameter), function.env)
        types.append(wanted)
        # A nested call may take its type arguments from the parameter that is being chosen.
        if type(frame.unit.terms[argument]) is not terms.Call or not calls.needs_context(frame, argument):
            given = evaluation.evaluate(frame, argument)
        elif system.is_static:
            given = calls.result(frame, argument, alone=True)
        else:
            continue
        fit = system.fit(program, given, wanted)
        if parameter.term.passing is Passing.REST and len(call.arguments) == len(declared):
            whole = system.array_of(program, parameter, wanted)
            if system.fit(program, given, whole) is Fit.YES:
                fit, variadic, types[-1] = Fit.YES, False, whole
        if parameter in rest and call.keywords and call.keywords[position] == parameter.term.name:
            # By name, a rest parameter is given all its items at once.
            fit = system.fit(
                program, projections.project(program, given, Operation.INDEX, "", frame.unit.rules), wanted
            )
        fits.append(fit)
    if variadic and rest[0] not in match.takers.values():
        # Where nothing is passed to it, a rest parameter still counts towards being specific.
        types.append(signatures.parameter_type(program, rest[0]))
        fits.append(Fit.YES)
    return Overload(function, types, fits, variadic, len({*declared} - {*rest, *match.takers.values()}))


def as_implementation(
    program: Program, system: TypeSystem, method: Callable, wanted: Callable
) -> Overload | None:
    """A method as an implementation of a function type, whose first argument may be the receiver."""
    count, arity = len(wanted.decl.term.parameters), len(method.decl.term.parameters)
    given = [signatures.nth_parameter(program, wanted, position) for position in range(count)]
    if count == arity + 1 and not method.decl.term.static and method.env:
        if system.fit(program, given.pop(0), method.env[-1][1]) is Fit.NO:
            return None
    elif count != arity:
        return None
    types = [signatures.nth_parameter(program, method, position) for position in range(arity)]
    fits = [system.fit(program, ours, theirs) for ours, theirs in zip(given, types, strict=True)]
    return None if Fit.NO in fits else Overload(method, types, fits, False)


def most_specific(program: Program, system: TypeSystem, overloads: list[Overload]) -> list[Callable]:
    """Of the overloads with the fewest doubts, those that no other surely beats.

    Of two that want the same types, `_tie_breaker` picks one, or else the first wins.
    """
    fewest = min(overload.doubts for overload in overloads)
    left = sorted([each for each in overloads if each.doubts == fewest], key=_tie_breaker)
    for overload in left[::-1]:
        if any(rival is not overload and _beats(program, system, rival, overload) for rival in left):
            left.remove(overload)
    return [overload.function for overload in left]


def _tie_breaker(overload: Overload) -> tuple[int, bool]:
    """One that needs fewer default arguments comes first, and one with a body before its bare declaration."""
    return overload.defaults_used, overload.function.decl.term.abstract


def _beats(program: Program, system: TypeSystem, one: Overload, other: Overload) -> bool:
    """Whether `one` wins whatever its doubtful arguments turn out to be."""

    def is_same(ours: Values, theirs: Values) -> bool:
        has_variable = any(type(value) is v.TypeVariable for value in (*ours, *theirs))
        return ours == theirs or (not has_variable and system.same_types(ours, theirs))

    def includes(wide: Values, narrow: Values) -> bool:
        return is_same(wide, narrow) or system.fit(program, narrow, wide) is Fit.YES

    pairs = list(zip(one.types, other.types, one.fits, strict=False))
    if one.phase != other.phase:
        return one.phase < other.phase and all(
            fit is not Fit.MAYBE or includes(ours, theirs) for ours, theirs, fit in pairs
        )
    return all(
        is_same(ours, theirs) if fit is Fit.MAYBE else includes(theirs, ours) for ours, theirs, fit in pairs
    )
