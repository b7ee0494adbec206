"""What code does beyond the program: environment variables, SQL, outgoing requests and errors."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated

from codegraph.analysis import sql
from codegraph.analysis.blind_spots import blind_spots
from codegraph.analysis.lookup import find_within
from codegraph.analysis.orm import orm_queries
from codegraph.analysis.parameters import About, Exact, Role
from codegraph.analysis.question import Topic, question
from codegraph.analysis.running import run_by
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key, symbol_key
from codegraph.model import Confidence, EdgeKind, Effect, EffectKind, Reference
from codegraph.plugin.findings import UNKNOWN_TEXT
from codegraph.results import Results
from codegraph.store.reads import key_of


@question(Topic.APPLICATION, "--kind env", "--kind sql --matching user", "--of create_app")
def effects(
    graph: Snapshot,
    kind: Annotated[Iterable[str], About("Only effects of this kind.", choices=list(EffectKind))]
    | None = None,
    *,
    name: Annotated[str, About("A table, or a part of a variable, URL or error.", name="matching")]
    | None = None,
    of: Annotated[Reference, About("Only those of this symbol and all that it runs.", Role.SYMBOL)]
    | None = None,
    confidence: Exact = Confidence.POSSIBLE,
) -> Results[Effect]:
    """Where code reads the environment, runs SQL, makes a request, renders a template or raises an error.

    The kinds are `"env"`, `"sql"`, `"request"`, `"template"` and `"error"`.
    `{?}` is a part of a text that is not constant.
    """
    possible = confidence == Confidence.POSSIBLE
    kinds = list(kind or EffectKind)
    found = (
        effects_in(graph, kinds) if of is None else effects_of(graph, kinds, find_within(graph, of), possible)
    )
    rows = Results(e for e in found if _is_named(e, name) and (possible or e.confidence is Confidence.EXACT))
    return rows.remarking(*([] if rows else blind_spots(graph).remarks))


def effects_in(
    graph: Snapshot, kinds: Collection[str], within: Collection[Key] | None = None
) -> Results[Effect]:
    """The effects of these kinds, of all symbols or of some. Production code first, then by site."""
    rows = [row for row in graph.findings.effects(kinds) if within is None or symbol_key(row.owner) in within]
    symbols = graph.store.named(row.owner for row in rows)
    found = []
    for row in rows:
        verb, tables, writes = (
            sql.summary(row.text) if row.kind == EffectKind.SQL else sql.Summary(row.method)
        )
        confidence = Confidence.POSSIBLE if row.possible else Confidence.EXACT
        found.append(
            Effect(
                row.kind, row.text, symbols[row.owner], row.file, row.line, verb, tables, confidence, writes
            )
        )
    if EffectKind.SQL in kinds:
        found += orm_queries(graph, within)
    if EffectKind.ERROR in kinds:
        found += _raised(graph, within)
    return Results(
        sorted(dict.fromkeys(found), key=lambda e: (e.symbol.is_test, e.file, e.line, e.kind, e.text))
    )


def effects_of(
    graph: Snapshot, kinds: Collection[str], starts: Collection[Key], possible: bool
) -> Results[Effect]:
    """The effects of some symbols and of all that they run."""
    found = effects_in(graph, kinds, run_by(graph, starts, possible))
    if not any(effect.implicit for effect in found):
        return found
    near = run_by(graph, starts, possible, narrow=True)
    return Results(effect for effect in found if not effect.implicit or key_of(effect.symbol) in near)


def _is_named(effect: Effect, name: str | None) -> bool:
    """Whether an effect's text holds `name`, or one of its tables is called so, in any case."""
    if name is None:
        return True
    if effect.kind == EffectKind.SQL:
        return any(sql.is_table_named(table, name) for table in effect.tables)
    return name.lower() in effect.text.lower()


def _raised(graph: Snapshot, within: Collection[Key] | None) -> Iterator[Effect]:
    links = graph.store.links(source=within, kind=[EdgeKind.RAISES])
    symbols = graph.store.load(key for link in links for key in (link.source, link.target))
    for link in links:
        text = symbols[link.target].qualified_name or UNKNOWN_TEXT
        yield Effect(
            EffectKind.ERROR.value, text, symbols[link.source], graph.store.paths[link.file], link.line
        )
