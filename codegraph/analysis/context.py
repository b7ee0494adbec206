"""What is needed to start a task, as one text within a budget. With no task, a map of the repository."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

import attrs

from codegraph.analysis.calls import along_calls
from codegraph.analysis.definitions import source
from codegraph.analysis.hotspots import hotspots
from codegraph.analysis.impact import impact_of
from codegraph.analysis.kinds import CALLABLES
from codegraph.analysis.locate import Task, locate
from codegraph.analysis.locating.budget import Packer, Piece
from codegraph.analysis.locating.documents import is_secondary
from codegraph.analysis.overview import overview
from codegraph.analysis.parameters import About
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import hits, walk
from codegraph.display import Displayed
from codegraph.errors import NoSource
from codegraph.limits import (
    CHARACTERS_PER_TOKEN,
    CONTEXT_DEPTH,
    CONTEXT_SUBJECTS,
    CONTEXT_TOKENS,
    MIN_CONTEXT_TOKENS,
)
from codegraph.model import Hit, Route, Symbol, SymbolKind, Trait
from codegraph.notes.collection import notes_about
from codegraph.results import Hits
from codegraph.store.reads import key_of

_MATCHES, _NOTES, _PATHS = "Best matches", "Notes", "Call paths between them"
_ROUTES, _TESTS, _AROUND = "Routes", "Nearest tests", "Around them"
_CLOSING_CHARACTERS = 150
"""Kept free for the line that says what was left out."""


@attrs.frozen
class Context(Displayed):
    """`text` is for a reader or a model. `tokens` is its size, at three characters to a token.

    `left_out` counts what did not fit, by kind, as the last line of the text does.
    """

    text: str
    tokens: int
    matches: Hits
    left_out: Mapping[str, int]

    def __str__(self) -> str:
        return self.text


@question(Topic.READ, "session cookie is not refreshed", "--tokens 500", options=(), rows=None)
def context(
    graph: Snapshot,
    text: Task | None = None,
    *,
    tokens: Annotated[int, About("The budget.", minimum=MIN_CONTEXT_TOKENS)] = CONTEXT_TOKENS,
) -> Context:
    """Start a task here: its code, found from words, with call paths, routes, tests and notes.
    With no text, a map of the repository.
    """
    headings = (_MATCHES, _NOTES, _PATHS, _ROUTES, _TESTS, _AROUND) if text else ()
    packer = Packer(tokens * CHARACTERS_PER_TOKEN - _CLOSING_CHARACTERS, headings)
    matches = locate(graph, text) if text and text.strip() else Hits()
    if text and text.strip():
        _pack_task(graph, packer, matches)
    else:
        _pack_map(graph, packer)
    left_out = packer.left_out
    counts = ", ".join(f"{count} {noun}" for noun, count in left_out.items())
    closing = f"Left out: {counts}."[: _CLOSING_CHARACTERS - 2] if left_out else " ".join(matches.remarks)
    whole = "\n\n".join(filter(None, [packer.text, closing]))
    return Context(whole, -(-len(whole) // CHARACTERS_PER_TOKEN), matches, left_out)


def _pack_task(graph: Snapshot, packer: Packer, matches: Hits) -> None:
    """Each kind of piece first gets a share of the budget, so that none crowds out the others."""
    subjects = {key_of(match.symbol): match.symbol for match in matches[:CONTEXT_SUBJECTS]}
    affected = impact_of(graph, subjects, CONTEXT_DEPTH, possible=True)
    tests = [hit.symbol for hit in affected if Trait.TEST in hit.symbol.traits]
    notes = [
        (each, note) for each in subjects.values() for note in notes_about(graph, graph.owner.notes, each)
    ]
    sources = [list(_source_pieces(graph, match)) for match in matches]
    shares: list[tuple[list[Piece], float]] = [
        ([Piece(_MATCHES, f"{_cited(m.symbol, m.line)}  [{m.reason}]", "matches") for m in matches], 0.25),
        ([Piece(_NOTES, f"{each.qualified_name}: {note.text}", "notes") for each, note in notes], 0.1),
        (sources[0] if sources else [], 0.3),
        (list(_paths(graph, matches)), 0.08),
        (_route_pieces(affected.routes), 0.06),
        ([Piece(_TESTS, _cited(test), "tests") for test in tests], 0.07),
        (list(_neighbours(graph, subjects.values(), matches)), 0.12),
        *((pieces, 0.2) for pieces in sources[1:CONTEXT_SUBJECTS]),
    ]
    whole = packer.room
    for pieces, share in shares:
        packer.offer(pieces, share * whole)
    # A long list of tests or routes says less than more source does.
    for pieces in (shares[0][0], *sources[:CONTEXT_SUBJECTS], *(pieces for pieces, _ in shares)):
        packer.offer(pieces)


def _source_pieces(graph: Snapshot, match: Hit) -> Iterator[Piece]:
    """A symbol's lines: the first, and then those nearest to the line that matched."""
    symbol = match.symbol
    try:
        lines = source(graph, symbol).split("\n")
    except NoSource:
        return
    heading = f"{symbol.file}:{symbol.start_line}-{symbol.end_line}  {symbol.qualified_name}"
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    numbered = [(number, line) for number, line in enumerate(lines, symbol.start_line) if line.strip()]
    for number, line in sorted(
        numbered, key=lambda each: each[0] != symbol.line and abs(each[0] - match.line)
    ):
        yield Piece(heading, f"{number} {line[margin:]}", "source lines", number)


def _paths(graph: Snapshot, matches: Hits) -> Iterator[Piece]:
    """The shortest chain of calls from each match to each other, unless it runs through a third."""
    ids = {match.symbol.id for match in matches}
    expand = along_calls(graph, upward=False, possible=False)
    for match in matches:
        steps = walk([key_of(match.symbol)], expand, upward=False, depth=CONTEXT_DEPTH)
        for hit in hits(graph, steps, upward=False):
            if hit.symbol.id in ids and not any(edge.target in ids for edge in hit.chain[:-1]):
                names = [match.symbol.id, *(edge.target for edge in hit.chain)]
                chain = " -> ".join(name.rpartition("::")[2] for name in names)
                yield Piece(_PATHS, f"{chain}  (from {hit.chain[0].file}:{hit.chain[0].line})", "call paths")


def _neighbours(graph: Snapshot, subjects: Iterable[Symbol], matches: Hits) -> Iterator[Piece]:
    """The signatures of each subject's type, callers and callees."""
    seen = {match.symbol for match in matches}
    for subject in subjects:
        key = key_of(subject)
        callers = along_calls(graph, upward=True, possible=True)({key})
        callees = along_calls(graph, upward=False, possible=False)({key})
        related = {
            "holds": graph.store.ancestors(key)[:1],
            "calls": [link.source for link in callers],
            "is called by": [link.target for link in callees],
        }
        for relation, keys in related.items():
            for each in sorted(graph.store.load(keys).values(), key=lambda each: (each.file, each.line)):
                if each.file and each.kind is not SymbolKind.MODULE and not each.is_test and each not in seen:
                    seen.add(each)
                    text = f"{each.file}:{each.line}  {_declaration(each)}  [{relation} {subject.name}]"
                    yield Piece(_AROUND, text, "neighbours")


def _pack_map(graph: Snapshot, packer: Packer) -> None:
    """The largest folders, the ways in, and then the most used definitions under their files."""
    summary, whole = overview(graph, None), packer.room
    folders = [
        Piece("Folders, by size", f"{each.path}  {each.files} files, {each.lines} lines", "folders")
        for each in summary.packages
        if not each.is_test
    ]
    packer.offer(folders, 0.12 * whole)
    packer.offer(
        [Piece("Entry points", _cited(each), "entry points") for each in summary.entry_points], 0.05 * whole
    )
    packer.offer(_route_pieces(summary.routes), 0.12 * whole)
    used = [each.symbol for each in hotspots(graph, "fan_in") if not is_secondary(each.symbol)]
    packer.offer(
        Piece(each.file, f"{each.line} {_declaration(each)}", "definitions", each.line) for each in used
    )


def _route_pieces(routes: Iterable[Route]) -> list[Piece]:
    return [
        Piece(_ROUTES, f"{route.name}  {_cited(route.handler)}", "routes")
        for route in routes
        if not route.is_test
    ]


def _cited(symbol: Symbol, line: int = 0) -> str:
    return f"{symbol.file}:{line or symbol.line}  {symbol.qualified_name}"


def _declaration(symbol: Symbol) -> str:
    """Its signature, after its type's name if it is a member."""
    owner = symbol.qualified_name.rpartition(".")[0] if symbol.kind in CALLABLES else ""
    return f"{owner}: " * bool(owner) + (symbol.signature or f"{symbol.kind} {symbol.qualified_name}")
