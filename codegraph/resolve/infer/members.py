"""`value.name`, for every kind of value."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from codegraph.limits import MAX_EXTERNAL_NAME_CHARACTERS
from codegraph.plugin import terms
from codegraph.plugin.terms import plain
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import (
    MISSING,
    UNKNOWN,
    ExternalForm,
    Found,
    Object,
    Referent,
    Value,
    Values,
)
from codegraph.resolve.infer import evaluation, generics, modules, names, search, signatures, slots

_UNKNOWN = Found(UNKNOWN)


def member_of_any(program: Program, values: Values, name: str) -> Found:
    """The member of each alternative that has it."""
    if len(values) == 1:
        return member(program, values[0], name)
    outcomes = [(value, member(program, value, name)) for value in values if not v.is_null(value)]
    present = [(value, found) for value, found in outcomes if found is not MISSING]
    if any(found.referents and not found.guess for _, found in present):
        # If one alternative declares the member, do not also guess that a stub class has it.
        present = [(value, found) for value, found in present if not (found.guess and type(value) is Object)]
    return v.merge([found for _, found in present]) if present else MISSING if outcomes else _UNKNOWN


def member(program: Program, value: Value, name: str) -> Found:
    """The member `name` of a value."""
    if type(value) is v.UnknownValue:
        return _UNKNOWN if names.is_absent(value) else Found((value,))
    if type(value) is v.Open:
        return Found((slots.step(value, name),))
    return _member(program, value, name)


@query(on_cycle=Found(()))
def _member(program: Program, value: Value, name: str) -> Found:
    if (ends := terms.pattern_ends(name)) and type(value) is not v.Maybe:
        found = _matching(program, value, *ends)
        return Found((*found.values, *slots.in_subclasses(value, name)) or UNKNOWN, found.referents)
    return _LOOK_UPS[type(value)](program, value, name)


def methods(program: Program, decl: v.TypeDecl, name: str) -> list[v.Callable]:
    """The methods called `name` that a type declares or inherits."""
    found = member(program, Object(decl), name)
    declared = found.targets
    return [
        each for each in map(v.certain, found.values) if type(each) is v.Callable and each.decl in declared
    ]


def _matching(program: Program, value: Value, prefix: str, suffix: str) -> Found:
    """The members that a name pattern with these ends selects."""
    if type(value) is v.ModuleValue:
        declared: Iterable[str] = modules.declared_names(program, value)
    elif owner := slots.type_of(value):
        declared = signatures.all_member_names(program, owner)
    else:
        return _UNKNOWN
    outcomes = [member(program, value, n) for n in declared if is_selected(program, value, n, prefix, suffix)]
    values = v.distinct([each for found in outcomes for each in found.values])
    return v.possibly(Found(values, v.distinct([each for found in outcomes for each in found.referents])))


def is_selected(program: Program, value: Value, name: str, prefix: str, suffix: str) -> bool:
    """Whether a member is ours, and starts and ends so. With neither end, whether it is a plain function."""
    is_in_space = name.removeprefix(plain(name)) == suffix.removeprefix(plain(suffix))
    if not (is_in_space and name.startswith(prefix) and name.removeprefix(prefix).endswith(suffix)):
        return False
    return any(
        prefix
        or plain(suffix)
        or (type(decl.term) is terms.Function and not decl.unit.types.is_special(name))
        for decl in member(program, value, name).targets
        if type(decl) is Decl and not decl.unit.stub
    )


def _of_object(program: Program, value: Object, name: str) -> Found:
    return (
        _UNKNOWN
        if v.is_null(value)
        else search.in_type(program, search.Search(value, value, False, not value.exact), name)
    )


def _of_class(program: Program, value: v.Class, name: str) -> Found:
    dispatches = value.decl.unit.types.dispatches_through_class(value.decl.term)
    instance = Object(value.decl, value.env)
    return search.in_type(program, search.Search(instance, instance, True, dispatches), name)


def _of_super(program: Program, value: v.SuperValue, name: str) -> Found:
    return search.in_type(
        program, search.Search(Object(value.decl), v.TypeVariable(value.decl), False, False, True), name
    )


def _of_tuple(program: Program, value: v.TupleValue, name: str) -> Found:
    if name in value.names:
        return Found(value.items[value.names.index(name)] or UNKNOWN)
    return member_of_any(program, generics.as_container(program, value), name)


def _of_alias(program: Program, value: v.AliasValue, name: str) -> Found:
    return member_of_any(program, generics.classes(generics.instances(program, (value,), ())), name)


def _of_maybe(program: Program, value: v.Maybe, name: str) -> Found:
    found = member(program, value.value, name)
    return _UNKNOWN if found is MISSING else v.possibly(found)


def _of_variable(program: Program, value: v.TypeVariable | v.ClassOfVariable, name: str) -> Found:
    receiver, on_class = v.TypeVariable(value.decl), type(value) is v.ClassOfVariable
    if type(value.decl.term) is terms.Type:
        owner: Decl[Any] = value.decl
        found = search.in_type(program, search.Search(Object(owner), receiver, on_class), name)
        # A mixin may use what only its subclasses have.
        return Found((*MISSING.values, *slots.in_subclasses(value, name))) if found is MISSING else found
    outcomes = [
        search.in_type(program, search.Search(bound, receiver, on_class), name)
        if type(bound) is Object
        else member(program, bound, name)
        for bound in generics.bounds(program, receiver)
    ]
    if present := [found for found in outcomes if found is not MISSING]:
        # If one bound declares the member, do not also guess that an outside bound has it.
        return v.merge([found for found in present if found.referents and not found.guess] or present)
    unit = value.decl.unit
    return search.in_builtin(program, unit.language, unit.rules.root_type, value, name) or _UNKNOWN


def _of_external(program: Program, value: v.External, name: str) -> Found:
    if not plain(name):
        return Found((value,), (Referent(value),), guess=True)
    prefix = value.name if len(value.name) < MAX_EXTERNAL_NAME_CHARACTERS else value.name.rpartition(".")[0]
    form = ExternalForm.OPAQUE if value.form is ExternalForm.OPAQUE else ExternalForm.NAME
    return v.external(f"{prefix}.{plain(name)}", form, value.generic)


def _of_function(program: Program, value: v.Callable, name: str) -> Found:
    unit, properties = value.decl.unit, value.decl.term.members
    if properties:
        owner = Object(unit.decl(properties), value.env)
        found = search.in_type(program, search.Search(owner, owner, True, False), name)
        if found is not MISSING:
            return found
    made = [
        each
        for each in evaluation.evaluate_in(program, value.decl, value.decl.term.decorated)
        if each != value
    ]
    if made and (found := member_of_any(program, v.maybe(tuple(made)), name)).values != UNKNOWN:
        return found
    if unit.types.is_static:
        # A lambda stands for a functional interface, so calling that interface's method runs it.
        return Found((value,))
    return (
        search.in_builtin(program, unit.language, unit.rules.function_type, value, name, dispatches=False)
        or _UNKNOWN
    )


_LOOK_UPS: dict[type, Callable[[Program, Any, str], Found]] = {
    Object: _of_object,
    v.Class: _of_class,
    v.TypeVariable: _of_variable,
    v.ClassOfVariable: _of_variable,
    v.SuperValue: _of_super,
    v.Callable: _of_function,
    v.ModuleValue: lambda program, value, name: modules.member(program, value, name),
    v.External: _of_external,
    v.TupleValue: _of_tuple,
    v.AliasValue: _of_alias,
    v.Maybe: _of_maybe,
}
