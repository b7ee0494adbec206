"""Measures what users wait for besides a cold build, as multiples of the parse floor of the same run.

    python tests/benchmarks/waits.py [--corpus django] [--core Model.save] [--only worktree pack ...]

Exits with 1 if a figure misses its target. Run it on an idle machine. Each start is timed in a new process,
imports included. Each question is the first of its process, and is timed from an open index.
"""

import argparse
import asyncio
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import corpus
from speed import Report, parse_floor, timed

NEARBY_EDITS = 10
ROWS = ("worktree", "pack", "server", "questions")

FIRST_PAGE = """
import sys, time, codegraph
from codegraph.tools import Toolbox
toolbox = Toolbox(codegraph.index(sys.argv[1]), tools="all")
start = time.perf_counter()
answer = toolbox.call(sys.argv[2], dict(zip(["name"], sys.argv[3:])))
assert answer.status == "ok", answer.text
print(time.perf_counter() - start)
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--corpus", default="django", help="a Python corpus in corpora.tsv")
    parser.add_argument("--core", default="Model.save", help="a symbol that most of the corpus depends on")
    parser.add_argument("--only", nargs="+", choices=ROWS, default=ROWS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        root = shutil.copytree(corpus.folder(options.corpus), scratch / "one")
        report = Report(min(parse_floor(root) for _ in range(3)))
        use_home(scratch / "home")
        python("import codegraph, sys; codegraph.index(sys.argv[1])", root)
        if "questions" in options.only:
            for tool, target in (("overview", 0.3), ("tests", 0.15), ("impact", 0.15)):
                seconds = python(FIRST_PAGE, root, tool, *[options.core] * (tool != "overview"))
                report.time(f"{tool}, first page", float(seconds), target)
        if "worktree" in options.only:
            second = shutil.copytree(root, scratch / "two")
            report.time("first index of a second checkout", timed(command, second, "index"), 1)
        if "pack" in options.only:
            measure_pack(root, scratch, report)
        if "server" in options.only:
            use_home(scratch / "server")
            seconds = asyncio.run(first_source(root, options.core))
            report.time("first source from a server that starts cold", seconds, 3.5)
    return int(report.missed)


def measure_pack(root, scratch, report):
    pack = scratch / "index.pack"
    report.time("pack", timed(command, root, "pack", pack))
    report.row("size of the pack", pack.stat().st_size / 1e6, "MB")
    nearby = shutil.copytree(root, scratch / "nearby")
    for number, path in enumerate(random.Random(0).sample(sorted(nearby.rglob("*.py")), NEARBY_EDITS)):
        with path.open("a") as file:
            file.write(f"\n\ndef added_{number}(value):\n    return repr(value)\n")
    use_home(scratch / "fresh")
    seconds = timed(command, nearby, "index", "--from", pack)
    report.time(f"index from a pack, {NEARBY_EDITS} files edited", seconds, 1.5)


async def first_source(root, name):
    """From the start of the server's process to the answer."""
    from mcp import Client, StdioServerParameters

    arguments = ["-m", "codegraph_mcp", str(root), "--tools", "all", "--patience", "600"]
    start = time.perf_counter()
    async with Client(
        StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    ) as client:
        result = await client.call_tool("source", {"name": name})
        assert not result.is_error, result
        return time.perf_counter() - start


def use_home(folder):
    os.environ["CODEGRAPH_HOME"] = str(folder)


def python(code, *arguments):
    return subprocess.check_output([sys.executable, "-c", code, *arguments])


def command(root, *arguments):
    subprocess.check_output([sys.executable, "-m", "codegraph_cli", "--repo", root, *arguments])


if __name__ == "__main__":
    sys.exit(main())
