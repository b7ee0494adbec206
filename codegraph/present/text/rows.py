"""What each kind of row says after its `file:line`. A kind with no entry here shows its fields."""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from functools import singledispatch
from typing import TYPE_CHECKING, Any

import attrs

from codegraph.analysis.changes import SymbolChange
from codegraph.analysis.coupling import Coupling
from codegraph.analysis.cycles import Cycle
from codegraph.analysis.dependencies import Dependency
from codegraph.analysis.hotspots import Hotspot
from codegraph.analysis.overview import OutsideDependency
from codegraph.analysis.package_map import Package
from codegraph.analysis.rules import Violation
from codegraph.analysis.unused import Grade, Unused
from codegraph.limits import MAX_LINE_CHARACTERS, SNIPPET_CHARACTERS
from codegraph.model import (
    Confidence,
    Diagnostic,
    Edge,
    EdgeKind,
    Hit,
    Reason,
    Symbol,
    SymbolKind,
    Unresolved,
)
from codegraph.notes.records import Note
from codegraph.present.text.document import Command, Nested, Shows
from codegraph.present.text.style import Span, Tone
from codegraph.present.words import counted, local_name

if TYPE_CHECKING:
    from codegraph.present.text.sources import Sources


@attrs.frozen
class View:
    """How much rows say. They are `brief` if the reader is being given pages."""

    shows: Shows
    sources: Sources | None
    brief: bool

    def quote(self, file: str, line: int) -> Span:
        """The code at a site."""
        return Tone.FAINT, snippet(
            self.sources.line(file, line)
        ) if self.sources and Shows.CODE in self.shows else ""


@singledispatch
def cells(row: Any, view: View) -> list[Span]:
    """The cells of a row."""
    if not attrs.has(type(row)):
        return [(Tone.PLAIN, spelled(row))]
    fields = attrs.asdict(row, recurse=False, filter=lambda field, _: field.name not in ("file", "line"))
    return [(Tone.PLAIN, f"{name}: {spelled(value)}") for name, value in fields.items() if value]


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


def snippet(text: str) -> str:
    """Code on one line, cut if it is long."""
    text = " ".join(text.split())
    return text if len(text) <= SNIPPET_CHARACTERS else f"{text[:SNIPPET_CHARACTERS]}…"


def badge(*labels: object, tone: Tone = Tone.CAUTION) -> Span:
    """Those of the labels that are not false, in brackets."""
    shown = [str(label) for label in labels if label]
    return tone, f"[{', '.join(shown)}]" if shown else ""


def _declaration(symbol: Symbol) -> str:
    return snippet(symbol.signature) or f"{symbol.kind} {symbol.qualified_name}"


@cells.register(Symbol)
def _symbol(row: Symbol, view: View) -> list[Span]:
    name = row.qualified_name if row.kind is SymbolKind.MODULE else short_name(row.id, row.file)
    return [
        (Tone.NAME, row.id if Shows.ID in view.shows else name),
        badge(row.is_test and "test"),
        (Tone.FAINT, snippet(row.signature) or row.kind),
    ]


@cells.register(Hit)
def _hit(row: Hit, view: View) -> list[Span]:
    name = (
        Tone.NAME,
        short_name(row.symbol.id, row.symbol.file if Shows.DEFINITION in view.shows else row.file),
    )
    if row.depth > 1 and Shows.ROUTE in view.shows:
        return [name, _hit_labels(row, view, f"depth {row.depth}", _via(row))]
    if row.kind == EdgeKind.IMPORTS and row.symbol.file != row.file:
        # The line would only repeat the name that it imports.
        return [name, _hit_labels(row, view)]
    return [name, _hit_labels(row, view), view.quote(row.file, row.line)]


def _hit_labels(hit: Hit, view: View, *more: object) -> Span:
    """What sets a hit apart from an exact call in production code."""
    is_edge = hit.reason != Reason.ENCLOSED
    kind = is_edge and hit.kind not in (EdgeKind.CALLS, EdgeKind.IMPORTS) and hit.kind
    reason = hit.reason.replace("_", " ") if is_edge else ""
    if Shows.TARGET in view.shows and hit.chain:
        reason = f"{reason}: {local_name(hit.chain[0].target)}"
    if hit.confidence == Confidence.POSSIBLE:
        reason = f"possible: {reason}" if reason else "possible"
    outside = hit.symbol.kind is SymbolKind.EXTERNAL and "external"
    return badge(kind, reason, *more, outside, Shows.TEST in view.shows and hit.symbol.is_test and "test")


def _via(hit: Hit) -> str:
    """The next symbol on the way to the subject of the question."""
    if len(hit.chain) < 2:
        return ""
    nearest = hit.chain[0].target if hit.chain[0].source == hit.symbol.id else hit.chain[-1].source
    return f"via {nearest.rpartition('::')[2]}"


@cells.register(Nested)
def _nested(row: Nested, view: View) -> list[Span]:
    indent = "  " * row.level
    if isinstance(row.item, Symbol):
        return [(Tone.PLAIN, indent + _declaration(row.item))]
    labels = _hit_labels(row.item, view, row.repeated and "expanded elsewhere", row.cut and "more below")
    return [(Tone.NAME, indent + row.item.symbol.id.rpartition("::")[2]), labels]


@cells.register(Unused)
def _unused(row: Unused, view: View) -> list[Span]:
    grade = badge(row.grade, tone=Tone.ALARM if row.grade == Grade.LIKELY else Tone.CAUTION)
    return [(Tone.NAME, short_name(row.symbol.id, row.file)), grade, (Tone.PLAIN, row.reason)]


@cells.register(Edge)
def _edge(row: Edge, view: View) -> list[Span]:
    labels = badge(row.confidence == Confidence.POSSIBLE and "possible", row.external and "external")
    source, target = short_name(row.source, row.file), short_name(row.target, row.file)
    return [(Tone.NAME, source), (Tone.PLAIN, row.kind), (Tone.NAME, target), labels]


@cells.register(Unresolved)
def _unresolved(row: Unresolved, view: View) -> list[Span]:
    labels = badge(f"{row.name}: {row.reason.replace('_', ' ')}")
    return [(Tone.NAME, short_name(row.source, row.file)), labels, view.quote(row.file, row.line)]


@cells.register(SymbolChange)
def _change(row: SymbolChange, view: View) -> list[Span]:
    name = (Tone.NAME, short_name(row.symbol.id, row.symbol.file))
    if not (row.before and row.after):
        return [name, badge("added" if row.after else "removed"), (Tone.FAINT, _declaration(row.symbol))]
    if row.before.id != row.after.id:
        return [name, badge(f"was {short_name(row.before.id, row.after.file)}")]
    return [name, (Tone.PLAIN, f"{row.before.signature}  ->  {row.after.signature}")]


@cells.register(Note)
def _note(row: Note, view: View) -> list[Span]:
    link = f"{row.kind} -> {row.target}" if row.target else ""
    labels = badge(row.stale and "code changed since", row.orphaned and "symbol is gone")
    tags = " ".join(f"#{tag}" for tag in row.tags)
    name = row.symbol if row.orphaned else row.symbol.rpartition("::")[2]
    origin = f"(note {row.id}{f' by {row.author}' if row.author else ''})"
    text = " ".join(row.text.splitlines())
    return [
        (Tone.NAME, name),
        (Tone.PLAIN, link),
        (Tone.PLAIN, text),
        (Tone.CAUTION, tags),
        labels,
        (Tone.PLAIN, origin),
    ]


@cells.register(Hotspot)
def _hotspot(row: Hotspot, view: View) -> list[Span]:
    complexity = f", complexity {row.symbol.complexity}" * (row.symbol.complexity > 0)
    figures = f"used by {row.fan_in}, uses {row.fan_out}{complexity}"
    return [(Tone.NAME, short_name(row.symbol.id, row.symbol.file)), (Tone.PLAIN, figures)]


@cells.register(Package)
def _package(row: Package, view: View) -> list[Span]:
    sizes = f"{counted(row.files, 'file')}, {counted(row.symbols, 'symbol')}, {counted(row.lines, 'line')}"
    return [(Tone.PLACE, row.path), (Tone.PLAIN, sizes), badge(row.is_test and "test")]


@cells.register(OutsideDependency)
def _outside_dependency(row: OutsideDependency, view: View) -> list[Span]:
    counts = [counted(n, noun) for n, noun in ((row.files, "file"), (row.test_files, "test file")) if n]
    return [(Tone.NAME, row.name), (Tone.PLAIN, ", ".join(counts))]


@cells.register(Dependency)
def _dependency(row: Dependency, view: View) -> list[Span]:
    source = "" if row.source == row.edge.file else f"{row.source} "
    return [(Tone.NAME, f"{source}-> {row.target}"), (Tone.PLAIN, counted(row.count, "use"))]


@cells.register(Cycle)
def _cycle(row: Cycle, view: View) -> list[Span]:
    loop = " -> ".join([*(f"{edge.file}:{edge.line}" for edge in row.edges[1:]), row.edges[0].file])
    group = f"one loop among {len(row.members)}: {spelled(row.members)}" * (len(row.members) > len(row.edges))
    return [(Tone.NAME, f"-> {loop}"), (Tone.FAINT, snippet(group) if view.brief else group)]


@cells.register(Coupling)
def _coupling(row: Coupling, view: View) -> list[Span]:
    figures = f"used by {row.fan_in}, uses {row.fan_out}, instability {row.instability:.2f}"
    return [(Tone.PLACE, row.name), (Tone.PLAIN, figures)]


@cells.register(Violation)
def _violation(row: Violation, view: View) -> list[Span]:
    return [(Tone.ALARM, row.rule), (Tone.PLAIN, row.message)]


@cells.register(Diagnostic)
def _diagnostic(row: Diagnostic, view: View) -> list[Span]:
    return [(Tone.PLAIN, row.message)]


@cells.register(Command)
def _command(row: Command, view: View) -> list[Span]:
    line = shlex.join(row.words)
    if view.brief and len(line) > MAX_LINE_CHARACTERS:
        return [
            (Tone.FAINT, snippet(line)),
            badge(f"cut from {len(line)} characters"),
        ]
    return [(Tone.PLAIN, line)]
