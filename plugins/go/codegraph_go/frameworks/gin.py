"""Gin. A route's handler is the last of its chain, and `Use` counts for the routes that follow it."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, UrlRules, Use, named, under, urls
from codegraph.plugin.findings import Claim, Datum, Route, Router
from codegraph_go.frameworks import routing
from codegraph_go.frameworks.names import GIN_PATHS, VERBS, typed
from codegraph_go.frameworks.nethttp import REQUEST_DATA

_ENGINE = named(GIN_PATHS, "Engine")
_ROUTERS = named(GIN_PATHS, "Engine", "RouterGroup", "Engine.RouterGroup", "IRouter", "IRoutes")
_VERBS = " ".join([verb.upper() for verb in VERBS if verb not in ("Connect", "Trace")] + ["Any"])
_STATIC = "Static StaticFS StaticFile StaticFileFS"
_ENCODINGS = ("", "JSON", "XML", "YAML", "TOML", "Plain", "Query", "Header", "Uri", "With")
_REQUEST_DATA = (
    *("Param", "Params", "GetHeader", "Cookie", "GetRawData", "FormFile", "MultipartForm"),
    *named(["Request"], *REQUEST_DATA),
    *[f"{way}{part}" for way in ("", "Get", "Default") for part in ("Query", "PostForm")],
    *[
        f"{way}{part}{shape}"
        for way in ("", "Get")
        for part in ("Query", "PostForm")
        for shape in ("Array", "Map")
    ],
    *[f"{way}{encoding}" for way in ("Bind", "ShouldBind") for encoding in _ENCODINGS],
    *("MustBindWith", "ShouldBindBodyWith", "ShouldBindBodyWithJSON"),
)


def _default(use: Use) -> Iterator[Claim]:
    built_in = [Datum(actor=name) for name in named(GIN_PATHS, "Logger", "Recovery")]
    yield Router(use.result.datum(), middleware=tuple(built_in), root=True)


def _verb(use: Use) -> Iterator[Claim]:
    yield from _on_engine(use)
    yield from routing.chained(use, routing.own_method(use), use.argument(0).template, use.arguments[1:])


def _handle(use: Use) -> Iterator[Claim]:
    yield from _on_engine(use)
    methods = routing.methods_in(use.argument(0))
    yield from routing.chained(use, methods, use.argument(1).template, use.arguments[2:])


def _static(use: Use) -> Iterator[Claim]:
    path = use.argument(0).template
    served = path if "File" in use.method else routing.below(path, "*filepath")
    yield Route(use.receiver.datum(), (("GET",), ("HEAD",)), served, Datum(actor=use.name))


def _group(use: Use) -> Iterator[Claim]:
    yield from _on_engine(use)
    yield from routing.group(use)


def _on_engine(use: Use) -> Iterator[Claim]:
    """An engine has no prefix, so its paths are whole wherever it was made."""
    if use.receiver.is_a(*_ENGINE):
        yield from routing.served(use)


GIN = Framework(
    "gin",
    "go",
    GIN_PATHS,
    rules={
        **under(GIN_PATHS, {"New": routing.application, "Default": _default}),
        **under(_ROUTERS, {_VERBS: _verb, "Handle Match": _handle, _STATIC: _static}),
        **under(_ROUTERS, {"Group": _group, "Use": routing.used}),
    },
    fluent=frozenset(named(_ROUTERS, "Use", "With", "Handle", "Match", *_VERBS.split())),
    urls=UrlRules({r"\\:": ":", r":[^/]+": urls.PARAMETER, r"\*\w*": urls.REST}),
    results={
        **typed(GIN_PATHS, {"New Default Engine.With": "Engine"}),
        **under(_ROUTERS, {"Group": f"{GIN_PATHS[0]}.RouterGroup"}),
        **under(_ROUTERS, {f"Use Handle Match {_VERBS}": f"{GIN_PATHS[0]}.IRoutes"}),
    },
    types=frozenset(named(GIN_PATHS, "Engine", "Context", "HandlerFunc", "WrapF", "WrapH")),
    sources=dict.fromkeys(named(named(GIN_PATHS, "Context"), *_REQUEST_DATA), "request"),
    sinks=under(
        named(GIN_PATHS, "Context"),
        {"File FileAttachment": [Sink("path")], "SaveUploadedFile": [Sink("path", 1)]},
    ),
)
