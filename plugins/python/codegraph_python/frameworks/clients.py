"""Outgoing HTTP: requests, httpx, aiohttp and urllib, and the frameworks' test clients."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Sink, Use, under
from codegraph.plugin.findings import Effect, Template, merged
from codegraph_python.frameworks.reading import METHODS, constant_of
from codegraph_python.frameworks.route_names import REVERSERS

_TAKING_A_METHOD = ("request", "stream", "generic")


def _request(use: Use) -> Iterator[Effect]:
    method, url = _method_and_url(use)
    yield from (Effect("request", _on_base(use, text), method) for text in url.templates)


def _test_request(use: Use) -> Iterator[Effect]:
    """A URL that is built from a route's name is linked to that route already."""
    method, url = _method_and_url(use)
    maker = url.made_by
    if not (maker and maker.name in REVERSERS and maker.argument(0, "viewname", "endpoint").text):
        yield from (Effect("request", text, method) for text in url.templates)


def _untyped_request(use: Use) -> Iterator[Effect]:
    """A dictionary has a `get` too, and a router's `get` is a decorator."""
    method, url = _method_and_url(use)
    if not url.is_text or use.argument(1).is_function or use.subject:
        return
    if url.text == "/" or constant_of(url.template).strip("/"):
        yield Effect("request", url.template, method)


def _method_and_url(use: Use) -> tuple[Template, Expression]:
    if use.method in _TAKING_A_METHOD:
        return use.argument(0, "method").template, use.argument(1, "url", "path")
    method = use.argument(None, "method").template or ("GET",) if use.method == "open" else (use.method,)
    return method, use.argument(0, "url", "path")


def _on_base(use: Use, url: Template) -> Template:
    client = use.receiver.made_by
    base = client.argument(None, "base_url").template if client else ()
    if not base or "://" in constant_of(url[:1]):
        return url
    start = (base[-1].rstrip("/"),) if isinstance(base[-1], str) else base[-1:]
    return merged((*base[:-1], *start, "" if constant_of(url[:1]).startswith("/") else "/", *url))


def _opened(use: Use) -> Iterator[Effect]:
    """`urlopen` takes a URL, or a `Request` that holds one."""
    maker = use.argument(0, "url").made_by
    request = maker if maker and maker.name == "urllib.request.Request" else use
    sends = use.argument(1, "data") or request.argument(1, "data")
    method = request.argument(None, "method").template or ("POST" if sends else "GET",)
    yield Effect("request", request.argument(0, "url").template, method)


_CLIENTS = (
    *("requests", "requests.Session", "requests.sessions.Session"),
    *("httpx", "httpx.Client", "httpx.AsyncClient", "aiohttp", "aiohttp.ClientSession"),
    *("urllib3", "urllib3.PoolManager"),
)
_DJANGO_CASES = ("SimpleTestCase", "TestCase", "TransactionTestCase", "LiveServerTestCase")
_TEST_CLIENTS = (
    *("flask.testing.FlaskClient", "werkzeug.test.Client"),
    *("fastapi.testclient.TestClient", "starlette.testclient.TestClient"),
    *("django.test.Client", "django.test.AsyncClient", "django.test.client.Client"),
    *(f"django.test.{case}.{client}" for case in _DJANGO_CASES for client in ("client", "async_client")),
    *(f"rest_framework.test.{name}" for name in ("APIClient", "APITestCase.client")),
    "rest_framework.test.APITransactionTestCase.client",
)
_UNTYPED = under(["client"], dict.fromkeys(METHODS[:5], _untyped_request))

CLIENTS = Framework(
    "http",
    "python",
    modules=("flask.testing", "django.test.client"),
    rules={
        **under(_CLIENTS, dict.fromkeys((*METHODS, *_TAKING_A_METHOD), _request)),
        **under(_TEST_CLIENTS, dict.fromkeys((*METHODS, *_TAKING_A_METHOD, "open"), _test_request)),
        **_UNTYPED,
        "urllib.request.urlopen": _opened,
    },
    tentative=frozenset(_UNTYPED),
    results={
        **under(["pytest"], dict.fromkeys(("client", "admin_client", "async_client"), "django.test.Client")),
        "requests.session": "requests.Session",
        "flask.Flask.test_client": "flask.testing.FlaskClient",
        "flask.current_app.test_client": "flask.testing.FlaskClient",
    },
    sinks={
        **under(_CLIENTS, dict.fromkeys(METHODS, (Sink("url", 0, "url"),))),
        **under(_CLIENTS, dict.fromkeys(_TAKING_A_METHOD, (Sink("url", 1, "url"),))),
        **dict.fromkeys(("urllib.request.urlopen", "urllib.request.Request"), (Sink("url", 0, "url"),)),
    },
)
