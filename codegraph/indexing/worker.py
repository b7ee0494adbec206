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
from typing import IO, Any

from codegraph.limits import (
    MAX_EXTRACTION_BYTES,
    RESOLVER_STACK_FRAMES,
    WALL_SECONDS_PER_SECOND,
    WORKER_IDLE_SECONDS,
    WORKER_STACK_BYTES,
)


def main() -> None:
    """Take the standard streams for the protocol, so that a plugin that prints cannot garble it."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
    sys.setrecursionlimit(RESOLVER_STACK_FRAMES)
    gc.set_threshold(200_000, 10, 1000)
    threading.stack_size(WORKER_STACK_BYTES)
    server = threading.Thread(target=_serve, args=(requests, answers))
    server.start()
    server.join()
    os._exit(0)


def _serve(requests: IO[bytes], answers: IO[bytes]) -> None:
    def answer(value: object) -> None:
        pickle.dump(value, answers)
        answers.flush()

    context: Any = None
    while True:
        faulthandler.dump_traceback_later(WORKER_IDLE_SECONDS, exit=True)
        try:
            new_context, function, items, seconds = pickle.load(requests)
            faulthandler.cancel_dump_traceback_later()
            context = pickle.loads(new_context) if new_context else context
            function = pickle.loads(function)
        except EOFError:
            return
        except Exception:
            answer(traceback.format_exc(limit=0))
            return
        answer("")
        for item in items:
            with _limited(seconds):
                result = function(context, item)
            answer(result)


@contextmanager
def _limited(seconds: float | None) -> Iterator[None]:
    """End the process if the work inside takes too much time or memory."""
    if seconds is None:
        yield
        return
    faulthandler.dump_traceback_later(seconds * WALL_SECONDS_PER_SECOND, exit=True)
    if sys.platform == "win32":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if soft == resource.RLIM_INFINITY or soft > MAX_EXTRACTION_BYTES:
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_EXTRACTION_BYTES, hard))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    yield
    signal.setitimer(signal.ITIMER_PROF, 0)
