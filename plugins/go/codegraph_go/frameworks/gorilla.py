"""gorilla/mux. One route is a chain of calls, in any order: `r.Path("/a").Methods("GET").Handler(h)`."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from codegraph.plugin import Framework, UrlRules, Use, named, under, urls
from codegraph.plugin.findings import Claim, Middleware, Mount, Route, Template, merged
from codegraph_go.frameworks import routing
from codegraph_go.frameworks.names import GORILLA_PATHS, typed

_ROUTER, _ROUTE = named(GORILLA_PATHS, "Router"), named(GORILLA_PATHS, "Route")
_PATHS = ("Path", "PathPrefix", "Handle", "HandleFunc")
_CONDITIONS = ("Host", "Headers", "HeadersRegexp", "Queries", "Schemes", "MatcherFunc")
_STEPS = (*_PATHS, *_CONDITIONS, "Methods", "Name", "NewRoute")
_HANDLERS = ("Handler", "HandlerFunc")
_OPTIONS = ("StrictSlash", "SkipClean", "UseEncodedPath")


def _handle(use: Use) -> Iterator[Claim]:
    chain = [*_chain_to(use), *use.sequels]
    router, path, handler = chain[0].receiver.datum(), _path(chain), use.argument(int(use.method in _PATHS))
    if [call.method for call in chain if call.method in _PATHS][-1:] in ([], ["PathPrefix"]):
        path = merged((*(path or ("/",)), "*"))
    conditions = [*chain, *_outer(chain)]
    is_conditional = any(call.method in _CONDITIONS for call in conditions)
    for claim in routing.handled(router, _methods(conditions) or (routing.ANY,), path, handler):
        yield replace(claim, falls_through=is_conditional) if isinstance(claim, Route) else claim


def _subrouter(use: Use) -> Iterator[Claim]:
    chain = _chain_to(use)
    yield Mount(chain[0].receiver.datum(), use.result.datum(), _path(chain))


def _use(use: Use) -> Iterator[Claim]:
    yield Middleware(use.receiver.datum(), routing.middleware(use.arguments), ordered=False)


def _chain_to(use: Use) -> list[Use]:
    """The calls that describe a route up to this one. The first is on its router."""
    chain = [use]
    while not chain[0].name.startswith(tuple(f"{name}." for name in _ROUTER)) and (
        earlier := chain[0].receiver.made_by
    ):
        chain.insert(0, earlier)
    return chain


def _path(chain: Sequence[Use]) -> Template:
    return merged([part for call in chain if call.method in _PATHS for part in call.argument(0).template])


def _outer(chain: Sequence[Use]) -> list[Use]:
    """The calls that describe the subrouters around a route, such as `r.Methods("POST").Subrouter()`."""
    maker = chain[0].receiver.made_by
    outer = _chain_to(maker) if maker and maker.method == "Subrouter" else []
    return outer and [*outer, *_outer(outer)]


def _methods(chain: Sequence[Use]) -> tuple[Template, ...]:
    nearest = next((call.arguments for call in chain if call.method == "Methods"), [])
    return tuple([each.template for each in routing.items(nearest)])


GORILLA = Framework(
    "gorilla/mux",
    "go",
    GORILLA_PATHS,
    rules={
        **under(GORILLA_PATHS, {"NewRouter": routing.unserved}),
        **under(_ROUTER, {"Handle HandleFunc": _handle, "Use": _use, "ServeHTTP": routing.served}),
        **under(_ROUTE, {"Handler HandlerFunc": _handle, "Subrouter": _subrouter}),
    },
    fluent=frozenset(named(_ROUTER, *_OPTIONS)),
    urls=UrlRules({**urls.BRACES, r"\*$": urls.REST}, first_match=True, strict_slash=True),
    results={
        **typed(GORILLA_PATHS, {"NewRouter Route.Subrouter": "Router"}),
        **typed(GORILLA_PATHS, dict.fromkeys(named(["Router"], *_OPTIONS), "Router")),
        **typed(GORILLA_PATHS, dict.fromkeys(named(["Router", "Route"], *_STEPS, *_HANDLERS), "Route")),
    },
    types=frozenset(_ROUTER),
    sources=under(GORILLA_PATHS, {"Vars": "request"}),
)
