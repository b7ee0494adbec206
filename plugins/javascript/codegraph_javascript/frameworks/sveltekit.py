"""SvelteKit: endpoints, pages with their `load` functions as middleware, form actions, and `handle`."""

import re
from collections.abc import Iterator

from codegraph.plugin import Framework, Use, upwards, urls
from codegraph.plugin.findings import UNKNOWN_TEXT, Claim, Effect, Middleware
from codegraph_javascript.frameworks.folders import (
    BRACKETS,
    METHODS,
    Site,
    exported_layers,
    site_of,
    url_path,
    used_exports,
)
from codegraph_javascript.frameworks.reading import LANGUAGE

_ROUTES = "src/routes"


def _file(use: Use) -> Iterator[Claim]:
    if (site := site_of(use, "@sveltejs/kit", "svelte.config.*")) is None:
        return
    module, base = use.subject, site.setting("base")
    folder, _, name = site.file.removeprefix(_ROUTES).rpartition("/")
    if not site.file.startswith(f"{_ROUTES}/"):
        yield from used_exports(site.use.subject)
        yield from _handle(site) if name == "hooks.server" else ()
    elif name == "+server":
        for method in (*METHODS, "fallback"):
            yield from site.route(method.replace("fallback", "ANY"), folder, module.field(method), base=base)
        yield from used_exports(module, set(module.fields) - set(METHODS))
    elif name.startswith("+page") and use.file.endswith(".svelte"):
        files = [f"{folder}/+page", *(f"{each}/+layout" for each in upwards(folder.lstrip("/")))][::-1]
        loads = [
            site.module(f"{_ROUTES}/{each}{side}.js").field("load")
            for each in files
            for side in (".server", "")
        ]
        yield from site.route("GET", folder, module.field("default"), loads, base=base)
        if site.module(f"{_ROUTES}{folder}/+page.server.js").field("actions"):
            # The page's forms post to its own URL.
            url = re.sub(r"\[+[^\]]*\]+", UNKNOWN_TEXT, base + url_path(folder))
            yield Effect("request", (url,), ("POST",), of=module.field("default").id)
    else:
        actions = module.field("actions")
        for action in actions.fields if name == "+page.server" else ():
            if action.isidentifier():
                yield from site.route("POST", folder, actions.field(action), base=base)
        yield from used_exports(site.use.subject, ["default"] if use.file.endswith(".svelte") else None)


def _handle(site: Site) -> Iterator[Claim]:
    handle = site.use.subject.field("handle")
    call = handle.made_by
    for each in call.arguments if call and call.name == "@sveltejs/kit/hooks.sequence" else [handle]:
        if each:
            yield Middleware(site.router, tuple(exported_layers(each, "middleware")), ordered=False, rank=-1)


SVELTEKIT = Framework(
    "sveltekit",
    LANGUAGE,
    conventions=dict.fromkeys(("**/src/routes/**/+*", "**/src/hooks*.{js,ts}", "**/src/params/*"), _file),
    urls=urls.UrlRules({r"/\[\.\.\.[\w=]*\]": urls.optional(f"/{urls.REST}"), **BRACKETS}),
    sources={"@sveltejs/kit.RequestEvent": "request"},
)
