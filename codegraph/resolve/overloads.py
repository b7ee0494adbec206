"""Choosing among the functions that share a name."""

from __future__ import annotations

from typing import NamedTuple

from codegraph.plugin import terms
from codegraph.plugin.terms import Passing, Ref
from codegraph.resolve import evaluation, generics, signatures, subtyping
from codegraph.resolve import values as v
from codegraph.resolve.frame import Frame
from codegraph.resolve.values import Callable, Fit, Found, Values
from codegraph.resolve.world import World


class _Option(NamedTuple):
    function: Callable
    types: list[Values]
    fits: list[Fit]
    variadic: bool

    @property
    def rank(self) -> tuple[int, bool, bool]:
        """Lower is better: doubts, then the phases of variable arity and boxing."""
        return self.fits.count(Fit.MAYBE), self.variadic, Fit.BOXED in self.fits


def choose(frame: Frame, call: terms.Call, functions: list[Callable]) -> list[Callable]:
    """The overload that a call means; several when its arguments are too little known to tell."""
    matches = [(function, signatures.match(call, function)) for function in functions]
    fitting = [(function, match) for function, match in matches if match.fits]
    nominal = frame.unit.rules.nominal_overloads
    if not nominal:
        # Surplus arguments may be legal, but a signature that takes them all is the one meant.
        fitting = [pair for pair in fitting if len(pair[1].takers) == len(call.arguments)] or fitting
    if len(fitting) < 2:
        return [fitting[0][0]] if fitting else functions if nominal else functions[-1:]
    options = [_option(frame, call, function, match) for function, match in fitting]
    viable = [option for option in options if Fit.NO not in option.fits] or options
    if not nominal:
        return [min(viable, key=lambda option: option.fits.count(Fit.MAYBE)).function]
    best = min(option.rank for option in viable)
    tied = [option for option in viable if option.rank == best]
    winners = [o for o in tied if all(o is rival or _is_as_specific(frame.world, o, rival) for rival in tied)]
    return [option.function for option in winners[:1] or tied]


def with_inherited(world: World, own: Found, inherited: list[Found]) -> Found:
    """A method's overloads, with those of its bases that nothing nearer overrides."""
    kept = [value for value in own.values if type(value) is Callable and value.decl.term.overload]
    if not kept or not inherited:
        return own
    for found in inherited:
        kept += [
            value
            for value in found.values
            if type(value) is Callable and not any(subtyping.same_parameters(world, value, k) for k in kept)
        ]
    return Found(tuple(kept), tuple([v.Referent(method.decl, method.receiver) for method in kept]))


def needs_context(frame: Frame, argument: Ref) -> bool:
    """Whether an argument's type depends on the call that takes it."""
    term = frame.unit.terms[argument]
    return type(term) is terms.Function or (type(term) is terms.Call and bool(term.expected))


def _option(frame: Frame, call: terms.Call, function: Callable, match: signatures.Match) -> _Option:
    world, types, fits = frame.world, [], []
    declared = signatures.parameters(function.decl)
    variadic = bool(declared) and declared[-1].term.passing is Passing.REST
    for position, parameter in match.takers.items():
        argument = call.arguments[position]
        wanted = generics.substitute(signatures.parameter_type(world, parameter), function.env)
        types.append(wanted)
        circular = type(frame.unit.terms[argument]) is terms.Call and needs_context(frame, argument)
        if circular and not frame.unit.rules.nominal_overloads:
            continue
        given = evaluation.evaluate(frame, argument)
        fit = subtyping.fit(world, given, wanted)
        if parameter.term.passing is Passing.REST and len(call.arguments) == len(declared):
            whole = subtyping.fit(world, given, _array_of(frame, wanted))
            if whole is Fit.YES:
                fit, variadic, types[-1] = whole, False, _array_of(frame, wanted)
        fits.append(fit)
    return _Option(function, types, fits, variadic)


def _array_of(frame: Frame, items: Values) -> Values:
    return generics.container(frame.world, frame.unit.language, frame.unit.rules.rest_type, items)


def _is_as_specific(world: World, one: _Option, other: _Option) -> bool:
    """Whether every argument that `one` takes suits `other`. A doubtful argument settles nothing."""
    return all(
        subtyping.same_values(ours, theirs)
        or (sure is not Fit.MAYBE and subtyping.fit(world, ours, theirs) is Fit.YES)
        for ours, theirs, sure in zip(one.types, other.types, one.fits, strict=True)
    )
