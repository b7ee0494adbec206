"""Prisma. Its client is generated, so a query is known by its shape: a model of the schema, then a method."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from codegraph.plugin import Expression, Framework, Use, under
from codegraph.plugin.findings import Claim, Effect, Query, Table
from codegraph_javascript.frameworks.reading import LANGUAGE

_VERBS = under(
    ["*"],
    {
        "findUnique findUniqueOrThrow findFirst findFirstOrThrow findMany count aggregate groupBy": (
            "SELECT",
        ),
        "create createMany createManyAndReturn connectOrCreate": ("INSERT",),
        "update updateMany updateManyAndReturn": ("UPDATE",),
        "upsert": ("INSERT", "UPDATE"),
        "delete deleteMany": ("DELETE",),
    },
)
_MODEL = re.compile(r"(?ms)^\s*(?:model|view)\s+(\w+)\s*\{(.*?)^\s*\}")
_FIELD = re.compile(r"(?m)^\s*(\w+)[ \t]+(\w+)")
_TABLE_NAME = re.compile(r'@@map\(\s*(?:name:\s*)?"([^"]+)"')


class _Model(NamedTuple):
    table: str
    field_types: dict[str, str]


def _schema(text: str) -> dict[str, _Model]:
    blocks = _MODEL.findall(re.sub(r"(?m)^\s*//.*", "", text))
    return {
        name: _Model((_TABLE_NAME.findall(body) or [name])[0], dict(_FIELD.findall(body)))
        for name, body in blocks
    }


def _models(use: Use) -> dict[str, _Model]:
    return {
        name: model for schema in use.read("*.prisma", _schema).values() for name, model in schema.items()
    }


def _client(use: Use) -> Iterator[Claim]:
    yield from (Table((model.table,)) for model in _models(use).values())


def _query(use: Use) -> Iterator[Claim]:
    models = _models(use)
    name = use.receiver.name if models and use.receiver.owner and not use.callee.is_function else ""
    if model := models.get(name) or models.get(name[:1].upper() + name[1:]):
        yield from _statements(model, _VERBS[use.name])
        yield from _related(models, model, use.argument(0), frozenset())


def _related(
    models: Mapping[str, _Model], model: _Model, options: Expression, seen: frozenset[object]
) -> Iterator[Claim]:
    """The tables that a query joins, and those that it writes through a relation."""
    made = options.datum().objects
    for clause in ("include", "select", "where", "data") if made not in seen else ():
        for name in options.field(clause).fields:
            if other := models.get(model.field_types.get(name, "")):
                nested = options.field(clause).field(name)
                written = [verb for each in nested.fields for verb in _VERBS.get(f"*.{each}", ())]
                yield from _statements(other, tuple(written) if clause == "data" else ("SELECT",))
                yield from _related(models, other, nested, seen | {made})


def _statements(model: _Model, verbs: tuple[str, ...]) -> Iterator[Claim]:
    yield from (Query(verb, (model.table,)) for verb in verbs)


def _raw(use: Use) -> Iterator[Claim]:
    yield Effect("sql", use.argument(0).template)


PRISMA = Framework(
    "prisma",
    LANGUAGE,
    rules={
        **dict.fromkeys(_VERBS, _query),
        **under(["*"], {"$queryRaw $executeRaw $queryRawUnsafe $executeRawUnsafe": _raw}),
    },
    declared=lambda read: {"PrismaClient": [_client]},
)
