"""Nuxt 2, 3 and 4: pages with their route middleware, and the server's handlers and middleware."""

import re
from collections.abc import Iterator

from codegraph.plugin import Framework, Use, named, urls
from codegraph.plugin.findings import Claim, Datum, Entry, Middleware
from codegraph_javascript.frameworks.folders import (
    BRACKETS,
    METHODS,
    Site,
    exported_layers,
    site_of,
    used_exports,
)
from codegraph_javascript.frameworks.reading import LANGUAGE

_LOADED = "layouts,middleware,plugins,modules,store"
_FILE = re.compile(r"((?:app/|src/)?)(pages|server/\w+|\w+)/?(.*)")
_NAMED_MIDDLEWARE = re.compile(r"""\bmiddleware\s*:\s*(\[[^\]]*\]|["'][\w-]+["'])|\b(middleware)\s*[:(]""")


def _file(use: Use) -> Iterator[Claim]:
    site = site_of(use, "nuxt", "nuxt.config.*")
    if site is None or not (
        found := _FILE.fullmatch(site.file.removeprefix(site.setting("srcDir").strip("./") + "/"))
    ):
        return
    (_, top, path), default = found.groups(), use.subject.field("default")
    path = re.sub(r"(^|/)index(?=$|\.)", "", path)
    if top == "pages" and use.file.endswith(".vue"):
        yield from _page(
            site, site.file[: site.file.rindex("pages/")], re.sub(r"(?<![^/])_(\w*)", _parameter, path)
        )
    elif top in ("server/api", "server/routes"):
        stem, _, ending = path.rpartition(".")
        method, path = (ending.upper(), stem) if ending.upper() in METHODS else ("ANY", path)
        yield from site.route(method, f"api/{path}" if top == "server/api" else path, default)
    elif top == "server/middleware" and default:
        yield Middleware(site.router, tuple(exported_layers(default, "middleware")), ordered=False)
    elif top in ("app", "error", "server/plugins", "server/tasks", *_LOADED.split(",")):
        yield from used_exports(site.use.subject, None if top == "store" else ["default"])


def _parameter(underscored: re.Match[str]) -> str:
    """Nuxt 2 writes `_id` for a parameter, and `_` for the rest."""
    return f"[{underscored[1] or '...'}]"


def _page(site: Site, source_folder: str, path: str) -> Iterator[Claim]:
    """A site that is not rendered by a server has its pages as entry points, and not as routes."""
    page = site.use.subject.field("default")
    if site.setting("ssr") == "false" or site.setting("target") == "static":
        yield Entry("page", page.datum(), (f"/{path}",))
        return
    found = site.use.read("**/pages/**/*.vue", _middleware_names).get(site.use.file, [])
    everywhere = site.use.read("**/middleware/*.global.{js,ts}", len)
    found = [each.rpartition("/")[2] for each in sorted(everywhere) if each.startswith(site.home)] + found
    guards = [site.module(f"{source_folder}middleware/{name}").field("default") for name in found]
    yield from site.route("GET", path, page, guards)
    if not all(guards):
        yield Middleware(site.router, (Datum(),), ordered=False, patterns=((f"/{path}",),))


def _middleware_names(text: str) -> list[str]:
    """Those that a page lists. One that it writes as a function has the name ""."""
    found = _NAMED_MIDDLEWARE.search(text)
    return re.findall(r"""["']([\w-]+)["']""", found[1] or "") or [""] if found else []


NUXT = Framework(
    "nuxt",
    LANGUAGE,
    conventions=dict.fromkeys(
        (f"**/{{pages,server,{_LOADED}}}/**/*.{{vue,js,ts,mjs}}", "{app,error}.vue"), _file
    ),
    urls=urls.UrlRules(BRACKETS),
    sources=dict.fromkeys(
        named(
            ("nuxt", "h3"),
            "getQuery",
            "readBody",
            "getRouterParam",
            "getRouterParams",
            "getHeader",
            "getCookie",
        ),
        "request",
    ),
)
