"""MVC controllers, with attribute routes and conventional ones, and the views that they render."""

import re
from collections.abc import Iterator
from itertools import product

from codegraph.plugin import Expression, Use, named, urls
from codegraph.plugin.findings import ANY_METHOD, Claim, Effect, Middleware, Route, spelled
from codegraph_csharp.frameworks import aspnet
from codegraph_csharp.frameworks.aspnet import AUTHORIZE, AUTHORIZING, MVC, application, served
from codegraph_csharp.frameworks.attributes import attributes, find, hierarchy, methods_named, public_methods

_BASE = f"{MVC}.ControllerBase"
_VERBS = attributes(
    MVC, *[f"Http{each}" for each in ("Get", "Post", "Put", "Patch", "Delete", "Head", "Options")]
)
_ROUTE, _ACCEPT, _AREA, _ACTION_NAME, _NON_ACTION = _OTHERS = attributes(
    MVC, "Route", "AcceptVerbs", "Area", "ActionName", "NonAction"
)
_HOOKS = ("OnActionExecutionAsync", "OnActionExecuting", "OnActionExecuted", "Dispose")
_DEFAULT_PATTERN = "{controller=Home}/{action=Index}/{id?}"
_PATTERN = re.compile(r'\bMap(?:Area)?(?:Controller)?Route\([^;]*?"([^"]*\{controller[^"]*\{action[^"]*)"')
_SLUGS = re.compile(r"\bRouteTokenTransformerConvention\(\s*new \w*(Slug|Kebab)")
_TOKEN = re.compile(
    r"\{(controller|action|area)(?::[^{}=]*)?(?:=(\w+))?\}|\[(controller|action|area)\]", re.I
)


def _attribute(use: Use) -> Iterator[Claim]:
    """An action's routes are cited at its first routing attribute, or in its controller if it has none."""
    action = use.subject
    first = find([action], *_VERBS, _ROUTE, _ACCEPT)[:1] if action.is_function else []
    if first and first[0].result.datum() == use.result.datum():
        yield from _routes(use, hierarchy(action.owner), action)


def _controller(use: Use) -> Iterator[Claim]:
    types = hierarchy(use.subject)
    for action in public_methods(use.subject):
        is_own = action.owner.classes[0].id == use.subject.classes[0].id
        if action.name not in _HOOKS and not (is_own and find([action], *_VERBS, _ROUTE, _ACCEPT)):
            yield from _routes(use, types, action)


def _routes(use: Use, types: list[Expression], action: Expression) -> Iterator[Claim]:
    # An override has the attributes of what it overrides.
    namesakes = [
        m for each in types for m in methods_named(each, action.name) if m.owner.id != action.owner.id
    ]
    declared = [action, *[each for each in namesakes if len(each.parameters) == len(action.parameters)]]
    if any(each.is_abstract for each in types[0].classes) or find(declared, _NON_ACTION):
        return
    values = {
        "controller": types[0].name.removesuffix("Controller"),
        "action": _given(declared, _ACTION_NAME) or action.name.removesuffix("Async"),
        "area": _given(types, _AREA),
    }
    start_up = _start_up(use)
    if _SLUGS.search(start_up):
        values = {key: re.sub("(?<=[a-z])(?=[A-Z])", "-", value).lower() for key, value in values.items()}
    shared = next(filter(None, [find([each], _ROUTE) for each in types]), [])
    prefixes, router = [*map(_template, shared)] or [None], application(use, "controllers")
    hooks = [each.datum() for each in methods_named(types[0], *_HOOKS[:2])]
    guards = (*aspnet.guards([*declared, *types]), *hooks)
    yield served(use, "controllers")
    for prefix, (verbs, path) in product(prefixes, _selectors(declared)):
        for template in (
            _conventional(start_up, values) if prefix is None and path is None else [_joined(prefix, path)]
        ):
            shown = _TOKEN.sub(lambda token: values[(token[1] or token[3]).lower()], template)
            matches = _with_defaults(template, shown, values)
            yield Route(router, verbs, (shown,), action.datum(), guards, once=True, matches=matches)


def _selectors(declared: list[Expression]) -> list[tuple[tuple[tuple[str], ...], str | None]]:
    """The methods and template of each route. A `[Route]` takes the methods that have no template."""
    found = next(filter(None, (find([each], *_VERBS, _ROUTE, _ACCEPT) for each in declared)), [])
    own = [(_verbs(each), _template(each)) for each in found]
    shared = tuple([verb for verbs, path in own if path is None for verb in verbs]) or ((ANY_METHOD,),)
    routed = [(verbs or shared, path) for verbs, path in own if path is not None]
    is_left = not routed or (all(verbs for verbs, _ in own) and len(routed) < len(own))
    return [*routed, *[(shared, None)] * is_left]


def _verbs(attribute: Use) -> tuple[tuple[str], ...]:
    if attribute.callee.is_a(_ACCEPT):
        return tuple([((each.text or each.name).upper(),) for each in attribute.arguments])
    return tuple(
        [(name.rpartition("Http")[2][:-9].upper(),) for name in _VERBS if attribute.callee.is_a(name)]
    )


def _template(attribute: Use) -> str | None:
    given = (
        attribute.argument(None, "Route")
        if attribute.callee.is_a(_ACCEPT)
        else attribute.base_call.argument(0, "template")
    )
    return spelled(given.template) if given else None


def _given(subjects: list[Expression], attribute: str) -> str:
    return next((spelled(each.base_call.argument(0).template) for each in find(subjects, attribute)), "")


def _joined(prefix: str | None, path: str | None) -> str:
    """A template that starts with `/` or `~/` ignores its controller's."""
    parts = [path] if path and path.startswith(("/", "~/")) else [prefix, path]
    return "/" + "/".join(filter(None, [(each or "").removeprefix("~").strip("/") for each in parts]))


def _start_up(use: Use) -> str:
    """The start-up code of the applications that hold the use's project."""
    projects, sources = aspnet.solution(use), use.read("{Program,Startup}*.cs", _routing_code)
    own = projects.project_of(use.file)
    return "".join(sources[file] for file in sources if own in projects.distances(projects.project_of(file)))


def _routing_code(source: str) -> str:
    statements = re.sub(r"(?m)^\s*//.*", "", source).split(";")
    return "".join(f"{each};" for each in statements if "Route" in each)


def _conventional(start_up: str, values: dict[str, str]) -> list[str]:
    """The patterns that are mapped, or else the usual one."""
    suited = [each for each in _PATTERN.findall(start_up) if ("{area" in each) == bool(values["area"])]
    return [_joined("", each) for each in suited or ["{area}/" * bool(values["area"]) + _DEFAULT_PATTERN]]


def _with_defaults(template: str, shown: str, values: dict[str, str]) -> tuple[str, ...]:
    """`/Home/Index` also serves `/Home` and `/`, where those are the defaults."""
    pattern, may_end = "", True
    for written, segment in list(zip(template.split("/"), shown.split("/"), strict=False))[:0:-1]:
        token = _TOKEN.fullmatch(written)
        is_default = bool(token and token[2] and token[2] == values[token[1].lower()])
        may_end = may_end and (is_default or written.endswith("?}"))
        pattern = urls.optional(f"/{segment}{pattern}") if may_end and is_default else f"/{segment}{pattern}"
    return (pattern,) if pattern != shown else ()


def _global_filter(use: Use) -> Iterator[Claim]:
    yield Middleware(application(use, "controllers"), (AUTHORIZE,), ordered=False, slot=AUTHORIZING)


def _view(use: Use) -> Iterator[Claim]:
    """With no name, it is the action's own."""
    given, action = use.argument(0, "viewName"), use.enclosing
    name = given.template if given.is_a("System.String") else (action.name.removesuffix("Async"),)
    folder, is_controller, _ = action.owner.name.rpartition("Controller")
    yield Effect("template", (f"{folder}/", *name) if is_controller and "/" not in spelled(name) else name)


CONTROLLERS = aspnet.aspnet_framework(
    rules={
        **dict.fromkeys((*_VERBS, _ROUTE, _ACCEPT), _attribute),
        **dict.fromkeys(named([f"{MVC}.Controller"], "View", "PartialView"), _view),
        f"{MVC}.Authorization.AuthorizeFilter": _global_filter,
    },
    subclasses={_BASE: _controller},
    types=aspnet.GUARD_TYPES | {*_OTHERS},
)
