"""`graph.evidence`. codegraph only reads the records of runs: the user makes them."""

from __future__ import annotations

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from codegraph.analysis import arguments
from codegraph.analysis.checkouts import checkouts
from codegraph.analysis.entries import is_test_case
from codegraph.analysis.lookup import find_within, in_source_order
from codegraph.analysis.snapshot import Snapshot, asking
from codegraph.errors import EvidenceError, InvalidArgument
from codegraph.evidence.observations import BoundRun
from codegraph.evidence.records import Run
from codegraph.evidence.storage import RunFile, StoredRun, evidence_folder, run_files
from codegraph.model import Reference
from codegraph.results import Results
from codegraph.store.userdata import short_digest, write_atomically

if TYPE_CHECKING:
    from codegraph.indexing import Index


class Evidence:
    """Records of real runs. They belong to the repository. Questions about tests and use read them."""

    def __init__(self, index: Index) -> None:
        self._index = index

    @property
    def problems(self) -> list[str]:
        """Why any stored record cannot be read. Questions leave such a record out, and say so."""
        return asking(self._index, lambda graph: list(graph.observed.problems))

    def add(self, path: str | os.PathLike[str], *, test: Reference | None = None) -> Run:
        """Read coverage.py's data, a Go cover profile, LCOV, JaCoCo XML or the pytest plugin's output.

        `test` names the test, or the file or class of tests, that the whole run was of. The same run is
        kept once. Raises `EvidenceError` for a file that is damaged, or from another project.
        """
        from codegraph.evidence.attribution import Attribution
        from codegraph.evidence.formats import read_report

        source = arguments.path("path", path).resolve()
        report = read_report(source)

        def store(graph: Snapshot) -> Run:
            named = [] if test is None else in_source_order(find_within(graph, test).values())
            if not (tests := list(filter(is_test_case, named))) and named:
                raise InvalidArgument(f"test: {named[0].id} is not a test, and holds none")
            return _save(graph, Attribution(graph, report, source, tests).record())

        self._index.refresh()
        return asking(self._index, store)

    def all(self) -> Results[Run]:
        """Every record, newest first."""

        def summaries(graph: Snapshot) -> Results[Run]:
            runs = Results(_summary(graph, bound) for bound in graph.observed.runs)
            runs.row_type = Run
            return runs.remarking(*graph.observed.problems)

        return asking(self._index, summaries)

    def remove(self, run: Run | str | os.PathLike[str]) -> None:
        """Delete a record, given itself or its id, or all those that were read from a path."""
        name = run.id if isinstance(run, Run) else str(arguments.path("run", run))
        ids = {name, *(each.id for each in self.all() if each.source == str(Path(name).resolve()))}
        if not (files := [file for file in asking(self._index, run_files) if file.path.stem in ids]):
            raise InvalidArgument(f"run: no record has the id or the source {name!r}")
        try:
            for file in files:
                file.path.unlink(missing_ok=True)
        except OSError as error:
            raise EvidenceError(f"Cannot remove the evidence: {error}") from error


def _save(graph: Snapshot, run: StoredRun) -> Run:
    """A record goes to the repository that holds its files."""
    members = {path.partition("/")[0] for path in run.files}
    homes = [home for home in checkouts(graph) if "" in home[1].folders or members & set(home[1].folders)]
    if not homes:
        raise EvidenceError("Evidence is kept with a repository, and this graph has no folder.")
    checkout, rebase = homes[0]
    run.symbols = [replace(seen, id=rebase.stored(seen.id)) for seen in run.symbols]
    run.files = {rebase.stored(path): digest for path, digest in run.files.items()}
    id = short_digest(msgspec.json.encode(replace(run, added=datetime.min.replace(tzinfo=UTC))))[:12]
    file = RunFile(evidence_folder() / checkout.id / f"{id}.json", rebase)
    try:
        checkout.register()
        write_atomically(file.path, msgspec.json.encode(run))
    except OSError as error:
        raise EvidenceError(f"Cannot write the evidence in {file.path}: {error}") from error
    return _summary(graph, BoundRun.of(graph, file))


def _summary(graph: Snapshot, bound: BoundRun) -> Run:
    run = bound.run
    measured = [seen.ran for seen in run.symbols if seen.ran is not None]
    stale = sorted(graph.store[key].id for key in bound.stale if graph.store[key].parent)
    counts = len(measured), sum(measured), len(run.tests), len(run.calls)
    return Run(bound.id, run.tool, run.source, run.added, *counts, tuple(stale), tuple(run.left_out))
