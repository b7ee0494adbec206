"""HTTP clients: fetch, axios and supertest."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Sink, Use, named
from codegraph.plugin.findings import Claim, Effect, Template
from codegraph_javascript.frameworks.reading import (
    LANGUAGE,
    VERBS,
    joined,
    members,
    option,
    unslashed,
)

_FETCHES = (
    *("fetch", "window.fetch", "globalThis.fetch", "global.fetch", "self.fetch"),
    *("node-fetch", "cross-fetch", "cross-fetch.fetch", "undici.fetch"),
)
_INSTANCE = "axios.AxiosInstance"
_AXIOS = ("axios", "axios.default")
_CLIENTS = (*_AXIOS, _INSTANCE, "@nestjs/axios.HttpService")
_FORMS = ("postForm", "putForm", "patchForm")
_AGENTS = ("supertest.Agent", "supertest.SuperTest", "supertest.SuperAgentTest")


def _fetch(use: Use) -> Iterator[Claim]:
    """A `Request` takes the same arguments."""
    made = use.argument(0).made_by
    call = made if made and made.name == "Request" and not use.argument(1) else use
    yield Effect("request", call.argument(0).template, option(call.argument(1), "method", "GET"))


def _url(use: Use) -> Template:
    """`new URL(path, base)`. Only a path from the root is sure to replace that of the base."""
    path = use.argument(0).template
    return (None, *path) if use.argument(1) and path and not str(path[0]).startswith("http") else path


def _base_url(use: Use) -> Template:
    """An instance reads as its base URL, so that this follows it through fields and parameters."""
    return unslashed(option(use.argument(0), "baseURL"))


def _axios_verb(use: Use) -> Iterator[Claim]:
    verb = use.method.removesuffix("Form")
    config = use.argument(2 if verb in ("post", "put", "patch") else 1)
    yield Effect("request", _below(use, use.receiver, config, use.argument(0).template), (verb,))


def _axios_call(use: Use) -> Iterator[Claim]:
    """`axios(config)`, `axios(url, config)`, and the same through `request`."""
    first = use.argument(0)
    has_url = first.is_text or bool(use.argument(1))
    config = use.argument(1) if has_url else first
    url = first.template if has_url else option(config, "url")
    client = use.receiver if use.method == "request" else use.callee
    yield Effect("request", _below(use, client, config, url), option(config, "method", "GET"))


def _below(use: Use, client: Expression, config: Expression, url: Template) -> Template:
    own = config.field("baseURL").template
    return joined(own or (client.template if use.name.startswith(_INSTANCE) else ()), url)


def _test_request(use: Use) -> Iterator[Claim]:
    yield Effect("request", use.argument(0).template, ("delete" if use.method == "del" else use.method,))


FETCH = Framework(
    "fetch",
    LANGUAGE,
    rules=dict.fromkeys(_FETCHES, _fetch),
    texts=dict.fromkeys(("URL", "url.URL"), _url),
    sinks=dict.fromkeys(_FETCHES, (Sink("url"),)),
)

_AXIOS_CALLS = (*_AXIOS, _INSTANCE, *named(_CLIENTS, "request"))
AXIOS = Framework(
    "axios",
    LANGUAGE,
    rules={**members(_CLIENTS, VERBS + _FORMS, _axios_verb), **dict.fromkeys(_AXIOS_CALLS, _axios_call)},
    results=members(_AXIOS, ["create"], _INSTANCE),
    texts=members(_AXIOS, ["create"], _base_url),
    sinks={
        **members(_CLIENTS, VERBS + _FORMS, (Sink("url"),)),
        **dict.fromkeys(_AXIOS_CALLS, (Sink("url", 0, "url"),)),
    },
)

SUPERTEST = Framework(
    "supertest",
    LANGUAGE,
    rules=members(_AGENTS, (*VERBS, "del"), _test_request),
    results=dict.fromkeys(("supertest", "supertest.agent", "supertest.default"), _AGENTS[0]),
)
