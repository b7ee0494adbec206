"""What a view inherits from Django's and REST framework's generic views: queries, and calls of its hooks."""

from collections.abc import Iterator
from typing import NamedTuple

from codegraph.plugin import Expression, Use, named
from codegraph.plugin.findings import Datum, Query, Template

_HOMES = (
    *(f"django.views.generic{module}" for module in ("", ".list", ".detail", ".edit")),
    *named(["rest_framework"], "generics", "viewsets", "mixins"),
)
_CHANGING = "RetrieveUpdateDestroyAPIView ModelViewSet"
_VIEWS = {
    "SELECT": "ListView DetailView UpdateView DeleteView GenericAPIView ListAPIView RetrieveAPIView"
    " ListCreateAPIView UpdateAPIView DestroyAPIView RetrieveUpdateAPIView RetrieveDestroyAPIView"
    f" GenericViewSet ReadOnlyModelViewSet {_CHANGING}",
    "INSERT": "CreateView CreateAPIView ListCreateAPIView CreateModelMixin ModelViewSet",
    "UPDATE": f"UpdateView UpdateAPIView RetrieveUpdateAPIView UpdateModelMixin {_CHANGING}",
    "DELETE": f"DeleteView DestroyAPIView RetrieveDestroyAPIView DestroyModelMixin {_CHANGING}",
}
_BY_VERB = {verb: named(_HOMES, *views.split()) for verb, views in _VIEWS.items()}
QUERYING = frozenset(name for names in _BY_VERB.values() for name in names)

_LOADING = "get_queryset filter_queryset get_object"
_SERIALIZING = "get_serializer get_serializer_class get_serializer_context"
_SHOWING = f"{_LOADING} {_SERIALIZING} paginate_queryset get_context_data get_initial get_template_names"
_POSTING = f"{_LOADING} get_form get_form_class get_form_kwargs form_valid form_invalid get_success_url"

# For each HTTP method: the verbs, the view's hooks, and the method with which its form or serializer saves.
_PAGES = {
    "GET": ("SELECT", _SHOWING, ""),
    **dict.fromkeys(("POST", "PUT", "DELETE"), ("SELECT INSERT UPDATE DELETE", _POSTING, "save")),
}
_RESOURCES = {
    "GET": _PAGES["GET"],
    "POST": ("INSERT", f"{_SERIALIZING} perform_create", "create"),
    **dict.fromkeys(
        ("PUT", "PATCH"), ("SELECT UPDATE", f"{_LOADING} {_SERIALIZING} perform_update", "update")
    ),
    "DELETE": ("SELECT DELETE", f"{_LOADING} perform_destroy", ""),
}


class Inherited(NamedTuple):
    """The `hooks` and `verbs` of a route."""

    hooks: tuple[Datum, ...] = ()
    verbs: tuple[Template, ...] = ()


def inherited(view: Expression, method: str, *, is_rest: bool) -> Inherited:
    """What the framework's own handler for an HTTP method does. The class stands for its queries."""
    verbs, names, saving = (_RESOURCES if is_rest else _PAGES).get(method.upper(), _PAGES["GET"])
    hooks = [view, *map(view.field, names.split())]
    if saving:
        hooks += [*validators(_form(view)), *map(_form(view).field, dict.fromkeys(("save", saving)))]
    return Inherited(
        tuple([each.datum() for each in hooks if each is view or each.is_function]),
        tuple([(verb,) for verb in verbs.split()]),
    )


def validators(form: Expression) -> list[Expression]:
    """The methods that a form or a serializer calls to check its data."""
    names = [name for name in form.fields if name.partition("_")[0] in ("clean", "validate")]
    return [method for method in map(form.field, dict.fromkeys(names)) if method.is_function]


def queries(use: Use) -> Iterator[Query]:
    """The queries of a view's inherited methods are the class's."""
    view = use.subject
    sources = (view.field("model"), view.field("queryset"), _form(view).field("Meta").field("model"))
    for verb in [verb for verb, bases in _BY_VERB.items() if view.is_a(*bases)]:
        yield from (Query(verb, model, of=view.id) for each in sources for model in each.models)


def _form(view: Expression) -> Expression:
    return view.field("form_class") or view.field("serializer_class")
