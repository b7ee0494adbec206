"""Facts: all that a frontend says about one file. They depend on its path and bytes alone."""

from collections.abc import Sequence

import msgspec

from codegraph.model import EdgeKind, SymbolKind
from codegraph.plugin.terms import Ref, Term, binding_key


class Definition(msgspec.Struct, array_like=True, gc=False):
    """A symbol as its file knows it. `id` and `parent` lack the path, so the module's own id is ""."""

    id: str
    name: str
    qualified_name: str
    kind: SymbolKind
    line: int
    start_line: int
    end_line: int
    parent: str | None = None
    signature: str = ""
    doc: str = ""
    exported: bool = False
    is_test: bool = False
    traits: tuple[str, ...] = ()
    decorators: tuple[str, ...] = ()
    complexity: int = 0


class Site(msgspec.Struct, array_like=True, omit_defaults=True, gc=False):
    """A place where the definition `owner` uses something, spelled `name`, as an edge of `kind`."""

    kind: str
    term: Ref
    owner: str
    name: str
    line: int
    column: int
    reason: str = ""
    """What sets its edges apart, if the file alone can tell. See `Builder.mark_imports`."""


NOTED = "noted"
"""The kind of a site that gives no edge, and is there for frameworks to see."""

IMPLICIT = "implicit"
"""The kind of a site at which syntax calls a method of its term. See `Builder.implicit_call`."""

OPERATES = "operates"
"""The kind of a `Call` that syntax makes and a compiler resolves, as for an overloaded operator. It gives
`calls` edges to the repository's functions alone, and is unresolved only if one of them may be meant."""

CONVERTS = "converts"
"""The kind of a site at which a value takes a declared type. Its term is `Narrow(value, type)`."""

INITIALISES = "initialises"
"""The kind of a call's keyword. Its term is `Member(call, keyword)`, and it writes that field if the call
makes an object whose constructor is generated or outside the repository. It is never unresolved."""

RAISES = EdgeKind.RAISES.value
"""The kind of a site that throws its term. The edge leads to the class of what is thrown."""


class Closure(msgspec.Struct, array_like=True, gc=False):
    """Where an anonymous function lies, as (line, column), in case a framework makes it a symbol."""

    term: Ref
    owner: str
    start: tuple[int, int]
    end: tuple[int, int]
    signature: str
    is_test: bool


class Declarations(msgspec.Struct, array_like=True):
    """The part of a file's facts that other files can read. It holds no positions.

    `module` is the file's qualified name. `exports` is the scope that importers see. `published` maps
    repository-wide keys to terms: package members, extensions, structural interfaces. `package_name`
    is what `OwnName` binds, and `tags` are for `Language.choose`.
    """

    module: str
    terms: list[Term]
    exports: Ref
    published: dict[str, list[Ref]]
    package_name: str = ""
    tags: tuple[str, ...] = ()


class Uses(msgspec.Struct, array_like=True):
    """The part of a file's facts that only its own resolution reads.

    `stores` pairs a place with a value put there. `types` lists the file's types and extensions.
    `texts` are the places where a string is built.
    """

    sites: list[Site]
    stores: list[tuple[Ref, Ref]]
    types: list[Ref]
    closures: list[Closure]
    texts: list[Site]


class FileFacts(msgspec.Struct, array_like=True):
    """What `Language.extract` returns. The first definition is the module.

    `strings` has the line and the text of each line of each string literal.
    """

    definitions: list[Definition]
    declarations: Declarations
    uses: Uses
    problems: list[str]
    strings: list[tuple[int, str]] = []


MARK = "mark\0"
"""Starts the keys that only say that something exists. It does not matter which files publish them."""

STRUCTURAL = "structural"

COMPILATION_SCOPES = "compilation scopes"
"""The key of the scopes that `Builder.compilation_scope` makes."""


def special_method_key(name: str) -> str:
    """The key that says that some type has a method called `name` with the `implicit` trait."""
    return f"{MARK}special\0{name}"


def package_key(package: str, name: str = "") -> str:
    """The key under which a package's member is published; with no name, the key of its files."""
    return f"package\0{package}\0{binding_key(name)}"


def members_key(package: str) -> str:
    """The key that says that a package has some member."""
    return f"{MARK}members\0{package}"


def folder_key(package: str) -> str:
    """The key that makes a package exist although no file belongs to it directly."""
    return f"{MARK}folder\0{package}"


def structural_key(*names: str) -> str:
    """The key of the structural interfaces that need all these methods, or that embed the type so called."""
    return "\0".join([STRUCTURAL, *sorted(names)])


def structural_prefix_key(names: Sequence[str]) -> str:
    """The key that says that the sorted names of some `structural_key` start with these."""
    return "\0".join([MARK + STRUCTURAL, *names])
