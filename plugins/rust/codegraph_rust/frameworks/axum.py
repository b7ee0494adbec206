"""axum. A layer wraps only what is there already, so `layer` makes a new router around its receiver."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, UrlRules, Use, named, under, urls
from codegraph.plugin.findings import ANY_METHOD, Claim, Datum, Mount, Route, Router, Template, spelled
from codegraph_rust.frameworks.common import VERBS, chain, extractors, stub, wrapped

_ROUTER = ["axum.Router"]
_LAYERS = ("layer", "route_layer")


def _layers(layer: Expression) -> list[Datum]:
    """What a layer runs, in order. In a `ServiceBuilder` or a tuple, the first is the outermost."""
    built = [use.argument(0) for use in chain(layer) if use.method in ("layer", "option_layer")]
    return [wrapped(item) for each in built[::-1] or [layer] for item in each.items]


def _routes(router: Expression, path: Template, methods: Expression) -> Iterator[Claim]:
    around: list[Datum] = []
    for use in chain(methods):
        verb = use.method.removesuffix("_service")
        if verb in _LAYERS:
            around += _layers(use.argument(0))
        elif verb in (*VERBS, "any", "on"):
            handler = use.argument(-1)
            method = (use.argument(0).name if verb == "on" else verb).upper() or ANY_METHOD
            middleware = (*around, *extractors(handler))
            yield Route(
                router.datum(), ((method,),), path, handler.datum(f"{method} {spelled(path)}"), middleware
            )


def _route(use: Use) -> Iterator[Claim]:
    """Under a prefix, `/` is the prefix itself."""
    path = use.argument(0)
    yield from _routes(use.receiver, () if path.text == "/" else path.template, use.argument(1))


def _service(use: Use) -> Iterator[Claim]:
    path, service = use.argument(0).template, use.argument(1)
    if service.is_a(*_ROUTER):
        yield Mount(use.receiver.datum(), service.datum(), path)
        return
    path += ("/{*rest}",) * (use.method == "nest_service")
    routes = list(_routes(use.receiver, path, service))
    yield from routes or [Route(use.receiver.datum(), ((ANY_METHOD,),), path, service.datum())]


def _nest(use: Use) -> Iterator[Claim]:
    prefix = use.argument(0).template if use.method == "nest" else ()
    yield Mount(use.receiver.datum(), use.argument(-1).datum(), prefix)


def _layer(use: Use) -> Iterator[Claim]:
    yield Router(use.result.datum())
    yield Mount(use.result.datum(), use.receiver.datum(), (), tuple(_layers(use.argument(0))))


def _new(use: Use) -> Iterator[Claim]:
    yield Router(use.result.datum())


def _served(use: Use) -> Iterator[Claim]:
    yield Router((use.argument(1) if use.method == "serve" else use.receiver).datum(), root=True)


AXUM = Framework(
    "axum",
    "rust",
    ("axum",),
    rules={
        "axum.serve": _served,
        **under(
            _ROUTER,
            {
                "new default": _new,
                "route": _route,
                "route_service nest_service": _service,
                "nest merge": _nest,
                " ".join(_LAYERS): _layer,
                "into_make_service into_make_service_with_connect_info": _served,
            },
        ),
    },
    fluent=frozenset(
        named(_ROUTER, "route", "route_service", "nest", "nest_service", "merge", "with_state")
        + named(_ROUTER, "fallback", "fallback_service", "method_not_allowed_fallback")
    ),
    stubs=stub("axum"),
    urls=UrlRules({**urls.BRACES, r":\w+": urls.PARAMETER, r"\*\w+": urls.REST}, strict_slash=True),
    sources=under(["axum.extract"], {"Form Json Path Query RawQuery Multipart": "request"}),
)
