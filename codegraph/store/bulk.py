"""Inserting many rows. A statement for each would hand over the interpreter's lock once a row."""

import functools
import sqlite3
from collections.abc import Sequence
from itertools import chain
from typing import Any

_BATCH_ROWS = (48, 12, 3, 1)
"""Few sizes keep the prepared statements few. The largest stays below SQLite's oldest limit of 999 values."""


def insert(
    connection: sqlite3.Connection, into: str, row: str, rows: Sequence[Sequence[Any]], *shared: object
) -> None:
    """Run `into VALUES (row), (row)...`. In `row`, `?1` and so on are `shared`, and a bare `?` is its own.

    Give a conflict clause such as `OR FAIL`, or SQLite copies each page that a statement changes.
    """
    start = 0
    for size in _BATCH_ROWS:
        while len(rows) - start >= size:
            values = (*shared, *chain.from_iterable(rows[start : start + size]))
            connection.execute(_statement(into, row, size), values)
            start += size


@functools.cache
def _statement(into: str, row: str, size: int) -> str:
    return f"{into} VALUES " + ", ".join([f"({row})"] * size)
