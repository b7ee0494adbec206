"""The values that a row can hold besides the model's own, and any value as plain text."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

import attrs

from codegraph.analysis.flows import FlowStep
from codegraph.analysis.unused import Unused
from codegraph.model import Edge, EntryPoint, Route, Symbol, SymbolKind, Unresolved
from codegraph.present.words import counted, local_name, spaced
from codegraph.results import Results

_NOUNS: dict[type, str] = {Unresolved: "unresolved site", Unused: "unused symbol"}


@attrs.frozen
class Citation:
    """A file and a line. A name outside the repository has an empty one."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class Snippet(str):
    """Text that is source code."""


class Id(str):
    """A symbol's id, to be shown without its file."""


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
    mentions = len(getattr(rows, "mentions", ()))
    routes = len(getattr(rows, "routes", ()))
    said = {
        f"{possible:,} possible": possible,
        f"{counted(unresolved, 'unresolved site')} might add more": unresolved,
        f"{counted(mentions, 'mention')} of the name": mentions,
        f"{counted(routes, 'route')} affected": routes,
        "a lower bound": getattr(rows, "lower_bound", False),
    }
    return [caveat for caveat, applies in said.items() if applies]
