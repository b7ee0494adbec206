"""The main loop of a worker process. It serves one parent, and ends when that parent's pipe closes.

A request names a function and its items. The worker confirms that it could load the request, then
answers item by item, so that if it dies the parent knows on which. Limits are enforced from outside
the interpreter, since a parser that is stuck in C never returns to it.
"""

import faulthandler
import gc
import math
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import IO, Any, NamedTuple

from codegraph.limits import (
    PROCESSOR_POLL_SECONDS,
    RESOLVER_STACK_FRAMES,
    RESTS_PER_COLLECTION,
    WALL_SECONDS_PER_SECOND,
    WORKER_IDLE_SECONDS,
    WORKER_STACK_BYTES,
)

REST = None
"""The request that tells a worker that its job is over. It has no answer."""

_requests: IO[bytes]
_answers: IO[bytes]
_processor_deadline = math.inf


class Budget(NamedTuple):
    """The processor time that one item may take, and the memory that its worker may then hold."""

    seconds: float
    memory: int | None = None


class Message(IntEnum):
    """What a worker sends: a result, a question for its parent, or why it cannot work at all."""

    RESULT = 0
    QUESTION = 1
    BROKEN = 2


class Exit(IntEnum):
    """The exit codes with which a worker says what ended it."""

    OUT_OF_TIME = 70
    OUT_OF_MEMORY = 71


def main() -> None:
    """Take the standard streams for the protocol, so that a plugin that prints cannot garble it."""
    global _requests, _answers
    _requests, _answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for timer in (signal.SIGPROF, signal.SIGALRM):
            signal.signal(timer, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [timer])
    sys.setrecursionlimit(RESOLVER_STACK_FRAMES)
    gc.set_threshold(200_000, 10, 1000)
    threading.stack_size(WORKER_STACK_BYTES)
    server = threading.Thread(target=_serve, args=[nowhere])
    server.start()
    # Windows has no timer for processor time, so this thread watches it.
    while sys.platform == "win32" and server.is_alive():
        if time.process_time() > _processor_deadline:
            os._exit(Exit.OUT_OF_TIME)
        server.join(PROCESSOR_POLL_SECONDS)
    server.join()
    os._exit(0)


def ask(*question: object) -> Any:
    """From inside a job, what the parent's `Job.answer` gives for these arguments."""
    _send(Message.QUESTION, question)
    return pickle.load(_requests)


def collect_garbage() -> None:
    """The collector cannot see into a resolver's values, so what they point to goes in a second round."""
    gc.collect()
    gc.collect()


def _serve(nowhere: int) -> None:
    threading.stack_size(0)
    # Until here, an error reaches the parent through standard error.
    os.dup2(nowhere, 2)
    job: Any = None
    rests = 0
    try:
        while True:
            _end_after(WORKER_IDLE_SECONDS)
            request = pickle.load(_requests)
            _end_after(WORKER_IDLE_SECONDS)
            if request is REST:
                job, rests = None, rests + 1
                if rests % RESTS_PER_COLLECTION == 0:
                    collect_garbage()
                continue
            pickled, items, budget = request
            if pickled:
                job = pickle.loads(pickled)
                gc.enable()
            _send(Message.RESULT, None)
            for item in items:
                with _limited(budget):
                    result = _run(job, item)
                _send(Message.RESULT, result)
    except EOFError:
        return
    except Exception:
        _send(Message.BROKEN, traceback.format_exc(limit=0).strip())


def _run(job: Callable[[Any], object], item: object) -> object:
    try:
        return job(item)
    except MemoryError:
        # The worker ends, so that what this item left in its heap is not held against the next.
        os._exit(Exit.OUT_OF_MEMORY)


def _send(kind: Message, value: object) -> None:
    pickle.dump((kind.value, value), _answers)
    _answers.flush()


def _end_after(seconds: float) -> None:
    """End this process after so long by the clock, unless this is called again first."""
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        signal.setitimer(signal.ITIMER_REAL, seconds)


@contextmanager
def _limited(budget: Budget) -> Iterator[None]:
    global _processor_deadline
    _end_after(budget.seconds * WALL_SECONDS_PER_SECOND)
    if sys.platform == "win32":
        _processor_deadline = time.process_time() + budget.seconds
        yield
        _processor_deadline = math.inf
    else:
        signal.setitimer(signal.ITIMER_PROF, budget.seconds)
        with _memory_limited(budget.memory):
            yield
        signal.setitimer(signal.ITIMER_PROF, 0)
    # The parent may be slow to take the result, or stopped. That is not the item's doing.
    _end_after(WORKER_IDLE_SECONDS)


@contextmanager
def _memory_limited(memory: int | None) -> Iterator[None]:
    """Where the system refuses the limit, as macOS does, only the one on time holds."""
    assert sys.platform != "win32"
    import resource

    before = soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    # The whole stack counts towards the limit, touched or not.
    limit = memory and memory + WORKER_STACK_BYTES
    if limit and (soft == resource.RLIM_INFINITY or soft > limit):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))
    yield
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, before)
