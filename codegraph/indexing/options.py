"""How an index does its work. None of it changes the graph."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import attrs

from codegraph.errors import InvalidArgument
from codegraph.indexing.progress import Progress
from codegraph.limits import MAX_DEFAULT_WORKERS, MIN_WORKER_BYTES

if TYPE_CHECKING:
    from concurrent.futures import Executor


@attrs.frozen
class Options:
    """The arguments of the same names, checked."""

    workers: int | None = None
    executor: Executor | None = None
    progress: Progress | bool | None = None

    def __attrs_post_init__(self) -> None:
        if self.workers is not None and (not isinstance(self.workers, int) or self.workers < 1):
            raise InvalidArgument(f"workers must be a whole number from 1 up, not {self.workers!r}.")
        if self.executor is not None and not hasattr(self.executor, "shutdown"):
            raise InvalidArgument(f"executor must be a concurrent.futures Executor, not {self.executor!r}.")
        if not (self.progress is None or isinstance(self.progress, bool) or callable(self.progress)):
            raise InvalidArgument(f"progress must be a function, True, False or None, not {self.progress!r}.")

    def worker_plan(self, settings: Mapping[str, Any]) -> tuple[int, int | None]:
        """The number of workers, and the bytes that each may hold if `worker_memory` is set.

        There are `workers`, or one for each processor that this process may use; fewer if memory is short.
        """
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        count = self.workers or min(usable or 1, MAX_DEFAULT_WORKERS)
        if memory := (settings.get("worker_memory") or 0) * 2**20:
            count = min(count, memory // MIN_WORKER_BYTES)
        return count, memory // count or None
