"""FastAPI. A route's middleware is the application's, then its dependencies as they are solved."""

from collections.abc import Iterable, Iterator

from codegraph.plugin import Expression, Framework, Sink, UrlRules, Use, under, urls
from codegraph.plugin.findings import Claim, Datum, Middleware, Mount, Route, Router
from codegraph_python.frameworks.reading import (
    ANY,
    GET,
    METHODS,
    callees,
    constant_of,
    decorators,
    listed,
    methods_in,
    wrappers,
)
from codegraph_python.frameworks.route_names import route_name

_DEPENDS = ("fastapi.Depends", "fastapi.Security", "fastapi.params.Depends", "fastapi.params.Security")
_BEFORE_DEPENDENCIES = -1


def _application(use: Use) -> Iterator[Claim]:
    call = use.base_call
    yield Router(use.result.datum(), (), _declared(call), root=True)
    if stack := [item.made_by for item in listed(call.argument(None, "middleware"))]:
        classes = tuple([each.argument(0).datum() if each else Datum() for each in stack])
        yield Middleware(use.result.datum(), classes, ordered=False, rank=_BEFORE_DEPENDENCIES)


def _router(use: Use) -> Iterator[Router]:
    call = use.base_call
    yield Router(use.result.datum(), call.argument(None, "prefix").template, _declared(call))


def _include(use: Use) -> Iterator[Claim]:
    child, prefix = use.argument(0, "router").datum(), use.argument(None, "prefix").template
    yield Mount(use.receiver.datum(), child, prefix, _declared(use))
    yield from _served(use)


def _mount(use: Use) -> Iterator[Claim]:
    parent, path, child = use.receiver.datum(), use.argument(0, "path").template, use.argument(1, "app")
    path = (*path[:-1], path[-1].rstrip("/")) if path and isinstance(path[-1], str) else path
    if child.external and not child.is_a(*_APPLICATIONS, *_ROUTERS):
        yield Route(parent, ANY, (*path, "/{path:path}"), child.datum())
    else:
        yield Mount(parent, child.datum(), path, inherits=False)


def _route(use: Use, endpoint: Expression) -> Iterator[Claim]:
    path = use.argument(0, "path")
    if use.tentative and not path.is_text:
        return
    methods = methods_in(use.argument(None, "methods")) or GET
    if use.method in METHODS or "websocket" in use.method:
        methods = ((use.method if use.method in METHODS else "WEBSOCKET",),)
    router = use.receiver.datum()
    others = [
        each
        for each in wrappers(endpoint, use)
        if each.name not in FASTAPI.rules and each.receiver.datum().objects != router.objects
    ]
    handler = endpoint.datum(f"{constant_of(methods[0]).upper()} {constant_of(path.template)}")
    before = (*_declared(use), *_solved([*_of_controller(endpoint), *_requested(endpoint)]), *callees(others))
    yield Route(router, methods, path.template, handler, before, once=True)
    yield from route_name(use, endpoint, use.argument(None, "name").template or (endpoint.name,))
    yield from _served(use)


def _added_route(use: Use) -> Iterator[Claim]:
    return _route(use, use.argument(1, "endpoint"))


def _served(use: Use) -> Iterator[Router]:
    """An application is served, wherever it was made."""
    if not use.tentative and use.receiver.is_a(*_APPLICATIONS):
        yield Router(use.receiver.datum(), root=True)


def _middleware(use: Use, function: Expression) -> Iterator[Middleware]:
    """Each wraps those that were added before it."""
    added = (function.datum("middleware"),)
    yield Middleware(use.receiver.datum(), added, ordered=False, rank=_BEFORE_DEPENDENCIES, reverse=True)


def _added_middleware(use: Use) -> Iterator[Middleware]:
    return _middleware(use, use.argument(None, "dispatch") or use.argument(0, "middleware_class"))


def _declared(use: Use) -> tuple[Datum, ...]:
    """An item that is not seen to be a `Depends` is a guard that is not known."""
    markers = [item.made_by for item in listed(use.argument(None, "dependencies"))]
    markers = [
        marker if not marker or marker.name in _DEPENDS else marker.returned.made_by for marker in markers
    ]
    known = [marker.argument(0, "dependency") for marker in markers if marker and marker.name in _DEPENDS]
    return _solved(known) + (Datum(),) * (len(known) < len(markers))


def _of_controller(endpoint: Expression) -> Iterator[Expression]:
    """A decorator such as `cbv` makes a method's `self` a dependency, with one more for each marked field."""
    controller = endpoint.owner
    if controller.decorators:
        yield from _requested(controller)
        for field in map(controller.field, _inherited_first(controller)):
            for marker in (field.made_by, *field.type.decorators):
                if marker and marker.name in _DEPENDS:
                    yield marker.argument(0, "dependency") or field.type


def _inherited_first(class_: Expression) -> dict[str, None]:
    return dict.fromkeys(
        [*(name for base in class_.bases[::-1] for name in _inherited_first(base)), *class_.fields]
    )


def _solved(dependencies: Iterable[Expression]) -> tuple[Datum, ...]:
    """Each dependency once, after those that it depends on."""
    solved: list[Datum] = []
    seen: set[Datum] = set()

    def solve(dependency: Expression) -> None:
        datum = dependency.datum("dependency")
        if datum not in seen:
            seen.add(datum)
            for inner in _requested(dependency):
                solve(inner)
            solved.append(datum)

    for dependency in dependencies:
        solve(dependency)
    return tuple(solved)


def _requested(callable_: Expression) -> Iterator[Expression]:
    """What the parameters of a function, class or callable object depend on. `Depends()` means the type."""
    if not callable_.is_function:
        callable_ = callable_.field("__init__" if callable_.is_class else "__call__")
    for parameter in callable_.parameters:
        for marker in (*parameter.type.decorators, *parameter.decorators, parameter.default.made_by):
            if marker and marker.name in _DEPENDS:
                yield marker.argument(0, "dependency") or parameter.type


_APPLICATIONS = ("fastapi.FastAPI", "fastapi.applications.FastAPI")
_ROUTERS = ("fastapi.APIRouter", "fastapi.routing.APIRouter")
_METHODS = {
    **decorators(dict.fromkeys((*METHODS, "api_route", "route", "websocket", "websocket_route"), _route)),
    **dict.fromkeys(("add_api_route", "add_route", "add_api_websocket_route"), _added_route),
    **decorators({"middleware": _middleware}),
    "add_middleware": _added_middleware,
    "include_router": _include,
    "mount": _mount,
}
_REQUESTS = (
    *("fastapi.Request", "fastapi.requests.Request", "starlette.requests.Request"),
    *("fastapi.WebSocket", "fastapi.UploadFile"),
)

FASTAPI = Framework(
    "fastapi",
    "python",
    modules=("fastapi",),
    rules={
        **dict.fromkeys(_APPLICATIONS, _application),
        **dict.fromkeys(_ROUTERS, _router),
        **under((*_APPLICATIONS, *_ROUTERS, "fastapi.FastAPI.router"), _METHODS),
    },
    urls=UrlRules(urls.BRACES, first_match=True, joins_as_text=True, strict_slash=True),
    tentative=frozenset(under(["fastapi.FastAPI"], _METHODS)),
    types=frozenset(_DEPENDS),
    sources=dict.fromkeys(_REQUESTS, "request"),
    sinks=under(["fastapi.responses", "starlette.responses"], {"FileResponse": [Sink("path", 0, "path")]}),
)
