"""Which project compiles a file, which others it sees, and what it imports everywhere.

Project files are read, never evaluated: every condition is taken to hold, and a path that holds a property
is matched by its file name. Solution files settle which project is meant where several may be.
"""

import fnmatch
import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import Any

from codegraph.plugin import Candidate, join_path, upwards

_SHARED_FILES = ("Directory.Build.props", "Directory.Build.targets")
_ITEMS = ("ProjectReference", "PackageReference", "Reference", "Compile", "Using")
_LISTED = re.compile(r'(?m)^\s*Project\(.*?\)\s*=\s*"[^"]*"\s*,\s*"([^"]+)"')
_SYSTEM = ("", ".Collections.Generic", ".IO", ".Linq", ".Net.Http", ".Threading", ".Threading.Tasks")
_USINGS = [f"System{each}" for each in _SYSTEM]
_HOSTING = [
    f"Microsoft.Extensions.{each}" for each in ("Configuration", "DependencyInjection", "Hosting", "Logging")
]
_WEB = [f"Microsoft.AspNetCore.{each}" for each in ("Builder", "Hosting", "Http", "Routing")]
_SDK_USINGS = {
    "Microsoft.NET.Sdk.Web": ["System.Net.Http.Json", *_WEB, *_HOSTING],
    "Microsoft.NET.Sdk.Worker": _HOSTING,
    "Microsoft.NET.Sdk.BlazorWebAssembly": _HOSTING,
}


def read_manifest(text: str) -> dict[str, list[str]]:
    """A project file's items of each kind and the properties that matter, or the projects of a `.slnx`."""
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(text.strip())
    except ElementTree.ParseError as error:
        raise ValueError(f"not valid XML: {error}") from error
    found = {"Sdk": [root.get("Sdk", "").partition("/")[0]]}
    for element in root.iter():
        tag = element.tag.rpartition("}")[2]
        if tag == "ImplicitUsings":
            found.setdefault(tag, []).append((element.text or "").strip().lower())
        elif tag == "Project" and (path := element.get("Path")):
            found.setdefault(tag, []).append(path.replace("\\", "/"))
        elif tag in _ITEMS and not (element.get("Alias") or element.get("Static")):
            for attribute, key in (("Include", tag), ("Remove", f"-{tag}")):
                listed = element.get(attribute, "").replace("\\", "/").split(";")
                found.setdefault(key, []).extend([each.strip() for each in listed if each.strip()])
    return found


def read_sln(text: str) -> dict[str, list[str]]:
    """The projects that a `.sln` file lists."""
    return {"Project": [path.replace("\\", "/") for path in _LISTED.findall(text)]}


class Solution:
    """The projects of a repository, each known by the path of its `.csproj`. "" stands for no project."""

    def __init__(self, manifests: Mapping[str, Any]) -> None:
        self._manifests = manifests
        self._projects = sorted(path for path in manifests if path.endswith(".csproj"))
        self._solutions: dict[str, set[str]] = {path: set() for path in self._projects}
        for solution, manifest in manifests.items():
            for written in manifest.get("Project", ()):
                self._solutions.get(self._path(solution, written), set()).add(solution)
        # Of several projects in one folder, the one that most solutions list has the files.
        ranked = sorted(self._projects, key=lambda path: -len(self._solutions[path]))
        self._in_folder = {posixpath.dirname(path): path for path in reversed(ranked)}
        self._by_name: dict[str, list[str]] = {}
        for path in self._projects:
            self._by_name.setdefault(posixpath.basename(path).removesuffix(".csproj"), []).append(path)
        self._owners: dict[str, str] = {}
        self._distances: dict[str, dict[str, int]] = {}
        self._links: dict[str, list[str]] = {}

    def project_of(self, path: str) -> str:
        """The project in the nearest folder around a file."""
        if (folder := posixpath.dirname(path)) not in self._owners:
            self._owners[folder] = next(filter(None, map(self._in_folder.get, upwards(folder))), "")
        return self._owners[folder]

    def usings(self, project: str) -> list[str]:
        """The namespaces that a project imports into every file. A loose file has those of a new project."""
        if not project:
            return _USINGS
        is_on = self.values(project, "ImplicitUsings")[-1:] in (["enable"], ["true"])
        implied = [*_USINGS, *_SDK_USINGS.get(self._manifests[project]["Sdk"][0], ())] if is_on else []
        removed = self.values(project, "-Using")
        return [each for each in (*implied, *self.values(project, "Using")) if each not in removed]

    def values(self, project: str, key: str) -> list[str]:
        """A project's values of a property or kind of item, after those of the shared files above it."""
        folders = list(upwards(posixpath.dirname(project)))[::-1]
        files = [*(join_path(folder, name) for folder in folders for name in _SHARED_FILES), project]
        return [value for file in files for value in self._manifests.get(file, {}).get(key, ())]

    def visible(self, importer: str, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The files that the importer's project compiles or refers to. A nearer type hides its namesakes.

        A file's tags are the full names of its types.
        """
        distances = self.distances(self.project_of(importer))
        seen = [
            (far, each) for each in candidates if (far := self._distance(distances, each.path)) is not None
        ]
        nearest = {name: far for far, each in sorted(seen, key=lambda pair: -pair[0]) for name in each.tags}
        return [each for far, each in seen if all(nearest[name] == far for name in each.tags)]

    def distances(self, project: str) -> dict[str, int]:
        """How many references lie between a project and each that it can see. A loose file sees them all."""
        if project not in self._distances:
            found = self._distances[project] = {project: 0}
            queue = [project]
            for each in queue:
                for needed in self._needed_by(each) if each else self._projects:
                    if needed not in found:
                        found[needed] = found[each] + 1
                        queue.append(needed)
            found.setdefault("", len(found))
        return self._distances[project]

    def _distance(self, distances: Mapping[str, int], path: str) -> int | None:
        if (project := self.project_of(path)) in distances:
            return distances[project]
        linking = (
            far
            for each, far in distances.items()
            if any(fnmatch.fnmatchcase(path, pattern) for pattern in self._linked_by(each))
        )
        return next(linking, None)

    def _linked_by(self, project: str) -> list[str]:
        """Patterns for the files of other folders that a project compiles too."""
        if project not in self._links:
            paths = [self._path(project, each) for each in self.values(project, "Compile")]
            folder = f"{posixpath.dirname(project)}/"
            self._links[project] = [each.replace("**/", "*") for each in paths if not each.startswith(folder)]
        return self._links[project]

    def _needed_by(self, project: str) -> list[str]:
        needed: list[str] = []
        for written in self.values(project, "ProjectReference"):
            name = posixpath.basename(written.rpartition(")")[2]).removesuffix(".csproj")
            path = self._path(project, written)
            needed += [path] if path in self._manifests else self._named(name, project)
        for name in (*self.values(project, "PackageReference"), *self.values(project, "Reference")):
            needed += self._named(name.partition(",")[0], project)
        return needed

    def _named(self, name: str, referrer: str) -> list[str]:
        """The projects with a name: those that share a solution with the referrer, if any do."""
        found = self._by_name.get(name, [])
        return [each for each in found if self._solutions[each] & self._solutions[referrer]] or found

    @staticmethod
    def _path(project: str, written: str) -> str:
        """A path from the root. What follows a property may lie anywhere."""
        if "$(" in written:
            return "*" + written.rpartition(")")[2].lstrip("./")
        return posixpath.normpath(posixpath.join(posixpath.dirname(project), written))
