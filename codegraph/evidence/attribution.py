"""Turns a report's lines into symbols, so that the record outlives edits.

A line belongs to the innermost function around it. The lines of a function's head, with its decorators and
defaults, may run when it is defined, so they belong to the function around that.
"""

import re
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace

from codegraph.analysis.anchors import Anchors
from codegraph.analysis.entries import is_test_case
from codegraph.analysis.kinds import CALLABLES
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import EvidenceError
from codegraph.evidence.contexts import TestNames, is_fixture_phase
from codegraph.evidence.formats import FileReport, FunctionAt, RunReport
from codegraph.evidence.paths import changed_files, match_files
from codegraph.evidence.storage import FORMAT, SeenSymbol, StoredRun
from codegraph.ids import symbol_key
from codegraph.model import Symbol, Trait


class _FileSymbols:
    """The functions of one file, by line."""

    def __init__(self, graph: Snapshot, anchors: Anchors, path: str, counts_definitions: bool) -> None:
        self.module = graph.store[symbol_key(path)]
        found = graph.store.symbols(file=[symbol_key(path)], kind=CALLABLES).values()
        self.functions = sorted(found, key=lambda s: (s.start_line, -s.end_line, s.id))
        self.owners: dict[int, Symbol] = {}
        self.heads: dict[int, list[Symbol]] = defaultdict(list)
        self.all_head: set[Symbol] = set()
        """Functions with no line of their own, such as one-liners."""
        for symbol in self.functions:
            body = symbol.line + _head_length(anchors.source(symbol)[symbol.line - symbol.start_line :])
            for line in range(symbol.start_line, body):
                self.heads[line].append(symbol)
            is_shared = counts_definitions or symbol.line in self.owners
            if is_shared and body > symbol.end_line:
                self.all_head.add(symbol)
            self.owners |= dict.fromkeys(
                range(body if is_shared else symbol.line, symbol.end_line + 1), symbol
            )

    def at(self, function: FunctionAt) -> Symbol | None:
        """The function that starts on a line. Its name may be qualified, or missing."""
        line, name = function
        here = self.heads.get(line, [])
        named = [symbol for symbol in here if symbol.name in re.split(r"[. ]", name)]
        return next(iter(here if name.startswith("(anonymous") else named), None)

    def ran(self, file: FileReport) -> tuple[dict[str, set[Symbol]], set[Symbol]]:
        """What ran in each context, and the functions of which the report can tell."""
        counted = set(filter(None, map(self.at, file.functions)))
        ran = {context: set(filter(None, map(self.at, found))) for context, found in file.entered.items()}
        doubtful = set()
        for context, lines in file.lines.items():
            owners = {self.owners[line] for line in lines if line in self.owners}
            heads = {s for s in self.all_head if not lines.isdisjoint(range(s.line, s.end_line + 1))}
            # Outside a test, such a line most likely ran because its file was loaded.
            doubtful |= set() if context else heads - counted
            ran.setdefault(context, set()).update((owners | heads if context else owners) - counted)
        return ran, set(self.functions) - doubtful.difference(*ran.values())


def _head_length(lines: list[str]) -> int:
    """The lines up to the end of the parameters, or up to the brace of a function that is an argument."""
    depth = 0
    for count, line in enumerate(lines, 1):
        depth += sum(map(line.count, "([")) - sum(map(line.count, ")]"))
        if depth <= 0 or re.search(r"(\)|=>)\s*{\s*$", line):
            return count
    return 1


class Attribution:
    """Builds the record of one report. `tests` are those that made the whole run, if the user named any."""

    def __init__(self, graph: Snapshot, report: RunReport, source: Path, tests: list[Symbol]) -> None:
        self._graph, self._report, self._source = graph, report, source
        self._anchors = Anchors(graph)
        self._matched = match_files(graph, report, source)
        self._changed = changed_files(graph, report, self._matched, source)
        if self._changed == set(self._matched.values()):
            raise EvidenceError(self._refusal())
        names = TestNames(graph)
        self._tests = {
            context: tests or (context and names.tests(context)) or [] for context in ("", *report.contexts)
        }
        self._seen: list[SeenSymbol] = []
        self._numbers: dict[Symbol, int] = {}

    def record(self) -> StoredRun:
        """With the graph's ids."""
        graph, report = self._graph, self._report
        files = {
            reported: _FileSymbols(graph, self._anchors, path, report.counts_definitions)
            for reported, path in sorted(self._matched.items())
        }
        by_context: dict[str, set[int]] = defaultdict(set)
        for reported, file in files.items():
            self._add_file(file, report.files[reported], by_context)

        bodies: dict[int, set[int]] = defaultdict(set)
        fixtures: dict[int, set[int]] = defaultdict(set)
        for context, tests in sorted(self._tests.items()):
            for test in tests:
                (fixtures if is_fixture_phase(context) else bodies)[self._number(test)] |= by_context[context]
        # Every test is listed, so that one which comes later is known to be new.
        plugins = {graph.language(test.file).name for tests in self._tests.values() for test in tests}
        for test in in_source_order(graph.store.with_trait(Trait.TEST).values()):
            if is_test_case(test) and graph.language(test.file).name in plugins:
                self._number(test)

        calls = self._calls(
            {name: file for name, file in files.items() if file.module.file not in self._changed}
        )
        paths = {symbol.file for symbol in self._numbers} - self._changed
        return StoredRun(
            FORMAT,
            report.format,
            str(self._source),
            datetime.now(UTC),
            files={
                path: digest.hex() for path, digest in sorted(graph.store.digests().items()) if path in paths
            },
            symbols=self._seen,
            tests={test: sorted(ran) for test, ran in bodies.items()},
            fixtures={test: sorted(ran) for test, ran in fixtures.items()},
            untraced=sorted(
                {n for context, ran in by_context.items() if not self._tests[context] for n in ran}
            ),
            calls=calls,
            left_out=self._left_out(),
        )

    def _add_file(self, file: _FileSymbols, lines: FileReport, by_context: dict[str, set[int]]) -> None:
        for symbol in file.functions:
            self._number(symbol)
        if file.module.file in self._changed:
            return
        ran, measured = file.ran(lines)
        for context, symbols in ran.items():
            by_context[context].update(map(self._number, symbols))
        if find_statements := self._report.statements_in:
            lines.statements = find_statements(self._graph.index.text(file.module.file))
        statements = defaultdict(list)
        for line in sorted(lines.statements & file.owners.keys()):
            statements[file.owners[line]].append(line)
        ever, covered = set[Symbol]().union(*ran.values()), set[int]().union(*lines.lines.values())
        for symbol in measured:
            seen = self._seen[self._number(symbol)]
            seen.ran, seen.statements = symbol in ever, len(statements[symbol])
            seen.covered = [n for n, line in enumerate(statements[symbol]) if seen.ran and line in covered]

    def _calls(self, files: dict[str, _FileSymbols]) -> list[tuple[int, int, int]]:
        calls = set()
        for site, line, path, function in sorted(self._report.calls):
            if site in files and path in files and (callee := files[path].at(function)):
                caller = files[site].owners.get(line, files[site].module)
                calls.add((self._number(caller), line - caller.start_line, self._number(callee)))
        return sorted(calls)

    def _number(self, symbol: Symbol) -> int:
        if symbol not in self._numbers:
            anchor = self._anchors.brief(symbol)
            self._numbers[symbol] = len(self._seen)
            # What the code was in the run is not known, so it counts as changed.
            self._seen.append(
                SeenSymbol(symbol.id, replace(anchor, code="") if symbol.file in self._changed else anchor)
            )
        return self._numbers[symbol]

    def _left_out(self) -> list[str]:
        groups = {
            "Files that are not in the graph": self._report.files.keys() - self._matched.keys(),
            "Files that have changed since the run": self._changed,
            "Contexts that name no known test": {
                name for name, tests in self._tests.items() if name and not tests
            },
        }
        return [f"{what}: {len(names)}, such as {min(names)}" for what, names in groups.items() if names]

    def _refusal(self) -> str:
        if not self._report.files:
            return f"{self._source} names no source file, so nothing was measured."
        if not self._matched:
            example = min(self._report.files)
            return f"{self._source} is from another project: the graph lacks its files, such as {example}."
        return (
            f"{self._source} is from another project, or out of date: none of its files, such as "
            f"{min(self._changed)}, is as it was in the run. Run the tests again."
        )
