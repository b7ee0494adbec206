"""Writes which functions each Go test runs, from one cover profile for each test. From a project's root:

python go_truth.py out.json.gz
"""

import gzip
import json
import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

ROOT = Path.cwd()
FUNCTION = re.compile(r"func (?:\([^)]*\) )?(\w+)")


@cache
def declarations(file: Path) -> dict[int, tuple[str, int, str]]:
    """The top-level function around each line. gofmt starts one in the first column, and ends it there."""
    around, current = {}, None
    for number, line in enumerate(file.read_text().split("\n"), 1):
        if found := FUNCTION.match(line):
            current = (file.relative_to(ROOT).as_posix(), number, found[1])
        if current:
            around[number] = current
        if line.startswith("}") or (found and line.endswith("}")):
            current = None
    return around


def main() -> None:
    listing = subprocess.check_output(["go", "list", "-f", "{{.ImportPath}} {{.Dir}}", "./..."], text=True)
    folders = {name: Path(folder) for name, folder in (line.split(" ", 1) for line in listing.splitlines())}
    functions: dict[tuple[str, int, str], int] = {}
    tests = []
    with tempfile.TemporaryDirectory() as work:
        binary, profile = Path(work, "tests"), Path(work, "cover.out")
        for package, folder in folders.items():
            cases = {each for file in folder.glob("*_test.go") for each in declarations(file).values()}
            if not (cases := sorted(case for case in cases if case[2].startswith("Test"))):
                continue
            subprocess.run(
                ["go", "test", "-c", "-vet=off", "-coverpkg=./...", "-o", binary, package], check=True
            )
            for case in cases:
                command = [
                    binary,
                    f"-test.run=^{case[2]}$",
                    f"-test.coverprofile={profile}",
                    "-test.timeout=20s",
                ]
                profile.write_text("")
                if subprocess.run(command, cwd=folder, capture_output=True).returncode == 0:
                    tests.append((case, ran(profile, folders)))
            # Package initialisers run before every test, and belong to none.
            subprocess.run([binary, "-test.run=^$", f"-test.coverprofile={profile}"], cwd=folder, check=True)
            at_start = ran(profile, folders)
            for case, found in tests:
                if case in cases:
                    found -= at_start
    rows = [
        [*case, sorted(functions.setdefault(f, len(functions)) for f in sorted(found))]
        for case, found in tests
    ]
    truth = {"functions": list(functions), "calls": [], "tests": [row for row in rows if row[-1]]}
    Path(sys.argv[1]).write_bytes(gzip.compress(json.dumps(truth).encode(), mtime=0))


def ran(profile: Path, folders: dict[str, Path]) -> set[tuple[str, int, str]]:
    blocks = re.findall(r"(?m)^(.+)/([^/]+):(\d+)\.\S+ \d+ [1-9]\d*$", profile.read_text())
    ours = ((folders[package] / file, int(line)) for package, file, line in blocks if package in folders)
    return {found for file, line in ours if (found := declarations(file).get(line))}


if __name__ == "__main__":
    main()
