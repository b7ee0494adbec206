"""gorilla/mux. One route is a chain of calls, in any order: `r.Path("/a").Methods("GET").Handler(h)`."""

from collections.abc import Iterator, Sequence

from codegraph.plugin import Framework, Use, named, under
from codegraph.plugin.findings import Claim, Middleware, Mount, Template, merged
from codegraph_go.frameworks import routing
from codegraph_go.frameworks.names import GORILLA_PATHS, typed

_ROUTER, _ROUTE = named(GORILLA_PATHS, "Router"), named(GORILLA_PATHS, "Route")
_PATHS = ("Path", "PathPrefix", "Handle", "HandleFunc")
_STEPS = (*_PATHS, "Methods", "Host", "Headers", "Queries", "Schemes", "MatcherFunc", "Name", "NewRoute")
_HANDLERS = ("Handler", "HandlerFunc")
_OPTIONS = ("StrictSlash", "SkipClean", "UseEncodedPath")


def _handle(use: Use) -> Iterator[Claim]:
    chain = [*_chain_to(use), *use.sequels]
    router, path, handler = chain[0].receiver.datum(), _path(chain), use.arguments[-1]
    if [call.method for call in chain if call.method in _PATHS][-1:] in ([], ["PathPrefix"]):
        path = merged((*(path or ("/",)), "*"))
    yield from routing.handled(router, _methods(chain) or (routing.ANY,), path, handler)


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


def _methods(chain: Sequence[Use]) -> tuple[Template, ...]:
    """The route's own methods, or else those of its subrouter: `r.Methods("POST").Subrouter()`."""
    given = routing.items([each for call in chain if call.method == "Methods" for each in call.arguments])
    outer = chain[0].receiver.made_by
    if not given and outer and outer.method == "Subrouter":
        return _methods(_chain_to(outer))
    return tuple([each.template for each in given])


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
    results={
        **typed(GORILLA_PATHS, {"NewRouter Route.Subrouter": "Router"}),
        **typed(GORILLA_PATHS, dict.fromkeys(named(["Router"], *_OPTIONS), "Router")),
        **typed(GORILLA_PATHS, dict.fromkeys(named(["Router", "Route"], *_STEPS, *_HANDLERS), "Route")),
    },
    types=frozenset(_ROUTER),
    sources=under(GORILLA_PATHS, {"Vars": "request"}),
)
