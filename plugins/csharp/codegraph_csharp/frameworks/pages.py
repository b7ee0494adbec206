"""Razor Pages: the handlers of a page's model, at the path of its file."""

import re
from collections.abc import Iterator

from codegraph.plugin import Use
from codegraph.plugin.findings import Claim, Route
from codegraph_csharp.frameworks import aspnet
from codegraph_csharp.frameworks.attributes import hierarchy, public_methods

_PAGE = re.compile(r"(?:.*?/)??(?:Areas(/[^/]+)/)?Pages(/.*)\.cshtml\.cs")
_HANDLER = re.compile(r"On(Get|Post|Put|Delete|Patch|Head)(\w*?)(?:Async)?")


def _page(use: Use) -> Iterator[Claim]:
    page = _PAGE.fullmatch(use.file)
    if page is None or use.subject.is_abstract:
        return
    name = (page[1] or "") + page[2]
    template = "".join(use.read(use.file.removesuffix(".cs"), _template).values())
    paths = dict.fromkeys([name, name.removesuffix("/Index")])
    yield aspnet.served(use, "pages")
    for method in public_methods(use.subject):
        if handler := _HANDLER.fullmatch(method.name):
            guards = aspnet.guards(hierarchy(use.subject))
            for path in (
                [template.lstrip("~")]
                if template.startswith(("/", "~/"))
                else [f"{p}/{template}" for p in paths]
            ):
                router, verbs = aspnet.application(use, "pages"), ((handler[1].upper(),),)
                yield Route(router, verbs, (path.rstrip("/") or "/",), method.datum(), guards, once=True)


def _template(view: str) -> str:
    return "".join(re.findall(r'(?m)^\W*@page[ \t]+"([^"]*)"', view)[:1])


PAGES = aspnet.aspnet_framework(subclasses={f"{aspnet.MVC}.RazorPages.PageModel": _page})
