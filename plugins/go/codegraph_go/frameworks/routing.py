"""What the routers share: reading a handler through its wrappers, and the claims that follow from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from codegraph.plugin import Expression, Use, named, plain
from codegraph.plugin.findings import (
    Claim,
    Datum,
    Middleware,
    Mount,
    Route,
    Router,
    Template,
    merged,
    spelled,
)
from codegraph_go.frameworks.names import CHI_PATHS, ECHO_PATHS, FIBER_PATHS, GIN_PATHS, GORILLA_PATHS, HTTP

ANY: Template = ("ANY",)

DEFAULT_MUX = f"{HTTP}.DefaultServeMux"
ROUTERS = (
    f"{HTTP}.ServeMux",
    *named(CHI_PATHS, "Mux", "Router"),
    *named(GORILLA_PATHS, "Router"),
    *named(GIN_PATHS, "Engine"),
    *named(ECHO_PATHS, "Echo"),
    *named(FIBER_PATHS, "App"),
)
CONTEXTS = (f"{HTTP}.Request", *named(GIN_PATHS + ECHO_PATHS, "Context"), *named(FIBER_PATHS, "Ctx"))
"""A function whose last parameter is one of these is a handler."""
HANDLERS = (
    f"{HTTP}.Handler",
    *named((HTTP, *GIN_PATHS, *ECHO_PATHS), "HandlerFunc"),
    *named(FIBER_PATHS, "Handler"),
)
_ADAPTERS = {*HANDLERS, *named(GIN_PATHS, "WrapF", "WrapH"), *named(ECHO_PATHS, "WrapHandler")}


class Wrapped(NamedTuple):
    """A handler or router, the middleware around it from the outside in, and what is cut from its paths."""

    inner: Expression
    middleware: tuple[Datum, ...] = ()
    stripped: Template = ()

    @property
    def is_router(self) -> bool:
        return self.inner.is_a(*ROUTERS) or self.inner.external == DEFAULT_MUX


def unwrapped(handler: Expression) -> Wrapped:
    """Look through conversions, calls that take a handler, and functions that return a wrapped router."""
    call = handler.made_by
    if call is None and handler.name == "ServeHTTP" and not handler.is_function:
        return unwrapped(handler.owner) if handler.owner else Wrapped(handler)
    if call is None:
        return Wrapped(handler)
    if call.name in _ADAPTERS:
        return unwrapped(call.argument(0))
    if call.name == f"{HTTP}.StripPrefix":
        rest = unwrapped(call.argument(1))
        return rest._replace(stripped=merged(call.argument(0).template + rest.stripped))
    if serve := handler.field("ServeHTTP"):
        # A struct that wraps a router: `&logging{next: mux}`.
        held = [unwrapped(each) for name in handler.fields if (each := call.argument(None, plain(name)))]
        for rest in [each for each in held if each.is_router][:1]:
            return rest._replace(middleware=(serve.datum(), *rest.middleware))
    given = next(filter(_is_handler, call.arguments), None)
    # A call that makes a router is no wrapper. One that may give back the router that it takes is.
    if given and not (
        handler.is_a(*ROUTERS) and set(handler.datum().objects).isdisjoint(given.datum().objects)
    ):
        rest = unwrapped(given)
        return rest._replace(middleware=(*_wrappers(call), *rest.middleware))
    inside = unwrapped(call.returned)
    return inside if inside.is_router else Wrapped(handler)


def _is_handler(expression: Expression) -> bool:
    if expression.is_a(*HANDLERS, *ROUTERS) or expression.external in (DEFAULT_MUX, *_ADAPTERS):
        return True
    if expression.name == "ServeHTTP":
        return True
    parameters = expression.parameters
    if parameters:
        return parameters[-1].is_a(*CONTEXTS)
    call = expression.made_by
    return bool(expression.field("ServeHTTP")) or (call is not None and _is_outside_wrapper(call))


def _is_outside_wrapper(call: Use) -> bool:
    """A dependency's result has no known type, so only its arguments can tell."""
    return not call.callee.is_function and any(map(_is_handler, call.arguments))


def _wrappers(call: Use) -> tuple[Datum, ...]:
    """The middleware that a call adds: those that it lists, as `chain(h, a, b)` does, or else itself."""
    chain = call.receiver.made_by
    listed = [
        each
        for each in items([*(chain.arguments if chain else ()), *call.arguments])
        if [parameter.is_a(*HANDLERS) for parameter in each.parameters] == [True]
    ]
    return middleware(listed) or (_serving(call.callee).datum(),)


def _serving(handler: Expression) -> Expression:
    return handler if handler.is_function else handler.field("ServeHTTP") or handler


def items(arguments: Iterable[Expression]) -> list[Expression]:
    """The arguments, with each slice replaced by its items."""
    return [item for argument in arguments for item in argument.items]


def middleware(arguments: Iterable[Expression]) -> tuple[Datum, ...]:
    """The middleware that these arguments list."""
    return tuple([_converted(each).datum("middleware") for each in items(arguments)])


def _converted(function: Expression) -> Expression:
    call = function.made_by
    return call.argument(0) if call and call.name in _ADAPTERS else function


def route(
    router: Datum, methods: Sequence[Template], path: Template, handler: Wrapped, before: Sequence[Datum] = ()
) -> Route:
    """A route. With no `methods`, the path may start with one."""
    verbs = methods or ([ANY] if spelled(path).startswith("/") else [])
    words = [",".join(map(spelled, verbs)), spelled(path) or "/"]
    runs = _serving(handler.inner).datum(" ".join(words))
    if runs.actor in HANDLERS:
        # A type says less than the function that registers the handler does.
        runs = Datum(runs.objects)
    return Route(router, tuple(methods), path, runs, (*before, *handler.middleware))


def chained(
    use: Use, methods: Sequence[Template], path: Template, chain: Sequence[Expression]
) -> Iterator[Claim]:
    """A route whose handler is the last of a chain."""
    if listed := items(chain):
        before = middleware(listed[:-1])
        yield route(use.receiver.datum(), methods, path, unwrapped(listed[-1]), before)


def handled(router: Datum, methods: Sequence[Template], path: Template, given: Expression) -> Iterator[Claim]:
    """A `Handle` call. A router that is given to it sees the whole path, but for what is stripped."""
    handler = unwrapped(given)
    if not handler.is_router:
        yield route(router, methods, path, handler)
    if not handler.inner.is_function:
        yield mounted(router, handler, handler.stripped, within=path)


def mounted(parent: Datum, child: Wrapped, prefix: Template, within: Template = ()) -> Mount:
    """A wrapped router under a prefix. It gets only the requests for the pattern `within`."""
    start = spelled(within).split()[-1:]
    is_default = child.inner.external == DEFAULT_MUX
    inner = Datum((DEFAULT_MUX,)) if is_default else child.inner.datum()
    return Mount(parent, inner, prefix, child.middleware, within=tuple([each.rstrip("*") for each in start]))


def application(use: Use) -> Iterator[Claim]:
    """A new router that is an application in its own right."""
    yield Router(use.result.datum(), root=True)


def unserved(use: Use) -> Iterator[Claim]:
    """A new router that may yet be mounted."""
    yield Router(use.result.datum())


def served(use: Use) -> Iterator[Claim]:
    """A router that is asked to serve a request."""
    yield Router(use.receiver.datum(), root=True)


def group(use: Use) -> Iterator[Claim]:
    """`Group(prefix, middleware...)`."""
    prefix, before = use.argument(0).template, middleware(use.arguments[1:])
    yield Mount(use.receiver.datum(), use.result.datum(), prefix, before)


def subrouter(use: Use) -> Iterator[Claim]:
    """`Route(prefix, func(router))`."""
    return nested(use, use.argument(0).template, use.argument(1))


def nested(use: Use, prefix: Template, callback: Expression) -> Iterator[Claim]:
    """A new router that is handed to a callback, and is the call's result too."""
    made = use.result.datum()
    inside = [parameter.datum() for parameter in callback.parameters[:1]]
    for child in inside or [made]:
        yield Mount(use.receiver.datum(), child, prefix)
    yield from [Mount(child, made) for child in inside]


def used(use: Use) -> Iterator[Claim]:
    """`Use(middleware...)`, for the routes that follow."""
    yield Middleware(use.receiver.datum(), middleware(use.arguments))


def own_method(use: Use) -> tuple[Template, ...]:
    """The HTTP method after which a router's method is named."""
    return (ANY if use.method in ("Any", "All") else (use.method.upper(),),)


def methods_in(argument: Expression) -> tuple[Template, ...]:
    """The HTTP methods that a string or a slice names."""
    return tuple([each.template for each in argument.items])


def below(prefix: Template, wildcard: str = "*") -> Template:
    """The path for all that lies under a prefix."""
    return merged((*prefix, wildcard if spelled(prefix).endswith("/") else f"/{wildcard}"))


def without_lone_slash(path: Expression) -> Template:
    """For the frameworks in which a router's "/" is served at its prefix too."""
    return () if path.text == "/" else path.template


def is_plausible(use: Use, position: int = 0) -> bool:
    """Whether a call is on a router, or else at least is given a path at `position`, then a handler."""
    path = use.argument(position)
    return not use.tentative or (
        path.is_text and "/" in spelled(path.template) and _is_handler(use.argument(position + 1))
    )
