"""Doctrine: the tables of entities, and the statements of the entity manager, repositories and DBAL."""

from collections.abc import Iterator
from functools import partial

from codegraph.plugin import Framework, Sink, Use, named, query, under
from codegraph.plugin.findings import Claim, Query, Table
from codegraph_php.frameworks.reading import effect, snake, stubs

_REPOSITORY = "Doctrine.ORM.EntityRepository"
_MANAGERS = ("Doctrine.ORM.EntityManagerInterface", "Doctrine.Persistence.ObjectManager")
_CONNECTION = ["Doctrine.DBAL.Connection"]
_STATEMENTS = "executeQuery executeStatement prepare fetchAllAssociative fetchAssociative fetchOne"


def _entity(use: Use) -> Iterator[Claim]:
    """With no name, the table has the one that Symfony's default strategy gives."""
    names = [each.argument(0, "name").text for each in use.subject.decorators if each.method == "Table"]
    repository = use.argument(0, "repositoryClass").id
    name = next(filter(None, names), snake(use.subject.name)).strip("`")
    yield Table((name,), use.subject.id, (repository,) * bool(repository), tracked=True)


def _select(use: Use) -> Iterator[Claim]:
    """A repository that does not say which entity it holds is named by that entity."""
    models = [each.id for each in use.receiver.type_arguments(_REPOSITORY) if each]
    yield from (Query("SELECT", (id,)) for id in models or [each.id for each in use.receiver.classes])


DOCTRINE = Framework(
    "doctrine",
    "php",
    modules=("Doctrine",),
    rules={
        "Doctrine.ORM.Mapping.Entity": _entity,
        **under([_REPOSITORY], {"find findAll findBy findOneBy count createQueryBuilder": _select}),
        **under(
            _MANAGERS,
            {"persist": query("INSERT", 0), "remove": query("DELETE", 0), "find": query("SELECT", 0)},
        ),
        **under(_CONNECTION, {_STATEMENTS: partial(effect, "sql", 0, "")}),
    },
    stubs=stubs("doctrine"),
    sinks={
        **under(_CONNECTION, {_STATEMENTS: [Sink("sql")]}),
        **dict.fromkeys(named(_MANAGERS, "createQuery"), (Sink("sql"),)),
    },
)
