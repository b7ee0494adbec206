"""Chi. A router's paths are whole only once it is seen to be served, since any of them may be mounted."""

from collections.abc import Iterator

from codegraph.plugin import Framework, UrlRules, Use, named, under, urls
from codegraph.plugin.findings import Claim, Mount
from codegraph_go.frameworks import routing
from codegraph_go.frameworks.names import CHI_PATHS, VERBS, typed

_ROUTERS = named(CHI_PATHS, "Mux", "Router")


def _verb(use: Use) -> Iterator[Claim]:
    if routing.is_plausible(use):
        path, handler = routing.without_lone_slash(use.argument(0)), routing.unwrapped(use.argument(1))
        yield routing.route(use.receiver.datum(), routing.own_method(use), path, handler)


def _handle(use: Use) -> Iterator[Claim]:
    path = routing.without_lone_slash(use.argument(0))
    yield from routing.handled(use.receiver.datum(), (), path, use.argument(1))


def _method(use: Use) -> Iterator[Claim]:
    if routing.is_plausible(use, 1):
        path = routing.without_lone_slash(use.argument(1))
        yield from routing.handled(use.receiver.datum(), (use.argument(0).template,), path, use.argument(2))


def _mount(use: Use) -> Iterator[Claim]:
    """Only a Chi router reads its path from below the mount. Any other sees the whole URL."""
    parent, prefix, child = use.receiver.datum(), use.argument(0).template, routing.unwrapped(use.argument(1))
    if not child.is_router:
        yield routing.route(parent, (routing.ANY,), routing.below(prefix), child)
    is_foreign = child.is_router and not child.inner.is_a(*_ROUTERS)
    yield routing.mounted(
        parent, child, child.stripped if is_foreign else prefix, prefix if is_foreign else ()
    )


def _with(use: Use) -> Iterator[Claim]:
    yield Mount(use.receiver.datum(), use.result.datum(), (), routing.middleware(use.arguments))


def _group(use: Use) -> Iterator[Claim]:
    yield from routing.nested(use, (), use.argument(0))


CHI = Framework(
    "chi",
    "go",
    CHI_PATHS,
    rules=under(CHI_PATHS, {"NewRouter NewMux": routing.unserved})
    | under(
        _ROUTERS,
        {
            " ".join(VERBS): _verb,
            "Handle HandleFunc": _handle,
            "Method MethodFunc": _method,
            "Mount": _mount,
            "Route": routing.subrouter,
            "Group": _group,
            "With": _with,
            "Use": routing.used,
            "ServeHTTP": routing.served,
        },
    ),
    tentative=frozenset(named(_ROUTERS, *VERBS, "Method", "MethodFunc")),
    urls=UrlRules({**urls.BRACES, r"\*": urls.REST}),
    results={
        **typed(CHI_PATHS, {"NewRouter NewMux": "Mux"}),
        **typed(CHI_PATHS, {" ".join(named(["Mux", "Router"], "With", "Group", "Route")): "Router"}),
    },
    types=frozenset(_ROUTERS),
    sources=under(CHI_PATHS, {"URLParam URLParamFromCtx": "request"}),
)
