"""For callers that time out: a refresh runs in the background, and a call waits for it only so long."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from itertools import takewhile
from typing import TypeVar

from codegraph.errors import StillIndexing
from codegraph.graph import Graph
from codegraph.indexing import Index, Progress
from codegraph.limits import EARLY_ANSWER_SECONDS, MIN_RETRY_SECONDS, STAGE_SHARES
from codegraph.notes.collection import Notes

Result = TypeVar("Result")

EARLY_REMARK = (
    "The first index is still being built, so this rests on definitions alone. Inline handlers are not "
    "listed yet, and a member declared in another file than its type is not yet under that type."
)


class RefreshWatch:
    """Follows one repository's refreshes. It is their `progress` callback, and passes the reports on."""

    def __init__(self, progress: Progress | bool | None) -> None:
        self._progress = progress
        self.reset()

    def reset(self) -> None:
        """Call at the start of each refresh, and at its end."""
        self._began = time.monotonic()
        self._report: tuple[str, int, int] | None = None
        self._definitions: Index | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        self._report = stage, done, total
        if callable(self._progress):
            self._progress(stage, done, total)

    def offer(self, definitions: Index) -> None:
        """Keep the definitions that a first build has stored."""
        self._definitions = definitions

    def early_graph(self) -> Graph | None:
        """A graph of definitions alone, while a first build that is not quick resolves them."""
        index, is_slow = self._definitions, time.monotonic() - self._began >= EARLY_ANSWER_SECONDS
        return Graph(index, Notes(index)) if index and is_slow else None

    def not_ready(self) -> StillIndexing:
        """How far the refresh has come, and when it should be done."""
        if self._report is None:
            return StillIndexing(f"The index is busy. Ask again in {MIN_RETRY_SECONDS} s.")
        stage, done, total = self._report
        earlier = takewhile(lambda each: each != stage, STAGE_SHARES)
        share = sum(map(STAGE_SHARES.__getitem__, earlier)) + STAGE_SHARES[stage] * max(done, 1) / total
        left = max(round((time.monotonic() - self._began) * (1 - share) / share), MIN_RETRY_SECONDS)
        now = f"{stage}: {done} of {total} files"
        return StillIndexing(f"Still indexing, about {share:.0%} done ({now}). Ask again in {left} s.")


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """On a thread of its own, which does not keep the process from ending."""
    future: Future[Result] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
