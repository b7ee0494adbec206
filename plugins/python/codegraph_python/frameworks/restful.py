"""Flask-RESTful and Flask-RESTX. An `Api` or a `Namespace` is a router, and a resource a class-based view."""

from collections.abc import Iterable, Iterator

from codegraph.plugin import Expression, Rule, Use, named, under
from codegraph.plugin.findings import Claim, Datum, Mount, Route, Router, Template
from codegraph_python.frameworks.reading import (
    METHODS,
    callees,
    constant_of,
    decorators,
    listed,
    methods_in,
    wrappers,
)

_PACKAGES = ("flask_restful", "flask_restx", "flask_restplus")
_DOCUMENTING = ("doc", "expect", "response", "param", "header", "deprecated", "produces", "hide", "vendor")


def _api(use: Use) -> Iterator[Claim]:
    own, call = use.result.datum(), use.base_call
    yield Router(
        own, call.argument(1 if "restful" in use.name else None, "prefix").template, _decorators(call)
    )
    if parent := call.argument(0, "app"):
        yield Mount(parent.datum(), own)


def _init_app(use: Use) -> Iterator[Mount]:
    yield Mount(use.argument(0, "app").datum(), use.receiver.datum())


def _namespace(use: Use) -> Iterator[Claim]:
    path = use.argument(2, "path").template or ("/", *use.argument(0, "name").template)
    yield Router(use.result.datum(), path, _decorators(use))
    if use.method == "namespace":
        yield Mount(use.receiver.datum(), use.result.datum())


def _add_namespace(use: Use) -> Iterator[Mount]:
    path = use.argument(1, "path")
    yield Mount(use.receiver.datum(), use.argument(0, "ns").datum(), path.template, replaces=bool(path))


def _add_resource(use: Use) -> Iterator[Route]:
    return _routes(use, use.argument(0, "resource"), use.arguments[1:])


def _resource(use: Use, resource: Expression) -> Iterator[Route]:
    return _routes(use, resource, use.arguments)


def _routes(use: Use, resource: Expression, urls: Iterable[Expression]) -> Iterator[Route]:
    """Of each list of decorators, the last is outermost."""
    paths: list[Template] = [item.template for url in urls for item in url.items]
    allowed = [constant_of(each).lower() for each in methods_in(use.argument(None, "methods"))] or METHODS
    shared = resource.field("method_decorators")
    if resource and not resource.is_class:
        # A wrapper registers whatever it is given. One unknown route shows that there are some.
        yield Route(use.receiver.datum(), ((None,),), (None,), Datum())
    for name in [name for name in METHODS if name in allowed and resource.field(name)]:
        handler = resource.field(name)
        for_method = shared.field(name) if shared.fields else shared
        own = [each for each in wrappers(handler) if each.callee.name not in _DOCUMENTING]
        before = (
            *_outermost_first(resource.field("decorators")),
            *_outermost_first(for_method),
            *callees(own),
        )
        yield from (Route(use.receiver.datum(), ((name,),), path, handler.datum(), before) for path in paths)


def _decorators(call: Use) -> tuple[Datum, ...]:
    return _outermost_first(call.argument(None, "decorators"))


def _outermost_first(given: Expression) -> tuple[Datum, ...]:
    return tuple([each.datum() for each in reversed(listed(given))])


_APIS, _NAMESPACES = named(_PACKAGES, "Api"), named(_PACKAGES[1:], "Namespace")

RULES: dict[str, Rule] = {
    **dict.fromkeys(_APIS, _api),
    **dict.fromkeys(_NAMESPACES, _namespace),
    **under(_APIS, {"init_app": _init_app, "namespace": _namespace, "add_namespace": _add_namespace}),
    **under(
        _APIS + _NAMESPACES,
        {"add_resource": _add_resource, **decorators({"resource": _resource, "route": _resource})},
    ),
}
RESULTS = {f"{package}.Api.namespace": f"{package}.Namespace" for package in _PACKAGES[1:]}
