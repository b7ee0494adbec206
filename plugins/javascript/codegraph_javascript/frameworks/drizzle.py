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
    holders = [name for name in module.fields if module.field(name).datum().objects == made]
    yield Table(_name(use), module.field(holders[0]).id if holders else "", tuple(map(_by_key, holders)))


def _by_key(name: str) -> str:
    """Where the schema is out of sight, as behind a generated module, a table is known by its export."""
    return f"drizzle table::{name}"


def _statement(use: Use) -> Iterator[Claim]:
    yield from _on(use.argument(0), _VERBS.get(use.method, "SELECT"))


def _on(table: Expression, verb: str) -> Iterator[Claim]:
    if name := _name(table.made_by):
        yield Query(verb, name)
    elif key := _key(table):
        yield Query(verb, (_by_key(key),))


def _key(table: Expression) -> str:
    holder, _, key = table.spelling.rpartition(".")
    return key if holder in ("schema", "tables") else ""


def _on_any_database(use: Use) -> Iterator[Claim]:
    yield from _statement(use) if _key(use.argument(0)) else ()


def _relational(use: Use) -> Iterator[Claim]:
    """`db.query.users.findMany()` names the table by its key in the schema that the database was given."""
    queries = use.receiver.owner
    if queries.name == "query":
        made, key = queries.owner.made_by, use.receiver.name
        tables = [options.field("schema").field(key) for options in (made.arguments if made else ())]
        yield from [each for table in tables for each in _on(table, "SELECT")] or [
            Query("SELECT", (_by_key(key),))
        ]


_STATEMENTS = named([_DATABASE, _BUILDER], *_VERBS, *_READS)

DRIZZLE = Framework(
    "drizzle",
    LANGUAGE,
    rules={
        **dict.fromkeys(_DEFINERS, _definition),
        **dict.fromkeys(_STATEMENTS, _statement),
        **under(["*"], {"findMany findFirst": _relational, " ".join([*_VERBS, *_READS]): _on_any_database}),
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
