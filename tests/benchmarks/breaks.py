#!/usr/bin/env python3
"""Make seeded breaks in real projects, and count how many of those that an oracle rejects `review` fails.

    breaks.py [--seed N] [--each N] [--show] [PROJECT...]

The oracles are go vet, javac, tsc, pyright and FastAPI's route table. The first four and uv must be on the
PATH, and the route table needs Python 3.14. Verdicts are cached with the corpora. An edit is rejected if it
adds an error outside the declaration that it changes, and caught if the review has a certain break.
"""

import argparse
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

import corpus
from mutations import CODE, ROUTES, Mutation, Mutator, mutations
from repositories import git, working_copy

import codegraph

Error = tuple[str, int, str]
_ERROR = re.compile(
    r"^\s*(?:vet: )?(?:\./)?([^\s:(]+\.\w+)[:(](\d+)(?:[:,]\d+\)?)?(?::| -) (?!warning)(.*)", re.MULTILINE
)
_ROUTE_TABLE = """
from app.main import app
for path, item in app.openapi()["paths"].items():
    for method, operation in item.items():
        print(method, path, "security" in operation)
"""


def compiler(*command: str) -> Callable[[Path], set[Error]]:
    def errors(root: Path) -> set[Error]:
        files = [str(path.relative_to(root)) for glob in command if "*" in glob for path in root.glob(glob)]
        done = subprocess.run(
            [*(w for w in command if "*" not in w), *files], cwd=root, capture_output=True, text=True
        )
        if done.returncode < 0:
            raise RuntimeError(f"{command[0]} was ended by signal {-done.returncode}")
        output = (done.stdout + done.stderr).replace(f"{root}/", "")
        return {(file, int(line), message) for file, line, message in _ERROR.findall(output)}

    return errors


def route_table(root: Path) -> set[Error]:
    """The calls of the generated client that the running application does not serve, and its open routes."""
    # The application refuses to start without the folder of its built pages.
    (root / "backend/app/frontend").mkdir(exist_ok=True)
    command = ["uv", "run", "-q", "--frozen", "--no-dev", "python", "-c", _ROUTE_TABLE]
    rows = subprocess.run(command, cwd=root / "backend", capture_output=True, text=True, check=True).stdout
    table = {
        (method, path): is_guarded == "True" for method, path, is_guarded in map(str.split, rows.splitlines())
    }
    client = (root / "frontend/src/client/sdk.gen.ts").read_text()
    calls = re.findall(r"""\.(get|post|put|patch|delete)<.*?url: ['"]([^'"]+)""", client, re.DOTALL)
    assert calls
    return {("client", 0, f"{call}") for call in calls if call not in table} | {
        ("open", 0, f"{call}") for call in calls if table.get(call) is False
    }


class Project(NamedTuple):
    repository: str
    folder: str
    oracle: Callable[[Path], set[Error]]
    kinds: dict[str, Mutator] = CODE
    exclude: tuple[str, ...] = ()
    """What the oracle does not check."""


_JAVAC = (
    "javac",
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:+UseSerialGC",
    "-proc:none",
    "-XDshould-stop.ifError=FLOW",
    "-XDshould-stop.ifNoError=FLOW",
    "-Xmaxerrs",
    "99999",
)
_TSC = ("tsc", "--noEmit", "--strict", "--skipLibCheck", "--target", "es2022", "--moduleResolution", "node")
PROJECTS = {
    "flask": Project(
        "flask",
        "src",
        compiler("pyright", "--pythonpath", sys.executable, "src", "tests"),
        exclude=("examples", "docs"),
    ),
    "chi": Project("chi", ".", compiler("go", "vet", "-printf", "./..."), exclude=("_examples",)),
    "jsoup": Project(
        "jsoup",
        "src/main/java",
        compiler(*_JAVAC, "src/main/java/**/*.java"),
        exclude=("src/test", "src/main/java11"),
    ),
    "rxjs": Project("", "internal", compiler(*_TSC, "**/*.ts")),
    "react": Project("fullstack", "frontend/src/components", compiler("tsc", "--noEmit", "-p", "frontend")),
    "routes": Project("fullstack", "backend/app/api", route_table, ROUTES),
}


def prepared(name: str, scratch: Path) -> Path:
    if repository := PROJECTS[name].repository:
        root = working_copy(repository, scratch)
        if name == "react":
            subprocess.run(
                ["npm", "install", "--ignore-scripts", "--silent", "--no-package-lock"], cwd=root, check=True
            )
        return root
    root = shutil.copytree(corpus.folder(name), scratch / name)
    for command in ("init -q", "add -A", "commit -qm Start"):
        git(root, *command.split())
    return root


def chosen(graph: codegraph.Graph, project: Project, mutate: Mutator, seed: str) -> Iterator[Mutation]:
    """In a seeded order. A name that is spelled only once has no user to break."""
    texts = {module.file: str(graph.source(module)) for module in graph.symbols("module")}
    words = Counter(word for text in texts.values() for word in re.findall(r"\w+", text))
    symbols = [s for s in graph.symbols(file=project.folder) if s.parent and not s.is_test]
    for symbol in sorted(symbols, key=lambda s: hashlib.sha256(f"{seed} {s.id}".encode()).digest()):
        if words[symbol.name] > 1 or project.kinds is ROUTES:
            yield from mutations(symbol, texts[symbol.file].split("\n"), mutate)


@contextmanager
def applied(root: Path, mutation: Mutation) -> Iterator[None]:
    original = (file := root / mutation.file).read_bytes()
    lines = original.split(b"\n")
    lines[mutation.line - 1] = mutation.text.encode()
    file.write_bytes(b"\n".join(lines))
    try:
        yield
    finally:
        file.write_bytes(original)


def measure(name: str, options: argparse.Namespace) -> Counter[tuple[str, str]]:
    """By kind, the edits that were `caught`, `missed`, `accepted` by both, or failed by us alone: `wrong`."""
    project, counts, kept = PROJECTS[name], Counter[tuple[str, str]](), corpus.CACHE / f"verdicts-{name}.json"
    verdicts = json.loads(kept.read_text()) if kept.exists() else {}
    with tempfile.TemporaryDirectory() as scratch:
        root = prepared(name, Path(scratch).resolve())
        graph, usual = (
            codegraph.index(root, cache=False, workers=1, exclude=project.exclude),
            cache(lambda: project.oracle(root)),
        )
        for kind, mutate in project.kinds.items():
            graph.refresh()
            for mutation in list(chosen(graph, project, mutate, f"{options.seed} {kind}"))[: options.each]:
                old = (
                    set()
                    if (key := repr(mutation)) in verdicts
                    else {error[:2] if error[1] else error for error in usual()}
                )
                with applied(root, mutation):
                    if key not in verdicts:
                        verdicts[key] = sorted(e for e in project.oracle(root) if not old & {e, e[:2]})
                        kept.write_text(json.dumps(verdicts))
                    certain = [row for row in graph.review().broken if row.confidence == "exact"]
                own = range(mutation.first, mutation.last + 1)
                errors = [e for e in verdicts[key] if e[0] != mutation.file or e[1] not in own]
                is_wrong = certain and not verdicts[key]
                outcome = (
                    ("caught" if certain else "missed") if errors else "wrong" if is_wrong else "accepted"
                )
                counts[kind, outcome] += 1
                if options.show and outcome in ("missed", "wrong"):
                    print(f"  {outcome} {kind}: {mutation.file}:{mutation.line} {mutation.text.strip()}")
                    print(f"    {errors[0] if errors else certain[0]}", flush=True)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", default=list(PROJECTS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=5, help="edits of each kind in each project")
    parser.add_argument(
        "--show", action="store_true", help="print the edits that were missed or wrongly failed"
    )
    options = parser.parse_args()
    results = {name: measure(name, options) for name in options.names}

    def cell(counts: Counter[tuple[str, str]], kinds: list[str]) -> str:
        caught, missed = (sum(counts[kind, outcome] for kind in kinds) for outcome in ("caught", "missed"))
        return f"{caught} / {caught + missed}" if caught + missed else ""

    total, kinds = sum(results.values(), Counter()), [*CODE, *ROUTES]
    print("| Break |", " | ".join(results), "| All |")
    for title, group in [*((kind, [kind]) for kind in kinds), ("All", kinds)]:
        print(f"| {title} |", " | ".join(cell(counts, group) for counts in (*results.values(), total)), "|")
    wrong, accepted = (sum(total[kind, outcome] for kind in kinds) for outcome in ("wrong", "accepted"))
    print(f"The review failed {wrong} of the {wrong + accepted} edits that broke no user.")


if __name__ == "__main__":
    main()
