"""What code does beyond the program: environment variables, SQL, outgoing requests and errors."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Annotated

from codegraph.analysis import sql
from codegraph.analysis.blind_spots import blind_spots
from codegraph.analysis.kinds import CALLABLES, CALLS, VALUES
from codegraph.analysis.lookup import find_within
from codegraph.analysis.parameters import About, Exact, Role
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import walk
from codegraph.analysis.wrappers import uses_past_wrappers
from codegraph.frameworks.rows import QUERY, TABLE, TRACKED, EffectRow
from codegraph.ids import Key, symbol_key
from codegraph.model import Confidence, EdgeKind, Effect, EffectKind, Reference, Trait
from codegraph.plugin.findings import UNKNOWN_TEXT
from codegraph.results import Results
from codegraph.store.reads import Link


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
    within = None if of is None else run_by(graph, find_within(graph, of), possible)
    found = effects_in(graph, list(kind or EffectKind), within)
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
        found += _orm_queries(graph, within)
    if EffectKind.ERROR in kinds:
        found += _raised(graph, within)
    return Results(
        sorted(dict.fromkeys(found), key=lambda e: (e.symbol.is_test, e.file, e.line, e.kind, e.text))
    )


def run_by(graph: Snapshot, starts: Collection[Key], possible: bool) -> set[Key]:
    """The starts, and the code that runs or has run for them. It stops at a request to another route."""
    steps = walk(starts, lambda keys: running_links(graph, keys, possible), upward=False)
    return {*starts, *(step.key for step in steps)}


def _is_named(effect: Effect, name: str | None) -> bool:
    """Whether an effect's text holds `name`, or one of its tables is called so, in any case."""
    if name is None:
        return True
    if effect.kind == EffectKind.SQL:
        return any(sql.is_table_named(table, name) for table in effect.tables)
    return name.lower() in effect.text.lower()


_RUNNING = (CALLS - {EdgeKind.REQUESTS}) | {EdgeKind.REFERENCES}


def running_links(graph: Snapshot, keys: Collection[Key], possible: bool) -> list[Link]:
    """A function that is handed on may be called, and a variable that is read was once worked out."""
    links = uses_past_wrappers(graph, graph.outgoing(keys, _RUNNING, possible))
    targets = graph.store.load(link.target for link in links)
    return [x for x in links if x.kind != EdgeKind.REFERENCES or targets[x.target].kind in CALLABLES | VALUES]


def entries_reaching(graph: Snapshot, entries: Iterable[list[Key]]) -> dict[Key, int]:
    """`run_by` for many entry points at once: for each symbol, a bit for each that runs it."""
    runs: dict[Key, set[Key]] = {}
    reached: dict[Key, int] = defaultdict(int)
    for n, keys in enumerate(entries):
        for key in keys:
            reached[key] |= 1 << n
    changed = set(reached)
    while changed:
        sources, changed = changed, set()
        unread = sources - runs.keys()
        runs |= {key: set() for key in unread}
        for link in running_links(graph, unread, True):
            runs[link.source].add(link.target)
        for source in sources:
            for target in runs[source]:
                if reached[source] & ~reached[target]:
                    reached[target] |= reached[source]
                    changed.add(target)
    return reached


def _orm_queries(graph: Snapshot, within: Collection[Key] | None) -> Iterator[Effect]:
    """Each query of a model, as a statement on that model's table."""
    tables = defaultdict(list)
    for table in graph.findings.effects([TABLE]):
        tables[table.method].append(table)
    rows = [*graph.findings.effects([QUERY]), *_assignments(graph)]
    rows = [row for row in rows if within is None or symbol_key(row.owner) in within]
    symbols = graph.store.named(row.owner for row in rows)
    for row in rows:
        is_name = "::" not in row.text and UNKNOWN_TEXT not in row.text
        for name, model in (
            [(row.text, row.text)] if is_name else [(t.text, t.owner) for t in tables[row.text]]
        ):
            yield Effect(
                EffectKind.SQL.value,
                f"{row.method} {model.rpartition('::')[2]}",
                symbols[row.owner],
                row.file,
                row.line,
                row.method,
                (name,),
                Confidence.POSSIBLE if row.possible or model != row.text else Confidence.EXACT,
                () if row.method == "SELECT" else (name,),
            )


def _assignments(graph: Snapshot) -> Iterator[EffectRow]:
    """A possible update for each function that assigns a field of a model whose changes the ORM tracks."""
    models = {symbol_key(row.owner): row for row in graph.findings.effects([TRACKED])}
    fields = graph.store.symbols(parent=models) if models else {}
    links = graph.store.links(target=fields, kind=[EdgeKind.WRITES]) if fields else []
    writers = graph.store.load(link.source for link in links)
    first = {(link.source, fields[link.target].parent or ""): link for link in sorted(links, reverse=True)}
    making = (
        {pair[:2] for pair in graph.store.ends(target=models, kind=[EdgeKind.INSTANTIATES])} if first else ()
    )
    for (source, model), link in first.items():
        writer = writers[source]
        if (
            writer.kind in CALLABLES
            and Trait.CONSTRUCTOR not in writer.traits
            and (source, symbol_key(model)) not in making
        ):
            file = graph.store.paths[link.file]
            yield EffectRow(file, link.line, link.column, writer.id, QUERY, model, "UPDATE", "", True)


def _raised(graph: Snapshot, within: Collection[Key] | None) -> Iterator[Effect]:
    links = graph.store.links(source=within, kind=[EdgeKind.RAISES])
    symbols = graph.store.load(key for link in links for key in (link.source, link.target))
    for link in links:
        text = symbols[link.target].qualified_name or UNKNOWN_TEXT
        yield Effect(
            EffectKind.ERROR.value, text, symbols[link.source], graph.store.paths[link.file], link.line
        )
