"""What a plugin said about a file, and what the resolver made of one line. The text's form may change."""

from collections.abc import Iterator
from typing import Annotated

from codegraph.analysis.lookup import find_files, in_source_order
from codegraph.analysis.parameters import About, Role
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import InvalidArgument, WorkerError
from codegraph.ids import symbol_key
from codegraph.limits import TEXT_PAGE_ROWS
from codegraph.model import Reference
from codegraph.plugin import terms
from codegraph.plugin.facts import IMPLICIT


@question(Topic.RAW, "src/flask/ctx.py", title="Lines", options=(), rows=TEXT_PAGE_ROWS)
def facts(graph: Snapshot, file: Annotated[Reference, About("A source file.", Role.PLACE)]) -> str:
    """What a file's plugin extracted from it: definitions, sites and terms."""
    from codegraph.resolve.printing import spell

    path = _one_file(graph, file)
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


@question(Topic.RAW, "src/flask/app.py:939", title="Lines", options=(), rows=TEXT_PAGE_ROWS)
def why(graph: Snapshot, site: Annotated[str, About("A file:line.", Role.SYMBOL)]) -> str:
    """How each name on a line came to its target, or why it has none."""
    file, _, number = str(site).rpartition(":")
    if not (file and number.isdecimal()):
        raise InvalidArgument(f"site must be a file and a line, such as 'src/app.py:12', not {site!r}")
    path, line = _one_file(graph, file), int(number)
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
        if kind != IMPLICIT
    ]
    return "\n\n".join(blocks) or f"The plugin gave no site for {path}:{line}."


def _one_file(graph: Snapshot, ref: Reference) -> str:
    modules = find_files(graph, ref)
    if len(modules) != 1 or not modules[0].file:
        raise InvalidArgument(f"file must be one file of the repository, not {ref!r}")
    return modules[0].file


def _outcomes(graph: Snapshot, path: str, line: int, column: int) -> Iterator[str]:
    where = {"file": [symbol_key(path)], "line": [line], "col": [column]}
    for edge in graph.edges(sorted(graph.store.links(**where))):
        remarks = ", ".join(filter(None, [edge.confidence, edge.reason, "external" * edge.external]))
        yield f"  -> {edge.kind} {edge.target} ({remarks})"
    for site in graph.store.unresolved(**where):
        yield f"  -> unresolved ({site.reason})"


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]
