"""What every type system decides, with the steps that all of them share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable

from codegraph.plugin import terms
from codegraph.plugin.terms import Passing
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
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
from codegraph.resolve.infer import generics, mro, signatures, subtyping
from codegraph.resolve.infer.calls import CallTarget
from codegraph.resolve.typesystems import overloads


class TypeSystem(ABC):
    """The base of the type systems. A plugin subclasses one of those, and overrides its hooks.

    The hooks come first. They take plain data, and must depend on their arguments alone. From
    "Assignability" on, the methods are the resolver's own.
    """

    def conversion(self, source: str, target: str) -> Fit | None:
        """How a value of one named type fits another, by qualified names; None leaves it to the rules."""
        return None

    def takes_surplus_arguments(self, function: terms.Function) -> bool:
        """Whether a call may pass more arguments than the function has parameters."""
        return False

    def shows(self, member: terms.Function | terms.Variable, *, on_class: bool) -> bool:
        """Whether a member can be reached through its class (`on_class`), or else through an object."""
        return True

    def fallback_member(self, name: str) -> str:
        """The member that supplies the value of `name` on an object which lacks it; "" if none does."""
        return ""

    def descriptor_getter(self, field: terms.Variable) -> str:
        """The method of a field's value whose result a read of the field gives; "" for the value itself."""
        return ""

    def descriptor_setter(self, field: terms.Variable) -> str:
        """The method of a field's value that a write to the field calls; "" if it replaces the value."""
        return ""

    def accessor(self, name: str, *, is_write: bool) -> str:
        """The method that a use of the extensible member `name` runs on another language's type."""
        return ""

    read_interceptor = ""
    """The method that is called to read a member which an object or module lacks."""
    write_interceptor = ""
    """The method that is called for every write to a member of an object that has it."""

    binds_statics_late = False
    """Whether a static method overrides a base's, so that a call through `ClassOf(Self)` may run it."""
    has_mixins = False
    """Whether a method that a type takes from one base overrides that of a later base."""

    def is_special(self, name: str) -> bool:
        """Whether only the language calls a method, so that a wholly computed name does not select it."""
        return False

    def is_open(self, interface: terms.Type) -> bool:
        """Whether any object may stand behind an interface, so that those which flow there are targets."""
        return False

    # Assignability

    is_static = False
    """Whether a compiler picks one target for each call. Several are then our doubt, not the program's."""

    array_type = ""
    """The prelude's container that may be passed whole to a rest parameter."""

    def fit(self, program: Program, given: Values, wanted: Values) -> Fit:
        """How well the worst of `given` fits the best of `wanted`."""
        if not wanted:
            return Fit.YES
        given = tuple([value for value in given if type(value) is not v.Open]) or v.UNKNOWN
        if len(given) > 1:
            given = tuple([value for value in given if not v.is_null(value)]) or given
        fits = [max([_fit(program, self, value, target) for target in wanted]) for value in given]
        # Of a method's overloads, one that fits is enough.
        return max(fits) if all(map(v.is_overload, given)) else min(fits)

    def fit_value(self, program: Program, value: Value, target: Value) -> Fit:
        """How a known value fits a known type. Neither is a type variable."""
        if v.is_null(value):
            return Fit.YES if v.is_null(target) else self.fit_null(target)
        if subtyping.is_root(target):
            return self.fit_anything(value)
        if type(value) is Object and type(target) is Object and value.decl is target.decl:
            return self.fit_type_arguments(program, value, target)
        if subtyping.is_subtype(program, value, target):
            return Fit.YES
        if type(value) is Callable:
            return self._fit_function(program, value, target)
        if type(value) is Object:
            return self._fit_object(program, value, target)
        if type(value) is External:
            return self.fit_external(value, target)
        may_have_shape = isinstance(value, v.ModuleValue | v.TupleValue)
        return Fit.NO if subtyping.is_named_class(target) and not may_have_shape else Fit.MAYBE

    def fit_anything(self, value: Value) -> Fit:
        """How a value fits the root type, or a type parameter with no bound."""
        # An outside value of unknown type fits, but it might fit any other parameter better.
        return Fit.MAYBE if type(value) is External and value.form is not ExternalForm.OBJECT else Fit.YES

    def fit_type_arguments(self, program: Program, value: Object, target: Object) -> Fit:
        """How two instances of one generic type fit."""
        given = dict(value.env)
        checked = [(p, wanted) for p, wanted in target.env if not getattr(p.term, "contravariant", False)]
        clash = any(self.fit(program, given.get(p, ()), wanted) is Fit.NO for p, wanted in checked)
        return Fit.NO if clash else Fit.YES

    def fit_external(self, value: External, target: Value) -> Fit:
        """How an outside value fits a type that is not known to be its own."""
        if type(target) is External and value.form is ExternalForm.NAME:
            # `Color.RED` is taken to be a `Color`.
            owner, _, name = value.name.rpartition(".")
            return Fit.YES if owner == target.name and name.isupper() else Fit.MAYBE
        return Fit.MAYBE

    def _fit_function(self, program: Program, value: Callable, target: Value) -> Fit:
        if forms := [form for form in signatures.callable_forms(program, target) if type(form) is Callable]:
            return max([self.fit_signature(program, value, form) for form in forms])
        if type(target) is not Object or subtyping.has_outside_base(program, target):
            return Fit.MAYBE
        return Fit.MAYBE if target.decl.unit.stub and target.decl.term.interface else Fit.NO

    def _fit_object(self, program: Program, value: Object, target: Value) -> Fit:
        if type(target) is Callable:
            return Fit.YES if signatures.callable_forms(program, value) else Fit.NO
        if type(target) is External:
            return self.fit_unrelated(program, value, target)
        if type(target) is not Object or v.is_null(target):
            return (
                Fit.MAYBE if type(target) is v.TupleValue and value.decl.unit.stub and value.env else Fit.NO
            )
        for ancestor in mro.ancestors(program, value.decl):
            kind = type(ancestor.value)
            if kind is v.UnknownValue or (kind is External and target.decl.unit.stub):
                return Fit.MAYBE
        return self.fit_unrelated(program, value, target)

    @abstractmethod
    def fit_null(self, target: Value) -> Fit:
        """How null fits a type that is not null's."""

    @abstractmethod
    def fit_signature(self, program: Program, function: Callable, wanted: Callable) -> Fit:
        """How a function fits a function type."""

    @abstractmethod
    def fit_unrelated(self, program: Program, value: Object, target: Object | External) -> Fit:
        """How an object fits a type that is not among its declared ancestors."""

    def as_type_argument(self, program: Program, values: Values) -> Values:
        """What a type parameter stands for when it is inferred from these values."""
        return values

    def array_of(self, program: Program, owner: Decl[terms.Term], items: Values) -> Values:
        """The `array_type` of these items, in the language of `owner`."""
        return generics.container(program, owner.unit.language, self.array_type, items)

    def function_types(self, program: Program, value: Object) -> Values:
        """The signatures that an object's type stands for, though it declares no way to be called."""
        return ()

    # Overloads

    @abstractmethod
    def overload_sets(self, program: Program, targets: list[CallTarget]) -> list[list[CallTarget]]:
        """What a call can run, grouped so that one of each group is chosen."""

    def needs_choice(self, group: list[CallTarget]) -> bool:
        """Whether the call itself decides what one of the `overload_sets` runs."""
        return len(group) > 1

    @abstractmethod
    def choose(self, frame: Frame, call: terms.Call, functions: list[Callable]) -> list[Callable]:
        """The overload that a call means; several when its arguments are too little known to tell."""

    def is_ruled_out(self, frame: Frame, call: terms.Call, function: Callable) -> bool:
        """Whether a function surely cannot take a call's arguments."""
        if self.is_static and function.decl.term.private and function.decl.unit is not frame.unit:
            return True
        match = signatures.match(call, function)
        return not match.fits or Fit.NO in overloads.grade(frame, call, function, match).fits

    def choose_reference(self, program: Program, found: Found, wanted: Values) -> Found | None:
        """What a name means where a function type is wanted; None if that has no bearing on it."""
        return None

    def with_inherited(self, program: Program, own: Found, inherited: Iterable[Found]) -> Found:
        """A member, given what its bases declare under the same name, nearest first."""
        return own

    # Overriding

    def overrides(self, program: Program, method: Callable, base: Callable) -> bool:
        """Whether a method overrides one of the same name in a supertype."""
        is_late = self.binds_statics_late or method.decl.unit.rules.explicit_receiver
        is_dispatched = is_late or not method.decl.term.static
        return is_dispatched and not base.decl.term.private

    implements_apart = False
    """Whether an interface is implemented only by an extension, and never by a type's own members."""

    def implemented_by(self, program: Program, extension: Decl[terms.Extension]) -> Values:
        """The interfaces whose members are overridden by an extension's own."""
        return ()

    def competing_tables(self, tables: list[mro.MemberTable]) -> list[tuple[mro.MemberTable, bool]] | None:
        """Of a type's tables that declare one name, those meant, each with whether it is only possible.

        None leaves the choice to `Language.choose`.
        """
        return None

    def dispatches_through_class(self, owner: terms.Type) -> bool:
        """Whether `Owner.method(x)` runs the override of `x`, rather than the owner's own method."""
        return False

    def same_parameters(self, program: Program, one: Callable, other: Callable) -> bool:
        """Whether two functions take the same types, as far as can be told."""
        ours, theirs = signatures.parameters(one.decl), signatures.parameters(other.decl)
        if len(ours) != len(theirs):
            return False
        for position, (our, their) in enumerate(zip(ours, theirs, strict=True)):
            one_is_rest = (our.term.passing is Passing.REST) != (their.term.passing is Passing.REST)
            if (self.array_type or not one_is_rest) and not self.same_types(
                self._parameter(program, one, position), self._parameter(program, other, position)
            ):
                return False
        return True

    def _parameter(self, program: Program, function: Callable, position: int) -> Values:
        taken = signatures.nth_parameter(program, function, position)
        is_rest = signatures.parameters(function.decl)[position].term.passing is Passing.REST
        return self.array_of(program, function.decl, taken) if is_rest and self.array_type else taken

    def same_types(self, ours: Values, theirs: Values) -> bool:
        """Whether two declared types may be one."""
        if len(ours) != 1 or len(theirs) != 1:
            return bool(ours) == bool(theirs)
        pair = one, other = ours[0], theirs[0]
        if not (v.is_known(one) and v.is_known(other)):
            return True
        if variables := [each for each in pair if type(each) is v.TypeVariable]:
            is_wild = not self.is_static and type(variables[0].decl.term) is terms.TypeParameter
            return len(variables) == 2 or is_wild or any(map(subtyping.is_root, pair))
        if type(one) is v.TupleValue and type(other) is v.TupleValue:
            return len(one.items) == len(other.items) and all(map(self.same_types, one.items, other.items))
        if type(one) is Object and type(other) is Object and one.decl is other.decl:
            return all(self.same_types(a, b) for (_, a), (_, b) in zip(one.env, other.env, strict=False))
        return all(map(_is_anonymous, pair)) or subtyping.same_type(one, other)


def _is_anonymous(value: Value) -> bool:
    return type(value) is Callable or (type(value) is Object and not value.decl.term.symbol)


@query(on_cycle=Fit.MAYBE)
def _fit(program: Program, types: TypeSystem, value: Value, target: Value) -> Fit:
    if not v.is_known(value) or not v.is_known(target):
        return Fit.MAYBE
    if type(target) is v.TypeVariable:
        if value == target:
            return Fit.YES
        bounds = generics.bounds(program, target)
        return types.fit(program, (value,), bounds) if bounds else types.fit_anything(value)
    if type(value) is v.TypeVariable:
        if bounds := generics.bounds(program, value):
            return max([_fit(program, types, bound, target) for bound in bounds])
        return Fit.YES if subtyping.is_root(target) else Fit.NO if types.is_static else Fit.MAYBE
    source, wanted = _type_name(value), _type_name(target)
    converted = types.conversion(source, wanted) if source and wanted and source != wanted else None
    return types.fit_value(program, value, target) if converted is None else converted


def _type_name(value: Value) -> str:
    if type(value) is Object and value.decl.term.symbol:
        return signatures.external_name(value.decl)
    return value.name if type(value) is External else ""
