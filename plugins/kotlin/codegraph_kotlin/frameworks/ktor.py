"""Ktor's routing, authentication and client.

Inside `route("/a") { }`, `this` is traced to the result of that call. So each block is a router, which is
mounted on the one around it. `fun Route.users()` gets its router from its callers.
"""

from collections.abc import Iterator

from codegraph.plugin import (
    MAX_PLACEHOLDER_DEPTH,
    Expression,
    Framework,
    Sink,
    UrlRules,
    Use,
    named,
    packaged_stubs,
    plain,
    under,
    urls,
)
from codegraph.plugin.findings import (
    ANY_METHOD,
    Claim,
    Datum,
    Effect,
    Middleware,
    Mount,
    Route,
    Router,
    Template,
    spelled,
)
from codegraph_java.frameworks.annotations import find, joined
from codegraph_kotlin.modules import STUBS

_SERVER = "io.ktor.server"
_ROUTING = f"{_SERVER}.routing"
_RESOURCE = "io.ktor.resources.Resource"
_VERBS = ("get", "post", "put", "patch", "delete", "head", "options")
_BLOCKS = ("route", "method", "accept", "contentType", "header", "host", "port", "param", "optionalParam")


def _router(use: Use) -> tuple[Datum, list[Claim]]:
    """The router that a call is made on. A block given to a function of ours is mounted behind it."""
    maker = use.receiver.made_by
    if maker is None or not maker.callee.is_function or not maker.argument(-1).is_function:
        return use.receiver.datum(), []
    (parent, mounts), block = _router(maker), maker.argument(-1).datum()
    # What it returns tells where it puts the block. If it returns nothing, that is not known.
    inner, start = maker.returned.made_by, maker.receiver.datum().objects
    prefix: Template = () if inner else (None,)
    guards: tuple[Datum, ...] = ()
    while inner and not inner.callee.is_function and inner.result.datum().objects != start:
        prefix, guards, inner = (
            joined(_path(inner), prefix),
            (*_guards(inner), *guards),
            inner.receiver.made_by,
        )
    return block, [*mounts, Mount(parent, block, prefix, (maker.callee.datum(), *guards))]


def _guards(use: Use) -> tuple[Datum, ...]:
    is_required = use.method == "authenticate" and use.argument(None, "optional").text != "true"
    return (Datum(actor=use.name),) if is_required or use.method == "rateLimit" else ()


def _path(use: Use) -> Template:
    given = use.argument(0, "path")
    return (
        given.template
        if use.method in ("route", "webSocket", "sse", *_VERBS) and not given.is_function
        else ()
    )


def _routing(use: Use) -> Iterator[Claim]:
    yield Router(use.result.datum(), root=True)


def _block(use: Use) -> Iterator[Claim]:
    parent, mounts = _router(use)
    yield from (*mounts, Mount(parent, use.result.datum(), _path(use), _guards(use)))


def _handler(use: Use) -> Iterator[Claim]:
    (router, mounts), handler = _router(use), use.argument(-1, "body", "handler")
    verb = "GET" if use.method in ("webSocket", "sse") else use.method.upper()
    verbs = _selected(use.receiver) if use.method == "handle" else [verb]
    resources = [each for parameter in handler.parameters for each in parameter.classes]
    path = joined(_path(use), _resource_path(resources[0]) if resources else ())
    runs = handler.datum(f"{','.join(verbs)} {spelled(path)}".strip())
    yield from (*mounts, Route(router, tuple([(each,) for each in verbs]), path, runs))


def _selected(router: Expression) -> list[str]:
    """The methods of the `method(Get) { }` or `route("/", Get) { }` around a handler."""
    while call := router.made_by:
        given = call.argument({"method": 0, "route": 1}.get(call.method), "method")
        if given and not given.is_function:
            names = [each.name.lower() for each in given.branches]
            return [name.upper() for name in names] if names and set(names) <= {*_VERBS} else [ANY_METHOD]
        router = call.receiver
    return [ANY_METHOD]


def _resource_path(resource: Expression, depth: int = 0) -> Template:
    """A resource lies below the one that it has as a property."""
    own = find([resource], [_RESOURCE])
    if own is None or depth > MAX_PLACEHOLDER_DEPTH:
        return ()
    fields = [
        each
        for name in resource.own_fields
        if name == plain(name)
        for each in resource.field(name).type.classes
    ]
    above = next(filter(None, (_resource_path(each, depth + 1) for each in fields)), ())
    return joined(above, own.argument(None, "value", "path").template)


def _install(use: Use) -> Iterator[Claim]:
    """A plugin or an interceptor of a route runs for all below it, wherever in the block it stands."""
    if use.receiver.is_a(f"{_ROUTING}.Route"):
        router, mounts = _router(use)
        given = use.argument(0 if use.method == "install" else -1)
        yield from (
            *mounts,
            Middleware(
                router, (Datum(actor=given.id) if given.id else given.datum("interceptor"),), ordered=False
            ),
        )


def _request(use: Use) -> Iterator[Claim]:
    url = use.argument(0, "urlString")
    for text in [(None,)] if url.is_function else url.templates:
        yield Effect("request", text, (use.method.upper(),))


KTOR = Framework(
    "ktor",
    "kotlin",
    modules=("io.ktor",),
    stubs=packaged_stubs(__package__, STUBS),
    rules={
        f"{_ROUTING}.routing": _routing,
        f"{_SERVER}.testing.ApplicationTestBuilder.routing": _routing,
        **dict.fromkeys(named([_ROUTING], *_BLOCKS, "Route.createChild"), _block),
        **dict.fromkeys(named([_SERVER], "auth.authenticate", "plugins.ratelimit.rateLimit"), _block),
        **dict.fromkeys(named([_ROUTING, f"{_SERVER}.resources"], *_VERBS), _handler),
        **dict.fromkeys(named([_SERVER], "routing.Route.handle", "websocket.webSocket", "sse.sse"), _handler),
        **dict.fromkeys(
            named(
                [_SERVER],
                "application.install",
                "routing.Route.install",
                "routing.Route.intercept",
                "routing.intercept",
            ),
            _install,
        ),
        **dict.fromkeys(named(["io.ktor.client.request"], *_VERBS), _request),
    },
    types=frozenset({_RESOURCE}),
    urls=UrlRules({r"/\{\w+\?\}": urls.optional(f"/{urls.PARAMETER}"), **urls.BRACES, r"\*": urls.PARAMETER}),
    sources={
        **under(
            named([_SERVER], "application.ApplicationCall", "routing.RoutingCall"),
            {"parameters pathParameters queryParameters request": "request"},
        ),
        **under([f"{_SERVER}.request"], {"receive receiveText receiveParameters receiveNullable": "request"}),
    },
    sinks=under(["io.ktor.client.request"], {" ".join(_VERBS): [Sink("url")]}),
)
