"""Choosing among the functions that share a name."""

from __future__ import annotations

from typing import NamedTuple

from codegraph.plugin import terms
from codegraph.plugin.terms import Passing, Ref
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.values import Callable, Fit, Found, Values
from codegraph.resolve.infer import calls, evaluation, generics, signatures, subtyping


class _Option(NamedTuple):
    function: Callable
    types: list[Values]
    fits: list[Fit]
    variadic: bool

    @property
    def doubts(self) -> int:
        return self.fits.count(Fit.MAYBE)

    @property
    def phase(self) -> tuple[bool, bool]:
        """Lower is tried first: variable arity comes after boxing."""
        return self.variadic, Fit.BOXED in self.fits


def choose(frame: Frame, call: terms.Call, functions: list[Callable]) -> list[Callable]:
    """The overload that a call means; several when its arguments are too little known to tell."""
    matches = [(function, signatures.match(call, function)) for function in functions]
    fitting = [(function, match) for function, match in matches if match.fits]
    nominal = frame.unit.rules.nominal_overloads
    if nominal:
        fitting = [
            (f, m) for f, m in fitting if not f.decl.term.private or f.decl.unit is frame.unit
        ] or fitting
    else:
        # Surplus arguments may be legal, but a signature that takes them all is the one meant.
        fitting = [pair for pair in fitting if len(pair[1].takers) == len(call.arguments)] or fitting
    if len(fitting) < 2:
        return [fitting[0][0]] if fitting else functions if nominal else functions[-1:]
    options = [_option(frame, call, function, match) for function, match in fitting]
    viable = [option for option in options if Fit.NO not in option.fits] or options
    if not nominal:
        return [min(viable, key=lambda option: option.doubts).function]
    return _most_specific(frame.program, viable)


def is_ruled_out(frame: Frame, call: terms.Call, function: Callable) -> bool:
    """Whether a function surely cannot take a call's arguments."""
    match = signatures.match(call, function)
    return not match.fits or Fit.NO in _option(frame, call, function, match).fits


def referenced(program: Program, found: Found, wanted: Values) -> Found:
    """The overload that a method reference means where a function type is wanted, or those it may mean."""
    methods = [value for value in found.values if v.is_overload(value)]
    if len(methods) < 2:
        return found
    options = [
        option
        for form in [form for value in wanted for form in signatures.callable_forms(program, value)]
        for method in methods
        if type(form) is Callable and (option := _as_form(program, method, form))
    ]
    chosen = {method.decl for method in (_most_specific(program, options) if options else methods)}
    referents = tuple([referent for referent in found.referents if referent.target in chosen])
    kept = Found(tuple([method for method in methods if method.decl in chosen]), referents)
    return kept if len(chosen) == 1 else v.possibly(kept)


def with_inherited(program: Program, own: Found, inherited: list[Found]) -> Found:
    """A method's overloads, with those of its bases that nothing nearer overrides."""
    kept = [value for value in own.values if v.is_overload(value)]
    if not kept or not inherited:
        return own
    for found in inherited:
        kept += [
            value
            for value in found.values
            if type(value) is Callable and not any(subtyping.same_parameters(program, value, k) for k in kept)
        ]
    referents = tuple([v.Referent(method.decl, method.receiver) for method in kept])
    return Found(tuple(kept), referents, False, tuple([method.decl for method in kept]))


def needs_context(frame: Frame, argument: Ref) -> bool:
    """Whether an argument's type depends on the call that takes it."""
    term = frame.unit.terms[argument]
    return type(term) is terms.Function or (type(term) is terms.Call and bool(term.expected))


def _option(frame: Frame, call: terms.Call, function: Callable, match: signatures.Match) -> _Option:
    program, types, fits = frame.program, [], []
    declared = signatures.parameters(function.decl)
    variadic = bool(declared) and declared[-1].term.passing is Passing.REST
    for position, parameter in match.takers.items():
        argument = call.arguments[position]
        wanted = generics.substitute(signatures.parameter_type(program, parameter), function.env)
        types.append(wanted)
        circular = type(frame.unit.terms[argument]) is terms.Call and needs_context(frame, argument)
        if circular and not frame.unit.rules.nominal_overloads:
            continue
        given = (
            calls.result(frame, argument, alone=True) if circular else evaluation.evaluate(frame, argument)
        )
        fit = subtyping.fit(program, given, wanted)
        if parameter.term.passing is Passing.REST and len(call.arguments) == len(declared):
            whole = subtyping.fit(program, given, array_of(frame, wanted))
            if whole is Fit.YES:
                fit, variadic, types[-1] = whole, False, array_of(frame, wanted)
        fits.append(fit)
    if variadic and len(call.arguments) < len(declared):
        # Where nothing is passed to it, a rest parameter still counts towards being specific.
        types.append(signatures.parameter_type(program, declared[-1]))
        fits.append(Fit.YES)
    return _Option(function, types, fits, variadic)


def _as_form(program: Program, method: Callable, form: Callable) -> _Option | None:
    """A method as an implementation of a function type, whose first argument may be the receiver."""
    count, arity = len(form.decl.term.parameters), len(method.decl.term.parameters)
    given = [signatures.nth_parameter(program, form, position) for position in range(count)]
    if count == arity + 1 and not method.decl.term.static and method.env:
        if subtyping.fit(program, given.pop(0), method.env[-1][1]) is Fit.NO:
            return None
    elif count != arity:
        return None
    types = [signatures.nth_parameter(program, method, position) for position in range(arity)]
    fits = [subtyping.fit(program, ours, theirs) for ours, theirs in zip(given, types, strict=True)]
    return None if Fit.NO in fits else _Option(method, types, fits, False)


def array_of(frame: Frame, items: Values) -> Values:
    """What a rest parameter of these items may be passed whole."""
    return generics.container(frame.program, frame.unit.language, frame.unit.rules.rest_type, items)


def _most_specific(program: Program, options: list[_Option]) -> list[Callable]:
    """Of the options with the fewest doubts, those that no other surely beats."""
    fewest = min(option.doubts for option in options)
    left = [option for option in options if option.doubts == fewest]
    for option in left[::-1]:
        if any(rival is not option and _beats(program, rival, option) for rival in left):
            left.remove(option)
    return [option.function for option in left]


def _beats(program: Program, one: _Option, other: _Option) -> bool:
    """Whether `one` wins whatever its doubtful arguments turn out to be."""
    pairs = list(zip(one.types, other.types, one.fits, strict=False))
    if one.phase != other.phase:
        return one.phase < other.phase and all(
            fit is not Fit.MAYBE or _includes(program, ours, theirs) for ours, theirs, fit in pairs
        )
    return all(
        _is_same(ours, theirs) if fit is Fit.MAYBE else _includes(program, theirs, ours)
        for ours, theirs, fit in pairs
    )


def _includes(program: Program, wide: Values, narrow: Values) -> bool:
    return _is_same(wide, narrow) or subtyping.fit(program, narrow, wide) is Fit.YES


def _is_same(ours: Values, theirs: Values) -> bool:
    variables = any(type(value) is v.TypeVariable for value in (*ours, *theirs))
    return ours == theirs or (not variables and subtyping.same_values(ours, theirs))
