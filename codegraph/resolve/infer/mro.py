"""A type's ancestors, in the order in which its language searches them, and its tables of members."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from codegraph.limits import NEAR_ANCESTORS
from codegraph.plugin import terms
from codegraph.plugin.language import MemberOrder
from codegraph.plugin.terms import Inheritance
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import UNKNOWN, Env, Object, TypeDecl, Value
from codegraph.resolve.infer import evaluation, generics, modules, partials

_INHERITS, _CONFORMS, _UNDERLYING = Inheritance.INHERITS, Inheritance.CONFORMS, Inheritance.UNDERLYING
_SUBTYPING = (_INHERITS, _CONFORMS)


class Ancestor(v.Frozen, frozen=True):
    """A base, in terms of the descendant's type parameters, and what the descendant takes from it."""

    value: Value
    mode: Inheritance = Inheritance.INHERITS
    depth: int = 0
    """Its distance from the descendant. It is kept right only for `MemberOrder.SHALLOWEST`."""

    @property
    def identity(self) -> object:
        return self.value.decl if type(self.value) is Object else self.value

    @property
    def is_supertype(self) -> bool:
        return self.mode in _SUBTYPING

    @property
    def may_have_undeclared(self) -> bool:
        """Whether it may pass on members that we cannot see. An underlying type passes on no such method."""
        if type(self.value) is not Object:
            return self.mode is not _CONFORMS
        return self.value.decl.unit.stub and self.mode not in (_CONFORMS, _UNDERLYING)


class MemberTable(v.Frozen, frozen=True):
    """A scope of members. `env` maps an extension's type parameters to its owner's."""

    scope: Decl[terms.Scope]
    env: Env = ()
    bases: tuple[Decl[terms.Base], ...] = ()


def declarers(program: Program, decl: TypeDecl, name: str) -> Iterator[Ancestor]:
    """The ancestors that may declare `name`, in order. Far ones are passed over a whole run at a time."""
    line, key = ancestors(program, decl), terms.binding_key(name)
    return _binding(program, line, key) if len(line) < 2 * NEAR_ANCESTORS else _by_runs(program, decl, key)


def _by_runs(program: Program, decl: TypeDecl, key: str) -> Iterator[Ancestor]:
    line = ancestors(program, decl)
    yield from _binding(program, line[: _near_count(line)], key)
    for run, names in _far_runs(program, decl):
        if key in names:
            yield from _binding(program, run, key)


def _binding(program: Program, line: tuple[Ancestor, ...], key: str) -> Iterator[Ancestor]:
    for ancestor in line:
        if type(value := ancestor.value) is Object:
            term = value.decl.term
            if term.extension_key or program.binds(value.decl.unit, term.members, key):
                yield ancestor


def _near_count(line: tuple[Ancestor, ...]) -> int:
    """The far ancestors fill whole runs, counted from the root, so that a type shares its base's runs."""
    return NEAR_ANCESTORS + len(line) % NEAR_ANCESTORS


@query(on_cycle=())
def _far_runs(program: Program, decl: TypeDecl) -> list[tuple[tuple[Ancestor, ...], frozenset[str]]]:
    line = ancestors(program, decl)
    starts = range(_near_count(line), len(line), NEAR_ANCESTORS)
    return [_run(program, line[start : start + NEAR_ANCESTORS]) for start in starts]


@query(on_cycle=((), frozenset()))
def _run(program: Program, run: tuple[Ancestor, ...]) -> tuple[tuple[Ancestor, ...], frozenset[str]]:
    owners = [ancestor.value.decl for ancestor in run if type(ancestor.value) is Object]
    return run, frozenset([name for owner in owners for name in member_names(program, owner)])


def ancestors(program: Program, decl: TypeDecl) -> tuple[Ancestor, ...]:
    """The type itself, then each base once."""
    if decl.term.bases or decl.term.extension_key:
        return _ancestors(program, decl) or (Ancestor(Object(decl)),)
    return (Ancestor(Object(decl)),)


def as_ancestor(program: Program, value: Object, decl: TypeDecl) -> Object | None:
    """`value` as an instance of `decl`, with the type arguments that it gives it."""
    if value.decl is decl:
        return value
    for ancestor in ancestors(program, value.decl):
        if type(ancestor.value) is Object and ancestor.value.decl is decl:
            return Object(decl, generics.substitute_env(ancestor.value.env, value.env))
    return None


def tables(program: Program, decl: TypeDecl) -> tuple[MemberTable, ...]:
    """A type's own members, then those of its other parts and its extensions."""
    own = MemberTable(decl.unit.decl(decl.term.members), (), tuple(map(decl.unit.decl, decl.term.bases)))
    return (own, *_extensions(program, decl)) if decl.term.extension_key else (own,)


def member_names(program: Program, decl: TypeDecl) -> tuple[str, ...]:
    """The names that a type declares itself."""
    return v.distinct([name for table in tables(program, decl) for name in program.names(table.scope)])


def direct_bases(program: Program, decl: TypeDecl) -> list[Ancestor]:
    """The bases that a type and its extensions name."""
    return [
        Ancestor(_as_base(value), base.term.mode, 1)
        for table in tables(program, decl)
        for base in table.bases
        for value in generics.substitute(evaluation.evaluate_in(program, base, base.term.value), table.env)
        or UNKNOWN
        if not v.is_null(value) and type(value) is not v.Open
    ]


def _as_base(value: Value) -> Value:
    return Object(value.decl, value.env) if type(value) is v.Class or type(value) is Object else value


@query(on_cycle=())
def _extensions(program: Program, decl: TypeDecl) -> tuple[MemberTable, ...]:
    key, found = decl.term.extension_key, []
    own = [(v.TypeVariable(parameter),) for parameter in map(decl.unit.decl, decl.term.type_parameters)]
    adding: list[Decl[Any]] = [*partials.parts(program, decl)[1:]] if decl.term.partial else []
    for each in program.published(decl.unit.language, key):
        owners = (
            evaluation.evaluate_in(program, each, each.term.owner)
            if type(each.term) is terms.Extension
            else ()
        )
        adding += [each] if decl in map(owner_of, owners) else []
    for each in adding:
        unit, term = each.unit, each.term
        env = tuple(zip(map(unit.decl, term.type_parameters), own, strict=False))
        found.append(MemberTable(unit.decl(term.members), env, tuple(map(unit.decl, term.bases))))
    return tuple(found)


def owner_of(value: Value) -> TypeDecl | None:
    """The type that an extension of `value` adds to."""
    if type(value) is v.Maybe:
        return owner_of(value.value)
    if type(value) is v.Callable and value.decl.term.members:
        return value.decl.unit.decl(value.decl.term.members)
    return value.decl if isinstance(value, v.Class | Object) else None


def declaring(program: Program, decl: TypeDecl, name: str, env: Env = ()) -> list[tuple[MemberTable, bool]]:
    """The tables that have `name` and suit these type arguments, each with whether it is only possible."""
    if not decl.term.extension_key:
        is_bound = program.binds(decl.unit, decl.term.members, terms.binding_key(name))
        return [(MemberTable(decl.unit.decl(decl.term.members)), False)] if is_bound else []
    having = [table for table in tables(program, decl) if program.bindings(table.scope, name)]
    if env and decl.unit.types.implements_apart:
        fits = {table: _fit_bounds(program, table, env) for table in having}
        # Two implementations of an interface never overlap, so one that surely applies rules out the rest.
        least = max([v.Fit.MAYBE, *[fit for table, fit in fits.items() if table.bases]])
        having = [table for table, fit in fits.items() if fit >= (least if table.bases else v.Fit.MAYBE)]
        if len(having) == 1 and having[0].bases and _is_guess(program, having[0], env):
            return [(having[0], True)]
    if len(having) < 2 or decl.term.partial:
        return [(table, False) for table in having]
    if having[0].scope.ref == decl.term.members and having[0].scope.unit is decl.unit:
        # The type's own members are no part of what it takes from its bases.
        having[0] = MemberTable(having[0].scope)
    if (chosen := decl.unit.types.competing_tables(having)) is not None:
        return chosen
    units = list(dict.fromkeys([table.scope.unit for table in having]))
    exact, possible = modules.choose(program, decl.unit.language, units, decl.unit.path)
    return [
        (table, table.scope.unit not in exact) for table in having if table.scope.unit in exact + possible
    ]


def _fit_bounds(program: Program, table: MemberTable, env: Env) -> v.Fit:
    """How type arguments meet the bounds of an extension's own type parameters. With none, it is `MAYBE`."""
    fits = [
        table.scope.unit.types.fit(program, given, bounds)
        for parameter, given in generics.substitute_env(table.env, env)
        if all(type(each) is Object for each in given)
        and (bounds := generics.bounds(program, v.TypeVariable(parameter)))
    ]
    return min(fits, default=v.Fit.MAYBE)


def _is_guess(program: Program, table: MemberTable, env: Env) -> bool:
    """Whether an extension is for one type argument alone, and the actual one is not known."""
    return any(
        type(bound) is Object and not bound.decl.term.interface
        for parameter, given in generics.substitute_env(table.env, env)
        if not v.has_known(given)
        for bound in generics.bounds(program, v.TypeVariable(parameter))
    )


@query(on_cycle=())
def _ancestors(program: Program, decl: TypeDecl) -> tuple[Ancestor, ...]:
    bases = [base for base in direct_bases(program, decl) if base.identity is not decl]
    order = decl.unit.rules.member_order
    lines = [_line(program, base, order) for base in bases]
    if program.memo.is_in_cycle:
        # A type that inherits from itself is an error in the source.
        lines = [[a for a in line if a.identity is not decl] for line in lines]
    if len(lines) == 1:
        merged = lines[0]
    elif order is MemberOrder.SHALLOWEST:
        merged = _once(sorted([a for line in lines for a in line], key=lambda a: a.depth))
    elif order is MemberOrder.C3:
        merged = _c3([*lines, bases])
    else:
        merged = sorted(_derived_first(lines), key=_is_interface)
        if decl.unit.types.implements_apart:
            # A known interface that a type implements is its own, so it comes before what the type embeds.
            merged.sort(key=lambda a: a.mode is Inheritance.EMBEDS or type(a.value) is not Object)
    if len(merged) >= NEAR_ANCESTORS:
        program.memo.group_reads()
    return (Ancestor(Object(decl)), *merged)


def _line(program: Program, base: Ancestor, order: MemberOrder) -> list[Ancestor]:
    if type(base.value) is not Object:
        return [base]
    if base.mode is _INHERITS and not base.value.env and order is not MemberOrder.SHALLOWEST:
        return [base, *ancestors(program, base.value.decl)[1:]]
    env, step = base.value.env, base.mode is not _UNDERLYING
    return [base] + [
        Ancestor(value, _through(base.mode, above.mode), above.depth + step)
        for above in ancestors(program, base.value.decl)[1:]
        for value in generics.substitute((above.value,), env)
    ]


def _through(near: Inheritance, far: Inheritance) -> Inheritance:
    return near if near is _CONFORMS or far is _INHERITS else far


def _once(line: list[Ancestor]) -> list[Ancestor]:
    first: dict[object, Ancestor] = {}
    for ancestor in line:
        first.setdefault(ancestor.identity, ancestor)
    return list(first.values())


def _derived_first(lines: list[list[Ancestor]]) -> list[Ancestor]:
    everyone = [a for line in lines for a in line]
    inherited = {a.identity for a in everyone if a.mode is not _CONFORMS}
    kept = [a for a in everyone if a.mode is not _CONFORMS or a.identity not in inherited]
    # Where only one path to a base gives it type arguments, those count.
    applied = {a.identity: a for a in kept if type(a.value) is Object and a.value.env}
    line = _once(kept[::-1])[::-1]
    return [a if type(a.value) is not Object or a.value.env else applied.get(a.identity, a) for a in line]


def _is_interface(ancestor: Ancestor) -> bool:
    return type(ancestor.value) is Object and ancestor.value.decl.term.interface


def _c3(lines: list[list[Ancestor]]) -> list[Ancestor]:
    merged = []
    while lines := [line for line in lines if line]:
        waiting = {ancestor.identity for line in lines for ancestor in line[1:]}
        # An order that cannot be kept is an error in the source; the leftmost base is as good as any.
        head = next((line[0] for line in lines if line[0].identity not in waiting), lines[0][0])
        merged.append(head)
        lines = [[a for a in line if a.identity != head.identity] for line in lines]
    return merged
