"""SQL in JDBC, Spring's templates and JPA's native queries."""

from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use, named, under
from codegraph.plugin.findings import Claim, Effect

_CONNECTION, _STATEMENT = "java.sql.Connection", "java.sql.Statement"
_CORE = "org.springframework.jdbc.core"
_TEMPLATES = named(
    [_CORE],
    *[
        f"{kind}Jdbc{form}"
        for kind in ("", "namedparam.NamedParameter")
        for form in ("Template", "Operations")
    ],
)
_QUERIES = [f"queryFor{result}" for result in ("Object", "List", "Map", "RowSet", "Stream")]
_MANAGERS = named(["jakarta.persistence", "javax.persistence"], "EntityManager")
_RUNNERS = (
    *named([_CONNECTION], "prepareStatement", "prepareCall"),
    *named([_STATEMENT], "execute", "executeQuery", "executeUpdate", "executeLargeUpdate", "addBatch"),
    *named(_TEMPLATES, "query", "update", "execute", "batchUpdate", *_QUERIES),
    *named([*_MANAGERS, "org.hibernate.Session"], "createNativeQuery"),
    f"{_CORE}.simple.JdbcClient.sql",
)
# JPQL names entities and not tables, but text that is built into it is just as dangerous.
_JPQL = named([*_MANAGERS, "org.hibernate.Session"], "createQuery")


def _statement(use: Use) -> Iterator[Claim]:
    """The same methods also take callbacks."""
    given = use.argument(0)
    if given and not given.is_function:
        yield Effect("sql", given.template)


def _query(use: Use) -> Iterator[Claim]:
    if use.method == "NativeQuery" or use.argument(None, "nativeQuery").text == "true":
        yield Effect("sql", use.argument(None, "value").template)


JDBC = Framework(
    "jdbc",
    "java",
    rules={
        **dict.fromkeys(_RUNNERS, _statement),
        **under(["org.springframework.data.jpa.repository"], {"Query NativeQuery": _query}),
    },
    results={
        **under(["java.sql.DriverManager", "javax.sql.DataSource"], {"getConnection": _CONNECTION}),
        f"{_CONNECTION}.createStatement": _STATEMENT,
    },
    sinks=dict.fromkeys((*_RUNNERS, *_JPQL), (Sink("sql"),)),
)
