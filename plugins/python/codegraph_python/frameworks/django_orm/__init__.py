"""Django's ORM. The stubs give managers, querysets and rows their model's type."""

from collections.abc import Iterator
from functools import partial

from codegraph.plugin import Expression, Framework, Use, named, packaged_stubs, query, under
from codegraph.plugin.findings import Claim, Query, Table, Template
from codegraph_python.frameworks.reading import is_true, own_field
from codegraph_python.modules import STUBS

_MODELS = "django.db.models"
_BASES = (f"{_MODELS}.Model", *named(["django.contrib.auth.models"], "AbstractUser", "AbstractBaseUser"))
_RELATIONS = named([_MODELS], "ForeignKey", "ManyToManyField", "OneToOneField")
_WRITES = {
    **dict.fromkeys(("create", "get_or_create", "bulk_create", "create_user", "create_superuser"), "INSERT"),
    **dict.fromkeys(("update", "update_or_create", "bulk_update"), "UPDATE"),
    "delete": "DELETE",
}
_WRITES |= {f"a{name}": verb for name, verb in _WRITES.items()}
_READS = (
    "all filter exclude get aget first afirst last latest earliest count acount exists aexists aggregate"
    " annotate values values_list order_by only defer distinct select_related prefetch_related"
    " select_for_update in_bulk iterator dates datetimes"
)
_BUILT_IN = {"User": "auth_user", "Group": "auth_group", "Permission": "auth_permission"}


def _model(use: Use) -> Iterator[Claim]:
    model = use.subject
    if not _is_abstract(model):
        yield Table(_table_name(use, model), model.id, aliases=tuple(_reverse_accessors(model)))
    for field in map(model.field, model.own_fields):
        if (call := field.made_by) and call.name in _RELATIONS:
            # Reading a relation loads its rows.
            yield from (Query("SELECT", each, of=field.id) for each in call.argument(0, "to").models)


def _is_abstract(model: Expression) -> bool:
    return is_true(own_field(model, "Meta").field("abstract"))


def _table_fields(model: Expression) -> list[str]:
    """A model's own fields, and those that its abstract bases copy into it."""
    inherited = [name for base in model.bases if _is_abstract(base) for name in _table_fields(base)]
    return list(dict.fromkeys([*model.own_fields, *inherited]))


def _table_name(use: Use, model: Expression) -> Template:
    meta = own_field(model, "Meta")
    if is_true(meta.field("proxy")):
        concrete = [base for base in model.bases if base.is_a(*_BASES)]
        return _table_name(use, concrete[0]) if concrete else (None,)
    label = meta.field("app_label").text or _app_label(use, model.id.partition("::")[0])
    return meta.field("db_table").template or (f"{label}_{model.name.lower()}",)


def _app_label(use: Use, path: str) -> str:
    """That of the `AppConfig` beside the models, or else the name of the application's folder."""
    folders = path.split("/")[:-1]
    depth = folders[::-1].index("models") + 1 if "models" in folders else 0
    configs = use.module(f"{'.' * (depth + 1)}apps")
    labels = [configs.field(name).field("label").text for name in configs.fields] if path == use.file else []
    return next(filter(None, labels), "".join(folders[: len(folders) - depth][-1:]))


def _reverse_accessors(model: Expression) -> Iterator[str]:
    """`order.line_set`, or a `related_name`, reads this model's table from another model."""
    for field in [model.field(name).made_by for name in _table_fields(model)]:
        if field and field.name in _RELATIONS:
            default = model.name.lower() + "_set" * (field.method != "OneToOneField")
            yield _accessor(field.argument(None, "related_name").text or default)


def _accessor(name: str) -> str:
    return f"django accessor::{name}"


def _related(use: Use) -> Iterator[Query]:
    """A member that no model declares may be a reverse accessor."""
    if use.method not in ("id", "pk", "save", "delete", "DoesNotExist"):
        yield Query(_written(use) or "SELECT", (_accessor(use.method),))


def _written(use: Use) -> str:
    """The verb, if the chain of calls that follows ends in a write."""
    return next((_WRITES[name] for later in use.sequels if (name := later.callee.name) in _WRITES), "")


def _read(use: Use) -> Iterator[Query]:
    if not _written(use):
        yield from (Query("SELECT", model) for model in use.receiver.models)


def _save(use: Use) -> Iterator[Query]:
    made = use.receiver.made_by
    verb = "INSERT" if made and made.callee.is_class else "UPDATE"
    yield from (Query(verb, model) for model in use.receiver.models)


def _save_form(use: Use) -> Iterator[Query]:
    """A form or a serializer that is given a row updates it."""
    made = use.receiver.made_by
    verb = "UPDATE" if made and made.argument(None, "instance") else "INSERT"
    yield from (Query(verb, model) for model in use.receiver.field("Meta").field("model").models)


def _built_in(table: str, use: Use) -> Iterator[Query]:
    yield Query(_WRITES.get(use.method) or _written(use) or "SELECT", (table,))


def _generic_view(verb: str, use: Use) -> Iterator[Query]:
    """The methods that a view inherits have the class as their handler, so the query is the class's."""
    view = use.subject
    form = view.field("form_class") or view.field("serializer_class")
    models = (
        view.field("model").models
        or view.field("queryset").models
        or form.field("Meta").field("model").models
    )
    yield from (Query(verb, model, of=view.id) for model in models)


_MANAGERS = (
    *named([_MODELS], "QuerySet", "Manager"),
    *named(["django.contrib.auth.models"], "BaseUserManager", "UserManager"),
)
_VIEWS = {
    "SELECT": (
        "ListView",
        "DetailView",
        "ListAPIView",
        "RetrieveAPIView",
        "ListCreateAPIView",
        "ReadOnlyModelViewSet",
    ),
    "INSERT": ("CreateView", "CreateAPIView", "ListCreateAPIView", "ModelViewSet", "CreateModelMixin"),
    "UPDATE": (
        "UpdateView",
        "UpdateAPIView",
        "RetrieveUpdateAPIView",
        "RetrieveUpdateDestroyAPIView",
        "UpdateModelMixin",
    ),
    "DELETE": ("DeleteView", "DestroyAPIView", "RetrieveDestroyAPIView", "DestroyModelMixin"),
}
_VIEW_HOMES = (
    *(f"django.views.generic{module}" for module in ("", ".list", ".detail", ".edit")),
    *named(["rest_framework"], "generics", "viewsets", "mixins"),
)
_FORMS = (
    "django.forms.ModelForm",
    *named(["rest_framework.serializers"], "ModelSerializer", "HyperlinkedModelSerializer"),
)

DJANGO_ORM = Framework(
    "django-orm",
    "python",
    modules=("django.db", "django.contrib.auth.models"),
    stubs=packaged_stubs(__name__, STUBS),
    subclasses={
        _BASES[0]: _model,
        **{
            name: partial(_generic_view, verb)
            for verb, views in _VIEWS.items()
            for name in named(_VIEW_HOMES, *views)
        },
    },
    rules={
        **under(_MANAGERS, {_READS: _read, **{name: query(verb) for name, verb in _WRITES.items()}}),
        **under(_BASES, {"save asave": _save, "delete adelete": query("DELETE"), "*": _related}),
        **under(_BASES, {"refresh_from_db": query("SELECT")}),
        **under(
            ["django.shortcuts"], {"get_object_or_404 aget_object_or_404 get_list_or_404": query("SELECT", 0)}
        ),
        **under(_FORMS, {"save": _save_form}),
        **{
            name: partial(_built_in, table)
            for model, table in _BUILT_IN.items()
            for name in named([f"django.contrib.auth.models.{model}.objects"], *_READS.split(), *_WRITES)
        },
    },
)
