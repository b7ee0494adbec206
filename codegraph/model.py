"""The nouns of every answer: symbols, the edges between them, and hits.

Paths are relative to the root and use `/`. Lines and columns start at 1; columns count characters.
"""

from enum import StrEnum
from typing import TypeAlias

import attrs

from codegraph.display import Displayed


class SymbolKind(StrEnum):
    """What a symbol is."""

    MODULE = "module"
    NAMESPACE = "namespace"
    FUNCTION = "function"
    METHOD = "method"
    CLASS = "class"
    STRUCT = "struct"
    INTERFACE = "interface"
    ENUM = "enum"
    TYPE = "type"
    FIELD = "field"
    VARIABLE = "variable"
    CONSTANT = "constant"
    EXTERNAL = "external"


class EdgeKind(StrEnum):
    """How the source of an edge uses its target. Plugins may add kinds as plain strings."""

    CALLS = "calls"
    INSTANTIATES = "instantiates"
    RENDERS = "renders"
    REFERENCES = "references"
    WRITES = "writes"
    IMPORTS = "imports"
    EXTENDS = "extends"
    IMPLEMENTS = "implements"
    EMBEDS = "embeds"
    OVERRIDES = "overrides"
    RAISES = "raises"
    REQUESTS = "requests"
    """An HTTP request whose URL matches a route of the target."""
    LINKS = "links"
    """Builds the URL of a route of the target from the route's name. The target does not run."""


class Confidence(StrEnum):
    """`exact` is the target that a compiler would name; `possible` is one more that can run."""

    EXACT = "exact"
    POSSIBLE = "possible"


class Tier(StrEnum):
    """How much of a language the graph has."""

    FULL = "full"
    OUTLINE = "outline"
    """Symbols, and calls as unresolved sites. It has no edges."""


class Trait(StrEnum):
    """The traits that analyses understand. Plugins may add others as plain strings."""

    ASYNC = "async"
    STATIC = "static"
    ABSTRACT = "abstract"
    OVERRIDE = "override"
    """Declared to override a member, which may be one that the graph does not know."""
    GENERATOR = "generator"
    PROPERTY = "property"
    CONSTRUCTOR = "constructor"
    COMPONENT = "component"
    HOOK = "hook"
    TEST = "test"
    """A test case that a runner starts. `Symbol.is_test` marks all test code."""
    SUITE = "suite"
    """A group of test cases, such as a `describe` block. It is not a case, even if a runner can select it."""
    FIXTURE = "fixture"
    """Set-up or tear-down that a runner calls around every test under the same parent."""
    ENTRY = "entry"
    """Started by the runtime: a `main`, a package initialiser, a script."""
    IMPLICIT = "implicit"
    """Called by the language with no call in the source, such as `__eq__` or `toString`."""
    INLINE = "inline"
    """An anonymous function that is a symbol because a framework runs it."""
    INERT = "inert"
    """Has decorators, but none that can register it with a framework."""
    FORWARDING = "forwarding"
    """Hands any member that is asked of it on to another object. Its users are linked to that member."""
    GENERATED = "generated"
    """Written by a tool. Every symbol of a generated file has it."""


class Reason(StrEnum):
    """Why a site is unresolved, or what sets an edge apart from a plain exact one."""

    UNDEFINED_NAME = "undefined_name"
    MISSING_MEMBER = "missing_member"
    MISSING_MODULE = "missing_module"
    UNKNOWN_TYPE = "unknown_type"
    UNTYPED_PARAMETER = "untyped_parameter"
    EXTERNAL_RESULT = "external_result"
    FUNCTION_VALUE = "function_value"
    AMBIGUOUS = "ambiguous"
    OUTLINE = "outline"
    """The site's language is of the outline tier."""
    LIMIT = "limit"
    """A limit of the resolver was reached, so the site may have more targets than its edges."""

    DISPATCH = "dispatch"
    FLOW = "flow"
    IMPLICIT = "implicit"
    """Syntax makes the call, as a loop or an operator does."""
    HANDED_OVER = "handed_over"
    """An object of the target type is given to a dependency, which may call its methods."""
    CALLBACK = "callback"
    """The function is given to a library function that calls it."""
    NAMED = "named"
    """A string names the target, or a framework's convention selects it."""
    URL = "url"
    UNKNOWN_URL = "unknown_url"
    """A test makes a request whose URL is not known, so it may run any route. No edge stands behind it."""
    UNKNOWN_RECEIVER = "unknown_receiver"
    """A test reaches an unresolved site of a method's name, and may hold its object. No edge is stored."""
    ARGUMENT_MISMATCH = "argument_mismatch"
    TYPE_ONLY = "type_only"
    """The import is for a type checker, and never runs."""
    DEFERRED = "deferred"
    """The import does not run as its file is loaded by another."""
    ENCLOSED = "enclosed"
    """No edge joins the two symbols, but one lies inside the other or is set up by it."""
    OBSERVED = "observed"
    """A real run showed it."""
    OBSERVED_STALE = "observed_stale"
    """A real run showed it, but the code has changed since."""
    OBSERVED_FIXTURE = "observed_fixture"
    """In a real run, the set-up or tear-down of this test ran the subject."""
    CHANGED_TEST = "changed_test"
    """The test is new, or has changed, since the record of what tests run."""


class Breach(StrEnum):
    """How a change breaks a site, besides the `Reason`s for a missing name and for mismatched arguments."""

    ARGUMENT_TYPE = "argument_type"
    WRONG_TYPE = "wrong_type"
    UNIMPLEMENTED = "unimplemented"
    OVERRIDES_NOTHING = "overrides_nothing"
    RESULT_COUNT = "result_count"
    NOT_AWAITED = "not_awaited"
    INACCESSIBLE = "inaccessible"
    MISSING_ROUTE = "missing_route"
    LOST_GUARD = "lost_guard"
    NEW_VARIABLE = "new_variable"
    MISSING_TARGET = "missing_target"


class EntryKind(StrEnum):
    """What starts an entry point. Plugins may add kinds as plain strings."""

    ROUTE = "route"
    JOB = "job"
    """A schedule."""
    TASK = "task"
    """A queue."""
    COMMAND = "command"
    PROGRAM = "program"


class EffectKind(StrEnum):
    """How code reaches beyond the program."""

    ENV = "env"
    SQL = "sql"
    REQUEST = "request"
    TEMPLATE = "template"
    ERROR = "error"


@attrs.frozen
class Symbol(Displayed):
    """A definition. Its id is `path::Qualified.name`, or just the path for a file."""

    id: str
    name: str
    qualified_name: str
    kind: SymbolKind
    language: str
    file: str
    line: int
    start_line: int
    end_line: int
    signature: str = ""
    doc: str = ""
    parent: str | None = None
    exported: bool = False
    is_test: bool = False
    traits: tuple[str, ...] = ()
    decorators: tuple[str, ...] = ()
    complexity: int = 0


Reference: TypeAlias = Symbol | str
"""A symbol, an id, a dotted suffix, a bare name, a module-qualified name or `file:line`."""


@attrs.frozen
class Edge(Displayed):
    """One use of `target` by `source`, cited at the name. An external target is a qualified name."""

    source: str
    target: str
    kind: str
    file: str
    line: int
    column: int
    confidence: Confidence = Confidence.EXACT
    reason: str = ""
    external: bool = False


@attrs.frozen
class Hit(Displayed):
    """One row of an answer: a symbol, and the site that puts it there.

    `kind` and `reason` are those of the edge at that site. `chain` holds every edge between the symbol
    and the subject of the question, from user to used. A hit is possible if any of them is.
    """

    symbol: Symbol
    file: str
    line: int
    depth: int = 1
    confidence: Confidence = Confidence.EXACT
    kind: str = ""
    reason: str = ""
    chain: tuple[Edge, ...] = attrs.field(default=(), repr=False)


@attrs.frozen
class Unresolved(Displayed):
    """A site whose target the source does not settle."""

    source: str
    name: str
    kind: str
    file: str
    line: int
    column: int
    reason: str


@attrs.frozen
class Mention(Displayed):
    """A line that has `name` as a whole word: in a string, a template, configuration or unread code."""

    name: str
    file: str
    line: int


@attrs.frozen
class Route(Displayed):
    """An HTTP method, `ANY` or `RPC`, on a full path, cited where it is registered.

    `middleware` is in running order. The route is only `possible` if nothing is seen to serve its router,
    so that the path may lack a prefix. A handler that is not known is the symbol that registers it.
    `is_test` says whether that symbol is test code.
    """

    method: str
    path: str
    handler: Symbol
    middleware: tuple[Symbol, ...]
    framework: str
    file: str
    line: int
    confidence: Confidence = Confidence.EXACT
    is_test: bool = False
    incomplete: bool = False
    """Whether it may have middleware besides that listed, since some could not be read."""
    unreachable: str = ""
    """Why no request can reach it, such as an earlier route that shadows it. Then it is only `possible`."""
    aliases: tuple[str, ...] = ()
    """Its other paths, under a prefix that is not constant."""

    @property
    def name(self) -> str:
        """Such as `POST /auth/login`."""
        return f"{self.method} {self.path}"


@attrs.frozen
class EntryPoint(Displayed):
    """A symbol that is started from outside. `name` is its route, schedule, task name or command."""

    kind: str
    name: str
    symbol: Symbol
    framework: str
    file: str
    line: int
    is_test: bool = False


@attrs.frozen
class Effect(Displayed):
    """What `symbol` does at one site. `text` is a variable, SQL, a URL, a template or an error.

    For a query that an ORM builds, it is the verb and the model. `verb` is that of the SQL or the request.
    It is only `possible` if the receiver's type is unknown.
    """

    kind: str
    text: str
    symbol: Symbol
    file: str
    line: int
    verb: str = ""
    tables: tuple[str, ...] = ()
    confidence: Confidence = Confidence.EXACT
    writes: tuple[str, ...] = ()
    """Those of the `tables` that it changes."""
    implicit: bool = False
    """Whether an ORM runs it by itself: to load a relation that is read, or to save an assigned field."""


@attrs.frozen
class Diagnostic(Displayed):
    """A file that was skipped or only partly understood, and why."""

    file: str
    message: str
