"""Shares items out among worker processes. An item that kills or hangs its worker costs that item alone.

One worker outlives its work for a while, so that the next edit does not wait for a process to start.
"""

from __future__ import annotations

import atexit
import itertools
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from codegraph.errors import CodegraphError, WorkerError
from codegraph.indexing.process import Died, Job, Process, import_path
from codegraph.limits import BATCH_BYTES, MAX_SPARE_WORKER_BATCHES

Item = TypeVar("Item")

_spare: deque[Process] = deque()


class Death(NamedTuple):
    """Stands for the result of an item on which a worker died."""

    cause: str


class Workers:
    """Up to `count` processes, started as needed. Leaving the `with` block stops their work at once."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._threads = ThreadPoolExecutor(count, thread_name_prefix="codegraph")
        self._idle: deque[Process] = deque()
        self._busy: set[Process] = set()
        self._batches = 0
        self._closed = False

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        for process in self._busy.copy():
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        if self._idle:
            _spare.append(self._idle.pop() if self._batches <= MAX_SPARE_WORKER_BATCHES else Process())
        for process in self._idle:
            process.kill()

    def map(self, job: Job, batches: Iterable[list[Item]]) -> Iterator[tuple[Item, Any]]:
        """Each item with its result or `Death`, as they finish."""
        return _gather(lambda batch: self._threads.submit(self.run, job, batch), batches, 4 * self._count)

    def run(self, job: Job, items: Sequence[Any]) -> list[Any]:
        """The results for one batch. A worker that dies is replaced, and the rest of the batch goes on."""
        self._batches += 1
        results: list[Any] = []
        excused = -1
        while len(results) < len(items):
            reused = _reusable(self._idle) or _reusable(_spare)
            process = reused or Process()
            self._busy.add(process)
            try:
                if self._closed:
                    process.kill()
                    raise CancelledError
                results.extend(process.call(job, items[len(results) :]))
            except Died as death:
                if death.at_start and not reused:
                    raise WorkerError(f"A worker process ({sys.executable}) cannot start: {death}") from None
                if not death.at_start:
                    if death.by_item or excused == len(results):
                        results.append(Death(str(death)))
                    else:
                        excused = len(results)
            else:
                self._idle.append(process)
            self._busy.discard(process)
        return results


def map_on(executor: Executor, job: Job, batches: Iterable[list[Item]]) -> Iterator[tuple[Item, Any]]:
    """`Workers.map` on an executor's hosts. It relies on `submit` alone, which all executors share."""
    try:
        yield from _gather(lambda batch: executor.submit(_run_apart, job, batch), batches, None)
    except CodegraphError:
        raise
    except Exception as error:
        raise WorkerError(f"The executor could not run a job: {type(error).__name__}: {error}") from error


def batched(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Runs of items that are each worth a round trip."""
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= BATCH_BYTES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _gather(
    submit: Callable[[list[Item]], Future[list[Any]]], batches: Iterable[list[Item]], window: int | None
) -> Iterator[tuple[Item, Any]]:
    """Keeps at most `window` batches under way."""
    waiting = iter(batches)
    running: dict[Future[list[Any]], list[Item]] = {}
    try:
        while True:
            for batch in itertools.islice(waiting, window and window - len(running)):
                running[submit(batch)] = batch
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield from zip(running.pop(future), future.result(), strict=True)
    finally:
        for future in running:
            future.cancel()


def _run_apart(job: Job, items: Sequence[Any]) -> list[Any]:
    """What an executor runs. It too works in a subprocess, so no file can kill the executor's host."""
    with Workers(1) as workers:
        return workers.run(job, items)


def _reusable(processes: deque[Process]) -> Process | None:
    with suppress(IndexError):
        while (process := processes.pop()).import_path != import_path():
            process.kill()
        return process
    return None


@atexit.register
def _end_spare() -> None:
    while _spare:
        _spare.pop().kill()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_spare.clear)
