"""Where evidence is kept: one JSON file for each record, in the data folder, under its repository's id.

A file is only ever written whole, so writers need no lock.
"""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import attrs
import msgspec

from codegraph.analysis.anchors import Anchor
from codegraph.analysis.checkouts import checkouts
from codegraph.errors import EvidenceError
from codegraph.indexing.identity import Rebase
from codegraph.store.userdata import data_folder

if TYPE_CHECKING:
    from codegraph.analysis.snapshot import Snapshot

FORMAT = 1


class SeenSymbol(msgspec.Struct, array_like=True):
    """A symbol as it was in a run. `ran` is None if the run cannot tell, as for a file that it left out."""

    id: str
    anchor: Anchor
    ran: bool | None = None
    statements: int = 0
    covered: list[int] = []
    """Those of its statements that ran, numbered from 0, so that the coverage of several runs adds up."""


class StoredRun(msgspec.Struct, forbid_unknown_fields=True):
    """A record of a run. Numbers are positions in `symbols`."""

    format: int
    tool: str
    source: str
    added: datetime
    files: dict[str, str]
    """The content id of each file. The symbols of one that still has it are unchanged."""
    symbols: list[SeenSymbol]
    tests: dict[int, list[int]]
    """What the body of each test ran."""
    fixtures: dict[int, list[int]]
    """What was run to set up each test, and to tear it down."""
    untraced: list[int]
    """What ran outside any test that the graph knows, such as on import."""
    calls: list[tuple[int, int, int]]
    """The caller, the lines from its start to the call, and the function called."""
    left_out: list[str]
    """What could not be used, in words."""


@attrs.frozen
class RunFile:
    """A stored record, and the conversion between its ids and the graph's."""

    path: Path
    rebase: Rebase

    @property
    def stamp(self) -> object:
        """Differs once the file has been written again or removed."""
        with suppress(OSError):
            return self.path, self.path.stat().st_mtime_ns
        return None

    def read(self) -> StoredRun:
        """Raises `EvidenceError` if the file is damaged or of a later format."""
        try:
            data = self.path.read_bytes()
            if (found := msgspec.json.decode(data, type=_Header).format) != FORMAT:
                raise ValueError(f"its format is {found}, and this version of codegraph reads {FORMAT}")
            run = msgspec.json.decode(data, type=StoredRun)
            lists = [*run.tests.values(), *run.fixtures.values(), *(call[::2] for call in run.calls)]
            if not {*run.tests, *run.fixtures, *run.untraced}.union(*lists) <= set(range(len(run.symbols))):
                raise ValueError("it refers to symbols that it does not hold")
        except (OSError, ValueError, msgspec.DecodeError) as error:
            advice = f"It is untouched; `evidence remove {self.path.stem}` deletes it"
            raise EvidenceError(f"Cannot read the evidence in {self.path}: {error}. {advice}.") from error
        return run


class _Header(msgspec.Struct):
    format: int


def evidence_folder() -> Path:
    """Holds a folder for each repository."""
    return data_folder() / "evidence"


def run_files(graph: Snapshot) -> list[RunFile]:
    """The records of the graph's repositories. A user who has added none pays one look at a folder."""
    if not evidence_folder().is_dir():
        return []
    return [
        RunFile(path, rebase)
        for checkout, rebase in checkouts(graph)
        if checkout.known_id
        for path in sorted((evidence_folder() / checkout.id).glob("*.json"))
    ]
