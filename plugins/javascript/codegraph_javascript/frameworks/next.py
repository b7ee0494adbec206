"""Next.js: the app router, the pages router, and middleware. A page's layouts count as its middleware."""

import re
from collections.abc import Iterator

from codegraph.plugin import Framework, Use, upwards, urls
from codegraph.plugin.findings import Claim, Datum, Middleware
from codegraph_javascript.frameworks.folders import (
    BRACKETS,
    CODE,
    METHODS,
    Site,
    exported_layers,
    site_of,
    used_exports,
)
from codegraph_javascript.frameworks.reading import LANGUAGE

_SPECIAL = (
    "layout,template,loading,error,global-error,not-found,global-not-found,default,forbidden,unauthorized,"
    "sitemap,robots,manifest,icon,apple-icon,opengraph-image,twitter-image"
)
_AT_ROOT = "middleware,proxy,instrumentation,instrumentation-client,mdx-components"
_ALL_BUT = re.compile(r"(/[\w/-]*)\(\(\?!(.*)\)\.[*+]\)")
"""The usual matcher: `/((?!api|_next/static).*)`."""


def _file(use: Use) -> Iterator[Claim]:
    if site := site_of(use, "next", "next.config.*"):
        top, _, path = site.file.removeprefix("src/").partition("/")
        if top == "app" and "/_" not in f"/{path}":
            yield from _app(site, path)
        elif top == "pages":
            yield from _pages(site, path)
        elif top in _AT_ROOT.split(","):
            yield from used_exports(site.use.subject)
            yield from _middleware(site) if top in ("middleware", "proxy") else ()


def _app(site: Site, path: str) -> Iterator[Claim]:
    (folder, _, name), module, base = path.rpartition("/"), site.use.subject, site.setting("basePath")
    for method in METHODS if name == "route" else ():
        yield from site.route(method, folder, module.field(method), base=base)
    # An intercepting route, as in `(.)photo`, has no URL of its own.
    if name == "page" and "(." not in folder and "@" not in folder:
        app = site.file.removesuffix(path)
        layouts = [site.module(f"{app}{each}/layout").field("default") for each in upwards(folder)]
        yield from site.route("GET", folder, module.field("default"), layouts[::-1], base=base)
        yield from used_exports(module, set(module.fields) - {"default"})
    else:
        yield from used_exports(module, set(module.fields) - set(METHODS))


def _pages(site: Site, path: str) -> Iterator[Claim]:
    module, is_special = site.use.subject, path.startswith("_") or path in ("404", "500")
    if not is_special:
        method, loaders = (
            "ANY" if f"{path}/".startswith("api/") else "GET",
            [module.field("getServerSideProps")],
        )
        path = re.sub(r"(^|/)index$", "", path)
        yield from site.route(method, path, module.field("default"), loaders, base=site.setting("basePath"))
    yield from used_exports(module, None if is_special else set(module.fields) - {"default"})


def _middleware(site: Site) -> Iterator[Claim]:
    module = site.use.subject
    function = module.field("middleware") or module.field("proxy") or module.field("default")
    running = tuple(exported_layers(function, "middleware"))
    matchers = [(each.field("source") or each).text for each in module.field("config").field("matcher").items]
    for matcher in matchers or ["/:path*"]:
        if all_but := _ALL_BUT.fullmatch(matcher or ""):
            words = [
                each.replace("\\", "") for each in all_but[2].split("|") if re.fullmatch(r"[\w\\./$-]+", each)
            ]
            spared = tuple(
                (all_but[1] + (f"{each}/:rest*" if each[-1] != "$" else each[:-1]),) for each in words
            )
            yield Middleware(
                site.router, running, (all_but[1].rstrip("/"),), ordered=False, exceptions=spared
            )
        elif matcher and not re.search(r"[(|]", plain := matcher.replace("(.*)", ":rest*")):
            yield Middleware(site.router, running, ordered=False, patterns=((plain,),))
        else:
            yield Middleware(site.router, (Datum(),), ordered=False)


NEXT = Framework(
    "next",
    LANGUAGE,
    conventions=dict.fromkeys(
        (f"**/app/**/{{route,page,{_SPECIAL}}}.{CODE}", f"**/pages/**/*.{CODE}", f"{{{_AT_ROOT}}}.{CODE}"),
        _file,
    ),
    urls=urls.UrlRules({**BRACKETS, **urls.COLONS}),
    sources={"next/server.NextRequest": "request", "next.NextApiRequest": "request"},
)
