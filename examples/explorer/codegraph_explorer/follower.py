"""Keeps the browser's documents in step with the files. It works only while a page asks for its status."""

import hashlib
import logging
import threading
import time
from contextlib import suppress
from typing import Any

from codegraph import CodegraphError, Graph, NoSource
from codegraph_explorer import documents
from codegraph_explorer.page import encode

REST_FACTOR = 4
"""After looking for edits, rest this many times as long, so that an open page never takes a whole core."""

MAX_REST_SECONDS = 3
"""A scan that took long because it found edits must not hold back the next edit."""


class Follower:
    """`documents` holds the latest `model`, `edits`, `tables`, `notes` and `flows`, encoded.

    Scans run one at a time. `edits` counts those that found a change: an edit within one line may leave the
    model as it was, and the page must still ask again for source and effects.
    """

    def __init__(self, graph: Graph) -> None:
        self.documents: dict[str, bytes] = {}
        self._graph = graph
        self._generation: int | None = None
        self._edits = 0
        self._versions: dict[str, str] = {}
        self._progress: dict[str, Any] | None = None
        self._error: str | None = None
        self._rest_until = 0.0
        self._rescan_wanted = self._stopped = False
        self._wake = threading.Event()
        threading.Thread(target=self._run, name="codegraph-explorer-scan", daemon=True).start()

    def status(self) -> dict[str, Any]:
        """The version of each document, and how the scan is going. Asking starts a scan if one is due."""
        if time.monotonic() >= self._rest_until:
            self._wake.set()
        # Read in the order that a scan writes them, so that no progress means that the versions are final.
        wanted = {"stage": "scan"} if self._rescan_wanted else None
        return {"progress": self._progress or wanted, "error": self._error, "versions": self._versions}

    def rescan(self) -> dict[str, Any]:
        """Scan now, and show progress even if nothing has changed."""
        self._rescan_wanted = True
        self._wake.set()
        return self.status()

    def stop(self) -> None:
        """Start no further scan."""
        self._stopped = True
        self._wake.set()

    def _run(self) -> None:
        while self._wake.wait() and not self._stopped:
            self._rest_until = float("inf")
            self._wake.clear()
            if self._rescan_wanted:
                self._report("scan")
                self._rescan_wanted = False
            started = time.monotonic()
            try:
                self._scan()
                self._error = None
            except Exception as error:
                # The page keeps the last good graph and shows why; the next scan tries again.
                if not isinstance(error, CodegraphError) and str(error) != self._error:
                    logging.getLogger(__name__).exception("The scan failed")
                self._error = str(error)
            self._progress = None
            now = time.monotonic()
            self._rest_until = now + min(REST_FACTOR * (now - started), MAX_REST_SECONDS)

    def _scan(self) -> None:
        changes = None
        # An export that was loaded has no files to follow.
        with suppress(NoSource):
            changes = self._graph.refresh(progress=self._report)
        generation = self._graph.generation
        if changes or generation != self._generation:
            self._report("read")
            self._publish("model", documents.model(self._graph))
            self._edits += 1
            self._publish("edits", self._edits)
            self._report("trace")
            self._publish("tables", documents.tables(self._graph))
            self._publish("flows", documents.flows(self._graph))
            self._generation = generation
        self._publish("notes", documents.notes(self._graph))

    def _report(self, stage: str, done: int = 0, total: int = 0) -> None:
        self._progress = {"stage": stage, "done": done, "total": total}

    def _publish(self, name: str, value: object) -> None:
        self.documents[name] = encoded = encode(value)
        self._versions = self._versions | {name: hashlib.sha256(encoded).hexdigest()}
