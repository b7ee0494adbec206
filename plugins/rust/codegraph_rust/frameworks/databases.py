"""sqlx, whose SQL is text, and Diesel, where the frontend makes a type of each `table!`."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use, named, query, under
from codegraph.plugin.findings import Claim, Effect, Table
from codegraph_rust.frameworks.common import stub

_STATEMENTS = named(
    ["sqlx"],
    *[
        name + ending
        for name in ("query", "query_as", "query_scalar")
        for ending in ("", "_with", "_unchecked")
    ],
    "raw_sql",
    "QueryBuilder.new",
)
_READS = named(["diesel.Query"], "first", "get_result", "get_results", "load")
_JOINS = named(["diesel.Query"], "inner_join", "left_join", "left_outer_join")
_CLAUSES = (
    "count distinct filter find for_update group_by into_boxed limit offset on or_filter "
    "order order_by select"
)


def _statement(use: Use) -> Iterator[Claim]:
    """`query_as!` takes the type of a row first."""
    yield Effect("sql", use.argument(int(use.argument(0).is_class or bool(use.argument(0).classes))).template)


def _table(use: Use) -> Iterator[Claim]:
    yield Table((use.subject.name,), use.subject.id)


SQLX = Framework(
    "sqlx",
    "rust",
    ("sqlx",),
    rules=dict.fromkeys(_STATEMENTS, _statement),
    stubs=stub("sqlx"),
    sinks={name: [Sink("sql")] for name in (*_STATEMENTS, "sqlx.QueryBuilder.push")},
)
DIESEL = Framework(
    "diesel",
    "rust",
    ("diesel",),
    rules={
        **dict.fromkeys(_READS, query("SELECT")),
        **dict.fromkeys(_JOINS, query("SELECT", 0)),
        **under(["diesel"], {"insert_into insert_or_ignore_into replace_into": query("INSERT", 0)}),
        **under(
            ["diesel"], {"update": query("UPDATE", 0), "delete": query("DELETE", 0), "sql_query": _statement}
        ),
    },
    subclasses={"diesel.Query": _table},
    tentative=frozenset(_READS),
    fluent=frozenset((*_JOINS, *named(["diesel.Query"], *_CLAUSES.split()))),
    stubs=stub("diesel"),
    sinks={"diesel.sql_query": [Sink("sql")]},
)
