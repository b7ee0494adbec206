"""Search of names. Bodies are not searched."""

from typing import Annotated

from codegraph.analysis.lookup import find_files
from codegraph.analysis.parameters import About, Limit, Role, SymbolKinds
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.spelling import matching
from codegraph.model import Reference, Symbol
from codegraph.results import Results

Words = Annotated[
    str, About("A part of a name, or its words.", name="query", positional=True, phrase=True, blank=True)
]


@question(Topic.READ, "response", "make resp --kind method", title="Symbols matching {query!r}")
def search(
    graph: Snapshot,
    text: Words,
    *,
    kind: SymbolKinds | None = None,
    file: Annotated[Reference, About("Only in this file or folder.", Role.PLACE, "in_file", "in")]
    | None = None,
    limit: Limit | None = None,
) -> Results[Symbol]:
    """Symbols whose names hold some text or its camelCase and snake_case words, best first."""
    files = None if file is None else {module.file for module in find_files(graph, file)}
    found = matching(graph, text)
    return Results(s for s in found if (kind is None or s.kind in kind) and (not files or s.file in files))[
        :limit
    ]
