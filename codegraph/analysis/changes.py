"""How the symbols of two states of a repository differ, judged by their own source text.

A symbol's own text leaves out its members, blank lines and trailing space. A rename or move is a removed
and an added symbol whose text is the same but for the name, so one that was also edited shows as both.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cache

import attrs

from codegraph.analysis.definitions import lines
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed
from codegraph.ids import symbol_key
from codegraph.model import Symbol, SymbolKind


@attrs.frozen
class SymbolChange(Displayed):
    """A symbol in two states. It has no `before` if it came, and no `after` if it went."""

    before: Symbol | None
    after: Symbol | None

    @property
    def symbol(self) -> Symbol:
        """The symbol in its latest state."""
        latest = self.after or self.before
        assert latest
        return latest


@attrs.frozen
class Difference:
    """`kept` pairs each symbol of a changed file with its later self, renamed or not."""

    files: list[str]
    added: list[Symbol]
    removed: list[Symbol]
    modified: list[Symbol]
    kept: list[tuple[Symbol, Symbol]]

    @property
    def renamed(self) -> list[SymbolChange]:
        """The symbols whose id changed, less the members that merely followed their parent."""
        moves = {(old.id, new.id) for old, new in self.kept if old.id != new.id}
        return [
            SymbolChange(old, new)
            for old, new in self.kept
            if old.id != new.id and not (old.name == new.name and (old.parent, new.parent) in moves)
        ]


def difference(base: Snapshot, head: Snapshot) -> Difference:
    """The symbols that differ. Only files whose bytes differ are read."""
    files = sorted({path for path, _ in base.store.digests().items() ^ head.store.digests().items()})
    before, after = _State(base, files), _State(head, files)
    pairs = {id: id for id in before.symbols.keys() & after.symbols.keys()}
    _pair_renamed(before, after, pairs)
    _pair_by_name(before, after, pairs)
    kept = [(old, after.symbols[pairs[id]]) for id, old in before.symbols.items() if id in pairs]
    paired = set(pairs.values())
    return Difference(
        files,
        added=[symbol for id, symbol in after.symbols.items() if id not in paired],
        removed=[symbol for id, symbol in before.symbols.items() if id not in pairs],
        modified=in_source_order(new for old, new in kept if _is_modified(before, old, after, new)),
        kept=kept,
    )


class _State:
    """The symbols of the changed files in one state, by id, in the order of the source."""

    def __init__(self, graph: Snapshot, files: Collection[str]) -> None:
        found = graph.store.symbols(file=[symbol_key(path) for path in files])
        self.symbols = {symbol.id: symbol for symbol in in_source_order(found.values())}
        self._lines = cache(lambda path: lines(graph, path))
        self._inner: dict[str | None, list[Symbol]] = defaultdict(list)
        for symbol in self.symbols.values():
            self._inner[symbol.file if symbol.parent else None].append(symbol)
            if symbol.parent != symbol.file:
                self._inner[symbol.parent].append(symbol)

    def text(self, symbol: Symbol, *, own: bool) -> str:
        numbers = set(range(symbol.start_line, symbol.end_line + 1))
        for inner in self._inner[symbol.id] if own else ():
            if inner.file == symbol.file:
                numbers.difference_update(range(inner.start_line, inner.end_line + 1))
        if symbol.kind is not SymbolKind.MODULE:
            numbers.add(symbol.line)
        text = self._lines(symbol.file)
        return "\n".join(filter(None, (text[n - 1].rstrip() for n in sorted(numbers) if n <= len(text))))

    def likeness(self, symbol: Symbol) -> tuple[str, tuple[str, ...]]:
        """What a rename, or a move to another file or depth, leaves as it was."""
        return symbol.kind, tuple(_without(symbol.name, self.text(symbol, own=False)).split())


def _without(name: str, text: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "\0", text)


def _is_modified(before: _State, old: Symbol, after: _State, new: Symbol) -> bool:
    old_text, new_text = before.text(old, own=True), after.text(new, own=True)
    if old.name != new.name:
        return _without(old.name, old_text).split() != _without(new.name, new_text).split()
    return (old_text, old.doc) != (new_text, new.doc)


def _unpaired(state: _State, paired: Collection[str]) -> list[Symbol]:
    return [symbol for id, symbol in state.symbols.items() if id not in paired]


def _pair_renamed(before: _State, after: _State, pairs: dict[str, str]) -> None:
    """Pair symbols that are alike, if only they are. One that changes both name and file is too far."""
    groups: dict[object, tuple[list[Symbol], list[Symbol]]] = defaultdict(lambda: ([], []))
    for side, (state, paired) in enumerate([(before, set(pairs)), (after, set(pairs.values()))]):
        for symbol in _unpaired(state, paired):
            groups[state.likeness(symbol)][side].append(symbol)
    for olds, news in groups.values():
        if len(olds) == len(news) == 1:
            old, new = olds[0], news[0]
            if old.name == new.name or old.file == new.file or old.kind is SymbolKind.MODULE:
                pairs[old.id] = new.id


def _pair_by_name(before: _State, after: _State, pairs: dict[str, str]) -> None:
    """Pair the members of renamed parents, and overloads, whose ids change with their parameters."""
    candidates = defaultdict(list)
    for new in _unpaired(after, set(pairs.values())):
        candidates[new.parent, new.name, new.kind].append(new)
    for old in _unpaired(before, set(pairs)):
        if old.parent and (news := candidates[pairs.get(old.parent, old.parent), old.name, old.kind]):
            same = [new for new in news if new.signature == old.signature]
            news.remove(new := (same or news)[0])
            pairs[old.id] = new.id
