"""SQLAlchemy's ORM and Core, with SQLModel and Flask-SQLAlchemy. The stubs give rows their model's type."""

import re
from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Use, packaged_stubs, query, under
from codegraph.plugin.findings import UNKNOWN_TEXT, Claim, Query, Table, Template
from codegraph_python.frameworks.reading import is_true, own_field
from codegraph_python.modules import STUBS

_FLASK_MODEL, _SQLMODEL = "flask_sqlalchemy.Model", "sqlmodel.SQLModel"
_RELATIONSHIPS = ("relationship", "Relationship")
_SCHEMA_FILES = "**/{models.py,models/*.py,versions/*.py}"
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])")


def _model(use: Use) -> Iterator[Claim]:
    model = use.subject
    is_data_model = model.is_a(_SQLMODEL) and not is_true(model.field("<table>"))
    if not (is_data_model or is_true(own_field(model, "__abstract__"))) and (name := _table_name(use, model)):
        yield Table(name, model.id, (_by_name(model.name),), tracked=True)
    for field in map(model.field, model.own_fields):
        if (call := field.made_by) and call.callee.name in _RELATIONSHIPS:
            yield from (Query("SELECT", each, of=field.id) for each in _related(field, call))


def _related(field: Expression, relationship: Use) -> list[Template]:
    """The models that reading a relationship loads. A class may be given by its name, as a string."""
    given = relationship.argument(0, "argument")
    models = (
        [(_by_name(given.text),)] if given.text else given.models or [(each.id,) for each in field.classes]
    )
    return [*models, *_links(relationship)]


def _links(relationship: Use) -> list[Template]:
    """The table between the two sides of a many-to-many relationship, which may be given by its name."""
    given = relationship.argument(1, "secondary", "link_model")
    return [given.template] if given.is_text else given.models


def _link(use: Use) -> Iterator[Query]:
    """A change to such a relationship's collection writes that table."""
    made = use.receiver.made_by if "." in use.receiver.id.partition("::")[2] else None
    if made and made.callee.name in _RELATIONSHIPS:
        verb = "DELETE" if use.method in ("remove", "clear") else "INSERT"
        yield from (Query(verb, each) for each in _links(made))


def _by_name(model: str) -> str:
    return f"sqlalchemy model::{model.rpartition('.')[2]}"


def _table_name(use: Use, model: Expression) -> Template:
    """A subclass with no name of its own shares its base's table. Flask's does unless it has its own key."""
    given = model.field("__tablename__")
    if table := model.field("__table__").made_by:
        return table.argument(0, "name").template
    if given.is_function:
        # The class that says how names are derived is the base of the models.
        is_base = bool(own_field(model, "__tablename__"))
        return () if is_base else (_computed_name(use, model.name, given.returned),)
    if own := own_field(model, "__tablename__"):
        return own.template
    if model.is_a(_SQLMODEL):
        return given.template or (model.name.lower(),)
    if not model.is_a(_FLASK_MODEL):
        return given.template
    tables = [base for base in model.bases if base.is_a(_FLASK_MODEL) and not own_field(base, "__abstract__")]
    columns = [model.field(name).made_by for name in model.own_fields]
    has_key = any(column and is_true(column.argument(None, "primary_key")) for column in columns)
    return (
        _table_name(use, tables[0]) if tables and not has_key else (_WORD_START.sub("_", model.name).lower(),)
    )


def _computed_name(use: Use, model: str, returned: Expression) -> str:
    """Where code derives it from the class's name: the usual form that a key or a migration bears out."""
    made = returned.made_by
    if made and made.callee.name == "lower" and made.receiver.name == "__name__":
        return model.lower()
    known = {name for names in use.read(_SCHEMA_FILES, _named_tables).values() for name in names}
    stems = (_WORD_START.sub("_", model).lower(), model.lower(), model)
    forms = [form for stem in stems for form in (stem, f"{stem}s", f"{stem}es", f"{stem[:-1]}ies")]
    return next((form for form in forms if form in known), f"{UNKNOWN_TEXT} of {model}")


def _named_tables(text: str) -> list[str]:
    return re.findall(r"""(?:ForeignKey|_table|_column)\(\s*["'](?:\w+\.(?=\w+\.))?(\w+)""", text)


def _core_table(use: Use) -> Iterator[Table]:
    """Its model is the variable that holds it."""
    if (name := use.argument(0, "name")).is_text:
        yield Table(name.template, use.result.id)


def _select(use: Use) -> Iterator[Query]:
    """`func.count(User.id)` reads the table of its column."""
    if _changes(use):
        return
    for given in use.arguments[: 1 if "join" in use.method else None]:
        call = given.made_by
        for each in (given, *(call.arguments if call and not given.models else ())):
            yield from (Query("SELECT", model) for model in each.models)


def _finish(use: Use) -> Iterator[Query]:
    """`Model.query.filter_by(...)` names its model only in the type of its receiver."""
    if not _changes(use):
        yield from (Query("SELECT", model) for model in use.receiver.models)


def _changes(use: Use) -> bool:
    """Whether a query only chooses the rows for an update or a deletion."""
    return any(later.name in _BULK_WRITES for later in use.sequels)


def _add(use: Use) -> Iterator[Claim]:
    """Adding a row that was loaded, or one from elsewhere, is as a rule an update."""
    for row in use.argument(0).items:
        call = row.made_by
        is_new = call is not None and (call.callee.is_class or call.receiver.is_class or not call.name)
        yield from (Query("INSERT" if is_new else "UPDATE", model) for model in row.models)


_STATEMENTS = {
    "select exists": _select,
    "insert": query("INSERT", 0),
    "update": query("UPDATE", 0),
    "delete": query("DELETE", 0),
    "Table": _core_table,
}
_ON_SESSIONS = {
    "query": _select,
    "get get_one": query("SELECT", 0),
    "add add_all": _add,
    "bulk_save_objects bulk_insert_mappings": query("INSERT", 0),
    "merge bulk_update_mappings": query("UPDATE", 0),
    "delete": query("DELETE", 0),
}
_SESSION = "sqlalchemy.orm.Session"
_SESSIONS = (
    *(_SESSION, "sqlalchemy.orm.scoped_session", "sqlalchemy.ext.asyncio.AsyncSession"),
    *("sqlmodel.Session", "sqlmodel.ext.asyncio.session.AsyncSession"),
)
_QUERIES = ("sqlalchemy.orm.Query", "flask_sqlalchemy.BaseQuery")
_BULK_WRITES = under(_QUERIES, {"update": query("UPDATE"), "delete": query("DELETE")})
_HOMES = (
    *("sqlalchemy", "sqlalchemy.sql", "sqlalchemy.sql.expression", "sqlmodel", "flask_sqlalchemy.SQLAlchemy"),
    *(f"sqlalchemy.dialects.{dialect}" for dialect in ("postgresql", "sqlite", "mysql")),
)

SQLALCHEMY = Framework(
    "sqlalchemy",
    "python",
    modules=("sqlalchemy", "sqlmodel"),
    stubs=packaged_stubs(__name__, STUBS),
    subclasses=dict.fromkeys(("sqlalchemy.orm.DeclarativeBase", _SQLMODEL), _model),
    rules={
        **under(_HOMES, _STATEMENTS),
        **under(_SESSIONS, _ON_SESSIONS),
        **under(["sqlalchemy.Select"], {"join outerjoin select_from": _select}),
        **under(["sqlalchemy.Select"], {"filter filter_by order_by": _finish}),
        **under(["sqlalchemy.ScalarResult"], {"all first one": _finish}),
        **under(_QUERIES, {"get get_or_404 first_or_404 count paginate with_entities": _finish}),
        **under(
            ["sqlalchemy.Table"],
            {verb: query(verb.upper()) for verb in ("select", "insert", "update", "delete")},
        ),
        **_BULK_WRITES,
        **under(["*"], {"append add extend remove clear": _link}),
        "flask_sqlalchemy.SQLAlchemy.get_or_404": query("SELECT", 0),
    },
    tentative=frozenset(
        f"{_SESSION}.{name}" for name in ("query", "get", "add", "add_all", "merge", "delete")
    ),
    results={"flask_sqlalchemy.SQLAlchemy.Table": "sqlalchemy.Table"},
)
