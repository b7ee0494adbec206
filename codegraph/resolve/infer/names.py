"""Looking a name up through scopes, their fallbacks and the prelude."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from codegraph.model import Reason
from codegraph.plugin import terms
from codegraph.plugin.facts import COMPILATION_SCOPES
from codegraph.plugin.language import Language
from codegraph.plugin.terms import Ref, plain
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl, Unit
from codegraph.resolve.engine.values import UNKNOWN, Found, Referent, Values
from codegraph.resolve.infer import barrels, evaluation, generics, members, modules, partials

_UNDEFINED = Found((v.UnknownValue(Reason.UNDEFINED_NAME),))
_ABSENT = (Reason.MISSING_MEMBER, Reason.UNDEFINED_NAME)


@query(on_cycle=Found(()))
def look_up(program: Program, unit: Unit, scope: Ref, name: str) -> Found:
    """What `name` means in a scope. A guess counts only when nothing further out has the name."""
    unsure = None
    while scope:
        found = in_scope(program, unit.decl(scope), name)
        if found is not None:
            if not found.guess:
                return found
            unsure = found
        scope = unit.terms[scope].parent
    return builtin(program, unit.language, name) or unsure or _UNDEFINED


def in_scope(program: Program, scope: Decl[terms.Scope], name: str) -> Found | None:
    """What one scope, or else its fallbacks, has under `name`."""
    if decls := program.bindings(scope, name):
        return resolve_bindings(program, decls)
    return _in_fallbacks(program, scope, name) if scope.term.fallbacks else None


def resolve_bindings(program: Program, decls: Sequence[Decl[Any]]) -> Found:
    """What a name resolves to when it is bound to these terms."""
    if len(decls) == 1:
        return resolve_binding(program, decls[0])
    if typed := [decl for decl in decls if type(decl.term) is terms.Variable and decl.term.type]:
        kept = [decl for decl in decls if type(decl.term) is not terms.Variable] + typed[:1]
        found = v.merge([resolve_binding(program, decl) for decl in kept])
        # The first declared type wins, but frameworks trace values through every assignment.
        assigned = [decl for decl in decls if type(decl.term) is terms.Variable and decl.term.value]
        return Found(found.values, found.referents, found.guess, v.distinct([*found.bindings, *assigned]))
    return v.merge([resolve_binding(program, decl) for decl in decls])


def resolve_binding(program: Program, decl: Decl[Any]) -> Found:
    """The values of a bound term, and the definitions behind it, through any imports."""
    term = decl.term
    if type(term) is terms.Function:
        return Found((v.Callable(decl),), (Referent(decl),) if term.symbol else (), False, (decl,))
    if type(term) is terms.Type:
        whole = partials.primary(program, decl)
        return Found((v.Class(whole),), (Referent(whole),) if term.symbol else (), False, (decl,))
    return _resolve_binding(program, decl)


@query(on_cycle=Found(()))
def _resolve_binding(program: Program, decl: Decl[Any]) -> Found:
    found = evaluation.resolve_term(Frame(program, decl.unit), decl.ref)
    imported = type(decl.term) in (terms.Name, terms.Member)
    return Found(
        found.values, found.referents, False, found.bindings if imported and found.bindings else (decl,)
    )


@query(on_cycle=None)
def builtin(program: Program, language: Language, name: str) -> Found | None:
    """What the prelude has under `name`."""
    prelude = (
        modules.locate(program, language, language.rules.prelude, "") if language.rules.prelude else None
    )
    found = modules.declared(program, prelude, name) if type(prelude) is v.ModuleValue else None
    return None if found is None or found.guess else found


@query(on_cycle=UNKNOWN)
def builtin_object(program: Program, language: Language, name: str) -> Values:
    """An instance of the prelude's type called `name`."""
    found = builtin(program, language, name) if name else None
    return generics.instances(program, found.values, ()) if found else UNKNOWN


@query(on_cycle=None)
def _in_fallbacks(program: Program, scope: Decl[terms.Scope], name: str) -> Found | None:
    guesses: list[Found] = []
    language = scope.unit.language
    for found in from_fallbacks(program, scope, name):
        if not found.guess:
            return found
        if found not in guesses:
            guesses.append(found)
    outside = [found for found in guesses if found.referents]
    if len(outside) > 1:
        # Several outside wildcard imports may supply it. Pick the one that a framework knows to have it.
        knows = program.listener.knows
        described = [
            f for f in outside if any(type(x) is v.External and knows(language, x.name) for x in f.values)
        ]
        return described[0] if len(described) == 1 else v.external(plain(name))
    return next(iter(outside or guesses), None)


def from_fallbacks(program: Program, scope: Decl[terms.Scope], name: str) -> Iterator[Found]:
    """What each of a scope's fallbacks has under `name`, in order. The compilation's come last."""
    yield from _from_own_fallbacks(program, scope, name)
    if scope.unit.rules.compilation_imports and not scope.term.parent and not scope.unit.stub:
        compilation = partials.compilation(program, scope.unit)
        yield from _from_compilation(program, scope.unit.language, compilation, name)
        for specifier in scope.unit.language.implicit_imports(
            compilation, program.config(scope.unit.language)
        ):
            source = modules.imported(program, scope.unit, specifier)
            yield from _offered(program, scope.unit.language, (source,), name)


def _from_own_fallbacks(program: Program, scope: Decl[terms.Scope], name: str) -> Iterator[Found]:
    for ref in barrels.fallbacks_for(program, scope, name):
        term = scope.unit.terms[ref]
        if type(term) is not terms.OwnName:
            yield from _offered(
                program, scope.unit.language, evaluation.evaluate_in(program, scope, ref), name
            )
        elif found := _own_name(program, scope, term, name):
            yield found


@query(on_cycle=())
def _from_compilation(program: Program, language: Language, compilation: str, name: str) -> tuple[Found, ...]:
    published = program.published(language, COMPILATION_SCOPES)
    scopes = [each for each in published if partials.compilation(program, each.unit) == compilation]
    bound = [resolve_bindings(program, decls) for each in scopes if (decls := program.bindings(each, name))]
    return v.distinct(
        [*bound, *[found for each in scopes for found in _from_own_fallbacks(program, each, name)]]
    )


def _offered(program: Program, language: Language, sources: Values, name: str) -> Iterator[Found]:
    for source in sources:
        found = _taken_from(program, source, name)
        if found and (not found.guess or not _is_module(source) or language.may_export(name)):
            yield found


def _is_module(value: v.Value) -> bool:
    return type(value) is v.ModuleValue or (type(value) is v.External and value.form is v.ExternalForm.MODULE)


def _taken_from(program: Program, source: v.Value, name: str) -> Found | None:
    if type(source) is v.ModuleValue:
        return modules.through_wildcard(program, source, name)
    if type(source) is v.External and source.form is v.ExternalForm.MODULE and not plain(name):
        return None
    found = members.member(program, source, name)
    if found.referents or v.has_known(found.values):
        return found
    absent = all(type(value) is v.Open or is_absent(value) for value in found.values)
    return None if absent else Found(found.values, guess=True)


def is_absent(value: v.Value) -> bool:
    """Whether a value stands for a name that is surely not there."""
    return type(value) is v.UnknownValue and value.reason in _ABSENT


def _own_name(program: Program, scope: Decl[terms.Scope], term: terms.OwnName, name: str) -> Found | None:
    found = resolve_binding(program, scope.unit.decl(term.module))
    declared = [modules.own_name(program, module) for module in found.values if type(module) is v.ModuleValue]
    return found if name == next(filter(None, declared), term.guess) else None
