"""Measures speed and memory on a corpus, as multiples of the time it takes just to parse it.

    python tests/benchmarks/speed.py [--corpus django] [--runs 3] [--copies 10] [--frameworks]
                                     [--against PYTHON]

Exits with 1 if a figure misses its target. Run it on an idle machine. It works on a copy of the corpus,
and each cold build runs in a new process with an empty cache.
"""

import argparse
import json
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.metadata import entry_points
from itertools import pairwise
from pathlib import Path

import corpus

SAMPLES = 200
EDITS = 30
STAGES = ("extract", "resolve", "link")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--corpus", default="django", help="a Python corpus in corpora.tsv")
    parser.add_argument("--runs", type=int, default=3, help="cold builds to take the median of")
    parser.add_argument("--copies", type=int, default=0, help="also index this many copies as a monorepo")
    parser.add_argument("--frameworks", action="store_true", help="also measure what framework rules cost")
    parser.add_argument("--against", help="the Python of another install, whose cold builds take turns")
    parser.add_argument("--cold", nargs="+", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.cold:
        return print(json.dumps(build_here(*options.cold)))

    with tempfile.TemporaryDirectory() as scratch:
        source, root, cache = corpus.folder(options.corpus), Path(scratch, "one"), Path(scratch, "cache")
        shutil.copytree(source, root)
        runs, others = [], []
        for _ in range(options.runs):
            others += [build(root, cache, python=options.against)] if options.against else []
            runs.append({"floor": parse_floor(root), **build(root, cache)})
        cold = {name: statistics.median(run[name] for run in runs) for name in runs[0]}
        report = Report(cold["floor"])
        report.time("cold index", cold["seconds"], 5.5)
        report.time("cold index, processor time of all processes", cold["cpu"])
        for stage in STAGES:
            report.row(f"share of the time, {stage}", 100 * cold[stage] / cold["seconds"], "%")
        report.row(
            "share of the time in which no worker works", 100 * cold["alone"] / cold["seconds"], "%", 6.5
        )
        report.row("processor time of the main process", 100 * cold["main cpu"] / cold["cpu"], "% of all")
        for name, target in (("seconds", 1), ("cpu", None)) if others else ():
            ratio = cold[name] / statistics.median(run[name] for run in others)
            report.row(f"cold index against the other install, {name}", ratio, "times", target)
        report.row("peak memory of the main process", cold["memory"], "MB", 600)
        report.row("peak memory of a worker", cold["worker memory"], "MB")
        report.row("index on disk", sum(path.stat().st_size for path in cache.rglob("*.index")) / 1e6, "MB")
        measure_warm(root, cache, report)
        if options.frameworks:
            shares = [
                build(root, cache)["seconds"] / build(root, cache, "bare")["seconds"] - 1
                for _ in range(options.runs)
            ]
            report.row("cold index, time added by frameworks", 100 * statistics.median(shares), "%", 10)
        if options.copies:
            many = Path(scratch, "many")
            for number in range(options.copies):
                shutil.copytree(source, many / f"copy{number}")
            large = build(many, cache)
            for name in ("seconds", "memory", "worker memory"):
                ratio = large[name] / cold[name]
                report.row(f"{options.copies} copies, {name}", ratio, "times one", 1.2 * options.copies)
    return int(report.missed)


def measure_warm(root, cache, report):
    import codegraph

    graph = codegraph.index(root, cache=cache)
    chance = random.Random(0)
    report.time("refresh, nothing changed", statistics.median(timed(graph.refresh) for _ in range(9)), 0.1)
    reopen = [sys.executable, "-c", f"import codegraph; codegraph.index({str(root)!r}, cache={str(cache)!r})"]
    report.time(
        "new process, nothing changed",
        statistics.median(timed(subprocess.check_call, reopen) for _ in range(5)),
    )

    functions = [each for each in graph.symbols(language="python") if each.kind in ("function", "method")]
    edits = []
    for number, file in enumerate(chance.sample(sorted({each.file for each in functions}), EDITS)):
        with (root / file).open("a") as text:
            text.write(f"\n\ndef added_{number}(value):\n    return repr(value)\n")
        edits.append(timed(graph.refresh, [file]))
    report.time("refresh(paths) after a one-file edit, median", statistics.median(edits), 0.02)
    report.time(f"the same, slowest of {EDITS}", max(edits))

    first, *later = [
        timed(graph.with_edits, {file: f"{(root / file).read_text()}\nx = {number}\n"}) for number in range(6)
    ]
    report.time("with_edits, the first", first)
    report.time("with_edits, median of later ones", statistics.median(later))

    called = sorted({edge.target for edge in graph.edges(kind="calls")})
    sample = chance.sample(called, min(SAMPLES, len(called)))
    for depth, target in ((1, 1), (5, 20)):
        seconds = statistics.median(timed(graph.callers, id, depth=depth) for id in sample)
        report.row(f"callers to depth {depth}, median over called symbols", 1000 * seconds, "ms", target)


def parse_floor(root):
    """Seconds that one thread needs only to read and parse the Python files."""
    import tree_sitter
    import tree_sitter_python

    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_python.language()))
    start = time.perf_counter()
    for path in root.rglob("*.py"):
        parser.parse(path.read_bytes())
    return time.perf_counter() - start


def build(root, cache, *flags, python=sys.executable):
    shutil.rmtree(cache, ignore_errors=True)
    return json.loads(subprocess.check_output([python, __file__, "--cold", root, cache, *flags]))


def build_here(root, cache, bare=False, **options):
    start = time.perf_counter()
    import codegraph

    for entry in entry_points(group="codegraph") if bare else ():
        vars(entry.load()).pop("register_frameworks", None)
    moments, busy = [], []

    def note(stage, done, total):
        if not moments:
            watch_workers(busy)
        moments.append((stage, time.perf_counter()))

    codegraph.index(root, cache=cache, progress=note, **options)
    seconds = time.perf_counter() - start
    ends = [moments[0][1], *dict(moments).values()]
    stages = {stage: end - before for stage, (before, end) in zip(STAGES, pairwise(ends), strict=False)}
    own, workers = resource.getrusage(resource.RUSAGE_SELF), resource.getrusage(resource.RUSAGE_CHILDREN)
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return {
        **stages,
        "seconds": seconds,
        "alone": seconds - covered(busy),
        "main cpu": own.ru_utime + own.ru_stime,
        "cpu": sum(usage.ru_utime + usage.ru_stime for usage in (own, workers)),
        "memory": own.ru_maxrss / unit,
        "worker memory": workers.ru_maxrss / unit,
    }


def watch_workers(busy):
    """Note when each batch starts and ends. An older install has no such module, and is only timed."""
    pool = sys.modules.get("codegraph.indexing.workers.pool")
    if pool:
        run = pool.Workers.run

        def timed_run(*arguments):
            start, results = time.perf_counter(), run(*arguments)
            busy.append((start, time.perf_counter()))
            return results

        pool.Workers.run = timed_run


def covered(intervals):
    """The length of their union."""
    total = reached = 0
    for start, end in sorted(intervals):
        total += max(0, end - max(start, reached))
        reached = max(reached, end)
    return total


def timed(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


class Report:
    """Prints each figure with its target, and remembers whether any missed."""

    def __init__(self, floor):
        self.floor, self.missed = floor, False
        self.row("parse floor", floor, "s")

    def time(self, name, seconds, target=None):
        self.row(f"{name} ({seconds:.3f} s)", seconds / self.floor, "floors", target)

    def row(self, name, value, unit, target=None):
        verdict = "" if target is None else f"target {target:g}" + (": MISSED" if value > target else "")
        self.missed |= "MISSED" in verdict
        print(f"{name:60} {value:9.3f} {unit:10} {verdict}".rstrip(), flush=True)


if __name__ == "__main__":
    sys.exit(main())
