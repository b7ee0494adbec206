"""Where a name stands in text that gives no edge: strings, templates, configuration and unread code.

A mention is a spelling, so it is never a hit. It tells the reader where else to look.
"""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from codegraph.analysis.outside import slips
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.tiers import tier_remarks
from codegraph.model import Mention, Symbol, SymbolKind
from codegraph.results import Hits

AnyHits = TypeVar("AnyHits", bound=Hits)
_WORD = re.compile(r"\w+")


def with_mentions(graph: Snapshot, answer: AnyHits, subjects: Collection[Symbol]) -> AnyHits:
    """The answer, with the places that spell a subject's name and that none of its hits cites.

    A file is named without its extension. The files of a folder or package are too many to look for.
    """
    named = [each for each in subjects if each.kind is not SymbolKind.MODULE or len(subjects) == 1]
    names = {spelling(symbol.name, symbol.kind) for symbol in named}
    cited = {(hit.file, hit.line) for hit in answer}
    if tiers := tier_remarks(graph, subjects):
        # All of an outlined file may mention a name, even the lines that the answer has already.
        cited |= {(each.file, each.line) for each in subjects}
        cited |= {(site.file, site.line) for site in answer.unresolved}
        answer.remarking(*[remark for remark in tiers if remark not in answer.remarks])
    for name in sorted(names):
        places = ((path, line) for path, line, _ in lines_with(graph, name))
        answer.mentions += [Mention(name, *place) for place in places if place not in cited]
    for name in sorted(_property_names(graph, named) - names):
        places = ((path, line) for path, line, _ in lines_with(graph, name, in_source=False))
        answer.mentions += [Mention(name, *place) for place in places]
    answer.remarking(*slips(graph, subjects))
    return answer.remarking(not graph.index.has_texts and "This export holds no mentions; export it again.")


def _property_names(graph: Snapshot, symbols: Iterable[Symbol]) -> set[str]:
    """A template reaches a getter by the name of its property."""
    methods = [
        each for each in symbols if each.kind is SymbolKind.METHOD and graph.index.is_source(each.file)
    ]
    return {name for each in methods for name in graph.language(each.file).checks().property_names(each)}


def spelling(name: str, kind: str) -> str:
    """How a text would spell the symbol of this name and kind."""
    return posixpath.splitext(name)[0] if kind == SymbolKind.MODULE else name


def first_mentions(graph: Snapshot, names: Iterable[str]) -> dict[str, Mention]:
    """One mention of each of many names that has any, in one pass over the texts."""
    wanted, first = set(names), {}
    for path, text in graph.texts.holding(""):
        for name in wanted.intersection(_WORD.findall(text)):
            first[name] = Mention(name, path, next(_lines(text, name))[0])
        wanted -= first.keys()
    return first


def lines_with(
    graph: Snapshot, word: str, *, in_source: bool | None = None
) -> Iterator[tuple[str, int, str]]:
    """The path, number and text of each line that has `word` whole: in source files, in others, or in all."""
    for path, text in graph.texts.holding(word, in_source):
        for number, line in _lines(text, word):
            yield path, number, line


def _lines(text: str, word: str) -> Iterator[tuple[int, str]]:
    # With the word first, the search skips ahead to it.
    whole = re.compile(rf"{re.escape(word)}(?<!\w.{{{len(word)}}})(?!\w).*")
    number, seen = 1, 0
    for match in whole.finditer(text):
        number += text.count("\n", seen, seen := match.start())
        yield number, text[text.rfind("\n", 0, seen) + 1 : match.end()]
