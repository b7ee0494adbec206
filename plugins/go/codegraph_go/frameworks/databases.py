"""database/sql, sqlx and pgx. Each is a table of where its methods take their SQL."""

from collections.abc import Iterator, Mapping
from functools import partial

from codegraph.plugin import Framework, Rule, Sink, Use, named, under
from codegraph.plugin.findings import Claim, Effect, Template
from codegraph_go.frameworks.names import typed, versions

_SQL = ("database/sql",)
_SQLX = versions("github.com/jmoiron/sqlx")
_PGX = ("github.com/jackc/pgx/v4", "github.com/jackc/pgx/v5")
_POOL = tuple([f"{path}/pgxpool" for path in _PGX])
_HANDLES = ("DB", "Tx", "Conn")
_STANDARD = ("Exec", "Query", "QueryRow", "Prepare")
_ADDED = ("Queryx", "QueryRowx", "MustExec", "Preparex", "NamedExec", "NamedQuery", "PrepareNamed")


def _statement(position: int, use: Use) -> Iterator[Claim]:
    """Through the repository's own interface, `Query` may be pgx's, which takes a context first."""
    shifted = use.tentative and use.argument(position).is_a("context.Context")
    yield Effect("sql", use.argument(position + shifted).template)


def _first_text(use: Use) -> Template:
    return use.argument(0).template


def _with_context(position: int, *methods: str) -> dict[str, int]:
    """Each method has a twin that takes a context first."""
    return {" ".join(methods): position, " ".join([f"{name}Context" for name in methods]): position + 1}


def _rules(positions: Mapping[str, int]) -> dict[str, Rule]:
    rules = {position: partial(_statement, position) for position in positions.values()}
    return {name: rules[position] for name, position in positions.items()}


def _sinks(positions: Mapping[str, int]) -> dict[str, list[Sink]]:
    return {name: [Sink("sql", position)] for name, position in positions.items()}


_IN_SQL = under(named(_SQL, *_HANDLES), _with_context(0, *_STANDARD))
_IN_SQLX = {
    **under(
        named(_SQLX, *_HANDLES, "DB.DB", "Ext", "ExtContext", "Queryer", "QueryerContext", "Execer"),
        {**_with_context(0, *_STANDARD, *_ADDED), **_with_context(1, "Get", "Select")},
    ),
    **under(_SQLX, _with_context(1, "MustExec", "NamedExec", "NamedQuery", "Preparex")),
    **under(_SQLX, _with_context(2, "Get", "Select")),
}
_IN_PGX = {
    **under(
        named(_PGX + _POOL, "Conn", "Tx") + named(_POOL, "Pool"), {"Exec Query QueryRow": 1, "Prepare": 2}
    ),
    **under(named(_PGX, "Batch"), {"Queue": 0}),
}

SQL = Framework(
    "database/sql",
    "go",
    rules=_rules(_IN_SQL),
    tentative=frozenset(_IN_SQL),
    results=typed(_SQL, {"Open OpenDB": "DB", "DB.Begin DB.BeginTx Conn.BeginTx": "Tx", "DB.Conn": "Conn"}),
    sinks=_sinks(_IN_SQL),
)
SQLX = Framework(
    "sqlx",
    "go",
    _SQLX,
    rules=_rules(_IN_SQLX),
    tentative=frozenset(named(named(_SQLX, "DB"), "GetContext", "SelectContext", "Select", *_ADDED)),
    results={
        **typed(_SQLX, {"Open MustOpen Connect MustConnect ConnectContext NewDb DB.Unsafe": "DB"}),
        **typed(_SQLX, {"DB.Beginx DB.BeginTxx DB.MustBegin DB.MustBeginTx Conn.BeginTxx": "Tx"}),
        **typed(_SQLX, {"DB.Connx": "Conn"}),
        **under(_SQLX, {"DB.Begin DB.BeginTx": "database/sql.Tx"}),
    },
    texts=under(_SQLX, {"In Named DB.Rebind Tx.Rebind Conn.Rebind": _first_text}),
    sinks=_sinks(_IN_SQLX),
)
PGX = Framework(
    "pgx",
    "go",
    _PGX + _POOL,
    rules=_rules(_IN_PGX),
    results={
        **typed(_PGX, {"Connect ConnectConfig": "Conn", "Conn.Begin Conn.BeginTx Tx.Begin": "Tx"}),
        **typed(_POOL, {"New NewWithConfig Connect ConnectConfig": "Pool", "Pool.Acquire": "Conn"}),
        **{
            name: f"{path}.Tx"
            for path, pool in zip(_PGX, _POOL, strict=True)
            for name in named(named([pool], "Pool", "Conn"), "Begin", "BeginTx")
        },
    },
    sinks=_sinks(_IN_PGX),
    sanitisers=frozenset(named(_PGX, "Identifier.Sanitize")),
)
