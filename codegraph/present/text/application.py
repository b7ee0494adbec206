"""What the rows about an application say: routes, entry points, effects and flows."""

from codegraph.analysis.error_sites import ErrorSite
from codegraph.analysis.flows import DataFlow, FlowStep, Severity
from codegraph.model import Confidence, Effect, EffectKind, EntryPoint, Route, Symbol
from codegraph.present.text.document import is_test
from codegraph.present.text.rows import View, badge, cells, short_name, snippet
from codegraph.present.text.style import Span, Tone
from codegraph.present.words import counted, local_name


@cells.register(Route)
def _route(row: Route, view: View) -> list[Span]:
    before = ", ".join(local_name(each.id) for each in row.middleware)
    return [
        (Tone.PLAIN, row.name),
        _name(row.handler, row.file),
        _doubts(row),
        (Tone.FAINT, _fitted(f"after {before}", view) if before else ""),
    ]


@cells.register(EntryPoint)
def _entry_point(row: EntryPoint, view: View) -> list[Span]:
    return [(Tone.PLAIN, f"{row.kind} {row.name}"), _name(row.symbol, row.file), _doubts(row)]


@cells.register(Effect)
def _effect(row: Effect, view: View) -> list[Span]:
    is_sql = row.kind == EffectKind.SQL
    about = ["on" * bool(row.tables), ", ".join(row.tables)] if is_sql else [row.verb, row.text]
    what = " ".join(filter(None, [row.kind, *about]))
    return [
        _name(row.symbol, row.file),
        (Tone.PLAIN, _fitted(what, view)),
        _doubts(row),
        (Tone.FAINT, _fitted(row.text, view) if is_sql else ""),
    ]


@cells.register(ErrorSite)
def _error_site(row: ErrorSite, view: View) -> list[Span]:
    names = ", ".join(entry.name for entry in row.entry_points)
    reached = f"from {counted(len(row.entry_points), 'entry point')}: {names}" if names else ""
    return [
        _name(row.symbol, row.file),
        (Tone.PLAIN, snippet(row.error)),
        (Tone.FAINT, _fitted(reached, view)),
    ]


@cells.register(DataFlow)
def _flow(row: DataFlow, view: View) -> list[Span]:
    severity = badge(row.severity, tone=Tone.ALARM if row.severity == Severity.HIGH else Tone.CAUTION)
    return [_name(row.symbol, row.file), severity, (Tone.PLAIN, f"{row.source} -> {row.sink}"), _doubts(row)]


@cells.register(FlowStep)
def _step(row: FlowStep, view: View) -> list[Span]:
    return [(Tone.PLAIN, f"{row.kind} {local_name(row.name)}"), view.quote(row.file, row.line)]


def _name(symbol: Symbol, file: str) -> Span:
    return Tone.NAME, short_name(symbol.id, file)


def _doubts(row: object) -> Span:
    return badge(
        getattr(row, "confidence", None) == Confidence.POSSIBLE and "possible", is_test(row) and "test"
    )


def _fitted(text: str, view: View) -> str:
    return snippet(text) if view.brief else " ".join(text.split())
