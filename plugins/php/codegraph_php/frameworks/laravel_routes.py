"""Laravel's routes. Each file of routes is a router, and the groups around a route are read with it."""

import posixpath
import re
from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, UrlRules, Use, join_path, named, plain, upwards, urls
from codegraph.plugin.findings import (
    ANY_METHOD,
    URL_NAMES,
    Claim,
    Datum,
    Middleware,
    Mount,
    Named,
    Route,
    Router,
    Template,
    merged,
    spelled,
)
from codegraph_php.frameworks.laravel_middleware import EVERYWHERE, middleware
from codegraph_php.frameworks.reading import class_named, method, singular, texts
from codegraph_php.names import dotted

_ROUTERS = ("Route", "Illuminate.Support.Facades.Route", "Illuminate.Routing.Router")
_VERBS = {verb: verb.upper() for verb in ("get", "post", "put", "patch", "delete", "options")}
_WITHOUT_ACTION = {"view": "GET", "redirect": ANY_METHOD, "permanentRedirect": ANY_METHOD}
_VERBS |= {"any": ANY_METHOD, **_WITHOUT_ACTION}
_ACTIONS = {
    "index": ("GET", ""),
    "create": ("GET", "/create"),
    "store": ("POST", ""),
    "show": ("GET", "/{}"),
    "edit": ("GET", "/{}/edit"),
    "update": ("PUT PATCH", "/{}"),
    "destroy": ("DELETE", "/{}"),
}
_FORMS = ("create", "edit")
_APPLICATION = Datum(("laravel",))
_CONTROLLERS = "App.Http.Controllers"


class _Chain:
    """A chain of calls on the router, with the options that it and the groups around it set."""

    def __init__(self, use: Use, calls: list[Use]) -> None:
        self.use = use
        groups = [call for group in use.around if group.method == "group" for call in _leading_to(group)]
        self.calls = [*groups, *calls]

    def option(self, *names: str) -> list[Expression]:
        """What is given to the methods of these names, or under such a key to a group. Outermost first."""
        given = [
            each
            for call in self.calls
            for each in (call.arguments if call.method in names else _keyed(call, names))
        ]
        return [item for each in given for item in each.items]

    def actions(self, key: str, options: Expression) -> list[str]:
        """The names that are given to `only` or `except`, as a method or among some options."""
        return [name for each in (*self.option(key), options.field(key)) for name in texts(each)]

    def path(self, own: Template = ()) -> Template:
        """A path after the prefixes."""
        pieces = [*(each.template for each in self.option("prefix")), own]
        parts = merged([part for piece in pieces for part in ("/", *piece)])
        *start, end = [re.sub("/+", "/", part) if isinstance(part, str) else part for part in parts]
        return (*start, end.rstrip("/")) if isinstance(end, str) else (*start, end)

    def middleware(self, *more: Expression | str) -> tuple[Datum, ...]:
        """Its middleware, then `more`, less what it excludes."""
        excluded = middleware(self.use, self.option("withoutMiddleware"))
        listed = middleware(self.use, [*self.option("middleware"), *more])
        return tuple([each for each in listed if each not in excluded])

    def controller(self, given: Expression | str) -> Expression:
        """A class, or the one that a string names."""
        name = given if isinstance(given, str) else given.text if given.is_text else None
        if name is None and not isinstance(given, str):
            return given
        inner = ".".join([dotted(each or "") for each in (*(n.text for n in self.option("namespace")), name)])
        found = [class_named(self.use, each) for each in (inner, f"{_CONTROLLERS}.{inner}", name or "")]
        return next(filter(None, found), found[0])

    def route(
        self, verbs: list[str], path: Template, owner: Expression, action: str, name: str
    ) -> Iterator[Claim]:
        """A route to a method of a class or, with no `action`, to a closure."""
        full = self.path(path)
        handler = method(owner, action) if action else owner
        datum = Datum(actor=handler.id) if action else handler.datum(f"{verbs[0]} {spelled(full) or '/'}")
        own = _controller_middleware(owner, action) if action else []
        labels = (owner.id, f"{owner.id}.{action}")
        methods = tuple([(verb,) for verb in verbs])
        yield Router(router := _router(self.use.file), root=True)
        yield Route(router, methods, full, datum, self.middleware(*own), once=True, labels=labels)
        route_name = merged([*(part for each in self.option("name", "as") for part in each.template), name])
        if any(route_name) and datum.actor:
            yield Named(URL_NAMES, route_name, datum.actor)


def _keyed(call: Use, names: tuple[str, ...]) -> list[Expression]:
    options = call.argument(0 if call.method == "group" else 1 if call.method in _VERBS else None)
    return [options.field(name) for name in names if not options.is_function]


def _leading_to(call: Use) -> list[Use]:
    """The chain that ends in a call, if it starts at the router."""
    chain = [call]
    while earlier := chain[0].receiver.made_by:
        chain.insert(0, earlier)
    return chain if any(each.name.startswith(named(_ROUTERS, "")) for each in chain) else []


def _router(path: str) -> Datum:
    """A provider, and the file that starts the application, add to the application itself."""
    is_own = path.endswith(("Provider.php", "bootstrap/app.php"))
    return _APPLICATION if is_own else Datum((f"laravel {path}",))


def _mounts(chain: _Chain, files: Expression, prefix: Template = (), *more: str) -> Iterator[Claim]:
    for path in texts(files):
        parent, child = _router(chain.use.file), _router(posixpath.normpath(path))
        if child != _APPLICATION and (chain.calls or more or "routes" in path.lower()):
            yield Router(parent, root=True)
            yield Mount(parent, child, chain.path(prefix), chain.middleware(*more))


def _routing(use: Use) -> Iterator[Claim]:
    calls = [use, *use.sequels]
    chain = _Chain(use, calls)
    for call in calls:
        if call.method == "group":
            yield from _mounts(chain, call.argument(-1, "routes"))
        elif call.method in ("resource", "apiResource"):
            yield from _resource(chain, call)
        elif call.method == "match":
            yield from _route(chain, texts(call.argument(0)), call.argument(1).template, call.argument(2))
        elif call.method == "fallback":
            yield from _route(chain, ["GET"], ("{fallbackPlaceholder}",), call.argument(0))
        elif call.method in _VERBS:
            action = call.argument(None if call.method in _WITHOUT_ACTION else 1, "action")
            yield from _route(chain, [_VERBS[call.method]], call.argument(0, "uri").template, action)


def _route(chain: _Chain, verbs: list[str], path: Template, action: Expression) -> Iterator[Claim]:
    """An action is a closure, `[Class::class, 'method']`, `'Class@method'`, a method's name or a class."""
    action = action.field("uses") or action
    classes = [each for each in action.items if each.is_class]
    owner, _, name = ("".join(texts(action)[-1:])).rpartition("@")
    if classes:
        yield from chain.route(verbs, path, classes[0], name or "__invoke", "")
    elif name:
        shared = chain.option("controller")[-1:]
        controller = chain.controller(owner or (shared[0] if shared else name))
        yield from chain.route(verbs, path, controller, name if owner or shared else "__invoke", "")
    else:
        yield from chain.route(verbs, path, action, "", "")


def _resource(chain: _Chain, call: Use) -> Iterator[Claim]:
    """`photos.comments` has the path `photos/{photo}/comments`."""
    folder, _, name = (call.argument(0).text or "").rpartition("/")
    *outer, last = name.split(".")
    base = "/".join([folder, *(f"{each}/{_parameter(each)}" for each in outer), last])
    only, excepted = (chain.actions(key, call.argument(2)) for key in ("only", "except"))
    is_shallow = any(each.method == "shallow" for each in chain.calls)
    for action, (verbs, tail) in _ACTIONS.items():
        is_offered = action in only if only else call.method == "resource" or action not in _FORMS
        if name and is_offered and action not in excepted:
            start = f"{folder}/{last}" if is_shallow and "{}" in tail else base
            path = start + tail.replace("{}", _parameter(last))
            owner = chain.controller(call.argument(1))
            yield from chain.route(verbs.split(), (path,), owner, action, f"{name}.{action}")


def _parameter(resource: str) -> str:
    return "{" + singular(resource.replace("-", "_")) + "}"


def _controller_middleware(owner: Expression, action: str) -> list[Expression]:
    """What the static method `middleware` lists for an action."""
    found = []
    for item in method(owner, "middleware").returned.items:
        made = item.made_by
        if made is None or made.method != "Middleware":
            found.append(item)
        elif _applies(action, texts(made.argument(1, "only")), texts(made.argument(2, "except"))):
            found += made.argument(0, "middleware").items
    return found


def _applies(action: str, only: list[str], excepted: list[str]) -> bool:
    return (action in only or not only) and action not in excepted


def _in_constructor(use: Use) -> Iterator[Claim]:
    """`$this->middleware('auth')->only('store')`."""
    owner, listed = use.enclosing.owner, tuple(middleware(use, use.argument(0).items))
    only, excepted = (_Chain(use, use.sequels).actions(key, use.argument(1)) for key in ("only", "except"))
    known = [method(owner, plain(field)).name for field in owner.fields]
    actions = [f"{owner.id}.{action}" for action in known if action and _applies(action, only, excepted)]
    for label in actions if only or excepted else [owner.id]:
        yield Middleware(_APPLICATION, listed, ordered=False, rank=1, labels=(label,))


def _required(use: Use) -> Iterator[Claim]:
    yield from _mounts(_Chain(use, []), use.argument(0))


def _configured(use: Use) -> Iterator[Claim]:
    """`Application::configure()->withRouting(...)`."""
    for call in [each for each in use.sequels if each.method == "withRouting"]:
        prefix = call.argument(None, "apiPrefix").template or ("api",)
        yield from _mounts(_Chain(use, []), call.argument(1, "web"), (), "web")
        yield from _mounts(_Chain(use, []), call.argument(2, "api"), prefix, "api")
    yield from _everywhere(use)


def _everywhere(use: Use) -> Iterator[Claim]:
    yield Middleware(_APPLICATION, tuple(middleware(use, [EVERYWHERE])), ordered=False, rank=-1)


def _base_path(use: Use) -> Template:
    projects = use.read("composer.json", len)
    root = next((each for each in upwards(use.file) if join_path(each, "composer.json") in projects), "")
    return merged((f"{root or '.'}/", *use.argument(0).template))


ROUTES = Framework(
    "laravel",
    "php",
    rules={
        **dict.fromkeys(named(_ROUTERS, "*()"), _routing),
        "require": _required,
        "Illuminate.Foundation.Application.configure": _configured,
        "Illuminate.Routing.Controller.middleware": _in_constructor,
    },
    subclasses={"Illuminate.Foundation.Http.Kernel": _everywhere},
    texts={"base_path": _base_path},
    urls=UrlRules({r"/\{[\w:]+\?\}": urls.optional(f"/{urls.PARAMETER}"), r"\{[\w:]+\}": urls.PARAMETER}),
)
