"""Keeps workers fed from a thread, while the caller does something else."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from queue import SimpleQueue
from typing import TypeVar

_T = TypeVar("_T")


@contextmanager
def in_background(items: Iterator[_T]) -> Iterator[Iterator[_T]]:
    """The same items, drawn ahead by a thread until the block is left. Its error is raised in their place."""
    drawn, is_left = SimpleQueue[tuple[_T] | None](), threading.Event()
    outcome = Future[None]()

    def draw() -> None:
        try:
            for item in items:
                if is_left.is_set():
                    break
                drawn.put((item,))
            outcome.set_result(None)
        except BaseException as error:
            outcome.set_exception(error)
        drawn.put(None)

    def taken() -> Iterator[_T]:
        for (item,) in iter(drawn.get, None):
            yield item
        outcome.result()

    threading.Thread(target=draw, name="codegraph", daemon=True).start()
    try:
        yield taken()
    finally:
        is_left.set()
