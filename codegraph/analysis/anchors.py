"""Finds a symbol again after its file has moved or its name has changed.

An anchor describes a symbol by digests, so it holds no source. It leads to another symbol only if
exactly one fits best, and never to one that already stood beside the original.
"""

import posixpath
import re
import zlib
from collections.abc import Callable, Iterator

import msgspec

from codegraph.analysis.definitions import lines
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import external_key, symbol_key
from codegraph.limits import ANCHOR_LINES, MIN_DISTINCTIVE_LINES, MIN_SHARED_LINES
from codegraph.model import Symbol, SymbolKind

_OTHER, _EDITED, _SAME = range(3)


class Anchor(msgspec.Struct, frozen=True, array_like=True):
    """What a symbol looked like. Each digest leaves out the symbol's own name and its indentation."""

    kind: str
    name: str
    code: str
    """A digest of the source."""
    signature: str = ""
    sample: str = ""
    """Digests of some of the lines, by which an edited symbol is recognised."""
    lookalikes: str = ""
    """Digests of the ids of other symbols that fitted this anchor when it was made."""


class Anchors:
    """Makes and follows anchors in one snapshot. It reads each file once.

    `stored` gives the form of an id that is the same from every root.
    """

    def __init__(self, graph: Snapshot, stored: Callable[[str], str] = str) -> None:
        self._graph, self._stored = graph, stored
        self._lines: dict[str, list[str]] = {}

    def get(self, id: str) -> Symbol | None:
        """The symbol, or the external name, with this id."""
        return self._graph.store.get(symbol_key(id)) or self._graph.store.get(external_key(id))

    def source(self, symbol: Symbol) -> list[str]:
        """The lines that a symbol spans. An external name has none."""
        if symbol.file and symbol.file not in self._lines:
            self._lines[symbol.file] = lines(self._graph, symbol.file)
        return self._lines.get(symbol.file, [])[symbol.start_line - 1 : symbol.end_line]

    def code(self, symbol: Symbol) -> str:
        """A digest that a rename or a move leaves as it was, and an edit changes."""
        return _digest("\n".join(self._plain(symbol)))

    def brief(self, symbol: Symbol) -> Anchor:
        """An anchor that is cheap to make by the thousand. It only finds a symbol that was not edited."""
        return Anchor(symbol.kind, symbol.name, self.code(symbol), _signature(symbol))

    def make(self, symbol: Symbol) -> Anchor:
        """An anchor for a symbol as it is now."""
        sample = " ".join(sorted(self._line_digests(symbol))[:ANCHOR_LINES])
        anchor = msgspec.structs.replace(self.brief(symbol), sample=sample)
        others = [s for s in self.candidates(symbol.id, anchor) if s != symbol and self._fit(anchor, s)]
        return msgspec.structs.replace(anchor, lookalikes=" ".join(sorted(set(map(self._label, others)))))

    def follow(self, id: str, anchor: Anchor, taken: frozenset[str] = frozenset()) -> Symbol | None:
        """The symbol that `id` is now. `taken` holds ids that are known to be other symbols'."""
        if symbol := self.get(id):
            return symbol
        path, _, local = id.partition("::")
        file_is_gone = not self.get(path)
        ranked: dict[tuple[object, ...], list[Symbol]] = {}
        for other in self.candidates(id, anchor):
            is_new = other.id not in taken and self._label(other) not in anchor.lookalikes
            is_namesake = other.id.partition("::")[2] == local
            fit = self._fit(anchor, other) if is_new else _OTHER
            if fit == _SAME or (fit and (_is_distinctive(anchor) or (is_namesake and file_is_gone))):
                same_file_name = posixpath.basename(other.file) == posixpath.basename(path)
                ranked.setdefault((is_namesake, fit, same_file_name), []).append(other)
        best = ranked[max(ranked)] if ranked else []
        return best[0] if len(best) == 1 else None

    def candidates(self, id: str, anchor: Anchor) -> Iterator[Symbol]:
        """The symbols of the same kind with the same name, file or, for a long one, signature."""
        store, path = self._graph.store, id.partition("::")[0]
        found = store.symbols(name=[anchor.name]) | store.symbols(file=[symbol_key(path)])
        if _is_distinctive(anchor):
            found |= self._by_signature(anchor.kind).get(anchor.signature, {})
        return (symbol for symbol in found.values() if anchor.kind in (symbol.kind, ""))

    def _by_signature(self, kind: str) -> dict[str, dict[int, Symbol]]:
        key = ("signatures", kind)
        if key not in self._graph.memory:
            groups: dict[str, dict[int, Symbol]] = {}
            for each, symbol in self._graph.store.symbols(kind=[kind]).items():
                groups.setdefault(_signature(symbol), {})[each] = symbol
            self._graph.memory[key] = groups
        known: dict[str, dict[int, Symbol]] = self._graph.memory[key]
        return known

    def _label(self, symbol: Symbol) -> str:
        return _digest(self._stored(symbol.id))

    def _fit(self, anchor: Anchor, symbol: Symbol) -> int:
        if self.code(symbol) == anchor.code:
            return _SAME
        sample = set(anchor.sample.split())
        if not sample or (symbol.name != anchor.name and not _is_distinctive(anchor)):
            return _OTHER
        theirs = set(sorted(self._line_digests(symbol))[:ANCHOR_LINES])
        return _EDITED if len(sample & theirs) >= MIN_SHARED_LINES * max(len(sample), len(theirs)) else _OTHER

    def _line_digests(self, symbol: Symbol) -> set[str]:
        """A line of punctuation alone says nothing about whose it is."""
        return {_digest(line.strip()) for line in self._plain(symbol) if any(map(str.isalnum, line))}

    def _plain(self, symbol: Symbol) -> list[str]:
        source = [line.rstrip() for line in self.source(symbol) if line.strip()]
        margin = min((len(line) - len(line.lstrip()) for line in source), default=0)
        return [renamed(line[margin:], symbol.name, "\0") for line in source]


def renamed(text: str, old: str, new: str) -> str:
    """The text with every whole word `old` replaced."""
    return re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: new, text) if old in text else text


def _is_distinctive(anchor: Anchor) -> bool:
    return len(anchor.sample.split()) >= MIN_DISTINCTIVE_LINES


def _signature(symbol: Symbol) -> str:
    return "" if symbol.kind is SymbolKind.MODULE else _digest(renamed(symbol.signature, symbol.name, ""))


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
