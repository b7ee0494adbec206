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
from codegraph.indexing.files.git import NO_CONSOLE
from codegraph.indexing.workers.child import REST, Budget, Exit, Message
from codegraph.limits import PIPE_BYTES, WALL_SECONDS_PER_SECOND

_START = "import sys; sys.path[:] = sys.argv[1:]; from codegraph.indexing.workers.child import main; main()"
_PICKLING = threading.Lock()
_CRASHES = ("SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGSEGV", "SIGTRAP")
_WINDOWS_KILLS = (1, signal.SIGTERM, 0xC000013A, 0xFFFFFFFF)
"""The exit codes that taskkill, os.kill, a closed console and Stop-Process give."""


class Job(NamedTuple):
    """A pickled callable to run on each item. A worker keeps it, with its state, until the next comes.

    `answer` stays with the caller, and answers what the callable asks through `child.ask`.
    """

    pickled: bytes
    budget: Budget
    answer: Callable[..., object] | None = None


class Failure(NamedTuple):
    """Stands for the result of an item that has none.

    It is `lasting` if the item alone is to blame. One that the clock or a signal caused is never stored.
    """

    cause: str
    lasting: bool = True


class Died(Exception):
    """A worker died. It is `broken` if no item was the cause, and `final` if a second try is pointless."""

    def __init__(self, failure: Failure, *, broken: bool = False, final: bool = False) -> None:
        super().__init__(failure.cause)
        self.failure, self.broken, self.final = failure, broken, final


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
                stderr=subprocess.PIPE,
                start_new_session=True,
                creationflags=NO_CONSOLE,
            )
        except OSError as error:
            raise WorkerError(f"A worker process ({sys.executable}) cannot start: {error}") from error
        assert self._popen.stdin and self._popen.stdout and self._popen.stderr
        self._requests, self._answers, self._errors = (
            self._popen.stdin,
            self._popen.stdout,
            self._popen.stderr,
        )
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(self._answers, fcntl.F_SETPIPE_SZ, PIPE_BYTES)

    def call(self, job: Job, items: Sequence[Any]) -> Iterator[Any]:
        """The result of each item in turn. Raises `Died`."""
        since = None
        try:
            self._send((b"" if job.pickled == self._job else job.pickled, items, job.budget))
            self._receive(job)
            self._job = job.pickled
            for _ in items:
                since = time.monotonic()
                yield self._receive(job)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise self._cause_of_death(since, job.budget.seconds) from None

    def rest(self) -> None:
        """Let the worker drop its job and tidy its memory, while nobody waits for it."""
        self._job = None
        with suppress(OSError, ValueError):
            self._send(REST)

    def kill(self) -> None:
        """End the worker at once."""
        self._popen.kill()
        self._popen.wait()
        for pipe in (self._requests, self._answers, self._errors):
            with suppress(OSError):
                pipe.close()

    def _send(self, value: object) -> None:
        pickle.dump(value, self._requests)
        self._requests.flush()

    def _receive(self, job: Job) -> Any:
        while True:
            kind, value = pickle.load(self._answers)
            if kind == Message.BROKEN:
                self.kill()
                raise Died(Failure(value), broken=True)
            if kind == Message.RESULT or not job.answer:
                return value
            self._send(job.answer(*value))

    def _cause_of_death(self, since: float | None, seconds: float) -> Died:
        """`since` is when it began an item, if it got so far."""
        last_words = []
        with suppress(subprocess.TimeoutExpired, ValueError):
            self._popen.wait(1)
            last_words = self._errors.read().decode(errors="replace").strip().splitlines()[-1:]
        self.kill()
        code = self._popen.returncode
        name = signal.Signals(-code).name if -code in set(signal.Signals) else f"exit code {code}"
        if since is None:
            return Died(Failure("".join(last_words) or name), broken=True)
        if name == "SIGPROF" or code == Exit.OUT_OF_TIME:
            return Died(Failure(f"took longer than the limit of {seconds:g} s"), final=True)
        if code == Exit.OUT_OF_MEMORY:
            return Died(Failure("ran out of memory"))
        by_the_clock = seconds * WALL_SECONDS_PER_SECOND
        if name == "SIGALRM" or (code == 1 and time.monotonic() - since > 0.9 * by_the_clock):
            return Died(Failure(f"took longer than the limit of {by_the_clock:g} s by the clock", False))
        if code in _WINDOWS_KILLS if sys.platform == "win32" else code < 0 and name not in _CRASHES:
            return Died(Failure(f"was ended from outside ({name})", False))
        return Died(Failure(f"crashed or ran out of memory ({name})"))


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
