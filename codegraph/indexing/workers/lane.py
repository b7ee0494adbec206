"""The thread that feeds one worker, with a queue in which some work lets the rest go first."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Any


class Lane:
    """Does one piece of work at a time."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="codegraph")
        self._first, self._last = (deque[tuple[Callable[[], Any], Future[Any]]]() for _ in range(2))
        self._is_closed = False

    def submit(self, work: Callable[[], Any], yields: bool) -> Future[Any]:
        """Queue some work. If it `yields`, it waits until no other kind does."""
        outcome = Future[Any]()
        (self._last if yields else self._first).append((work, outcome))
        self._thread.submit(self._do_next)
        return outcome

    def close(self) -> None:
        """Wait for the work that has begun. The rest ends with `CancelledError`."""
        self._is_closed = True
        self._thread.shutdown()

    def _do_next(self) -> None:
        work, outcome = (self._first or self._last).popleft()
        try:
            if self._is_closed:
                raise CancelledError
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)
