"""Functions as callers see them: parameters, results, and which argument goes where."""

from __future__ import annotations

from codegraph.plugin import terms
from codegraph.plugin.terms import Inheritance, Passing
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import UNKNOWN, Callable, Object, Value, Values
from codegraph.resolve.infer import evaluation, generics, members, mro

ParameterDecl = Decl[terms.Parameter]
_POSITIONAL, _KEYWORD = Passing.POSITIONAL, Passing.KEYWORD
_REST, _KEYWORD_REST = Passing.REST, Passing.KEYWORD_REST


class Match(v.Frozen, frozen=True):
    """The parameter that takes each argument, by position, and whether the call fits the signature."""

    takers: dict[int, ParameterDecl]
    fits: bool


def parameters(function: Decl[terms.Function]) -> list[ParameterDecl]:
    """A function's parameters."""
    return list(map(function.unit.decl, function.term.parameters))


def parameter_type(program: Program, parameter: ParameterDecl) -> Values:
    """A parameter's declared type, with its type variables left open; no value if it has none."""
    return evaluation.evaluate_in(program, parameter, parameter.term.type)


def declared_result(program: Program, function: Decl[terms.Function]) -> Values:
    """A function's result, with its type variables left open."""
    return v.inexact(evaluation.evaluate_in(program, function, function.term.result))


def returned(program: Program, function: Callable) -> Values:
    """A function's result, when no argument bears on it."""
    return generics.substitute(declared_result(program, function.decl), function.env)


def match(call: terms.Call, function: Callable) -> Match:
    """Pair a call's arguments with a function's parameters."""
    by_passing: dict[Passing, list[ParameterDecl]] = {
        _POSITIONAL: [],
        _KEYWORD: [],
        _REST: [],
        _KEYWORD_REST: [],
    }
    for parameter in parameters(function.decl):
        by_passing[parameter.term.passing].append(parameter)
    waiting, named_only, rest, keyword_rest = by_passing.values()
    takers: dict[int, ParameterDecl] = {}
    fits, spread = True, False
    term, is_static = function.decl.term, function.decl.unit.types.is_static
    keywords = call.keywords or ("",) * len(call.arguments)
    # A function type's receiver may be passed as a first argument.
    unbound = function.unbound or (term.receiver and not term.symbol and len(keywords) > len(term.parameters))
    if call.trailing and (last := named_only or waiting):
        keywords = (*keywords[:-1], last[-1].term.name or "")
    for position, keyword in enumerate(keywords):
        if keyword == "*" and is_static:
            # Only a rest parameter takes a spread here, and the argument's term is that of one item.
            takers |= {position: rest[0]} if rest else {}
            fits = fits and bool(rest)
        elif keyword == "*":
            spread = True
        elif keyword:
            named = waiting + named_only + (rest if is_static else [])
            if takes := [p for p in named if p.term.name == keyword] or keyword_rest:
                takers[position] = takes[0]
                waiting = [p for p in waiting if p is not takes[0] or not is_static]
            fits = fits and bool(takes)
        elif unbound and not position:
            if function.decl.term.receiver:
                takers[position] = function.decl.unit.decl(function.decl.term.receiver)
        elif spread:
            continue
        elif waiting or rest:
            takers[position] = waiting.pop(0) if waiting else rest[0]
        elif not function.decl.unit.types.takes_surplus_arguments(function.decl.term):
            fits = False
    if is_static and call.type_arguments and term.result and not function.decl.unit.stub:
        # A constructor, which has no result, is given its class's type arguments.
        fits = fits and len(call.type_arguments) == len(term.type_parameters)
    if function.defaults:
        inherited = zip(parameters(function.decl), parameters(function.defaults), strict=False)
        optional = [own for own, base in inherited if base.term.optional]
        waiting, named_only = [each for each in waiting + named_only if each not in optional], []
    for parameter in waiting + named_only:
        fits = fits and (spread or parameter.term.optional or parameter in takers.values())
    return Match(takers, fits)


def callable_forms(program: Program, value: Value) -> Values:
    """The functions that run when a value is called, or that it describes as a function type."""
    if type(value) is Callable:
        return (value,)
    if type(value) is Object:
        return _callable_forms(program, value)
    if type(value) is v.TypeVariable:
        return tuple(
            [
                f
                for bound in generics.bounds(program, value)
                if type(bound) is not v.TypeVariable
                for f in callable_forms(program, bound)
            ]
        )
    return ()


@query(on_cycle=())
def _callable_forms(program: Program, value: Object) -> Values:
    rules = value.decl.unit.rules
    if rules.call_member:
        found = members.member(program, value, rules.call_member)
        if functions := tuple([f for f in found.values if type(f) is Callable]):
            return functions
        # The member may hold a callable object in its turn.
        held = [each for each in found.values if type(each) is Object] if not found.guess else []
        if forms := tuple([form for each in held for form in _callable_forms(program, each)]):
            return forms
    for ancestor in mro.ancestors(program, value.decl):
        if type(ancestor.value) is Callable and ancestor.mode is not Inheritance.EMBEDS:
            return generics.substitute((ancestor.value,), value.env)
    return value.decl.unit.types.function_types(program, value)


@query(on_cycle=())
def all_member_names(program: Program, decl: Decl[terms.Type]) -> tuple[str, ...]:
    """The names that a type declares or inherits."""
    owners = [a.value for a in mro.ancestors(program, decl) if a.mode is not Inheritance.CONFORMS]
    return v.distinct(
        [name for o in owners if type(o) is Object for name in mro.member_names(program, o.decl)]
    )


def nth_parameter(program: Program, function: Callable, position: int) -> Values:
    """The type of what a function takes at a position."""
    positional = [
        p for p in parameters(function.decl) if p.term.passing in (Passing.POSITIONAL, Passing.REST)
    ]
    if position >= len(positional) and not (positional and positional[-1].term.passing is Passing.REST):
        return ()
    declared = parameter_type(program, positional[min(position, len(positional) - 1)])
    return generics.substitute(declared, function.env) or UNKNOWN


def external_name(decl: Decl[terms.Declaration]) -> str:
    """The qualified name of something that a stub declares."""
    name = decl.term.symbol.partition("(")[0].partition("#")[0]
    module = decl.unit.facts.module
    return f"{module}.{name}" if module else name
