"""Fastify 4 and 5. Each plugin is given an instance of its own, which inherits the hooks above it."""

from collections.abc import Iterator, Sequence

from codegraph.plugin import Expression, Framework, Use, urls
from codegraph.plugin.findings import Claim, Effect, Middleware, Mount, Route, Router, Template
from codegraph_javascript.frameworks import reading
from codegraph_javascript.frameworks.reading import LANGUAGE, VERBS, members, option, own_path

_INSTANCE = "fastify.FastifyInstance"
_MAKERS = ("fastify", "fastify.fastify", "fastify.default")
_UNWRAPPERS = ("fastify-plugin", "fastify-plugin.fastifyPlugin", "fastify-plugin.default")
_VERBS = (*VERBS, "all", "trace")
_RANKS = {"onRequest": -3, "preParsing": -2, "preValidation": -1, "preHandler": 0}
"""The hooks that run before a handler, in their order."""


def _server(use: Use) -> Iterator[Claim]:
    yield Router(use.result.datum(), root=True)


def _shorthand(use: Use) -> Iterator[Claim]:
    """`get(path, handler)`, `get(path, options, handler)` or `get(path, {handler})`."""
    has_path = reading.is_path(use.argument(0)) or (use.argument(0).is_text and use.argument(-1).is_function)
    if use.tentative and not (has_path and reading.may_be_router(use.receiver)):
        return
    options = use.argument(1)
    handler = use.argument(2) or options.field("handler") or options
    yield from _add(use, [("ANY" if use.method == "all" else use.method,)], use.argument(0), handler, options)


def _route(use: Use) -> Iterator[Claim]:
    options = use.argument(0)
    path, handler = options.field("url") or options.field("path"), options.field("handler")
    if not use.tentative or (path and handler):
        methods = [each.template for each in options.field("method").items] or [(None,)]
        yield from _add(use, methods, path, handler or options, options)


def _add(
    use: Use, methods: Sequence[Template], path: Expression, handler: Expression, options: Expression
) -> Iterator[Claim]:
    """A route's own hooks follow the instance's of the same kind, so it is a router of its own."""
    if not handler:
        return
    text = path.template or (None,)
    router = use.receiver.datum()
    hooks = {
        rank: found for hook, rank in _RANKS.items() if (found := reading.middleware([options.field(hook)]))
    }
    if hooks:
        instance, router = router, reading.inside(use.result.datum())
        yield Mount(instance, router)
        yield from (Middleware(router, found, ordered=False, rank=rank) for rank, found in hooks.items())
    *wrappers, inner = reading.layers(handler, reading.label(methods, text))
    yield Route(router, tuple(methods), own_path(text), inner, tuple(wrappers))
    yield from reading.chained(use)


def _hook(use: Use) -> Iterator[Claim]:
    """A hook also runs for the routes and plugins that its instance already has."""
    router, rank = use.receiver.datum(), _RANKS.get(use.argument(0).text or "")
    if rank is not None:
        yield Middleware(router, reading.middleware([use.argument(1)]), ordered=False, rank=rank)
    yield from reading.chained(use)


def _register(use: Use) -> Iterator[Claim]:
    """A plugin in `fastify-plugin` works on the instance that registers it, and so takes no prefix."""
    plugin, router = use.argument(0), use.receiver.datum()
    plugin = plugin.field("default") or plugin
    wrapper = plugin.made_by
    shares = False
    if wrapper and wrapper.name in _UNWRAPPERS:
        plugin, shares = wrapper.argument(0), wrapper.argument(1).field("encapsulate").text != "true"
    prefix = () if shares else option(use.argument(1), "prefix")
    for instance in plugin.parameters[:1]:
        yield Mount(router, instance.datum(), own_path(prefix), shares=shares)
    yield from reading.chained(use)


def _plugin(use: Use) -> Iterator[Claim]:
    for instance in use.argument(0).parameters[:1]:
        yield Router(instance.datum())


def _inject(use: Use) -> Iterator[Claim]:
    given = use.argument(0)
    if url := given.field("url") or given.field("path"):
        yield Effect("request", url.template, option(given, "method", "GET"))
    elif given.is_text:
        yield Effect("request", given.template, ("GET",))


_RULES = {
    **members([_INSTANCE], _VERBS, _shorthand),
    f"{_INSTANCE}.route": _route,
    f"{_INSTANCE}.addHook": _hook,
    f"{_INSTANCE}.register": _register,
    f"{_INSTANCE}.inject": _inject,
}
_FLUENT = members(
    [_INSTANCE],
    (
        *_VERBS,
        *("route", "addHook", "register", "withTypeProvider", "addSchema"),
        *("decorate", "decorateRequest", "decorateReply", "setErrorHandler", "setNotFoundHandler"),
    ),
    _INSTANCE,
)
_PLUGIN_TYPES = (
    *(f"fastify.FastifyPlugin{form}" for form in ("", "Async", "Callback")),
    *(f"@fastify/type-provider-typebox.FastifyPlugin{form}Typebox" for form in ("Async", "Callback")),
    *(f"fastify-type-provider-zod.FastifyPlugin{form}Zod" for form in ("Async", "Callback")),
)

FASTIFY = Framework(
    "fastify",
    LANGUAGE,
    modules=("fastify",),
    rules={**dict.fromkeys(_MAKERS, _server), **dict.fromkeys(_UNWRAPPERS, _plugin), **_RULES},
    tentative=frozenset(_RULES),
    results={
        **dict.fromkeys(_MAKERS, _INSTANCE),
        **{f"{name}(0)": _INSTANCE for name in _PLUGIN_TYPES},
        "@fastify/error": "@fastify/error.FastifyError",
        **_FLUENT,
    },
    fluent=frozenset(_FLUENT),
    urls=urls.UrlRules({"::": ":", **urls.COLONS}, joins_as_text=True),
    sources={"fastify.FastifyRequest": "request"},
)
