#!/usr/bin/env python3
"""Time every question on a corpus, django by default, and fail if one is over its budget.

    questions.py [CORPUS]

Questions about one symbol are asked of a seeded sample of production functions, and of the symbol that
most others use. `review` runs on a git copy of the corpus in which one of the sample is renamed.
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import corpus

import codegraph

ONE_SYMBOL_SECONDS = 1
WHOLE_REPOSITORY_SECONDS = 5
SAMPLE = 20

ABOUT_A_SYMBOL = ["callers", "callees", "references", "subtypes", "call_tree", "impact", "tests", "explain"]
ABOUT_A_FILE = ["imports", "importers", "skeleton", "dependencies", "dependents"]
ABOUT_THE_REPOSITORY = ["overview", "unused", "untested", "dependencies", "cycles", "coupling", "hotspots"]
ABOUT_THE_APPLICATION = ["routes", "entry_points", "effects", "errors", "flows"]

Clock = Callable[[], float]


def main() -> int:
    name = sys.argv[1] if len(sys.argv) > 1 else "django"
    with tempfile.TemporaryDirectory() as scratch:
        root = committed_copy(corpus.folder(name), Path(scratch, "repo"))
        graph = codegraph.index(root, cache=Path(scratch, "cache"))
        subjects = choose_subjects(graph)
        print(f"{'seconds':24}{'median':>8}{'worst':>8}")
        fits = time_questions(graph, subjects, time.perf_counter)
        rename(root, subjects[0])
        fits.append(report("review", [graph.review], WHOLE_REPOSITORY_SECONDS, time.perf_counter))
    return not all(fits)


def committed_copy(source: Path, root: Path) -> Path:
    shutil.copytree(source, root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    for command in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Corpus"]):
        subprocess.run(["git", *command], cwd=root, check=True, capture_output=True)
    return root


def choose_subjects(graph: codegraph.Graph) -> list[codegraph.Symbol]:
    functions = [symbol for symbol in graph.symbols(kind=["function", "method"]) if not symbol.is_test]
    return [*random.Random(0).sample(functions, SAMPLE), graph.hotspots("fan_in")[0].symbol]


def time_questions(graph: codegraph.Graph, subjects: list[codegraph.Symbol], clock: Clock) -> list[bool]:
    asked = {name: [partial(getattr(graph, name), s) for s in subjects] for name in ABOUT_A_SYMBOL}
    asked |= {name: [partial(getattr(graph, name), s.file) for s in subjects] for name in ABOUT_A_FILE}
    asked["search"] = [partial(graph.search, symbol.name) for symbol in subjects]
    asked["path"] = [partial(graph.path, symbol, subjects[-1]) for symbol in subjects]
    routes = random.Random(0).sample(list(graph.routes()), min(SAMPLE, len(graph.routes())))
    asked |= {"endpoint": [partial(graph.endpoint, route) for route in routes]} if routes else {}
    whole = {f"{name} (all)": [getattr(graph, name)] for name in ABOUT_THE_REPOSITORY + ABOUT_THE_APPLICATION}
    whole["check (all)"] = [
        partial(graph.check, {"no_cycles": True, "max_complexity": 10, "max_fan_out": 20})
    ]
    return [
        *(report(name, calls, ONE_SYMBOL_SECONDS, clock) for name, calls in asked.items()),
        *(report(name, calls, WHOLE_REPOSITORY_SECONDS, clock) for name, calls in whole.items()),
    ]


def rename(root: Path, symbol: codegraph.Symbol) -> None:
    lines = (root / symbol.file).read_bytes().split(b"\n")
    name = symbol.name.encode()
    lines[symbol.line - 1] = lines[symbol.line - 1].replace(name, name + b"Renamed", 1)
    (root / symbol.file).write_bytes(b"\n".join(lines))


def report(name: str, calls: list[Callable[[], object]], budget: float, clock: Clock) -> bool:
    times = []
    for call in calls:
        start = clock()
        call()
        times.append(clock() - start)
    fits = max(times) <= budget
    print(f"{name:24}{median(times):8.3f}{max(times):8.3f}{'' if fits else f'  over {budget} s'}", flush=True)
    return fits


if __name__ == "__main__":
    sys.exit(main())
