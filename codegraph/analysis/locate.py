"""Finds the code for a description, an error message, a stack trace or a string from the screen."""

from typing import Annotated

import attrs

from codegraph.analysis.definitions import lines
from codegraph.analysis.locating.documents import full_text, is_secondary, words
from codegraph.analysis.locating.ranking import Ranked, ranked
from codegraph.analysis.locating.screen_texts import showing
from codegraph.analysis.locating.stack_traces import frames
from codegraph.analysis.parameters import About
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import InvalidArgument, NoSource
from codegraph.limits import MAX_LOCATE_CHARACTERS
from codegraph.model import Hit, Symbol
from codegraph.results import Hits

Task = Annotated[str, About("A task, an error message or a stack trace.", positional=True, phrase=True)]


@attrs.frozen
class LocatedHit(Hit):
    """A hit of `locate`. Its `reason` says in words why it matched."""


@question(Topic.READ, "session cookie is not refreshed", title="Best matches")
def locate(
    graph: Snapshot,
    text: Task,
    limit: Annotated[int, About("How many.", name="top", minimum=1)] = 10,
) -> Hits:
    """The definitions that best match a description, an error message, a stack trace or text on screen.

    A route is found as its handler, and a table as its model. Tests and generated code come last.
    """
    if len(text) > MAX_LOCATE_CHARACTERS:
        raise InvalidArgument(
            f"text has {len(text):,} characters, and the limit is {MAX_LOCATE_CHARACTERS:,}. Give its gist."
        )
    matches = [
        _match(symbol, line, f"frame {number} of the trace")
        for number, (symbol, line) in enumerate(frames(graph, text), 1)
    ]
    matches += [_match(*each) for each in showing(graph, text)]
    with full_text(graph) as index:
        candidates = ranked(graph, index, text, limit)
    best = {each.symbol: each for each in reversed(matches)}
    chosen = [each for each in matches if best[each.symbol] is each][:limit]
    for each in candidates:
        if len(chosen) < limit and each.symbol not in best:
            best[each.symbol] = _match(each.symbol, _line(graph, each, text), each.why)
            chosen.append(best[each.symbol])
    found = Hits(sorted(chosen, key=lambda match: is_secondary(match.symbol)))
    found.row_type = LocatedHit
    return found.remarking(not found and "No definition holds any of these words.")


def _match(symbol: Symbol, line: int, why: str) -> LocatedHit:
    return LocatedHit(symbol, symbol.file, line, reason=why)


def _line(graph: Snapshot, candidate: Ranked, text: str) -> int:
    """The line that has most of the text's words, in a symbol that quotes it; otherwise the symbol's own."""
    symbol, wanted = candidate.symbol, set(words(text).split())
    try:
        source = lines(graph, symbol.file) if candidate.quotes else []
    except NoSource:
        source = []
    numbers = range(symbol.start_line, min(symbol.end_line, len(source)) + 1)
    return max(numbers, key=lambda n: len(wanted & set(words(source[n - 1]).split())), default=symbol.line)
