"""Worker processes. An item that kills or hangs its worker costs that item alone.

Workers are plain subprocesses. Pools built on `multiprocessing`, loky among them, cannot start in a
daemon process, inherit the caller's standard streams, and import modules from the current folder,
which may be the repository under analysis.
"""

from __future__ import annotations

import atexit
import importlib.machinery
import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

import attrs
import cloudpickle

from codegraph.errors import CodegraphError, WorkerError
from codegraph.limits import BATCH_BYTES, WALL_SECONDS_PER_SECOND

Item = TypeVar("Item")

_START = "import sys; sys.path[:] = sys.argv[1:]; from codegraph.indexing.worker import main; main()"
_PICKLING = threading.Lock()
_spare: deque[_Process] = deque()


@attrs.frozen
class Death:
    """Stands for the result of an item on which a worker died."""

    cause: str


class Workers:
    """Processes that call `function(context, item)`. Each loads the pickled `context` once.

    With `seconds`, each item's time and memory are limited, and a worker outlives this object to serve
    the next. Without, workers end with it, since they may have grown large.
    """

    def __init__(self, context: bytes, count: int, seconds: float | None = None) -> None:
        self._context, self._count, self._seconds = context, count, seconds
        self._idle: deque[_Process] = deque()
        self._busy: set[_Process] = set()
        self._closed = False

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        if self._seconds is not None and self._idle and not _spare:
            _spare.append(self._idle.pop())
        for process in [*self._idle, *self._busy.copy()]:
            process.kill()

    def map(
        self,
        function: Callable[[Any, Item], Any],
        batches: Iterable[list[Item]],
        executor: Executor | None = None,
    ) -> Iterator[tuple[Item, Any]]:
        """Each item with its result or `Death`, as they finish. An `executor` runs them on its hosts."""
        pickled = cloudpickle.dumps(function)
        if executor is not None:
            yield from _gather(executor, (_run_apart, self._context, self._seconds, pickled), batches, None)
            return
        threads = ThreadPoolExecutor(self._count, thread_name_prefix="codegraph")
        try:
            yield from _gather(threads, (self.run, pickled), batches, 4 * self._count)
        finally:
            threads.shutdown(wait=False)

    def run(self, function: bytes, items: Sequence[Any]) -> list[Any]:
        """The results for one batch. A worker that dies is replaced, and the rest of the batch goes on."""
        results: list[Any] = []
        retried = -1
        while len(results) < len(items):
            process = self._take()
            try:
                results.extend(process.call(self._context, function, items[len(results) :], self._seconds))
            except _Died as death:
                if death.at_start and process.is_new:
                    raise WorkerError(f"A worker process ({sys.executable}) cannot start: {death}") from None
                if death.by_item or (retried == len(results) and not death.at_start):
                    results.append(Death(str(death)))
                elif not death.at_start:
                    retried = len(results)
            else:
                self._idle.append(process)
            self._busy.discard(process)
        return results

    def _take(self) -> _Process:
        process = _reusable(self._idle) or (self._seconds and _reusable(_spare)) or _Process()
        self._busy.add(process)
        if self._closed:
            process.kill()
            raise CancelledError
        return process


def batched(
    items: Iterable[Item], size: Callable[[Item], int], limit: int = BATCH_BYTES
) -> Iterator[list[Item]]:
    """Runs of items that each make a job."""
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def portable(value: object, plugins: Iterable[object]) -> bytes:
    """`value` pickled for a worker, with the code of any plugin whose module it could not import."""
    names = {base.__module__ for plugin in plugins for base in type(plugin).__mro__}
    with _PICKLING:
        registered = cloudpickle.list_registry_pickle_by_value()
        modules = [sys.modules[name] for name in names - registered if _is_local(name)]
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        try:
            return bytes(cloudpickle.dumps(value))
        except (pickle.PicklingError, TypeError) as error:
            raise WorkerError(f"A plugin cannot be sent to a worker process: {error}") from error
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)


def _is_local(module: str) -> bool:
    """Whether a module was loaded from a file that the import path does not lead to."""
    top = module.partition(".")[0]
    if top in sys.stdlib_module_names or top in ("__main__", "codegraph") or module not in sys.modules:
        return False
    return importlib.machinery.PathFinder.find_spec(top) is None


def _gather(
    executor: Executor, job: tuple[Any, ...], batches: Iterable[list[Item]], window: int | None
) -> Iterator[tuple[Item, Any]]:
    """Keeps at most `window` batches under way. Relies on `submit` alone, which all executors share."""
    waiting = iter(batches)
    running: dict[Future[list[Any]], list[Item]] = {}
    try:
        while True:
            for batch in itertools.islice(waiting, window and window - len(running)):
                running[_blaming_executor(executor.submit, *job, batch)] = batch
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield from zip(running.pop(future), _blaming_executor(future.result), strict=True)
    finally:
        for future in running:
            future.cancel()


def _blaming_executor(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except CodegraphError:
        raise
    except Exception as error:
        raise WorkerError(f"A job could not be run: {type(error).__name__}: {error}") from error


def _run_apart(context: bytes, seconds: float | None, function: bytes, items: Sequence[Any]) -> list[Any]:
    """The job that an executor gets. It too works in a subprocess, so no file can kill its host."""
    with Workers(context, 1, seconds) as workers:
        return workers.run(function, items)


def _reusable(processes: deque[_Process]) -> _Process | None:
    with suppress(IndexError):
        while (process := processes.pop()).import_path != _import_path():
            process.kill()
        return process
    return None


def _import_path() -> list[str]:
    """The caller's, with the current folder last so that nothing in it can stand in for a library."""
    return sorted(map(str, sys.path), key=lambda entry: entry in ("", "."))


class _Died(Exception):
    """`at_start` is before any item. `by_item` is false if another process ended the worker."""

    def __init__(self, cause: str, *, at_start: bool = False, by_item: bool = False) -> None:
        super().__init__(cause)
        self.at_start, self.by_item = at_start, by_item


class _Process:
    """One worker. It has its own session, so Ctrl-C reaches only the caller, who ends it."""

    def __init__(self) -> None:
        self.import_path = _import_path()
        self.is_new = True
        self._context = b""
        self._popen = subprocess.Popen(
            [sys.executable, "-I", "-c", _START, *self.import_path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def call(
        self, context: bytes, function: bytes, items: Sequence[Any], seconds: float | None
    ) -> Iterator[Any]:
        """The result of each item in turn. Raises `_Died`."""
        requests, answers = self._popen.stdin, self._popen.stdout
        assert requests and answers
        since = None
        try:
            pickle.dump((context if context != self._context else b"", function, items, seconds), requests)
            requests.flush()
            if refusal := pickle.load(answers):
                self.kill()
                raise _Died(refusal.strip(), at_start=True)
            self._context, self.is_new = context, False
            for _ in items:
                since = time.monotonic()
                yield pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise self._post_mortem(since, seconds) from None

    def kill(self) -> None:
        self._popen.kill()
        self._popen.wait()
        for pipe in filter(None, (self._popen.stdin, self._popen.stdout)):
            with suppress(OSError):
                pipe.close()

    def _post_mortem(self, since: float | None, seconds: float | None) -> _Died:
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(1)
        self.kill()
        code = self._popen.returncode
        cause = signal.Signals(-code).name if -code in set(signal.Signals) else f"exit code {code}"
        if since is None:
            return _Died(cause, at_start=True)
        waited = time.monotonic() - since
        if seconds and (cause == "SIGPROF" or waited > 0.9 * seconds * WALL_SECONDS_PER_SECOND):
            return _Died(f"took longer than the limit of {seconds:g} s", by_item=True)
        return _Died(f"crashed or ran out of memory ({cause})", by_item=cause not in ("SIGKILL", "SIGTERM"))


@atexit.register
def _end_spare() -> None:
    while _spare:
        _spare.pop().kill()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_spare.clear)
