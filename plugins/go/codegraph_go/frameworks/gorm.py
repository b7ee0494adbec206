"""GORM, versions 1 and 2. A query's table is that of `Table`, or else of `Model`, or else of its argument."""

import re
from collections.abc import Iterator
from functools import partial

from codegraph.plugin import Expression, Framework, Sink, Use, named, under
from codegraph.plugin.findings import Claim, Effect, Query, Table
from codegraph_go.frameworks.names import tags, typed

_PATHS = ("gorm.io/gorm", "github.com/jinzhu/gorm")
_DB = named(_PATHS, "DB")
_FINISHERS = {
    "First Last Take Find FindInBatches FirstOrInit Scan Pluck Count Row Rows": ("SELECT",),
    "Create CreateInBatches": ("INSERT",),
    "FirstOrCreate": ("SELECT", "INSERT"),
    "Save": ("INSERT", "UPDATE"),
    "Update Updates UpdateColumn UpdateColumns": ("UPDATE",),
    "Delete": ("DELETE",),
}
_CONDITIONS = "Where Or Not Order Group Having Joins InnerJoins Select"
_CHAINED = (
    "Model Table Raw Exec Preload Related Omit Distinct Limit Offset Scopes Unscoped Clauses Attrs Assign"
)
_SESSIONS = "Begin Session WithContext Debug Set New"
_WITHOUT_MODEL = ("Scan", "Pluck", "Count", "Update", "UpdateColumn")
_TABLE_NAME = re.compile(r'[\s`"]*([\w.]+)')
_JOINED = re.compile(r'\bjoin[\s`"]+([\w.]+)', re.IGNORECASE)
_PLURALS = {
    r"(equipment|information|rice|money|species|series|fish|sheep|jeans|police|[ti]a|\d)$": r"\1",
    r"person$": "people",
    r"man$": "men",
    r"child$": "children",
    r"(matr|vert|ind)(?:ix|ex)$": r"\1ices",
    r"quiz$": "quizzes",
    r"sis$": "ses",
    r"([ti])um$": r"\1a",
    r"([^f])fe$|([lr])f$": r"\1\2ves",
    r"([^aeiouy]|qu)y$": r"\1ies",
    r"(x|ch|ss|sh|alias|status|bus|tomato|buffalo)$": r"\1es",
    r"s?$": "s",
}


def _finish(verbs: tuple[str, ...], use: Use) -> Iterator[Claim]:
    chain = _chain(use)
    last = {call.method: call.argument(0) for call in chain}
    if "Raw" in last:
        return
    model = last.get("Model") or (None if use.method in _WITHOUT_MODEL else use.argument(0))
    if table := last.get("Table"):
        name = _TABLE_NAME.match(table.text or "")
        yield from _on_tables(verbs, [name[1]] if name else [])
    elif model:
        yield from _on_model(verbs, model)
    for call in chain:
        if call.method in ("Joins", "InnerJoins", "Preload") and (text := call.argument(0).text):
            yield from _on_tables(("SELECT",), _JOINED.findall(text))
            for owner in model.classes[:1] if model else ():
                yield from _on_relation(("SELECT",), owner, text)


def _chain(use: Use) -> list[Use]:
    """The calls that have built up a statement, in order."""
    chain: list[Use] = []
    while (earlier := (chain[0] if chain else use).receiver.made_by) and earlier.name.startswith(_DB):
        chain.insert(0, earlier)
    return chain


def _on_tables(verbs: tuple[str, ...], names: list[str]) -> Iterator[Claim]:
    for name in names:
        yield Table((name,))
        yield from [Query(verb, (name,)) for verb in verbs]


def _on_model(verbs: tuple[str, ...], value: Expression) -> Iterator[Claim]:
    for model in value.classes[:1]:
        own = model.field("TableName")
        yield Table(
            own.returned.template if own.is_function else (_plural(_snake_case(model.name)),), model.id
        )
    yield from [Query(verb, model) for verb in verbs for model in value.models[:1]]


def _on_relation(verbs: tuple[str, ...], owner: Expression, path: str) -> Iterator[Claim]:
    """`Orders.Items` names a field of the model, then one of that field's type."""
    for name in path.split("."):
        field = owner.field(name)
        links = re.findall(r"many2many:(\w+)", tags(field).get("gorm", ""))
        yield from _on_tables(verbs, links)
        for owner in field.classes[:1]:
            yield from _on_model(("SELECT",) if links else verbs, owner)


def _association(use: Use) -> Iterator[Claim]:
    actions = {
        "Append": ("INSERT",),
        "Replace": ("INSERT", "DELETE"),
        "Delete": ("DELETE",),
        "Clear": ("DELETE",),
    }
    verbs = next(
        (actions[call.callee.name] for call in use.sequels if call.callee.name in actions), ("SELECT",)
    )
    for model in [
        each for call in _chain(use) if call.method == "Model" for each in call.argument(0).classes[:1]
    ]:
        yield from _on_relation(verbs, model, use.argument(0).text or "")


def _migrate(use: Use) -> Iterator[Claim]:
    yield from [
        claim for argument in use.arguments for each in argument.items for claim in _on_model((), each)
    ]


def _statement(use: Use) -> Iterator[Claim]:
    yield Effect("sql", use.argument(0).template)


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", "_", name).lower()


def _plural(name: str) -> str:
    ending = next(ending for ending in _PLURALS if re.search(ending, name))
    return re.sub(ending, _PLURALS[ending], name, count=1)


GORM = Framework(
    "gorm",
    "go",
    _PATHS,
    rules={
        **under(_DB, {names: partial(_finish, verbs) for names, verbs in _FINISHERS.items()}),
        **under(_DB, {"Raw Exec": _statement, "AutoMigrate": _migrate, "Association": _association}),
        **under(_DB, {"Related": lambda use: _on_model(("SELECT",), use.argument(0))}),
    },
    results={
        **typed(_PATHS, {"Open": "DB"}),
        **typed(
            _PATHS,
            dict.fromkeys(
                named(["DB"], *" ".join([*_FINISHERS, _CONDITIONS, _CHAINED, _SESSIONS]).split()), "DB"
            ),
        ),
    },
    sinks=under(
        _DB,
        {
            "Raw Exec": [Sink("sql")],
            _CONDITIONS: [Sink("sql", when=lambda use: use.argument(0).is_a("builtin.string"))],
        },
    ),
)
