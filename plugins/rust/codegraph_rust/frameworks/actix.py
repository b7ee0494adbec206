"""actix-web. A scope, a resource and a function with a route attribute are each a router."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, UrlRules, Use, named, under, urls
from codegraph.plugin.findings import (
    ANY_METHOD,
    Claim,
    Datum,
    Middleware,
    Mount,
    Route,
    Router,
    Template,
    spelled,
)
from codegraph_rust.frameworks.common import VERBS, chain, extractors, stub, wrapped

_ROUTERS = named(["actix_web"], "App", "Scope", "Resource", "web.ServiceConfig")
_BUILDERS = (
    "route to service configure wrap wrap_fn guard app_data data default_service name external_resource"
)


def _path(path: Expression) -> Template:
    """A path that is not empty starts with a slash, whether that is written or not."""
    text = path.text
    return (f"/{text}",) if text and not text.startswith("/") else path.template


def _handled(
    router: Expression, methods: list[str], path: Template, handler: Expression, *around: Datum
) -> Route:
    methods = [each.upper() for each in methods] or [ANY_METHOD]
    actor = handler.datum(f"{methods[0]} {spelled(path)}")
    return Route(router.datum(), tuple([(m,) for m in methods]), path, actor, (*around, *extractors(handler)))


def _route(use: Use) -> Iterator[Claim]:
    """`web::get().guard(g).to(h)`, with a path unless it is on a resource."""
    steps = list(chain(use.argument(-1)))
    methods = [step.method for step in steps if step.method in VERBS]
    methods += [step.argument(0).name for step in steps if step.method == "method"]
    around = [wrapped(step.argument(0)) for step in steps if step.method in ("guard", "wrap")]
    path = _path(use.argument(0)) if len(use.arguments) > 1 else ()
    for step in [step for step in steps if step.method == "to"][:1]:
        yield _handled(use.receiver, methods, path, step.argument(0), *around)


def _to(use: Use) -> Iterator[Claim]:
    yield _handled(use.receiver, [], (), use.argument(0))


def _attribute(use: Use) -> Iterator[Claim]:
    """`#[get("/a")]`, or `#[route("/a", method = "GET")]`. Its `wrap` and `guard` are code in strings."""
    methods = (
        [use.method] if use.method in VERBS else [e.text or "" for e in use.argument(None, "method").items]
    )
    around = [wrapped(each) for key in ("guard", "wrap") for each in use.argument(None, key).items]
    yield Router(use.subject.datum())
    yield _handled(use.subject, methods, _path(use.argument(0)), use.subject, *around)


def _new(use: Use) -> Iterator[Claim]:
    yield Router(use.result.datum(), _path(use.argument(0)), root=use.name == "actix_web.App.new")


def _service(use: Use) -> Iterator[Claim]:
    yield from (Mount(use.receiver.datum(), each.datum()) for each in use.argument(0).items)


def _configure(use: Use) -> Iterator[Claim]:
    yield from (Mount(use.receiver.datum(), each.datum()) for each in use.argument(0).parameters[:1])


def _wrap(use: Use) -> Iterator[Claim]:
    """The last to be added runs first. Guards are asked before any middleware of their router."""
    rank = -1 if use.method == "guard" else 0
    yield Middleware(
        use.receiver.datum(), (wrapped(use.argument(0)),), ordered=False, rank=rank, reverse=True
    )


ACTIX = Framework(
    "actix-web",
    "rust",
    ("actix_web",),
    rules={
        **under(["actix_web"], {"App.new Scope.new Resource.new web.scope web.resource": _new}),
        **under(["actix_web"], {" ".join([*VERBS, "route"]): _attribute, "Resource.to": _to}),
        **under(
            _ROUTERS,
            {"route": _route, "service": _service, "configure": _configure, "wrap wrap_fn guard": _wrap},
        ),
    },
    fluent=frozenset(named(_ROUTERS, *_BUILDERS.split())),
    stubs=stub("actix_web"),
    urls=UrlRules(
        {r"\{\w+\}\*": urls.REST, **urls.BRACES}, first_match=True, joins_as_text=True, strict_slash=True
    ),
    sources=under(["actix_web"], {"web.Form web.Json web.Path web.Query HttpRequest": "request"}),
)
