"""Ranks definitions for some words: BM25 picks the candidates, and a weighted sum of signals orders them."""

import math
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from codegraph.analysis.kinds import CALLABLES, CALLS, TYPES
from codegraph.analysis.locating.documents import NAME, is_secondary, words
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.spelling import split_name
from codegraph.ids import Key
from codegraph.limits import LOCATE_CANDIDATES, MAX_LOCATE_WORDS
from codegraph.model import Symbol, SymbolKind, Trait
from codegraph.store.fulltext import FullText, RankedRow

_STOP_WORDS = frozenset(
    """a add added adds allow also an and are as at be but by can do does doesn don feat fix fixed
    fixes fixing for from has have how if in instead into is it its make more no not now of on or
    should so some support t that the their then there this to use used using was we were what when
    where which while why will with without""".split()  # noqa: SIM905
)
"""Words of English and of commit subjects that say nothing of where the code is."""
_AS_CODE = re.compile(r"(\w+)[(`]|\w\.(\w+)")
_PHRASE_WORDS = 3


class Signals(NamedTuple):
    """What speaks for a candidate, each from 0 to about 1."""

    bm25: float
    coverage: float
    """The share of the text's words that it holds, with the rare ones counting most."""
    in_id: float
    """The share of the text's words that are part of its id, as `compression` is of `httpcompression.py`."""
    of_name: float
    """The share of its name's words that the text has."""
    named: float
    """The text spells its name as code: `getUser`, `get_user`, `get()` or `users.get`."""
    parent_named: float
    file_named: float
    best_sibling: float
    best_in_file: float
    best_caller: float
    best_callee: float
    length: float
    """More of what a program does, and so of what people look for, is in its long functions."""
    complexity: float
    constructor: float
    nested: float
    passive: float
    """It is not code that runs, but a type, a variable or a file."""
    whole_name: float
    """The text is its name, and little else."""
    quoted: float
    """It holds the text's words in their order, as it would a message."""
    secondary: float


# Fitted to commits, apart from the last four, which serve texts of other kinds. See docs/accuracy.md.
_WEIGHTS = Signals(
    bm25=3.6,
    coverage=2.1,
    in_id=2.5,
    of_name=1.3,
    named=0.9,
    parent_named=0.9,
    file_named=0.9,
    best_sibling=0.9,
    best_in_file=0.5,
    best_caller=0.6,
    best_callee=0.5,
    length=3.1,
    complexity=1.5,
    constructor=0.9,
    nested=-1.0,
    passive=-2.5,
    whole_name=6.0,
    quoted=6.0,
    secondary=-3.0,
)


class Ranked(NamedTuple):
    """A candidate, with why it matched. If it `quotes` the text, one of its lines is worth citing."""

    score: float
    symbol: Symbol
    why: str
    quotes: bool


def ranked(graph: Snapshot, index: FullText, text: str, limit: int) -> list[Ranked]:
    """At least `limit` candidates if there are that many, best first. A symbol may be there twice."""
    sequence = words(text).split()
    rarity = _rarity(index, [word for word in sequence if word not in _STOP_WORDS] or sequence)
    runs = zip(*(sequence[start:] for start in range(_PHRASE_WORDS)), strict=False)
    is_sentence = len(NAME.findall(text)) >= _PHRASE_WORDS
    phrases = list(dict.fromkeys(map(" ".join, runs)))[:MAX_LOCATE_WORDS] if is_sentence else []
    rows = index.best(list(rarity), max(limit, LOCATE_CANDIDATES))
    if not rows:
        return []
    # A long function may hold the very message, and still be far down by BM25.
    known = {row.id for row in rows}
    quoting = [row for row in index.best(phrases, limit) if row.id not in known]
    rows += [row._replace(bm25=rows[-1].bm25) for row in quoting]
    candidates = _Candidates(graph, index, text, rarity, phrases, rows)
    return sorted(map(candidates.rank, rows), key=lambda each: (-each.score, each.symbol.id, each.why))


def _rarity(index: FullText, wanted: Iterable[str]) -> dict[str, float]:
    """The inverse document frequency of the rarest words that occur at all, in the order of the text."""
    counts, total = {word: index.count(word) for word in dict.fromkeys(wanted)}, len(index)
    rarest = sorted(filter(counts.get, counts), key=counts.__getitem__)[:MAX_LOCATE_WORDS]
    return {word: math.log(1 + total / 3 / counts[word]) for word in counts if word in rarest}


class _Candidates:
    """The rows that a search found, with all that their signals are made from."""

    def __init__(
        self,
        graph: Snapshot,
        index: FullText,
        text: str,
        rarity: dict[str, float],
        phrases: list[str],
        rows: list[RankedRow],
    ) -> None:
        self._store, self._rarity, self._phrases = graph.store, rarity, phrases
        self._symbols = graph.store.load(row.key for row in rows)
        self._top = rows[0].bm25
        names = NAME.findall(text)
        self._names = {name.casefold() for name in names}
        self._parts = {part for name in names for part in split_name(name)} - _STOP_WORDS
        self._as_code = {name.casefold() for name in names if len(split_name(name)) > 1}
        self._as_code |= {"".join(groups).casefold() for groups in _AS_CODE.findall(text)}

        ids = {row.id for row in rows}
        self._held, self._in_name = (_holders(index, rarity, ids, column) for column in ("", "name"))
        self._quoted = _holders(index, phrases, ids, "body")

        own: dict[Key, float] = {row.key: row.bm25 / self._top for row in reversed(rows)}
        self._best: dict[object, float] = defaultdict(float)
        for key, share in own.items():
            if (symbol := self._symbols[key]).kind in CALLABLES:
                self._note(("sibling", symbol.parent), share)
                self._note(("file", symbol.file), share)
        for source, target, _ in graph.store.ends(source=own, kind=CALLS, possible=[False]):
            if target in own and target != source:
                self._note(("caller", target), own[source])
                self._note(("callee", source), own[target])

    def rank(self, row: RankedRow) -> Ranked:
        signals = self._signals(row)
        score = sum(weight * signal for weight, signal in zip(_WEIGHTS, signals, strict=True))
        quotes = signals.quoted > 0.1
        return Ranked(round(score, 3), self._symbols[row.key], self._why(row, quotes), quotes)

    def _note(self, relation: object, share: float) -> None:
        self._best[relation] = max(self._best[relation], share)

    def _signals(self, row: RankedRow) -> Signals:
        symbol, rarity, own = self._symbols[row.key], self._rarity, row.bm25 / self._top
        parent = self._store.get(self._store.parent(row.key) or 0)
        is_member = parent is not None and parent.kind is not SymbolKind.MODULE
        runs = symbol.kind in CALLABLES or Trait.COMPONENT in symbol.traits or bool(row.label)
        stem = posixpath.basename(symbol.file).partition(".")[0]
        name = row.label.partition(" ")[2] or (stem if symbol.kind is SymbolKind.MODULE else symbol.name)
        parts = [part for part in split_name(name) if part not in _STOP_WORDS]
        shared = len(self._parts.intersection(self._in_name[row.id]))
        of_name = min(shared / max(len(set(parts)), 1), 1)
        of_text = len(self._parts & {*self._in_name[row.id], *split_name(self._scope(row))})
        searched = f"{symbol.id} {row.label}".casefold()
        return Signals(
            bm25=own,
            coverage=sum(map(rarity.__getitem__, self._held[row.id])) / sum(rarity.values()),
            in_id=sum(word in searched for word in rarity if len(word) > 2) / len(rarity),
            of_name=of_name,
            named=name.casefold() in self._as_code,
            parent_named=bool(parent and is_member and parent.name.casefold() in self._names),
            file_named=stem.casefold() in self._names,
            best_sibling=max(self._best["sibling", symbol.parent], own),
            best_in_file=max(self._best["file", symbol.file], own),
            best_caller=self._best["caller", row.key],
            best_callee=self._best["callee", row.key],
            length=math.log(1 + symbol.end_line - symbol.start_line) / 5
            if runs
            else 0.5 * (symbol.kind in TYPES),
            complexity=math.log(1 + symbol.complexity) / 3 if runs else 0,
            constructor=Trait.CONSTRUCTOR in symbol.traits,
            nested=bool(parent and parent.kind in CALLABLES and Trait.INLINE not in symbol.traits),
            passive=not runs,
            whole_name=(of_name * of_text / max(len(self._parts), 1)) ** 3,
            quoted=(len(self._quoted[row.id]) / max(len(self._phrases), 1)) ** 1.5,
            secondary=is_secondary(symbol),
        )

    def _scope(self, row: RankedRow) -> str:
        symbol = self._symbols[row.key]
        return row.label.partition(" ")[0] or symbol.qualified_name.removesuffix(symbol.name)

    def _why(self, row: RankedRow, quotes: bool) -> str:
        """Such as `name has signature; path has webhook; text has secret`."""
        if row.label:
            return row.label
        symbol, places = self._symbols[row.key], defaultdict(list)
        around = (("path", symbol.file), ("type", symbol.id))
        for word in self._held[row.id]:
            outer = next((place for place, text in around if word in text.casefold()), "text")
            places["name" if word in self._in_name[row.id] else outer].append(word)
        reasons = [
            f"{place} has {', '.join(places[place])}"
            for place in ("name", "type", "path", "text")
            if places[place]
        ]
        return "holds these words in this order" if quotes else "; ".join(reasons)


def _holders(index: FullText, phrases: Iterable[str], ids: set[int], column: str) -> dict[int, list[str]]:
    """The phrases that each row holds."""
    held = defaultdict(list)
    for phrase in phrases:
        for id in index.holding(phrase, ids, column):
            held[id].append(phrase)
    return held
