"""Slots: the parameters, fields and containers whose contents only their users can tell.

Evaluation never looks at a function's callers. It leaves an `Open` value, notes what flows into each
slot, and `linking` joins the two once every file is resolved. Such edges are only ever possible.
"""

from __future__ import annotations

from typing import Any, TypeGuard

from codegraph.ids import symbol_id
from codegraph.limits import MAX_FLOW_NESTING, MAX_FLOW_STEPS
from codegraph.model import Reason
from codegraph.plugin import terms
from codegraph.plugin.language import File, Language, Rules
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import FlowSource, Program
from codegraph.resolve.engine.records import FlowRow
from codegraph.resolve.engine.unit import Decl, Unit
from codegraph.resolve.engine.values import CALL, ELEMENT, Callable, Object, Open, Value, Values
from codegraph.resolve.infer import calls, evaluation, generics, members, signatures

SUBCLASSES = "()"
"""Ends the slot of a type's subclasses. That of a parameter has a name between the brackets."""
_SEPARATOR = "\x1e"
_ENCODED: dict[type, str] = {
    **dict.fromkeys((Object, v.TypeVariable), "object"),
    **dict.fromkeys((v.Class, v.ClassOfVariable, Callable), "definition"),
}
_TOO_FAR = v.UnknownValue(Reason.UNTYPED_PARAMETER)


def step(value: Open, name: str) -> Value:
    """An open value, one member, call or element further on."""
    return Open(value.slot, (*value.steps, name)) if len(value.steps) < MAX_FLOW_STEPS else _TOO_FAR


def with_slot(program: Program, declared: Values, slot: str) -> Values:
    """A declared type, opened to `slot` wherever it leaves the target of a call unsaid."""
    return _opened(program, declared, Open(slot)) if slot else declared


def _opened(program: Program, declared: Values, contents: Open) -> Values:
    values: list[Value] = []
    for value in declared:
        if _is_container(value) and len(contents.steps) < MAX_FLOW_NESTING:
            *keys, (parameter, items) = value.env
            items = _opened(program, items, Open(contents.slot, (*contents.steps, ELEMENT)))
            value = Object(value.decl, (*keys, (parameter, items)))
        values.append(value)
    return (
        (*values, contents)
        if any(_leaves_target_unsaid(program, value) for value in declared)
        else tuple(values)
    )


def _leaves_target_unsaid(program: Program, value: Value) -> bool:
    if type(value) is Object:
        unit, term = value.decl.unit, value.decl.term
        if term.interface and not unit.stub and unit.types.is_open(term):
            return True
        describes_function = term.interface or term.bases or not term.symbol
        return bool(describes_function) and any(
            type(form) is Callable and form.decl.term.abstract
            for form in signatures.callable_forms(program, value)
        )
    if type(value) is v.TypeVariable and type(value.decl.term) is terms.TypeParameter:
        return any(type(bound) is Callable for bound in generics.bounds(program, value))
    # A class that is declared as a value may be any of its subclasses.
    is_class = type(value) is v.Class and not value.decl.unit.stub
    return is_class or type(value) is v.UnknownValue or (type(value) is Callable and value.decl.term.abstract)


def _is_container(value: Value) -> TypeGuard[Object]:
    return type(value) is Object and bool(value.env) and value.decl.unit.stub


def type_of(value: Value) -> Decl[terms.Type] | None:
    """The named type of the repository that a value is, or is an object of."""
    if _is_symbol_of_ours(value) and type(value.decl.term) is terms.Type:
        return value.decl
    return None


def in_subclasses(value: Value, name: str) -> tuple[Open, ...]:
    """The member `name` of the subclasses that may stand where `value` does."""
    owner = type_of(value)
    is_exact = type(value) is v.Class or (type(value) is Object and value.exact)
    if owner is None or is_exact or owner.unit.rules.typed_externals:
        return ()
    return (Open(subclass_slot(owner), (name,)),)


def subclass_slot(owner: Decl[terms.Type]) -> str:
    """The slot into which a type's near subclasses flow. Theirs hold the rest."""
    return symbol_id(owner.unit.path, owner.term.symbol) + SUBCLASSES


def with_arguments(frame: Frame, call: terms.Call, function: Callable, results: Values) -> Values:
    """A function's results, with this call's arguments in place of its own untyped parameters."""
    given = {
        p.term.slot: call.arguments[n]
        for n, p in signatures.match(call, function).takers.items()
        if p.term.passing in (terms.Passing.POSITIONAL, terms.Passing.KEYWORD)
    }
    # A parameter that this call omits holds its default, whatever other callers pass.
    omitted = (
        ()
        if "*" in call.keywords
        else [p.term.slot for p in signatures.parameters(function.decl) if p.term.optional]
    )
    values: list[Value] = []
    for value in results:
        if type(value) is Open and value.slot in given:
            values += follow(
                frame.program, frame.unit.rules, evaluation.evaluate(frame, given[value.slot]), value.steps
            )
        elif type(value) is not Open or value.slot not in omitted:
            values.append(value)
    return v.union(values)


def follow(program: Program, rules: Rules, values: Values, steps: tuple[str, ...]) -> Values:
    """Take the steps of an open value from what turned out to be in its slot."""
    for name in steps:
        if name in (CALL, ELEMENT):
            reached: list[Value] = []
            for value in values:
                reached += (
                    calls.result_without_arguments(program, value, rules)
                    if name == CALL
                    else _elements(value)
                )
            values = v.union(reached)
        else:
            values = members.member_of_any(program, values, name).values
    if v.UnknownValue in map(type, values):
        return tuple(
            [
                v.UNKNOWN[0] if type(value) is v.UnknownValue and value is not v.CUT else value
                for value in values
            ]
        )
    return values or v.UNKNOWN


def _elements(value: Value) -> Values:
    if type(value) is v.TupleValue:
        return tuple([item for position in value.items for item in position])
    if type(value) is Open:
        return (step(value, ELEMENT),)
    return value.env[-1][1] if _is_container(value) else ()


def places(program: Program, function: Callable, match: signatures.Match) -> list[tuple[int, Values]]:
    """The arguments of a call that go into slots, each with its parameter's values."""
    found = []
    for position, parameter in match.takers.items():
        if parameter.term.slot:
            place = (
                evaluation.value_of(program, parameter)
                if parameter.term.type
                else (Open(parameter.term.slot),)
            )
        else:
            place = (
                generics.substitute(signatures.parameter_type(program, parameter), function.env)
                if function.decl.unit.stub
                else ()
            )
        if has_slot(place):
            found.append((position, place))
    return found


def has_slot(place: Values) -> bool:
    """Whether what is put in a place with these values flows anywhere."""
    return Open in map(type, generics.nested(place, MAX_FLOW_NESTING))


def into(place: Values, values: Values) -> list[FlowRow]:
    """What putting values in a place passes into slots."""
    rows: list[FlowRow] = []
    for held in place:
        if type(held) is Open and held.steps.count(ELEMENT) == len(held.steps):
            for value in values:
                for text in encode(value, len(held.steps)) if value != held else ():
                    rows.append((held.slot, text))
        elif _is_container(held):
            rows += into(_elements(held), tuple([item for value in values for item in _elements(value)]))
    return rows


def encode(value: Value, depth: int = 0) -> list[str]:
    """A value of ours as text that stays true while its file is edited. It lies `depth` containers deep."""
    fields: tuple[str, ...]
    if type(value) is Open:
        fields = "slot", value.slot, *value.steps
    elif value is v.CUT:
        fields = "cut", ""
    elif _is_symbol_of_ours(value):
        fields = _ENCODED[type(value)], value.decl.unit.path, value.decl.term.symbol
    elif type(value) is v.Maybe:
        return encode(value.value, depth)
    elif type(value) is v.ModuleValue and type(value.location) is File:
        fields = "module", value.location.path
    else:
        items = _elements(value) if depth < MAX_FLOW_NESTING else ()
        return [text for item in items for text in encode(item, depth + 1)] if items else []
    return [_SEPARATOR.join((str(depth), *fields))]


def _is_symbol_of_ours(
    value: Any,
) -> TypeGuard[Object | v.TypeVariable | v.Class | v.ClassOfVariable | Callable]:
    if type(value) not in _ENCODED or value.decl.unit.stub:
        return False
    return bool(value.decl.term.symbol) and type(value.decl.term) is not terms.TypeParameter


@query(on_cycle=())
def held(program: Program, language: Language, slot: str, flows_into: FlowSource) -> Values:
    """All that flows into a slot."""
    values: dict[Value, None] = {}
    pending = [slot]
    for current in pending:
        for text in program.flows(flows_into, current):
            for value in _decode(program, language, text):
                if slot.endswith(SUBCLASSES) and type(value) is Object and value not in values:
                    pending.append(subclass_slot(value.decl))
                values[value] = None
    return tuple(values)


def _decode(program: Program, language: Language, text: str) -> Values:
    """The value that `encode` wrote, if it is still there."""
    depth, kind, where, *rest = text.split(_SEPARATOR)
    values: Values = ()
    if kind == "slot":
        values = (Open(where, tuple(rest)),)
    elif kind == "cut":
        values = (v.CUT,)
    elif program.has_file(where):
        home = program.unit(where)
        values = (
            (v.ModuleValue(File(where), home.language),)
            if kind == "module"
            else _defined(program, home, rest[0])
        )
        if kind == "object":
            values = generics.instances(program, values, ())
    for _ in range(int(depth)):
        values = (v.TupleValue((values,), language),)
    return values


def _defined(program: Program, unit: Unit, symbol: str) -> Values:
    decl = program.symbol(unit, symbol)
    return evaluation.value_of(program, decl) if decl else ()
