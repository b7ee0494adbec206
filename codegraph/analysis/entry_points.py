"""The ways into an application, and which of them reach a symbol."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from codegraph.analysis import arguments
from codegraph.analysis.entries import programs
from codegraph.analysis.impact import affected
from codegraph.analysis.lookup import find_within
from codegraph.analysis.parameters import About, Role
from codegraph.analysis.question import Topic, question
from codegraph.analysis.routes import routes
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key, symbol_key
from codegraph.model import EntryKind, EntryPoint, Reference
from codegraph.results import Results


@question(Topic.APPLICATION, "", "--kind job --kind task", "--reaching get_db")
def entry_points(
    graph: Snapshot,
    kind: Annotated[Iterable[str], About("Only these: route, job, task, command or program.")] | None = None,
    *,
    reaching: Annotated[Reference, About("Only those that use this symbol or file.", Role.SYMBOL)]
    | None = None,
) -> Results[EntryPoint]:
    """The routes, jobs, tasks, commands and programs that start the code."""
    found = list(starts(graph))
    for each in kind or ():
        arguments.choice("kind", each, sorted({*EntryKind, *(entry.kind for entry, _ in found)}))
    if reaching is not None:
        users = affected(graph, find_within(graph, reaching))
        found = [(entry, keys) for entry, keys in found if not users.isdisjoint(keys)]
    return Results(entry for entry, _ in found if kind is None or entry.kind in kind)


def starts(graph: Snapshot) -> Iterator[tuple[EntryPoint, list[Key]]]:
    """Each entry point, with the symbols that it runs: a route's middleware as well as its handler."""
    functions = {(r.file, r.line, f"{r.method} {r.path}"): r.functions for r in graph.route_rows}
    for entry in _every(graph):
        ids = (*functions.get((entry.file, entry.line, entry.name), ()), entry.symbol.id)
        yield entry, [symbol_key(id) for id in dict.fromkeys(ids)]


def _every(graph: Snapshot) -> Results[EntryPoint]:
    """Every route, job, task, command and program. Production code first."""
    rows = graph.findings.entries()
    symbols = graph.store.named(id for row in rows for id in (row.handler, row.file))
    found = [
        EntryPoint(EntryKind.ROUTE.value, r.name, r.handler, r.framework, r.file, r.line, r.is_test)
        for r in routes(graph)
    ]
    found += [
        EntryPoint(EntryKind.PROGRAM.value, s.qualified_name, s, "", s.file, s.line)
        for s in programs(graph).values()
    ]
    for file, line, _, kind, name, handler, framework in rows:
        symbol = symbols[handler]
        found.append(
            EntryPoint(kind, name or symbol.name, symbol, framework, file, line, symbols[file].is_test)
        )
    return Results(
        sorted(found, key=lambda entry: (entry.is_test, entry.kind, entry.file, entry.line, entry.name))
    )
