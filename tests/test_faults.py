"""Runs every small repository under tests/faults, each a kind of fault that the product once had.

Its `expect.py` has a function `check(graph)`. A case with `before/` and `after/` is a commit and an edit.
"""

import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

import codegraph

FAULTS = Path(__file__).parent / "faults"
CASES = sorted(file.parent.relative_to(FAULTS).as_posix() for file in FAULTS.glob("*/*/expect.py"))


@pytest.mark.parametrize("name", CASES)
def test_fault_is_mended(name, tmp_path):
    case, root = FAULTS / name, tmp_path / "repo"
    if (case / "before").is_dir():
        shutil.copytree(case / "before", root)
        for command in "init -q", "add -A", "-c user.name=t -c user.email=t@example.org commit -qm before":
            subprocess.run(["git", *command.split()], cwd=root, check=True)
        shutil.copytree(case / "after", root, dirs_exist_ok=True, copy_function=shutil.copyfile)
    else:
        shutil.copytree(case, root, ignore=shutil.ignore_patterns("expect.py"))
    runpy.run_path(str(case / "expect.py"))["check"](codegraph.index(root, cache=False))
