"""Values: what terms evaluate to.

`External` and `UnknownValue` are kept apart on purpose. An external receiver proves that a method of ours
with the same name is not the target; an unknown one proves nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum, auto
from itertools import chain
from typing import Any, TypeAlias, TypeGuard, TypeVar

import msgspec

from codegraph.limits import MAX_VALUES, WIDENING_THRESHOLD
from codegraph.model import Reason
from codegraph.plugin import terms
from codegraph.plugin.language import File, Language, Package
from codegraph.resolve.engine.unit import Decl

_T = TypeVar("_T")


class Frozen(msgspec.Struct, frozen=True, gc=False):
    """The base of the resolver's small immutable records. It is several times cheaper than a named tuple."""


class _Value(Frozen, frozen=True, cache_hash=True):
    pass


class Object(_Value, frozen=True):
    """An instance of a type. An `exact` one was just constructed, so it is of no subtype."""

    decl: Decl[terms.Type]
    env: Env = ()
    exact: bool = False


class Class(_Value, frozen=True):
    """A type itself."""

    decl: Decl[terms.Type]
    env: Env = ()


class Callable(_Value, frozen=True):
    """A function. With a `receiver` type, an override may run instead. An `unbound` one takes its own.

    An override may leave out the arguments that are optional in the method that gives it its `defaults`.
    """

    decl: Decl[terms.Function]
    env: Env = ()
    receiver: Decl[terms.Type] | None = None
    unbound: bool = False
    defaults: Decl[terms.Function] | None = None


class TypeVariable(_Value, frozen=True):
    """A value of a type parameter. A type stands as the parameter for its own receiver, `Self`."""

    decl: Decl[terms.TypeParameter] | Decl[terms.Type]


class ClassOfVariable(_Value, frozen=True):
    """The class of such a value."""

    decl: Decl[terms.TypeParameter] | Decl[terms.Type]


class SuperValue(_Value, frozen=True):
    """The receiver inside a type, seen from its bases."""

    decl: Decl[terms.Type]


class AliasValue(_Value, frozen=True):
    """A type alias, before it is applied."""

    decl: Decl[terms.Alias]


class TupleValue(_Value, frozen=True):
    """Values by position."""

    items: tuple[Values, ...]
    language: Language
    names: tuple[str, ...] = ()


class ModuleValue(_Value, frozen=True):
    """A file or a package. A package knows its `importer`, who may see one variant of a name."""

    location: File | Package
    language: Language
    importer: str = ""


class ExternalForm(IntEnum):
    """What an external name stands for."""

    MODULE = auto()
    NAME = auto()
    OBJECT = auto()
    RESULT = auto()
    """What an external call gives: of a type that is external, but not known."""
    OPAQUE = auto()
    """What an external call gives, which may be an object of ours."""


class External(_Value, frozen=True):
    """Something outside the repository that no stub describes. A `generic` one may hold our objects."""

    name: str
    form: ExternalForm = ExternalForm.NAME
    generic: bool = False


class Open(_Value, frozen=True):
    """Whatever flows into `slot`, after `steps`: member names, `CALL` and `ELEMENT`."""

    slot: str
    steps: tuple[str, ...] = ()


class Maybe(_Value, frozen=True):
    """A value that no compiler would name."""

    value: Value


class UnknownValue(_Value, frozen=True):
    """A value that the source does not settle."""

    reason: str


Value: TypeAlias = (
    Object
    | Class
    | Callable
    | TypeVariable
    | ClassOfVariable
    | SuperValue
    | AliasValue
    | TupleValue
    | ModuleValue
    | External
    | Open
    | Maybe
    | UnknownValue
)
Values: TypeAlias = tuple[Value, ...]
TypeDecl: TypeAlias = Decl[terms.Type]
Parameter: TypeAlias = Decl[terms.TypeParameter] | Decl[terms.Type]
Env: TypeAlias = tuple[tuple[Parameter, Values], ...]
"""What type parameters stand for."""

CALL = "()"
ELEMENT = "[]"
UNKNOWN: Values = (UnknownValue(Reason.UNKNOWN_TYPE),)
CUT = UnknownValue(Reason.LIMIT)
"""Stands for the values that a limit left out. A site that meets it says so."""


class Fit(IntEnum):
    """How surely a value fits a type. Only `NO` rules anything out."""

    NO = 0
    MAYBE = 1
    CONVERTS = 2
    """It fits after boxing or another implicit conversion."""
    YES = 3


class Referent(_Value, frozen=True):
    """The definition that a name resolves to, as opposed to the value that it holds."""

    target: Decl[terms.Declaration] | External | ModuleValue
    receiver: Decl[terms.Type] | None = None
    possible: bool = False


class Found(_Value, frozen=True):
    """The outcome of a look-up. A `guess` is an external name that nothing confirms.

    `bindings` are the terms that the name is bound to, behind any imports.
    """

    values: Values
    referents: tuple[Referent, ...] = ()
    guess: bool = False
    bindings: tuple[Decl[terms.Term], ...] = ()

    @property
    def targets(self) -> list[Decl[terms.Declaration] | External | ModuleValue]:
        return [referent.target for referent in self.referents]


MISSING = Found((UnknownValue(Reason.MISSING_MEMBER),))


def external(name: str, form: ExternalForm = ExternalForm.NAME, generic: bool = False) -> Found:
    """A look-up that leads outside."""
    value = External(name, form, generic)
    return Found((value,), (Referent(value),), guess=True)


def distinct(values: Sequence[_T]) -> tuple[_T, ...]:
    """A union: each value once, in order."""
    return tuple(values if len(values) < 2 else dict.fromkeys(values))


def union(values: list[Value]) -> Values:
    """The distinct values. Many are widened, and too many end with `CUT`."""
    if len(values) < 2:
        return tuple(values)
    kept = distinct(values)
    if len(kept) > WIDENING_THRESHOLD:
        kept = _widened(kept)
    return kept if len(kept) <= MAX_VALUES else distinct((*kept[:MAX_VALUES], CUT))


def _widened(values: Values) -> Values:
    """One value for each generic type and length of tuple: `list[A] | list[B]` becomes `list[A | B]`."""
    groups: dict[object, list[Any]] = {}
    for value in values:
        shape: object = value
        if type(value) is Object and value.env:
            shape = value.decl
        elif type(value) is TupleValue:
            shape = len(value.items)
        groups.setdefault(shape, []).append(value)
    return tuple([alike[0] if len(alike) == 1 else _joined(alike) for alike in groups.values()])


def _joined(alike: list[Any]) -> Value:
    first = alike[0]
    if type(first) is TupleValue:
        positions = zip(*[each.items for each in alike], strict=True)
        return TupleValue(tuple([union([*chain(*items)]) for items in positions]), first.language)
    arguments: dict[Parameter, list[Value]] = {}
    for parameter, values in chain(*[each.env for each in alike]):
        arguments.setdefault(parameter, []).extend(values)
    env = tuple([(parameter, union(values)) for parameter, values in arguments.items()])
    return Object(first.decl, env, all(each.exact for each in alike))


def merge(outcomes: list[Found]) -> Found:
    """The union of look-ups."""
    if len(outcomes) == 1:
        return outcomes[0]
    return Found(
        union([value for found in outcomes for value in found.values]),
        distinct([referent for found in outcomes for referent in found.referents]),
        bool(outcomes) and all(found.guess for found in outcomes),
        distinct([binding for found in outcomes for binding in found.bindings]),
    )


def maybe(values: Values) -> Values:
    """The same values, as merely possible."""
    return tuple([v if type(v) in (Maybe, Open, UnknownValue) else Maybe(v) for v in values])


def certain(value: Value) -> Value:
    """A value without the mark that it is merely possible."""
    return value.value if type(value) is Maybe else value


def possibly(found: Found) -> Found:
    """The same look-up, as merely possible."""
    return Found(
        maybe(found.values),
        tuple([Referent(r.target, r.receiver, True) for r in found.referents]),
        False,
        found.bindings,
    )


def inexact(values: Values) -> Values:
    """The values, for a place where another object of the same type may come to stand."""
    for value in values:
        if type(value) is Object and value.exact:
            return tuple([Object(v.decl, v.env) if type(v) is Object else v for v in values])
    return values


def is_null(value: Value) -> bool:
    """Whether a value is the language's null."""
    if type(value) is not Object:
        return False
    unit = value.decl.unit
    return unit.stub and value.decl.term.symbol in unit.rules.null_types


def is_overload(value: Value) -> TypeGuard[Callable]:
    """Whether a value is one of the functions that a call chooses among."""
    return type(value) is Callable and value.decl.term.overload


def is_known(value: Value) -> bool:
    """Whether a compiler would have a type for a value."""
    kind = type(value)
    return not (
        kind is UnknownValue
        or kind is Open
        or kind is Maybe
        or (type(value) is External and value.form is ExternalForm.OPAQUE)
    )


def has_known(values: Values) -> bool:
    """Whether any value is known, and not null."""
    for value in values:
        if is_known(value) and not is_null(value):
            return True
    return False
