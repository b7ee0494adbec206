"""Maven and Gradle builds: which project holds a file, what it depends on, and how its tests run.

A project is a folder with a build file. Gradle scripts are programs; we only read their literal
`project(":name")` dependencies.
"""

import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree import ElementTree

from codegraph.plugin import MAX_NAMED_TESTS, Candidate, Symbol, upwards

_POM = "pom.xml"
_GRADLE = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
MANIFESTS = (_POM, *_GRADLE, "mvnw", "gradlew")

TEST_TAG = "test"
"""Marks a file below a test source root, which production code cannot see."""

_GRADLE_DEPENDENCY = re.compile(r"""\bproject\s*\(\s*(?:path\s*[:=]\s*)?["'][^"']*?([^"':]+)["']""")
# Maven accepts HTML's entities, which an XML parser does not know. No name that we read has any.
_ENTITY = re.compile(r"&\w+;")


def read_manifest(path: str, text: str) -> dict[str, Any]:
    """A project's `name` and the names that it `needs`; nothing for a wrapper script."""
    folder, file = posixpath.split(path)
    if file in _GRADLE:
        return {"name": posixpath.basename(folder), "needs": _GRADLE_DEPENDENCY.findall(text)}
    if file != _POM:
        return {}
    try:
        pom = ElementTree.fromstring(_ENTITY.sub("", text).strip())
    except ElementTree.ParseError as error:
        raise ValueError(f"not valid XML: {error}") from error
    needs = pom.iterfind("{*}dependencies/{*}dependency/{*}artifactId")
    return {
        "name": pom.findtext("{*}artifactId", "").strip(),
        "needs": [(need.text or "").strip() for need in needs],
    }


class Build:
    """The projects of a repository."""

    def __init__(self, manifests: Mapping[str, Any]) -> None:
        self._files = frozenset(manifests)
        self._needs: dict[str, list[str]] = {}
        self._folders: dict[str, list[str]] = {}
        for path, project in sorted(manifests.items()):
            if project:
                folder = posixpath.dirname(path)
                self._needs.setdefault(folder, []).extend(project["needs"])
                self._folders.setdefault(project["name"], []).append(folder)

    def nearest(self, importer: str, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Of the files that declare one class, those that come first on the importer's class path."""
        steps = self._steps_from(self._project(importer))
        folders = importer.split("/")[:-1]

        def rank(candidate: Candidate) -> tuple[int, ...]:
            shared = _shared_length(folders, candidate.path.split("/")[:-1])
            return (
                steps.get(self._project(candidate.path), len(steps)),
                -shared,
                TEST_TAG in candidate.tags,
                "/src/main/java/" not in f"/{candidate.path}",
            )

        best = min(map(rank, candidates), default=())
        return [candidate for candidate in candidates if rank(candidate) == best]

    def test_commands(self, tests: Sequence[Symbol]) -> list[list[str]]:
        """One command for each project that holds some of the tests."""
        cases: dict[str, set[tuple[str, str]]] = {}
        is_many = len(tests) > MAX_NAMED_TESTS
        for test in tests:
            owner, _, method = test.qualified_name.rpartition(".")
            if (project := self._project(test.file)) is not None:
                cases.setdefault(project, set()).add((owner.replace(".", "$"), "*" if is_many else method))
        return [
            (self._maven if self._has(project, _POM) else self._gradle)(project, sorted(found))
            for project, found in sorted(cases.items())
        ]

    def _maven(self, project: str, cases: list[tuple[str, str]]) -> list[str]:
        root = [folder for folder in upwards(project) if self._has(folder, _POM)][-1]
        command = [self._launcher(project, "mvnw", "mvn"), "test"]
        if root:
            command += ["-f", f"./{root}/{_POM}"]
        if project != root:
            # The projects that it needs are built too, and hold none of these tests.
            module = posixpath.relpath(f"/{project}", f"/{root}")
            command += ["-pl", module, "-am", "-Dsurefire.failIfNoSpecifiedTests=false"]
        return [*command, "-Dtest=" + ",".join(f"{owner}#{method}" for owner, method in cases)]

    def _gradle(self, project: str, cases: list[tuple[str, str]]) -> list[str]:
        task = ["-p", f"./{project}", "test"] if project else ["test"]
        filters = [word for owner, method in cases for word in ("--tests", f"{owner}.{method}")]
        return [self._launcher(project, "gradlew", "gradle"), *task, *filters]

    def _launcher(self, project: str, wrapper: str, installed: str) -> str:
        wrappers = (posixpath.join(folder, wrapper) for folder in upwards(project))
        return next((f"./{path}" for path in wrappers if path in self._files), installed)

    def _has(self, folder: str, file: str) -> bool:
        return posixpath.join(folder, file) in self._files

    def _project(self, path: str) -> str | None:
        return next((folder for folder in upwards(posixpath.dirname(path)) if folder in self._needs), None)

    def _steps_from(self, project: str | None) -> dict[str | None, int]:
        """How many dependencies lie between a project and each that it can see."""
        steps = {project: 0}
        queue = [] if project is None else [project]
        for folder in queue:
            for name in self._needs[folder]:
                for needed in self._folders.get(name, ()):
                    if needed not in steps:
                        steps[needed] = steps[folder] + 1
                        queue.append(needed)
        return steps


def _shared_length(ours: list[str], theirs: list[str]) -> int:
    pairs = list(zip(ours, theirs, strict=False))
    return next((index for index, (one, other) in enumerate(pairs) if one != other), len(pairs))
