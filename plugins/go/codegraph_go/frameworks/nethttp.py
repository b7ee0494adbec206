"""net/http: its mux, its servers, its client, and what a request holds."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from codegraph.plugin import Expression, Framework, Rule, Sink, UrlRules, Use, named, under, urls
from codegraph.plugin.findings import Claim, Datum, Effect, Route, Router, Template
from codegraph_go.frameworks import routing
from codegraph_go.frameworks.names import HTTP
from codegraph_go.frameworks.routing import DEFAULT_MUX

REQUEST_DATA = (
    *("URL", "RequestURI", "Host", "Header", "Body", "Form", "PostForm", "MultipartForm", "PathValue"),
    *("FormValue", "PostFormValue", "FormFile", "MultipartReader", "Cookie", "Cookies", "CookiesNamed"),
    *("Referer", "UserAgent", "BasicAuth"),
)
"""The members of a request that its sender controls. Its context is the server's own."""

_TEST = f"{HTTP}/httptest"
_CLIENTS = (HTTP, f"{HTTP}.Client", f"{HTTP}.DefaultClient")
_HOST = re.compile(r"^((?:[A-Z]+\s+)?)[\w.:-]+(?=/)")


def _handle(use: Use) -> Iterator[Claim]:
    if routing.is_plausible(use):
        yield from _handled(use.receiver.datum(), use)


def _handle_by_default(use: Use) -> Iterator[Claim]:
    mux = Datum((DEFAULT_MUX,))
    yield Router(mux, root=True)
    yield from _handled(mux, use)


def _handled(mux: Datum, use: Use) -> Iterator[Claim]:
    for claim in routing.handled(mux, (), _pattern(use), use.argument(1)):
        yield replace(claim, subtree=True) if isinstance(claim, Route) else claim


def _pattern(use: Use) -> Template:
    """`[METHOD ][HOST]/path` without its host."""
    parts = use.argument(0).template
    return (_HOST.sub(r"\1", parts[0]), *parts[1:]) if parts and isinstance(parts[0], str) else parts


def _serve(use: Use, handler: Expression) -> Iterator[Claim]:
    """The server is a router of its own, so that what wraps the handler is middleware."""
    if handler:
        server, wrapped = use.result.datum(), routing.unwrapped(handler)
        yield Router(server, root=True)
        yield routing.mounted(server, wrapped, wrapped.stripped)


def _serving(position: int | None) -> Rule:
    return lambda use: _serve(use, use.argument(position, "Handler"))


def _serve_in_test(use: Use) -> Iterator[Claim]:
    """What a test wraps round a router is no middleware of the application."""
    yield Router(routing.unwrapped(use.argument(0)).inner.datum(), root=True)


def _send(use: Use) -> Iterator[Claim]:
    yield Effect("request", use.argument(0).template, (use.method.removesuffix("Form"),))


def _request(use: Use) -> Iterator[Claim]:
    first = int(use.method.endswith("WithContext"))
    method = use.argument(first)
    yield Effect(
        "request", use.argument(first + 1).template, ("GET",) if method.text == "" else method.template
    )


NET_HTTP = Framework(
    "net/http",
    "go",
    rules={
        **under([f"{HTTP}.ServeMux"], {"Handle HandleFunc": _handle, "ServeHTTP": routing.served}),
        **under([HTTP, DEFAULT_MUX], {"Handle HandleFunc": _handle_by_default}),
        **under(
            [HTTP],
            {
                "NewServeMux": routing.unserved,
                "Server": _serving(None),
                "ListenAndServeTLS": _serving(3),
                "Server.Handler": _serving(0),
            },
        ),
        **under([HTTP], {"ListenAndServe Serve ServeTLS": _serving(1)}),
        **under([_TEST], {"NewServer NewTLSServer NewUnstartedServer": _serve_in_test}),
        **under(_CLIENTS, {"Get Head Post PostForm": _send}),
        **under([HTTP, _TEST], {"NewRequest NewRequestWithContext": _request}),
    },
    tentative=frozenset(named([f"{HTTP}.ServeMux"], "Handle", "HandleFunc")),
    urls=UrlRules(urls.BRACES, strict_slash=True),
    results={
        f"{HTTP}.NewServeMux": f"{HTTP}.ServeMux",
        **under([_TEST], {"NewServer NewTLSServer NewUnstartedServer": f"{_TEST}.Server"}),
        f"{_TEST}.Server.Client": f"{HTTP}.Client",
    },
    sources=dict.fromkeys(named([f"{HTTP}.Request"], *REQUEST_DATA), "request"),
    sinks={
        **under(_CLIENTS, {"Get Head Post PostForm": [Sink("url")]}),
        **under([HTTP], {"NewRequest": [Sink("url", 1)], "NewRequestWithContext": [Sink("url", 2)]}),
        f"{HTTP}.ServeFile": [Sink("path", 2)],
    },
    sanitisers=frozenset({f"{HTTP}.ResponseWriter"}),
)
