"""The verb and the tables of an SQL text, in whichever common dialect it parses."""

from __future__ import annotations

import functools
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from codegraph.plugin.findings import UNKNOWN_TEXT

_DIALECTS = ("postgres", "mysql", "sqlite", "tsql")
_HOLE = "unknown_part_"
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?s|\?\d+")
_VERB = re.compile(r"(?:\s|\(|--.*|/\*.*?\*/)*+([A-Za-z]+)\b")


@functools.lru_cache(maxsize=2**14)
def summary(text: str) -> tuple[str, tuple[str, ...]]:
    """The first statement's verb in upper case, and the tables of all. `{?}` stands for what is open."""
    first = _VERB.match(text)
    if first is None:
        return UNKNOWN_TEXT, ()
    from sqlglot import exp

    verb, statements = first[1].upper(), _parsed(_PLACEHOLDER.sub("?", text).replace(UNKNOWN_TEXT, _HOLE))
    if verb == "WITH" and statements:
        verb = "SELECT" if isinstance(statements[0], exp.Query) else statements[0].key.upper()
    common = {cte.alias for each in statements for cte in each.find_all(exp.CTE)}
    tables = {".".join(p.name for p in table.parts) for s in statements for table in s.find_all(exp.Table)}
    return verb, tuple(sorted(table.replace(_HOLE, UNKNOWN_TEXT) for table in tables - common if table))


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
