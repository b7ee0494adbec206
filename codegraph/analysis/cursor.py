"""What the name under a cursor means."""

import re
from typing import Annotated

from codegraph.analysis.definitions import lines
from codegraph.analysis.lookup import find_files, in_source_order
from codegraph.analysis.parameters import About, Place
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import InvalidArgument
from codegraph.model import EdgeKind, Reason, Symbol
from codegraph.results import Results
from codegraph.store.reads import Link, key_of

NAME = re.compile(r"[#$]?[\w$]+")
_NOT_NAMED = (Reason.FLOW, Reason.IMPLICIT, Reason.CALLBACK, Reason.URL)
"""Such an edge is cited at a name, but its target is not what the name means."""


@question(Topic.READ, "src/flask/app.py 920 21", title="At {path}:{line}:{column}", options=())
def definition(
    graph: Snapshot,
    file: Place,
    line: Annotated[int, About("From 1.", minimum=1)],
    column: Annotated[int, About("From 1, in characters.", minimum=1)],
) -> Results[Symbol]:
    """The symbols that the name at a place means. Any column of the name will do.

    A local variable or a parameter is no symbol, so it gives none.
    """
    modules = find_files(graph, file)
    if len(modules) != 1:
        raise InvalidArgument(f"file must be one file, and {file} holds {len(modules)}.")
    source, key = lines(graph, modules[0].file), key_of(modules[0])
    if line > len(source):
        raise InvalidArgument(f"line must be at most {len(source)}, not {line}.")
    names = {match.start() + 1: match[0] for match in NAME.finditer(source[line - 1])}
    start = max((at for at, name in names.items() if at <= column <= at + len(name)), default=0)
    links = list(filter(is_named, graph.store.links(file=[key], line=[line])))
    here = [link for link in links if link.column in (start, column)]
    if not here and start:
        # An import is cited at the start of a module's name, which may have several words.
        opening = re.search(r"""["'`]?[\w.@/-]*$""", source[line - 1][: start - 1])
        here = [
            link
            for link in links
            if opening and link.kind == EdgeKind.IMPORTS and opening.start() < link.column < start
        ]
    meant = [link for link in here if not link.possible] or here
    found = list(graph.store.load(link.target for link in meant).values())
    if not found and start:
        found = [
            each
            for each in graph.store.symbols(file=[key], line=[line]).values()
            if each.name == names[start]
        ]
    unresolved = graph.store.unresolved(file=[key], line=[line], col=[start])
    why = [f"{site.name} is unresolved: {site.reason.replace('_', ' ')}." for site in unresolved]
    return Results(in_source_order(found)).remarking(*([] if found else why or ["No symbol is named there."]))


def is_named(link: Link) -> bool:
    """Whether the name at which an edge is cited means its target."""
    is_written = link.line > 0 and not link.implied and link.kind != EdgeKind.OVERRIDES
    return is_written and link.reason not in _NOT_NAMED
