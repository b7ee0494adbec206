"""Inserting many rows. A statement for each would hand over the interpreter's lock once a row."""

import functools
import sqlite3
from collections.abc import Sequence
from itertools import chain
from typing import Any, Literal

_BATCH_ROWS = (48, 12, 3, 1)
"""Few sizes keep the prepared statements few. The largest stays below SQLite's oldest limit of 999 values."""


def insert(
    connection: sqlite3.Connection,
    table: str,
    row: str,
    rows: Sequence[Sequence[Any]],
    *shared: object,
    on_conflict: Literal["FAIL", "IGNORE", "REPLACE"] = "FAIL",
) -> None:
    """Insert rows whose placeholders `row` lists, each after the `shared` values.

    With SQLite's own default for a conflict, it would copy each page that a statement changes.
    """
    start = 0
    for size in _BATCH_ROWS:
        while len(rows) - start >= size:
            values = (*shared, *chain.from_iterable(rows[start : start + size]))
            connection.execute(_statement(table, row, size, len(shared), on_conflict), values)
            start += size


@functools.cache
def _statement(table: str, row: str, size: int, shared: int, on_conflict: str) -> str:
    """It has no numbered placeholder, since early releases of Python 3.12 warn of those."""
    values = ", ".join([f"({row})"] * size)
    return f"INSERT OR {on_conflict} INTO {table} SELECT {'?, ' * shared}* FROM (VALUES {values})"
