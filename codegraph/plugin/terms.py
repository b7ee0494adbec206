"""Terms: the one language into which every frontend lowers expressions, types and declarations.

A file's terms form a table and point at each other by index (a `Ref`). They hold no positions, so
moving code changes no term. Every `int` in a term is a `Ref`.

A term evaluates to a set of values. There is no separate language for types: an annotation is
lowered to the values that it describes, so `x: list[User]` is `Instance(list, (Instance(User),))`.
"""

from collections.abc import Sequence
from enum import StrEnum
from itertools import count
from typing import TypeAlias

import msgspec

from codegraph.plugin.names import binding_key as binding_key
from codegraph.plugin.names import caseless as caseless
from codegraph.plugin.names import extension_name as extension_name
from codegraph.plugin.names import name_pattern as name_pattern
from codegraph.plugin.names import pattern_ends as pattern_ends
from codegraph.plugin.names import plain as plain
from codegraph.plugin.names import spaced as spaced

Ref: TypeAlias = int
"""The index of a term in its file's table."""

NOTHING: Ref = 0
"""Stands for an absent term, and evaluates to no value."""

UNKNOWN: Ref = 1
"""A value about which the source says nothing."""

EVERY = "*"
"""The key of a `Project` that spreads all the elements of its base, rather than taking one at a time."""


_tags = count()
"""Encoded terms are told apart by number, which is shorter than a name."""


class _Term(msgspec.Struct, frozen=True, array_like=True, tag=lambda _: next(_tags), tag_field="_", gc=False):
    pass


# Names


class Scope(_Term, frozen=True):
    """A table of names, made by the builder.

    A name that is not in `names` is looked up as a member of each of `fallbacks` (wildcard imports,
    the file's package, inherited members), then in `parent`, and last in the language's prelude.
    `public`, when set, lists the names that a wildcard import of this scope takes.
    """

    label: str
    parent: Ref
    names: dict[str, list[Ref]]
    fallbacks: tuple[Ref, ...] = ()
    public: tuple[str, ...] | None = None


class Name(_Term, frozen=True):
    """A name to look up from `scope` outwards. With no scope, it is a name of the prelude."""

    scope: Ref
    name: str


class Module(_Term, frozen=True):
    """The file or package that the language locates for an import specifier."""

    specifier: str


class OwnName(_Term, frozen=True):
    """A scope's fallback that binds `module` to the name it declares; `guess` serves an external one."""

    module: Ref
    guess: str


class Member(_Term, frozen=True):
    """A field, method, nested type or module export.

    `extensions` is a `Name` that finds the extension methods which may stand in. The builder makes it. It may
    be a `Choice` instead, whose options offer extension methods, or other things to call, nearest first.
    """

    base: Ref
    name: str
    extensions: Ref = NOTHING


# Expressions and types


class Call(_Term, frozen=True):
    """A call, or with `construct` an explicit construction.

    `keywords` is empty or parallel to `arguments`: "" for a positional argument, "*" for any spread.
    `expected` is what the context wants of the result. It settles type variables that a callback
    argument needs and that the other arguments leave open. A `trailing` last argument is a block after the
    parentheses, which the last parameter takes.
    """

    callee: Ref
    arguments: tuple[Ref, ...] = ()
    keywords: tuple[str, ...] = ()
    type_arguments: tuple[Ref, ...] = ()
    construct: bool = False
    expected: Ref = NOTHING
    trailing: bool = False


class Expected(_Term, frozen=True):
    """The values that the callee of `call` wants for the argument at `position` (in digits)."""

    call: Ref
    position: str


class Instance(_Term, frozen=True):
    """A value of the class, alias or type parameter that `type` names. `arguments` are values too."""

    type: Ref
    arguments: tuple[Ref, ...] = ()


class ClassOf(_Term, frozen=True):
    """The class of a value: `type[T]`, `cls`, or `this` in a static method."""

    value: Ref


class Self(_Term, frozen=True):
    """The receiver inside the `Type` at `owner`. As a result, it becomes the caller's receiver."""

    owner: Ref


class Super(_Term, frozen=True):
    """The receiver, with member lookup starting after `owner`. Calling it runs a base's constructor."""

    owner: Ref


class Union(_Term, frozen=True):
    """Any of `items`. Intersections are unions too: a member is taken from the items that have it."""

    items: tuple[Ref, ...]


class First(_Term, frozen=True):
    """The first of `options` that has a known value other than null; failing that, the last."""

    options: tuple[Ref, ...]


class Choice(_Term, frozen=True):
    """A name that several scopes or implicit receivers may supply: the first of `options` that is declared.

    As the callee of `call`, it must take the arguments too. A member of an absent receiver is passed over.
    """

    options: tuple[Ref, ...]
    call: Ref = NOTHING


class Loop(_Term, frozen=True):
    """A variable at the top of a loop: its value `before` it, or `after` a round. Made by the builder."""

    before: Ref
    after: Ref


class Narrow(_Term, frozen=True):
    """`base` where it has passed (or with `negated`, failed) a test for the values of `type`.

    As a site, and with nominal overloads, it picks the overload that suits the function type `type`.
    """

    base: Ref
    type: Ref
    negated: bool = False


class Possibly(_Term, frozen=True):
    """Values that no compiler would name. Every edge through them is `possible`."""

    value: Ref


class Tuple(_Term, frozen=True):
    """Values by position: a tuple, or multiple results. Each of its `names` is a member for that item."""

    items: tuple[Ref, ...]
    names: tuple[str, ...] = ()


class Collection(_Term, frozen=True):
    """A literal of a prelude container, whose last type parameter takes the `items`.

    With a `slot`, what is later stored in the container is a possible item too. `keys` is empty or parallel
    to `items`: the constant key of each, or "". Only frameworks read them.
    """

    type: str
    items: tuple[Ref, ...] = ()
    slot: str = ""
    keys: tuple[str, ...] = ()


class Literal(_Term, frozen=True):
    """An instance of a prelude type, with its text when it is a constant string."""

    type: str
    text: str | None = None


class Concat(_Term, frozen=True):
    """A string of the prelude type `type`, built from `parts`: a template or a concatenation."""

    type: str
    parts: tuple[Ref, ...]


class Operation(StrEnum):
    """The projections that the core knows. A language adds its own in `Rules.projections`."""

    ITEM = "item"
    """Position `key` of a tuple. On anything else, the language's projection of this name."""
    INDEX = "index"
    """Subscript. As `ITEM`, but a class stays itself, and functions taken out are only possible."""
    PARAMETER = "parameter"
    """Parameter number `key` of a callable."""
    RECEIVER = "receiver"
    """The receiver of a function type. If it surely has none, the value is absent, as a `Choice` sees it."""
    SOLE_PARAMETER = "sole_parameter"
    """The only parameter of a function type, and likewise absent if it has another number."""
    RESULT = "result"
    """The result of a callable."""
    GUARD = "guard"
    """The type that a predicate tests for; no value if it is not one."""


class Project(_Term, frozen=True):
    """A part of `base`: an element, what `await` or `with` gives, a callback's parameter."""

    base: Ref
    operation: str
    key: str = ""


class Unknown(_Term, frozen=True):
    """A value that the frontend cannot describe."""

    reason: str


# Declarations. `symbol` is a `Definition.id`, or "" for what has none.


class Variable(_Term, frozen=True):
    """A variable, constant or field: its declared `type`, or else its `value`.

    A name may be bound to several. If any has a declared type, the others are ignored. The `value`
    of a typed one is read only by frameworks, which follow constants and objects through it. So are
    its `decorators`.
    """

    symbol: str
    type: Ref = NOTHING
    value: Ref = NOTHING
    static: bool = False
    decorators: tuple[Ref, ...] = ()


class Passing(StrEnum):
    """How a parameter takes its argument."""

    POSITIONAL = "positional"
    KEYWORD = "keyword"
    REST = "rest"
    KEYWORD_REST = "keyword_rest"


class Parameter(_Term, frozen=True):
    """A parameter. The `type` of a rest parameter is that of one argument.

    `slot` names it in the repository, so that the arguments of its callers can flow into it.
    """

    name: str
    slot: str = ""
    type: Ref = NOTHING
    default: Ref = NOTHING
    optional: bool = False
    passing: Passing = Passing.POSITIONAL
    decorators: tuple[Ref, ...] = ()


class Function(_Term, frozen=True):
    """A function, method, lambda or function type. The receiver is not among its `parameters`.

    `result` is the declared result, or else the union of what the body returns. An `abstract`
    function has no body. Functions marked `overload` under one name are chosen among by their
    arguments. Reading a `getter` gives its result. `members` is the `Type` that holds its properties
    (static) and those of the objects that it constructs. `setter` is the function that a write to a getter
    runs. `decorated` is what its decorators make of it, which possibly has the members that it lacks.

    An extension method has a `receiver`: the `Parameter` for the object that it is called on. A method that
    `hides` overrides none of a base class, and neither do those that override it. A `disfavoured` overload
    is chosen only if no other surely fits.

    Only frameworks read `decorators`, and `returned`: what the body returns, where `result` is not that.
    """

    symbol: str
    parameters: tuple[Ref, ...] = ()
    result: Ref = NOTHING
    type_parameters: tuple[Ref, ...] = ()
    static: bool = False
    abstract: bool = False
    overload: bool = False
    getter: bool = False
    private: bool = False
    guard: Ref = NOTHING
    members: Ref = NOTHING
    returned: Ref = NOTHING
    decorators: tuple[Ref, ...] = ()
    setter: Ref = NOTHING
    decorated: Ref = NOTHING
    receiver: Ref = NOTHING
    hides: bool = False
    disfavoured: bool = False


class Inheritance(StrEnum):
    """What a type takes from a base."""

    INHERITS = "inherits"
    """Members and subtyping."""
    CONFORMS = "conforms"
    """Subtyping alone."""
    EMBEDS = "embeds"
    """Members alone."""
    UNDERLYING = "underlying"
    """Fields, abstract methods, projections and callability, but no declared method."""


class Base(_Term, frozen=True):
    """A base of a type. `value` is an instance of it, so it carries the type arguments."""

    value: Ref
    mode: Inheritance = Inheritance.INHERITS


class Type(_Term, frozen=True):
    """A class, struct, interface or enum; with no symbol, an object literal or anonymous type.

    It evaluates to the class: wrap it in `Instance` for an object. With no `type_parameters`, it takes
    those that its bases leave open. A `structural` type is implemented by whatever has its methods.
    Each `Extension` published under `extension_key` may add to it. Nothing outside can extend a `final`
    type, so no external object is one. A `complete` stub lists every member and base. Only
    frameworks read `decorators` and `abstract`.

    The `partial` types that have one `extension_key` are the parts of one type, and become one symbol.
    """

    symbol: str
    members: Ref
    bases: tuple[Ref, ...] = ()
    type_parameters: tuple[Ref, ...] = ()
    interface: bool = False
    structural: bool = False
    extension_key: str = ""
    final: bool = False
    complete: bool = False
    decorators: tuple[Ref, ...] = ()
    abstract: bool = False
    partial: bool = False


class Extension(_Term, frozen=True):
    """Members and bases declared apart from the type that `owner` names, perhaps in another file.

    Its `type_parameters` stand for the owner's, by position. As the term of a site, it gives an edge
    from the owner to its first base.
    """

    owner: Ref
    members: Ref
    bases: tuple[Ref, ...] = ()
    type_parameters: tuple[Ref, ...] = ()


class Alias(_Term, frozen=True):
    """A type alias. An `Instance` of it is `value`. Only frameworks read `decorators`."""

    symbol: str
    value: Ref
    type_parameters: tuple[Ref, ...] = ()
    decorators: tuple[Ref, ...] = ()


class TypeParameter(_Term, frozen=True):
    """A type variable. Make it with `Builder.declaration`, since two with one name are distinct.

    The argument for a `contravariant` one may be wider than what is wanted, so it rules out no overload.
    """

    name: str
    bound: Ref = NOTHING
    default: Ref = NOTHING
    symbol: str = ""
    contravariant: bool = False


Declaration: TypeAlias = Variable | Function | Type | Alias | TypeParameter

Term: TypeAlias = (
    Scope
    | Name
    | Module
    | OwnName
    | Member
    | Call
    | Expected
    | Instance
    | ClassOf
    | Self
    | Super
    | Union
    | First
    | Choice
    | Loop
    | Narrow
    | Possibly
    | Tuple
    | Collection
    | Literal
    | Concat
    | Project
    | Unknown
    | Variable
    | Parameter
    | Function
    | Base
    | Type
    | Extension
    | Alias
    | TypeParameter
)


def refs_of(table: Sequence[Term], *kinds: type) -> list[Ref]:
    """The places of the terms of these kinds in a table."""
    return [ref for ref, term in enumerate(table) if type(term) in kinds]
