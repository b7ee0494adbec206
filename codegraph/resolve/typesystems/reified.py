"""Nominal typing in which type arguments tell overloads apart, and types declare their own conversions."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from codegraph.plugin import terms
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.values import Callable, Fit, Object, Value, Values
from codegraph.resolve.infer import evaluation, generics, members, mro, partials, signatures, subtyping
from codegraph.resolve.infer.type_arguments import Inference
from codegraph.resolve.typesystems import overloads
from codegraph.resolve.typesystems.nominal import Nominal
from codegraph.resolve.typesystems.overloads import Overload


class _Candidate(NamedTuple):
    """An overload as it is declared, and graded with the type arguments that one call gives it."""

    function: Callable
    graded: Overload
    given: list[Values]
    declared: list[Values]


class Reified(Nominal):
    """As in C#: type arguments are inferred first, and the overload with the better conversions wins.

    So `f<T>(T)` beats `f(Base)` for a subclass, which in Java it would not. A method that `hides`, and that
    suits a call, rules out those of base classes.

    Args:
        widening: As for `Nominal`.
        array_type: As for `Nominal`.
        conversion_member: The name of the one-parameter functions by which a type converts implicitly, to or
            from another.
        unboxable: The prelude's types that fit neither the root type nor a type parameter, such as that of
            the result of a function that gives none.
    """

    def __init__(
        self,
        *,
        widening: Mapping[str, tuple[str, ...]] | None = None,
        array_type: str = "",
        conversion_member: str = "",
        unboxable: Collection[str] = (),
    ) -> None:
        super().__init__(widening=widening, array_type=array_type)
        self._conversion_member, self._unboxable = conversion_member, unboxable

    # Assignability

    def fit_value(self, program: Program, value: Value, target: Value) -> Fit:
        fit = self._fit_unconverted(program, value, target)
        return self._fit_converted(program, value, target) if fit is Fit.NO else fit

    def _fit_unconverted(self, program: Program, value: Value, target: Value) -> Fit:
        if type(value) is v.TupleValue and type(target) is v.TupleValue:
            fits = [self.fit(program, *pair) for pair in zip(value.items, target.items, strict=False)]
            return min(fits) if len(value.items) == len(target.items) else Fit.NO
        if v.TupleValue in (type(value), type(target)) and Object in (type(value), type(target)):
            return Fit.YES if subtyping.is_root(target) else Fit.NO
        if (
            type(value) is Callable
            and type(target) is Object
            and not signatures.callable_forms(program, target)
        ):
            # A library's class may be the base of all function types.
            return Fit.NO if target.decl.term.final or not target.decl.unit.stub else Fit.MAYBE
        return super().fit_value(program, value, target)

    def _fit_converted(self, program: Program, value: Value, target: Value) -> Fit:
        best = Fit.NO
        for owner in [each for each in (value, target) if type(each) is Object and self._conversion_member]:
            for operator in members.member(program, owner, self._conversion_member).values:
                if type(operator) is Callable:
                    (taken, *_), (made, *_) = (
                        signatures.nth_parameter(program, operator, 0) or v.UNKNOWN,
                        signatures.returned(program, operator) or v.UNKNOWN,
                    )
                    steps = (
                        self._fit_directly(program, value, taken),
                        self._fit_directly(program, made, target),
                    )
                    best = max(best, min(*steps, Fit.CONVERTS))
        return best

    def _fit_directly(self, program: Program, value: Value, target: Value) -> Fit:
        """At most one declared conversion is applied."""
        if type(value) is Object and type(target) is Object:
            return self._fit_unconverted(program, value, target)
        return self.fit(program, (value,), (target,)) if type(target) is not Object else Fit.NO

    def fit_external(self, value: v.External, target: Value) -> Fit:
        # `Color.Red` is taken to be a `Color`.
        owner = v.External(value.name.rpartition(".")[0])
        is_stub = type(target) is Object and target.decl.unit.stub
        named = (
            v.External(signatures.external_name(target.decl))
            if type(target) is Object and is_stub
            else target
        )
        is_own = value.form is v.ExternalForm.NAME and subtyping.same_type(owner, named)
        return Fit.YES if is_own else super().fit_external(value, target)

    def fit_anything(self, value: Value) -> Fit:
        return Fit.NO if self._is_unboxable(value) else super().fit_anything(value)

    def as_type_argument(self, program: Program, values: Values) -> Values:
        return tuple([value for value in values if not self._is_unboxable(value)])

    def _is_unboxable(self, value: Value) -> bool:
        return type(value) is Object and value.decl.unit.stub and value.decl.term.symbol in self._unboxable

    def fit_type_arguments(self, program: Program, value: Object, target: Object) -> Fit:
        given = dict(value.env)
        for parameter, wanted in target.env:
            pair = given.get(parameter, ()), wanted
            if getattr(parameter.term, "contravariant", False) and not _is_variable(wanted):
                pair = pair[::-1]
            # A `List<int>` is no `List<long>`, though an `int` converts to a `long`.
            fit = self.fit(program, *pair) if pair[0] else Fit.MAYBE
            is_number = any(map(self._is_primitive, pair[0])) and v.has_known(pair[1])
            if fit is Fit.NO or (
                (fit is Fit.CONVERTS or is_number) and not (_is_variable(pair[1]) or _is_same(*pair))
            ):
                return Fit.NO
        return Fit.YES

    def fit_signature(self, program: Program, function: Callable, wanted: Callable) -> Fit:
        ours, theirs = function.decl.term, wanted.decl.term
        takes_any = any(
            each.term.passing is terms.Passing.REST for each in signatures.parameters(function.decl)
        )
        has_arity = takes_any or len(ours.parameters) + function.unbound == len(theirs.parameters)
        return Fit.YES if has_arity and (ours.result or not theirs.result) else Fit.NO

    # Overloads

    def is_ruled_out(self, frame: Frame, call: terms.Call, function: Callable) -> bool:
        match = signatures.match(call, function)
        if not (
            match.fits
            and _takes_type_arguments(frame.program, call, function)
            and _is_accessible(frame, function)
        ):
            return True
        return Fit.NO in self._candidate(frame, call, function, match).graded.fits

    def choose(self, frame: Frame, call: terms.Call, functions: list[Callable]) -> list[Callable]:
        fitting = overloads.by_arity(call, functions)
        fitting = [pair for pair in fitting if _takes_type_arguments(frame.program, call, pair[0])] or fitting
        fitting = [pair for pair in fitting if _is_accessible(frame, pair[0])] or fitting
        if len(fitting) < 2:
            return [fitting[0][0]] if fitting else functions
        program = frame.program
        left = [self._candidate(frame, call, function, match) for function, match in fitting]
        left = [each for each in left if Fit.NO not in each.graded.fits] or left
        if len(left) > 1:
            left = [self._with_results(program, each) for each in left]
            left = [each for each in left if Fit.NO not in each.graded.fits] or left
        left = [each for each in left if not any(_hides(program, rival, each) for rival in left)]
        fewest = min(each.graded.doubts for each in left)
        left = [each for each in left if each.graded.doubts == fewest]
        for each in left[::-1]:
            if any(rival is not each and self._beats(program, rival, each) for rival in left):
                left = [rival for rival in left if rival is not each]
        return [each.function for each in left]

    def _candidate(
        self, frame: Frame, call: terms.Call, function: Callable, match: signatures.Match
    ) -> _Candidate:
        """A type parameter that only a lambda can settle stays open."""
        program, own = frame.program, list(map(function.decl.unit.decl, function.decl.term.type_parameters))
        written = [evaluation.evaluate(frame, each) for each in call.type_arguments if not call.construct]
        inference = Inference(program, self, (*zip(own, written, strict=False), *function.env))
        given = [_static_type(program, evaluation.evaluate(frame, call.arguments[at])) for at in match.takers]
        declared = [signatures.parameter_type(program, each) for each in match.takers.values()]
        for wanted, values in zip(declared, given, strict=True) if own else ():
            known = [each for each in values if type(each) is not Callable and not v.is_null(each)]
            inference.match(wanted, tuple(known))
        env = inference.env([])
        graded = overloads.grade(frame, call, Callable(function.decl, env, None, function.unbound), match)
        for parameter, values in env:
            bounds = generics.bounds(program, v.TypeVariable(parameter)) if parameter in own else ()
            if any(self.fit(program, values, generics.substitute((b,), env)) is Fit.NO for b in bounds):
                graded.fits.append(Fit.NO)
        for position, wanted in enumerate(graded.types[: len(given)] if not call.construct else ()):
            if self._misses_own_variable(frame, given[position], wanted, own):
                graded.fits[position] = Fit.NO
        if function.decl.term.receiver and not function.unbound:
            # An extension's receiver counts as an argument, which is known to fit.
            receiver = signatures.parameter_type(
                program, function.decl.unit.decl(function.decl.term.receiver)
            )
            graded.types.insert(0, generics.substitute(receiver, env))
            graded.fits.insert(0, Fit.YES)
            given, declared = [(), *given], [receiver, *declared]
        return _Candidate(function, graded, given, declared)

    def _misses_own_variable(
        self, frame: Frame, given: Values, wanted: Values, inferred: Sequence[v.Parameter]
    ) -> bool:
        """A type parameter of the code around a call is not open to inference, so no object fits it."""
        is_rigid = len(wanted) == 1 and all(
            type(each) is v.TypeVariable and each.decl.unit is frame.unit and each.decl not in inferred
            for each in wanted
        )
        return is_rigid and any(type(each) is Object and not v.is_null(each) for each in given)

    def _with_results(self, program: Program, candidate: _Candidate) -> _Candidate:
        """The candidate with each function that is passed, and its parameter, replaced by their results."""
        types, fits, given = [*candidate.graded.types], [*candidate.graded.fits], [*candidate.given]
        for position, values in enumerate(candidate.given):
            if len(values) != 1 or type(function := values[0]) is not Callable:
                continue
            forms = [form for each in types[position] for form in signatures.callable_forms(program, each)]
            if not forms and _is_variable(types[position]):
                fits[position] = Fit.NO
            if len(forms) == 1 and type(form := forms[0]) is Callable:
                given[position] = signatures.returned(program, function)
                types[position] = signatures.returned(program, form)
                if not function.decl.term.type_parameters:
                    fits[position] = min(fits[position], self.fit(program, given[position], types[position]))
        return candidate._replace(graded=candidate.graded._replace(types=types, fits=fits), given=given)

    def _beats(self, program: Program, one: _Candidate, other: _Candidate) -> bool:
        """Whether `one` wins whatever its doubtful arguments turn out to be. Of two equals, either does."""
        ranks = []
        for position, given in enumerate(one.given):
            ours, theirs = one.graded.types[position], other.graded.types[position]
            if not _is_same(ours, theirs):
                if Fit.MAYBE in (one.graded.fits[position], other.graded.fits[position]):
                    return False
                ranks.append(self._rank(program, given, ours, theirs))
        if not any(ranks):
            ranks = [(_ties(one) < _ties(other)) - (_ties(one) > _ties(other))]
        if not any(ranks):
            ranks = [
                self._rank(program, (), *pair) for pair in zip(one.declared, other.declared, strict=True)
            ]
        return -1 not in ranks

    def _rank(self, program: Program, given: Values, ours: Values, theirs: Values) -> int:
        """1 if `ours` is the better type to convert to, -1 if `theirs` is, and otherwise 0."""
        if not ours or not theirs:
            # A function type that discards the result ranks below one that uses it.
            return (bool(ours) - bool(theirs)) * bool(given)
        exact = [bool(given) and _is_exact(given, each) for each in (ours, theirs)]
        if exact[0] != exact[1]:
            return exact[0] - exact[1]
        fits = self.fit(program, ours, theirs), self.fit(program, theirs, ours)
        return (fits[0] > Fit.MAYBE) - (fits[1] > Fit.MAYBE)


def _is_same(ours: Values, theirs: Values) -> bool:
    pairs = zip(ours, theirs, strict=False)
    return ours == theirs or (
        len(ours) == len(theirs)
        and all(type(a) is v.External and subtyping.same_type(a, b) for a, b in pairs)
    )


def _is_exact(given: Values, wanted: Values) -> bool:
    """Whether a parameter has the very type of its argument, once inference has settled what is open."""
    is_inferred = bool(generics.open_variables(wanted)) and all(map(v.is_known, generics.nested(given)))
    has_shape = is_inferred and all(map(subtyping.same_type, given, wanted))
    return has_shape or _is_same(given, wanted) or _is_variable(wanted)


def _is_variable(wanted: Values) -> bool:
    return all(type(each) is v.TypeVariable for each in wanted)


def _ties(candidate: _Candidate) -> tuple[int, ...]:
    """Lower is better."""
    term, graded = candidate.function.decl.term, candidate.graded
    return bool(term.type_parameters), graded.variadic, graded.defaults_used > 0, term.abstract


def _takes_type_arguments(program: Program, call: terms.Call, function: Callable) -> bool:
    """Those of a construction are the class's. With none written, each must show in some parameter."""
    term, unit = function.decl.term, function.decl.unit
    if call.construct or unit.stub or not (term.type_parameters or call.type_arguments):
        return True
    if call.type_arguments:
        return len(term.type_parameters) == len(call.type_arguments)
    parameters = map(unit.decl, filter(None, (term.receiver, *term.parameters)))
    taken = tuple([value for each in parameters for value in signatures.parameter_type(program, each)])
    # An outside type does not keep its type arguments.
    is_hidden = any(
        not v.is_known(each) or getattr(each, "generic", False) for each in generics.nested(taken)
    )
    return is_hidden or set(map(unit.decl, term.type_parameters)) <= set(generics.open_variables(taken))


def _static_type(program: Program, values: Values) -> Values:
    """The type that a compiler gives to an argument."""
    found: list[Value] = []
    for value in v.inexact(values):
        if type(value) is v.TypeVariable and type(value.decl.term) is terms.Type:
            found += generics.bounds(program, value)
        elif type(value) is not v.Open:
            found.append(value)
    return tuple(found)


def _is_accessible(frame: Frame, function: Callable) -> bool:
    if not function.decl.term.private or function.decl.unit is frame.unit:
        return True
    owner = _owner(function)
    parts = partials.parts(frame.program, owner) if owner and owner.term.partial else []
    return any(part.unit is frame.unit for part in parts)


def _owner(function: Callable) -> v.TypeDecl | None:
    """The type that declares a method."""
    owner = function.env[-1][0] if function.env else None
    return owner.unit.decl(owner.ref) if owner and type(owner.term) is terms.Type else None


def _hides(program: Program, rival: _Candidate, candidate: _Candidate) -> bool:
    near, far = _owner(rival.function), _owner(candidate.function)
    # An override counts as declared in a base.
    is_further = near is not far or not candidate.function.decl.term.hides
    if not (near and far and is_further and rival.function.decl.term.hides):
        return False
    return min(rival.graded.fits, default=Fit.YES) > Fit.MAYBE and bool(
        mro.as_ancestor(program, Object(near), far)
    )
