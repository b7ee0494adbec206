"""HTTP clients: the JDK's, Spring's, and those of Spring's tests."""

import re
from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use, named, under
from codegraph.plugin.findings import Claim, Effect, Template, spelled
from codegraph_java.frameworks.annotations import joined
from codegraph_java.frameworks.settings import configured
from codegraph_java.frameworks.spring import context_path

_SPRING = "org.springframework"
_VERBS = ("get", "post", "put", "patch", "delete", "head", "options")
_TEMPLATES = named(
    [_SPRING], "web.client.RestTemplate", "web.client.RestOperations", "boot.test.web.client.TestRestTemplate"
)
_SENDERS = (
    "getForObject getForEntity postForObject postForEntity postForLocation put patchForObject delete"
    " headForHeaders optionsForAllow exchange execute"
)
_FLUENT = named(
    [_SPRING],
    "web.client.RestClient",
    "web.reactive.function.client.WebClient",
    "test.web.reactive.server.WebTestClient",
)
_SPEC = f"{_SPRING}.web.client.UriSpec"
_MOCK = f"{_SPRING}.test.web.servlet.request.MockMvcRequestBuilders"
_REQUEST = "java.net.http.HttpRequest"


def _sent(use: Use) -> Iterator[Claim]:
    """The method starts with its verb, or else takes it after the URL."""
    verb = re.sub("For.*", "", use.method)
    yield Effect("request", _url(use), (verb if verb in _VERBS else use.argument(1).name,))


def _url(use: Use) -> Template:
    """A test's client is given its paths from below the application's context path."""
    url = configured(use, use.argument(0).template)
    is_relative = "/src/test/" in f"/{use.file}" and spelled(url).startswith("/")
    base = context_path(use) if is_relative else ()
    return url if spelled(url).startswith(spelled(base)) else joined(base, url)


def _fluent(use: Use) -> Iterator[Claim]:
    """`client.get().uri(url)`."""
    if start := use.receiver.made_by:
        verb = start.method if start.method in _VERBS else start.argument(0).name
        yield Effect("request", _url(use), (verb,))


def _built(use: Use) -> Iterator[Claim]:
    """`HttpRequest.newBuilder(uri).POST(body)`."""
    steps = {call.method: call.argument(0).template for call in use.sequels}
    verbs = [(name,) for name in steps if name.isupper()]
    url = steps.get("uri") or use.argument(0).template or (None,)
    yield Effect("request", url, steps.get("method") or next(iter(verbs), ("GET",)))


CLIENTS = Framework(
    "http",
    "java",
    rules={
        **under(_TEMPLATES, {_SENDERS: _sent}),
        **under([_MOCK], {" ".join(_VERBS): _sent}),
        f"{_SPEC}.uri": _fluent,
        f"{_REQUEST}.newBuilder": _built,
    },
    results={
        **under(_FLUENT, {" ".join([*_VERBS, "method"]): _SPEC}),
        **{f"{client}.create": client for client in _FLUENT},
        f"{_REQUEST}.newBuilder": f"{_REQUEST}.Builder",
    },
    sinks={
        **under(_TEMPLATES, {_SENDERS: [Sink("url")]}),
        **dict.fromkeys(
            (f"{_SPEC}.uri", f"{_REQUEST}.newBuilder", f"{_REQUEST}.Builder.uri"), (Sink("url"),)
        ),
        **under(["java.net.URL"], {"openConnection openStream": [Sink("url", None)]}),
    },
)
