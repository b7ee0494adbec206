"""Flask-RESTful and Flask-RESTX. An `Api` or a `Namespace` is a router, and a resource a class-based view."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec.structs import replace

from codegraph.plugin import Expression, Rule, Use, named, under
from codegraph.plugin.findings import Claim, Datum, Mount, Passed, Route, Router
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


def _add_resource(use: Use) -> Iterator[Claim]:
    return _registered(use, use.argument(0, "resource"), use.arguments[1:])


def _resource(use: Use, resource: Expression) -> Iterator[Claim]:
    return _registered(use, resource, use.arguments)


def _registered(use: Use, resource: Expression, urls: Iterable[Expression]) -> Iterator[Claim]:
    items = [item for url in urls if not url.is_a("builtins.dict") for item in url.items]  # Not `**options`.
    paths = [path for item in items for path in item.templates or [item.template]]
    allowed = [constant_of(each).lower() for each in methods_in(use.argument(None, "methods"))]
    api = use.receiver.datum()
    if use.enclosing.owner.is_a(*_APIS, *_NAMESPACES) and use.enclosing.name != "__init__":
        api = Datum((Passed(use.enclosing.id, -1),))
    if resource.is_class:
        routes = [each for each in _methods(resource) if not allowed or each.labels[0] in allowed]
        for route, path in product(routes, paths):
            yield replace(route, router=api, path=path, if_mounted=False)
    elif resource:
        # A wrapper's callers say which class it mounts. Where they do not, one unknown route shows the gap.
        given = Datum(resource.datum().objects)
        yield from (Mount(api, given, path, label=name) for path, name in product(paths, allowed or [""]))
        yield Route(api, ((None,),), (None,), given)


def _methods(resource: Expression) -> Iterator[Route]:
    """The routes of a class, for whatever mounts it. Of each list of decorators, the last is outermost."""
    shared = resource.field("method_decorators")
    for name in filter(resource.field, METHODS):
        handler = resource.field(name)
        for_method = shared.field(name) if shared.fields else shared
        own = [each for each in wrappers(handler) if each.callee.name not in _DOCUMENTING]
        before = (
            *_outermost_first(resource.field("decorators")),
            *_outermost_first(for_method),
            *callees(own),
        )
        yield Route(
            resource.datum(), ((name,),), (), handler.datum(), before, labels=(name,), if_mounted=True
        )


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
SUBCLASSES: dict[str, Rule] = dict.fromkeys(named(_PACKAGES, "Resource"), lambda use: _methods(use.subject))
RESULTS = {f"{package}.Api.namespace": f"{package}.Namespace" for package in _PACKAGES[1:]}
