"""Extension methods: functions that scopes and imports offer as members of types which lack them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeGuard

from msgspec.structs import replace

from codegraph.plugin import terms
from codegraph.plugin.terms import Ref
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import MISSING, Callable, Fit, Found, Referent, Values
from codegraph.resolve.infer import accessors, evaluation, generics, members, names, signatures, subtyping
from codegraph.resolve.infer.type_arguments import Inference

if TYPE_CHECKING:
    from codegraph.resolve.typesystems.base import TypeSystem


def candidates(frame: Frame, receivers: Values, name: str, extensions: Ref) -> Iterator[Found]:
    """What `receiver.name` may mean, best first. A call takes the first whose parameters suit it.

    A declared member comes first, then the extensions of each scope from the inside out, and last a
    member that an outside type may have. An extension whose receiver may not fit is only possible.
    """
    program, unit = frame.program, frame.unit
    own = members.member_of_any(program, receivers, name)
    if any(type(value) is v.ModuleValue for value in receivers):
        yield own
        return
    own = accessors.as_property(program, unit.language, receivers, name, own)
    # Most uses need no more than a declared member, so the scopes are searched only after it is given.
    if is_declared := not own.guess and any(type(target) is not v.External for target in own.targets):
        yield own
    term = unit.terms[extensions]
    sources = [unit.decl(ref) for ref in (term.options if type(term) is terms.Choice else [extensions])]
    sure, unsure = [], []
    for offered in [found for source in sources for found in _offered_by(frame, source)]:
        fitting, doubtful = _applicable(program, unit.types, receivers, offered)
        sure += [fitting] if fitting.values else []
        unsure += [doubtful] if doubtful.values else []
    yield from sure
    yield from [found for source in sources for found in _through_field(frame, source.term)]
    if is_declared:
        return
    for source in sources if own is MISSING else ():
        # The type surely lacks it, so it may be an extension from a wildcard import of an outside module.
        if type(source.term) is terms.Name and (outside := evaluation.resolve_term(frame, source.ref)).guess:
            own = outside
    rivals = unsure if own is MISSING else [own, *unsure]
    yield v.possibly(v.merge(rivals)) if unsure else own


def _offered_by(frame: Frame, source: Decl[Any]) -> Sequence[Found]:
    if type(source.term) is terms.Name:
        return _in_scope(frame.program, source)
    if type(source.term) is terms.Member and source.term.extensions:
        return []
    found = evaluation.resolve_term(frame, source.ref)
    return [found] if not found.guess and (found.referents or any(map(_is_extension, found.values))) else []


def _through_field(frame: Frame, term: terms.Term) -> list[Found]:
    """A source that is an extensible member of a field stands in as it is, and uses that field."""
    if type(term) is not terms.Member or not term.extensions:
        return []
    field = evaluation.resolve_term(frame, term.base)
    if field.guess or not field.referents:
        return []
    sure = [
        each
        for each in evaluation.member_candidates(frame, term)
        if each.bindings and v.has_known(each.values)
    ]
    return [Found(each.values, (*each.referents, *field.referents), False, each.bindings) for each in sure]


def _is_extension(value: v.Value) -> TypeGuard[Callable]:
    return type(value) is Callable and bool(value.decl.term.receiver)


@query(on_cycle=())
def _in_scope(program: Program, extensions: Decl[terms.Name]) -> tuple[Found, ...]:
    return tuple([found for found in _by_scope(program, extensions) if found.referents])


def _by_scope(program: Program, extensions: Decl[terms.Name]) -> Iterator[Found]:
    """Unlike other names, an extension does not shadow those further out, nor those of other imports."""
    unit, ref, name = extensions.unit, extensions.term.scope, extensions.term.name
    while ref:
        scope = unit.decl(ref)
        yield names.resolve_bindings(program, program.bindings(scope, name))
        yield v.merge([found for found in names.from_fallbacks(program, scope, name) if not found.guess])
        ref = scope.term.parent
    yield names.builtin(program, unit.language, name) or MISSING


@query(on_cycle=(Found(()), Found(())))
def _applicable(
    program: Program, types: TypeSystem, receivers: Values, offered: Found
) -> tuple[Found, Found]:
    """The offered functions that surely take these receivers, most specific first, and those that may."""
    wanted = {each: _receiver_type(program, each) for each in offered.values if _is_extension(each)}
    if not wanted and any(type(each.target) is Decl for each in offered.referents):
        # It is a field or a class, which stands in as it is.
        return offered, Found(())

    def generality(function: Callable) -> int:
        return sum(types.fit(program, other, wanted[function]) is Fit.YES for other in wanted.values())

    # We cannot check the receiver of an outside extension that is imported by name, so it is assumed to fit.
    sure = [v.external(value.name) for value in offered.values if type(value) is v.External]
    unsure: list[Found] = []
    for function in sorted(wanted, key=generality):
        takes_anything = all(_is_unbounded(program, each) for each in wanted[function])
        fit = Fit.YES if takes_anything else types.fit(program, receivers, wanted[function])
        # That a library's extension may be meant says no more than that the target is outside or unknown.
        if fit > Fit.MAYBE or (fit is Fit.MAYBE and not function.decl.unit.stub):
            inference = Inference(program, types, function.env)
            inference.match(wanted[function], receivers)
            applied = _as_member(program, replace(function, env=inference.env([]), unbound=False), offered)
            (unsure if fit is Fit.MAYBE else sure).append(applied)
    # A property has no arguments to choose by, so the most specific receiver wins.
    is_property = any(function.decl.term.getter for function in wanted)
    if not sure and any(type(getattr(each, "term", None)) is terms.Variable for each in offered.targets):
        # A field that holds a function with a receiver may be given that as its first argument.
        return offered, Found(())
    return v.merge(sure[:1] if is_property else sure), v.merge(unsure)


def _is_unbounded(program: Program, value: v.Value) -> bool:
    return all(
        map(subtyping.is_root, generics.bounds(program, value) if type(value) is v.TypeVariable else [value])
    )


def _receiver_type(program: Program, function: Callable) -> Values:
    parameter = function.decl.unit.decl(function.decl.term.receiver)
    return generics.substitute(signatures.parameter_type(program, parameter), function.env)


def _as_member(program: Program, function: Callable, offered: Found) -> Found:
    values = signatures.returned(program, function) if function.decl.term.getter else (function,)
    referents = (
        (Referent(function.decl, function.receiver),) if function.decl.term.symbol else offered.referents
    )
    return Found(values or v.UNKNOWN, referents, False, (function.decl,))
