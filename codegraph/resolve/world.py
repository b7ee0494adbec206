"""One unchanging state of the repository, and the memory of what has been worked out about it.

A query remembers its answer with the keys that it read, and hands both to everyone who asks.
"""

from __future__ import annotations

import functools
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from zlib import crc32

from codegraph.plugin.facts import folder_key, package_key
from codegraph.plugin.framework import Framework
from codegraph.plugin.language import Language
from codegraph.plugin.terms import Ref
from codegraph.resolve.reads import EXISTS, encoded, file_read, file_seed, published_read
from codegraph.resolve.records import Repository, is_stub

_P = ParamSpec("_P")
_R = TypeVar("_R")
_Term = TypeVar("_Term", covariant=True)
_NO_CYCLE = sys.maxsize
_Answer = tuple[Any, tuple[int, ...], frozenset[Hashable] | None]
"""A value, the keys that were read for it, and the other queries of its cycle if it heads one."""


class Unit:
    """One file's declarations."""

    __slots__ = ("decl", "facts", "language", "path", "rules", "seed", "stub", "terms")

    def __init__(self, repository: Repository, path: str) -> None:
        self.path = path
        self.stub = is_stub(path)
        self.seed = file_seed(path)
        self.facts = repository.declarations(path)
        self.terms: list[Any] = self.facts.terms
        self.language = repository.language(path)
        self.rules = self.language.rules
        self.decl: Callable[[Ref], Decl[Any]] = _Decls(self).__getitem__
        """The one `Decl` for a term of this file."""


class _Decls(dict[Ref, "Decl[Any]"]):
    def __init__(self, unit: Unit) -> None:
        self._unit = unit

    def __missing__(self, ref: Ref) -> Decl[Any]:
        decl = self[ref] = Decl(self._unit, ref, self._unit.terms[ref])
        return decl


class Decl(Generic[_Term]):
    """A term with the file that it belongs to. Compared by identity."""

    __slots__ = ("key", "ref", "term", "unit")

    def __init__(self, unit: Unit, ref: Ref, term: _Term) -> None:
        self.unit = unit
        self.ref = ref
        self.term = term
        self.key = 0
        """That of its symbol, once an edge has needed it."""

    def __repr__(self) -> str:
        return f"<{self.unit.path} {getattr(self.term, 'symbol', '') or self.term}>"


class World:
    """The repository's files, read through methods that record what was read in `reads`."""

    def __init__(self, repository: Repository, frameworks: Sequence[Framework] = ()) -> None:
        self.repository = repository
        self.frameworks = frameworks
        self.results = {name: made for each in frameworks for name, made in each.results.items()}
        self.reads: set[int] = set()
        self.answers: dict[Callable[..., Any], dict[Hashable, _Answer]] = defaultdict(dict)
        self.active: dict[Hashable, int] = {}
        self._units: dict[str, Unit] = {}
        self._provisional: dict[Hashable, tuple[Any, set[int], int]] = {}
        self._started = 0
        self._cycle_head = _NO_CYCLE

    def unit(self, path: str) -> Unit:
        """The file at a path that is known to exist."""
        unit = self._units.get(path)
        if unit is None:
            unit = self._units[path] = Unit(self.repository, path)
        return unit

    def note(self, unit: Unit, name: str) -> None:
        """Record that the answer under way depends on what `unit` binds to `name`."""
        if not unit.stub:
            self.reads.add(crc32(encoded(name), unit.seed))

    def has_file(self, path: str) -> bool:
        self.reads.add(file_read(path, EXISTS))
        return self.repository.has_file(path)

    def publishers(self, language: Language, key: str) -> list[str]:
        self.reads.add(published_read(key))
        return [
            path for path in self.repository.publishers(key) if self.repository.language(path) is language
        ]

    def is_published(self, language: Language, key: str) -> bool:
        self.reads.add(published_read(key))
        return any(self.repository.language(path) is language for path in self.repository.publishers(key))

    def compute(self, function: Callable[..., _R], arguments: tuple[Any, ...], on_cycle: _R) -> _R:
        """Work out an answer that is not remembered.

        A query that comes back to itself gets `on_cycle`. What was built on that is provisional: it is
        dropped when the head of the cycle is done, and the head's answer is not reused from inside the
        same cycle. So an answer never depends on where the cycle was first entered.
        """
        key = function, arguments
        if key in self.active:
            self._cycle_head = min(self._cycle_head, self.active[key])
            return on_cycle
        value: _R
        if self._provisional and key in self._provisional:
            value, reads, head = self._provisional[key]
            self.reads |= reads
            self._cycle_head = min(self._cycle_head, head)
            return value
        self._started = self.active[key] = number = self._started + 1
        outer_reads, outer_head, settled = self.reads, self._cycle_head, len(self._provisional)
        reads = self.reads = set()
        self._cycle_head = _NO_CYCLE
        value = function(self, *arguments)
        del self.active[key]
        outer_reads |= reads
        head, self.reads = self._cycle_head, outer_reads
        if head < number:
            self._provisional[key] = value, reads, head
            self._cycle_head = min(outer_head, head)
            return value
        self._cycle_head = outer_head
        members = len(self._provisional) - settled
        cycle = frozenset([self._provisional.popitem()[0] for _ in range(members)]) if members else None
        self.answers[function][arguments] = value, tuple(reads), cycle
        return value

    def abandon(self, reads: set[int]) -> None:
        """Forget the queries under way, after one of them ran out of stack."""
        self.active.clear()
        self._provisional.clear()
        self._cycle_head, self.reads = _NO_CYCLE, reads


class RecordedLayout:
    """The `Layout` that one language sees."""

    def __init__(self, world: World, language: Language) -> None:
        self._world, self._language = world, language
        self.config = world.repository.config(language)

    def has_file(self, path: str) -> bool:
        return self._world.has_file(path)

    def has_package(self, name: str) -> bool:
        keys = package_key(name), folder_key(name)
        return any(self._world.is_published(self._language, key) for key in keys)


def query(
    on_cycle: Any,
) -> Callable[[Callable[Concatenate[World, _P], _R]], Callable[Concatenate[World, _P], _R]]:
    """Remember a function's answers in the world. It gives `on_cycle` to a call that depends on itself."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def ask(world: World, *arguments: Any) -> Any:
            answer = world.answers[function].get(arguments)
            if answer is not None:
                value, reads, cycle = answer
                if cycle is None or world.active.keys().isdisjoint(cycle):
                    if reads:
                        world.reads.update(reads)
                    return value
            return world.compute(function, arguments, on_cycle)

        return ask

    return decorate
