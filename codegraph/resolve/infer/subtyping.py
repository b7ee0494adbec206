"""Whether a value fits a type. The answer has grades, because much of the outside is not known."""

from __future__ import annotations

from codegraph.plugin import terms
from codegraph.plugin.terms import Passing, plain
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.memo import query
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.values import Callable, External, ExternalForm, Fit, Object, Value, Values
from codegraph.resolve.infer import generics, mro, signatures


def fit(program: Program, given: Values, wanted: Values) -> Fit:
    """How well the worst of `given` fits the best of `wanted`."""
    if not wanted:
        return Fit.YES
    given = tuple([value for value in given if type(value) is not v.Open]) or v.UNKNOWN
    if len(given) > 1:
        given = tuple([value for value in given if not v.is_null(value)]) or given
    fits = [max([_fit(program, value, target) for target in wanted]) for value in given]
    # Of a method's overloads, one that fits is enough.
    return max(fits) if all(map(v.is_overload, given)) else min(fits)


def narrow(program: Program, values: Values, tested: Values, negated: bool) -> Values:
    """What remains of `values` once they have passed, or failed, a test for the `tested` type."""
    tested = tuple([target for target in tested if type(target) is not v.Open])
    if not any(map(v.is_known, tested)):
        return values if negated or not tested else tested
    passing = [value for value in values if any(is_subtype(program, value, target) for target in tested)]
    if negated:
        return tuple([value for value in values if value not in passing]) or values
    # A value of a wider or unknown type may turn out to be of the tested one.
    others = [value for value in values if value not in passing and not v.is_null(value)]
    gained = [
        target
        for target in tested
        if not passing or any(not v.is_known(other) or is_subtype(program, target, other) for other in others)
    ]
    return v.union([*passing, *gained])


def is_subtype(program: Program, value: Value, target: Value) -> bool:
    """Whether a value is surely of a type, by declaration."""
    if type(value) is v.TypeVariable:
        bounds = [bound for bound in generics.bounds(program, value) if type(bound) is not v.TypeVariable]
        return value == target or any(is_subtype(program, bound, target) for bound in bounds)
    if type(value) is v.TupleValue and type(target) is Object:
        return any(is_subtype(program, whole, target) for whole in generics.as_container(program, value))
    if type(value) is Object:
        above = [a.value for a in mro.ancestors(program, value.decl) if a.is_supertype]
        return any(same_type(ancestor, target) for ancestor in above)
    return same_type(value, target)


def same_type(one: Value, other: Value) -> bool:
    """Whether two values are of one named type, whatever its arguments."""
    if type(one) is Object and type(other) is Object:
        return one.decl is other.decl
    return type(one) is External and type(other) is External and one.name == other.name


@query(on_cycle=Fit.MAYBE)
def _fit(program: Program, value: Value, target: Value) -> Fit:
    if not v.is_known(value) or not v.is_known(target):
        return Fit.MAYBE
    if type(target) is v.TypeVariable:
        bounds = generics.bounds(program, target)
        return (
            Fit.YES if value == target else fit(program, (value,), bounds) if bounds else _fit_anything(value)
        )
    if type(value) is v.TypeVariable:
        bounds = generics.bounds(program, value)
        if bounds:
            return max([_fit(program, bound, target) for bound in bounds])
        return (
            Fit.YES if _is_root(target) else Fit.NO if value.decl.unit.rules.nominal_overloads else Fit.MAYBE
        )
    if v.is_null(value):
        return _fit_null(value, target)
    if type(value) is Object and type(target) is Object and (_is_primitive(value) or _is_primitive(target)):
        return _fit_primitive(program, value, target)
    if _is_root(target):
        return _fit_anything(value)
    if is_subtype(program, value, target):
        return _fit_arguments(program, value, target)
    if type(value) is Callable:
        return _fit_function(program, value, target)
    if type(value) is Object:
        return _fit_unrelated(program, value, target)
    if type(value) is External:
        return _fit_external(value, target)
    return (
        Fit.NO
        if _is_plain_class(target) and not isinstance(value, v.ModuleValue | v.TupleValue)
        else Fit.MAYBE
    )


def _fit_anything(value: Value) -> Fit:
    if type(value) is External and value.form is not ExternalForm.OBJECT:
        # It fits, but so might any other parameter, a primitive one too.
        return Fit.MAYBE
    return Fit.BOXED if type(value) is Object and _is_primitive(value) else Fit.YES


def _fit_null(value: Value, target: Value) -> Fit:
    assert type(value) is Object
    if v.is_null(target):
        return Fit.YES
    if not value.decl.unit.rules.nominal_overloads:
        return Fit.MAYBE
    return Fit.NO if type(target) is Object and _is_primitive(target) else Fit.YES


def _fit_primitive(program: Program, value: Object, target: Object) -> Fit:
    rules, name = value.decl.unit.rules, value.decl.term.symbol
    if not _is_primitive(value):
        unboxed = [p for p, box in rules.boxing.items() if box == signatures.external_name(value.decl)]
        return Fit.BOXED if any(_widens(p, target) for p in unboxed if value.decl.unit.stub) else Fit.NO
    if _is_primitive(target):
        return Fit.YES if _widens(name, target) else Fit.NO
    fits = _is_root(target) or any(is_subtype(program, box, target) for box in boxed(program, (value,)))
    return Fit.BOXED if fits else Fit.NO


def boxed(program: Program, values: Values) -> Values:
    """The values, with each primitive that has a box in it."""
    made: list[Value] = []
    for value in values:
        if type(value) is Object and _is_primitive(value) and value.decl.unit.rules.boxing:
            unit = value.decl.unit
            box = unit.rules.boxing.get(value.decl.term.symbol, "").rpartition(".")[2]
            made += generics.container(program, unit.language, _beside(unit.rules.root_type, box), ())
        else:
            made.append(value)
    return tuple(made)


def _beside(model: str, name: str) -> str:
    """`name` in the namespace of `model`."""
    return name + model[len(plain(model)) :]


def _widens(name: str, target: Object) -> bool:
    symbol = target.decl.term.symbol
    return symbol == name or symbol in target.decl.unit.rules.widening.get(name, ())


def _fit_arguments(program: Program, value: Value, target: Value) -> Fit:
    """Type arguments tell overloads apart where they are not erased: in arrays, and outside nominal rules."""
    if type(value) is not Object or type(target) is not Object or value.decl is not target.decl:
        return Fit.YES
    rules = value.decl.unit.rules
    if rules.nominal_overloads and value.decl.term.symbol != rules.rest_type:
        return Fit.YES
    given = dict(value.env)
    for parameter, wanted in target.env:
        arguments = given.get(parameter, ())
        primitive = any(type(a) is Object and _is_primitive(a) for a in (*arguments, *wanted))
        if (
            primitive
            and v.has_known(arguments)
            and not any(same_type(a, w) for a in arguments for w in wanted)
        ):
            return Fit.NO
        if fit(program, arguments, wanted) is Fit.NO:
            return Fit.NO
    return Fit.YES


def _fit_function(program: Program, value: Callable, target: Value) -> Fit:
    forms = [form for form in signatures.callable_forms(program, target) if type(form) is Callable]
    if not forms:
        if type(target) is not Object or _has_outside_base(program, target):
            return Fit.MAYBE
        return Fit.MAYBE if target.decl.unit.stub and target.decl.term.interface else Fit.NO
    if not value.decl.unit.rules.nominal_overloads:
        return Fit.YES
    return max([_fit_form(program, value, form) for form in forms])


def _fit_form(program: Program, value: Callable, form: Callable) -> Fit:
    """Whether a lambda or method reference has the shape of a function type."""
    ours, theirs = value.decl.term, form.decl.term
    if any(parameter.term.passing is Passing.REST for parameter in signatures.parameters(value.decl)):
        return Fit.YES
    surplus = len(theirs.parameters) - len(ours.parameters)
    takes_receiver = surplus == 1 and ours.symbol and not ours.static
    if (surplus and not takes_receiver) or (theirs.result and not ours.result):
        return Fit.NO
    # A form that uses the result comes first. A lambda's parameters would make it depend on this choice.
    if theirs.result or (ours.parameters and not ours.symbol):
        return Fit.YES
    wasted = any(isinstance(made, Object | v.TypeVariable) for made in signatures.returned(program, value))
    return Fit.BOXED if wasted else Fit.YES


def _fit_unrelated(program: Program, value: Object, target: Value) -> Fit:
    unit = value.decl.unit
    if type(target) is External:
        # A final type's stub names all its supertypes.
        known = value.decl.term.final if unit.stub else not _has_outside_base(program, value)
        return Fit.NO if known and unit.rules.nominal_overloads else Fit.MAYBE
    if type(target) is Callable:
        return Fit.YES if signatures.callable_forms(program, value) else Fit.NO
    if type(target) is not Object or v.is_null(target):
        return Fit.MAYBE if type(target) is v.TupleValue and unit.stub and value.env else Fit.NO
    above = [ancestor.value for ancestor in mro.ancestors(program, value.decl)]
    if any(type(a) is v.UnknownValue or (type(a) is External and target.decl.unit.stub) for a in above):
        return Fit.MAYBE
    if unit.rules.nominal_overloads or (_is_plain_class(target) and value.decl.term.symbol):
        return Fit.NO
    offered = signatures.all_member_names(program, value.decl)
    asked = signatures.all_member_names(program, target.decl)
    return (
        Fit.MAYBE if not asked or not value.decl.term.symbol or any(n in offered for n in asked) else Fit.NO
    )


def _fit_external(value: External, target: Value) -> Fit:
    if type(target) is External and value.form is ExternalForm.NAME:
        # A constant of an enum, or of a class that is used as one.
        owner, _, name = value.name.rpartition(".")
        return Fit.YES if owner == target.name and name.isupper() else Fit.MAYBE
    if type(target) is not Object or not target.decl.unit.rules.nominal_overloads:
        return Fit.MAYBE
    if not target.decl.unit.stub:
        return Fit.NO
    is_final = _is_primitive(target) or target.decl.term.final
    return Fit.NO if value.form is ExternalForm.OBJECT and is_final else Fit.MAYBE


def _has_outside_base(program: Program, value: Object) -> bool:
    above = [ancestor.value for ancestor in mro.ancestors(program, value.decl)[1:]]
    return any(
        type(a) is not Object or (a.decl.unit.stub and not a.decl.term.complete and not _is_root(a))
        for a in above
    )


def _is_plain_class(value: Value) -> bool:
    return type(value) is Object and bool(value.decl.term.symbol) and not value.decl.term.interface


def _is_root(value: Value) -> bool:
    return (
        type(value) is Object
        and value.decl.unit.stub
        and value.decl.term.symbol == plain(value.decl.unit.rules.root_type)
    )


def _is_primitive(value: Object) -> bool:
    return value.decl.unit.stub and value.decl.term.symbol in value.decl.unit.rules.widening


def same_parameters(program: Program, one: Callable, other: Callable) -> bool:
    """Whether two functions take the same types, as far as can be told. A type variable matches any."""
    ours, theirs = signatures.parameters(one.decl), signatures.parameters(other.decl)
    if len(ours) != len(theirs):
        return False
    for position, (our, their) in enumerate(zip(ours, theirs, strict=True)):
        one_rest = (our.term.passing is Passing.REST) != (their.term.passing is Passing.REST)
        if one_rest and not one.decl.unit.rules.rest_type:
            continue
        if not same_values(
            _whole_parameter(program, one, position), _whole_parameter(program, other, position)
        ):
            return False
    return True


def _whole_parameter(program: Program, function: Callable, position: int) -> Values:
    taken, unit = signatures.nth_parameter(program, function, position), function.decl.unit
    if unit.rules.rest_type and signatures.parameters(function.decl)[position].term.passing is Passing.REST:
        return generics.container(program, unit.language, unit.rules.rest_type, taken)
    return taken


def same_values(ours: Values, theirs: Values) -> bool:
    """Whether two declared types may be one."""
    if len(ours) != 1 or len(theirs) != 1:
        return bool(ours) == bool(theirs)
    one, other = ours[0], theirs[0]
    if not (v.is_known(one) and v.is_known(other)):
        return True
    if type(one) is v.TypeVariable or type(other) is v.TypeVariable:
        return type(one) is type(other) or _is_root(one) or _is_root(other) or _is_method_variable(one, other)
    if type(one) is v.TupleValue and type(other) is v.TupleValue:
        return len(one.items) == len(other.items) and all(map(same_values, one.items, other.items))
    if type(one) is Object and type(other) is Object and one.decl is other.decl:
        return all(same_values(a, b) for (_, a), (_, b) in zip(one.env, other.env, strict=False))
    anonymous = [type(x) is Callable or (type(x) is Object and not x.decl.term.symbol) for x in (one, other)]
    return all(anonymous) or same_type(one, other)


def _is_method_variable(*values: Value) -> bool:
    """Whether a type variable is one that no base's arguments settled, so it stands for any type."""
    return any(
        type(value) is v.TypeVariable
        and type(value.decl.term) is terms.TypeParameter
        and not value.decl.unit.rules.nominal_overloads
        for value in values
    )
