"""Looking a name up through scopes, their fallbacks and the prelude."""

from __future__ import annotations

from typing import Any

from codegraph.model import Reason
from codegraph.plugin import terms
from codegraph.plugin.language import Language
from codegraph.plugin.terms import Ref, plain
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.values import UNKNOWN, Found, Referent, Values
from codegraph.resolve.engine.world import Decl, Unit, World, query
from codegraph.resolve.infer import evaluation, generics, members, modules

_UNDEFINED = Found((v.Unknown(Reason.UNDEFINED_NAME),))
_ABSENT = (Reason.MISSING_MEMBER, Reason.UNDEFINED_NAME)


@query(on_cycle=Found(()))
def look_up(world: World, unit: Unit, scope: Ref, name: str) -> Found:
    """What `name` means in a scope. A guess counts only when nothing further out has the name."""
    unsure = None
    while scope:
        found = in_scope(world, unit.decl(scope), name)
        if found is not None:
            if not found.guess:
                return found
            unsure = found
        scope = unit.terms[scope].parent
    return builtin(world, unit.language, name) or unsure or _UNDEFINED


def in_scope(world: World, scope: Decl[terms.Scope], name: str) -> Found | None:
    """What one scope, or else its fallbacks, has under `name`."""
    world.note(scope.unit, name)
    if refs := scope.term.names.get(name):
        return bound(world, list(map(scope.unit.decl, refs)))
    return _in_fallbacks(world, scope, name) if scope.term.fallbacks else None


def bound(world: World, decls: list[Decl[Any]]) -> Found:
    """The meaning of a name that is bound to these terms."""
    if len(decls) == 1:
        return meaning(world, decls[0])
    if typed := [decl for decl in decls if type(decl.term) is terms.Variable and decl.term.type]:
        kept = [decl for decl in decls if type(decl.term) is not terms.Variable] + typed[:1]
        found = v.merge([meaning(world, decl) for decl in kept])
        # Every assignment may be where the value is made, though one alone gives the type.
        assigned = [decl for decl in decls if type(decl.term) is terms.Variable and decl.term.value]
        return Found(found.values, found.referents, found.guess, v.distinct([*found.bindings, *assigned]))
    return v.merge([meaning(world, decl) for decl in decls])


def meaning(world: World, decl: Decl[Any]) -> Found:
    """The values of a bound term, and the definitions behind it, through any imports."""
    term = decl.term
    if type(term) is terms.Function:
        return Found((v.Callable(decl),), (Referent(decl),) if term.symbol else (), False, (decl,))
    if type(term) is terms.Type:
        return Found((v.Class(decl),), (Referent(decl),) if term.symbol else (), False, (decl,))
    return _meaning(world, decl)


@query(on_cycle=Found(()))
def _meaning(world: World, decl: Decl[Any]) -> Found:
    found = evaluation.denote(Frame(world, decl.unit), decl.ref)
    imported = type(decl.term) in (terms.Name, terms.Member)
    return Found(
        found.values, found.referents, False, found.bindings if imported and found.bindings else (decl,)
    )


@query(on_cycle=None)
def builtin(world: World, language: Language, name: str) -> Found | None:
    """What the prelude has under `name`."""
    prelude = modules.locate(world, language, language.rules.prelude, "") if language.rules.prelude else None
    found = modules.declared(world, prelude, name) if type(prelude) is v.Module else None
    return None if found is None or found.guess else found


@query(on_cycle=UNKNOWN)
def builtin_object(world: World, language: Language, name: str) -> Values:
    """An instance of the prelude's type called `name`."""
    found = builtin(world, language, name) if name else None
    return generics.instances(world, found.values, ()) if found else UNKNOWN


@query(on_cycle=None)
def _in_fallbacks(world: World, scope: Decl[terms.Scope], name: str) -> Found | None:
    guesses: list[Found] = []
    language = scope.unit.language
    for ref in scope.term.fallbacks:
        term = scope.unit.terms[ref]
        if type(term) is terms.OwnName:
            found = _own_name(world, scope, term, name)
            if found is not None:
                return found
            continue
        for source in evaluation.part_of(world, scope, ref):
            found = _taken_from(world, source, name)
            if found is not None and found.guess and _is_module(source) and not language.may_export(name):
                continue
            if found is not None and not found.guess:
                return found
            if found is not None and found not in guesses:
                guesses.append(found)
    outside = [found for found in guesses if found.referents]
    if len(outside) > 1:
        # It comes from one of several outside modules. Only the listener can say which.
        knows = world.listener.knows
        described = [
            f for f in outside if any(type(x) is v.External and knows(language, x.name) for x in f.values)
        ]
        return described[0] if len(described) == 1 else v.external(plain(name))
    return next(iter(outside or guesses), None)


def _is_module(value: v.Value) -> bool:
    return type(value) is v.Module or (type(value) is v.External and value.form is v.Form.MODULE)


def _taken_from(world: World, source: v.Value, name: str) -> Found | None:
    if type(source) is v.Module:
        return modules.through_wildcard(world, source, name)
    if type(source) is v.External and source.form is v.Form.MODULE and not plain(name):
        return None
    found = members.member(world, source, name)
    if found.referents or v.has_known(found.values):
        return found
    absent = all(type(value) is v.Open or is_absent(value) for value in found.values)
    return None if absent else Found(found.values, guess=True)


def is_absent(value: v.Value) -> bool:
    """Whether a value stands for a name that is surely not there."""
    return type(value) is v.Unknown and value.reason in _ABSENT


def _own_name(world: World, scope: Decl[terms.Scope], term: terms.OwnName, name: str) -> Found | None:
    found = meaning(world, scope.unit.decl(term.module))
    declared = [modules.own_name(world, module) for module in found.values if type(module) is v.Module]
    return found if name == next(filter(None, declared), term.guess) else None
