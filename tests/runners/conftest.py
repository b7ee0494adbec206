"""Runs the commands that `tests` gives, for real. Each test of a sample logs its name when it runs."""

import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

import codegraph
from codegraph.analysis import commands
from codegraph.plugin import Breadth

# These need other toolchains, which .ci/runners installs.
collect_ignore = (
    []
    if "TOOLCHAINS" in os.environ
    else ["test_cargo.py", "test_kotlin_runners.py", "test_other_runners.py", "test_phpunit.py"]
)


class Sample:
    def __init__(self, root, monkeypatch):
        self.root, self._monkeypatch = root, monkeypatch

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return self

    def run(self, *command):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        own = {"RAN": str(self.root / "ran.log"), "PATH": path, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        done = subprocess.run(command, cwd=self.root, env=os.environ | own, capture_output=True, text=True)
        assert done.returncode == 0, (command, done.stdout, done.stderr)

    def ran(self, breadth=Breadth.TESTS):
        """The names that are logged by the commands for the tests of `work`."""
        self._monkeypatch.setattr(commands, "Breadth", [breadth])
        (self.root / "ran.log").write_text("")
        for command in codegraph.index(self.root, cache=False).tests("work").commands:
            self.run(*command)
        return set((self.root / "ran.log").read_text().split())


@pytest.fixture
def sample(tmp_path, monkeypatch):
    return Sample(tmp_path, monkeypatch)
