"""TypeORM: entities, repositories, the entity manager, active records and query builders."""

import re
from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Use, named
from codegraph.plugin.findings import Claim, Query, Table
from codegraph_javascript.frameworks.libraries import stubs_of
from codegraph_javascript.frameworks.reading import LANGUAGE

_REPOSITORY, _MANAGER, _RECORD = named(["typeorm"], "Repository", "EntityManager", "BaseEntity")
_METHODS = {
    "SELECT": "find findBy findOne findOneBy findOneOrFail findOneByOrFail findAndCount findByIds"
    " findAndCountBy count countBy exists existsBy exist sum average minimum maximum preload reload"
    " createQueryBuilder",
    "INSERT": "insert save upsert",
    "UPDATE": "update save upsert increment decrement softDelete softRemove restore recover",
    "DELETE": "delete remove clear",
}


def _entity(use: Use) -> Iterator[Claim]:
    """With no name, the table is the class's in snake case."""
    given = use.argument(0)
    name = given if given.is_text else given.field("name")
    snake = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", use.subject.name).lower()
    yield Table(name.template or (snake,), use.subject.id)


def _statement(use: Use) -> Iterator[Claim]:
    """A query builder does what the calls after it say, and may name its entity there."""
    later = use.sequels if use.method == "createQueryBuilder" else []
    method = next((each.method for each in later if _verbs(each.method) not in ([], ["SELECT"])), use.method)
    named_there = [each.argument(0) for each in later if each.method in ("from", "into", "update")]
    holder = use.argument(0) if use.name.startswith((_MANAGER, "typeorm.DataSource")) else use.receiver
    for entity in (each for given in (holder, *named_there) for each in _entities(given)):
        yield from (Query(verb, model) for verb in _verbs(method) for model in entity.models)


def _verbs(method: str) -> list[str]:
    return [verb for verb, methods in _METHODS.items() if method in methods.split()]


def _entities(holder: Expression) -> list[Expression]:
    return holder.type_arguments(_REPOSITORY) or holder.items


_ALL_METHODS = " ".join(_METHODS.values()).split()

TYPEORM = Framework(
    "typeorm",
    LANGUAGE,
    modules=("typeorm",),
    rules={
        **dict.fromkeys(named(["typeorm"], "Entity", "ViewEntity"), _entity),
        **dict.fromkeys(named([_REPOSITORY, _MANAGER, _RECORD], *_ALL_METHODS), _statement),
        "typeorm.DataSource.createQueryBuilder": _statement,
    },
    stubs=stubs_of("typeorm"),
)
