"""Working out type arguments by matching parameter types, one way, against arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codegraph.limits import MAX_INFERENCE_DEPTH, MAX_STRUCTURAL_MEMBERS
from codegraph.plugin import terms
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import UNKNOWN, Callable, Env, Object, Parameter, Value, Values
from codegraph.resolve.infer import evaluation, generics, members, mro, signatures

if TYPE_CHECKING:
    from codegraph.resolve.typesystems.base import TypeSystem


class Inference:
    """The type arguments of one call. Those in `fixed` are settled by its receiver or written out."""

    def __init__(self, program: Program, types: TypeSystem, fixed: Env) -> None:
        self._program = program
        self._types = types
        self._fixed = dict(fixed)
        self._inferred: dict[Parameter, Values] = {}

    def env(self, declared: list[Parameter]) -> Env:
        """What each parameter stands for. An unsettled `declared` one takes its default or bound."""
        self._learn_from_bounds(declared)
        env: Env = (*self._fixed.items(), *self._inferred.items())
        for parameter in declared:
            if parameter not in self._fixed and parameter not in self._inferred:
                assert type(parameter.term) is terms.TypeParameter
                fallback = evaluation.evaluate_in(
                    self._program, parameter, parameter.term.default or parameter.term.bound
                )
                env += ((parameter, generics.substitute(fallback, (*env, (parameter, UNKNOWN))) or UNKNOWN),)
        return env

    def settles(self, declared: list[Parameter]) -> bool:
        """Whether something is known of each of these parameters."""
        return all(parameter in self._fixed or parameter in self._inferred for parameter in declared)

    def settle(self) -> None:
        """Keep later matches from widening what is known so far."""
        self._fixed |= self._inferred
        self._inferred = {}

    def match(self, wanted: Values, given: Values, depth: int = MAX_INFERENCE_DEPTH) -> None:
        """Learn from `given` values standing where `wanted` ones are declared."""
        if not depth or not generics.is_open(wanted):
            return
        variables = [
            w.decl for w in wanted if type(w) is v.TypeVariable and type(w.decl.term) is terms.TypeParameter
        ]
        shapes = [w for w in wanted if type(w) is not v.TypeVariable]
        left = [
            value
            for value in given
            if (type(value) is not v.UnknownValue or value is v.CUT)
            and not any(self._match(shape, value, depth) for shape in shapes)
        ]
        for variable in variables[:1] if left else ():
            self._learn(variable, self._types.as_type_argument(self._program, v.inexact(tuple(left))))

    def _learn_from_bounds(self, declared: list[Parameter]) -> None:
        """In `S ~[]E` or `L extends List<E>`, what the one stands for settles the other."""
        for parameter in declared:
            known = self._fixed | self._inferred
            if parameter in known and not all(other in known for other in declared):
                self.settle()
                self.match(generics.bounds(self._program, v.TypeVariable(parameter)), known[parameter])

    def _learn(self, variable: Parameter, values: Values) -> None:
        if variable not in self._fixed:
            self._inferred[variable] = v.union([*self._inferred.get(variable, ()), *values])

    def _match(self, wanted: Value, given: Value, depth: int) -> bool:
        """Learn from one pair, and say whether `given` has the wanted form."""
        if type(given) is v.TypeVariable:
            bounds = [b for b in generics.bounds(self._program, given) if type(b) is not v.TypeVariable]
            return any(self._match(wanted, bound, depth) for bound in bounds)
        if type(wanted) is v.ClassOfVariable:
            if not isinstance(given, v.Class | v.ClassOfVariable | v.External):
                return False
            self._learn(wanted.decl, generics.instances(self._program, (given,), ()))
            return True
        if type(wanted) is v.TupleValue and type(given) is v.TupleValue:
            for wanted_item, given_item in zip(wanted.items, given.items, strict=False):
                self.match(wanted_item, given_item, depth - 1)
            return True
        if type(given) is Object and not given.decl.term.symbol and self._match_members(wanted, given, depth):
            # A literal conforms to whatever is expected of it, so only its members tell anything.
            return True
        if type(wanted) is Object and self._match_object(wanted, given, depth):
            return True
        return self._match_function(wanted, given, depth) or self._match_members(wanted, given, depth)

    def _match_object(self, wanted: Object, given: Value, depth: int) -> bool:
        for candidate in (
            generics.as_container(self._program, given) if type(given) is v.TupleValue else (given,)
        ):
            seen = (
                mro.as_ancestor(self._program, candidate, wanted.decl) if type(candidate) is Object else None
            )
            if seen is not None:
                arguments = dict(seen.env)
                for parameter, values in wanted.env:
                    self.match(values, arguments.get(parameter, ()), depth - 1)
                return True
        return False

    def _match_function(self, wanted: Value, given: Value, depth: int) -> bool:
        program = self._program
        forms = signatures.callable_forms(program, wanted)
        if not forms or type(form := forms[0]) is not Callable:
            return False
        if type(given) is v.Class:
            self.match(
                signatures.returned(program, form), generics.instances(program, (given,), ()), depth - 1
            )
            return True
        functions = [f for f in signatures.callable_forms(program, given) if type(f) is Callable]
        for function in functions[-1:]:
            if not function.decl.term.type_parameters:
                for position, parameter in enumerate(signatures.parameters(function.decl)):
                    if _is_written_out(parameter):
                        taken = signatures.nth_parameter(program, function, position)
                        self._match_if_unsettled(
                            signatures.nth_parameter(program, form, position), taken, depth
                        )
            if generics.is_open(result := signatures.returned(program, form)):
                self.match(result, signatures.returned(program, function), depth - 1)
        return bool(functions)

    def _match_if_unsettled(self, wanted: Values, given: Values, depth: int) -> None:
        # What a callback accepts may be wider than what it is given.
        if not any(variable in self._inferred for variable in generics.open_variables(wanted)):
            self.match(wanted, given, depth - 1)

    def _match_members(self, wanted: Value, given: Value, depth: int) -> bool:
        if type(wanted) is not Object or type(given) is not Object or self._types.is_static:
            return False
        if wanted.decl.term.symbol and not (wanted.decl.term.interface and wanted.env):
            return False
        asked = signatures.all_member_names(self._program, wanted.decl)
        if given.decl.term.symbol and len(asked) > MAX_STRUCTURAL_MEMBERS:
            return False
        offered = signatures.all_member_names(self._program, given.decl)
        shared = [name for name in asked if name in offered]
        for name in shared:
            if generics.is_open(pattern := members.member(self._program, wanted, name).values):
                self.match(pattern, members.member(self._program, given, name).values, depth - 1)
        return bool(shared) and (len(shared) == len(asked) or not given.decl.term.symbol)


def _is_written_out(parameter: Decl[terms.Parameter]) -> bool:
    """Whether a parameter has a type of its own, rather than one from the call that is being inferred."""
    return type(parameter.unit.terms[parameter.term.type]) is terms.Instance
