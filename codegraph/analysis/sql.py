"""The verb and the tables of an SQL text, in whichever common dialect it parses."""

from __future__ import annotations

import functools
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from codegraph.plugin.findings import UNKNOWN_TEXT

_DIALECTS = ("postgres", "mysql", "sqlite", "tsql")
_HOLE = "unknown_part_"
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?s|\?\d+")
_VERB = re.compile(r"(?:\s|\(|--.*|/\*.*?\*/)*+([A-Za-z]+)\b")


class Summary(NamedTuple):
    """The first statement's verb in upper case, the tables of all, and those among them that are written."""

    verb: str
    tables: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()


@functools.lru_cache(maxsize=2**14)
def summary(text: str) -> Summary:
    """What an SQL text does. `{?}` stands for what is open."""
    first = _VERB.match(text)
    if first is None:
        return Summary(UNKNOWN_TEXT)
    from sqlglot import exp

    verb, statements = first[1].upper(), _parsed(_PLACEHOLDER.sub("?", text).replace(UNKNOWN_TEXT, _HOLE))
    if verb == "WITH" and statements:
        verb = "SELECT" if isinstance(statements[0], exp.Query) else statements[0].key.upper()
    common = {cte.alias for each in statements for cte in each.find_all(exp.CTE)}

    def names(tables: Iterable[Any]) -> tuple[str, ...]:
        stored = (table for table in tables if table and not isinstance(table.this, exp.Func))
        found = {".".join(part.name for part in table.parts) for table in stored}
        return tuple(sorted(name.replace(_HOLE, UNKNOWN_TEXT) for name in found - common if name))

    kinds = (
        exp.Insert,
        exp.Update,
        exp.Delete,
        exp.Merge,
        exp.Create,
        exp.Alter,
        exp.Drop,
        exp.TruncateTable,
    )
    changes = [change for each in statements for change in each.find_all(*kinds)]
    targets = [(change.args.get("this") or change).find(exp.Table) for change in changes]
    return Summary(
        verb, names(table for each in statements for table in each.find_all(exp.Table)), names(targets)
    )


def is_table_named(table: str, name: str) -> bool:
    """Whether a table is called so, in any case, with or without its schema."""
    return f".{table}".lower().endswith(f".{name}".lower())


def _parsed(source: str) -> list[Any]:
    """A part that is not constant may be a whole clause, so the last try takes what it can."""
    from sqlglot import ErrorLevel, parse
    from sqlglot.errors import SqlglotError

    for dialect, level in [
        *((name, ErrorLevel.IMMEDIATE) for name in _DIALECTS),
        ("mysql", ErrorLevel.IGNORE),
    ]:
        # On broken text, a parser that goes on past errors may fail in any way.
        with (
            _unlogged(),
            suppress(SqlglotError if level is ErrorLevel.IMMEDIATE else Exception, RecursionError),
        ):
            return [each for each in parse(source, dialect=dialect, error_level=level) if each]
    return []


@contextmanager
def _unlogged() -> Iterator[None]:
    """sqlglot warns of each statement that it does not know, which is no concern of the user's."""
    logger, silence = logging.getLogger("sqlglot"), logging.Filter("nothing")
    logger.addFilter(silence)
    try:
        yield
    finally:
        logger.removeFilter(silence)
