"""Declared subtyping and narrowing, which every type system shares."""

from __future__ import annotations

from codegraph.plugin.terms import plain
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.values import External, Object, Value, Values
from codegraph.resolve.infer import generics, mro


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
    if type(one) is not External or type(other) is not External:
        return False
    # A type from one of several wildcard imports is known only by its last name.
    return (
        one.name in (other.name, other.name.rpartition(".")[2]) or other.name == one.name.rpartition(".")[2]
    )


def has_outside_base(program: Program, value: Object) -> bool:
    """Whether a type may have supertypes that we cannot see."""
    above = [ancestor.value for ancestor in mro.ancestors(program, value.decl)[1:]]
    return any(
        type(a) is not Object or (a.decl.unit.stub and not a.decl.term.complete and not is_root(a))
        for a in above
    )


def is_named_class(value: Value) -> bool:
    """Whether a value is an object of a type that has a name and is no interface."""
    return type(value) is Object and bool(value.decl.term.symbol) and not value.decl.term.interface


def is_root(value: Value) -> bool:
    """Whether a value is an object of its language's root type."""
    return (
        type(value) is Object
        and value.decl.unit.stub
        and value.decl.term.symbol == plain(value.decl.unit.rules.root_type)
    )
