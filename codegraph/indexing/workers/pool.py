"""Shares items out among worker processes. An item that kills or hangs its worker costs that item alone.

One worker outlives its work for a while, so that the next edit does not wait for a process to start.
"""

from __future__ import annotations

import atexit
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import suppress
from functools import partial
from typing import Any, Protocol, TypeVar

from codegraph.errors import WorkerError
from codegraph.indexing.workers.client import Died, Failure, Job, Process, import_path
from codegraph.indexing.workers.lane import Lane
from codegraph.limits import BATCH_BYTES, FILES_PER_WORKER, MAX_SPARE_WORKER_BATCHES, QUEUED_BATCHES


class _HasData(Protocol):
    @property
    def data(self) -> bytes: ...


Item = TypeVar("Item", bound=_HasData)
Subject = TypeVar("Subject")

_spare: deque[Process] = deque()


class Workers:
    """Up to `count` processes, started as needed. Leaving the `with` block stops their work at once.

    `memory` is the bytes that the user allows each, which jobs must keep to. With `keeps_job`, the process
    that is left waiting keeps what its job has learnt, as more batches of that job are to come.
    """

    def __init__(self, count: int, memory: int | None = None, *, keeps_job: bool = False) -> None:
        self.memory, self._keeps_job = memory, keeps_job
        self._lanes = [Lane() for _ in range(count)]
        self._idle = [deque[Process]() for _ in range(count)]
        self._busy: set[Process] = set()
        self._batches = 0
        self._closed = False

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        for process in self._busy.copy():
            process.kill()
        for lane in self._lanes:
            lane.close()
        idle = [process for lane in self._idle for process in lane]
        if idle:
            spare = idle.pop(0) if self._batches <= MAX_SPARE_WORKER_BATCHES else Process()
            if not self._keeps_job:
                spare.rest()
            _spare.append(spare)
        for process in idle:
            process.kill()

    def map(
        self, job: Job, subjects: Sequence[Subject], load: Callable[[Subject], Item], *, yields: bool = False
    ) -> Iterator[tuple[Item, Any]]:
        """The item that each subject loads to, with its result or `Failure`, as they finish.

        Neighbours mostly need the same files, so each worker keeps to a run of them. Work that `yields` lets
        that of other threads go first.
        """
        runs = [deque(subjects), *(deque() for _ in self._lanes[1 : 1 + len(subjects) // FILES_PER_WORKER])]
        running: dict[Future[list[Any]], tuple[int, list[Item]]] = {}

        def start(lane: int) -> None:
            if batch := next(batched(map(load, _taken(runs, runs[lane]))), None):
                running[self._lanes[lane].submit(partial(self.run, job, batch, lane), yields)] = lane, batch

        for lane in [*range(len(runs))] * QUEUED_BATCHES:
            start(lane)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                lane, batch = running.pop(future)
                start(lane)
                yield from zip(batch, future.result(), strict=True)

    def run(self, job: Job, items: Sequence[Any], lane: int = 0) -> list[Any]:
        """The results for one batch. A worker that dies is replaced, and the rest of the batch goes on.

        The item on which it died gets a second try, since a pause or an earlier item may be the cause.
        """
        self._batches += 1
        results: list[Any] = []
        tried: dict[int, Failure] = {}
        while len(results) < len(items):
            reused = _reusable(self._idle[lane]) or _reusable(_spare)
            process = reused or Process()
            self._busy.add(process)
            try:
                if self._closed:
                    process.kill()
                    raise CancelledError
                results.extend(process.call(job, items[len(results) :]))
            except Died as death:
                first = tried.get(len(results))
                if death.broken:
                    # One that waited may have been ended meanwhile.
                    if not reused:
                        raise WorkerError(
                            f"A worker process ({sys.executable}) cannot work: {death}"
                        ) from None
                elif death.final:
                    results.append(death.failure)
                elif first:
                    results.append(Failure(str(death), first.lasting and death.failure.lasting))
                else:
                    tried[len(results)] = death.failure
            else:
                self._idle[lane].append(process)
            self._busy.discard(process)
        return results


def start_spare() -> None:
    """Have a worker start now, for work that is about to come."""
    if not _spare:
        _spare.append(Process())


def batched(items: Iterable[Item], size: int = BATCH_BYTES) -> Iterator[list[Item]]:
    """Runs of items that are each worth a round trip."""
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += len(item.data)
        if total >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def _taken(runs: list[deque[Subject]], own: deque[Subject]) -> Iterator[Subject]:
    """The subjects of one run. An empty one first takes over the far half of the longest."""
    if not own:
        longest = max(runs, key=len)
        own.extendleft([longest.pop() for _ in range((len(longest) + 1) // 2)])
    while own:
        yield own.popleft()


def _reusable(processes: deque[Process]) -> Process | None:
    with suppress(IndexError):
        while (process := processes.pop()).import_path != import_path():
            process.kill()
        return process
    return None


@atexit.register
def end_spare() -> None:
    """End the workers that wait for the next edit."""
    with suppress(IndexError):
        while True:
            _spare.pop().kill()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_spare.clear)
