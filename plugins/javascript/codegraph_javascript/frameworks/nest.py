"""NestJS. An application holds the controllers of the modules that it imports; each method is a router."""

from collections.abc import Iterator

from msgspec.structs import replace

from codegraph.plugin import Expression, Framework, Use
from codegraph.plugin.findings import (
    Claim,
    Datum,
    Effect,
    Middleware,
    Mount,
    Route,
    Router,
    Template,
    merged,
    spelled,
)
from codegraph_javascript.frameworks import reading
from codegraph_javascript.frameworks.folders import depends_on
from codegraph_javascript.frameworks.reading import LANGUAGE, VERBS, members, own_path

_COMMON, _CORE = "@nestjs/common", "@nestjs/core"
_APPLICATIONS = (
    f"{_COMMON}.INestApplication",
    "@nestjs/platform-express.NestExpressApplication",
    "@nestjs/platform-fastify.NestFastifyApplication",
)
_FASTIFY = "@nestjs/platform-fastify"
"""With this adapter the most specific route wins, and not the first."""
_CONSUMER, _PROXY = f"{_COMMON}.MiddlewareConsumer", f"{_COMMON}.MiddlewareConfigProxy"
_VERBS = [verb.title() for verb in (*VERBS, "all", "search", "sse")]
_METHODS = {"All": "ANY", "Sse": "GET"}
_STAGES = {"Guards": (1, "canActivate"), "Interceptors": (2, "intercept"), "Pipes": (3, "transform")}
"""What follows middleware, which has the ranks up to 0: its rank, and the method that runs."""
_NO_VERSION = "no version"
"""The label of a route whose method has no `@Version`."""
_BINDERS = {f"{_COMMON}.Use{stage}": stage for stage in _STAGES}
_TOKENS = {f"{_CORE}.APP_{stage[:-1].upper()}": stage for stage in _STAGES}


def _create(use: Use) -> Iterator[Claim]:
    """The global prefix belongs to the application, and a version to the router inside it."""
    application, later = use.result.datum(), {call.method: call for call in use.sequels}
    if "close" in later and not later.keys() - {"get", "close"}:
        # It is made only to read a provider, and serves nothing.
        return
    inside = reading.inside(application)
    yield Router(_server(application), root=True)
    yield Router(application)
    yield Mount(_server(application), application)
    yield Mount(application, inside)
    modules = _modules(use.argument(0))
    prefixes = {
        module.datum().objects: prefix
        for _, metadata in modules
        for each in metadata.field("imports").items
        if (call := each.made_by) and call.name == f"{_CORE}.RouterModule.register"
        for module, prefix in _module_paths(call.argument(0), ())
    }
    for module, metadata in modules:
        for controller in metadata.field("controllers").items:
            prefix = prefixes.get(module.datum().objects, ())
            for label, version in _versions(later.get("enableVersioning"), controller):
                yield Mount(
                    inside, controller.datum(), reading.joined(version, prefix) or version, label=label
                )
        for provider in metadata.field("providers").items:
            if stage := _TOKENS.get(provider.field("provide").external):
                made = (
                    provider.field("useClass") or provider.field("useExisting") or provider.field("useValue")
                )
                yield _stage(application, stage, [made])
        for consumer in module.field("configure").parameters[:1]:
            yield Mount(inside, consumer.datum(), shares=True)


def _versions(versioning: Use | None, controller: Expression) -> list[tuple[str, Template]]:
    """The segments that URI versioning puts before a controller, each with the label of its routes."""
    if versioning is None or versioning.argument(0).field("type").name not in ("", "URI"):
        return [("", ())]
    options = versioning.argument(0)
    own = [version for each in _controller_options(controller) if (version := each.field("version"))]
    prefix = options.field("prefix").template if options.field("prefix") else ("v",)
    start = () if prefix in [("false",)] else prefix
    shared = map(_version, (own[0] if own else options.field("defaultVersion")).items)
    versions = [(_NO_VERSION, each) for each in list(shared) or [()]]
    versions += [pair for name in controller.fields for pair in _own_versions(controller.field(name))]
    return [(label, version and merged((*start, *version))) for label, version in versions]


def _own_versions(method: Expression) -> list[tuple[str, Template]]:
    """Those of its `@Version`, which replace the controller's, each with a label."""
    given = [each.argument(0) for each in method.decorators if each.name == f"{_COMMON}.Version"]
    return [
        (f"version {spelled(each)}", each) for listed in given[:1] for each in map(_version, listed.items)
    ]


def _version(version: Expression) -> Template:
    return () if version.name == "VERSION_NEUTRAL" else version.template


def _modules(root: Expression) -> list[tuple[Expression, Expression]]:
    """Each module that `root` leads to, with its metadata. A dynamic module adds to that of its class."""
    found, pending, seen = [], [root], set()
    for each in pending:
        if (objects := each.datum().objects) in seen:
            continue
        seen.add(objects)
        if (call := each.made_by) and call.name == f"{_COMMON}.forwardRef":
            pending.append(call.argument(0).returned)
        elif module := each.field("module"):
            found.append((module, each))
            pending += [module, *each.field("imports").items]
        for decorator in each.decorators:
            if decorator.name == f"{_COMMON}.Module":
                found.append((each, decorator.argument(0)))
                pending += decorator.argument(0).field("imports").items
    return found


def _module_paths(routes: Expression, above: Template) -> Iterator[tuple[Expression, Template]]:
    for route in routes.items:
        path = reading.joined(above, route.field("path").template) or above
        yield route.field("module") or route, path
        yield from _module_paths(route.field("children"), path)


def _controller(use: Use) -> Iterator[Claim]:
    """Its inherited methods are routes too."""
    controller = use.subject
    lineage = [controller]
    for each in lineage:
        lineage += [base for base in each.bases if base.id not in {known.id for known in lineage}]
    for each in reversed(lineage):
        yield from _bound(each, controller)
    for method in map(controller.field, controller.fields):
        if any(decorator.name in _ROUTES for decorator in method.decorators):
            for prefix in _controller_paths(controller):
                yield Mount(controller.datum(), method.datum(), prefix)


def _route(use: Use) -> Iterator[Claim]:
    if not use.subject:
        # Compiled code calls its decorators by hand.
        return
    method, verb = use.subject.datum(), _METHODS.get(use.method, use.method)
    for path in [own_path(each.template) for each in use.argument(0).items] or [()]:
        route = Route(method, ((verb,),), path, method, falls_through=depends_on(use, _FASTIFY))
        for label in [label for label, _ in _own_versions(use.subject)] or [_NO_VERSION]:
            yield replace(route, labels=(label,))
    yield from _bound(use.subject, use.subject)
    # The pipes of parameters run last, from the last parameter to the first.
    pipes = [
        each
        for parameter in reversed(use.subject.parameters)
        for decorator in parameter.decorators
        for each in decorator.arguments
        if each.field("transform") or each.external.endswith("Pipe")
    ]
    yield Middleware(method, _running(pipes, "transform"), ordered=False, rank=len(_STAGES) + 1)


def _bound(decorated: Expression, subject: Expression) -> Iterator[Claim]:
    """Decorators apply from the bottom up, so the lower of two that bind guards runs first."""
    pending = decorated.decorators
    while pending:
        use = pending.pop()
        if stage := _BINDERS.get(use.name):
            yield _stage(subject.datum(), stage, use.arguments)
        else:
            inner = use.arguments if use.name == f"{_COMMON}.applyDecorators" else [use.returned]
            pending += reversed([call for each in inner for item in each.items if (call := item.made_by)])


def _render(use: Use) -> Iterator[Claim]:
    yield Effect("template", use.argument(0).template)


def _global(use: Use) -> Iterator[Claim]:
    yield _stage(use.receiver.datum(), use.method.removeprefix("useGlobal"), use.arguments)


def _stage(router: Datum, stage: str, given: list[Expression]) -> Middleware:
    rank, method = _STAGES[stage]
    return Middleware(router, _running(given, method), ordered=False, rank=rank)


def _running(given: list[Expression], method: str) -> tuple[Datum, ...]:
    items = [item for each in given for item in each.items]
    return tuple((item.field(method) or item).datum("middleware") for item in items)


def _use(use: Use) -> Iterator[Claim]:
    """Its path is the whole one, with the global prefix."""
    has_path = use.argument(0).is_text
    prefix, running = use.argument(0).template * has_path, reading.middleware(use.arguments[has_path:])
    yield Middleware(_server(use.receiver.datum()), running, prefix, ordered=False, rank=-1)


def _server(application: Datum) -> Datum:
    return Datum(tuple(f"{name} server" for name in application.objects if isinstance(name, str)))


def _for_routes(use: Use) -> Iterator[Claim]:
    applied, spared = use.receiver.made_by, list[Expression]()
    while applied and applied.method == "exclude":
        spared += applied.arguments
        applied = applied.receiver.made_by
    if applied is None or applied.method != "apply":
        return
    everywhere = Middleware(applied.receiver.datum(), _running(applied.arguments, "use"), ordered=False)
    for target in (item for each in use.arguments for item in each.items):
        claims = list(_aimed(everywhere, target, by_path=bool(spared)))
        yield from (each for claim in claims for each in _sparing(claim, spared)) if spared else claims


def _aimed(claim: Middleware, target: Expression, *, by_path: bool) -> Iterator[Middleware]:
    """Middleware for a controller, for all under a path, or for one method on exactly one path."""
    if target.is_class and by_path:
        yield from (replace(claim, prefix=path) for path in _controller_paths(target))
    elif target.is_class:
        yield replace(claim, router=target.datum())
    elif method := _method(target):
        yield replace(claim, patterns=(_path(target),), methods=(method,))
    else:
        yield replace(claim, prefix=_path(target))


def _sparing(claim: Middleware, spared: list[Expression]) -> Iterator[Middleware]:
    """An exclusion may be for one method, so each method has its own exceptions."""
    for method in claim.methods or map(str.upper, VERBS):
        routes = [item for each in spared for item in each.items if _method(item) in ("", method)]
        yield replace(claim, methods=(method,), exceptions=tuple(map(_path, routes)))


def _path(route: Expression) -> Template:
    """A route is a path, or an object with a path and a method."""
    return (route.field("path") or route).template


def _method(route: Expression) -> str:
    return route.field("method").name.removeprefix("ALL")


def _controller_options(controller: Expression) -> list[Expression]:
    return [each.argument(0) for each in controller.decorators if each.name == f"{_COMMON}.Controller"]


def _controller_paths(controller: Expression) -> list[Template]:
    return [
        own_path(item.template)
        for each in _controller_options(controller)
        for item in (each.field("path") if each.fields else each).items
    ] or [()]


def _prefix(use: Use) -> Iterator[Claim]:
    unprefixed = tuple(map(_path, use.argument(1).field("exclude").items))
    yield Router(use.receiver.datum(), use.argument(0).template, unprefixed=unprefixed)


def _versioning(use: Use) -> Iterator[Claim]:
    """Where it is not beside the application's creation, the versions are not worked out."""
    made = use.receiver.made_by
    is_beside = made is not None and any(call.method == use.method for call in made.sequels)
    if not is_beside and use.argument(0).field("type").name in ("", "URI"):
        yield Router(reading.inside(use.receiver.datum()), (None,))


_ROUTES = members([_COMMON], _VERBS, _route)

NEST = Framework(
    "nestjs",
    LANGUAGE,
    rules={
        f"{_CORE}.NestFactory.create": _create,
        f"{_COMMON}.Controller": _controller,
        f"{_PROXY}.forRoutes": _for_routes,
        f"{_COMMON}.Render": _render,
        **_ROUTES,
        **members(_APPLICATIONS, [f"useGlobal{stage}" for stage in _STAGES], _global),
        **members(_APPLICATIONS, ["use"], _use),
        **members(_APPLICATIONS, ["setGlobalPrefix"], _prefix),
        **members(_APPLICATIONS, ["enableVersioning"], _versioning),
    },
    results={
        f"{_CORE}.NestFactory.create": _APPLICATIONS[0],
        f"{_CONSUMER}.apply": _PROXY,
        f"{_PROXY}.exclude": _PROXY,
        f"{_PROXY}.forRoutes": _CONSUMER,
    },
    urls=reading.PATH_TO_REGEXP,
)
