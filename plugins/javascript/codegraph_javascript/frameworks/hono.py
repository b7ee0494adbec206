"""Hono. As in Express, the first handler that answers wins, and middleware runs for what is added later."""

from collections.abc import Iterator, Sequence

from codegraph.plugin import Expression, Framework, Use, named, urls
from codegraph.plugin.findings import Claim, Effect, Middleware, Mount, Route, Router, Template
from codegraph_javascript.frameworks import reading
from codegraph_javascript.frameworks.reading import LANGUAGE, VERBS, members, own_path

_APPLICATIONS = ("hono.Hono", "hono/tiny.Hono", "hono/quick.Hono", "@hono/zod-openapi.OpenAPIHono")


def _application(use: Use) -> Iterator[Claim]:
    yield Router(use.result.datum(), root=True)


def _verb(use: Use) -> Iterator[Claim]:
    """With no path, as in `get("/a", f).post(g)`, it is that of the call before."""
    has_path = not reading.is_handler(use.argument(0))
    path = use.argument(0).template if has_path else _last_path(use)
    yield from _add(use, [("ANY" if use.method == "all" else use.method,)], path, use.arguments[has_path:])


def _last_path(use: Use) -> Template:
    path: Template = ()
    for call in made.sequels if (made := use.receiver.made_by) else ():
        if call.result.datum().objects == use.result.datum().objects:
            break
        path = call.argument(0).template if call.argument(0).is_text else path
    return path


def _on(use: Use) -> Iterator[Claim]:
    for path in use.argument(1).items:
        yield from _add(
            use, [each.template for each in use.argument(0).items], path.template, use.arguments[2:]
        )


def _openapi(use: Use) -> Iterator[Claim]:
    route = made.argument(0) if (made := use.argument(0).made_by) else use.argument(0)
    functions = [route.field("middleware"), use.argument(1)]
    yield from _add(use, [route.field("method").template], route.field("path").template, functions)


def _add(use: Use, methods: Sequence[Template], path: Template, given: list[Expression]) -> Iterator[Claim]:
    if functions := [item for each in given for item in each.items]:
        *wrappers, handler = reading.layers(functions[-1], reading.label(methods, path))
        router, before = use.receiver.datum(), (*reading.middleware(functions[:-1]), *wrappers)
        yield from reading.stacked(
            Route(router, tuple(methods), own_path(path), handler, before), functions[-1], 1
        )


def _use(use: Use) -> Iterator[Claim]:
    has_path = len(use.arguments) > 1 and not reading.is_handler(use.argument(0))
    patterns = (use.argument(0).template,) * has_path
    yield Middleware(use.receiver.datum(), reading.middleware(use.arguments[has_path:]), patterns=patterns)


def _route(use: Use) -> Iterator[Claim]:
    prefix = own_path(use.argument(0).template)
    yield Mount(use.receiver.datum(), use.argument(1).datum(), prefix, falls_through=True)


def _base_path(use: Use) -> Iterator[Claim]:
    yield Mount(use.receiver.datum(), use.result.datum(), own_path(use.argument(0).template))


def _request(use: Use) -> Iterator[Claim]:
    yield Effect("request", use.argument(0).template, use.argument(1).option("method", "GET"))


_CHAINED = {
    **dict.fromkeys((*VERBS, "all"), _verb),
    "on": _on,
    "openapi": _openapi,
    "use": _use,
    "route": _route,
}
_RULES = _CHAINED | {"basePath": _base_path, "request": _request}
_FLUENT = {
    name: owner for owner in _APPLICATIONS for name in named([owner], *_CHAINED, "onError", "notFound")
}

HONO = Framework(
    "hono",
    LANGUAGE,
    rules={
        **dict.fromkeys(_APPLICATIONS, _application),
        **{name: rule for method, rule in _RULES.items() for name in named(_APPLICATIONS, method)},
    },
    results=_FLUENT | members(_APPLICATIONS, ["basePath"], _APPLICATIONS[0]),
    fluent=frozenset(_FLUENT),
    urls=urls.UrlRules(
        {
            r":\w+\{\.[*+]\}": urls.PARAMETER + urls.REST,
            r":\w+\{(?:\[0-9\]|\\d)\+\}": urls.NUMBER,
            r":\w+\{(?:[^{}]|\{[^{}]*\})*\}": urls.CONSTRAINED,
            r"\*(?=/)": urls.PARAMETER,
            r"\{\w+\}": urls.PARAMETER,
            **urls.COLONS,
        },
        first_match=True,
        strict_slash=True,
    ),
    sources={"hono.Context.req": "request"},
)
