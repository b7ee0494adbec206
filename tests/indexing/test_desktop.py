"""What differs between systems. `.ci/windows` runs this folder on Windows."""

import sqlite3
import subprocess
import sys

import pytest

import codegraph
from codegraph.store.sqlite import check_sqlite
from codegraph.tools import Toolbox

PROJECT = {"lib/é a.py": "def f(): ...\r\nf()\r\n"}


def test_the_cli_reads_odd_paths_and_cites_them_with_slashes(write, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEGRAPH_HOME", str(tmp_path / "hôme #1 100%"))
    root = write(PROJECT, tmp_path / "my répo")
    command = [sys.executable, "-P", "-m", "codegraph_cli", "--repo", root, "callers", "f", "--json"]
    done = subprocess.run(command, input=b"", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert '"lib/é a.py"' in done.stdout.decode()


def test_clean_reports_only_what_it_removed(write, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEGRAPH_HOME", str(tmp_path / "home"))
    toolbox = Toolbox(write(PROJECT), tools="all")
    with codegraph.index(tmp_path / "repo"):
        answer = toolbox.call("clean")
        stays = any(tmp_path.rglob("*.index"))
        assert stays == (sys.platform == "win32") == ("open in another program" in answer.text)
    toolbox.call("index")
    assert toolbox.call("clean").status == "ok"
    assert not any(tmp_path.rglob("*.index"))


def test_an_old_sqlite_is_named(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 30, 1))
    check_sqlite.cache_clear()
    with pytest.raises(codegraph.StoreError, match=r"needs SQLite 3\.32 or later"):
        codegraph.index_sources({})
