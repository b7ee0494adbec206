"""The only door to other files. Each method records what it read, so that an edit finds its readers.

A term's own parts need no recording: they are compared with it. A scope's names do, so nothing outside
this module reads `Scope.names` or `Declarations.published` of another file.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from codegraph.ids import Key
from codegraph.plugin import terms
from codegraph.plugin.language import Language
from codegraph.resolve.engine import invalidation
from codegraph.resolve.engine.invalidation import EDITED, EXISTS, HEADER, checksum
from codegraph.resolve.engine.listener import Listener
from codegraph.resolve.engine.memo import Memo
from codegraph.resolve.engine.records import FactSource
from codegraph.resolve.engine.unit import Decl, LazyDict, Unit

if TYPE_CHECKING:
    from codegraph.resolve.typesystems.base import TypeSystem

_R = TypeVar("_R")
FlowSource = Callable[[str], Sequence[str]]
"""Gives the encoded values that flow into a slot."""


class Program:
    """One unchanging state of the repository, with the memo of what has been worked out about it."""

    def __init__(self, source: FactSource, listener: Listener) -> None:
        self.memo = Memo()
        self.listener = listener
        self.results = listener.results
        self.externals: dict[Key, str] = {}
        """The name behind each external key that an edge has needed."""
        self.types: Mapping[Language, TypeSystem] = LazyDict(lambda language: language.type_system())
        """The type system of each language."""
        self._source = source
        self._units = LazyDict[str, Unit](self._load)
        self._symbols = LazyDict[Unit, dict[str, terms.Ref]](_index_symbols)
        self._checksums = LazyDict[str, int](checksum)

    def _load(self, path: str) -> Unit:
        language = self._source.language(path)
        return Unit(path, self._source.declarations(path), language, self.types[language])

    def _record(self, unit: Unit, name: str) -> None:
        if not unit.stub:
            self.memo.reads.append(unit.subject + self._checksums[name])

    def _is_seen_by(self, language: Language, path: str) -> bool:
        other = self._source.language(path)
        return other is language or other.space == language.space

    # These record nothing. A file that changes language is a changed file, and a new configuration
    # invalidates every file of the language.

    def unit(self, path: str) -> Unit:
        """The file at a path that is known to exist."""
        return self._units[path]

    def language(self, path: str) -> Language:
        """The language of a file that is known to exist."""
        return self._source.language(path)

    def config(self, language: Language) -> Any:
        """What the language's `configure` returned."""
        return self._source.config(language)

    # Reads of one file

    def has_file(self, path: str) -> bool:
        """Whether a source file or stub is indexed at `path`."""
        self.memo.reads.append(invalidation.file_read(path, EXISTS))
        return self._source.has_file(path)

    def header(self, path: str) -> Unit:
        """A file, for its module name, package name, tags and exported scope."""
        unit = self._units[path]
        self._record(unit, HEADER)
        return unit

    def whole(self, unit: Unit) -> Unit:
        """A file, for a reader that walks its terms freely and so depends on every edit of them."""
        self._record(unit, EDITED)
        return unit

    def bindings(self, scope: Decl[terms.Scope], name: str) -> Sequence[Decl[Any]]:
        """The terms that a scope itself binds to `name`. A miss is recorded too."""
        key = terms.binding_key(name)
        self._record(scope.unit, key)
        refs = scope.term.names.get(key)
        return list(map(scope.unit.decl, refs)) if refs else ()

    def binds(self, unit: Unit, scope: terms.Ref, key: str) -> bool:
        """Whether a scope itself has a `binding_key`. It is the quick way past the many that lack it."""
        self._record(unit, key)
        return key in unit.terms[scope].names

    def names(self, scope: Decl[terms.Scope]) -> Collection[str]:
        """The names that a scope itself binds."""
        self._record(scope.unit, invalidation.listing(scope.term))
        return scope.term.names.keys()

    def symbol(self, unit: Unit, symbol: str) -> Decl[Any] | None:
        """The function or type that has this id within its file."""
        self._record(unit, invalidation.by_symbol(symbol))
        ref = self._symbols[unit].get(symbol)
        return unit.decl(ref) if ref else None

    # Reads of the whole repository

    def publishers(self, language: Language, key: str) -> list[str]:
        """The sorted paths of the files in a language's module space that publish under `key`."""
        self.memo.reads.append(invalidation.published_read(key))
        return [path for path in self._source.publishers(key) if self._is_seen_by(language, path)]

    def published(self, language: Language, key: str) -> list[Decl[Any]]:
        """The terms that those files publish under `key`, in the order of their paths."""
        units = map(self.unit, self.publishers(language, key))
        return [unit.decl(ref) for unit in units for ref in unit.facts.published[key]]

    def is_published(self, language: Language, key: str, *, record_hit: bool = True) -> bool:
        """Whether there is such a file, which publishes under `key`.

        Pass `record_hit=False` only to skip work that would find nothing, and that records its own reads.
        """
        found = any(self._is_seen_by(language, path) for path in self._source.publishers(key))
        if record_hit or not found:
            self.memo.reads.append(invalidation.published_read(key))
        return found

    def summarised(self, slots: Sequence[str], ask: Callable[[], _R]) -> _R:
        """The answer of a query that another file stores in these slots. Only they count as read."""
        self.memo.reads += map(invalidation.flow_read, slots)
        return self.memo.untracked(ask)

    def flows(self, flows_into: FlowSource, slot: str) -> Sequence[str]:
        """The encoded values that flow into a slot."""
        self.memo.reads.append(invalidation.flow_read(slot))
        return flows_into(slot)


def _index_symbols(unit: Unit) -> dict[str, terms.Ref]:
    return {unit.terms[ref].symbol: ref for ref in terms.refs_of(unit.terms, terms.Function, terms.Type)}
