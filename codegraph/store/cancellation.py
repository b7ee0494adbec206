"""Lets a caller end a question that runs on another thread. It stops at its next read of the store."""

from contextvars import ContextVar
from threading import Event

cancel_event: ContextVar[Event | None] = ContextVar("cancel_event", default=None)


class Cancelled(BaseException):
    """Nobody waits for the answer. Like `asyncio.CancelledError`, no handler of errors catches it."""


def stop_if_cancelled() -> None:
    """Raise `Cancelled` if this thread's question has been cancelled."""
    if (event := cancel_event.get()) and event.is_set():
        raise Cancelled
