"""`codegraph explore` and the MCP tool, as real processes."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from mcp import Client, StdioServerParameters

SCRIPTS = Path(sys.executable).parent


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def command(root, *options):
    return [SCRIPTS / "codegraph", "--repo", root, "explore", *options]


def address_in(text):
    return re.search(r"http://127\.0\.0\.1:\d+/\?token=[\w-]+", text)[0]


def is_served(url):
    with build_opener(ProxyHandler({})).open(url) as response:
        return b'<div id="app">' in response.read()


def test_the_command_serves_until_it_is_interrupted(root):
    # A shell's background job ignores interrupts, and its children would too.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(command(root), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    signal.signal(signal.SIGINT, previous)
    try:
        assert is_served(address_in(next(line for line in process.stdout if "http" in line)))
    finally:
        process.send_signal(signal.SIGINT)
        _, complaints = process.communicate(timeout=30)
    # An interrupt that comes while the address is still being printed gives the shell's usual code.
    assert (process.returncode, complaints) in [(0, ""), (130, "")]


def test_the_command_names_a_busy_port(root, busy_port):
    done = subprocess.run(command(root, "--port", str(busy_port)), capture_output=True, text=True, timeout=60)
    assert done.returncode and "cannot start" in done.stderr and "another port" in done.stderr
    assert "doctor" not in done.stderr and "Traceback" not in done.stderr


def test_another_shell_reports_and_stops_it(root):
    def answer(action):
        return subprocess.check_output(command(root, "--action", action), text=True, timeout=60)

    for is_killed in (False, True):
        with subprocess.Popen(command(root), stdout=subprocess.PIPE, text=True) as process:
            try:
                url = address_in(next(line for line in process.stdout if "http" in line))
                if not is_killed:
                    assert address_in(answer("status")) == url
                    assert "stopped" in answer("stop")
                    assert process.wait(60) == 0
            finally:
                process.kill()
        assert "stopped" in answer("status")


def test_the_command_saves_one_file(root, write):
    folder = write({}, "out")
    subprocess.run(command(root, "--save", "graph.html"), cwd=folder, check=True, timeout=60)
    (saved,) = folder.iterdir()
    assert saved.name == "graph.html" and '<div id="app">' in saved.read_text()


def test_the_mcp_tool_starts_reports_and_stops_it_after_a_busy_port(root, busy_port):
    async def talk():
        arguments = [str(root), "--tools", "all"]
        server = StdioServerParameters(
            command=str(SCRIPTS / "codegraph-mcp"), args=arguments, env={**os.environ}
        )
        async with Client(server) as client:

            async def explore(**arguments):
                return (await client.call_tool("explore", arguments)).content[0].text

            assert "cannot start" in await explore(port=busy_port)
            url = address_in(await explore())
            assert is_served(url)
            assert address_in(await explore(action="status")) == url
            assert "stopped" in await explore(action="stop")
            assert address_in(await explore()) != url

    asyncio.run(talk())
