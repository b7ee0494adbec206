"""How an index does its work. None of it changes the graph."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

import attrs

from codegraph.errors import InvalidArgument
from codegraph.indexing.progress import Progress
from codegraph.limits import MAX_DEFAULT_WORKERS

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

    @property
    def worker_count(self) -> int:
        """`workers`, or one for each processor that this process may use."""
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.workers or min(usable or 1, MAX_DEFAULT_WORKERS)
