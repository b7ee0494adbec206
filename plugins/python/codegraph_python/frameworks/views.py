"""Django's and REST framework's views: the methods that each serves, and what runs before it.

A method that a class inherits from the framework has the class itself as its handler.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codegraph.plugin import Expression, Use, named, under
from codegraph.plugin.findings import Datum, Template, slot
from codegraph_python.frameworks.generic_views import Inherited, inherited
from codegraph_python.frameworks.reading import (
    ANY,
    GET,
    METHODS,
    callees,
    listed,
    methods_in,
    unwrapped,
    wrappers,
)


class Handler(NamedTuple):
    """What serves some methods of a view."""

    methods: tuple[Template, ...]
    function: Datum
    middleware: tuple[Datum, ...]
    inherited: Inherited = Inherited()


def handlers(view: Expression, label: str) -> Iterator[Handler]:
    """The handlers of a function, or of `Class.as_view()`, inside any decorators."""
    view, around = unwrapped(view)
    maker = view.made_by
    if maker and maker.callee.name == "as_view":
        for name, function in _class_handlers(maker):
            before = callees(around) + before_method(maker.receiver, function)
            view = maker.receiver
            is_generic = name in _inherited_methods(view) or bool(maker.argument(0, "actions"))
            runs = inherited(view, name, is_rest=view.is_a(*_REST_VIEWS)) if is_generic else Inherited()
            yield Handler(((name,),), function.datum(), before, runs)
        return
    calls = [*around, *wrappers(view)]
    limits = [methods for call in calls if (methods := _allowed_by(call))]
    before = tuple([each for call in calls if not _allowed_by(call) for each in _run_by(call)])
    if any(call.name == _API_VIEW for call in calls):
        before += tuple([slot(name) for name in POLICIES if all(call.method != name for call in calls)])
    yield Handler(limits[-1] if limits else ANY, view.datum(label), before)


def before_method(view: Expression, function: Expression) -> tuple[Datum, ...]:
    """The decorators, mixins and policies of a class, in the order in which a request meets them."""
    mixins = [Datum(actor=mixin) for mixin in _MIXINS if view.is_a(mixin)]
    on_class = [call for call in view.decorators if call.name == _METHOD_DECORATOR]
    around_all = [call for call in on_class if call.argument(1, "name").text == "dispatch"]
    around_one = [call for call in on_class if call.argument(1, "name").text == function.name]
    own = [
        call
        for call in wrappers(function)
        if function.is_function and call.name != ACTION and not mapped_action(call)
    ]
    action = next(filter(None, map(mapped_action, function.decorators)), function)
    options = [call for call in action.decorators if call.name == ACTION]
    policies = [each for name in POLICIES for each in _policies(view, options[:1], name)]
    dispatch = [*around_all, *wrappers(view.field("dispatch"))]
    return (*_all_run_by(dispatch), *mixins, *policies, *_all_run_by([*around_one, *own]))


def mapped_action(decorator: Use) -> Expression | None:
    """The action in `@action_method.mapping.delete`, which gives it another handler for one method."""
    mapping = decorator.receiver
    return mapping.owner if mapping.name == "mapping" and decorator.callee.name in METHODS else None


def _policies(view: Expression, actions: list[Use], name: str) -> list[Datum]:
    """An action's own, the class's, or else the defaults of the settings. A method may choose others."""
    given = (actions and actions[0].argument(None, name)) or view.field(name)
    chooser = view.field(_CHOOSERS[name])
    found = [each.datum() for each in listed(given)] if given else [slot(name)] * view.is_a(*_REST_VIEWS)
    return [chooser.datum(), *found, Datum()] if chooser else found


def _class_handlers(as_view: Use) -> list[tuple[str, Expression]]:
    view = as_view.receiver
    generic = _inherited_methods(view)
    allowed = [item.text for item in listed(view.field("http_method_names"))] or METHODS
    found = [
        (name, view.field(name) or view)
        for name in METHODS
        if name in allowed and (name in generic or _declares(view, name))
    ]
    # A viewset is given its actions as `{"get": "list"}`.
    actions = as_view.argument(0, "actions")
    mapped = [(key, actions.field(key).text or "") for key in METHODS if actions.field(key)]
    return [(key, view.field(name) or view) for key, name in mapped] or found or [("ANY", view)]


def _inherited_methods(view: Expression) -> set[str]:
    return {name for base, names in BASES.items() if view.is_a(base) for name in names.split()}


def _declares(view: Expression, name: str) -> bool:
    """Every view answers HEAD and OPTIONS, so those count only where the class itself has them."""
    method = view.field(name)
    return bool(method) and (name in METHODS[:5] or method.owner.name == view.name)


def _allowed_by(decorator: Use) -> tuple[Template, ...]:
    if decorator.name in _LISTING_METHODS:
        return methods_in(decorator.argument(0, "http_method_names", "request_method_list")) or GET
    return _FIXED_METHODS.get(decorator.name, ())


def _all_run_by(calls: Iterable[Use]) -> list[Datum]:
    return [each for call in calls for each in _run_by(call)]


def _run_by(decorator: Use) -> list[Datum]:
    """Some decorators only apply what they are given."""
    if decorator.name == _METHOD_DECORATOR or decorator.name in _POLICY_DECORATORS:
        return [each.datum() for each in listed(decorator.argument(0, "decorator"))]
    return [decorator.callee.datum()]


ACTION = "rest_framework.decorators.action"
_METHOD_DECORATOR = "django.utils.decorators.method_decorator"
_CHOOSERS = {
    "authentication_classes": "get_authenticators",
    "permission_classes": "get_permissions",
    "throttle_classes": "get_throttles",
}
POLICIES = tuple(_CHOOSERS)
_API_VIEW = "rest_framework.decorators.api_view"
_POLICY_DECORATORS = tuple(f"rest_framework.decorators.{name}" for name in POLICIES)
_HTTP = "django.views.decorators.http"
_LISTING_METHODS = (f"{_HTTP}.require_http_methods", _API_VIEW)
_FIXED_METHODS = under([_HTTP], {"require_GET": GET, "require_safe": GET, "require_POST": (("POST",),)})
_MIXINS = tuple(
    f"django.contrib.auth.mixins.{name}Mixin"
    for name in ("LoginRequired", "PermissionRequired", "UserPassesTest")
)

# The methods that the frameworks' own classes serve, by the module that defines each.
_FORM = "get post put"
_GENERIC = {
    "base": {"View": "", "TemplateView": "get", "RedirectView": "get post put patch delete"},
    "detail": {"DetailView": "get"},
    "list": {"ListView": "get"},
    "edit": {"FormView": _FORM, "CreateView": _FORM, "UpdateView": _FORM, "DeleteView": "get post delete"},
}
_REST_GENERIC = {
    "Generic": "",
    "List": "get",
    "Create": "post",
    "Retrieve": "get",
    "Update": "put patch",
    "Destroy": "delete",
    "ListCreate": "get post",
    "RetrieveUpdate": "get put patch",
    "RetrieveDestroy": "get delete",
    "RetrieveUpdateDestroy": "get put patch delete",
}
BASES = {
    **{
        name: methods
        for module, classes in _GENERIC.items()
        for name, methods in under(
            ("django.views.generic", f"django.views.generic.{module}"), classes
        ).items()
    },
    **{f"rest_framework.generics.{name}APIView": methods for name, methods in _REST_GENERIC.items()},
    **under(["django.contrib.auth.views"], {"LoginView": _FORM, "LogoutView": "post"}),
    "django.views.View": "",
    "rest_framework.views.APIView": "",
}

_REST_VIEWS = (
    *(name for name in BASES if name.startswith("rest_framework.")),
    *named(["rest_framework.viewsets"], "ViewSet", "GenericViewSet", "ReadOnlyModelViewSet", "ModelViewSet"),
)
MODULES = (_HTTP, "django.utils.decorators", "django.contrib.auth.mixins")
TYPES = frozenset({_METHOD_DECORATOR, *_LISTING_METHODS, *_FIXED_METHODS, *_MIXINS})
