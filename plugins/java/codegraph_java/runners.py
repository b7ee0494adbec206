"""The Maven and Gradle commands that run given tests."""

import posixpath
import re
import sys
from collections import defaultdict

from codegraph.plugin import Breadth, Selection, Symbol, upwards
from codegraph_java.modules import POM, Build

_WINDOWS_LAUNCHERS = {"mvn": "mvn.cmd", "mvnw": "mvnw.cmd", "gradle": "gradle.bat", "gradlew": "gradlew.bat"}
# A Kotlin test may have any of these in its name.
_SUREFIRE_SYNTAX = re.compile(r"[,#+!%]")


def test_commands(tests: Selection, build: Build) -> list[list[str]]:
    """One command for each project that holds some of the tests; for Gradle, for each of its source sets."""
    groups: dict[tuple[str, str], list[Symbol]] = defaultdict(list)
    for test in tests:
        if (project := build.project(test.file)) is not None:
            groups[project, "" if build.has(project, POM) else _task(test.file, project)].append(test)
    return [
        _gradle(tests, build, project, task, group) if task else _maven(tests, build, project, group)
        for (project, task), group in sorted(groups.items())
    ]


def _maven(tests: Selection, build: Build, project: str, group: list[Symbol]) -> list[str]:
    root = project
    for folder in upwards(project):
        module = re.escape(posixpath.relpath(f"/{root}", f"/{folder}"))
        if re.search(rf"<module>\s*(\./)?{module}(/(pom\.xml)?)?\s*</module>", tests.text(folder, POM)):
            root = folder
    command = [_launcher(build, project, "mvnw", "mvn"), "test"]
    if root:
        command += ["-f", f"./{root}/{POM}"]
    if project != root:
        # The projects that it needs are built too, and hold none of these tests.
        module = posixpath.relpath(f"/{project}", f"/{root}")
        command += ["-pl", module, "-am", "-Dsurefire.failIfNoSpecifiedTests=false"]
    patterns = {f"{owner}#{_SUREFIRE_SYNTAX.sub('?', method)}" for owner, method in _cases(tests, group)}
    if tests.breadth is Breadth.FOLDERS:
        patterns = {f"**/{posixpath.basename(posixpath.dirname(test.file))}/*" for test in group}
    # Surefire's default would pass over a class with another name, such as an integration test.
    return [*command, "-Dtest=" + ("*" if tests.breadth is Breadth.PROJECTS else ",".join(sorted(patterns)))]


def _gradle(tests: Selection, build: Build, project: str, task: str, group: list[Symbol]) -> list[str]:
    # A bare task also runs in subprojects, which fail if no test matches.
    is_root = build.has(project, "settings.gradle") or build.has(project, "settings.gradle.kts")
    cases = _cases(tests, group) if tests.breadth <= Breadth.FILES else []
    return [
        _launcher(build, project, "gradlew", "gradle"),
        *["-p", f"./{project}"] * bool(project),
        f":{task}" if is_root else task,
        *(word for owner, method in cases for word in ("--tests", f"{owner}.{method}")),
    ]


def _task(path: str, project: str) -> str:
    """A source set such as `integrationTest` has a task of its name."""
    source_set = re.match(r"src/(\w+Test)/", path.removeprefix(f"{project}/"))
    return source_set[1] if source_set else "test"


def _cases(tests: Selection, group: list[Symbol]) -> list[tuple[str, str]]:
    names = (test.qualified_name.rpartition(".") for test in group)
    is_named = tests.breadth is Breadth.TESTS
    return sorted({(owner.replace(".", "$"), method if is_named else "*") for owner, _, method in names})


def _launcher(build: Build, project: str, wrapper: str, installed: str) -> str:
    folders = (folder for folder in upwards(project) if build.has(folder, wrapper))
    launcher = next((f"./{posixpath.join(folder, wrapper)}" for folder in folders), installed)
    if sys.platform != "win32":
        return launcher
    *path, name = launcher.split("/")
    return "\\".join([*path, _WINDOWS_LAUNCHERS[name]])
