"""Flask, and Quart, which has the same interface."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Sink, UrlRules, Use, under, urls
from codegraph.plugin.findings import Claim, Datum, Middleware, Mount, Route, Router, Template
from codegraph_python.frameworks import restful
from codegraph_python.frameworks.commands import command
from codegraph_python.frameworks.reading import (
    GET,
    METHODS,
    callees,
    choices,
    constant_of,
    decorators,
    listed,
    methods_in,
    unwrapped,
    wrappers,
)
from codegraph_python.frameworks.route_names import route_name

_SHORTCUTS = METHODS[:5]


def _application(use: Use) -> Iterator[Router]:
    yield Router(use.result.datum(), root=True)


def _blueprint(use: Use) -> Iterator[Router]:
    yield Router(use.result.datum(), use.base_call.argument(5, "url_prefix").template)


def _register(use: Use) -> Iterator[Claim]:
    prefix, parent = use.argument(None, "url_prefix"), use.receiver.datum()
    yield Mount(parent, use.argument(0, "blueprint").datum(), prefix.template, replaces=bool(prefix))
    yield from _served(use)


def _route(use: Use, view: Expression) -> Iterator[Claim]:
    if not use.tentative or use.argument(0, "rule").is_text:
        yield from _routes(use, ((use.method,),) if use.method in _SHORTCUTS else _methods(use), view)


def _url_rule(use: Use) -> Iterator[Claim]:
    if view := use.argument(2, "view_func"):
        yield from _routes(use, _methods(use), view)


def _methods(use: Use) -> tuple[Template, ...]:
    """With none, the view decides. A spread of options may hold some."""
    return methods_in(use.argument(None, "methods")) or ((None,),) * bool(use.argument(None, "*"))


def _routes(use: Use, methods: tuple[Template, ...], view: Expression) -> Iterator[Claim]:
    yield from _endpoint(use, view)
    for path in choices(use.argument(0, "rule")):
        yield from _routes_at(use, path, methods, view)
    yield from _served(use)


def _routes_at(use: Use, path: Template, methods: tuple[Template, ...], view: Expression) -> Iterator[Route]:
    router = use.receiver.datum()
    view, around = unwrapped(view)
    maker = view.made_by
    if maker and maker.callee.name == "as_view":
        for served, handler, before in _class_handlers(maker.receiver, methods):
            yield Route(router, served, path, handler, callees(around) + before)
    else:
        others = [each for each in wrappers(view, use) if not _is_route(each, use)]
        label = f"{constant_of((methods or GET)[0]).upper()} {constant_of(path)}"
        yield Route(router, methods or GET, path, view.datum(label), callees([*around, *others]))


def _endpoint(use: Use, view: Expression) -> Iterator[Claim]:
    inner, blueprint = unwrapped(view)[0], use.receiver.made_by
    own = inner.made_by.argument(0, "name").template if inner.made_by else (inner.name,)
    given = use.argument(1 if use.method == "add_url_rule" else None, "endpoint").template
    prefix = blueprint.argument(0, "name").text if blueprint and use.receiver.is_a(*_BLUEPRINTS) else ""
    return route_name(use, view, given or own, prefix)


def _is_route(decorator: Use, use: Use) -> bool:
    is_on_router = decorator.receiver.datum().objects == use.receiver.datum().objects
    return is_on_router or decorator.name in FLASK.rules


def _class_handlers(
    view: Expression, methods: tuple[Template, ...]
) -> Iterator[tuple[tuple[Template, ...], Datum, tuple[Datum, ...]]]:
    """A `MethodView` has a method for each verb, a `View` one for all. The last decorator is outermost."""
    before = tuple([each.datum() for each in reversed(listed(view.field("decorators")))])
    methods = methods or methods_in(view.field("methods"))
    handlers = {name.upper(): handler for name in METHODS if (handler := view.field(name))}
    for name, handler in handlers.items():
        if not methods or any(constant_of(method).upper() in (name, "") for method in methods):
            yield ((name,),), handler.datum(), before + callees(wrappers(handler))
    if not handlers:
        yield methods or GET, (view.field("dispatch_request") or view).datum(), before


def _served(use: Use) -> Iterator[Router]:
    """An application is served, wherever it was made."""
    if not use.tentative and use.receiver.is_a(*_APPLICATIONS):
        yield Router(use.receiver.datum(), root=True)


def _before(use: Use) -> Iterator[Middleware]:
    function, everywhere = use.argument(0).datum("middleware"), use.method == "before_app_request"
    yield Middleware(use.receiver.datum(), (function,), ordered=False, outermost=everywhere)


_APPLICATIONS = ("flask.Flask", "flask.app.Flask", "quart.Quart")
_BLUEPRINTS = ("flask.Blueprint", "flask.blueprints.Blueprint", "quart.Blueprint")
_ROUTERS = (*_APPLICATIONS, *_BLUEPRINTS, "flask.current_app")
_UPLOADS = ("werkzeug.datastructures.FileStorage", "flask.request.files", "flask.request.files.get()")
_METHODS = {
    **decorators(dict.fromkeys(("route", *_SHORTCUTS), _route)),
    "add_url_rule": _url_rule,
    "register_blueprint": _register,
    "before_request": _before,
    "before_app_request": _before,
}

FLASK = Framework(
    "flask",
    "python",
    modules=("flask", "flask.cli"),
    rules={
        **dict.fromkeys(_APPLICATIONS, _application),
        **dict.fromkeys(_BLUEPRINTS, _blueprint),
        **under(_ROUTERS, _METHODS),
        **restful.RULES,
        **under(
            ("flask.cli.AppGroup", *(f"{router}.cli" for router in _ROUTERS)),
            {"command": command, "group": command},
        ),
    },
    urls=UrlRules(urls.ANGLES, strict_slash=True),
    subclasses=restful.SUBCLASSES,
    results=restful.RESULTS,
    tentative=frozenset(under(["flask.Flask"], _METHODS)),
    sources=dict.fromkeys(("flask.request", "flask.Request", "quart.request"), "request"),
    sinks={
        "flask.send_file": [Sink("path", 0, "path_or_file")],
        **under(_UPLOADS, {"save": [Sink("path", 0, "dst")]}),
    },
    sanitisers=frozenset({"werkzeug.utils.secure_filename", "werkzeug.utils.safe_join", "flask.url_for"}),
)
