"""Django's ORM. The stubs give managers, querysets and rows their model's type."""

import re
from collections.abc import Iterator
from functools import partial

from codegraph.plugin import EdgeKind, Expression, Framework, Use, named, packaged_stubs, query, under
from codegraph.plugin.findings import ById, Claim, Query, Table, Template
from codegraph_python.frameworks import generic_views
from codegraph_python.frameworks.django_conventions import is_settings
from codegraph_python.frameworks.reading import is_true, listed, own_field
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
_USER = "django user::"
"""The alias of whichever table holds the users."""
_BUILT_IN = {"User": "auth_user", "Group": "auth_group", "Permission": "auth_permission"}


def _third_party_models(use: Use) -> Iterator[Claim]:
    """A class whose base is a library's, such as a tree's node, is known as a model by its fields."""
    for model in map(use.subject.field, use.subject.fields):
        if model.is_class and model.id.startswith(f"{use.file}::") and not model.is_a(*_BASES):
            made = [model.field(name).made_by for name in _table_fields(model)]
            if any(call and re.fullmatch(rf"{_MODELS}\.\w+(Field|Key)", call.name) for call in made):
                yield from _model(use, model)


def _model(use: Use, model: Expression) -> Iterator[Claim]:
    if not _is_abstract(model):
        aliases = (*_reverse_accessors(model), *[_USER] * model.is_a(*_BASES[1:]))
        yield Table(_table_name(use, model), model.id, aliases)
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


def _on_any_manager(use: Use) -> Iterator[Query]:
    """`Model.objects.filter(...)`, where the manager is a library's or the model is the configured user."""
    manager, callee = use.receiver, use.callee
    if (manager.name != "objects" and not manager.id.endswith(".objects")) or callee.is_function:
        return
    made, verb = manager.owner.made_by, _WRITES.get(callee.name) or _written(use) or "SELECT"
    is_user = made and made.name == "django.contrib.auth.get_user_model"
    yield from (Query(verb, model) for model in ([(_USER,)] if is_user else manager.models))


def _save_current_user(use: Use) -> Iterator[Query]:
    if use.receiver.name == "user" and use.receiver.owner.name == "request":
        yield Query("UPDATE", (_USER,))


def _save(use: Use) -> Iterator[Query]:
    made = use.receiver.made_by
    verb = "INSERT" if made and made.callee.is_class else "UPDATE"
    yield from (Query(verb, model) for model in use.receiver.models)


def _save_form(use: Use) -> Iterator[Claim]:
    """A form or a serializer that is given a row updates it."""
    made = use.receiver.made_by
    is_update = bool(made and made.argument(0 if made.argument(None, "data") else None, "instance"))
    for model in use.receiver.field("Meta").field("model").models:
        yield Query("UPDATE" if is_update else "INSERT", model)
    if (saving := use.receiver.field("update" if is_update else "create")).is_function:
        yield ById(saving.id, EdgeKind.CALLS)


def _built_in(table: str, use: Use) -> Iterator[Query]:
    yield Query(_WRITES.get(use.method) or _written(use) or "SELECT", (table,))


def _validate(use: Use) -> Iterator[Claim]:
    yield from (ById(each.id, EdgeKind.CALLS) for each in generic_views.validators(use.receiver))


def _find_user(use: Use) -> Iterator[Query]:
    yield Query("SELECT", (_USER,), of=use.subject.id if use.subject.is_class else "")


def _default_user(use: Use) -> Iterator[Table]:
    if is_settings(use) and not use.subject.field("AUTH_USER_MODEL"):
        installed = [each.text for each in listed(use.subject.field("INSTALLED_APPS"))]
        yield from [Table((_BUILT_IN["User"],), aliases=(_USER,))] * ("django.contrib.auth" in installed)


_MANAGERS = (
    *named([_MODELS], "QuerySet", "Manager"),
    *named(["django.contrib.auth.models"], "BaseUserManager", "UserManager"),
)
_FORMS = (
    *named(["django.forms"], "Form", "ModelForm"),
    *named(["rest_framework.serializers"], "Serializer", "ModelSerializer", "HyperlinkedModelSerializer"),
)
_LOGIN_VIEWS = (
    "django.contrib.auth.views.LoginView",
    "rest_framework.authtoken.views.ObtainAuthToken",
    "rest_framework_simplejwt.views.TokenObtainPairView",
)

DJANGO_ORM = Framework(
    "django-orm",
    "python",
    modules=("django.db", "django.contrib.auth.models"),
    stubs=packaged_stubs(__name__, STUBS),
    subclasses={
        _BASES[0]: lambda use: _model(use, use.subject),
        **dict.fromkeys(sorted(generic_views.QUERYING), generic_views.queries),
        **dict.fromkeys(_LOGIN_VIEWS, _find_user),
    },
    conventions={
        "**/{models.py,models/*.py}": _third_party_models,
        "**/{*settings*.py,settings/*.py}": _default_user,
    },
    rules={
        **under(_MANAGERS, {_READS: _read, **{name: query(verb) for name, verb in _WRITES.items()}}),
        **under(_BASES, {"save asave": _save, "delete adelete": query("DELETE"), "*": _related}),
        **under(_BASES, {"refresh_from_db": query("SELECT")}),
        **under(
            ["django.shortcuts"], {"get_object_or_404 aget_object_or_404 get_list_or_404": query("SELECT", 0)}
        ),
        **under(["*"], {" ".join([_READS, *_WRITES]): _on_any_manager}),
        "*.save": _save_current_user,
        **under(_FORMS, {"save": _save_form, "is_valid": _validate}),
        **under(["django.contrib.auth"], {"authenticate aauthenticate": _find_user}),
        **{
            name: partial(_built_in, table)
            for model, table in _BUILT_IN.items()
            for name in named([f"django.contrib.auth.models.{model}.objects"], *_READS.split(), *_WRITES)
        },
    },
)
