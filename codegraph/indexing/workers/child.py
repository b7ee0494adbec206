"""The main loop of a worker process. It serves one parent, and ends when that parent's pipe closes.

A request names a function and its items. The worker confirms that it could load the request, then
answers item by item, so that if it dies the parent knows on which. Limits are enforced from outside
the interpreter, since a parser that is stuck in C never returns to it.
"""

import faulthandler
import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from codegraph.limits import (
    RESOLVER_STACK_FRAMES,
    WALL_SECONDS_PER_SECOND,
    WORKER_IDLE_SECONDS,
    WORKER_STACK_BYTES,
)

_requests: IO[bytes]
_answers: IO[bytes]


class Budget(NamedTuple):
    """The processor time that one item may take, and the memory that its worker may then hold."""

    seconds: float
    memory: int | None = None


def main() -> None:
    """Take the standard streams for the protocol, so that a plugin that prints cannot garble it."""
    global _requests, _answers
    _requests, _answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for timer in (signal.SIGPROF, signal.SIGALRM):
            signal.signal(timer, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [timer])
    sys.setrecursionlimit(RESOLVER_STACK_FRAMES)
    gc.set_threshold(200_000, 10, 1000)
    threading.stack_size(WORKER_STACK_BYTES)
    server = threading.Thread(target=_serve)
    server.start()
    server.join()
    os._exit(1)


def ask(*question: object) -> Any:
    """From inside a job, what the parent's `answer` says to these arguments."""
    _send(question, is_question=True)
    return pickle.load(_requests)


def _serve() -> None:
    threading.stack_size(0)
    job: Any = None
    while True:
        _end_after(WORKER_IDLE_SECONDS)
        try:
            pickled, items, budget = pickle.load(_requests)
            _end_after(WORKER_IDLE_SECONDS)
            if pickled:
                job = pickle.loads(pickled)
                gc.enable()
        except EOFError:
            return
        except Exception:
            _send(traceback.format_exc(limit=0))
            return
        _send("")
        for item in items:
            _end_after(budget.seconds * WALL_SECONDS_PER_SECOND)
            with _limited(budget):
                result = job(item)
            _send(result)


def _send(value: object, *, is_question: bool = False) -> None:
    pickle.dump((is_question, value), _answers)
    _answers.flush()


def _end_after(seconds: float) -> None:
    """End this process after so long by the clock, unless this is called again first."""
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        signal.setitimer(signal.ITIMER_REAL, seconds)


@contextmanager
def _limited(budget: Budget) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if budget.memory and (soft == resource.RLIM_INFINITY or soft > budget.memory):
        resource.setrlimit(resource.RLIMIT_DATA, (budget.memory, hard))
    signal.setitimer(signal.ITIMER_PROF, budget.seconds)
    yield
    signal.setitimer(signal.ITIMER_PROF, 0)
    resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
