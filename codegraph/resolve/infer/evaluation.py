"""The values of each kind of term. Evaluation is lazy: only what a site needs is ever worked out."""

from __future__ import annotations

from collections.abc import Callable as Handler
from typing import Any

from codegraph.ids import symbol_id
from codegraph.model import Reason
from codegraph.plugin import terms
from codegraph.plugin.terms import Ref
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import UNKNOWN, Found, Referent, Values
from codegraph.resolve.infer import (
    calls,
    choices,
    extensions,
    generics,
    members,
    modules,
    names,
    partials,
    projections,
    slots,
    subtyping,
)

_UNTYPED: Values = (v.UnknownValue(Reason.UNTYPED_PARAMETER),)


def evaluate(frame: Frame, ref: Ref) -> Values:
    """The values that a term can have."""
    values = frame.values.get(ref)
    if values is None:
        term = frame.unit.terms[ref]
        values = frame.values[ref] = _EVALUATORS[type(term)](frame, ref, term)
    return values


def resolve_term(frame: Frame, ref: Ref) -> Found:
    """The values of a term, with the definitions that it names."""
    found = frame.found.get(ref)
    if found is not None:
        return found
    term = frame.unit.terms[ref]
    kind = type(term)
    if kind is terms.Member and term.extensions:
        found = next(extensions.candidates(frame, evaluate(frame, term.base), term.name, term.extensions))
    elif kind is terms.Member:
        owners = evaluate(frame, term.base)
        found = members.member_of_any(frame.program, owners, term.name)
        if found is v.MISSING and (
            lower := [x for each in owners for x in slots.in_subclasses(each, term.name)]
        ):
            found = Found((*found.values, *lower))
    elif kind is terms.Name:
        found = names.look_up(frame.program, frame.unit, term.scope, term.name)
    elif kind is terms.Choice:
        found = choices.decide(frame, term)[1]
    elif kind is terms.Narrow and (chosen := _chosen_reference(frame, term)):
        found = chosen
    else:
        found = Found(evaluate(frame, ref), _REFERENTS[kind](frame, ref, term) if kind in _REFERENTS else ())
    frame.found[ref] = found
    return found


def member_candidates(frame: Frame, term: terms.Member) -> list[Found]:
    """What a member that extensions may stand in for can mean, best first."""
    return list(extensions.candidates(frame, evaluate(frame, term.base), term.name, term.extensions))


def _chosen_reference(frame: Frame, term: terms.Narrow) -> Found | None:
    found, wanted = resolve_term(frame, term.base), evaluate(frame, term.type)
    return frame.unit.types.choose_reference(frame.program, found, wanted)


@query(on_cycle=())
def value_of(program: Program, decl: Decl[Any]) -> Values:
    """The values of a term of any file."""
    return evaluate(Frame(program, decl.unit), decl.ref)


def evaluate_in(program: Program, owner: Decl[Any], ref: Ref) -> Values:
    """The values of a term that `owner` refers to."""
    return value_of(program, owner.unit.decl(ref)) if ref else ()


def _itself(frame: Frame, ref: Ref, term: terms.Declaration) -> tuple[Referent, ...]:
    return (Referent(frame.unit.decl(ref)),) if term.symbol else ()


def _the_module(frame: Frame, ref: Ref, term: terms.Module) -> tuple[Referent, ...]:
    (module,) = evaluate(frame, ref)
    return (Referent(module),) if isinstance(module, (v.ModuleValue, v.External)) else ()


_REFERENTS: dict[type, Handler[[Frame, Ref, Any], tuple[Referent, ...]]] = {
    **dict.fromkeys((terms.Function, terms.Variable, terms.Alias, terms.TypeParameter), _itself),
    terms.Type: lambda frame, ref, term: names.resolve_binding(frame.program, frame.unit.decl(ref)).referents,
    terms.Module: _the_module,
    terms.Instance: lambda frame, ref, term: resolve_term(frame, term.type).referents,
    terms.Narrow: lambda frame, ref, term: resolve_term(frame, term.base).referents,
    terms.Loop: lambda frame, ref, term: resolve_term(frame, term.before).referents,
    terms.Possibly: lambda frame, ref, term: v.possibly(resolve_term(frame, term.value)).referents,
    terms.First: lambda frame, ref, term: resolve_term(frame, first_known(frame, term)).referents,
    terms.Union: lambda frame, ref, term: (
        v.merge([resolve_term(frame, item) for item in term.items]).referents
    ),
}


def _look_up(frame: Frame, ref: Ref, term: terms.Name | terms.Member | terms.Choice) -> Values:
    return resolve_term(frame, ref).values


def _module(frame: Frame, ref: Ref, term: terms.Module) -> Values:
    return (modules.imported(frame.program, frame.unit, term.specifier),)


def _instance(frame: Frame, ref: Ref, term: terms.Instance) -> Values:
    arguments = tuple([evaluate(frame, argument) for argument in term.arguments]) if term.arguments else ()
    return generics.instances(frame.program, evaluate(frame, term.type), arguments)


def _class_of(frame: Frame, ref: Ref, term: terms.ClassOf) -> Values:
    return generics.classes(evaluate(frame, term.value))


def _owners(frame: Frame, owner: Ref) -> list[Decl[terms.Type]]:
    term = frame.unit.terms[owner]
    named = evaluate(frame, term.owner if type(term) is terms.Extension else owner)
    return [value.decl for value in named if isinstance(value, v.Class | v.Object)]


def _self(frame: Frame, ref: Ref, term: terms.Self) -> Values:
    return tuple([v.TypeVariable(decl) for decl in _owners(frame, term.owner)]) or UNKNOWN


def _super(frame: Frame, ref: Ref, term: terms.Super) -> Values:
    return tuple([v.SuperValue(decl) for decl in _owners(frame, term.owner)]) or UNKNOWN


def _union(frame: Frame, ref: Ref, term: terms.Union) -> Values:
    return _any_of(frame, term.items)


def _any_of(frame: Frame, items: tuple[Ref, ...]) -> Values:
    values: list[v.Value] = []
    for item in items:
        values += evaluate(frame, item)
    return v.union(values)


def first_known(frame: Frame, term: terms.First) -> Ref:
    """The option that a `First` stands for."""
    for option in term.options[:-1]:
        if v.has_known(evaluate(frame, option)):
            return option
    return term.options[-1]


def _first(frame: Frame, ref: Ref, term: terms.First) -> Values:
    return evaluate(frame, first_known(frame, term))


def _loop(frame: Frame, ref: Ref, term: terms.Loop) -> Values:
    # One round is enough: the body sees the value from before the loop.
    before = frame.values[ref] = evaluate(frame, term.before)
    return v.union([*before, *evaluate(frame, term.after)]) if term.after else before


def _narrow(frame: Frame, ref: Ref, term: terms.Narrow) -> Values:
    return subtyping.narrow(
        frame.program, evaluate(frame, term.base), evaluate(frame, term.type), term.negated
    )


def _tuple(frame: Frame, ref: Ref, term: terms.Tuple) -> Values:
    items = tuple([evaluate(frame, item) for item in term.items])
    return (v.TupleValue(items, frame.unit.language, term.names),)


def _collection(frame: Frame, ref: Ref, term: terms.Collection) -> Values:
    items = v.inexact(_any_of(frame, term.items))
    if term.slot:
        items += (v.Open(term.slot),)
    return generics.container(frame.program, frame.unit.language, term.type, items)


def _literal(frame: Frame, ref: Ref, term: terms.Literal | terms.Concat) -> Values:
    return names.builtin_object(frame.program, frame.unit.language, term.type)


def _project(frame: Frame, ref: Ref, term: terms.Project) -> Values:
    return projections.project(
        frame.program, evaluate(frame, term.base), term.operation, term.key, frame.unit.rules
    )


def _variable(frame: Frame, ref: Ref, term: terms.Variable) -> Values:
    # A variable may be defined in terms of itself.
    frame.values[ref] = ()
    slot = symbol_id(frame.unit.path, term.symbol) if term.symbol and not frame.unit.stub else ""
    if term.type:
        return slots.with_slot(frame.program, evaluate(frame, term.type), slot)
    values = evaluate(frame, term.value)
    is_unsaid = all(type(value) is v.UnknownValue or v.is_null(value) for value in values)
    # A subclass may replace a class attribute that holds a class.
    if slot and (is_unsaid or (term.static and v.Class in map(type, values))):
        return (*values, v.Open(slot))
    return values or UNKNOWN


def _parameter(frame: Frame, ref: Ref, term: terms.Parameter) -> Values:
    frame.values[ref] = ()
    if term.type:
        return slots.with_slot(frame.program, evaluate(frame, term.type), term.slot) or _UNTYPED
    return v.inexact(evaluate(frame, term.default)) + ((v.Open(term.slot),) if term.slot else _UNTYPED)


_EVALUATORS: dict[type, Handler[[Frame, Ref, Any], Values]] = {
    terms.Name: _look_up,
    terms.Member: _look_up,
    terms.Choice: _look_up,
    terms.Module: _module,
    terms.Call: lambda frame, ref, term: calls.result(frame, ref),
    terms.Expected: lambda frame, ref, term: calls.expected(frame, term.call, int(term.position)),
    terms.Instance: _instance,
    terms.ClassOf: _class_of,
    terms.Self: _self,
    terms.Super: _super,
    terms.Union: _union,
    terms.First: _first,
    terms.Loop: _loop,
    terms.Narrow: _narrow,
    terms.Possibly: lambda frame, ref, term: v.maybe(evaluate(frame, term.value)),
    terms.Tuple: _tuple,
    terms.Collection: _collection,
    terms.Literal: _literal,
    terms.Concat: _literal,
    terms.Project: _project,
    terms.Unknown: lambda frame, ref, term: (v.UnknownValue(term.reason),),
    terms.Variable: _variable,
    terms.Parameter: _parameter,
    terms.Function: lambda frame, ref, term: (v.Callable(frame.unit.decl(ref)),),
    terms.Type: lambda frame, ref, term: (v.Class(partials.primary(frame.program, frame.unit.decl(ref))),),
    terms.Extension: lambda frame, ref, term: evaluate(frame, term.owner),
    terms.Alias: lambda frame, ref, term: (v.AliasValue(frame.unit.decl(ref)),),
    terms.TypeParameter: lambda frame, ref, term: (v.TypeVariable(frame.unit.decl(ref)),),
}
