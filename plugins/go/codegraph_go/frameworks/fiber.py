"""Fiber. A route's handler is the last of its chain, and middleware counts by prefix for later routes."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, UrlRules, Use, named, under, urls
from codegraph.plugin.findings import Claim, Datum, Middleware, Mount, Route
from codegraph_go.frameworks import routing
from codegraph_go.frameworks.names import FIBER_PATHS, VERBS, typed

_APP, _CONTEXT = named(FIBER_PATHS, "App"), named(FIBER_PATHS, "Ctx")
_TYPES = ("App", "Group", "Router")
_VERBS = (*VERBS, "All")
_REQUEST_DATA = (
    "Params AllParams Query Queries FormValue FormFile MultipartForm Get GetReqHeaders Cookies Body BodyRaw"
    " Path OriginalURL Hostname BodyParser QueryParser ParamsParser ReqHeaderParser CookieParser Bind"
)


def _verb(use: Use) -> Iterator[Claim]:
    path = routing.without_lone_slash(use.argument(0))
    return routing.chained(use, routing.own_method(use), path, use.arguments[1:])


def _add(use: Use) -> Iterator[Claim]:
    path = routing.without_lone_slash(use.argument(1))
    return routing.chained(use, routing.methods_in(use.argument(0)), path, use.arguments[2:])


def _static(use: Use) -> Iterator[Claim]:
    path = routing.below(use.argument(0).template)
    yield Route(use.receiver.datum(), (("GET",),), path, Datum(actor=use.name))


def _use(use: Use) -> Iterator[Claim]:
    """`Use` takes prefixes, handlers and, from version 3, an application to mount."""
    router, given = use.receiver.datum(), routing.items(use.arguments)
    prefixes = [each for each in given if each.is_text or each.is_a("builtin.string")]
    applications = [each for each in given if each.is_a(*_APP)]
    handlers = routing.middleware([each for each in given if each not in prefixes + applications])
    for prefix in [each.template for each in prefixes] or [()]:
        yield Middleware(router, handlers, prefix)
        yield from [Mount(router, each.datum(), prefix) for each in applications]


def _group(use: Use) -> Iterator[Claim]:
    """A group's handlers run for every later route under its prefix, in the group or not."""
    router, prefix = use.receiver.datum(), use.argument(0).template
    yield Middleware(router, routing.middleware(use.arguments[1:]), prefix)
    yield Mount(router, use.result.datum(), prefix)


def _mount(use: Use) -> Iterator[Claim]:
    yield Mount(use.receiver.datum(), use.argument(1).datum(), use.argument(0).template)


FIBER = Framework(
    "fiber",
    "go",
    FIBER_PATHS,
    rules={
        **under(FIBER_PATHS, {"New": routing.application}),
        **under(
            named(FIBER_PATHS, *_TYPES),
            {
                " ".join(_VERBS): _verb,
                "Add": _add,
                "Static": _static,
                "Use": _use,
                "Group": _group,
                "Route": routing.subrouter,
                "Mount": _mount,
            },
        ),
    },
    fluent=frozenset(named(named(FIBER_PATHS, *_TYPES), *_VERBS, "Add", "Use", "Name")),
    urls=UrlRules({r"\\:": ":", r":\w+<[^<>]*>": urls.CONSTRAINED, **urls.COLONS}, first_match=True),
    results=typed(
        FIBER_PATHS,
        {"New": "App", " ".join(named(_TYPES, *_VERBS, "Add", "Use", "Group", "Route", "Name")): "Router"},
    ),
    types=frozenset(named(FIBER_PATHS, "App", "Ctx", "Handler")),
    sources=under(_CONTEXT, {_REQUEST_DATA: "request"}),
    sinks=under(_CONTEXT, {"SendFile Download": [Sink("path")], "SaveFile": [Sink("path", 1)]}),
)
