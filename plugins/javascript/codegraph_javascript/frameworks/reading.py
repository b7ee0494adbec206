"""How rules read the idioms that JavaScript's libraries share: option objects, paths and handlers."""

from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from codegraph.plugin import Expression, Use, named, urls
from codegraph.plugin.findings import (
    UNKNOWN_TEXT,
    Claim,
    Datum,
    Middleware,
    Mount,
    Passed,
    Route,
    Template,
    by_name,
    merged,
    spelled,
)
from codegraph_javascript.names import SPREAD

_T = TypeVar("_T")

STRATEGIES = "login strategy"
"""The space for the names of Passport's strategies and Auth.js's providers."""
AUTHENTICATE = ("passport.authenticate", "passport.authorize")
LANGUAGE = "javascript"
VERBS = ("get", "post", "put", "patch", "delete", "head", "options")

PATH_TO_REGEXP = urls.UrlRules(
    {r"\(\.\*\)": urls.REST, r"\{": urls.OPTIONAL[0], r"\}": urls.OPTIONAL[1], **urls.COLONS},
    first_match=True,
)
"""The paths of Express, NestJS and Koa, in which braces enclose an optional part."""


def members(owners: Collection[str], names: Iterable[str], value: _T) -> dict[str, _T]:
    """`value` under the qualified name of each member of each owner."""
    return dict.fromkeys(named(owners, *names), value)


def option(options: Expression, name: str, default: str = "") -> Template:
    """The text of an option. One that is not written out has its default only if all the others are."""
    if given := options.field(name):
        return given.template
    names = options.fields
    return (default,) if not options or (names and SPREAD not in names) else (None,)


def own_path(path: Template) -> Template:
    """A route's path, or a prefix. Under `/users`, `/` serves `/users`."""
    return () if path == ("/",) else path


def inside(made: Datum) -> Datum:
    """A second router that belongs to what a call makes."""
    return Datum(tuple(f"{name} inside" for name in made.objects if isinstance(name, str)))


def stacked(route: Route, handler: Expression, position: int) -> Iterator[Claim]:
    """A route in a stack. A handler that calls its `next`, at this position, also guards the later routes."""
    call = handler.made_by
    function = (call and _wrapped(call)) or handler
    calls = [each for following in function.parameters[position:][:1] for each in following.invocations]
    if not any(not each.arguments or each.argument(0).text == "route" for each in calls):
        yield route
        return
    yield replace(route, falls_through=True)
    methods = tuple(spelled(each) for each in route.methods if each != ("ANY",))
    running = (*route.middleware, route.handler)
    yield Middleware(route.router, running, patterns=(route.path or ("/",),), methods=methods)


def parameter_middleware(use: Use) -> Iterator[Claim]:
    """`router.param("id", load)` runs for the router's own routes that have that parameter."""
    for name in filter(None, (each.text for each in use.argument(0).items)):
        yield Middleware(use.receiver.datum(), middleware([use.argument(1)]), ordered=False, parameter=name)


def chained_path(use: Use) -> Template:
    """The path that the nearest earlier call of a chain was given."""
    call = use.receiver.made_by
    while call and not call.argument(0).is_text:
        call = call.receiver.made_by
    return call.argument(0).template if call else ()


def is_handler(given: Expression) -> bool:
    """Whether an argument is a function, or a wrapper's result."""
    call = given.made_by
    return given.is_function or bool(call and (call.method == "bind" or _wrapped(call)))


def chained(use: Use) -> list[Claim]:
    """On a receiver of unknown type, what is added to the result of a call is added to the receiver."""
    return [Mount(use.receiver.datum(), use.result.datum(), shares=True)] if use.tentative else []


def joined(base: Template, path: Template) -> Template:
    """A URL below a client's base URL, which an absolute one ignores."""
    start = path[0] if path else ""
    if not any(part != "" for part in base) or (isinstance(start, str) and "://" in start):
        return path
    slash = "/" if isinstance(start, str) and start and not start.startswith("/") else ""
    return merged((*unslashed(base), slash, *path))


def unslashed(base: Template) -> Template:
    """A base URL without its trailing slash."""
    return (*base[:-1], base[-1].rstrip("/")) if base and isinstance(base[-1], str) else base


def is_path(path: Expression) -> bool:
    """Whether an argument of a call on a receiver of unknown type may be the path of a route."""
    parts = path.items[0].template if path.items else ()
    texts = [part for part in parts if isinstance(part, str)]
    return texts[0].startswith(("/", "*")) if texts else any(isinstance(part, Passed) for part in parts)


def may_be_router(receiver: Expression) -> bool:
    """Whether a value of unknown type is a parameter, a field or a result, or is chained to one."""
    while not any(isinstance(each, Passed) for each in receiver.datum().objects):
        call = receiver.made_by
        if call is None or not call.receiver:
            return call is not None
        receiver = call.receiver
    return True


def layers(function: Expression, label: str) -> list[Datum]:
    """What runs for a handler or middleware, from the outside in: `wrap(show)` is `wrap`, then `show`."""
    call = function.made_by
    if call is None:
        return [function.datum(label)]
    if call.method == "bind":
        return layers(call.receiver, label)
    inner = _wrapped(call)
    if inner is None:
        datum = function.datum()
        return [replace(datum, objects=(*datum.objects, *_strategies(call)))]
    wrapper, actor = call.callee.datum(), function.datum().actor
    if actor != wrapper.actor:
        # A variable names the function that it wraps.
        return [wrapper, Datum(inner.datum().objects, actor=actor)]
    return [wrapper, *layers(inner, label)]


def _strategies(call: Use) -> list[str]:
    """What the middleware that Passport makes runs: the strategies that it names."""
    names = call.argument(0).items if call.name in AUTHENTICATE else []
    return [by_name(STRATEGIES, spelled(each.template)) for each in names]


def middleware(functions: Iterable[Expression]) -> tuple[Datum, ...]:
    """What runs for these functions and lists of functions, in order."""
    return tuple(
        layer if layer.actor else Datum(layer.objects, actor=_spelling(item))
        for each in functions
        for item in each.items
        for layer in (*layers(item, "middleware"), *_holder(item))
    )


def _holder(function: Expression) -> list[Datum]:
    """One library makes both `auth.required` and `auth.optional`, so what holds each is listed too."""
    call, name = function.made_by, function.id or function.spelling
    is_made = call and call.callee.external and call.method != "bind" and not _wrapped(call)
    return [Datum(function.datum().objects, actor=name)] if name and is_made else []


def label(methods: Iterable[Template], path: Template) -> str:
    """What an inline handler is called."""
    return f"{','.join(map(spelled, methods)).upper()} {spelled(path) or '/'}"


def _spelling(function: Expression) -> str:
    """Middleware that cannot be found is still listed, so that a guarded route never looks open."""
    call = function.made_by
    return (call.callee if call else function).name or UNKNOWN_TEXT


def _wrapped(call: Use) -> Expression | None:
    """The one function that a call is given, perhaps in another wrapper."""
    functions = [
        each
        for each in call.arguments
        if each.is_function or ((inner := each.made_by) and (inner.method == "bind" or _wrapped(inner)))
    ]
    return functions[0] if len(functions) == 1 else None
