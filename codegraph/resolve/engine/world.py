"""One unchanging state of the repository, and the memory of what has been worked out about it.

A query remembers its answer with the keys that it read, and hands both to everyone who asks.
"""

from __future__ import annotations

import functools
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from zlib import crc32

import msgspec

from codegraph.ids import Key, is_stub, symbol_id, symbol_key
from codegraph.plugin.language import Language
from codegraph.plugin.terms import Ref
from codegraph.resolve.engine.invalidation import EXISTS, file_read, published_read, subject_of
from codegraph.resolve.engine.listener import Listener
from codegraph.resolve.engine.records import Repository

_P = ParamSpec("_P")
_R = TypeVar("_R")
_Term = TypeVar("_Term", covariant=True)
_NO_CYCLE = sys.maxsize
_UNANSWERED = object()
_number, _reads, _asked = map(attrgetter, ("number", "reads", "asked"))


class Unit:
    """One file's declarations."""

    __slots__ = ("decl", "facts", "keys", "language", "path", "rules", "stub", "subject", "terms")

    def __init__(self, repository: Repository, path: str) -> None:
        self.path = path
        self.stub = is_stub(path)
        self.subject = subject_of(path)
        self.facts = repository.declarations(path)
        self.terms: list[Any] = self.facts.terms
        self.language = repository.language(path)
        self.rules = self.language.rules
        self.decl: Callable[[Ref], Decl[Any]] = _Decls(self).__getitem__
        """The one `Decl` for a term of this file."""
        self.keys = _Keys(path)
        """The key of each of its symbols, by the id within the file."""


class _Keys(dict[str, Key]):
    def __init__(self, path: str) -> None:
        self._path = path

    def __missing__(self, symbol: str) -> Key:
        key = self[symbol] = symbol_key(symbol_id(self._path, symbol))
        return key


class _Decls(dict[Ref, "Decl[Any]"]):
    def __init__(self, unit: Unit) -> None:
        self._unit = unit

    def __missing__(self, ref: Ref) -> Decl[Any]:
        decl = self[ref] = Decl(self._unit, ref, self._unit.terms[ref])
        return decl


class Decl(Generic[_Term]):
    """A term with the file that it belongs to. Compared by identity."""

    __slots__ = ("ref", "term", "unit")

    def __init__(self, unit: Unit, ref: Ref, term: _Term) -> None:
        self.unit = unit
        self.ref = ref
        self.term = term

    def __repr__(self) -> str:
        return f"<{self.unit.path} {getattr(self.term, 'symbol', '') or self.term}>"


class _Answer(msgspec.Struct, eq=False):
    """A query's value, with the keys that it read itself and the answers through which it read more.

    If it heads a cycle, `cycle` has the other answers in it. While it is worked out, it has a `number`.
    """

    value: Any = _UNANSWERED
    reads: Sequence[int] = ()
    asked: Sequence[_Answer] = ()
    cycle: list[_Answer] | None = None
    number: int = 0


class World:
    """The repository's files, read through methods that append what was read to `reads`."""

    def __init__(self, repository: Repository, listener: Listener) -> None:
        self.repository = repository
        self.listener = listener
        self.results = listener.results
        self.reads: list[int] = []
        self.asked: list[_Answer] = []
        self.answers: dict[Callable[..., Any], dict[Hashable, _Answer]] = defaultdict(dict)
        self.externals: dict[Key, str] = {}
        """The name behind each external key that an edge has needed."""
        self._units: dict[str, Unit] = {}
        self._provisional: dict[_Answer, tuple[_Answer, int]] = {}
        self._started = 0
        self._cycle_head = _NO_CYCLE

    def take_reads(self) -> list[int]:
        """The keys that were read since they were last taken."""
        seen: set[_Answer] = set()
        fresh, keys = set(self.asked), set(self.reads)
        while fresh:
            seen |= fresh
            keys.update(*map(_reads, fresh))
            fresh = set().union(*map(_asked, fresh)) - seen
        self.reads, self.asked = [], []
        return list(keys)

    def unit(self, path: str) -> Unit:
        """The file at a path that is known to exist."""
        unit = self._units.get(path)
        if unit is None:
            unit = self._units[path] = Unit(self.repository, path)
        return unit

    def note(self, unit: Unit, name: str) -> None:
        """Record that the answer under way depends on what `unit` binds to `name`."""
        if not unit.stub:
            self.reads.append(unit.subject + crc32(name.encode()))

    def has_file(self, path: str) -> bool:
        self.reads.append(file_read(path, EXISTS))
        return self.repository.has_file(path)

    def publishers(self, language: Language, key: str) -> list[str]:
        self.reads.append(published_read(key))
        paths = self.repository.publishers(key)
        return [path for path in paths if self.repository.language(path) is language] if paths else []

    def is_published(self, language: Language, key: str, *, read_if_so: bool = True) -> bool:
        is_so = language in map(self.repository.language, self.repository.publishers(key))
        if read_if_so or not is_so:
            self.reads.append(published_read(key))
        return is_so

    def compute(
        self, answer: _Answer, function: Callable[..., _R], arguments: tuple[Any, ...], on_cycle: _R
    ) -> _R:
        """Work out an answer that is not remembered.

        A query that comes back to itself gets `on_cycle`. What was built on that is provisional: it is
        dropped when the head of the cycle is done, and the head's answer is not reused from inside the
        same cycle. So an answer never depends on where the cycle was first entered.
        """
        if answer.number:
            self._cycle_head = min(self._cycle_head, answer.number)
            return on_cycle
        value: _R
        provisional = self._provisional
        if provisional and answer in provisional:
            made, head = provisional[answer]
            self.asked.append(made)
            self._cycle_head, value = min(self._cycle_head, head), made.value
            return value
        self._started = answer.number = number = self._started + 1
        outer_reads, outer_asked, outer_head = self.reads, self.asked, self._cycle_head
        reads = self.reads = []
        asked = self.asked = []
        self._cycle_head, settled = _NO_CYCLE, len(provisional)
        try:
            value = function(self, *arguments)
        finally:
            answer.number, self.reads, self.asked = 0, outer_reads, outer_asked
        head = self._cycle_head
        # An answer is written once, since those that read it point to it.
        made = answer if head >= number and answer.value is _UNANSWERED else _Answer()
        made.value = value
        if reads or asked:
            made.reads, made.asked = tuple(reads), tuple(asked)
            outer_asked.append(made)
        if head < number:
            provisional[answer] = made, head
            self._cycle_head = min(outer_head, head)
        else:
            self._cycle_head = outer_head
            if members := len(provisional) - settled:
                made.cycle = [provisional.popitem()[0] for _ in range(members)]
        return value

    def abandon(self) -> None:
        """Forget the queries that were under way when one of them failed."""
        self._provisional.clear()
        self._cycle_head = _NO_CYCLE


def query(
    on_cycle: Any,
) -> Callable[[Callable[Concatenate[World, _P], _R]], Callable[Concatenate[World, _P], _R]]:
    """Remember a function's answers in the world. It gives `on_cycle` to a call that depends on itself."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def ask(world: World, *arguments: Any) -> Any:
            answer = world.answers[function].get(arguments)
            if answer is None:
                answer = world.answers[function][arguments] = _Answer()
            elif answer.value is not _UNANSWERED and not (answer.cycle and any(map(_number, answer.cycle))):
                if answer.asked or answer.reads:
                    world.asked.append(answer)
                return answer.value
            return world.compute(answer, function, arguments, on_cycle)

        return ask

    return decorate
