"""Where a package's name leads, and which Maven or Gradle project holds a file and sees which others.

A project is a folder with a build file. Gradle scripts are programs; we only read their literal
`project(":name")` dependencies.
"""

import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree import ElementTree

from codegraph.plugin import Candidate, File, Layout, Location, Outside, Package, upwards
from codegraph_java.names import PRELUDE, STUBS

POM = "pom.xml"
_GRADLE = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
MANIFESTS = (POM, *_GRADLE, "mvnw", "gradlew")

TEST_TAG = "test"
"""Marks a file below a test source root, which production code cannot see."""

_GRADLE_DEPENDENCY = re.compile(r"""\bproject\s*\(\s*(?:path\s*[:=]\s*)?["'][^"']*?([^"':]+)["']""")
# Maven accepts HTML's entities, which an XML parser does not know. No name that we read has any.
_ENTITY = re.compile(r"&\w+;")


def locate(package: str, layout: Layout) -> Location:
    """The repository's package of that name, or else its stub, or else something outside."""
    stub = f"{STUBS}/{package}.java"
    # The prelude stays the stub even in a repository that adds to `java.lang`.
    if package != PRELUDE and layout.has_package(package):
        return Package(package)
    return File(stub) if layout.has_file(stub) else Outside(package)


def read_manifest(path: str, text: str) -> dict[str, Any]:
    """A project's `name` and the names that it `needs`; nothing for a wrapper script."""
    folder, file = posixpath.split(path)
    if file in _GRADLE:
        return {"name": posixpath.basename(folder), "needs": _GRADLE_DEPENDENCY.findall(text)}
    if file != POM:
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
        steps = self._steps_from(self.project(importer))
        folders = importer.split("/")[:-1]

        def rank(candidate: Candidate) -> tuple[int, ...]:
            shared = _shared_length(folders, candidate.path.split("/")[:-1])
            return (
                steps.get(self.project(candidate.path), len(steps)),
                -shared,
                TEST_TAG in candidate.tags,
                "/src/main/java/" not in f"/{candidate.path}",
            )

        best = min(map(rank, candidates), default=())
        return [candidate for candidate in candidates if rank(candidate) == best]

    def needed_by(self, path: str) -> list[str]:
        """The folders of the other projects that a file's project depends on, directly or not."""
        return [folder for folder, steps in self._steps_from(self.project(path)).items() if steps and folder]

    def has(self, folder: str, file: str) -> bool:
        """Whether a folder holds that build file or wrapper script."""
        return posixpath.join(folder, file) in self._files

    def project(self, path: str) -> str | None:
        """The folder of the project that holds a file."""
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
