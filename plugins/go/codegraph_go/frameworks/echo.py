"""Echo. Middleware follows the handler. An application's counts for every route, a group's for later ones."""

from collections.abc import Iterator, Sequence

from codegraph.plugin import Framework, Sink, UrlRules, Use, named, under, urls
from codegraph.plugin.findings import Claim, Datum, Middleware, Mount, Route, Template, merged
from codegraph_go.frameworks import routing
from codegraph_go.frameworks.names import ECHO_PATHS, HTTP, VERBS, typed

_ECHO, _GROUP, _CONTEXT = (named(ECHO_PATHS, type) for type in ("Echo", "Group", "Context"))
_VERBS = (*[verb.upper() for verb in VERBS], "Any")
_REQUEST_DATA = (
    "Param ParamValues PathValues QueryParam QueryParams QueryString FormValue FormValues FormParams"
    " FormFile MultipartForm Cookie Cookies Bind"
)


def _verb(use: Use) -> Iterator[Claim]:
    if routing.is_plausible(use):
        yield from _route(use, routing.own_method(use), 0)


def _add(use: Use) -> Iterator[Claim]:
    yield from _route(use, routing.methods_in(use.argument(0)), 1)


def _route(use: Use, methods: Sequence[Template], first: int) -> Iterator[Claim]:
    yield from _on_application(use)
    handler, before = (
        routing.unwrapped(use.argument(first + 1)),
        routing.middleware(use.arguments[first + 2 :]),
    )
    yield routing.route(use.receiver.datum(), methods, use.argument(first).template, handler, before)


def _static(use: Use) -> Iterator[Claim]:
    path = merged((*use.argument(0).template, "*" if use.method.startswith("Static") else ""))
    yield Route(use.receiver.datum(), (("GET",),), path, Datum(actor=use.name))


def _group(use: Use) -> Iterator[Claim]:
    yield from _on_application(use)
    yield from routing.group(use)


def _host(use: Use) -> Iterator[Claim]:
    yield Mount(use.receiver.datum(), use.result.datum(), (), routing.middleware(use.arguments[1:]))


def _use_everywhere(use: Use) -> Iterator[Claim]:
    rank = -1 if use.method == "Pre" else 0
    yield Middleware(use.receiver.datum(), routing.middleware(use.arguments), ordered=False, rank=rank)


def _on_application(use: Use) -> Iterator[Claim]:
    """An application has no prefix, so its paths are whole wherever it was made."""
    if not use.tentative and use.receiver.is_a(*_ECHO):
        yield from routing.served(use)


ECHO = Framework(
    "echo",
    "go",
    ECHO_PATHS,
    rules={
        **under(ECHO_PATHS, {"New NewWithConfig": routing.application}),
        **under(_ECHO + _GROUP, {" ".join(_VERBS): _verb, "Add Match": _add, "Group": _group}),
        **under(_ECHO + _GROUP, {"Static StaticFS File FileFS": _static}),
        **under(_ECHO, {"Use Pre": _use_everywhere, "Host": _host}),
        **under(_GROUP, {"Use": routing.used}),
    },
    tentative=frozenset(named(_GROUP, *_VERBS)),
    urls=UrlRules({r"\\:": ":", r":[^/]+": urls.PARAMETER, r"\*": urls.REST}, joins_as_text=True),
    results={
        **typed(ECHO_PATHS, {"New NewWithConfig": "Echo", "Echo.Group Echo.Host Group.Group": "Group"}),
        **under(_CONTEXT, {"Request": f"{HTTP}.Request"}),
    },
    types=frozenset(named(ECHO_PATHS, "Echo", "Context", "HandlerFunc", "WrapHandler")),
    sources=under(_CONTEXT, {_REQUEST_DATA: "request"}),
    sinks=under(_CONTEXT, {"File Attachment Inline": [Sink("path")]}),
)
