import json
import os
import re
import shlex
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from codegraph.limits import COARSE_TICK_NS
from codegraph.tools import QUESTIONS, shell_line
from codegraph_cli.app import commands

COMMAND = str(Path(sys.executable).with_name("codegraph"))


@pytest.fixture
def run(shop, monkeypatch):
    monkeypatch.chdir(shop)
    return lambda line, **options: CliRunner().invoke(commands, line, "", prog_name="codegraph", **options)


@pytest.mark.parametrize(
    ("line", "code", "shown"),
    [
        ("callers tax --no-tests", 0, "shop/prices.py:10  total"),
        ("callers _forgotten", 0, "_forgotten: none"),
        ("callers tax --depth 2 --scope shop/cart.py", 0, "Cart.save  [depth 2, via total]"),
        ("callers tax --limit 1", 0, "For more: --offset 1"),
        ("callers tax --mermaid", 0, "flowchart"),
        ("review", 0, "Broken: none"),
        ("check", 1, "shop/cart.py:1  forbidden"),
        ("callers tax --depth 0", 2, "depth must be at least 1"),
        ("callers", 2, "Missing argument"),
        ("caller tax", 2, "'callers'"),
        ("--repo missing stats", 2, "missing"),
        ("callers taxx", 3, "shop/prices.py:4  tax"),
        ("callers save", 3, "shop/cart.py::Cart.save"),
        ("callers tax --in cart.py", 3, "Nothing matches"),
        ("review no-such-branch", 4, "no-such-branch"),
    ],
)
def test_exit_codes(run, line, code, shown):
    result = run(line, catch_exceptions=False)
    assert result.exit_code == code
    assert shown in (result.stdout if code < 2 else result.stderr)


def test_json_is_one_envelope_even_for_a_wrong_value(run):
    assert run("--json callers tax").stdout == run("callers tax --json").stdout
    assert json.loads(run("callers tax --json").stdout)["total"] == 2
    assert json.loads(run("trace tax --direction up --json").stdout)["status"] == "invalid_request"


def test_a_subfolder_asks_about_the_whole_checkout(run, shop, monkeypatch):
    monkeypatch.chdir(shop / "a_tests")
    assert "shop/prices.py:10  total" in run("callers ../shop/prices.py:4").stdout
    assert "Outline of a_tests: 1 of 1" in run("outline .").stdout


def test_several_repositories_are_a_workspace(run, shop, tmp_path, write):
    write(tmp_path / "web", {"page.py": "from shop.prices import tax\ntax(1)\n"})
    assert (
        "web/page.py:2"
        in run(["callers", "tax", "--repo", f"api={shop}", "--repo", f"{tmp_path}/web"]).stdout
    )


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_every_question_is_a_command_whose_examples_parse(question):
    command = commands.get_command(click.Context(commands), question.name.replace("_", "-"))
    assert question.description and question.examples
    for example in question.examples:
        given = command.make_context(question.name, shlex.split(example)).params
        question.checked({name: given[name] for name in given.keys() - {"repo", "json", "whole"}})


def test_a_pipe_gets_every_row_and_a_terminal_a_page_in_colour(tmp_path, write):
    pty = pytest.importorskip("pty")
    write(tmp_path, {"codegraph.toml": "", "src/a.py": "def f(): ...\n" + "f()\n" * 60})
    options = {"cwd": tmp_path / "src", "env": {**os.environ, "TERM": "xterm", "NO_COLOR": ""}}
    piped = subprocess.check_output([COMMAND, "callers", "f"], text=True, **options)
    assert (len(re.findall(r"(?m)^src/a\.py:\d+ ", piped)), "\x1b" in piped) == (60, False)

    screen, terminal = pty.openpty()
    with (
        subprocess.Popen([COMMAND, "callers", "f"], stdout=terminal, **options),
        os.fdopen(screen, "rb") as reader,
    ):
        shown = b""
        while b"--offset 50" not in shown:
            shown += reader.readline()
    os.close(terminal)
    assert shown.count(b"\x1b[35ma.py:") == 50


def test_a_warm_question_imports_nothing_heavy(run, shop):
    # Files that were too young to get a stamp would make the next question write to the index.
    time.sleep(COARSE_TICK_NS / 1e9)
    run("index")
    command = [sys.executable, "-X", "importtime", COMMAND, "callers", "tax", "--json"]
    imported = set(
        re.findall(r"(?m)\| +(\w+)$", subprocess.run(command, capture_output=True, text=True).stderr)
    )
    assert "codegraph_cli" in imported
    assert not imported & {"mcp", "pydantic", "asyncio", "pandas", "networkx", "pygments", "tqdm", "sqlglot"}


@pytest.mark.parametrize(
    ("client", "read"),
    [
        ("claude-code", lambda text: {"command": shlex.split(text)[5], "args": shlex.split(text)[6:]}),
        ("claude-desktop", lambda text: json.loads(text)["mcpServers"]["codegraph"]),
        ("cursor", lambda text: json.loads(text)["mcpServers"]["codegraph"]),
        ("windsurf", lambda text: json.loads(text)["mcpServers"]["codegraph"]),
        ("vscode", lambda text: json.loads(text)["servers"]["codegraph"]),
        ("codex", lambda text: tomllib.loads(text)["mcp_servers"]["codegraph"]),
    ],
)
def test_setup_prints_a_configuration_and_edits_nothing(run, tmp_path, client, read):
    (root := tmp_path / 'it\'s "my" $repo 🙂').mkdir()
    server = read(run(["setup", client, "--repo", str(root)]).stdout)
    assert (server["command"], server["args"], list(root.iterdir())) == (f"{COMMAND}-mcp", [str(root)], [])


def test_a_command_is_quoted_for_the_platform(monkeypatch):
    words = ["C:\\Program Files\\mcp.exe", "C:\\R&D\\", "C:\\src", "--"]
    monkeypatch.setattr("sys.platform", "win32")
    assert shell_line(words) == r'"C:\Program Files\mcp.exe" "C:\R&D\\" C:\src --'
    monkeypatch.setattr("sys.platform", "darwin")
    assert shlex.split(shell_line(words)) == words


def test_the_shell_completes_commands_and_symbols(run):
    def complete(line):
        words = {"COMP_WORDS": f"codegraph {line}", "COMP_CWORD": str(len(line.split()))}
        return run([], env={"_CODEGRAPH_COMPLETE": "bash_complete", **words}).stdout.split()

    run("index")
    assert "_CODEGRAPH_COMPLETE=zsh_complete" in run("completion zsh").stdout
    assert complete("calle") == ["plain,callers", "plain,callees"]
    assert complete("callers Cart.s") == ["plain,Cart.save"]


def test_from_outside_a_path_may_be_the_shell_s_or_the_graph_s(run, shop, monkeypatch):
    monkeypatch.chdir(shop.parent)
    for path in (f"{shop.name}/shop/prices.py", "shop/prices.py"):
        assert "Outline of shop/prices.py: 4 of 4" in run(["outline", path, "--repo", shop.name]).stdout
    assert "api/shop/prices.py:4" in run(f"outline {shop.name}/shop --repo api={shop.name}").stdout
