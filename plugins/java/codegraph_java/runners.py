"""The Maven and Gradle commands that run given tests."""

import posixpath
from collections.abc import Sequence

from codegraph.plugin import MAX_NAMED_TESTS, Symbol, upwards
from codegraph_java.modules import POM, Build


def test_commands(tests: Sequence[Symbol], build: Build) -> list[list[str]]:
    """One command for each project that holds some of the tests."""
    cases: dict[str, set[tuple[str, str]]] = {}
    is_many = len(tests) > MAX_NAMED_TESTS
    for test in tests:
        owner, _, method = test.qualified_name.rpartition(".")
        if (project := build.project(test.file)) is not None:
            cases.setdefault(project, set()).add((owner.replace(".", "$"), "*" if is_many else method))
    return [
        (_maven if build.has(project, POM) else _gradle)(build, project, sorted(found))
        for project, found in sorted(cases.items())
    ]


def _maven(build: Build, project: str, cases: list[tuple[str, str]]) -> list[str]:
    root = [folder for folder in upwards(project) if build.has(folder, POM)][-1]
    command = [_launcher(build, project, "mvnw", "mvn"), "test"]
    if root:
        command += ["-f", f"./{root}/{POM}"]
    if project != root:
        # The projects that it needs are built too, and hold none of these tests.
        module = posixpath.relpath(f"/{project}", f"/{root}")
        command += ["-pl", module, "-am", "-Dsurefire.failIfNoSpecifiedTests=false"]
    return [*command, "-Dtest=" + ",".join(f"{owner}#{method}" for owner, method in cases)]


def _gradle(build: Build, project: str, cases: list[tuple[str, str]]) -> list[str]:
    task = ["-p", f"./{project}", "test"] if project else ["test"]
    filters = [word for owner, method in cases for word in ("--tests", f"{owner}.{method}")]
    return [_launcher(build, project, "gradlew", "gradle"), *task, *filters]


def _launcher(build: Build, project: str, wrapper: str, installed: str) -> str:
    folders = (folder for folder in upwards(project) if build.has(folder, wrapper))
    return next((f"./{posixpath.join(folder, wrapper)}" for folder in folders), installed)
