"""For callers that time out: a refresh runs in the background, and a call waits for it only so long."""

import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from itertools import takewhile
from typing import Any, TypeVar

from codegraph.analysis.parameters import Role
from codegraph.analysis.question import Question
from codegraph.analysis.spelling import split_name
from codegraph.errors import StillIndexing
from codegraph.indexing import Index, Progress
from codegraph.indexing.preview import AskedName, Preview
from codegraph.limits import EARLY_ANSWER_SECONDS, MIN_RETRY_SECONDS, STAGE_SHARES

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
        self.preview = Preview()

    def __call__(self, stage: str, done: int, total: int) -> None:
        self._report = stage, done, total
        if callable(self._progress):
            self._progress(stage, done, total)

    def definitions(self, names: tuple[AskedName, ...]) -> Index | None:
        """Those that the names may mean, once a first build that is not quick has them."""
        index = self.preview.definitions(names)
        return index if time.monotonic() - self._began >= EARLY_ANSWER_SECONDS else None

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


def names_in(question: Question, arguments: Mapping[str, Any]) -> tuple[AskedName, ...]:
    """The symbols, places and search words that a call asks about."""
    names = []
    for parameter in question.own_parameters:
        role, value = parameter.about.role, arguments.get(parameter.name, [])
        if role in (Role.SYMBOL, Role.PLACE) or parameter.about.phrase:
            for text in [value] if isinstance(value, str) else value:
                # Lines and tie-breakers are not spelt in the file.
                words = tuple(word for word in split_name(text) if word.isascii() and not word.isdigit())
                names.append(AskedName(words, "" if role is Role.TEXT else text.partition(":")[0]))
    return tuple(names)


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
