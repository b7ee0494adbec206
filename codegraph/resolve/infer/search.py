"""Searching a type and its ancestors for a member, and binding what is found to its receiver."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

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
    Found,
    Object,
    Referent,
    Value,
    Values,
)
from codegraph.resolve.infer import generics, members, mro, names, signatures

_MEMBERS = (terms.Function, terms.Variable)
_FIXED = frozenset({v.Open, v.UnknownValue, v.External, v.ModuleValue})
"""Values that are the same whichever receiver holds them."""
_AMBIGUOUS = Found((v.UnknownValue(Reason.AMBIGUOUS),))


class Search(msgspec.Struct, gc=False):
    """A search of `start` and its bases. `receiver` is what `Self` stands for."""

    start: Object
    receiver: Value
    on_class: bool = False
    dispatches: bool = True
    skip_own: bool = False


def in_builtin(
    program: Program, language: Language, type_name: str, receiver: Value, name: str, dispatches: bool = True
) -> Found | None:
    """A member of one of the prelude's types. With `dispatches`, an override may run instead."""
    for start in _builtins_with(program, language, type_name, name):
        if type(start) is Object:
            found = _walk(program, Search(start, receiver, dispatches=dispatches), name)
            if found is not None and not found.guess:
                return found
    return None


@query(on_cycle=())
def _builtins_with(program: Program, language: Language, type_name: str, name: str) -> Values:
    """Memoises the common miss: every failed search ends at the root type, which seldom has the name."""
    return tuple(
        [
            start
            for start in names.builtin_object(program, language, type_name)
            if type(start) is Object
            and (found := _walk(program, Search(start, start), name))
            and not found.guess
        ]
    )


def in_type(program: Program, access: Search, name: str) -> Found:
    """A member of a type or its bases; failing that, of the root type, or the fallback member."""
    found = _walk(program, access, name)
    if found is not None and not found.guess:
        return found
    unit = access.start.decl.unit
    root = in_builtin(program, unit.language, unit.rules.root_type, access.receiver, name)
    if found is not None and not (root and unit.stub):
        return found if found.referents else Found(UNKNOWN)
    if root is not None:
        return _received_by(root, access)
    fallback = unit.types.fallback_member(name)
    anything = _walk(program, access, fallback) if fallback else None
    if anything is not None and not anything.guess:
        return Found(anything.values)
    return MISSING


def _received_by(found: Found, access: Search) -> Found:
    receiver = access.start.decl if access.dispatches else None
    return Found(
        tuple([v.Callable(f.decl, f.env, receiver) if type(f) is v.Callable else f for f in found.values]),
        found.referents,
    )


def _walk(program: Program, access: Search, name: str) -> Found | None:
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
    access: Search,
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
            if found := _guess(program, Search(start, start), ancestor.value, name):
                return found.values
    return ()


def _guess(program: Program, access: Search, base: Value, name: str) -> Found | None:
    if type(base) is Object:
        unit, symbol = base.decl.unit, base.decl.term.symbol
        # A stub may omit members, unless it is a structural interface, the root type or marked complete.
        complete = (
            base.decl.term.structural or base.decl.term.complete or symbol == plain(unit.rules.root_type)
        )
        if unit.stub and symbol and not complete and plain(name):
            return v.external(f"{signatures.external_name(base.decl)}.{plain(name)}", generic=bool(base.env))
        return None
    if type(base) is v.Callable:
        return None
    found = members.member_of_any(program, generics.substitute((base,), access.start.env), name)
    if found is MISSING:
        return None
    return (
        found
        if type(base) in (v.ModuleValue, v.TupleValue, v.TypeVariable)
        else Found(found.values, found.referents, True)
    )


def _declared_by(program: Program, access: Search, ancestor: mro.Ancestor, name: str) -> Found | None:
    owner = ancestor.value
    if type(owner) is not Object or ancestor.mode is Inheritance.CONFORMS:
        return None
    if access.skip_own and owner.decl is access.start.decl:
        return None
    outcomes = []
    arguments = access.start.env if owner.decl is access.start.decl else ()
    for table, possible in mro.declaring(program, owner.decl, name, arguments):
        decls = [decl for decl in program.bindings(table.scope, name) if _shows(access, ancestor, decl)]
        if decls:
            found = _bind(program, access, ancestor, owner, table.env, _prefer_methods(program, decls))
            outcomes.append(v.possibly(found) if possible else found)
    return v.merge(outcomes) if outcomes else None


def _shows(access: Search, ancestor: mro.Ancestor, decl: Decl[Any]) -> bool:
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
    program: Program, access: Search, ancestor: mro.Ancestor, owner: Object, own: v.Env, found: Found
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
    if access.on_class and not env:
        # Through a bare generic type, a call's arguments settle the extension's own type parameters.
        own = ()
    env = (*generics.substitute_env(own, env), *env, (owner.decl, (receiver,)))
    declared = found.targets
    values: list[Value] = []
    getter = None
    for value in found.values:
        if type(value) in _FIXED:
            values.append(value)
        elif type(value) is v.Callable and (value.decl in declared or value.decl.term.getter):
            term = value.decl.term
            through_class = access.on_class and not term.static and value.decl.unit.rules.explicit_receiver
            unbound = through_class or bool(term.receiver)
            method = v.Callable(value.decl, env, None if term.private else dispatch, unbound)
            values += signatures.returned(program, method) if term.getter and not unbound else (method,)
        else:
            getter = _descriptor_getter(declared) if getter is None else getter
            for held in v.inexact(generics.substitute((value,), env)):
                values += _through_descriptor(program, access, held, getter) if getter else (held,)
    referents = tuple([Referent(r.target, dispatch, r.possible) for r in found.referents])
    return Found(v.union(values), referents, False, found.bindings)


def _descriptor_getter(targets: Iterable[object]) -> str:
    fields = [each for each in targets if type(each) is Decl and type(each.term) is terms.Variable]
    return next(filter(None, [field.unit.types.descriptor_getter(field.term) for field in fields]), "")


def _through_descriptor(program: Program, access: Search, value: Value, getter: str) -> Values:
    """What reading a field gives: its value, or if that is a descriptor, the result of its getter."""
    if type(value) is Object:
        methods = [m for m in members.member(program, value, getter).values if type(m) is v.Callable]
        if methods and (owned := _with_owner(program, access, value, methods[0])) is not value:
            methods = [m for m in members.member(program, owned, getter).values if type(m) is v.Callable]
        # On the class, the getter is called with null for the object, which picks its overload.
        fitting = [
            m
            for m in methods
            if any(map(v.is_null, signatures.nth_parameter(program, m, 0))) == access.on_class
        ]
        if methods:
            return signatures.returned(program, (fitting or methods)[0])
    return (value,)


def _is_untyped_field(found: Found) -> bool:
    for target in found.targets:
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


def _for_bare_base(access: Search, base: Object) -> v.Env:
    """A base that is written with no type arguments has those that a descriptor took from its owner."""
    return tuple(
        [pair for pair in access.start.env if pair[0].unit is base.decl.unit and base.decl.unit.stub]
    )


def _with_owner(program: Program, access: Search, descriptor: Object, getter: v.Callable) -> Object:
    """`__get__(self, instance, owner: type[Row])` settles the descriptor's own `Row`, if nothing has."""
    for wanted in signatures.nth_parameter(program, getter, 1):
        if type(wanted) is v.ClassOfVariable and wanted.decl not in dict(descriptor.env):
            return Object(descriptor.decl, (*descriptor.env, (wanted.decl, (access.receiver,))))
    return descriptor
