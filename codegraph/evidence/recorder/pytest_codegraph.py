"""A pytest plugin that records which functions each test runs, and who calls them. It needs only pytest.

    PYTHONPATH=the/folder/of/this/file python -m pytest -p pytest_codegraph
    codegraph evidence add codegraph-run.json

Or copy this file into the project. It sees threads and pytest-xdist's workers, but no other subprocess.
"""

from __future__ import annotations

import hashlib
import inspect
import json
import sys
import threading
from collections import defaultdict
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import pytest

FORMAT = 1
# Such a frame is entered by whoever resumes it, which need not be its caller.
_RESUMED = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--codegraph-output", default="codegraph-run.json", metavar="FILE", help="Where to write the record."
    )


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(Recorder(config))


class Recorder:
    """Profiles the session. Each function that starts is added to `running`, whose owner changes."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.output = Path(config.getoption("--codegraph-output")).resolve()
        self.root = config.rootpath.resolve()
        self.repository = next(
            (p for p in (self.root, *self.root.parents) if (p / ".git").exists()), self.root
        )
        self.paths: dict[str, str | None] = {}
        self.digests: dict[str, str] = {}
        self.functions: dict[tuple[str, int, str], int] = {}
        self.calls: set[tuple[str, int, int]] = set()
        self.tests: dict[str, set[int]] = defaultdict(set)
        self.fixtures: dict[tuple[str, str], set[int]] = defaultdict(set)
        self.workers: list[Any] = []
        self.running = self.tests[""]
        threading.setprofile(self.profile)
        sys.setprofile(self.profile)

    def profile(self, frame: FrameType, event: str, _: object) -> None:
        if event != "call" or not (path := self.path_of(code := frame.f_code)):
            return
        # Modules and class bodies are not optimised; lambdas and comprehensions have names such as <lambda>.
        if code.co_flags & inspect.CO_OPTIMIZED and code.co_name[0] != "<":
            number = self.functions.setdefault((path, code.co_firstlineno, code.co_name), len(self.functions))
            self.running.add(number)
            caller = frame.f_back
            if caller and not code.co_flags & _RESUMED and (site := self.path_of(caller.f_code)):
                self.calls.add((site, caller.f_lineno or 0, number))

    def path_of(self, code: CodeType) -> str | None:
        """The path of a file of the project; None for any other."""
        name = code.co_filename
        if name not in self.paths:
            self.paths[name] = None
            path = Path(name).resolve()
            is_ours = self.repository in path.parents and "site-packages" not in path.parts
            if is_ours and name != __file__ and path.is_file():
                self.paths[name] = str(path)
                self.digests[str(path)] = hashlib.sha1(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
        return self.paths[name]

    @contextmanager
    def recording(self, functions: set[int]) -> Generator[None, None, None]:
        # Another profiler may have replaced ours during an earlier test.
        sys.setprofile(self.profile)
        outer, self.running = self.running, functions
        try:
            yield
        finally:
            self.running = outer

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, None, None]:
        with self.recording(self.fixtures[fixturedef.baseid, fixturedef.argname]):
            yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        with self.recording(self.tests[f"{item.nodeid}|run"]):
            yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_teardown(self, item: pytest.Item) -> Generator[None, None, None]:
        """A fixture of a wider scope runs once, but for every test that asks for it."""
        around, names = self.tests[f"{item.nodeid}|setup"], getattr(item, "fixturenames", ())
        for (scope, name), functions in self.fixtures.items():
            if name in names and item.nodeid.startswith(scope.lstrip(".")):
                around |= functions
        with self.recording(around):
            yield

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        if part := getattr(node, "workeroutput", {}).get("codegraph"):
            self.workers.append(json.loads(part))

    def pytest_sessionfinish(self) -> None:
        sys.setprofile(None)
        threading.setprofile(None)
        part = {
            "files": self.digests,
            "functions": list(self.functions),
            "calls": sorted(self.calls),
            "tests": {name: sorted(functions) for name, functions in self.tests.items()},
        }
        if hasattr(self.config, "workeroutput"):
            self.config.workeroutput["codegraph"] = json.dumps(part)
        else:
            record = {"codegraph_run": FORMAT, "processes": [part, *self.workers]}
            self.output.write_text(json.dumps(record), encoding="utf-8")

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        terminalreporter.write_line(f"Recorded. Next: codegraph evidence add {self.output}")
