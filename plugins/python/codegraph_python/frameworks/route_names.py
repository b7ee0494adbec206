"""Routes by name: `reverse("shop:cart")` and `url_for("shop.cart")` link to the view that has the name."""

from collections.abc import Iterator

from codegraph.plugin import EdgeKind, Expression, Framework, Use, under
from codegraph.plugin.findings import URL_NAMES, ByName, Named, Template, merged
from codegraph_python.frameworks.reading import unwrapped

_ANY_NAMESPACE = "*:"


def route_name(use: Use, view: Expression, name: Template, namespace: str | None = "") -> Iterator[Named]:
    """Give a name to a view: to its function or class, and to a variable that holds it.

    A namespace may be set or replaced where the routes are included, so the name stands without it too.
    """
    inner = unwrapped(view)[0]
    maker = inner.made_by
    own = maker.receiver.id if maker and maker.callee.name == "as_view" else inner.id
    # A view that is not known is made by the function that registers it.
    for target in dict.fromkeys(filter(None, (view.id, own or view.id or use.enclosing.id))) if name else ():
        for prefix in (f"{namespace}:" if namespace else "", _ANY_NAMESPACE):
            yield Named(URL_NAMES, merged((prefix, *name)), target)


def _reversed(use: Use, separator: str = ":") -> Iterator[ByName]:
    name = use.argument(0, "viewname", "to", "endpoint", "name")
    for text in name.templates:
        if len(text) == 1 and isinstance(text[0], str):
            *namespaces, last = text[0].split(separator)
            whole = ":".join([*namespaces[-1:], last])
            yield ByName(URL_NAMES, (whole,), EdgeKind.LINKS, otherwise=(_ANY_NAMESPACE + last,))
        else:
            yield ByName(URL_NAMES, text, EdgeKind.LINKS)


def _url_for(use: Use) -> Iterator[ByName]:
    return _reversed(use, ".")


_REQUESTS = ("fastapi.Request", "starlette.requests.Request")
REVERSERS = {
    **under(("django.urls", "rest_framework.reverse"), {"reverse": _reversed, "reverse_lazy": _reversed}),
    **under(["django.shortcuts"], {"redirect": _reversed, "resolve_url": _reversed}),
    **under(("flask", "flask.helpers", "flask.Flask", "quart"), {"url_for": _url_for}),
    **under(_REQUESTS, {"url_for": _reversed}),
    **under(("fastapi.FastAPI", "fastapi.APIRouter"), {"url_path_for": _reversed}),
}

ROUTE_NAMES = Framework("route names", "python", modules=("django.urls", "django.shortcuts"), rules=REVERSERS)
