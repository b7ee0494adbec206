"""Gradual typing: types may be missing, and an object may fit a type by its shape."""

from __future__ import annotations

from codegraph.plugin import terms
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.values import Callable, External, Fit, Object, Value
from codegraph.resolve.infer import signatures, subtyping
from codegraph.resolve.infer.calls import CallTarget
from codegraph.resolve.typesystems import overloads
from codegraph.resolve.typesystems.base import TypeSystem


class Gradual(TypeSystem):
    """As in Python and TypeScript: the first overload that fits wins, and a method overrides by name."""

    def fit_null(self, target: Value) -> Fit:
        return Fit.MAYBE

    def fit_signature(self, program: Program, function: Callable, wanted: Callable) -> Fit:
        return Fit.YES

    def fit_unrelated(self, program: Program, value: Object, target: Object | External) -> Fit:
        if isinstance(target, External) or not value.decl.term.symbol:
            return Fit.MAYBE
        if subtyping.is_named_class(target):
            return Fit.NO
        offered = signatures.all_member_names(program, value.decl)
        asked = signatures.all_member_names(program, target.decl)
        return Fit.MAYBE if not asked or any(name in offered for name in asked) else Fit.NO

    def overload_sets(self, program: Program, targets: list[CallTarget]) -> list[list[CallTarget]]:
        if len(targets) == 1:
            return [targets]
        return overloads.grouped(targets, lambda function: (function.decl.unit, function.decl.term.symbol))

    def choose(self, frame: Frame, call: terms.Call, functions: list[Callable]) -> list[Callable]:
        fitting = overloads.by_arity(call, functions)
        # Surplus arguments may be legal, but a signature that takes them all is the one meant.
        fitting = [pair for pair in fitting if len(pair[1].takers) == len(call.arguments)] or fitting
        if len(fitting) < 2:
            return [fitting[0][0]] if fitting else functions[-1:]
        return [min(overloads.viable(frame, call, fitting), key=lambda overload: overload.doubts).function]
