"""The server, over real stdio."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from mcp import Client, StdioServerParameters

from codegraph.tools import QUESTIONS

SCRIPTS = Path(sys.executable).parent
PROJECT = Path(__file__).parents[2]

SLOW_PLUGIN = """
import pathlib, time
from codegraph.plugin import hookimpl
from codegraph_python.language import Python

class Slow(Python):
    name, extensions = "slow", (".slow",)

    def extract(self, *arguments):
        pathlib.Path(__file__).with_name("started").touch()
        while not pathlib.Path(__file__).with_name("go").exists():
            time.sleep(0.02)
        return super().extract(*arguments)

@hookimpl
def register_languages(register):
    register(Slow())
"""


def server(command, *args, cwd=None, **env):
    env = {"CODEGRAPH_HOME": os.environ["CODEGRAPH_HOME"], **env}
    return StdioServerParameters(command=str(SCRIPTS / command), args=list(map(str, args)), cwd=cwd, env=env)


async def text_of(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.structured_content is None and not result.is_error
    (content,) = result.content
    return content.text


def documented_server(root):
    """From the README's configuration."""
    text = (PROJECT / "README.md").read_text(encoding="utf-8")
    snippet = re.search(r'```json\n(\{\s*"mcpServers".*?)```', text, re.DOTALL)[1]
    entry = json.loads(snippet)["mcpServers"]["codegraph"]
    return server(entry["command"], *(str(root) if "/path/to" in each else each for each in entry["args"]))


@pytest.fixture
def slow(tmp_path, write):
    """A repository whose index is not ready until the file `go` appears beside the plugin."""
    files = {
        "plugin/slow_language.py": SLOW_PLUGIN,
        "plugin/slow-1.dist-info/METADATA": "Name: slow\nVersion: 1\n",
        "plugin/slow-1.dist-info/entry_points.txt": "[codegraph]\nslow = slow_language\n",
        "repo/a.slow": f"# {tmp_path}\n",
        "repo/b.py": "def f(): ...\n",
    }
    write(tmp_path, files)
    return tmp_path / "repo", tmp_path / "plugin"


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_documented_configuration(own_shop, write, mode):
    async def session():
        async with Client(documented_server(own_shop), mode=mode) as client:
            listing = await client.list_tools()
            tools = {tool.name: tool for tool in listing.tools}
            assert len(tools) <= 7
            assert len(json.dumps(listing.model_dump(by_alias=True, exclude_none=True))) <= 6000
            assert tools["get_symbol"].meta == {"anthropic/alwaysLoad": True}
            assert [name for name, tool in tools.items() if not tool.annotations.read_only_hint] == [
                "annotate"
            ]

            names = ["tax", "total", "checkout", "Cart.save"] * 2
            texts = await asyncio.gather(*(text_of(client, "get_symbol", name=name) for name in names))
            assert [re.search(r"(\S+): \d+ of \d+ lines", text)[1] for text in texts] == names

            write(own_shop, {"new.py": "from shop.prices import tax\ntax(1)\n"})
            assert "new.py:2" in await text_of(client, "trace", name="tax")
            assert "shop/cart.py::Cart.save" in await text_of(client, "trace", name="save")
            assert "Nothing matches" in await text_of(client, "trace", name="taxx")
            assert (await client.call_tool("overview", {"directory": str(own_shop.parent)})).is_error

    asyncio.run(session())


def test_all_tools_as_json_from_the_working_folder(shop):
    async def session():
        async with Client(server("codegraph", "mcp", "--tools", "all", "--json", cwd=shop)) as client:
            assert [tool.name for tool in (await client.list_tools()).tools] == list(QUESTIONS)
            assert json.loads(await text_of(client, "callers", name="tax"))["total"] == 2

    asyncio.run(session())


def test_the_handshake_does_not_wait_for_the_index_and_a_call_shows_progress(slow):
    root, plugin = slow

    async def progress(done, total, message):
        assert "Indexing" in message
        (plugin / "go").touch()

    async def session():
        async with Client(server("codegraph-mcp", root, PYTHONPATH=str(plugin))) as client:
            assert (await client.list_tools()).tools
            result = await client.call_tool("list_symbols", {"query": "f"}, progress_callback=progress)
            assert "b.py:1" in result.content[0].text

    asyncio.run(session())
    assert (plugin / "go").exists()


def test_the_server_and_its_workers_end_when_stdin_closes_during_a_call(slow):
    root, plugin = slow
    hello = {
        "protocolVersion": "2025-11-25",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "overview", "_meta": {"progressToken": 1}}},
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = {**os.environ, "PYTHONPATH": str(plugin)}
    with subprocess.Popen([SCRIPTS / "codegraph-mcp", root], env=env, **pipes) as process:
        print(
            *(json.dumps({"jsonrpc": "2.0", **each}) for each in messages),
            sep="\n",
            file=process.stdin,
            flush=True,
        )
        lines = [process.stdout.readline(), process.stdout.readline()]
        while not (plugin / "started").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.05)
        workers = psutil.Process(process.pid).children(recursive=True)
        lines += process.communicate(timeout=20)[0].splitlines()
    assert process.returncode == 0
    assert {json.loads(line)["jsonrpc"] for line in lines} == {"2.0"}
    assert workers
    (plugin / "go").touch()
    deadline = time.monotonic() + 10
    while any(map(is_working, workers)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not any(map(is_working, workers))


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
