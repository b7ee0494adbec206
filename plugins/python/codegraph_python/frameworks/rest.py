"""REST framework's routers, which derive patterns from a viewset's actions."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Rule, Use, under
from codegraph.plugin.findings import Claim, Datum, Mount, Route, Router, Template, merged
from codegraph_python.frameworks.generic_views import Inherited, inherited
from codegraph_python.frameworks.reading import GET, constant_of, is_true, methods_in
from codegraph_python.frameworks.regexes import as_path, as_pattern
from codegraph_python.frameworks.route_names import route_name
from codegraph_python.frameworks.views import ACTION, before_method, mapped_action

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


def _register(use: Use) -> Iterator[Claim]:
    prefix, viewset = use.argument(0, "prefix"), use.argument(1, "viewset")
    if use.tentative and not (prefix.is_text and viewset.is_class):
        return
    maker = use.receiver.made_by
    slash = maker.argument(0, "trailing_slash") if maker else None
    end = "/" if not slash or is_true(slash) else ""
    regex_path = maker and maker.argument(None, "use_regex_path")
    is_regex = not regex_path or is_true(regex_path)
    lookup = viewset.field("lookup_url_kwarg").text or viewset.field("lookup_field").text or "pk"
    value = viewset.field("lookup_value_regex").template or ("[^/.]+",)
    allowed = [item.text for item in viewset.field("http_method_names").items]
    model = viewset.field("queryset").models[:1]
    default = (constant_of(model[0]).rpartition("::")[2].lower() or None,) if model else (None,)
    basename = use.argument(2, "basename").template or default
    # The router tries a list's own actions before it takes a segment for a key.
    for methods, is_detail, rest, function in sorted(_actions(viewset), key=lambda action: action[1]):
        start, key = prefix.template, (f"<{lookup}>",) * is_detail
        path = _joined([as_path(start), key, as_path(rest)] if is_regex else [start, key, rest], end)
        regex = _joined([start, ("(", *value, ")") * is_detail, rest], end)
        served = tuple([each for each in methods if not allowed or constant_of(each).lower() in allowed])
        before, matches = (
            before_method(viewset, function),
            as_pattern(regex, is_prefix=True) if is_regex else (),
        )
        suffix = function.name.replace("_", "-") if rest else "detail" if is_detail else "list"
        yield from route_name(use, function, (*basename, f"-{suffix}"), use.lookup("app_name").text)
        router, handler = use.receiver.datum(), function.datum()
        hooks, verbs = _inherited(viewset, served, is_detail, is_standard=not rest)
        yield Route(router, served, path, handler, before, matches=matches, hooks=hooks, verbs=verbs)


def _inherited(
    viewset: Expression, methods: tuple[Template, ...], is_detail: bool, *, is_standard: bool
) -> Inherited:
    """An action of the viewset's own about one object is taken to load it."""
    if is_standard and methods:
        return inherited(viewset, constant_of(methods[0]), is_rest=True)
    return inherited(viewset, "GET", is_rest=True) if is_detail else Inherited()


def _joined(parts: list[Template], end: str) -> Template:
    pieces = [piece for part in parts if any(part) or None in part for piece in ("/", *part)]
    return merged((*pieces[1:], end)) if pieces else ()


def _actions(viewset: Expression) -> Iterator[tuple[tuple[Template, ...], bool, Template, Expression]]:
    """For each action: its methods, whether it is about one object, the end of its path, and its handler."""
    generic = {name for base, names in BASES.items() if viewset.is_a(base) for name in names.split()}
    for name, (method, is_detail) in _ACTIONS.items():
        if name in generic or viewset.field(name):
            yield ((method,),), is_detail, (), viewset.field(name) or viewset
    for function in map(viewset.field, dict.fromkeys(viewset.fields)):
        for decorator in function.decorators:
            mapped = mapped_action(decorator)
            for action in [
                each for each in (mapped.decorators if mapped else [decorator]) if each.name == ACTION
            ]:
                path = action.argument(2, "url_path").template or ((mapped or function).name,)
                methods = ((decorator.callee.name,),) if mapped else methods_in(action.argument(0, "methods"))
                yield methods or GET, is_true(action.argument(1, "detail")), path, function


_ROUTERS = ("rest_framework.routers.SimpleRouter", "rest_framework.routers.DefaultRouter")
RULES: dict[str, Rule] = dict.fromkeys(_ROUTERS, _router)
RULES |= {**under(_ROUTERS, {"register": _register}), **under(_ROUTERS, {"*": _urls})}
URLS = tuple(f"{router}.urls" for router in _ROUTERS)
TENTATIVE = frozenset({f"{_ROUTERS[0]}.register"})
