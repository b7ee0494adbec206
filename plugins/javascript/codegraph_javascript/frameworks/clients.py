"""HTTP clients: fetch and its kin, axios, the clients of frameworks and tests, and generated ones."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Sink, Use, named, under
from codegraph.plugin.findings import Claim, Effect, Template, merged, spelled
from codegraph_javascript.frameworks import rewrites
from codegraph_javascript.frameworks.folders import depends_on
from codegraph_javascript.frameworks.reading import LANGUAGE, VERBS, is_handler, joined, members, unslashed

_FETCHES = (
    *("fetch", "window.fetch", "globalThis.fetch", "global.fetch", "self.fetch"),
    *("node-fetch", "cross-fetch", "cross-fetch.fetch", "undici.fetch", "undici.request", "ky", "got"),
    *named(("ofetch", "nuxt", "vue", "#app"), "ofetch", "$fetch", "useFetch", "useLazyFetch"),
    *("@vueuse/core.useFetch", "EventSource"),
)
_KEYED = ("swr", "swr.useSWR", "swr/immutable", "swr/infinite", "swr.preload")
_INSTANCE = "axios.AxiosInstance"
_AXIOS = ("axios", "axios.default")
_CLIENTS = (*_AXIOS, _INSTANCE, "@nestjs/axios.HttpService", "@nuxtjs/axios.NuxtAxiosInstance")
_FORMS = ("postForm", "putForm", "patchForm")
_AGENTS = ("supertest.Agent", "supertest.SuperTest", "supertest.SuperAgentTest")
_ANGULAR = "@angular/common/http.HttpClient"
_BY_VERB = (
    _ANGULAR,
    "@playwright/test.APIRequestContext",
    "superagent",
    "ky",
    "got",
)


def _requests(use: Use, urls: list[Template], method: Template) -> Iterator[Claim]:
    yield from (Effect("request", rewrites.past_proxy(use, url), method) for url in urls)


def _fetch(use: Use) -> Iterator[Claim]:
    """A `Request` takes the same arguments. Nuxt takes a function for the URL too."""
    made = use.argument(0).made_by
    call = made if made and made.name == "Request" and not use.argument(1) else use
    url, base = call.argument(0).returned or call.argument(0), call.argument(1).field("baseURL").template
    yield from _requests(
        use, [joined(base, each) for each in url.templates], call.argument(1).option("method", "GET")
    )


def _keyed(use: Use) -> Iterator[Claim]:
    """SWR hands its key to the fetcher. A key that is a path is taken to be what that gets."""
    keys = (use.argument(0).returned or use.argument(0)).templates
    yield from _requests(use, [key for key in keys if spelled(key).startswith(("/", "{?}/"))], ("GET",))


def _verb(use: Use) -> Iterator[Claim]:
    verb = {"del": "delete", "goto": "get", "visit": "get"}.get(use.method, use.method.lstrip("$"))
    base = (None,) if use.name.startswith(_ANGULAR) and rewrites.has_angular_interceptor(use) else ()
    yield from _requests(use, [joined(base, url) for url in use.argument(0).templates], (verb,))


def _text(given: Expression) -> Template:
    texts = given.templates
    return texts[0] if len(texts) == 1 else given.template


def _url(use: Use) -> Template:
    """`new URL(path, base)`. Only a path from the root is sure to replace that of the base."""
    path = _text(use.argument(0))
    return (None, *path) if use.argument(1) and path and not str(path[0]).startswith("http") else path


def _same_text(use: Use) -> Template:
    return _text(use.receiver) or (None,)


def _replaced(use: Use) -> Template:
    """`replace`. A pattern is taken to change details only, such as the placeholders of a URL or a query."""
    old, new = use.argument(0).text, use.argument(1).template
    if not old:
        return _same_text(use)
    pieces = [[part] if not isinstance(part, str) else part.split(old) for part in _same_text(use)]
    return merged(each for piece in pieces for n, part in enumerate(piece) for each in (*new * bool(n), part))


def _base_url(use: Use) -> Template:
    """An instance reads as its base URL, so that this follows it through fields and parameters."""
    return (None,) if rewrites.has_interceptor(use) else unslashed(use.argument(0).option("baseURL") or ("",))


def _axios_verb(use: Use) -> Iterator[Claim]:
    verb = use.method.removesuffix("Form").lstrip("$")
    config = use.argument(2 if verb in ("post", "put", "patch") else 1)
    yield from _requests(
        use, [_below(use, use.receiver, config, url) for url in use.argument(0).templates], (verb,)
    )


def _axios_call(use: Use) -> Iterator[Claim]:
    """`axios(config)`, `axios(url, config)`, and the same through `request`."""
    first = use.argument(0)
    has_url = first.is_text or bool(use.argument(1))
    config = use.argument(1) if has_url else first
    client = use.receiver if use.method == "request" else use.callee
    urls = first.templates if has_url else [config.option("url") or (None,)]
    yield from _requests(
        use, [_below(use, client, config, url) for url in urls], config.option("method", "GET")
    )


def _below(use: Use, client: Expression, config: Expression, url: Template) -> Template:
    own = config.field("baseURL").template
    if use.name.startswith(_INSTANCE):
        return joined(own or client.template, url)
    return joined(own or (None,) * rewrites.has_default_base(use), url)


def _any_client(use: Use) -> Iterator[Claim]:
    """`client.post("/users", body)`, where the client is an interface or is not known. It may have a base."""
    first, callee = use.argument(0), use.callee
    if first.field("url"):
        yield from _operation(use)
    elif first and (
        callee.is_abstract or not (callee.is_function or use.receiver.is_a("Map", "Array", "Set"))
    ):
        urls = [url for url in first.templates if callee.is_abstract or spelled(url).startswith("/")]
        if urls and not any(map(is_handler, use.arguments[1:])) and not _is_server(use.receiver):
            base = () if callee.is_abstract else (None,)
            yield from _requests(use, [merged((*base, *url)) for url in urls], (use.method.lstrip("$"),))


def _is_server(receiver: Expression) -> bool:
    return receiver.external.startswith(("express", "fastify", "koa", "hono", "redis", "ioredis"))


def _operation(use: Use) -> Iterator[Claim]:
    """A generated client describes each operation with a literal that has its path, and often its method."""
    for options in use.arguments[:2]:
        path = options.field("url") or options.field("path")
        given = options.field("method")
        method = (use.method,) if use.method in VERBS and not given.text else given.template
        if method and path.is_text:
            yield Effect("request", path.template, method)


def _passed_fetch(use: Use) -> Iterator[Claim]:
    """The `fetch` that SvelteKit hands to `load` and to handlers."""
    if not (use.callee.external or use.callee.is_function) and depends_on(use, "@sveltejs/kit"):
        yield from _fetch(use)


FETCH = Framework(
    "fetch",
    LANGUAGE,
    rules={**dict.fromkeys(_FETCHES, _fetch), **dict.fromkeys(_KEYED, _keyed)},
    texts={
        **dict.fromkeys(("URL", "url.URL"), _url),
        **dict.fromkeys(("URL.toString", "url.URL.toString"), _same_text),
        **dict.fromkeys(("String.replace", "String.replaceAll"), _replaced),
    },
    sinks=dict.fromkeys(_FETCHES, (Sink("url"),)),
)

_AXIOS_CALLS = (*_AXIOS, _INSTANCE, *named(_CLIENTS, "request"))
_AXIOS_VERBS = (*VERBS, *_FORMS, *(f"${verb}" for verb in VERBS))
AXIOS = Framework(
    "axios",
    LANGUAGE,
    rules={**members(_CLIENTS, _AXIOS_VERBS, _axios_verb), **dict.fromkeys(_AXIOS_CALLS, _axios_call)},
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
    rules=members(_AGENTS, (*VERBS, "del"), _verb),
    results=dict.fromkeys(("supertest", "supertest.agent", "supertest.default"), _AGENTS[0]),
)

OTHERS = Framework(
    "http client",
    LANGUAGE,
    rules={
        **members(_BY_VERB, VERBS, _verb),
        **dict.fromkeys(("@playwright/test.Page.goto", "cy.visit"), _verb),
        **members(
            ["*"], [each for verb in VERBS[:5] for each in (verb, verb.upper(), f"${verb}")], _any_client
        ),
        **under(["*"], {"request ajax": _operation}),
    },
    declared=lambda read: {"__request": [_operation], "fetch": [_passed_fetch]},
)
