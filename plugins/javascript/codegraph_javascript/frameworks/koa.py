"""Koa, with @koa/router or koa-router. A router's own middleware runs only for its own routes."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Use, named
from codegraph.plugin.findings import Claim, Middleware, Mount, Route, Router
from codegraph_javascript.frameworks import reading
from codegraph_javascript.frameworks.reading import LANGUAGE, PATH_TO_REGEXP, VERBS, members, own_path

_APPLICATION = "koa"
_ROUTERS = ("@koa/router", "@koa/router.Router", "koa-router")
_VERBS = (*VERBS, "del", "all")
_METHODS = {"all": "ANY", "del": "DELETE"}


def _application(use: Use) -> Iterator[Claim]:
    yield Router(use.result.datum(), root=True)


def _router(use: Use) -> Iterator[Claim]:
    yield Router(use.result.datum(), own_path(use.argument(0).field("prefix").template))


def _prefix(use: Use) -> Iterator[Claim]:
    yield Router(use.receiver.datum(), own_path(use.argument(0).template))


def _verb(use: Use) -> Iterator[Claim]:
    """`get(path, ...handlers)`, perhaps with a name first."""
    paths, *given = use.arguments[len(use.arguments) > 2 and use.argument(1).is_text :] or [use.argument(0)]
    functions = [item for each in given for item in each.items]
    if not functions or (
        use.tentative and not (reading.is_path(paths) and reading.may_be_router(use.receiver))
    ):
        return
    methods = ((_METHODS.get(use.method, use.method),),)
    *wrappers, handler = reading.layers(
        functions[-1], reading.label(methods, paths.items[0].template if paths.items else ())
    )
    for path in paths.items:
        before = (*reading.middleware(functions[:-1]), *wrappers)
        yield from reading.stacked(
            Route(use.receiver.datum(), methods, own_path(path.template), handler, before), functions[-1], 1
        )


def _use(use: Use) -> Iterator[Claim]:
    has_path = len(use.arguments) > 1 and all(each.is_text for each in use.argument(0).items)
    prefixes = [own_path(each.template) for each in use.argument(0).items] if has_path else [()]
    router = use.receiver.datum()
    for item in (item for each in use.arguments[has_path:] for item in each.items):
        call = item.made_by
        if call and call.name == "koa-mount":
            yield Mount(router, call.argument(-1).datum(), own_path(call.argument(-2).template))
        elif call and call.method == "allowedMethods":
            continue
        else:
            # Of what is passed in, only the callers say whether it is a router.
            yield from (Mount(router, item.datum(), prefix) for prefix in prefixes if not item.is_function)
            yield from (Middleware(router, reading.middleware([item]), prefix) for prefix in prefixes)


_RULES = {
    **members(_ROUTERS, _VERBS, _verb),
    **members((*_ROUTERS, _APPLICATION), ["use"], _use),
    **members(_ROUTERS, ["prefix"], _prefix),
    **members(_ROUTERS, ["param"], reading.parameter_middleware),
}
_FLUENT = {name: name.rpartition(".")[0] for name in (*_RULES, *named(_ROUTERS, "routes", "middleware"))}

KOA = Framework(
    "koa",
    LANGUAGE,
    rules={_APPLICATION: _application, **dict.fromkeys(_ROUTERS, _router), **_RULES},
    tentative=frozenset(named(_ROUTERS[:1], *_VERBS)),
    results={**{name: name for name in _ROUTERS}, **_FLUENT},
    fluent=frozenset(_FLUENT),
    urls=PATH_TO_REGEXP,
    sources=dict.fromkeys(
        ("koa.Context", "koa.ParameterizedContext", "@koa/router.RouterContext"), "request"
    ),
)
