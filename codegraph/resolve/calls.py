"""Calls: what runs, what comes back, and what the callee expects of an argument."""

from __future__ import annotations

from typing import NamedTuple

from codegraph.limits import MAX_EXTERNAL_STEPS
from codegraph.plugin import terms
from codegraph.plugin.language import Rules
from codegraph.plugin.terms import Ref
from codegraph.resolve import evaluation, flows, generics, members, overloads, signatures
from codegraph.resolve import values as v
from codegraph.resolve.frame import Frame
from codegraph.resolve.inference import Inference
from codegraph.resolve.values import UNKNOWN, Callable, Env, Form, Object, Value, Values
from codegraph.resolve.world import World


class Target(NamedTuple):
    """A value that is called, and the function that then runs, if one is known."""

    value: Value
    function: Callable | None = None
    possible: bool = False


def targets(frame: Frame, ref: Ref) -> list[Target]:
    """What the call at `ref` can run."""
    found = frame.targets.get(ref)
    if found is None:
        frame.targets[ref] = []
        call = frame.unit.terms[ref]
        found = frame.targets[ref] = _targets(frame, call, evaluation.evaluate(frame, call.callee))
    return found


def result(frame: Frame, ref: Ref) -> Values:
    """The values that the call at `ref` gives."""
    call = frame.unit.terms[ref]
    made: list[Value] = []
    for target in targets(frame, ref):
        values = _result(frame, call, target)
        made += v.maybe(values) if target.possible else values
    if frame.unit.rules.nominal_overloads and len(made := list(v.distinct(made))) == 1:
        # Overloads that cannot be told apart may still agree on their result.
        return tuple([value.value if type(value) is v.Maybe else value for value in made])
    return v.union(made)


def expected(frame: Frame, ref: Ref, position: int) -> Values:
    """The values that the call at `ref` wants for one argument."""
    call = frame.unit.terms[ref]
    wanted: list[Value] = []
    for target in targets(frame, ref) if type(call) is terms.Call else ():
        function = target.function
        parameter = signatures.match(call, function).takers.get(position) if function else None
        if function is not None and parameter is not None:
            declared = signatures.parameter_type(frame.world, parameter)
            if generics.is_open(declared):
                declared = generics.substitute(declared, _type_arguments(frame, call, target, position))
            wanted += declared
    return v.union(wanted) or UNKNOWN


def result_without_arguments(world: World, value: Value, rules: Rules) -> Values:
    """What a call of a value gives, when its arguments are not at hand."""
    match value:
        case v.Class() | v.ClassOfVariable():
            return generics.instances(world, (value,), ())
        case v.Maybe(inner):
            return v.maybe(result_without_arguments(world, inner, rules))
        case v.Open():
            return (flows.step(value, v.CALL),)
        case v.External():
            return (_external_result(value, rules),)
    functions = [f for f in signatures.callable_forms(world, value) if type(f) is Callable]
    return v.union([made for f in functions[-1:] for made in signatures.returned(world, f)]) or UNKNOWN


def _targets(frame: Frame, call: terms.Call, callees: Values) -> list[Target]:
    found: list[Target] = []
    overloaded: list[Callable] = []
    for callee in callees:
        if type(callee) is Callable:
            if callee.decl.term.overload:
                overloaded.append(callee)
            else:
                found.append(Target(callee, callee))
        elif type(callee) is v.Maybe:
            found += [Target(t.value, t.function, True) for t in _targets(frame, call, (callee.value,))]
        elif isinstance(callee, v.Class | v.ClassOfVariable | v.Alias | v.Super):
            found += _constructions(frame, call, callee)
        elif not v.is_null(callee):
            forms = signatures.callable_forms(frame.world, callee)
            runs = _targets(frame, call, forms) if forms else []
            found += [Target(callee, run.function, run.possible) for run in runs] or [Target(callee)]
    for group in _by_receiver(overloaded):
        chosen = overloads.choose(frame, call, group) if len(group) > 1 else group
        found += [Target(function, function, len(chosen) > 1) for function in chosen]
    return found


def _by_receiver(functions: list[Callable]) -> list[list[Callable]]:
    """Overloads, apart for each alternative of a union of receivers."""
    groups: dict[object, list[Callable]] = {}
    for function in functions:
        nominal = function.decl.unit.rules.nominal_overloads
        receiver = function.env[-1][1] if function.env else None
        groups.setdefault((receiver, nominal or (function.decl.unit, function.decl.term.symbol)), []).append(
            function
        )
    return list(groups.values())


def _constructions(frame: Frame, call: terms.Call, callee: Value) -> list[Target]:
    world = frame.world
    if type(callee) is v.Alias:
        meant = generics.classes(generics.instances(world, (callee,), ()))
        return (
            _targets(frame, call, meant)
            if call.construct or frame.unit.rules.calling_constructs
            else [Target(callee)]
        )
    receivers = (callee,) if type(callee) is v.Super else generics.instances(world, (callee,), ())
    if type(callee) is v.Class:
        receivers = (Object(callee.decl, callee.env, exact=True),)
    for name in frame.unit.rules.constructors:
        found = members.member_of_any(world, receivers, name).values
        constructors = tuple([f for f in found if type(f) is Callable and not _is_default(f)])
        if constructors:
            return [Target(callee, run.function, run.possible) for run in _targets(frame, call, constructors)]
    return [Target(callee)]


def _is_default(constructor: Callable) -> bool:
    unit = constructor.decl.unit
    return unit.stub and constructor.decl.term.symbol.startswith(terms.plain(unit.rules.root_type) + ".")


def _result(frame: Frame, call: terms.Call, target: Target) -> Values:
    world, callee, function = frame.world, target.value, target.function
    if type(callee) is v.Class:
        parameters = generics.parameters_of(world, callee.decl)
        bound = dict(_type_arguments(frame, call, target)) if parameters else {}
        env = tuple([(p, bound[p]) for p in parameters if p in bound]) if parameters else callee.env
        return (Object(callee.decl, env, exact=call.construct or frame.unit.rules.calling_constructs),)
    if isinstance(callee, v.ClassOfVariable | v.Alias) or (type(callee) is v.External and call.construct):
        return generics.instances(world, (callee,), _written_arguments(frame, call))
    if function is None or type(callee) is v.Super:
        if type(callee) is v.External and call.type_arguments:
            callee = v.External(callee.name, callee.form, generic=True)
        return (
            (callee,)
            if type(callee) is v.Unknown
            else result_without_arguments(world, callee, frame.unit.rules)
        )
    if call.construct and function.decl.term.members:
        return (Object(function.decl.unit.decl(function.decl.term.members), exact=True),)
    values = signatures.declared_result(world, function.decl)
    if generics.is_open(values):
        values = generics.substitute(values, _type_arguments(frame, call, target))
    if any(type(value) is v.Open for value in values):
        values = flows.with_arguments(frame, call, function, values)
    return values or UNKNOWN


def _external_result(callee: v.External, rules: Rules) -> Value:
    name = callee.name
    if callee.form is not Form.OPAQUE and rules.calling_constructs and name.rpartition(".")[2][:1].isupper():
        # By the convention of such languages, the name is a class.
        return (
            v.External(name, Form.OBJECT)
            if callee.form is Form.NAME
            else v.External(f"{name}()", Form.OPAQUE)
        )
    sure = rules.typed_externals and not callee.generic and callee.form is not Form.OPAQUE
    name = f"{name}()" if name.count("()") < MAX_EXTERNAL_STEPS else name.rpartition("()")[0] + "()"
    return v.External(name, Form.RESULT if sure else Form.OPAQUE)


def _written_arguments(frame: Frame, call: terms.Call) -> tuple[Values, ...]:
    return tuple([evaluation.evaluate(frame, argument) for argument in call.type_arguments])


def _type_arguments(frame: Frame, call: terms.Call, target: Target, asked: int | None = None) -> Env:
    """What the callee's type parameters stand for; with `asked`, before that argument is looked at."""
    world, callee, function = frame.world, target.value, target.function
    own = [function.decl.unit.decl(ref) for ref in function.decl.term.type_parameters] if function else []
    fixed: Env = function.env if function else ()
    if type(callee) is v.Class:
        declared = list(generics.parameters_of(world, callee.decl))
        written = (
            generics.bind(world, declared, _written_arguments(frame, call))
            if call.type_arguments
            else callee.env
        )
        inference, own = Inference(world, written), declared + own
    else:
        written = tuple(zip(own, _written_arguments(frame, call), strict=False))
        inference = Inference(world, written + fixed)
    for position, parameter in _in_order(frame, call, function, asked):
        wanted = signatures.parameter_type(world, parameter)
        if generics.is_open(wanted):
            wanted = generics.substitute(wanted, fixed) if type(callee) is v.Class else wanted
            inference.match(wanted, evaluation.evaluate(frame, call.arguments[position]))
    if asked is not None and call.expected and function is not None:
        inference.settle()
        made = (
            _generic_object(callee, own)
            if type(callee) is v.Class
            else signatures.declared_result(world, function.decl)
        )
        if function.decl.term.type_parameters or type(callee) is v.Class:
            inference.match(made, evaluation.evaluate(frame, call.expected))
    env = inference.env(own)
    return generics.substitute_env(fixed, env) + env if type(callee) is v.Class else env


def _generic_object(generic: v.Class, parameters: list[v.Parameter]) -> Values:
    return (Object(generic.decl, tuple([(p, (v.Variable(p),)) for p in parameters])),)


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
        if not overloads.needs_context(frame, call.arguments[position]):
            plain.append((position, parameter))
        elif asked is None or position < asked:
            contextual.append((position, parameter))
    return plain + contextual
