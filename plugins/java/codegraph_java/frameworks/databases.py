"""SQL in JDBC, Spring's templates, JPA and MyBatis."""

import re
from collections.abc import Iterator

from codegraph.plugin import Framework, Sink, Use, named, under
from codegraph.plugin.findings import Claim, Effect, merged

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
_MAPPER_PARAMETER = re.compile(r"[#$]\{[^{}]*\}")


def _statement(use: Use) -> Iterator[Claim]:
    """The same methods also take callbacks."""
    given = use.argument(0)
    if given and not given.is_function:
        yield Effect("sql", given.template)


def _query(use: Use) -> Iterator[Claim]:
    if use.method == "NativeQuery" or use.argument(None, "nativeQuery").text == "true":
        yield Effect("sql", use.argument(None, "value").template)


def _mapper(use: Use) -> Iterator[Claim]:
    """MyBatis joins the strings with spaces, and fills in `#{name}`."""
    parts = merged([part for line in use.argument(None, "value").items for part in (" ", *line.template)][1:])
    yield Effect("sql", tuple([_MAPPER_PARAMETER.sub("?", p) if isinstance(p, str) else p for p in parts]))


JDBC = Framework(
    "jdbc",
    "java",
    rules={
        **dict.fromkeys(_RUNNERS, _statement),
        **under(["org.springframework.data.jpa.repository"], {"Query NativeQuery": _query}),
        **under(["org.apache.ibatis.annotations"], {"Select Insert Update Delete": _mapper}),
    },
    results={
        **under(["java.sql.DriverManager", "javax.sql.DataSource"], {"getConnection": _CONNECTION}),
        f"{_CONNECTION}.createStatement": _STATEMENT,
    },
    sinks=dict.fromkeys((*_RUNNERS, *_JPQL), (Sink("sql"),)),
)
