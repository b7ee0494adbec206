#!/usr/bin/env python3
"""Review real merged commits, and count those that `review` would have failed.

    false_alarms.py [--commits N] [--skip N] [--possible] [NAME...]

Each commit is on the main branch, changes source code, and is compared with its first parent. It is taken
to be sound, so every certain break counts as a false alarm.
"""

import argparse
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

from repositories import REPOSITORIES, git, working_copy

import codegraph

SOURCES = ["*.py", "*.go", "*.java", "*.js", "*.jsx", "*.ts", "*.tsx"]


def alarms(name: str, count: int, skip: int, show_possible: bool) -> list[set[str]]:
    """The kinds of certain break in each commit."""
    found = []
    with tempfile.TemporaryDirectory() as scratch:
        root = working_copy(name, Path(scratch))
        commits = git(root, "rev-list", "--first-parent", "HEAD", "--", *SOURCES).split()
        graph = None
        for commit in islice(commits, skip, skip + count):
            git(root, "checkout", "-qf", commit)
            graph = graph or codegraph.index(root, cache=False, workers=1)
            broken = graph.review("HEAD^").broken
            certain = [row for row in broken if row.confidence == "exact"]
            for row in (broken if show_possible else certain)[:5]:
                print(
                    f"  {name} {commit[:9]} {row.file}:{row.line} "
                    f"{row.confidence} {row.reason}: {row.detail}",
                    flush=True,
                )
            found.append({row.reason for row in certain})
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", default=list(REPOSITORIES))
    parser.add_argument("--commits", type=int, default=60)
    parser.add_argument("--skip", type=int, default=0, help="newest commits to pass over")
    parser.add_argument("--possible", action="store_true", help="also print the possible breaks")
    options = parser.parse_args()
    every = []
    for name in options.names:
        every += (found := alarms(name, options.commits, options.skip, options.possible))
        print(f"{name}: {sum(map(bool, found))} of {len(found)} commits fail", flush=True)
    kinds = dict(Counter(kind for each in every for kind in each))
    print(f"all: {sum(map(bool, every))} of {len(every)} commits fail. By kind: {kinds}")


if __name__ == "__main__":
    main()
