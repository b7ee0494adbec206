"""Measures a warm `codegraph callers X --json`, freshness check included, against the parse floor.

    python tests/benchmarks/cli.py [--corpus django] [--symbol QuerySet.get_or_create] [--runs 9] [--cpu]

Exits with 1 if the median misses its target. The corpus is copied into a git repository, as users have it.
On a busy machine, `--cpu` counts processor time, git's included, in place of the clock.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import corpus
from speed import parse_floor

TARGET = 0.25


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--corpus", default="django", help="a Python corpus in corpora.tsv")
    parser.add_argument("--symbol", default="QuerySet.get_or_create")
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--cpu", action="store_true")
    options = parser.parse_args()
    clock = (lambda: sum(os.times()[:4])) if options.cpu else time.perf_counter

    def median(action, runs):
        seconds = []
        for _ in range(runs):
            start = clock()
            action()
            seconds.append(clock() - start)
        return statistics.median(seconds)

    with tempfile.TemporaryDirectory() as scratch:
        root = shutil.copytree(corpus.folder(options.corpus), Path(scratch, "repo"))
        environment = {**os.environ, "CODEGRAPH_HOME": str(Path(scratch, "home"))}

        def run(*command):
            subprocess.run(command, cwd=root, env=environment, stdout=subprocess.DEVNULL, check=True)

        run("git", "init", "-q")
        run("git", "add", ".")
        run(
            "git",
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "gc.auto=0",
            "commit",
            "-qm.",
        )
        codegraph = Path(sys.executable).with_name("codegraph")
        run(codegraph, "index")
        floor = median(lambda: parse_floor(root), 3)
        start_up = median(lambda: run(codegraph, "--version"), options.runs)
        question = median(lambda: run(codegraph, "callers", options.symbol, "--json"), options.runs)

    print(f"parse floor     {floor:.2f} s")
    print(f"start-up alone  {start_up:.2f} s")
    print(f"callers --json  {question:.2f} s, {question / floor:.2f} of the floor (target {TARGET})")
    return int(question > TARGET * floor)


if __name__ == "__main__":
    sys.exit(main())
