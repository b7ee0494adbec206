"""The agent tools that read code: `get_symbol` and `list_symbols`."""

from typing import Annotated

import attrs

from codegraph.analysis.kinds import CALLABLES, VALUES
from codegraph.analysis.parameters import About, Place, Role, SymbolKinds
from codegraph.analysis.question import Topic, question
from codegraph.analysis.search import Words
from codegraph.errors import AmbiguousSymbol, InvalidArgument, SymbolNotFound
from codegraph.graph import Graph
from codegraph.limits import EXCERPT_CHARACTERS, MAX_NAMES, SYMBOL_PAGE_ROWS
from codegraph.model import Confidence, Route, Symbol, SymbolKind
from codegraph.present.document import Shows
from codegraph.present.text import Document, Section, describe
from codegraph.present.text.describe import (
    mentions_aside,
    outline_section,
    section,
    source_section,
    unresolved_aside,
)
from codegraph.present.words import counted
from codegraph.results import Hits
from codegraph.tools.asking import ask
from codegraph.tools.guidance import candidates_of, message_of


@question(Topic.READ, "Flask.make_response", "url_for redirect --in helpers.py", rows=SYMBOL_PAGE_ROWS)
def get_symbol(
    graph: Graph,
    name: Annotated[list[str], About("One or several: name, Class.method, id or file:line.", Role.SYMBOL)],
) -> Document:
    """Read a symbol: its numbered source, what it calls, what calls it, and notes.
    Use it in place of grep and reading files. Calls are resolved by type, not by name.
    """
    if len(name) > MAX_NAMES:
        raise InvalidArgument(f"name takes at most {MAX_NAMES} names at once, not {len(name)}.")
    symbols: dict[Symbol, None] = {}
    errors: list[SymbolNotFound | AmbiguousSymbol] = []
    for each in name:
        try:
            symbols[graph.symbol(each)] = None
        except (SymbolNotFound, AmbiguousSymbol) as error:
            errors.append(error)
    sections = [attrs.evolve(part, subject=symbol) for symbol in symbols for part in _about(graph, symbol)]
    sections += [part for error in errors for part in candidates_of(error)]
    title = " ".join(map(message_of, errors))
    return Document(sections, title, remarks=graph.notes.problems, error=errors[0] if errors else None)


def _about(graph: Graph, symbol: Symbol) -> list[Section]:
    callers = graph.callers(symbol)
    is_runnable = symbol.kind in CALLABLES
    users = callers if is_runnable else graph.references(symbol)
    used_by = [
        section("callers", "Called by" if is_runnable else "Used by", users),
        unresolved_aside(users.unresolved),
        mentions_aside(users),
    ]
    if symbol.kind is SymbolKind.EXTERNAL:
        return [attrs.evolve(used_by[0], title=f"{symbol.id} is outside the repository. Used by")]
    source, members = (str(graph.source(symbol)), []) if is_runnable else _opening(graph, symbol)
    return [
        attrs.evolve(source_section(symbol, source), more="ask for a member to read it"),
        section("notes", "Notes", graph.notes.about(symbol), optional=True, pace=3),
        attrs.evolve(outline_section("Members", members), name="members", optional=True, pace=4),
        section("routes", "Routes that run it", _routes_of(graph, symbol), optional=True),
        *_calls(graph.callees(symbol, confidence=Confidence.POSSIBLE), is_runnable),
        *used_by,
    ]


def _routes_of(graph: Graph, symbol: Symbol) -> list[Route]:
    return [route for route in graph.routes() if symbol in (route.handler, *route.middleware)]


def _opening(graph: Graph, symbol: Symbol) -> tuple[str, list[Symbol]]:
    """The source, up to the first member if it is long, and the members that this text does not show."""
    members = [each for each in graph.subgraph(symbol, 0).symbols if each.parent == symbol.id]
    lines = graph.source(symbol).split("\n")

    def is_shown(member: Symbol) -> bool:
        return member.file == symbol.file and 0 <= member.line - symbol.start_line < len(lines)

    if sum(map(len, lines)) > 2 * EXCERPT_CHARACTERS and (first := next(filter(is_shown, members), None)):
        del lines[max(first.start_line - symbol.start_line, 1) :]
    hidden = [member for member in members if not is_shown(member)]
    return "\n".join(lines), sorted(hidden, key=lambda member: member.kind in VALUES)


def _calls(callees: Hits, is_runnable: bool) -> list[Section]:
    """Each target once. The source is at hand, so a row cites the target and not the site."""
    first = {hit.symbol.id: hit for hit in reversed(callees)}
    hits = [hit for hit in callees if first[hit.symbol.id] is hit]
    inside = [hit for hit in hits if hit.symbol.file]
    outside = [hit.symbol.id for hit in hits if not hit.symbol.file]
    unknown = list(dict.fromkeys(site.name for site in callees.unresolved))
    return [
        section(
            "callees",
            "Calls",
            inside,
            optional=not is_runnable or bool(outside or unknown),
            shows=Shows.DEFINITION | Shows.TEST,
        ),
        Section("external_callees", "Calls outside the repository", outside, optional=True, aside=True),
        Section("unresolved_callees", "Calls with an unknown target", unknown, optional=True, aside=True),
    ]


@question(Topic.READ, "response", "--path src/flask/ctx.py")
def list_symbols(
    graph: Graph, query: Words | None = None, *, path: Place | None = None, kind: SymbolKinds | None = None
) -> Document:
    """Search symbols by name, or with only a path, outline a file or folder."""
    if query:
        return ask(graph, "search", query=query, in_file=path, kind=kind)
    if kind:
        return describe(graph.symbols(kind, path), f"Symbols in {path or 'the repository'}")
    if len(files := graph.symbols(SymbolKind.MODULE, path)) == 1:
        return ask(graph, "outline", path=files[0].id)
    top_level = [symbol for symbol in graph.outline(path or ".") if symbol.parent == symbol.file]
    return Document([outline_section(f"Top-level symbols of {counted(len(files), 'file')}", top_level)])
