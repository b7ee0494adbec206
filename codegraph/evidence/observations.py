"""What all records together say about today's symbols.

Records add up. Where they disagree, the newest of a test wins, a file that is added again replaces what it
said before, and a record of a symbol's present code beats one of earlier code.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

import attrs

from codegraph.analysis.anchors import Anchors
from codegraph.analysis.kinds import CALLS
from codegraph.errors import EvidenceError
from codegraph.evidence.storage import RunFile, SeenSymbol, StoredRun, run_files
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, Reason, Symbol, Trait
from codegraph.store.reads import Link

if TYPE_CHECKING:
    from codegraph.analysis.snapshot import Snapshot


@attrs.frozen
class BoundRun:
    """A record, with what each of its symbols is now. Those that are gone are missing from `keys`."""

    id: str
    run: StoredRun
    keys: dict[int, Key]
    stale: set[Key]

    @staticmethod
    def of(graph: Snapshot, file: RunFile) -> BoundRun:
        """Reads only the source files that have changed since the run."""
        run, anchors, digests = file.read(), Anchors(graph), graph.store.digests()
        files = {file.rebase.shown(path): digest for path, digest in run.files.items()}
        same = {path for path, digest in files.items() if digests.get(path, b"").hex() == digest}
        ids = [file.rebase.shown(seen.id) for seen in run.symbols]
        present, taken = graph.store.load(map(symbol_key, ids)), frozenset(ids)
        keys, stale = {}, set()
        for number, (id, seen) in enumerate(zip(ids, run.symbols, strict=True)):
            symbol = present.get(symbol_key(id))
            if symbol := symbol or (None if id.startswith("../") else anchors.follow(id, seen.anchor, taken)):
                keys[number] = symbol_key(symbol.id)
                if symbol.file not in same and anchors.code(symbol) != seen.anchor.code:
                    stale.add(keys[number])
        return BoundRun(file.path.stem, run, keys, stale)

    def present(self, numbers: Iterable[int]) -> set[Key]:
        """The symbols among these that still exist."""
        return {self.keys[number] for number in numbers if number in self.keys}


class Observations:
    """The evidence, as analyses read it. With no records, every table is empty."""

    def __init__(self, graph: Snapshot, files: list[RunFile]) -> None:
        self.runs: list[BoundRun] = []
        """Newest first."""
        self.problems: list[str] = []
        """Why any record cannot be read."""
        self.ran: dict[Key, bool] = {}
        """Whether each function that was measured ran."""
        self.coverage: dict[Key, float] = {}
        """The share of each measured function's statements that ran, if a record counts them."""
        self.stale: set[Key] = set()
        """The symbols whose code has changed since every record that has them."""
        self.tests: dict[Key, set[Key]] = {}
        """What the body of each recorded test ran."""
        self.fixtures: dict[Key, set[Key]] = {}
        self.traced: set[Key] = set()
        """The functions that a record with tests measured."""
        self.untraced: set[Key] = set()
        """The functions that ran outside any known test, in such a record."""
        self.unchanged_tests: set[Key] = set()
        self.calls_into: dict[Key, list[Link]] = defaultdict(list)
        self.calls_from: dict[Key, list[Link]] = defaultdict(list)
        for file in files:
            try:
                self.runs.append(BoundRun.of(graph, file))
            except EvidenceError as error:
                self.problems.append(str(error))
        self.runs.sort(key=lambda bound: bound.run.added, reverse=True)
        self._add_tests()
        self._add_coverage()
        self._add_calls(graph)

    @staticmethod
    def of(graph: Snapshot) -> Observations:
        """Kept until the graph or the records change."""
        files = run_files(graph)
        stamp = [file.stamp for file in files]
        known: tuple[object, Observations] | None = graph.memory.get(Observations)
        if known is None or known[0] != stamp:
            known = graph.memory[Observations] = stamp, Observations(graph, files)
        return known[1]

    def remarks(self, symbols: Iterable[Key]) -> list[str]:
        """What a reader must know about an answer that rests on the records of these symbols."""
        stale = len(self.stale.intersection(symbols))
        return [
            *self.problems,
            *[f"The evidence is stale for {stale} of these symbols: their code has changed."] * (stale > 0),
        ]

    def _add_tests(self) -> None:
        listed: set[Key] = set()
        for bound in (bound for bound in self.runs if bound.run.tests):
            run = bound.run
            for number in run.tests.keys() | run.fixtures.keys():
                if (test := bound.keys.get(number)) and test not in self.tests:
                    self.tests[test] = bound.present(run.tests.get(number, ()))
                    self.fixtures[test] = bound.present(run.fixtures.get(number, ()))
                    self.unchanged_tests |= {test} - bound.stale
            listed |= set(bound.keys.values()) - bound.stale
            self.untraced |= bound.present(run.untraced) - self.traced
            self.traced |= bound.present(n for n, seen in enumerate(run.symbols) if seen.ran is not None)
        self.unchanged_tests |= listed - self.tests.keys()

    def _add_coverage(self) -> None:
        latest: dict[Key, dict[object, tuple[SeenSymbol, bool]]] = defaultdict(dict)
        fresh: set[Key] = set()
        for bound in self.runs:
            self.stale |= bound.stale
            fresh |= set(bound.keys.values()) - bound.stale
            origin = bound.run.source, frozenset(bound.present(bound.run.tests))
            for number, key in bound.keys.items():
                if (seen := bound.run.symbols[number]).ran is not None:
                    latest[key].setdefault(origin, (seen, key in bound.stale))
        self.stale -= fresh
        for key, by_origin in latest.items():
            current = [seen for seen, is_stale in by_origin.values() if not is_stale]
            records = current or [seen for seen, _ in by_origin.values()]
            self.ran[key] = any(seen.ran for seen in records)
            if total := max(seen.statements for seen in records):
                covered = {n for seen in records if seen.statements == total for n in seen.covered}
                self.coverage[key] = len(covered) / total

    def _add_calls(self, graph: Snapshot) -> None:
        """Only the calls that the source does not already show."""
        calls: dict[tuple[Key, Key], Link] = {}
        settled: set[Key] = set()
        for bound in (bound for bound in self.runs if bound.run.calls):
            for caller, offset, callee in bound.run.calls:
                source, target = bound.keys.get(caller), bound.keys.get(callee)
                # The calls of earlier code are dropped once the present code has been recorded.
                if source and target and not (source in bound.stale and source in settled):
                    link = _call(graph.store[source], offset, target, source in bound.stale)
                    calls.setdefault((source, target), link)
            settled |= set(bound.keys.values()) - bound.stale
        if not calls:
            return
        static = graph.store.links(source={source for source, _ in calls})
        static = [link for link in static if link.kind != EdgeKind.IMPORTS]
        graph.store.load(link.target for link in static)
        shown = {link[3:5] for link in (*static, *graph.dispatch.from_links(static)) if _runs(graph, link)}
        for pair in calls.keys() - shown:
            self.calls_from[pair[0]].append(calls[pair])
            self.calls_into[pair[1]].append(calls[pair])


def _runs(graph: Snapshot, link: Link) -> bool:
    """Whether `callers` would show a link."""
    return link.kind in CALLS or Trait.PROPERTY in graph.store[link.target].traits


def _call(caller: Symbol, offset: int, target: Key, is_stale: bool) -> Link:
    line = caller.line if is_stale else min(caller.start_line + offset, caller.end_line)
    reason = Reason.OBSERVED_STALE if is_stale else Reason.OBSERVED
    return Link(symbol_key(caller.file), line, 1, symbol_key(caller.id), target, EdgeKind.CALLS, True, reason)
