"""The queries that ORMs build. Each names a model, and is joined to its table when a question is asked."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from codegraph.analysis.kinds import CALLABLES, VALUES
from codegraph.analysis.snapshot import Snapshot
from codegraph.frameworks.rows import QUERY, TABLE, TRACKED, EffectRow
from codegraph.ids import Key, symbol_key
from codegraph.model import Confidence, EdgeKind, Effect, EffectKind, Trait
from codegraph.plugin.findings import UNKNOWN_TEXT


def orm_queries(graph: Snapshot, within: Collection[Key] | None) -> Iterator[Effect]:
    """The queries of all symbols or of some, as SQL effects."""
    tables = defaultdict(list)
    for table in graph.findings.effects([TABLE]):
        tables[table.method].append((table.text, table.owner))
    models = {model for found in tables.values() for _, model in found}
    rows = [*graph.findings.effects([QUERY]), *_assignments(graph)]
    rows = [row for row in rows if row.text and (within is None or symbol_key(row.owner) in within)]
    symbols = graph.store.named(row.owner for row in rows)
    for row in rows:
        symbol = symbols[row.owner]
        is_table_name = "::" not in row.text and UNKNOWN_TEXT not in row.text
        for name, model in [(row.text, row.text)] if is_table_name else tables[row.text]:
            yield Effect(
                EffectKind.SQL.value,
                f"{row.method} {model.partition('::')[2] or name}",
                symbol,
                row.file,
                row.line,
                row.method,
                (name,),
                Confidence.POSSIBLE if row.possible or model != row.text else Confidence.EXACT,
                () if row.method == "SELECT" else (name,),
                row.kind == TRACKED or (symbol.kind in VALUES and symbol.parent in models),
            )


def _assignments(graph: Snapshot) -> Iterator[EffectRow]:
    """A possible update by each function that assigns a tracked model's field and does not make the row."""
    models = {symbol_key(row.owner) for row in graph.findings.effects([TRACKED])}
    if not models:
        return
    fields = graph.store.symbols(parent=models)
    links = graph.store.links(target=fields, kind=[EdgeKind.WRITES])
    writers = graph.store.load(link.source for link in links)
    making = {ends[:2] for ends in graph.store.ends(target=models, kind=[EdgeKind.INSTANTIATES])}
    first = {(link.source, fields[link.target].parent or ""): link for link in sorted(links, reverse=True)}
    for (source, model), link in first.items():
        writer = writers[source]
        is_making = Trait.CONSTRUCTOR in writer.traits or (source, symbol_key(model)) in making
        if writer.kind in CALLABLES and not is_making:
            file = graph.store.paths[link.file]
            yield EffectRow(file, link.line, link.column, writer.id, TRACKED, model, "UPDATE", "", True)
