"""Calls: what runs, what comes back, and what the callee expects of an argument."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from codegraph.limits import MAX_EXTERNAL_STEPS
from codegraph.plugin import terms
from codegraph.plugin.language import Language, Rules
from codegraph.plugin.terms import Ref
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.values import (
    UNKNOWN,
    Callable,
    Env,
    ExternalForm,
    Fit,
    Found,
    Object,
    Value,
    Values,
)
from codegraph.resolve.infer import evaluation, generics, members, signatures, slots
from codegraph.resolve.infer.type_arguments import Inference

_UNDESCRIBED = frozenset({v.UnknownValue, v.Open, v.External})
_CONSTRUCTING = frozenset({v.Class, v.ClassOfVariable, v.SuperValue})
_ALONE = -1
"""A position before every argument, so that none which needs context is looked at."""


class CallTarget(v.Frozen, frozen=True):
    """A value that is called, and the function that then runs, if one is known."""

    value: Value
    function: Callable | None = None
    possible: bool = False


def targets(frame: Frame, ref: Ref) -> list[CallTarget]:
    """What the call at `ref` can run."""
    found = frame.targets.get(ref)
    if found is None:
        frame.targets[ref] = []
        call = frame.unit.terms[ref]
        callees = (
            callee_of(frame, call).values
            if is_extensible(frame, call)
            else evaluation.evaluate(frame, call.callee)
        )
        found = []
        for group in candidates(frame.program, callees, call.construct, frame.unit.language):
            found += _chosen(frame, call, group) if frame.unit.types.needs_choice(group) else group
        frame.targets[ref] = found
    return found


def is_extensible(frame: Frame, call: terms.Call) -> bool:
    """Whether a call's arguments may decide between a member and the extension methods in scope."""
    callee = frame.unit.terms[call.callee]
    return type(callee) is terms.Member and bool(callee.extensions)


def callee_of(frame: Frame, call: terms.Call) -> Found:
    """What the callee of an extensible call means: the first candidate that can take its arguments."""
    found = evaluation.member_candidates(frame, frame.unit.terms[call.callee])
    for candidate in found if len(found) > 1 else ():
        if candidate is not v.MISSING and takes(frame, call, candidate) is not Fit.NO:
            return candidate
    return found[0] if found[0].referents and _is_function(found[0]) else found[-1]


def takes(frame: Frame, call: terms.Call, callee: Found) -> Fit:
    """Whether something that a callee means can take a call's arguments; `MAYBE` if another may do better."""
    fit = Fit.NO
    for value in callee.values:
        for target in _runs(frame.program, value, call.construct, frame.unit.language):
            if target.function:
                if frame.unit.types.is_ruled_out(frame, call, target.function):
                    continue
                if not target.function.decl.term.disfavoured:
                    return Fit.YES
                fit = Fit.MAYBE
            elif type(target.value) in _CONSTRUCTING:
                return Fit.YES
            elif type(target.value) in (v.External, v.UnknownValue) or (
                len(callee.values) == 1 and type(value) is v.Open
            ):
                fit = Fit.MAYBE
    return fit


def _is_function(found: Found) -> bool:
    return any(type(v.certain(value)) in (Callable, v.Class) for value in found.values)


def result(frame: Frame, ref: Ref, *, alone: bool = False) -> Values:
    """The values that the call at `ref` gives; `alone`, as far as they do not depend on its context."""
    call = frame.unit.terms[ref]
    made: list[Value] = []
    for target in targets(frame, ref):
        values = _result(frame, call, target, _ALONE if alone else None)
        made += v.maybe(values) if target.possible else values
    if frame.unit.types.is_static and len(made := list(v.distinct(made))) == 1:
        # Overloads that cannot be told apart may still agree on their result.
        return tuple([v.certain(value) for value in made])
    return v.union(made)


def expected(frame: Frame, ref: Ref, position: int) -> Values:
    """The values that the call at `ref` wants for one argument."""
    call = frame.unit.terms[ref]
    wanted: list[Value] = []
    for target in targets(frame, ref) if type(call) is terms.Call else ():
        function = target.function
        parameter = signatures.match(call, function).takers.get(position) if function else None
        if function is not None and parameter is not None:
            declared = signatures.parameter_type(frame.program, parameter)
            if generics.is_open(declared):
                declared = generics.substitute(declared, _type_arguments(frame, call, target, position))
            wanted += declared
    return v.union(wanted) or UNKNOWN


def needs_context(frame: Frame, argument: Ref) -> bool:
    """Whether an argument's type depends on the call that takes it."""
    term = frame.unit.terms[argument]
    return type(term) is terms.Function or (type(term) is terms.Call and bool(term.expected))


def result_without_arguments(program: Program, value: Value, rules: Rules) -> Values:
    """What a call of a value gives, when its arguments are not at hand."""
    if type(value) is v.Open:
        return (slots.step(value, v.CALL),)
    if type(value) is v.Class or type(value) is v.ClassOfVariable:
        return generics.instances(program, (value,), ())
    if type(value) is v.Maybe:
        return v.maybe(result_without_arguments(program, value.value, rules))
    if type(value) is v.External:
        return (_external_result(program, value, rules),)
    functions = [f for f in signatures.callable_forms(program, value) if type(f) is Callable]
    return v.union([made for f in functions[-1:] for made in signatures.returned(program, f)]) or UNKNOWN


def candidates(
    program: Program, callees: Values, construct: bool, language: Language
) -> list[list[CallTarget]]:
    """What a call of these values can run, in groups of overloads."""
    runs: list[CallTarget] = []
    for callee in callees:
        runs += _runs(program, callee, construct, language)
    return program.types[language].overload_sets(program, runs)


def _runs(program: Program, callee: Value, construct: bool, language: Language) -> Sequence[CallTarget]:
    if type(callee) is Callable:
        return (CallTarget(callee, callee),)
    if type(callee) in _UNDESCRIBED:
        return (CallTarget(callee),)
    if type(callee) in _CONSTRUCTING:
        return _constructors(program, callee) or (CallTarget(callee),)
    if type(callee) is v.Maybe:
        return [
            CallTarget(t.value, t.function, True) for t in _runs(program, callee.value, construct, language)
        ]
    if type(callee) is v.AliasValue and (construct or language.rules.calling_constructs):
        meant = generics.classes(generics.instances(program, (callee,), ()))
        return [target for one in meant for target in _runs(program, one, construct, language)]
    if v.is_null(callee):
        return ()
    functions = signatures.callable_forms(program, callee)
    return [CallTarget(callee, f) for f in functions if type(f) is Callable] or (CallTarget(callee),)


def _chosen(frame: Frame, call: terms.Call, group: list[CallTarget]) -> list[CallTarget]:
    by_function = {target.function: target for target in group if target.function}
    outside = [target for target in group if not target.function]
    if outside and all(frame.unit.types.is_ruled_out(frame, call, function) for function in by_function):
        return outside
    chosen = [
        by_function.get(function) or CallTarget(function, function)
        for function in frame.unit.types.choose(frame, call, list(by_function))
    ]
    return (
        chosen if len(chosen) == 1 else [CallTarget(target.value, target.function, True) for target in chosen]
    )


@query(on_cycle=())
def _constructors(program: Program, callee: Any) -> Sequence[CallTarget]:
    for name in callee.decl.unit.rules.constructors:
        if found := _constructors_named(program, callee, name):
            return [CallTarget(callee, Callable(each.decl, each.env)) for each in found]
    return ()


def constructors(program: Program, callee: Value, language: Language) -> list[Callable]:
    """Every function that a call of a class may run. The first name that it has takes the arguments."""
    names = language.rules.constructors
    return [each for name in names for each in _constructors_named(program, callee, name)]


def _constructors_named(program: Program, callee: Value, name: str) -> list[Callable]:
    receivers = (callee,) if type(callee) is v.SuperValue else generics.instances(program, (callee,), ())
    if type(callee) is v.Class:
        # The arguments may settle a type parameter, so it does not take its default yet.
        receivers = (Object(callee.decl, callee.env),)
    found = members.member_of_any(program, receivers, name).values
    return [each for each in found if type(each) is Callable and not _is_default(each)]


def _is_default(constructor: Callable) -> bool:
    unit = constructor.decl.unit
    return unit.stub and constructor.decl.term.symbol.startswith(terms.plain(unit.rules.root_type) + ".")


def _result(frame: Frame, call: terms.Call, target: CallTarget, asked: int | None) -> Values:
    program, callee, function = frame.program, target.value, target.function
    if type(callee) is v.UnknownValue:
        return (callee,)
    if type(callee) is v.Class:
        parameters = generics.parameters_of(program, callee.decl)
        bound = dict(_type_arguments(frame, call, target, asked)) if parameters else {}
        env = tuple([(p, bound[p]) for p in parameters if p in bound]) if parameters else callee.env
        return (Object(callee.decl, env, exact=call.construct or frame.unit.rules.calling_constructs),)
    if type(callee) in (v.ClassOfVariable, v.AliasValue) or (type(callee) is v.External and call.construct):
        return generics.instances(program, (callee,), _written_arguments(frame, call))
    if function is None or type(callee) is v.SuperValue:
        if type(callee) is v.External and call.type_arguments:
            callee = v.External(callee.name, callee.form, generic=True)
        return result_without_arguments(program, callee, frame.unit.rules)
    if call.construct and function.decl.term.members:
        return (Object(function.decl.unit.decl(function.decl.term.members), exact=True),)
    values = signatures.declared_result(program, function.decl)
    if generics.is_open(values):
        values = generics.substitute(values, _type_arguments(frame, call, target, asked))
    if v.Open in map(type, values):
        values = slots.with_arguments(frame, call, function, values)
    return values or UNKNOWN


def _external_result(program: Program, callee: v.External, rules: Rules) -> Value:
    name = callee.name
    if name in program.results:
        return v.External(program.results[name], ExternalForm.OBJECT)
    if (
        callee.form is not ExternalForm.OPAQUE
        and rules.calling_constructs
        and name.rpartition(".")[2][:1].isupper()
    ):
        # Where a plain call constructs, a capitalised outside name such as `Session` is taken for a class.
        return (
            v.External(name, ExternalForm.OBJECT)
            if callee.form is ExternalForm.NAME
            else v.External(f"{name}()", ExternalForm.OPAQUE)
        )
    sure = rules.typed_externals and not callee.generic and callee.form is not ExternalForm.OPAQUE
    name = f"{name}()" if name.count("()") < MAX_EXTERNAL_STEPS else name.rpartition("()")[0] + "()"
    return v.External(name, ExternalForm.RESULT if sure else ExternalForm.OPAQUE)


def _written_arguments(frame: Frame, call: terms.Call) -> tuple[Values, ...]:
    return tuple([evaluation.evaluate(frame, argument) for argument in call.type_arguments])


def _type_arguments(frame: Frame, call: terms.Call, target: CallTarget, asked: int | None = None) -> Env:
    """What the callee's type parameters stand for; with `asked`, before that argument is looked at."""
    program, callee, function = frame.program, target.value, target.function
    own = [function.decl.unit.decl(ref) for ref in function.decl.term.type_parameters] if function else []
    types = frame.unit.types
    fixed: Env = function.env if function else ()
    if type(callee) is v.Class:
        declared = list(generics.parameters_of(program, callee.decl))
        written = (
            generics.bind(program, declared, _written_arguments(frame, call))
            if call.type_arguments
            else callee.env
        )
        inference, own = Inference(program, types, written), declared + own
    else:
        written = tuple(zip(own, _written_arguments(frame, call), strict=False))
        inference = Inference(program, types, written + fixed)
    for position, parameter in _in_order(frame, call, function, asked):
        wanted = signatures.parameter_type(program, parameter)
        if generics.is_open(wanted):
            wanted = generics.substitute(wanted, fixed) if type(callee) is v.Class else wanted
            given = evaluation.evaluate(frame, call.arguments[position])
            if parameter.term.passing is terms.Passing.REST and _is_whole_rest(frame, call, position, given):
                wanted = types.array_of(program, parameter, wanted)
            inference.match(wanted, given)
    unsettled = asked is None and types.is_static and not inference.settles(own)
    if (unsettled or asked not in (None, _ALONE)) and call.expected and function is not None:
        inference.settle()
        made = (
            _generic_object(callee, own)
            if type(callee) is v.Class
            else signatures.declared_result(program, function.decl)
        )
        if function.decl.term.type_parameters or type(callee) is v.Class:
            inference.match(made, evaluation.evaluate(frame, call.expected))
    env = inference.env(own)
    return generics.substitute_env(fixed, env) + env if type(callee) is v.Class else env


def _is_whole_rest(frame: Frame, call: terms.Call, position: int, given: Values) -> bool:
    array_type = frame.unit.types.array_type
    return position == len(call.arguments) - 1 and any(
        type(value) is Object and value.decl.term.symbol == array_type for value in given if array_type
    )


def _generic_object(generic: v.Class, parameters: list[v.Parameter]) -> Values:
    return (Object(generic.decl, tuple([(p, (v.TypeVariable(p),)) for p in parameters])),)


def _in_order(
    frame: Frame, call: terms.Call, function: Callable | None, asked: int | None
) -> list[tuple[int, signatures.ParameterDecl]]:
    """The arguments to learn from: plain ones, then from the left those that need the call's context."""
    if function is None:
        return []
    plain, contextual = [], []
    for position, parameter in signatures.match(call, function).takers.items():
        if position == asked:
            continue
        if not needs_context(frame, call.arguments[position]):
            plain.append((position, parameter))
        elif asked is None or position < asked:
            contextual.append((position, parameter))
    return plain + contextual
