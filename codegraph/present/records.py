"""The cells of those records that say something other than their fields."""

from collections.abc import Iterator

from codegraph.analysis.baseline import Violation
from codegraph.analysis.breaks.record import Break
from codegraph.analysis.call_sites import CallSite
from codegraph.analysis.changes import SymbolChange
from codegraph.analysis.coupling import Coupling
from codegraph.analysis.cycles import Cycle
from codegraph.analysis.dependencies import Dependency
from codegraph.analysis.error_sites import ErrorSite
from codegraph.analysis.flows import DataFlow, FlowSink, FlowStep, Severity
from codegraph.analysis.history import Companion
from codegraph.analysis.hotspots import Hotspot
from codegraph.analysis.locate import LocatedHit
from codegraph.analysis.overview import OutsideDependency
from codegraph.analysis.package_map import Package
from codegraph.analysis.tables import DatabaseTable
from codegraph.analysis.unused import Grade, Unused
from codegraph.model import (
    Confidence,
    Diagnostic,
    Edge,
    EdgeKind,
    Effect,
    EffectKind,
    EntryPoint,
    Hit,
    Mention,
    Reason,
    Route,
    Symbol,
    SymbolKind,
    Unresolved,
)
from codegraph.notes.records import Note
from codegraph.present.document import Command, Nested, Shows, is_test
from codegraph.present.rows import (
    Cell,
    View,
    cells,
    doubt,
    figure,
    mark,
    named,
    short_name,
    shortened_code,
    spelled,
    word,
)
from codegraph.present.style import Tone
from codegraph.present.values import Id, Snippet
from codegraph.present.words import counted, local_name, shell_line, spaced


@cells.register
def _symbol(row: Symbol, view: View) -> Iterator[Cell]:
    name = row.qualified_name if row.kind is SymbolKind.MODULE else short_name(row.id, row.file)
    yield Cell("symbol", row, row.id if Shows.ID in view.shows else name, Tone.NAME)
    yield mark("", row.is_test, "test")
    yield Cell("kind", row.kind, "" if row.signature else row.kind, Tone.FAINT)
    yield _code("signature", row.signature)


@cells.register
def _hit(row: Hit, view: View) -> Iterator[Cell]:
    is_far = row.depth > 1 and Shows.ROUTE in view.shows
    yield named(row.symbol, row.symbol.file if Shows.DEFINITION in view.shows else row.file)
    yield from (Cell("depth", row.depth), doubt(row.confidence)._replace(text="", joins=""))
    yield from _hit_marks(row, view, *[f"depth {row.depth}", _via(row)] * is_far)
    # The line of an import would only repeat the name that it imports.
    if not is_far and not (row.kind == EdgeKind.IMPORTS and row.symbol.file != row.file):
        yield view.quote(row.file, row.line)


def _hit_marks(hit: Hit, view: View, *more: object) -> Iterator[Cell]:
    """What sets a hit apart from an exact call in production code."""
    is_edge = hit.reason != Reason.ENCLOSED
    reason = hit.reason.replace("_", " ") if is_edge else ""
    if isinstance(hit, Break):
        reason = f"{reason}: {hit.detail}"
        yield Cell("detail", hit.detail)
    if hit.confidence == Confidence.POSSIBLE:
        reason = f"possible: {reason}" if reason else "possible"
    yield mark("kind", hit.kind, is_edge and hit.kind not in (EdgeKind.CALLS, EdgeKind.IMPORTS) and hit.kind)
    yield Cell("reason", hit.reason, reason, Tone.CAUTION, "mark")
    yield from (mark("", each) for each in more)
    yield mark("", hit.symbol.kind is SymbolKind.EXTERNAL, "external")
    yield mark("", Shows.TEST in view.shows and hit.symbol.is_test, "test")


def _via(hit: Hit) -> str:
    """The next symbol on the way to the subject of the question."""
    if len(hit.chain) < 2:
        return ""
    nearest = hit.chain[0].target if hit.chain[0].source == hit.symbol.id else hit.chain[-1].source
    return f"via {nearest.rpartition('::')[2]}"


@cells.register
def _call_site(row: CallSite, view: View) -> Iterator[Cell]:
    written = [*row.arguments, *(f"{name}={value}" for name, value in row.keywords.items())]
    call = f"{local_name(row.target.id)}({', '.join(written)})"
    yield from (named(row.symbol, row.file), *_doubts(row))
    yield Cell("call", Snippet(call), shortened_code(call), Tone.FAINT)


@cells.register
def _located(row: LocatedHit, view: View) -> Iterator[Cell]:
    yield from (named(row.symbol, row.file), mark("", row.symbol.is_test, "test"))
    yield word("reason", row.reason, Tone.FAINT)


@cells.register
def _mention(row: Mention, view: View) -> Iterator[Cell]:
    # The line is not quoted, since configuration may hold a secret beside the name.
    yield word("name", row.name, Tone.NAME)


@cells.register
def _nested(row: Nested, view: View) -> Iterator[Cell]:
    indent = "  " * row.level
    if isinstance(row.item, Symbol):
        yield word("", indent + _declaration(row.item))
    else:
        yield word("", indent + row.item.symbol.id.rpartition("::")[2], Tone.NAME)
        yield from _hit_marks(row.item, view, row.repeated and "expanded elsewhere", row.cut and "more below")


@cells.register
def _edge(row: Edge, view: View) -> Iterator[Cell]:
    yield from (
        named(row.source, row.file, "source"),
        word("kind", row.kind),
        named(row.target, row.file, "target"),
    )
    yield from (doubt(row.confidence), mark("external", row.external, "external"), Cell("reason", row.reason))


@cells.register
def _unresolved(row: Unresolved, view: View) -> Iterator[Cell]:
    yield from (named(row.source, row.file, "source"), Cell("name", row.name), Cell("kind", row.kind))
    yield mark("reason", row.reason, f"{row.name}: {spaced(row.reason)}")
    yield view.quote(row.file, row.line)


@cells.register
def _unused(row: Unused, view: View) -> Iterator[Cell]:
    grade = mark("grade", row.grade, tone=Tone.ALARM if row.grade == Grade.LIKELY else Tone.CAUTION)
    yield from (named(row.symbol, row.file), grade, word("reason", row.reason))


@cells.register
def _change(row: SymbolChange, view: View) -> Iterator[Cell]:
    before, after = row.before, row.after
    yield named(row.symbol, row.symbol.file)
    if not (before and after):
        yield mark("", "added" if after else "removed")
        yield _code("after" if after else "before", _declaration(row.symbol))
    elif before.id != after.id:
        yield mark("before", Snippet(before.id), f"was {short_name(before.id, after.file)}")
        yield Cell("after", Snippet(after.id))
    else:
        yield Cell("before", Snippet(before.signature), before.signature)
        yield Cell("after", Snippet(after.signature), f"->  {after.signature}")


@cells.register
def _note(row: Note, view: View) -> Iterator[Cell]:
    yield Cell(
        "symbol", row.symbol, row.symbol if row.orphaned else row.symbol.rpartition("::")[2], Tone.NAME
    )
    yield from (
        Cell("kind", row.kind),
        Cell("target", row.target, (row.target and f"{row.kind} -> {row.target}") or ""),
    )
    yield Cell("text", row.text, " ".join(row.text.splitlines()))
    yield Cell("tags", row.tags, " ".join(f"#{tag}" for tag in row.tags), Tone.CAUTION)
    yield from (
        mark("stale", row.stale, "code changed since"),
        mark("orphaned", row.orphaned, "symbol is gone"),
    )
    yield Cell("author", row.author, f"(note {row.id}{f' by {row.author}' if row.author else ''})")
    yield Cell("written", row.written)


@cells.register
def _hotspot(row: Hotspot, view: View) -> Iterator[Cell]:
    complexity = row.symbol.complexity
    yield from (named(row.symbol, row.symbol.file), *_fans(row))
    yield from (
        figure("", complexity, f"complexity {complexity}" * (complexity > 0)),
        Cell("score", row.score),
    )
    if row.churn is not None:
        yield figure("churn", row.churn, f"changed in {counted(row.churn, 'commit')}")
    if row.coverage is not None:
        yield figure("coverage", round(row.coverage, 2), f"{row.coverage:.0%} covered")
    elif row.ran is not None:
        yield figure("ran", row.ran, "ran" if row.ran else "never ran")


@cells.register
def _companion(row: Companion, view: View) -> Iterator[Cell]:
    yield from (Cell("file", row.file), Cell("together", row.together), Cell("commits", row.commits))
    text = f"in {row.together} of the last {row.commits} commits to {row.changes_with}"
    yield Cell("changes_with", row.changes_with, text)


@cells.register
def _coupling(row: Coupling, view: View) -> Iterator[Cell]:
    yield from (word("name", row.name, Tone.PLACE), *_fans(row))
    yield figure("instability", row.instability, f"instability {row.instability:.2f}")


@cells.register
def _package(row: Package, view: View) -> Iterator[Cell]:
    yield word("path", row.path, Tone.PLACE)
    yield from (_count("file", row.files), _count("symbol", row.symbols), _count("line", row.lines))
    yield mark("is_test", row.is_test, "test")


@cells.register
def _outside_dependency(row: OutsideDependency, view: View) -> Iterator[Cell]:
    yield word("name", row.name, Tone.NAME)
    for cell in (_count("file", row.files), _count("test file", row.test_files)):
        yield cell if cell.value else cell._replace(text="")


@cells.register
def _dependency(row: Dependency, view: View) -> Iterator[Cell]:
    source = "" if row.source == row.edge.file else f"{row.source} "
    yield from (Cell("source", row.source), Cell("target", row.target, f"{source}-> {row.target}", Tone.NAME))
    yield figure("count", row.count, counted(row.count, "use"))


@cells.register
def _cycle(row: Cycle, view: View) -> Iterator[Cell]:
    loop = " -> ".join([*(f"{edge.file}:{edge.line}" for edge in row.edges[1:]), row.edges[0].file])
    group = f"one loop among {len(row.members)}: {spelled(row.members)}" * (len(row.members) > len(row.edges))
    yield Cell("edges", row.edges, f"-> {loop}", Tone.NAME)
    yield Cell("members", row.members, view.fitted(group), Tone.FAINT)


@cells.register
def _violation(row: Violation, view: View) -> Iterator[Cell]:
    yield from (word("rule", row.rule, Tone.ALARM), word("message", row.message), Cell("edges", row.edges))


@cells.register
def _diagnostic(row: Diagnostic, view: View) -> Iterator[Cell]:
    yield from (Cell("file", row.file), word("message", row.message))


@cells.register
def _command(row: Command, view: View) -> Iterator[Cell]:
    yield word("", shell_line(row.words))


@cells.register
def _route(row: Route, view: View) -> Iterator[Cell]:
    names = [local_name(each.id) for each in row.middleware]
    if view.shared and row.middleware[: len(view.shared)] == view.shared:
        names[: len(view.shared)] = ["(shared)"]
    before = ", ".join(names)
    yield from (
        Cell("method", row.method),
        Cell("path", row.path, row.name),
        named(row.handler, row.file, "handler"),
    )
    yield from _doubts(row)
    yield mark("incomplete", row.incomplete, "middleware incomplete")
    yield mark("unreachable", row.unreachable, row.unreachable and f"never reached: {row.unreachable}")
    yield mark("aliases", row.aliases, row.aliases and f"also at {', '.join(row.aliases)}")
    yield Cell("middleware", row.middleware, before and view.fitted(f"after {before}"), Tone.FAINT)
    yield Cell("framework", row.framework)


@cells.register
def _table(row: DatabaseTable, view: View) -> Iterator[Cell]:
    yield word("name", row.name, Tone.NAME)
    yield Cell("model", row.model, f"model {local_name(row.model.id)}" if row.model else "")
    for noun, found in (("reader", row.readers), ("writer", row.writers), ("route", row.routes)):
        yield Cell(f"{noun}s", found, counted(len(found), noun))
    yield Cell(
        "writing_routes", row.writing_routes, f"({len(row.writing_routes)} writing)" * bool(row.routes)
    )


@cells.register
def _entry_point(row: EntryPoint, view: View) -> Iterator[Cell]:
    yield from (
        Cell("kind", row.kind),
        Cell("name", row.name, f"{row.kind} {row.name}"),
        named(row.symbol, row.file),
    )
    yield from (*_doubts(row), Cell("framework", row.framework))


@cells.register
def _effect(row: Effect, view: View) -> Iterator[Cell]:
    is_sql = row.kind == EffectKind.SQL
    about = ["on" * bool(row.tables), ", ".join(row.tables)] if is_sql else [row.verb, row.text]
    yield named(row.symbol, row.file)
    yield Cell("kind", row.kind, view.fitted(" ".join(filter(None, [row.kind, *about]))))
    yield from (Cell("verb", row.verb), Cell("tables", row.tables), *_doubts(row))
    yield Cell("text", Snippet(row.text), view.fitted(row.text) if is_sql else "", Tone.FAINT)


@cells.register
def _error_site(row: ErrorSite, view: View) -> Iterator[Cell]:
    names = ", ".join(entry.name for entry in row.entry_points)
    reached = names and f"from {counted(len(row.entry_points), 'entry point')}: {names}"
    yield from (named(row.symbol, row.file), Cell("error", row.error, shortened_code(row.error)))
    yield Cell("entry_points", row.entry_points, view.fitted(reached), Tone.FAINT)


@cells.register
def _flow(row: DataFlow, view: View) -> Iterator[Cell]:
    yield named(row.symbol, row.file)
    yield mark("severity", row.severity, tone=Tone.ALARM if row.severity == Severity.HIGH else Tone.CAUTION)
    yield from (Cell("source", row.source), Cell("sink", row.sink, f"{row.source} -> {row.sink}"))
    yield from (*_doubts(row), Cell("steps", row.steps))


@cells.register
def _flow_sink(row: FlowSink, view: View) -> Iterator[Cell]:
    yield from (named(row.symbol, row.file), word("sink", row.sink), _count("flow", row.flows))


@cells.register
def _step(row: FlowStep, view: View) -> Iterator[Cell]:
    yield from (Cell("kind", row.kind), Cell("name", Id(row.name), f"{row.kind} {local_name(row.name)}"))
    yield view.quote(row.file, row.line)


def _doubts(row: object) -> tuple[Cell, Cell]:
    return doubt(getattr(row, "confidence", Confidence.EXACT)), mark("is_test", is_test(row), "test")


def _fans(row: Hotspot | Coupling) -> tuple[Cell, Cell]:
    return figure("fan_in", row.fan_in, f"used by {row.fan_in}"), figure(
        "fan_out", row.fan_out, f"uses {row.fan_out}"
    )


def _count(noun: str, number: int) -> Cell:
    return figure(f"{noun}s".replace(" ", "_"), number, counted(number, noun))


def _code(heading: str, text: str) -> Cell:
    return Cell(heading, Snippet(text), shortened_code(text), Tone.FAINT)


def _declaration(symbol: Symbol) -> str:
    return shortened_code(symbol.signature) or f"{symbol.kind} {symbol.qualified_name}"
