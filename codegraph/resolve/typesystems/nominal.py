"""Nominal static typing: a value fits only the types that its class declares, or converts to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from codegraph.plugin import terms
from codegraph.plugin.terms import Passing, plain
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.values import (
    Callable,
    External,
    ExternalForm,
    Fit,
    Found,
    Object,
    Value,
    Values,
)
from codegraph.resolve.infer import generics, members, mro, search, signatures, subtyping
from codegraph.resolve.infer.calls import CallTarget
from codegraph.resolve.typesystems import overloads
from codegraph.resolve.typesystems.base import TypeSystem


class Nominal(TypeSystem):
    """As in Java and C#: overloads span bases, the most specific wins, and overriding is by signature.

    Types are named as the prelude binds them.

    Args:
        widening: Each primitive type, with the other primitives that accept it.
        boxing: Each primitive type, with the qualified name of the prelude's class that boxes it.
        array_type: The container that may be passed whole to a rest parameter.
        erases_generics: Whether type arguments, other than an array's, cannot tell overloads apart.
        functional_interfaces: Whether an interface with one abstract method is a function type.
    """

    is_static = True

    def __init__(
        self,
        *,
        widening: Mapping[str, tuple[str, ...]] | None = None,
        boxing: Mapping[str, str] | None = None,
        array_type: str = "",
        erases_generics: bool = False,
        functional_interfaces: bool = False,
    ) -> None:
        self._widening, self._boxing = widening or {}, boxing or {}
        self.array_type = array_type
        self._erases_generics = erases_generics
        self._functional_interfaces = functional_interfaces

    # Assignability

    def fit_value(self, program: Program, value: Value, target: Value) -> Fit:
        if type(value) is not Object or type(target) is not Object or v.is_null(value):
            return super().fit_value(program, value, target)
        if self._is_primitive(value):
            if self._is_primitive(target):
                return Fit.YES if self._widens(value.decl.term.symbol, target) else Fit.NO
            boxes = self.as_type_argument(program, (value,))
            fits = subtyping.is_root(target) or any(subtyping.is_subtype(program, b, target) for b in boxes)
            return Fit.CONVERTS if fits else Fit.NO
        if self._is_primitive(target):
            name = signatures.external_name(value.decl) if value.decl.unit.stub else ""
            fits = any(box == name and self._widens(each, target) for each, box in self._boxing.items())
            return Fit.CONVERTS if fits else Fit.NO
        if target.env and not self._erases_generics and subtyping.is_subtype(program, value, target):
            value = mro.as_ancestor(program, value, target.decl) or value
        return super().fit_value(program, value, target)

    def fit_anything(self, value: Value) -> Fit:
        return Fit.CONVERTS if self._is_primitive(value) else super().fit_anything(value)

    def fit_null(self, target: Value) -> Fit:
        return Fit.NO if self._is_primitive(target) else Fit.YES

    def fit_type_arguments(self, program: Program, value: Object, target: Object) -> Fit:
        if self._erases_generics and value.decl.term.symbol != self.array_type:
            return Fit.YES
        given = dict(value.env)
        for parameter, wanted in target.env:
            arguments = given.get(parameter, ())
            # An `int[]` is no `long[]` and no `Object[]`, though an `int` converts to both.
            if (
                any(map(self._is_primitive, (*arguments, *wanted)))
                and (self._erases_generics or not generics.open_variables(wanted))
                and v.has_known(arguments)
                and not any(subtyping.same_type(a, w) for a in arguments for w in wanted)
            ):
                return Fit.NO
        return super().fit_type_arguments(program, value, target)

    def fit_external(self, value: External, target: Value) -> Fit:
        if type(target) is not Object:
            return super().fit_external(value, target)
        if not target.decl.unit.stub:
            return Fit.NO
        is_final = self._is_primitive(target) or target.decl.term.final
        return Fit.NO if value.form is ExternalForm.OBJECT and is_final else Fit.MAYBE

    def fit_signature(self, program: Program, function: Callable, wanted: Callable) -> Fit:
        ours, theirs = function.decl.term, wanted.decl.term
        if any(parameter.term.passing is Passing.REST for parameter in signatures.parameters(function.decl)):
            return Fit.YES
        fewest = sum(not parameter.term.optional for parameter in signatures.parameters(function.decl))
        # A receiver, on either side, may count as a first parameter.
        most = len(ours.parameters) + bool(ours.receiver or (ours.symbol and not ours.static))
        given = len(theirs.parameters)
        if given > most or given + bool(theirs.receiver) < fewest or (theirs.result and not ours.result):
            return Fit.NO
        # A lambda with parameters gets their types from this very choice, so its result cannot be asked for.
        if theirs.result or (ours.parameters and not ours.symbol):
            return Fit.YES
        # A function type that discards the result ranks below one that uses it.
        results = signatures.returned(program, function)
        return Fit.CONVERTS if any(isinstance(r, Object | v.TypeVariable) for r in results) else Fit.YES

    def fit_unrelated(self, program: Program, value: Object, target: Object | External) -> Fit:
        if isinstance(target, Object):
            return Fit.NO
        if value.decl.unit.stub:
            # A final type's stub names all its supertypes.
            return Fit.NO if value.decl.term.final else Fit.MAYBE
        return Fit.MAYBE if subtyping.has_outside_base(program, value) else Fit.NO

    def as_type_argument(self, program: Program, values: Values) -> Values:
        return tuple([boxed for value in values for boxed in self._boxed(program, value)])

    def _boxed(self, program: Program, value: Value) -> Values:
        if type(value) is not Object or not self._is_primitive(value) or not self._boxing:
            return (value,)
        unit = value.decl.unit
        box = self._boxing.get(value.decl.term.symbol, "").rpartition(".")[2]
        namespace = unit.rules.root_type.removeprefix(plain(unit.rules.root_type))
        return generics.container(program, unit.language, box + namespace, ())

    def _is_primitive(self, value: Value) -> bool:
        return type(value) is Object and value.decl.unit.stub and value.decl.term.symbol in self._widening

    def _widens(self, primitive: str, target: Object) -> bool:
        return target.decl.term.symbol in (primitive, *self._widening.get(primitive, ()))

    def function_types(self, program: Program, value: Object) -> Values:
        if not (self._functional_interfaces and value.decl.term.interface):
            return ()
        unit = value.decl.unit
        roots = generics.container(program, unit.language, unit.rules.root_type, ())
        universal = {
            n for root in roots if type(root) is Object for n in mro.member_names(program, root.decl)
        }
        abstract = [
            method
            for name in signatures.all_member_names(program, value.decl)
            if name not in universal
            for method in members.member(program, value, name).values
            if type(method) is Callable and method.decl.term.abstract
        ]
        return tuple(abstract) if len(abstract) == 1 else ()

    # Overloads

    def overload_sets(self, program: Program, targets: list[CallTarget]) -> list[list[CallTarget]]:
        groups = overloads.grouped(targets, lambda function: None)
        return [group + _outside_overloads(program, group[0].value) for group in groups]

    def choose(self, frame: Frame, call: terms.Call, functions: list[Callable]) -> list[Callable]:
        fitting = overloads.by_arity(call, functions)
        visible = [(f, m) for f, m in fitting if not f.decl.term.private or f.decl.unit is frame.unit]
        fitting = visible or fitting
        if len(fitting) < 2:
            return [fitting[0][0]] if fitting else functions
        viable = overloads.viable(frame, call, fitting)
        if any(min(each.fits, default=Fit.YES) > Fit.MAYBE and not _is_disfavoured(each) for each in viable):
            viable = [each for each in viable if not _is_disfavoured(each)]
        return overloads.most_specific(frame.program, self, viable)

    def choose_reference(self, program: Program, found: Found, wanted: Values) -> Found:
        methods = [value for value in found.values if v.is_overload(value)]
        if len(methods) < 2:
            return found
        suited = [
            overload
            for form in [form for value in wanted for form in signatures.callable_forms(program, value)]
            for method in methods
            if type(form) is Callable
            and (overload := overloads.as_implementation(program, self, method, form))
        ]
        chosen = {f.decl for f in (overloads.most_specific(program, self, suited) if suited else methods)}
        referents = tuple([referent for referent in found.referents if referent.target in chosen])
        kept = Found(tuple([method for method in methods if method.decl in chosen]), referents)
        return kept if len(chosen) == 1 else v.possibly(kept)

    def with_inherited(self, program: Program, own: Found, inherited: Iterable[Found]) -> Found:
        kept = [value for value in own.values if v.is_overload(value)]
        if not kept or not (above := list(inherited)):
            return own
        for found in above:
            nearer = kept[:]
            for base in [value for value in found.values if type(value) is Callable]:
                same = (n for n, each in enumerate(nearer) if self.same_parameters(program, base, each))
                if (position := next(same, None)) is None:
                    kept.append(base)
                elif any(parameter.term.optional for parameter in signatures.parameters(base.decl)):
                    kept[position] = replace(kept[position], defaults=base.decl)
        referents = tuple([v.Referent(method.decl, method.receiver) for method in kept])
        return Found(tuple(kept), referents, False, tuple([method.decl for method in kept]))

    def same_parameters(self, program: Program, one: Callable, other: Callable) -> bool:
        if not self.array_type and _rest_positions(one) != _rest_positions(other):
            return False
        return super().same_parameters(program, one, other)

    def overrides(self, program: Program, method: Callable, base: Callable) -> bool:
        return super().overrides(program, method, base) and self.same_parameters(program, method, base)


def _is_disfavoured(overload: overloads.Overload) -> bool:
    return overload.function.decl.term.disfavoured


def _rest_positions(function: Callable) -> list[bool]:
    return [each.term.passing is Passing.REST for each in signatures.parameters(function.decl)]


def _outside_overloads(program: Program, callee: Value) -> list[CallTarget]:
    """What a base that is not wholly known may add to the overloads of a method of ours."""
    if not v.is_overload(callee) or callee.decl.unit.stub or not callee.env or callee.decl.term.receiver:
        return []
    name = signatures.external_name(callee.decl).rpartition(".")[2]
    return [CallTarget(guess) for guess in search.outside_guess(program, callee.env[-1][1], name)]
