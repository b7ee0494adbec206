"""The caller's end of one worker process.

A worker is a plain subprocess. Pools built on `multiprocessing`, loky among them, cannot start in a
daemon process, inherit the caller's standard streams, and import modules from the current folder,
which may be the repository under analysis.
"""

import functools
import importlib.machinery
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import cloudpickle

from codegraph.errors import WorkerError
from codegraph.indexing.workers.child import Budget
from codegraph.limits import PIPE_BYTES, WALL_SECONDS_PER_SECOND

_START = "import sys; sys.path[:] = sys.argv[1:]; from codegraph.indexing.workers.child import main; main()"
_PICKLING = threading.Lock()


class Job(NamedTuple):
    """A pickled callable to run on each item. A worker keeps it, with its state, until the next comes.

    `answer` stays with the caller, and answers what the callable asks through `child.ask`.
    """

    pickled: bytes
    budget: Budget
    answer: Callable[..., object] | None = None


class Died(Exception):
    """A worker died: `at_start`, before any item; or `by_item`, unless another process ended it."""

    def __init__(self, cause: str, *, at_start: bool = False, by_item: bool = False) -> None:
        super().__init__(cause)
        self.at_start, self.by_item = at_start, by_item


class Process:
    """One worker. It has its own session, so Ctrl-C reaches only the caller, who ends it."""

    def __init__(self) -> None:
        self.import_path = import_path()
        self._job: bytes | None = None
        try:
            self._popen = subprocess.Popen(
                [sys.executable, "-I", "-c", _START, *self.import_path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            raise WorkerError(f"A worker process ({sys.executable}) cannot start: {error}") from error
        assert self._popen.stdin and self._popen.stdout
        self._requests, self._answers = self._popen.stdin, self._popen.stdout
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(self._answers, fcntl.F_SETPIPE_SZ, PIPE_BYTES)

    def call(self, job: Job, items: Sequence[Any]) -> Iterator[Any]:
        """The result of each item in turn. Raises `Died`."""
        since = None
        try:
            self._send((b"" if job.pickled is self._job else job.pickled, items, job.budget))
            if refusal := self._receive(job):
                self.kill()
                raise Died(refusal.strip(), at_start=True)
            self._job = job.pickled
            for _ in items:
                since = time.monotonic()
                yield self._receive(job)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise self._cause_of_death(since, job.budget.seconds) from None

    def kill(self) -> None:
        """End the worker at once."""
        self._popen.kill()
        self._popen.wait()
        for pipe in (self._requests, self._answers):
            with suppress(OSError):
                pipe.close()

    def _send(self, value: object) -> None:
        pickle.dump(value, self._requests)
        self._requests.flush()

    def _receive(self, job: Job) -> Any:
        while True:
            is_question, value = pickle.load(self._answers)
            if not (is_question and job.answer):
                return value
            self._send(job.answer(*value))

    def _cause_of_death(self, since: float | None, seconds: float) -> Died:
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(1)
        self.kill()
        code = self._popen.returncode
        cause = signal.Signals(-code).name if -code in set(signal.Signals) else f"exit code {code}"
        if since is None:
            return Died(cause, at_start=True)
        is_late = time.monotonic() - since > 0.9 * seconds * WALL_SECONDS_PER_SECOND
        if is_late or cause in ("SIGPROF", "SIGALRM"):
            return Died(f"took longer than the limit of {seconds:g} s", by_item=True)
        return Died(f"crashed or ran out of memory ({cause})", by_item=cause not in ("SIGKILL", "SIGTERM"))


def import_path() -> list[str]:
    """The caller's, with the current folder last so that nothing in it can stand in for a library."""
    return sorted(map(str, sys.path), key=lambda entry: entry in ("", "."))


def portable(value: object, plugins: Iterable[object]) -> bytes:
    """`value` pickled for a worker, with the code of any plugin whose module it could not import."""
    names = {each.__module__ for plugin in plugins for each in (plugin, *type(plugin).__mro__)}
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
    return not _is_importable(top, tuple(sys.path))


@functools.lru_cache(maxsize=64)
def _is_importable(module: str, path: tuple[str, ...]) -> bool:
    return importlib.machinery.PathFinder.find_spec(module, path) is not None
