"""SQL drivers: pg, mysql and mysql2, the SQLite drivers, and the raw SQL of knex and of object mappers."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use, named
from codegraph.plugin.findings import Claim, Effect, Template
from codegraph_javascript.frameworks.reading import LANGUAGE, members

_PG = [f"pg.{name}" for name in ("Pool", "Client", "PoolClient", "ClientBase")]
_MYSQL_MODULES = ("mysql", "mysql2", "mysql2/promise")
_MYSQL = named(_MYSQL_MODULES, "Connection", "Pool", "PoolConnection")
_SQLITE = ("sqlite3.Database", "sqlite.Database")
# `new Database()` is known by the name of its module.
_PREPARING = ("better-sqlite3", "better-sqlite3.Database", "sqlite.DatabaseSync", "bun:sqlite.Database")
_KNEX = ("knex.Knex", "knex.Knex.Transaction")
_MAPPERS = (
    "sequelize",
    "sequelize.Sequelize",
    "typeorm.DataSource",
    "typeorm.EntityManager",
    "typeorm.QueryRunner",
)
_TAGS = ("sql-template-strings", "sql-template-strings.SQL", "sql-template-tag")

_RUNNERS = [
    *named(_PG, "query"),
    *named(_MYSQL, "query", "execute"),
    *named(_SQLITE, "run", "get", "all", "each", "exec", "prepare"),
    *named(_PREPARING, "prepare", "exec"),
    *named(_KNEX, "raw"),
    *named(_MAPPERS, "query"),
    *named(["@prisma/client.PrismaClient"], "$queryRawUnsafe", "$executeRawUnsafe"),
]
_FRAGMENTS = members(_KNEX, ("whereRaw", "havingRaw", "joinRaw", "orderByRaw", "groupByRaw"), (Sink("sql"),))


def _statement(use: Use) -> Iterator[Claim]:
    """The text may be in an object: pg calls it `text`, and mysql `sql`."""
    given = use.argument(0)
    if not use.tentative or given.is_text or given.fields or use.method == "query":
        yield Effect("sql", (given.field("text") or given.field("sql") or given).template)


def _tagged(use: Use) -> Template:
    return use.argument(0).template


SQL = Framework(
    "sql",
    LANGUAGE,
    rules=dict.fromkeys(_RUNNERS, _statement),
    tentative=frozenset(
        {"pg.Pool.query", "mysql2.Pool.execute", "knex.Knex.raw", "better-sqlite3.prepare", *_FRAGMENTS}
    ),
    results={
        "pg.Pool.connect": "pg.PoolClient",
        **{
            f"{module}.create{made}": f"{module}.{made}"
            for module in _MYSQL_MODULES
            for made in ("Connection", "Pool")
        },
        **{f"{module}.Pool.getConnection": f"{module}.PoolConnection" for module in _MYSQL_MODULES},
        **{f"mysql2.{made}.promise": f"mysql2/promise.{made}" for made in ("Connection", "Pool")},
        "sqlite3.verbose": "sqlite3",
        "sqlite.open": "sqlite.Database",
        "better-sqlite3": "better-sqlite3.Database",
        **dict.fromkeys(("knex", "knex.knex", "knex.default"), "knex.Knex"),
    },
    texts=dict.fromkeys(_TAGS, _tagged),
    sinks={
        **dict.fromkeys(_RUNNERS, (Sink("sql"),)),
        **members(_PG, ["query"], (Sink("sql", 0, "text"),)),
        **members(_MYSQL, ("query", "execute"), (Sink("sql", 0, "sql"),)),
        **_FRAGMENTS,
    },
    sanitisers=frozenset(
        {
            *_TAGS,
            *named(["pg", *_PG], "escapeLiteral", "escapeIdentifier"),
            *named([*_MYSQL_MODULES, *_MYSQL, "sqlstring"], "escape", "escapeId"),
        }
    ),
)
