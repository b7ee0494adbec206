"""What `go test` runs, what test files can see, and the commands that run given tests."""

import posixpath
import re
from collections.abc import Sequence

from codegraph.plugin import MAX_NAMED_TESTS, Symbol, SymbolKind, Trait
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


def commands(tests: Sequence[Symbol], workspace: Workspace) -> list[list[str]]:
    """One command for each package."""
    packages: dict[str, list[Symbol]] = {}
    for test in tests:
        packages.setdefault(posixpath.dirname(test.file) or ".", []).append(test)
    return [[*_go_test(folder, workspace), *_selection(cases)] for folder, cases in sorted(packages.items())]


def _go_test(folder: str, workspace: Workspace) -> list[str]:
    module = workspace.module_of(folder) or "."
    package = "." if folder == module else "./" + folder.removeprefix(f"{module}/")
    return ["go", "test", package] if module == "." else ["go", "-C", f"./{module}", "test", package]


def _selection(cases: Sequence[Symbol]) -> list[str]:
    """The flags that pick these cases. A suite's method has no name that `go test` knows, so all run."""
    names = {case.name for case in cases}
    benchmarks = {name for name in names if name.startswith("Benchmark")}
    in_suite = any(case.kind == SymbolKind.METHOD for case in cases)
    flags = [] if in_suite or len(names) > MAX_NAMED_TESTS else ["-run", _exactly(names - benchmarks)]
    return [*flags, "-bench", _exactly(benchmarks)] if benchmarks else flags


def _exactly(names: set[str]) -> str:
    return f"^({'|'.join(sorted(names))})$"
