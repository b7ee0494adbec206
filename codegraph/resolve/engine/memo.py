"""Memoised queries that track their dependencies, as in the query systems of rustc and Salsa.

A function marked `@query` runs once for each set of arguments. Its answer keeps the keys that it read and
the answers that it used. So a file that reuses an answer depends on all that went into it:

    # a.py              # b.py               # c.py
    class A:            class B(A): ...      B().run()
        def run(): ...

The query for `B`'s member `run` reads (b.py, "run"), which misses, and (a.py, "run"). It also uses the
query for `B`'s MRO, which read (b.py, "A"). `take_reads` gives all three keys for c.py, and for every
later file that calls `B.run`, though nothing is computed again.

Cycles are found as in Tarjan's algorithm for strongly connected components. Take `x = y or A()` and
`y = x`, and ask for `x`. That asks for `y`, which asks for `x` again and gets its `on_cycle` value,
nothing. So `y` comes out empty, and `x` as an `A`. The answer for `y` is provisional: it is dropped once
`x`, the head of the cycle, is done. A later query for `y` heads the cycle itself, and computes `x` afresh
inside it. Thus no answer depends on which query was asked first.
"""

from __future__ import annotations

import functools
import sys
from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import msgspec

from codegraph.limits import MIN_GROUPED_READS
from codegraph.resolve.engine.invalidation import ANYTHING

if TYPE_CHECKING:
    from codegraph.resolve.engine.program import Program

_P = ParamSpec("_P")
_R = TypeVar("_R")
_NO_CYCLE = sys.maxsize
_UNANSWERED = object()


class _MemoEntry(msgspec.Struct, eq=False):
    """A query's value, with the keys that it read itself and the entries that it used."""

    value: Any = _UNANSWERED
    reads: Sequence[int] = ()
    used: Sequence[_MemoEntry] = ()
    cycle: list[_MemoEntry] | None = None
    """If it heads a cycle, the other entries in it."""
    index: int = 0
    """While it is being computed, its depth-first number. Otherwise 0."""


class Memo:
    """The answers so far. `reads` and `used` collect the dependencies of the query that is running."""

    def __init__(self) -> None:
        self.reads: list[int] = []
        self.used: list[_MemoEntry] = []
        self.entries: dict[Callable[..., Any], dict[Hashable, _MemoEntry]] = defaultdict(dict)
        self._provisional: dict[_MemoEntry, tuple[_MemoEntry, int]] = {}
        self._groups: dict[int, tuple[bytes, set[int]]] = {}
        self._last_index = 0
        self._low_link = _NO_CYCLE
        """The lowest index of an unfinished query that the running one has come back to."""

    @property
    def is_in_cycle(self) -> bool:
        """Whether the running query has so far come back to itself, or to one that asked for it."""
        return self._low_link != _NO_CYCLE

    def untracked(self, ask: Callable[[], _R]) -> _R:
        """The answer of a query, on which the running one does not come to depend."""
        before = len(self.used)
        value = ask()
        del self.used[before:]
        return value

    def take_reads(self) -> list[int]:
        """The keys that were read, directly or through answers, since they were last taken."""
        keys = self._all_reads()
        self.reads, self.used = [], []
        return list(keys)

    def group_reads(self) -> None:
        """Let one key stand for all that the running query has read so far, if that is much.

        Without it, a thousand files that each depend on a thousand others would record a million reads.
        """
        if not self.is_in_cycle and len(keys := self._all_reads()) >= MIN_GROUPED_READS:
            encoded = array("Q", sorted(keys)).tobytes()
            key = int.from_bytes(blake2b(encoded, digest_size=8).digest()) >> 1
            self._groups[key] = encoded, keys & self._groups.keys()
            self.reads[:], self.used[:] = [key], []

    def groups_in(self, keys: Iterable[int]) -> dict[int, bytes]:
        """The encoded groups that are among these keys, or within those."""
        found: dict[int, bytes] = {}
        pending = list(self._groups.keys() & keys) if self._groups else []
        for key in pending:
            if key not in found:
                found[key], inner = self._groups[key]
                pending += inner
        return found

    def _all_reads(self) -> set[int]:
        keys, seen = set(self.reads), set[_MemoEntry]()
        fresh = set(self.used)
        while fresh:
            seen |= fresh
            keys.update(*[entry.reads for entry in fresh])
            fresh = set().union(*[entry.used for entry in fresh]) - seen
        return keys

    def compute(
        self, entry: _MemoEntry, function: Callable[..., Any], arguments: tuple[Any, ...], on_cycle: Any
    ) -> Any:
        """The value of an entry that has none which can be reused."""
        if entry.index:
            self._low_link = min(self._low_link, entry.index)
            return on_cycle
        provisional = self._provisional
        if entry in provisional:
            answer, low_link = provisional[entry]
            self.used.append(answer)
            self._low_link = min(self._low_link, low_link)
            return answer.value
        self._last_index = entry.index = index = self._last_index + 1
        outer_reads, outer_used, outer_low_link = self.reads, self.used, self._low_link
        reads = self.reads = []
        used = self.used = []
        self._low_link, provisional_before = _NO_CYCLE, len(provisional)
        try:
            value = function(*arguments)
        finally:
            entry.index, self.reads, self.used = 0, outer_reads, outer_used
        low_link = self._low_link
        # Other entries point to a finished one for their dependencies, so it is never overwritten.
        answer = entry if low_link >= index and entry.value is _UNANSWERED else _MemoEntry()
        answer.value = value
        if reads or used:
            answer.reads, answer.used = tuple(reads), tuple(used)
            outer_used.append(answer)
        if low_link < index:
            provisional[entry] = answer, low_link
            self._low_link = min(outer_low_link, low_link)
        else:
            self._low_link = outer_low_link
            if members := len(provisional) - provisional_before:
                answer.cycle = [provisional.popitem()[0] for _ in range(members)]
        return value

    def abandon(self) -> None:
        """Forget the queries that were running when one of them failed. What they read is lost."""
        self.reads.append(ANYTHING)
        self._provisional.clear()
        self._low_link = _NO_CYCLE


def query(
    on_cycle: Any,
) -> Callable[[Callable[Concatenate[Program, _P], _R]], Callable[Concatenate[Program, _P], _R]]:
    """Memoise a function in the program's memo. A call that depends on itself gets `on_cycle`."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def memoised(program: Program, *arguments: Any) -> Any:
            memo = program.memo
            entries = memo.entries[function]
            entry = entries.get(arguments)
            if entry is None:
                entry = entries[arguments] = _MemoEntry()
            elif entry.value is not _UNANSWERED and not (entry.cycle and _any_running(entry.cycle)):
                if entry.used or entry.reads:
                    memo.used.append(entry)
                return entry.value
            return memo.compute(entry, function, (program, *arguments), on_cycle)

        return memoised

    return decorate


def _any_running(entries: list[_MemoEntry]) -> bool:
    return any(entry.index for entry in entries)
