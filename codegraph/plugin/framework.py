"""What a framework plugin provides: rules that turn uses of resolved names into findings.

A rule sees one use at a time, and reads its arguments through the resolver, so constants are found
across files and a refresh knows what each finding depends on.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol, TypeAlias, TypeVar

import attrs

from codegraph.plugin.findings import Claim, Datum, Template
from codegraph.plugin.urls import UrlRules

_T = TypeVar("_T")


class Expression(ABC):
    """An expression, followed back through names, fields and returns to where its value is made.

    It is false if it is absent, as an omitted argument is. Every part of an absent one is absent.
    """

    @abstractmethod
    def __bool__(self) -> bool: ...

    @property
    @abstractmethod
    def template(self) -> Template:
        """Its text, as far as that is constant. Empty if it is absent."""

    @property
    @abstractmethod
    def templates(self) -> list[Template]:
        """Its text on each branch, where `template` has only what they share."""

    @property
    def text(self) -> str | None:
        """Its text, if all of it is constant."""
        parts = self.template
        return "".join(map(str, parts)) if self and all(isinstance(part, str) for part in parts) else None

    @property
    @abstractmethod
    def is_text(self) -> bool:
        """Whether it is a string literal or is built like one."""

    @property
    @abstractmethod
    def items(self) -> list[Expression]:
        """The items of a list or tuple, nested ones flattened. Anything else is its own only item."""

    @property
    @abstractmethod
    def branches(self) -> list[Expression]:
        """Each value that it may have, where branches or assignments give it several."""

    @abstractmethod
    def field(self, name: str) -> Expression:
        """A member that the repository declares: of an object literal, a class, an object or a module."""

    @abstractmethod
    def option(self, name: str, default: str = "") -> Template:
        """The text of a field of an options object. If that is a parameter, its callers supply the text."""

    @property
    @abstractmethod
    def fields(self) -> list[str]:
        """The names of those members, for an object literal or a class."""

    @property
    @abstractmethod
    def own_fields(self) -> list[str]:
        """The same, without those that a class inherits."""

    @property
    @abstractmethod
    def name(self) -> str:
        """The last name of the function, class, parameter, external or unknown member that it is."""

    @property
    @abstractmethod
    def spelling(self) -> str:
        """The names by which it is written, such as `auth.required`; "" unless it is only names and dots."""

    @property
    @abstractmethod
    def id(self) -> str:
        """The id of the repository's function, class, variable or field that it names; otherwise ""."""

    @property
    @abstractmethod
    def models(self) -> list[Template]:
        """For a `Query`: the repository's classes that it is, is an instance of, or has as type arguments.

        A column stands for its class, and a variable that holds an outside object for itself. If only
        callers can tell, as in a generic repository, they are asked.
        """

    @property
    @abstractmethod
    def type_parameter_models(self) -> list[Template]:
        """For a `Query`: where its type holds the `T` of the class around it, what callers give for that."""

    @property
    @abstractmethod
    def qualified_name(self) -> str:
        """The name of the repository's function or class that it is, after that of its module or package."""

    @property
    @abstractmethod
    def classes(self) -> list[Expression]:
        """The repository's classes that it is or is an instance of; failing those, its type arguments'."""

    @property
    @abstractmethod
    def calls(self) -> list[Use]:
        """The method calls in its file on it and on their results, in the order of the source."""

    @abstractmethod
    def type_arguments(self, base: str) -> list[Expression]:
        """The classes that it, or its class, gives as type arguments to the base with this qualified name."""

    @property
    @abstractmethod
    def invocations(self) -> list[Use]:
        """The calls of it in its own file, such as those of a callback parameter."""

    @property
    @abstractmethod
    def external(self) -> str:
        """The qualified name of the external that it is, or is an instance of; otherwise ""."""

    @property
    @abstractmethod
    def is_function(self) -> bool:
        """Whether it is a function of the repository, named or inline."""

    @property
    @abstractmethod
    def is_class(self) -> bool:
        """Whether it is a class of the repository."""

    @property
    @abstractmethod
    def is_interface(self) -> bool:
        """Whether it is an interface of the repository."""

    @property
    @abstractmethod
    def is_abstract(self) -> bool:
        """Whether it is an interface, an abstract class or a method with no body, of the repository."""

    @abstractmethod
    def is_a(self, *names: str) -> bool:
        """Whether it is, is an instance of, or inherits from a type with one of these qualified names."""

    @property
    @abstractmethod
    def made_by(self) -> Use | None:
        """The call whose result it is. A call of the repository's own function is not looked into.

        A walk back through these always ends, even where a value is made from itself.
        """

    @property
    @abstractmethod
    def decorators(self) -> list[Use]:
        """The decorators or annotations of a function, class, field or parameter, as written from the top."""

    @property
    @abstractmethod
    def parameters(self) -> list[Expression]:
        """A function's parameters. One can stand for a router that a framework will pass."""

    @property
    @abstractmethod
    def returned(self) -> Expression:
        """What a function returns."""

    @property
    @abstractmethod
    def default(self) -> Expression:
        """A parameter's default."""

    @property
    @abstractmethod
    def type(self) -> Expression:
        """The class or alias that a parameter, a variable or a function's result is declared with."""

    @property
    @abstractmethod
    def owner(self) -> Expression:
        """The class of a method, or what stands before the dot of a member that is not known."""

    @property
    @abstractmethod
    def bases(self) -> list[Expression]:
        """The repository's own types from which a class inherits directly, as they are written."""

    @abstractmethod
    def datum(self, label: str = "") -> Datum:
        """This expression, for a finding. With a `label`, an inline function becomes a symbol so named."""


class Use(ABC):
    """A call of something, or another mention of it, which then has no arguments."""

    name: str
    """The qualified name that it resolves to; "" if there is none."""
    tentative: bool = False
    """Whether the receiver's type is unknown, so that only the method's name matched."""

    @property
    def method(self) -> str:
        """The last part of `name`."""
        return self.name.rpartition(".")[2]

    @property
    @abstractmethod
    def file(self) -> str:
        """The path of its file."""

    @property
    @abstractmethod
    def callee(self) -> Expression:
        """What is called or mentioned."""

    @property
    @abstractmethod
    def receiver(self) -> Expression:
        """What stands before the last dot."""

    @property
    @abstractmethod
    def arguments(self) -> list[Expression]:
        """The arguments that have no keyword."""

    @property
    @abstractmethod
    def type_arguments(self) -> list[Expression]:
        """The classes that it writes out as type arguments, as `User` in `find<User>(id)`."""

    @abstractmethod
    def argument(self, position: int | None, *keywords: str) -> Expression:
        """The argument under one of the keywords, or else at a position. A spread's keyword is `*`."""

    @property
    @abstractmethod
    def result(self) -> Expression:
        """What this very call gives."""

    @property
    @abstractmethod
    def returned(self) -> Expression:
        """What the repository's function that it calls returns, with these arguments."""

    @property
    @abstractmethod
    def sequels(self) -> list[Use]:
        """The method calls in its file that are made on its result, then those on theirs, and so on."""

    @property
    @abstractmethod
    def subject(self) -> Expression:
        """The function or class that it decorates; the subclass, or the module, that a rule is shown."""

    @property
    @abstractmethod
    def enclosing(self) -> Expression:
        """The function or class in which the site lies."""

    @property
    @abstractmethod
    def around(self) -> list[Use]:
        """The calls that take an inline function in which the site lies, outermost first."""

    @abstractmethod
    def lookup(self, name: str) -> Expression:
        """What a name means at the top level of its file."""

    @property
    @abstractmethod
    def base_call(self) -> Use:
        """For a construction of a subclass: its constructors' call of the outside base. Otherwise itself."""

    @abstractmethod
    def read(self, glob: str, parse: Callable[[str], _T]) -> Mapping[str, _T]:
        """What `parse` makes of each file that matches, by path. A refresh notices when any changes.

        A glob may hold `*`, `**` and `{a,b}`, and with no slash it is a file's name in any folder. Results
        are shared, so pass a named function and do not change them. A file on which it raises is reported.
        """

    @abstractmethod
    def module(self, specifier: str) -> Expression:
        """A module that a string names, as if this file imported it."""


class Reader(Protocol):
    """`Use.read`, where there is no use."""

    def __call__(self, glob: str, parse: Callable[[str], _T]) -> Mapping[str, _T]: ...


Rule: TypeAlias = Callable[[Use], Iterable[Claim]]
"""Says what one use of a name means."""


@attrs.frozen
class Sink:
    """An argument that must not hold untrusted data. `kind` is `sql`, `shell`, `path` or `url`.

    A `keyword` also names a field of an object literal at the position. With `when`, only the calls that
    pass that test are dangerous. With neither a position nor a keyword, it is the receiver.
    """

    kind: str
    position: int | None = 0
    keyword: str = ""
    when: Callable[[Use], bool] | None = None


@attrs.frozen(eq=False)
class Framework:
    """Knowledge of one framework or library, for the language plugin called `language`.

    Names are qualified as external targets are: `flask.Blueprint.route`. They match the same things
    where the framework's own source is in the repository, if they start with one of `modules`.
    """

    name: str
    language: str
    modules: tuple[str, ...] = ()
    """The import specifiers that its names start with."""
    rules: Mapping[str, Rule] = attrs.field(factory=dict)
    """What to make of a call of each name. A name that ends in `.*` matches a read of any member.

    One that ends in `.*()` matches a call of any. `*.name` matches a call of any method so named that no
    other rule knows, as a tentative use.
    """
    subclasses: Mapping[str, Rule] = attrs.field(factory=dict, kw_only=True)
    """What to make of each class that inherits, however indirectly, from the type with this name."""
    conventions: Mapping[str, Rule] = attrs.field(factory=dict, kw_only=True)
    """What to make of each source file whose path matches a glob, as in `Use.read`."""
    literals: Mapping[str, Rule] = attrs.field(factory=dict, kw_only=True)
    """What to make of each dictionary literal that has this constant key. It is the use's `result`."""
    declared: Callable[[Reader], Mapping[str, Sequence[Rule]]] | None = attrs.field(
        default=None, kw_only=True
    )
    """Rules for the names that the repository's other files declare, such as the methods in a `.proto` file.

    They see each call and base class that is spelled so, whatever it resolves to, and must check the rest.
    """
    urls: UrlRules = attrs.field(factory=UrlRules, kw_only=True)
    """How it spells paths and chooses among routes."""
    stubs: Mapping[str, bytes] = attrs.field(factory=dict, kw_only=True)
    """More stubs for its language, by path. They are read only if a source file mentions one of `modules`."""
    without_rules: Mapping[str, str] = attrs.field(factory=dict, kw_only=True)
    """Other web, RPC and ORM frameworks, by module. Answers name one that is imported and has no rules."""
    tentative: frozenset[str] = frozenset()
    """The names whose rule and sinks also see calls of that method on a receiver of unknown type."""
    results: Mapping[str, str] = attrs.field(factory=dict)
    """The type of what each function or method gives, so that calls on it resolve too.

    `name(0)` is the first parameter of the function type `name`.
    """
    fluent: frozenset[str] = frozenset()
    """The methods that give back their receiver, so that a chain of them is about one object."""
    types: frozenset[str] = frozenset()
    """The types that rules test for with `is_a`, so that they match in the framework's own source too."""
    texts: Mapping[str, Callable[[Use], Template]] = attrs.field(factory=dict)
    """How to read the result of each function that builds a string."""
    sources: Mapping[str, str] = attrs.field(factory=dict)
    """The names whose values, members and results are untrusted: `request` or `environment` data."""
    sinks: Mapping[str, Sequence[Sink]] = attrs.field(factory=dict)
    """The dangerous arguments of each function."""
    sanitisers: frozenset[str] = frozenset()
    """The functions whose result is safe whatever they are given, and the types that hold no text."""
