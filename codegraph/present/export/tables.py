"""A list of records as a whole table: a data frame, or CSV.

The columns follow from the record's annotations, so they are the same whatever the rows hold. A `symbol`
lends its fields to the row, under `symbol_` where the row has its own. Its kind is always `symbol_kind`, so
that `kind` is always the row's own. Any other record inside a row gives columns under its field's name, such
as `edge_line`.
"""

import csv
import io
import re
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, get_args, get_type_hints

import attrs

from codegraph.analysis.flows import FlowStep
from codegraph.display import Displayed
from codegraph.model import Edge, EntryPoint, Symbol
from codegraph.present.extras import optional
from codegraph.present.network import Arrow
from codegraph.present.words import visible

_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\n]")


def data_frame(records: Any) -> Any:
    """Enums become plain strings. In a tuple, a symbol becomes its id and any other record a line of text."""
    pandas = optional("pandas", "to_pandas()")
    return pandas.DataFrame(table := _table(records), dtype=None if any(table.values()) else object)


def csv_text(records: Any) -> str:
    """Text is always quoted, and gets an apostrophe where a spreadsheet would take it for a formula."""
    table, output = _table(records), io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows([table, *zip(*(map(_cell, values) for values in table.values()), strict=True)])
    return output.getvalue()


def is_our_table(text: str) -> bool:
    """Whether a text starts with the very heading that `csv_text` gives to some kind of record."""
    kinds = [Displayed]
    for kind in kinds:
        kinds += kind.__subclasses__()
    headings = (",".join(f'"{name}"' for name in _paths(kind)) for kind in (*kinds, Arrow) if attrs.has(kind))
    return text.partition("\n")[0] in headings


def _table(records: Any) -> dict[str, list[Any]]:
    kinds = dict.fromkeys(map(type, records)) or [getattr(records, "row_type", None) or object]
    paths = {name: path for kind in kinds for name, path in _paths(kind).items()}
    return {name: [_at(record, path) for record in records] for name, path in paths.items()}


@cache
def _paths(kind: type) -> dict[str, tuple[str, ...]]:
    """The attributes that lead to each column's value."""
    if not attrs.has(kind):
        return {"value": ()}
    hints, paths = get_type_hints(kind), dict[str, tuple[str, ...]]()
    for name in attrs.fields_dict(kind):
        choices = get_args(hints[name]) if isinstance(hints[name], UnionType) else [hints[name]]
        if inner := next((each for each in choices if isinstance(each, type) and attrs.has(each)), None):
            for part, path in _paths(inner).items():
                paths[part if name == "symbol" and part not in (*hints, "kind") else f"{name}_{part}"] = (
                    name,
                    *path,
                )
        else:
            paths[name] = (name,)
    return paths


def _at(value: Any, path: tuple[str, ...]) -> Any:
    for name in path:
        value = getattr(value, name, None)
    return _plain(value)


def _plain(value: Any) -> Any:
    match value:
        case Enum():
            return value.value
        case tuple() | list():
            return tuple(map(_plain, value))
        case Symbol():
            return value.id
        case Edge():
            return f"{value.source} {value.kind} {value.target} at {value.file}:{value.line}"
        case EntryPoint() | FlowStep():
            return f"{value.kind} {value.name} at {value.file}:{value.line}"
    return value


def _cell(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    text = visible("\n".join(map(str, value)) if isinstance(value, tuple) else str(value))
    return f"'{text}" if _FORMULA.match(text) else text
