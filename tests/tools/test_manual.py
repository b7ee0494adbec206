"""The examples in the pages about the tools, the CLI, the server and notebooks give what they show."""

import doctest
import re
import shutil
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from codegraph.tools import Toolbox
from codegraph_cli.app import commands

PROJECT = Path(__file__).parents[2]


def read(page):
    return (PROJECT / "docs" / page).read_text(encoding="utf-8")


@pytest.fixture
def example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(PROJECT / "tests/analysis/shop", tmp_path / "shop")


@pytest.mark.parametrize("page", ["tools.md", "notebooks.md"])
def test_python_examples(example, page):
    path = str(PROJECT / "docs" / page)
    outcome = doctest.testfile(path, module_relative=False, encoding="utf-8", verbose=False)
    assert outcome.attempted and not outcome.failed


def test_console_examples(example, monkeypatch):
    monkeypatch.chdir(example)
    shown = dict(re.findall(r"```console\n\$ codegraph (.*?)\n(.*?)```", read("cli.md"), re.DOTALL))
    assert shown and shown == {line: CliRunner().invoke(commands, line).output for line in shown}


def test_the_server_s_sample_answer(example):
    assert f"```text\n{Toolbox(example).call('get_symbol', {'name': 'Cart.total'}).text}\n```" in read(
        "mcp.md"
    )


def test_every_command_is_listed():
    listed = re.findall("`([a-z-]+)`", read("cli.md").partition("## Commands")[2].partition("\n## ")[0])
    assert sorted(listed) == sorted(commands.list_commands(click.Context(commands)))
