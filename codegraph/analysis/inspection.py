"""What a plugin said about a file, and what the resolver made of one line. The text is for people."""

from collections.abc import Iterator

from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import WorkerError
from codegraph.ids import symbol_key
from codegraph.plugin import terms
from codegraph.resolve.printing import spell


def facts(graph: Snapshot, path: str) -> str:
    """The file's definitions, sites and stores, then the terms that these refer to by number."""
    declarations, uses = graph.index.facts(path)
    table = declarations.terms
    symbols = in_source_order(graph.store.symbols(file=[symbol_key(path)]).values())
    published = declarations.published.items()
    sections = {
        "definitions": [f"{s.line}: {s.kind} {s.id} {' '.join(s.traits)}".rstrip() for s in symbols],
        "sites": [f"{s.line}:{s.column} {s.kind} {s.name}: {spell(table, s.term)}" for s in uses.sites],
        "stores": [f"{spell(table, place)} <- {spell(table, value)}" for place, value in uses.stores],
        "published": [
            f"{key.split(chr(0))}: {' '.join(f'#{ref}' for ref in refs)}" for key, refs in published
        ],
        "terms": [f"#{ref} {spell(table, ref)}" for ref in range(terms.UNKNOWN + 1, len(table))],
    }
    lines = [f"{path}: module {declarations.module!r}, exports #{declarations.exports}"]
    for title, rows in sections.items():
        lines += ["", title, *(f"  {row}" for row in rows)] if rows else []
    return "\n".join(lines)


def why(graph: Snapshot, path: str, line: int) -> str:
    """For each site on a line: its edges or the reason why it has none, then how its term was evaluated."""
    with graph.index.resolvers() as resolvers:
        ((_, sites),) = resolvers.ask("why", {path: (line,)})
    if not isinstance(sites, list):
        raise WorkerError(f"On {path}, the resolver {sites.cause}.")
    blocks = [
        "\n".join(
            [
                f"{path}:{line}:{column} {kind} {name}",
                *_outcomes(graph, path, line, column),
                *_indented(steps),
            ]
        )
        for column, kind, name, steps in sites
    ]
    return "\n\n".join(blocks) or f"The plugin gave no site for {path}:{line}."


def _outcomes(graph: Snapshot, path: str, line: int, column: int) -> Iterator[str]:
    where = {"file": [symbol_key(path)], "line": [line], "col": [column]}
    for edge in graph.edges(sorted(graph.store.links(**where))):
        remarks = ", ".join(filter(None, [edge.confidence, edge.reason, "external" * edge.external]))
        yield f"  -> {edge.kind} {edge.target} ({remarks})"
    for site in graph.store.unresolved(**where):
        yield f"  -> unresolved ({site.reason})"


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]
