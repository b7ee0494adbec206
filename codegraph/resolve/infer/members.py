"""`value.name`, for every kind of value."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

import msgspec

from codegraph.limits import MAX_EXTERNAL_NAME_CHARACTERS
from codegraph.model import Reason
from codegraph.plugin import terms
from codegraph.plugin.language import Language, MemberOrder
from codegraph.plugin.terms import Inheritance, plain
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
from codegraph.resolve.infer import evaluation, generics, modules, mro, names, signatures, slots

_target = attrgetter("target")
_MEMBERS = (terms.Function, terms.Variable)
_UNKNOWN = Found(UNKNOWN)
_AMBIGUOUS = Found((v.UnknownValue(Reason.AMBIGUOUS),))


class _Access(msgspec.Struct, gc=False):
    """A search of `start` and its bases. `receiver` is what `Self` stands for."""

    start: Object
    receiver: Value
    on_class: bool = False
    dispatches: bool = True
    skip_own: bool = False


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
    declared = [referent.target for referent in found.referents]
    return [
        each for each in map(v.certain, found.values) if type(each) is v.Callable and each.decl in declared
    ]


def _matching(program: Program, value: Value, prefix: str, suffix: str) -> Found:
    """The members whose names start and end so. With neither end, the functions that are not special."""
    if type(value) is v.ModuleValue:
        declared: Iterable[str] = modules.declared_names(program, value)
    elif owner := slots.type_of(value):
        declared = signatures.all_member_names(program, owner)
    else:
        return _UNKNOWN
    outcomes = []
    for name in declared:
        if name == plain(name) and name.startswith(prefix) and name.removeprefix(prefix).endswith(suffix):
            found = member(program, value, name)
            ours = [d.term for d in map(_target, found.referents) if type(d) is Decl and not d.unit.stub]
            is_plain_function = terms.Function in map(type, ours) and not name.startswith("__")
            if ours and (prefix or suffix or is_plain_function):
                outcomes.append(found)
    values = v.distinct([each for found in outcomes for each in found.values])
    return v.possibly(Found(values, v.distinct([each for found in outcomes for each in found.referents])))


def _of_object(program: Program, value: Object, name: str) -> Found:
    return (
        _UNKNOWN
        if v.is_null(value)
        else _search(program, _Access(value, value, False, not value.exact), name)
    )


def _of_class(program: Program, value: v.Class, name: str) -> Found:
    dispatches = value.decl.unit.types.dispatches_through_class(value.decl.term)
    instance = Object(value.decl, value.env)
    return _search(program, _Access(instance, instance, True, dispatches), name)


def _of_super(program: Program, value: v.SuperValue, name: str) -> Found:
    return _search(program, _Access(Object(value.decl), v.TypeVariable(value.decl), False, False, True), name)


def _of_tuple(program: Program, value: v.TupleValue, name: str) -> Found:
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
        found = _search(program, _Access(Object(owner), receiver, on_class), name)
        # A mixin may use what only its subclasses have.
        return Found((*MISSING.values, *slots.in_subclasses(value, name))) if found is MISSING else found
    outcomes = [
        _search(program, _Access(bound, receiver, on_class), name)
        if type(bound) is Object
        else member(program, bound, name)
        for bound in generics.bounds(program, receiver)
    ]
    if present := [found for found in outcomes if found is not MISSING]:
        # If one bound declares the member, do not also guess that an outside bound has it.
        return v.merge([found for found in present if found.referents and not found.guess] or present)
    unit = value.decl.unit
    return _of_builtin(program, unit.language, unit.rules.root_type, value, name) or _UNKNOWN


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
        found = _search(program, _Access(owner, owner, True, False), name)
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
        # A function has no members of its own here. The one method of its interface runs it.
        return Found((value,))
    return (
        _of_builtin(program, unit.language, unit.rules.function_type, value, name, closed=False) or _UNKNOWN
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


def _of_builtin(
    program: Program, language: Language, type_name: str, receiver: Value, name: str, closed: bool = True
) -> Found | None:
    for start in _builtins_with(program, language, type_name, name):
        if type(start) is Object:
            found = _walk(program, _Access(start, receiver, dispatches=closed), name)
            if found is not None and not found.guess:
                return found
    return None


@query(on_cycle=())
def _builtins_with(program: Program, language: Language, type_name: str, name: str) -> Values:
    """Every failed search ends at the root type, which nearly always lacks the name too."""
    return tuple(
        [
            start
            for start in names.builtin_object(program, language, type_name)
            if type(start) is Object
            and (found := _walk(program, _Access(start, start), name))
            and not found.guess
        ]
    )


def _search(program: Program, access: _Access, name: str) -> Found:
    found = _walk(program, access, name)
    if found is not None and not found.guess:
        return found
    unit = access.start.decl.unit
    root = _of_builtin(program, unit.language, unit.rules.root_type, access.receiver, name)
    if found is not None and not (root and unit.stub):
        return found if found.referents else _UNKNOWN
    if root is not None:
        return _received_by(root, access)
    fallback = unit.types.fallback_member(name)
    anything = _walk(program, access, fallback) if fallback else None
    if anything is not None and not anything.guess:
        return Found(anything.values)
    return MISSING


def _received_by(found: Found, access: _Access) -> Found:
    receiver = access.start.decl if access.dispatches else None
    return Found(
        tuple([v.Callable(f.decl, f.env, receiver) if type(f) is v.Callable else f for f in found.values]),
        found.referents,
    )


def _walk(program: Program, access: _Access, name: str) -> Found | None:
    """The nearest declaration, or else a guess at the first base that is not wholly known."""
    start = access.start.decl
    rest = mro.declarers(program, start, name)
    for ancestor in rest:
        if found := _declared_by(program, access, ancestor, name):
            return _with_rest(program, access, name, ancestor, found, rest)
    for ancestor in mro.ancestors(program, start)[access.skip_own :]:
        if ancestor.may_have_undeclared and (guess := _guess(program, access, ancestor.value, name)):
            return guess
    return None


def _with_rest(
    program: Program,
    access: _Access,
    name: str,
    nearest: mro.Ancestor,
    found: Found,
    rest: Iterable[mro.Ancestor],
) -> Found:
    """The nearest declaration, given the further ancestors that declare the name too."""
    start = access.start.decl
    rules, types = start.unit.rules, start.unit.types
    if rules.member_order is MemberOrder.SHALLOWEST and not start.term.interface:
        rest = list(rest)
        rivals = [a for a in rest if a.depth == nearest.depth and a.mode is nearest.mode]
        if any(_declared_by(program, access, rival, name) for rival in rivals):
            return _AMBIGUOUS
    if name in rules.constructors:
        return found
    inherited = filter(None, (_declared_by(program, access, above, name) for above in rest))
    if _is_untyped_field(found) and not types.is_static:
        return _typed_by_base(found, inherited)
    return types.with_inherited(program, found, inherited)


def outside_guess(program: Program, receivers: Values, name: str) -> Values:
    """What `name` would be if it came from a base that is not wholly known."""
    starts = [
        s for r in receivers for s in (generics.bounds(program, r) if type(r) is v.TypeVariable else (r,))
    ]
    for start in [start for start in starts if type(start) is Object]:
        for ancestor in mro.ancestors(program, start.decl):
            if found := _guess(program, _Access(start, start), ancestor.value, name):
                return found.values
    return ()


def _guess(program: Program, access: _Access, base: Value, name: str) -> Found | None:
    if type(base) is Object:
        unit, symbol = base.decl.unit, base.decl.term.symbol
        # Stubs list only the members that carry types. An interface of ours is complete, though.
        complete = (
            base.decl.term.structural or base.decl.term.complete or symbol == plain(unit.rules.root_type)
        )
        if unit.stub and symbol and not complete and plain(name):
            return v.external(f"{signatures.external_name(base.decl)}.{plain(name)}", generic=bool(base.env))
        return None
    if type(base) is v.Callable:
        return None
    found = member_of_any(program, generics.substitute((base,), access.start.env), name)
    if found is MISSING:
        return None
    return (
        found
        if type(base) in (v.ModuleValue, v.TupleValue, v.TypeVariable)
        else Found(found.values, found.referents, True)
    )


def _declared_by(program: Program, access: _Access, ancestor: mro.Ancestor, name: str) -> Found | None:
    owner = ancestor.value
    if type(owner) is not Object or ancestor.mode is Inheritance.CONFORMS:
        return None
    if access.skip_own and owner.decl is access.start.decl:
        return None
    outcomes = []
    for table, possible in mro.declaring(program, owner.decl, name):
        decls = [decl for decl in program.bindings(table.scope, name) if _shows(access, ancestor, decl)]
        if decls:
            found = _bind(program, access, ancestor, owner, table.env, _prefer_methods(program, decls))
            outcomes.append(v.possibly(found) if possible else found)
    return v.merge(outcomes) if outcomes else None


def _shows(access: _Access, ancestor: mro.Ancestor, decl: Decl[Any]) -> bool:
    term = decl.term
    if type(term) is terms.Function and ancestor.mode is Inheritance.UNDERLYING:
        return term.abstract or decl.unit.stub
    return not isinstance(term, _MEMBERS) or decl.unit.types.shows(term, on_class=access.on_class)


def _prefer_methods(program: Program, decls: Sequence[Decl[Any]]) -> Found:
    """A field that is assigned over a method only possibly replaces it."""
    if len(decls) == 1:
        return names.resolve_binding(program, decls[0])
    methods = [decl for decl in decls if type(decl.term) is terms.Function]
    if not methods or len(methods) == len(decls):
        return names.resolve_bindings(program, decls)
    others = names.resolve_bindings(program, [decl for decl in decls if decl not in methods])
    replacements = tuple([value for value in others.values if type(value) is v.Callable])
    return v.merge([names.resolve_bindings(program, methods), Found(v.maybe(replacements))])


def _bind(
    program: Program, access: _Access, ancestor: mro.Ancestor, owner: Object, own: v.Env, found: Found
) -> Found:
    """A member as this access sees it: with type arguments, `Self` and the receiver filled in."""
    env = (
        access.start.env
        if owner.decl is access.start.decl
        else generics.substitute_env(owner.env, access.start.env) or _for_bare_base(access, owner)
    )
    if ancestor.is_supertype:
        receiver, dispatch = access.receiver, access.start.decl if access.dispatches else None
    else:
        receiver, dispatch = Object(owner.decl, env), owner.decl
    env = (*generics.substitute_env(own, env), *env, (owner.decl, (receiver,)))
    declared = list(map(_target, found.referents))
    values: list[Value] = []
    for value in found.values:
        if type(value) is v.Callable and (value.decl in declared or value.decl.term.getter):
            term = value.decl.term
            through_class = access.on_class and not term.static and value.decl.unit.rules.explicit_receiver
            unbound = through_class or bool(term.receiver)
            method = v.Callable(value.decl, env, None if term.private else dispatch, unbound)
            values += signatures.returned(program, method) if term.getter and not unbound else (method,)
        else:
            for held in v.inexact(generics.substitute((value,), env)):
                values += _through_descriptor(program, access, held, found)
    referents = tuple([Referent(r.target, dispatch, r.possible) for r in found.referents])
    return Found(v.union(values), referents, False, found.bindings)


def _for_bare_base(access: _Access, base: Object) -> v.Env:
    """A base that is written with no type arguments has those that a descriptor took from its owner."""
    return tuple(
        [pair for pair in access.start.env if pair[0].unit is base.decl.unit and base.decl.unit.stub]
    )


def _with_owner(program: Program, access: _Access, descriptor: Object, getter: v.Callable) -> Object:
    """`__get__(self, instance, owner: type[Row])` settles the descriptor's own `Row`, if nothing has."""
    for wanted in signatures.nth_parameter(program, getter, 1):
        if type(wanted) is v.ClassOfVariable and wanted.decl not in dict(descriptor.env):
            return Object(descriptor.decl, (*descriptor.env, (wanted.decl, (access.receiver,))))
    return descriptor


def _through_descriptor(program: Program, access: _Access, value: Value, found: Found) -> Values:
    """What reading a field gives: its value, or if that is a descriptor, the result of its getter."""
    fields = [d for d in map(_target, found.referents) if type(d) is Decl and type(d.term) is terms.Variable]
    getter = next(filter(None, [field.unit.types.descriptor_getter(field.term) for field in fields]), "")
    if getter and type(value) is Object:
        methods = [m for m in member(program, value, getter).values if type(m) is v.Callable]
        if methods and (owned := _with_owner(program, access, value, methods[0])) is not value:
            methods = [m for m in member(program, owned, getter).values if type(m) is v.Callable]
        # Of its overloads, the one that takes null for the object serves the class.
        fitting = [
            m
            for m in methods
            if any(map(v.is_null, signatures.nth_parameter(program, m, 0))) == access.on_class
        ]
        if methods:
            return signatures.returned(program, (fitting or methods)[0])
    return (value,)


def _is_untyped_field(found: Found) -> bool:
    for target in map(_target, found.referents):
        if not (isinstance(target, Decl) and type(target.term) is terms.Variable and not target.term.type):
            return False
    return bool(found.referents)


def _typed_by_base(found: Found, inherited: Iterable[Found]) -> Found:
    """An assignment in a subclass does not undo what a base declares about the field."""
    if not v.has_known(found.values):
        for above in inherited:
            if v.has_known(above.values):
                return Found(v.union([*above.values, *found.values]), found.referents, False, found.bindings)
    return found
