"""Express 4 and 5. An application or router is a stack: middleware runs for what is added after it."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Sink, Use, named
from codegraph.plugin.findings import Claim, Effect, Middleware, Mount, Passed, Route, Router
from codegraph_javascript.frameworks import reading
from codegraph_javascript.frameworks.reading import LANGUAGE, VERBS, members, own_path

_MODULES = ("express", "express-serve-static-core")
_APPLICATIONS = named(_MODULES, "Application", "Express")
_ROUTERS = named(_MODULES, "Router", "IRouter")
_ROUTES = ("express.Route", "express.IRoute")
_STACKS = _APPLICATIONS + _ROUTERS
_VERBS = (*VERBS, "all", "trace", "connect")
_ERROR_HANDLER_PARAMETERS = 4


def _application(use: Use) -> Iterator[Claim]:
    yield Router(use.result.datum(), root=True)


def _router(use: Use) -> Iterator[Claim]:
    yield Router(use.result.datum())


def _verb(use: Use) -> Iterator[Claim]:
    """`router.get(path, ...handlers)`, or `router.route(path).get(...handlers)`."""
    first = use.argument(0)
    if use.tentative:
        if not reading.may_be_router(use.receiver):
            return
        has_path = reading.is_path(first)
        if not (has_path or (use.receiver.made_by and not first.is_text)):
            return
    else:
        has_path = not use.name.startswith(tuple(f"{route}." for route in _ROUTES))
    functions = [item for each in use.arguments[has_path:] for item in each.items]
    if not functions:
        return
    methods = (("ANY" if use.method == "all" else use.method,),)
    paths = [each.template for each in first.items] if has_path else [()]
    router, before = use.receiver.datum(), reading.middleware(functions[:-1])
    shown = paths[0] if has_path and paths else reading.chained_path(use)
    *wrappers, handler = reading.layers(functions[-1], reading.label(methods, shown))
    for path in paths:
        route = Route(router, methods, own_path(path), handler, (*before, *wrappers))
        yield from reading.stacked(route, functions[-1], 2)
    if use.tentative or use.name not in _FLUENT:
        yield Mount(router, use.result.datum(), shares=True)


def _route(use: Use) -> Iterator[Claim]:
    if not use.tentative or reading.is_path(use.argument(0)):
        for path in use.argument(0).items:
            yield Mount(use.receiver.datum(), use.result.datum(), own_path(path.template))


def _use(use: Use) -> Iterator[Claim]:
    """Each function is middleware or a router. Of one that is passed in, only its callers say which."""
    if use.tentative and not reading.may_be_router(use.receiver):
        return
    has_path = len(use.arguments) > 1 and all(map(_is_mount_path, use.argument(0).items))
    prefixes = [own_path(each.template) for each in use.argument(0).items] if has_path else [()]
    router, is_past_router = use.receiver.datum(), False
    for item in (item for each in use.arguments[has_path:] for item in each.items):
        if not item.is_function:
            yield from (Mount(router, item.datum(), prefix, falls_through=True) for prefix in prefixes)
        is_past_router = is_past_router or item.is_a(*_STACKS)
        if not is_past_router and len(item.parameters) != _ERROR_HANDLER_PARAMETERS:
            yield from (Middleware(router, reading.middleware([item]), prefix) for prefix in prefixes)
    yield from reading.chained(use)


def _is_mount_path(first: Expression) -> bool:
    """What may be either counts as a path, so that it shows as unknown."""
    if first.is_text or first.is_a("String", "RegExp") or first.external.startswith("process.env."):
        return True
    return not (first.is_function or first.made_by or first.external)


def _render(use: Use) -> Iterator[Claim]:
    """A response of unknown type counts if it is the second parameter of a function."""
    passed = [each for each in use.receiver.datum().objects if isinstance(each, Passed)]
    if use.argument(0).is_text and (not use.tentative or any(each.position == 1 for each in passed)):
        yield Effect("template", use.argument(0).template)


def _leaves_root(use: Use) -> bool:
    """With a `root`, Express refuses a path outside it."""
    return not any(each.field("root") for each in use.arguments[1:])


# With one argument, an application's `get` reads a setting.
_FLUENT = {
    name: owner
    for owner in _STACKS + _ROUTES
    for name in named([owner], *_VERBS, "use", "param", "set", "enable", "disable", "engine")
    if name not in named(_APPLICATIONS, "get")
}
_RULES = {
    **members(_STACKS + _ROUTES, _VERBS, _verb),
    **members(_STACKS, ["use"], _use),
    **members(_STACKS, ["route"], _route),
    **members(_STACKS, ["param"], reading.parameter_middleware),
    "express.Response.render": _render,
}
_FILES = members(["express.Response"], ("sendFile", "download"), [Sink("path", when=_leaves_root)])

EXPRESS = Framework(
    "express",
    LANGUAGE,
    rules={"express": _application, "express.Router": _router, "express-promise-router": _router, **_RULES},
    tentative=frozenset({*_RULES, *_FILES}),
    results={
        "express": "express.Application",
        "express.Router": "express.Router",
        "express-promise-router": "express.Router",
        "express.RequestHandler(0)": "express.Request",
        "express.RequestHandler(1)": "express.Response",
        "http-errors": "http-errors.HttpError",
        **members(_STACKS, ["route"], "express.Route"),
        **_FLUENT,
    },
    fluent=frozenset(_FLUENT),
    urls=reading.PATH_TO_REGEXP,
    sources={"express.Request": "request"},
    sinks=_FILES,
)
