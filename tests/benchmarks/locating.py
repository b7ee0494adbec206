#!/usr/bin/env python3
"""Score `locate`: from a commit's subject, find the functions that the commit went on to change.

    locating.py [CORPUS...] [--show] [--min SHARE]
    locating.py django --time

docs/accuracy.md gives the method. `--time` asks a corpus the subjects of all the tasks.
"""

import argparse
import gzip
import json
import statistics
import sys
import time
from pathlib import Path

import corpus

import codegraph

TASKS = Path(__file__).parent / "tasks"
NAMES = sorted(path.name.removesuffix(".jsonl.gz") for path in TASKS.iterdir())
MISSED = 11


def tasks(name):
    with gzip.open(TASKS / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def rank(graph, task):
    found = enumerate((hit.symbol for hit in graph.locate(task["task"], limit=10)), 1)
    right = (n for n, s in found if s.kind in ("function", "method") and [s.file, s.line] in task["changed"])
    return next(right, MISSED)


def report(name, ranks):
    in_ten = 1 - ranks.count(MISSED) / len(ranks)
    print(f"{name:12} first {ranks.count(1) / len(ranks):.2f}  in ten {in_ten:.3f}  of {len(ranks)} tasks")
    return in_ten


def timed(graph):
    seconds = []
    for task in (task for name in NAMES for task in tasks(name)[:25]):
        start = time.perf_counter()
        graph.locate(task["task"])
        seconds.append(time.perf_counter() - start)
    print(f"first search {seconds[0]:.1f} s, median {1000 * statistics.median(seconds):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="*", default=NAMES)
    parser.add_argument("--show", action="store_true", help="list the tasks that were missed")
    parser.add_argument("--time", action="store_true")
    parser.add_argument("--min", type=float, default=0)
    args = parser.parse_args()
    every = []
    for name in args.corpora:
        graph = codegraph.index(corpus.folder(name), cache=False)
        if args.time:
            timed(graph)
            continue
        ranked = [(rank(graph, task), task) for task in tasks(name)]
        for task in (task for n, task in ranked if args.show and n == MISSED):
            print(task["task"], "->", *(f"{file}:{line}" for file, line in task["changed"]))
        every += (ranks := [n for n, _ in ranked])
        report(name, ranks)
    return bool(every) and report("all", every) < args.min


if __name__ == "__main__":
    sys.exit(main())
