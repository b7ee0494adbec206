"""Measures what users wait for besides a cold build, as multiples of the parse floor of the same run.

    python tests/benchmarks/waits.py [--corpus django] [--core Model.save] [--runs 5] [--only pack ...]

Exits with 1 if a figure misses its target. Run it on an idle machine. Each start is timed in a new process,
imports included. Each question is the first of its process, and is timed from an open index.
The floor is taken again before every run, since a shared machine's speed drifts. A figure is the median run.
"""

import argparse
import asyncio
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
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
    parser.add_argument("--file", default="django/db/models/base.py", help="a file to outline")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=ROWS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        root = shutil.copytree(corpus.folder(options.corpus), scratch / "one")
        report = Report(parse_floor(root))
        use_home(scratch / "home")
        python("import codegraph, sys; codegraph.index(sys.argv[1])", root)
        for name, measure, target in waits(root, scratch, options):
            runs = [(parse_floor(root), float(measure())) for _ in range(options.runs)]
            seconds = statistics.median(seconds for _, seconds in runs)
            floors = statistics.median(seconds / floor for floor, seconds in runs)
            report.row(f"{name} ({seconds:.2f} s)", floors, "floors", target)
        if "pack" in options.only:
            report.row("size of the pack", (scratch / "index.pack").stat().st_size / 1e6, "MB")
    return int(report.missed)


def waits(root, scratch, options):
    """The name of each wait, a function that gives its seconds, and its target."""
    if "questions" in options.only:
        for tool, target in (("overview", 0.3), ("tests", 0.15), ("impact", 0.15)):
            subject = [options.core] * (tool != "overview")
            yield f"{tool}, first page", partial(python, FIRST_PAGE, root, tool, *subject), target
    if "worktree" in options.only:
        yield "first index of a second checkout", partial(second_checkout, root, scratch), 1
    if "pack" in options.only:
        pack, nearby = scratch / "index.pack", edited_copy(root, scratch / "nearby")
        yield "pack", partial(timed, command, root, "pack", pack), None
        yield (
            f"index from a pack, {NEARBY_EDITS} files edited",
            partial(from_pack, nearby, pack, scratch),
            1.5,
        )
    if "server" in options.only:
        calls = {
            "source": {"name": options.core},
            "outline": {"path": options.file},
            "search": {"query": options.core.rpartition(".")[2]},
        }
        for tool, arguments in calls.items():
            yield (
                f"first {tool} from a cold server",
                partial(cold_server, root, scratch, tool, arguments),
                3.5,
            )


def second_checkout(root, scratch):
    return timed(command, shutil.copytree(root, Path(tempfile.mkdtemp(dir=scratch), "two")), "index")


def edited_copy(root, folder):
    shutil.copytree(root, folder)
    for number, path in enumerate(random.Random(0).sample(sorted(folder.rglob("*.py")), NEARBY_EDITS)):
        with path.open("a") as file:
            file.write(f"\n\ndef added_{number}(value):\n    return repr(value)\n")
    return folder


def from_pack(root, pack, scratch):
    use_home(scratch / "fresh")
    return timed(command, root, "index", "--from", pack)


def cold_server(root, scratch, tool, arguments):
    """From the start of the server's process to the answer."""
    from mcp import Client, StdioServerParameters

    async def ask():
        server = ["-m", "codegraph_mcp", str(root), "--tools", "all", "--patience", "600"]
        start = time.perf_counter()
        async with Client(
            StdioServerParameters(command=sys.executable, args=server, env=dict(os.environ))
        ) as client:
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result
            return time.perf_counter() - start

    use_home(scratch / "fresh")
    return asyncio.run(ask())


def use_home(folder):
    """Start from an empty cache."""
    shutil.rmtree(folder, ignore_errors=True)
    os.environ["CODEGRAPH_HOME"] = str(folder)


def python(code, *arguments):
    return subprocess.check_output([sys.executable, "-c", code, *arguments])


def command(root, *arguments):
    subprocess.check_output([sys.executable, "-m", "codegraph_cli", "--repo", root, *arguments])


if __name__ == "__main__":
    sys.exit(main())
