"""SQL: DB-API drivers, asyncpg, SQLAlchemy's textual statements, pandas and Django's raw queries."""

import re
from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use, under
from codegraph.plugin.findings import Effect
from codegraph_python.frameworks.reading import constant_of

_VERB = re.compile(
    r"[\s(]*(?:--|/\*|(?:select|insert|update|delete|with|merge|replace|create|alter|drop|truncate"
    r"|grant|revoke|call|pragma|attach|vacuum|analyze|refresh|lock|set|show|explain|copy)\b)",
    re.IGNORECASE,
)
_KEYWORDS = ("sql", "query", "statement", "operation", "text", "raw_query")


def _statement(use: Use) -> Iterator[Effect]:
    """`text("name DESC")` is a part of a statement that is built elsewhere."""
    text = use.argument(0, *_KEYWORDS)
    is_part = (
        use.method in ("text", "RawSQL") and text.is_text and not _VERB.match(constant_of(text.template))
    )
    if text and not is_part:
        yield Effect("sql", text.template)


def _maybe_statement(use: Use) -> Iterator[Effect]:
    if _may_be_sql(use):
        yield from _statement(use)


def _may_be_sql(use: Use) -> bool:
    """Many things have an `execute`, and SQLAlchemy's takes a query object."""
    given = use.argument(0)
    return given.is_text or given.name in (*_KEYWORDS, "stmt")


_EXECUTING = ("execute", "executemany", "executescript")
# Each driver's function that connects, with the classes of its connections and cursors.
_DRIVERS = {
    "sqlite3.connect": ("sqlite3.Connection", "sqlite3.Cursor"),
    "aiosqlite.connect": ("aiosqlite.Connection", "aiosqlite.Cursor"),
    "psycopg.connect": ("psycopg.Connection", "psycopg.Cursor"),
    "psycopg.AsyncConnection.connect": ("psycopg.AsyncConnection", "psycopg.AsyncCursor"),
    "psycopg2.connect": ("psycopg2.extensions.connection", "psycopg2.extensions.cursor"),
    "pymysql.connect": ("pymysql.Connection", "pymysql.cursors.Cursor"),
    "MySQLdb.connect": ("MySQLdb.Connection", "MySQLdb.cursors.Cursor"),
    "mysql.connector.connect": ("mysql.connector.MySQLConnection", "mysql.connector.cursor.MySQLCursor"),
    "pyodbc.connect": ("pyodbc.Connection", "pyodbc.Cursor"),
    "oracledb.connect": ("oracledb.Connection", "oracledb.Cursor"),
    "duckdb.connect": ("duckdb.DuckDBPyConnection", "duckdb.DuckDBPyConnection"),
}
_DJANGO_CURSOR = "django.db.backends.utils.CursorWrapper"
_FETCHING = ("execute", "executemany", "fetch", "fetchrow", "fetchval")
_STATEMENTS = (
    *(f"{owner}.{name}" for owners in _DRIVERS.values() for owner in owners for name in _EXECUTING),
    *(f"{_DJANGO_CURSOR}.{name}" for name in _EXECUTING),
    *(f"asyncpg.{owner}.{name}" for owner in ("Connection", "Pool") for name in _FETCHING),
    *("sqlalchemy.text", "sqlalchemy.sql.text", "sqlalchemy.sql.expression.text", "sqlmodel.text"),
    *("flask_sqlalchemy.SQLAlchemy.text", "pandas.read_sql_query"),
    *("django.db.models.Model.objects.raw", "django.db.models.QuerySet.raw"),
    "django.db.models.expressions.RawSQL",
)
_ON_ANYTHING = under(
    ["dbapi"],
    dict.fromkeys((*_EXECUTING, "exec_driver_sql", "raw", "fetchrow", "fetchval"), _maybe_statement),
)
_SESSIONS = ("sqlalchemy.orm.Session", "sqlalchemy.ext.asyncio.AsyncSession")
_ON_SESSIONS = {
    **under(
        (*_SESSIONS, "sqlalchemy.Connection", "sqlalchemy.engine.Connection"),
        dict.fromkeys(("execute", "exec_driver_sql"), _maybe_statement),
    ),
    "flask.g.db.execute": _maybe_statement,
    "pandas.read_sql": _maybe_statement,
}

DATABASES = Framework(
    "sql",
    "python",
    modules=("django.db.backends.utils", "django.db.models", "django.db.models.expressions"),
    rules={**dict.fromkeys(_STATEMENTS, _statement), **_ON_SESSIONS, **_ON_ANYTHING},
    tentative=frozenset(_ON_ANYTHING),
    results={
        **{connect: connection for connect, (connection, _) in _DRIVERS.items()},
        **{f"{connection}.cursor": cursor for connection, cursor in _DRIVERS.values()},
        "asyncpg.connect": "asyncpg.Connection",
        "asyncpg.create_pool": "asyncpg.Pool",
        "asyncpg.Pool.acquire": "asyncpg.Connection",
        "django.db.connection.cursor": _DJANGO_CURSOR,
    },
    sinks={
        **dict.fromkeys(_STATEMENTS, (Sink("sql", 0, "query"),)),
        **dict.fromkeys((*_ON_SESSIONS, *_ON_ANYTHING), (Sink("sql", when=_may_be_sql),)),
    },
)
