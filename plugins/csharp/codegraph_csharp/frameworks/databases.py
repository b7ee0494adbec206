"""SQL that is written out: in ADO.NET commands, Dapper, and Entity Framework's raw queries."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use, named
from codegraph.plugin.findings import Claim, Effect
from codegraph_csharp.frameworks.entities import EF

_FACADE, _QUERIES = f"{EF}.DatabaseFacade", f"{EF}.RelationalQueryableExtensions"
_DAPPER = "Query QueryFirstOrDefault QuerySingle QuerySingleOrDefault ExecuteScalar Execute"
_RAW = (
    *("System.Data.SqlClient.SqlCommand", "Microsoft.Data.SqlClient.SqlCommand", "Npgsql.NpgsqlCommand"),
    *(
        "Microsoft.Data.Sqlite.SqliteCommand",
        "MySqlConnector.MySqlCommand",
        "MySql.Data.MySqlClient.MySqlCommand",
    ),
    *named(["Dapper.SqlMapper"], *[name + suffix for name in _DAPPER.split() for suffix in ("", "Async")]),
    *named([_FACADE], "ExecuteSqlRaw", "ExecuteSqlRawAsync", "SqlQueryRaw"),
    f"{_QUERIES}.FromSqlRaw",
)
# These make a parameter of each hole of an interpolated string.
_BOUND = (
    *named(
        [_FACADE],
        "ExecuteSql",
        "ExecuteSqlAsync",
        "ExecuteSqlInterpolated",
        "ExecuteSqlInterpolatedAsync",
        "SqlQuery",
    ),
    *named([_QUERIES], "FromSql", "FromSqlInterpolated"),
)


def _statement(use: Use) -> Iterator[Claim]:
    if text := use.argument(0, "sql", "cmdText"):
        yield Effect("sql", text.template)


SQL = Framework(
    "sql",
    "csharp",
    rules=dict.fromkeys((*_RAW, *_BOUND), _statement),
    sinks={name: [Sink("sql", 0, "sql")] for name in _RAW},
)
