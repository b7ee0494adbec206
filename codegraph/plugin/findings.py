"""Findings: what a framework says about one site. They are joined across files once all are known."""

from collections.abc import Iterable
from typing import TypeAlias

import msgspec


class _Record(msgspec.Struct, frozen=True, array_like=True, tag=True, gc=False):
    pass


class Passed(_Record, frozen=True, cache_hash=True):
    """Whatever callers give a function at one position, or whatever is stored in a field (position 0).

    With `steps`, it is that part of what they give: field names, `()` for a result, `<model>` for the
    class. `otherwise` is its text where they give none. Position -1 is the object that a method is called on.
    """

    receiver: str
    position: int
    steps: tuple[str, ...] = ()
    otherwise: "Template" = ()

    @property
    def name(self) -> str:
        """The parameter as an object in its own right, such as the router that a framework will pass."""
        return ".".join([f"{self.receiver}({self.position})", *self.steps])


Template: TypeAlias = tuple[str | Passed | None, ...]
"""A string in parts. None is a part that is not constant."""


UNKNOWN_TEXT = "{?}"
"""Stands for a part of a text that is not constant."""

ANY_METHOD = "ANY"
"""The method of a route that serves them all."""

RPC = "RPC"
"""The method of a remote procedure, and of a call of one. Its path is `/package.Service/Method`."""

REQUIRED = "REQUIRED"
"""The method of an `env` effect for a variable that has no default."""

SLOT = "slot "
"""Starts the name of the object that `slot` gives."""


def spelled(text: Template) -> str:
    """A template as a string, with `{?}` for each part that is not constant."""
    return "".join([part if isinstance(part, str) else UNKNOWN_TEXT for part in text])


def merged(parts: Iterable[str | Passed | None]) -> Template:
    """A template with neighbouring strings joined, and neighbouring unknowns taken as one."""
    result: list[str | Passed | None] = []
    for part in parts:
        if result and isinstance(part, str) and isinstance(result[-1], str):
            result[-1] += part
        elif part is not None or result[-1:] != [None]:
            result.append(part)
    return tuple(result)


class Datum(_Record, frozen=True):
    """What is known of an expression: which objects it may be, its text, and what runs if it is called.

    That `actor` is a symbol's id or an external's qualified name. Middleware that has none is not known,
    and makes the list of its routes incomplete. Where branches give several texts, they are the `choices`,
    and `text` is what they have in common.
    """

    objects: tuple[str | Passed, ...] = ()
    text: Template = (None,)
    actor: str = ""
    choices: tuple[Template, ...] = ()


def slot(name: str) -> Datum:
    """A place among a route's middleware, for each `Middleware` with this `slot` on the way to it."""
    return Datum((SLOT + name,))


def by_name(space: str, name: str) -> str:
    """An object for a handler or middleware that runs what is `Named` so. That is a route's hook."""
    return f"named {name} in {space}"


class Router(_Record, frozen=True):
    """An object that holds routes. A `root` is served even if nothing mounts it."""

    router: Datum
    prefix: Template = ()
    middleware: tuple[Datum, ...] = ()
    root: bool = False
    unprefixed: tuple[Template, ...] = ()
    """The paths that do not get the prefix."""
    labels: tuple[str, ...] = ()
    """If there are any, this is a further prefix for the routes with one of them. The first such counts."""


class Route(_Record, frozen=True):
    """A handler on a router, for each of `methods`. With none, `path` may start with one: `GET /users`."""

    router: Datum
    methods: tuple[Template, ...]
    path: Template
    handler: Datum
    middleware: tuple[Datum, ...] = ()
    once: bool = False
    """Whether a middleware that is listed several times on the way runs only the first time."""
    subtree: bool = False
    """Whether a path that ends in a slash also serves all that lies below it."""
    matches: Template = ()
    """What it matches, in the same syntax, if `path` leaves out constraints or optional parts."""
    falls_through: bool = False
    """Whether the handler may pass the request on to a later route, so that it shadows none."""
    labels: tuple[str, ...] = ()
    """What a `Router` or `Middleware` may select it by, such as its controller's annotations."""
    fallback: bool = False
    """Whether it is left out if another route has its method and path."""
    hooks: tuple[Datum, ...] = ()
    """What else the framework runs for it, such as the methods that a generic view calls on its subclass."""
    verbs: tuple[Template, ...] = ()
    """Where the handler or a hook is a class with queries of its own: the verbs of those that it runs."""
    if_mounted: bool = False
    """Whether it is served only where its router is mounted, and is cited there, as a resource class is."""


class Mount(_Record, frozen=True):
    """The routes of `child`, served by `parent`. With `replaces`, `prefix` stands in for the child's own.

    With `shares`, the child's `Middleware` is the parent's, as if it were registered at the mount.
    """

    parent: Datum
    child: Datum
    prefix: Template = ()
    middleware: tuple[Datum, ...] = ()
    replaces: bool = False
    shares: bool = False
    inherits: bool = True
    """Whether the `middleware` of the parent's `Router` runs for the child's routes too."""
    matches: Template = ()
    """What the prefix matches, as for a `Route`."""
    within: Template = ()
    """The child sees only the URLs under this path, whole. Its other routes are unreachable."""
    falls_through: bool = False
    """Whether a request that the child does not serve goes on, having run the child's `Middleware`."""
    label: str = ""
    """If set, it serves only the routes that have this among their `labels`."""


class Middleware(_Record, frozen=True):
    """What runs before a router's handlers under `prefix`.

    If `ordered`, only for what is registered later. Lower ranks run first, and equal ones in the order
    of registration, or against it if `reverse`.
    """

    router: Datum
    middleware: tuple[Datum, ...]
    prefix: Template = ()
    ordered: bool = True
    rank: int = 0
    reverse: bool = False
    outermost: bool = False
    """Whether it is for all the routes of the outermost routers that serve `router`."""
    patterns: tuple[Template, ...] = ()
    """If there are any, one of them must match a route's whole path."""
    exceptions: tuple[Template, ...] = ()
    """None of these may."""
    methods: tuple[str, ...] = ()
    """If there are any, it runs for these alone."""
    parameter: str = ""
    """If set, it runs only for the paths that have a parameter of this name."""
    otherwise: bool = False
    """Whether it runs only if no earlier `otherwise` middleware of the same router and rank applies."""
    order: int = 0
    """Within its rank, a lower one counts as registered earlier, wherever it stands."""
    labels: tuple[str, ...] = ()
    """It runs only for the routes that have all of these."""
    slot: str = ""
    """If set, it runs only where a route leaves that place open, as for a default that a view may replace."""


class Entry(_Record, frozen=True):
    """A function that a framework starts: a `job`, `task` or `command`, with its schedule or name."""

    kind: str
    handler: Datum
    detail: Template = ()


class Effect(_Record, frozen=True):
    """A reach beyond the program: an `env` variable, `sql`, a `request` to a URL, a `template` or an `error`.

    With `of`, it belongs to the symbol with that id and is cited at its definition, rather than at the site.
    """

    kind: str
    text: Template
    method: Template = ()
    of: str = ""


class Table(_Record, frozen=True):
    """A database table by its real name, with the id of the class or variable that is its model, if any."""

    name: Template
    model: str = ""
    aliases: tuple[str, ...] = ()
    """Further ids by which a `Query` may name the model. Each holds `::`. Such a query is only possible."""
    tracked: bool = False
    """Whether the ORM saves changed rows by itself, so that assigning a field is possibly an update."""
    priority: int = 0
    """Of the names that are claimed for one model, only those with the highest priority count."""


class Query(_Record, frozen=True):
    """A statement that an ORM builds. `verb` is `SELECT`, `INSERT`, `UPDATE` or `DELETE`.

    `text` is one of `Expression.models`, or a table's name. A model that has no `Table` gives nothing.
    """

    verb: str
    text: Template
    of: str = ""


class ById(_Record, frozen=True):
    """A possible edge from the site to the symbol with the id `target`, which a string or a convention names.

    With `of`, the edge leaves the symbol with that id and is cited at its definition.
    """

    target: str
    kind: str = "references"
    of: str = ""


class Named(_Record, frozen=True):
    """The symbol with the id `target` goes by a name in a `space`: that of tasks, of routes or of events."""

    space: str
    name: Template
    target: str


class ByName(_Record, frozen=True):
    """An edge like that of `ById` to all that is `Named` so, or else to what is named `otherwise`.

    An unknown part of a name matches any text. A name that is wholly unknown matches nothing.
    """

    space: str
    text: Template
    kind: str = "references"
    of: str = ""
    otherwise: Template = ()


DOTTED_NAMES = "dotted"
"""The space in which every top-level symbol is named already, as `package.module.name`."""

URL_NAMES = "url"
"""The space for the names of routes. A request whose URL is not known may run anything in it."""


class Pass(_Record, frozen=True):
    """What one call or store hands to `receiver`. The core works these out when a claim needs them.

    `arguments` has those that were asked for, by `Passed.name`.
    The stores of one file that share a `record` other than 0 are fields of one literal. A call with
    `overrides` reaches no other method that overrides `receiver`.
    """

    receiver: str
    arguments: dict[str, Datum]
    record: int = 0
    overrides: tuple[str, ...] = ()


Routing: TypeAlias = Router | Route | Mount | Middleware
"""A claim about a router."""

Claim: TypeAlias = Routing | Entry | Effect | Table | Query | ById | Named | ByName | Pass
"""What a rule yields."""


class Finding(msgspec.Struct, array_like=True, gc=False):
    """A claim, with the site that makes it. `owner` is the id of the symbol around the site.

    A `tentative` one comes from a call on a receiver of unknown type. One about a router holds only
    if that receiver turns out to be a router of the same framework; an effect is merely possible.
    A finding about a whole file has line 0, and is cited at its handler.
    """

    claim: Claim
    framework: str
    file: str
    owner: str
    line: int
    column: int
    tentative: bool = False
