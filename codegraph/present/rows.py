"""The one row model. A record becomes cells, from which both a line of text and a table's row are made.

Any attrs record works: each field is a cell, and `file` and `line` become one citation. Register a type with
`cells` only to say something other than its fields.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import singledispatch
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import attrs

from codegraph.limits import SNIPPET_CHARACTERS
from codegraph.model import Confidence, Hit, Symbol
from codegraph.present.document import Shows, place_of
from codegraph.present.style import Span, Tone
from codegraph.present.values import Citation, Id, plain
from codegraph.present.words import spaced

if TYPE_CHECKING:
    from codegraph.present.text.sources import Sources


class Cell(NamedTuple):
    """A table shows `value` under `heading`, and a line shows `text`. Either may be empty.

    In a line, neighbouring marks share one pair of brackets, and neighbouring figures are joined by commas.
    """

    heading: str
    value: object
    text: str = ""
    tone: Tone = Tone.PLAIN
    joins: Literal["", "mark", "figure"] = ""


@attrs.frozen
class View:
    """How much a line says. It is `brief` if the reader is being given pages."""

    shows: Shows = Shows.USUAL
    sources: Sources | None = None
    brief: bool = False
    shared: tuple[Symbol, ...] = ()
    """The middleware that most routes of the list start with, which its heading has named."""

    def quote(self, file: str, line: int) -> Cell:
        """The code at a site."""
        code = self.sources.line(file, line) if self.sources and Shows.CODE in self.shows else ""
        return Cell("", None, shortened_code(code), Tone.FAINT)

    def fitted(self, text: str) -> str:
        """A text that may be long, on one line."""
        return shortened_code(text) if self.brief else " ".join(text.split())


@singledispatch
def cells(record: Any, view: View) -> Iterator[Cell]:
    """What is shown of a record, after the place that it cites."""
    if not attrs.has(type(record)):
        yield Cell("value", record, spelled(record))
        return
    located = hasattr(record, "file") and hasattr(record, "line")
    for field in attrs.fields(type(record)):
        name, value = field.name, getattr(record, field.name)
        if not field.repr or (located and name in ("file", "line", "column")):
            continue
        if isinstance(value, Symbol):
            yield named(value, getattr(record, "file", value.file), name)
        elif isinstance(value, bool):
            yield mark(name, value, spaced(name.removeprefix("is_")))
        elif isinstance(value, Confidence):
            yield doubt(value)
        else:
            yield Cell(name, value, f"{spaced(name)}: {plain(value)}" if value else "")


def named(symbol: Symbol | str, file: str, heading: str = "symbol") -> Cell:
    """A symbol or its id, as seen from a file."""
    id = symbol if isinstance(symbol, str) else symbol.id
    return Cell(heading, Id(id) if isinstance(symbol, str) else symbol, short_name(id, file), Tone.NAME)


def word(heading: str, value: object, tone: Tone = Tone.PLAIN) -> Cell:
    """A value that a line shows as it is."""
    return Cell(heading, value, str(value), tone)


def mark(heading: str, value: object, text: object = None, tone: Tone = Tone.CAUTION) -> Cell:
    """A label in brackets, unless the value is false."""
    return Cell(
        heading, value or None, str((value if text is None else text) or "") if value else "", tone, "mark"
    )


def doubt(confidence: Confidence) -> Cell:
    """Exact goes without saying."""
    return mark("confidence", confidence == Confidence.POSSIBLE and confidence)


def figure(heading: str, number: float, text: str) -> Cell:
    """A number, and the words that a line has for it."""
    return Cell(heading, number, text, joins="figure")


def values(record: object) -> dict[str, Any]:
    """A record's cells by heading. With no site of its own, it cites its symbol or its first edge."""
    shown = {cell.heading: cell.value for cell in cells(record, View()) if cell.heading}
    place = place_of(record)
    return shown | {"at": Citation(*place)} if place and "file" not in shown else shown


def columns(records: Sequence[object]) -> dict[str, list[Any]]:
    """The values of some records, by column. A blank column goes, as does a depth that is never past 1."""
    rows = [values(record) for record in records]
    table = {name: [row.get(name) for row in rows] for name in {name: 0 for row in rows for name in row}}
    if all(isinstance(record, Hit) and record.depth <= 1 for record in records):
        table.pop("depth", None)
    return {name: column for name, column in table.items() if any(map(plain, column))}


def spans(record: object, view: View) -> Iterator[Span]:
    """A record's cells as the pieces of a line."""
    for joins, group in groupby(cells(record, view), lambda cell: cell.joins):
        shown = [cell for cell in group if cell.text]
        if not joins:
            yield from ((cell.tone, cell.text) for cell in shown)
        elif shown:
            text = ", ".join(cell.text for cell in shown)
            yield shown[0].tone, f"[{text}]" if joins == "mark" else text


def spelled(value: Any) -> str:
    """A fact or a field, on one line."""
    match value:
        case Symbol():
            return value.id
        case bool():
            return "yes" if value else "no"
        case None:
            return "none"
        case Mapping():
            return ", ".join(f"{name} {spelled(each)}" for name, each in value.items()) or "none"
        case list() | tuple():
            return ", ".join(map(spelled, value)) or "none"
    return spelled(attrs.asdict(value, recurse=False)) if attrs.has(type(value)) else str(value)


def short_name(id: str, file: str) -> str:
    """An id as seen from a file: without the path if that is the same."""
    return "(top level)" if id == file else id.removeprefix(f"{file}::")


def shortened_code(text: str) -> str:
    """Code on one line, cut if it is long."""
    text = " ".join(text.split())
    return text if len(text) <= SNIPPET_CHARACTERS else f"{text[:SNIPPET_CHARACTERS]}…"
