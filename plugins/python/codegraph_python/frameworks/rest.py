"""REST framework's routers, which derive patterns from a viewset's actions."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Rule, Use, under
from codegraph.plugin.findings import Claim, Datum, Mount, Route, Router, Template, merged
from codegraph_python.frameworks.reading import GET, constant_of, is_true, methods_in
from codegraph_python.frameworks.regexes import as_path
from codegraph_python.frameworks.views import ACTION, before_method

# Each standard action's method, and whether it is about one object.
_ACTIONS = {
    "list": ("GET", False),
    "create": ("POST", False),
    "retrieve": ("GET", True),
    "update": ("PUT", True),
    "partial_update": ("PATCH", True),
    "destroy": ("DELETE", True),
}
BASES = {
    **under(
        ["rest_framework.viewsets"],
        {"ViewSet": "", "GenericViewSet": "", "ReadOnlyModelViewSet": "list retrieve"},
    ),
    "rest_framework.viewsets.ModelViewSet": " ".join(_ACTIONS),
    **{f"rest_framework.mixins.{name.title()}ModelMixin": name for name in _ACTIONS if "update" not in name},
    "rest_framework.mixins.UpdateModelMixin": "update partial_update",
}


def _router(use: Use) -> Iterator[Claim]:
    yield Router(use.result.datum())
    if use.method == "DefaultRouter":
        yield Route(use.result.datum(), GET, (), Datum(actor="rest_framework.routers.APIRootView"))


def _urls(use: Use) -> Iterator[Mount]:
    if use.method == "urls":
        yield Mount(use.result.datum(), use.receiver.datum())


def _register(use: Use) -> Iterator[Route]:
    prefix, viewset = use.argument(0, "prefix"), use.argument(1, "viewset")
    if use.tentative and not (prefix.is_text and viewset.is_class):
        return
    maker = use.receiver.made_by
    slash = maker.argument(0, "trailing_slash") if maker else None
    end = "/" if not slash or is_true(slash) else ""
    lookup = viewset.field("lookup_url_kwarg").text or viewset.field("lookup_field").text or "pk"
    allowed = [item.text for item in viewset.field("http_method_names").items]
    for methods, is_detail, rest, function in _actions(viewset):
        parts = [as_path(prefix.template), (f"<{lookup}>",) * is_detail, rest]
        path = merged([piece for part in parts if any(part) or None in part for piece in ("/", *part)])
        served = tuple(
            [method for method in methods if not allowed or constant_of(method).lower() in allowed]
        )
        before = before_method(viewset, function)
        yield Route(use.receiver.datum(), served, (*path, end) if path else (), function.datum(), before)


def _actions(viewset: Expression) -> Iterator[tuple[tuple[Template, ...], bool, Template, Expression]]:
    """For each action: its methods, whether it is about one object, the end of its path, and its handler."""
    inherited = {name for base, names in BASES.items() if viewset.is_a(base) for name in names.split()}
    for name, (method, is_detail) in _ACTIONS.items():
        if name in inherited or viewset.field(name):
            yield ((method,),), is_detail, (), viewset.field(name) or viewset
    for name in dict.fromkeys(viewset.fields):
        function = viewset.field(name)
        for action in [decorator for decorator in function.decorators if decorator.name == ACTION]:
            path = as_path(action.argument(2, "url_path").template) or (name,)
            methods = methods_in(action.argument(0, "methods")) or GET
            yield methods, is_true(action.argument(1, "detail")), path, function


_ROUTERS = ("rest_framework.routers.SimpleRouter", "rest_framework.routers.DefaultRouter")
RULES: dict[str, Rule] = dict.fromkeys(_ROUTERS, _router)
RULES |= {**under(_ROUTERS, {"register": _register}), **under(_ROUTERS, {"*": _urls})}
URLS = tuple(f"{router}.urls" for router in _ROUTERS)
TENTATIVE = frozenset({f"{_ROUTERS[0]}.register"})
