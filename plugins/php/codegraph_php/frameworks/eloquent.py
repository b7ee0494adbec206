"""Eloquent and Laravel's query builder: tables, the statements that a chain of calls makes, and scopes."""

import re
from collections.abc import Iterator

from codegraph.plugin import EdgeKind, Expression, Framework, Sink, Use, named, under
from codegraph.plugin.findings import ById, Claim, Query, Table
from codegraph_php.frameworks.laravel import DB
from codegraph_php.frameworks.reading import method, plural, snake

_MODEL, _BUILDER, _RELATION = named(
    ["Illuminate.Database.Eloquent"], "Model", "Builder", "Relations.Relation"
)
_USER = "Illuminate.Foundation.Auth.User"
_PIVOT = "Illuminate.Database.Eloquent.Relations.Pivot"
_OWNERS = (_MODEL, _BUILDER, _RELATION, _USER, _PIVOT)
_WRITES = {
    "INSERT": r"(force)?[cC]reate(Many|Quietly)?|insert\w*|firstOrCreate|updateOr\w+|upsert|save\w*",
    "UPDATE": r"update\w*|upsert|save\w*|(in|de)crement|touch|restore",
    "DELETE": r"(force)?[dD]elete\w*|destroy|truncate",
}
_READS = re.compile(
    r"get|all|first\w*|find\w*|sole|\w*[pP]aginate|count|exists|doesntExist|pluck|value|sum|avg|min|max"
    r"|chunk\w*|cursor|lazy\w*|each|fresh|refresh"
)
_TABLE_BUILDER = "Illuminate.Database.Query.Builder"
_CONNECTIONS = (*DB, "Illuminate.Database.Connection")
_CLAUSES = (
    "select where orWhere whereIn whereNotIn whereNull whereNotNull join leftJoin orderBy groupBy limit"
)
_RAW = "whereRaw orWhereRaw selectRaw orderByRaw havingRaw groupByRaw"


def _model(use: Use) -> Iterator[Claim]:
    model = use.subject
    if not model.is_abstract and model.name not in ("Model", "BaseModel"):
        name = snake(model.name)
        yield Table(
            model.field("table").template or (name if model.is_a(_PIVOT) else plural(name),), model.id
        )


def _verbs(calls: list[Use]) -> list[str]:
    """Those of the first call that runs a statement. What follows it is about its result."""
    for call in calls:
        writes = [verb for verb, names in _WRITES.items() if re.fullmatch(names, call.method)]
        if verbs := writes + ["SELECT"] * bool(_READS.fullmatch(call.method)):
            return verbs
    return []


def _is_typed(call: Use) -> bool:
    return call.name.rpartition(".")[0] in _OWNERS


def _statement(use: Use) -> Iterator[Claim]:
    """A chain loses its type at a scope, so the last call that has one reads the rest."""
    later = use.sequels
    chain = [use] if _verbs([use]) or any(map(_is_typed, later)) else [use, *later]
    for model in [each for each in use.receiver.classes if each.is_a(_MODEL)]:
        scopes = [method(model, "scope" + call.method).id for call in chain]
        yield from (ById(scope, EdgeKind.CALLS) for scope in scopes if scope)
        is_query = use.receiver.is_class or not use.receiver.is_a(_MODEL) or len(chain) == 1 or any(scopes)
        yield from (Query(verb, (model.id,)) for verb in _verbs(chain) if is_query)


def _attribute(use: Use) -> Iterator[Claim]:
    """Reading an attribute runs its accessor, or loads the relation of that name."""
    name = use.method.replace("_", "")
    for model in use.receiver.classes:
        for found in filter(None, [method(model, each) for each in (f"get{name}Attribute", name)]):
            yield ById(found.id, EdgeKind.CALLS)
            yield from (Query("SELECT", (each.id,)) for each in _related(found))


def _related(relation: Expression) -> list[Expression]:
    return relation.returned.classes if relation.returned.is_a(_RELATION) else []


def _table(use: Use) -> Iterator[Claim]:
    if name := (use.argument(0).text or "").split(" ")[0]:
        yield from (Query(verb, (name,)) for verb in _verbs(use.sequels) or ["SELECT"])


def _created(use: Use) -> Iterator[Claim]:
    yield Table(use.argument(0).template)


ELOQUENT = Framework(
    "eloquent",
    "php",
    rules={
        **under(_OWNERS, {"*()": _statement, "*": _attribute}),
        **under(_CONNECTIONS, {"table": _table}),
        **under(["Schema", "Illuminate.Support.Facades.Schema"], {"create": _created}),
    },
    subclasses={_MODEL: _model},
    results=dict.fromkeys(
        (*named(_CONNECTIONS, "table"), *named([_TABLE_BUILDER], *_CLAUSES.split())), _TABLE_BUILDER
    ),
    sinks=under((*_OWNERS, _TABLE_BUILDER), {_RAW: [Sink("sql")]}),
)
