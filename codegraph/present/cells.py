"""What is shown of a record, in text and in HTML alike.

Any attrs record works: its fields become cells, `file` and `line` become one citation, and a column that
says nothing is dropped. Register a type with `cells` only to show something other than its fields.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import singledispatch
from typing import Any

import attrs

from codegraph.analysis.changes import SymbolChange
from codegraph.analysis.dependencies import Dependency
from codegraph.analysis.flows import FlowStep
from codegraph.analysis.unused import Unused
from codegraph.model import Confidence, Edge, Effect, EntryPoint, Hit, Route, Symbol, SymbolKind, Unresolved
from codegraph.notes.records import Note
from codegraph.present.words import counted, local_name, spaced
from codegraph.results import Results

_NOUNS: dict[type, str] = {Unresolved: "unresolved site", Unused: "unused symbol"}


@attrs.frozen
class Site:
    """A citation. A name outside the repository has an empty one."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Code(str):
    """Text that is source code."""


class Id(str):
    """A symbol's id, to be shown without its file."""


@singledispatch
def cells(record: object) -> dict[str, Any]:
    """A record's values by heading, with exact confidence left unsaid. With no site, it cites its symbol."""
    if not attrs.has(kind := type(record)):
        return {"value": record}
    values = {field.name: getattr(record, field.name) for field in attrs.fields(kind) if field.repr}
    shown: dict[str, Any] = {
        name: None if value is Confidence.EXACT else value for name, value in values.items()
    }
    if {"file", "line"} <= shown.keys():
        shown.pop("column", None)
        shown["at"] = Site(shown.pop("file"), shown.pop("line"))
    elif symbol := next((value for value in shown.values() if isinstance(value, Symbol)), None):
        shown["at"] = Site(symbol.file, symbol.line)
    return shown


@cells.register
def _(symbol: Symbol) -> dict[str, Any]:
    site = Site(symbol.file, symbol.line)
    return {"symbol": symbol, "kind": symbol.kind, "signature": Code(symbol.signature), "at": site}


@cells.register
def _(unused: Unused) -> dict[str, Any]:
    site = Site(unused.file, unused.line)
    return {"symbol": unused.symbol, "grade": unused.grade, "reason": unused.reason, "at": site}


@cells.register
def _(dependency: Dependency) -> dict[str, Any]:
    first = Site(dependency.edge.file, dependency.edge.line)
    return {
        "source": dependency.source,
        "target": dependency.target,
        "count": dependency.count,
        "first_at": first,
    }


@cells.register(Edge)
@cells.register(Unresolved)
def _(site: Edge | Unresolved) -> dict[str, Any]:
    shown = cells.dispatch(object)(site)
    return shown | {name: Id(shown[name]) for name in ("source", "target") if name in shown}


@cells.register
def _(effect: Effect) -> dict[str, Any]:
    return cells.dispatch(object)(effect) | {"text": Code(effect.text)}


@cells.register
def _(note: Note) -> dict[str, Any]:
    return cells.dispatch(object)(note) | {"id": None}


@cells.register
def _(change: SymbolChange) -> dict[str, Any]:
    states = {"before": change.before, "after": change.after}
    moved = change.before and change.after and change.before.id != change.after.id
    shown = {name: s and Code(s.id if moved else s.signature or s.name) for name, s in states.items()}
    return {"symbol": change.symbol, **shown, "at": Site(change.symbol.file, change.symbol.line)}


def columns(records: Sequence[object]) -> dict[str, list[Any]]:
    """The cells of some records, by column. A column of blanks goes, as does a depth that is never past 1."""
    rows = [cells(record) for record in records]
    table = {name: [row.get(name) for row in rows] for name in {name: 0 for row in rows for name in row}}
    if all(isinstance(record, Hit) and record.depth <= 1 for record in records):
        table.pop("depth", None)
    return {name: values for name, values in table.items() if any(map(plain, values))}


def plain(value: object) -> str:
    """A cell as text, which may still need escaping and cutting."""
    match value:
        case None:
            return ""
        case Symbol():
            return name_of(value)
        case Id():
            return local_name(value)
        case Edge():
            return f"{value.file}:{value.line} → {local_name(value.target)}"
        case Route() | EntryPoint():
            return value.name
        case FlowStep():
            return f"{value.file}:{value.line} {value.kind} {local_name(value.name)}"
        case Results():
            return size_of(value)
        case bool():
            return "yes" if value else ""
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.2f}"
        case datetime():
            return f"{value:%Y-%m-%d %H:%M}"
        case Mapping():
            return ", ".join(f"{key} {plain(each)}" for key, each in value.items())
        case tuple() | list():
            return ", ".join(f"({plain(x)})" if isinstance(x, tuple | list) else plain(x) for x in value)
    return str(value)


def name_of(symbol: Symbol) -> str:
    """The name by which a reader knows a symbol: a file's is its path."""
    return symbol.id if symbol.kind in (SymbolKind.MODULE, SymbolKind.EXTERNAL) else local_name(symbol.id)


def size_of(rows: Results[Any]) -> str:
    """As in "3 hits"."""
    kind = type(rows[0]) if rows else rows.row_type
    return counted(len(rows), _NOUNS.get(kind) or spaced(kind.__name__) if kind else "result")


def caveats(rows: Results[Any]) -> list[str]:
    """What a reader must know before taking a list for certain and complete."""
    possible = sum(getattr(row, "confidence", None) == "possible" for row in rows)
    unresolved = len(getattr(rows, "unresolved", ()))
    routes = len(getattr(rows, "routes", ()))
    said = {
        f"{possible:,} possible": possible,
        f"{counted(unresolved, 'unresolved site')} might add more": unresolved,
        f"{counted(routes, 'route')} affected": routes,
        "a lower bound": getattr(rows, "lower_bound", False),
    }
    return [caveat for caveat, applies in said.items() if applies]
