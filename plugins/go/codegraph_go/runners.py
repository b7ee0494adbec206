"""What `go test` runs, what test files can see, and the commands that run given tests."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence

from codegraph.plugin import Breadth, Selection, Symbol, SymbolKind, Trait
from codegraph_go.constraints import Build, constraints_of, custom_tags
from codegraph_go.modules import Workspace
from codegraph_go.names import is_test_file

_CASE = re.compile(r"Test|Benchmark|Fuzz|Example")
_SUITE_FIXTURE = re.compile(r"(Set[uU]p|TearDown)(Suite|Test|SubTest)|(Before|After)Test")


def test_traits(name: str, *, method: bool) -> list[str]:
    """The traits of a function in a test file. Methods are run by a suite, as in testify and gocheck."""
    if _SUITE_FIXTURE.fullmatch(name) if method else name == "TestMain":
        return [Trait.FIXTURE]
    prefix = _CASE.match(name)
    return [Trait.TEST] if prefix and not name[prefix.end() :][:1].islower() else []


def is_visible(path: str, importer: str) -> bool:
    """Whether `importer` can see a file's names. A test file shows them only to the tests beside it."""
    if not is_test_file(path):
        return True
    return is_test_file(importer) and posixpath.dirname(path) == posixpath.dirname(importer)


def commands(tests: Selection, workspace: Workspace, build: Build) -> list[list[str]]:
    """One command for each package and set of build tags; when broader, for each module."""
    flags = {
        path: _build_flags(path, tests.read(path) or "", build) for path in {test.file for test in tests}
    }
    groups: dict[tuple[str, tuple[str, ...], str], list[Symbol]] = defaultdict(list)
    for test in tests:
        folder = posixpath.dirname(test.file) or "."
        module = workspace.module_of(folder) or "."
        groups[module, flags[test.file], folder if tests.breadth <= Breadth.FILES else ""].append(test)
    return [
        [
            *(["go", "test"] if module == "." else ["go", "-C", f"./{module}", "test"]),
            *tags,
            *(["./..."] if tests.breadth is Breadth.PROJECTS else _packages(module, cases)),
            *_selection(cases, tests.breadth),
        ]
        for (module, tags, _), cases in sorted(groups.items())
    ]


def _build_flags(path: str, source: str, build: Build) -> tuple[str, ...]:
    """Without its tags a file is left out, and `go test` passes with no test run."""
    header = re.split(r"(?m)^package\s", source, maxsplit=1)[0].split("\n")
    tags = custom_tags(constraints_of(path, header), build)
    named = sorted(tags - {"race", "cgo"})
    return (*["-race"] * ("race" in tags), *[f"-tags={','.join(named)}"] * bool(named))


def _packages(module: str, cases: Sequence[Symbol]) -> list[str]:
    folders = {posixpath.dirname(case.file) or "." for case in cases}
    return sorted("." if folder == module else "./" + folder.removeprefix(f"{module}/") for folder in folders)


def _selection(cases: Sequence[Symbol], breadth: Breadth) -> list[str]:
    """The flags that pick these cases. A suite's method has no name that `go test` knows, so all run."""
    names = {case.name for case in cases}
    benchmarks = {name for name in names if name.startswith("Benchmark")}
    in_suite = any(case.kind == SymbolKind.METHOD for case in cases)
    flags = [] if in_suite or breadth > Breadth.TESTS else ["-run", _exactly(names - benchmarks)]
    return [*flags, "-bench", _exactly(benchmarks)] if benchmarks else flags


def _exactly(names: set[str]) -> str:
    return f"^({'|'.join(sorted(names))})$"
