"""Drizzle. A table is the result of a call such as `pgTable("users", ...)`, and its variable is its model."""

from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Use, named, under
from codegraph.plugin.findings import Claim, Query, Table, Template, merged
from codegraph_javascript.frameworks.folders import module_at
from codegraph_javascript.frameworks.reading import LANGUAGE

_CORES = [f"drizzle-orm/{core}-core.{core}" for core in ("pg", "mysql", "sqlite", "singlestore")]
_CREATOR, _SCHEMA = "drizzle-orm.TableCreator", "drizzle-orm.Schema"
_DEFINERS = (*(core + kind for core in _CORES for kind in ("Table", "View")), _CREATOR, f"{_SCHEMA}.table")
_DRIVERS = (
    "node-postgres postgres-js neon-http neon-serverless vercel-postgres pglite mysql2 planetscale-serverless"
)
_DRIVERS += " better-sqlite3 libsql d1 bun-sqlite bun-sql expo-sqlite"
_DATABASE, _BUILDER = "drizzle-orm.Database", "drizzle-orm.Select"
_VERBS = {"insert": "INSERT", "update": "UPDATE", "delete": "DELETE"}
_READS = ("from", "innerJoin", "leftJoin", "rightJoin", "fullJoin", "$count")


def _name(call: Use | None) -> Template:
    """That of the table which a call defines; empty if it defines none. A creator may add a prefix."""
    if call is None or call.name not in _DEFINERS:
        return ()
    given, creator = call.argument(0).template, call.callee.made_by
    pattern = creator.argument(0).returned.template if creator and call.name == _CREATOR else (None,)
    return merged(each for part in pattern for each in ([part] if isinstance(part, str) else given))


def _definition(use: Use) -> Iterator[Claim]:
    module, made = module_at(use, use.file), use.result.datum().objects
    holders = (each.id for each in map(module.field, module.fields) if each.datum().objects == made)
    yield Table(_name(use), next(holders, ""))


def _statement(use: Use) -> Iterator[Claim]:
    yield from _on(use.argument(0), _VERBS.get(use.method, "SELECT"))


def _on(table: Expression, verb: str) -> Iterator[Claim]:
    if name := _name(table.made_by):
        yield Query(verb, name)


def _relational(use: Use) -> Iterator[Claim]:
    """`db.query.users.findMany()` names the table by its key in the schema that the database was given."""
    queries = use.receiver.owner
    if queries.name == "query" and (made := queries.owner.made_by):
        for options in made.arguments:
            yield from _on(options.field("schema").field(use.receiver.name), "SELECT")


_STATEMENTS = named([_DATABASE, _BUILDER], *_VERBS, *_READS)

DRIZZLE = Framework(
    "drizzle",
    LANGUAGE,
    rules={
        **dict.fromkeys(_DEFINERS, _definition),
        **dict.fromkeys(_STATEMENTS, _statement),
        **under(["*"], {"findMany findFirst": _relational}),
    },
    tentative=frozenset(_STATEMENTS),
    results={
        **{f"{core}TableCreator": _CREATOR for core in _CORES},
        **{f"{core}Schema": _SCHEMA for core in _CORES},
        **dict.fromkeys((f"drizzle-orm/{driver}.drizzle" for driver in _DRIVERS.split()), _DATABASE),
        **under([_DATABASE], {"select selectDistinct selectDistinctOn": _BUILDER}),
        **dict.fromkeys(named([_BUILDER], *_READS, "where"), _BUILDER),
    },
)
