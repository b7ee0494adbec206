"""Cargo packages: which one holds a file, and which crate a name means there.

Versions are ignored: a package in the repository stands for every version of itself.
"""

import posixpath
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

from codegraph.plugin import Candidate, File, Layout, Location, Outside, Package, join_path, upwards
from codegraph_rust import conditions
from codegraph_rust.names import CONDITION, SHARED, STUBS

_TABLES = ("dependencies", "dev-dependencies", "build-dependencies")


def read_manifest(path: str, text: str) -> dict[str, Any]:
    """A package's `name`, its `library` and that one's `root` file, what it `needs`, by local name, its
    `features`, and the `targets` that it lists: each one's kind, name, path and required features.
    """
    manifest, folder = tomllib.loads(text), posixpath.dirname(path)
    name, lib = manifest.get("package", {}).get("name", ""), manifest.get("lib", {})
    library, root = lib.get("name", name.replace("-", "_")), join_path(folder, lib.get("path", "src/lib.rs"))
    needs = {}
    for section in (manifest, *manifest.get("target", {}).values(), manifest.get("workspace", {})):
        for key, need in (item for table in _TABLES for item in section.get(table, {}).items()):
            details = need if isinstance(need, dict) else {}
            place = join_path(folder, details["path"]) if "path" in details else None
            needs[key.replace("-", "_")] = [details.get("package", key), place, "workspace" in details]
    targets = [
        [kind, each.get("name", ""), each.get("path", ""), each.get("required-features", [])]
        for kind in ("bin", "test", "example", "bench")
        for each in manifest.get(kind, ())
    ]
    features = manifest.get("features", {})
    return {
        "name": name,
        "library": library,
        "root": root,
        "needs": needs,
        "features": features,
        "targets": targets,
    }


class Workspace:
    """The repository's manifests, by folder, and the features that its settings turn on."""

    def __init__(self, manifests: Mapping[str, Any], features: Sequence[str]) -> None:
        if isinstance(features, str) or not all(isinstance(each, str) for each in features):
            raise ValueError("cargo_features must be a list of names")
        self._features = features
        self._manifests = {posixpath.dirname(path): data for path, data in sorted(manifests.items())}
        self.packages = {folder: data for folder, data in self._manifests.items() if data["name"]}

    def home(self, path: str) -> str | None:
        """The folder of the package that holds a file or folder."""
        return next((folder for folder in upwards(path) if folder in self.packages), None)

    def features(self, home: str | None, *more: str) -> set[str]:
        """The default features of a package and `more`, with all that those turn on."""
        implied = self.packages[home]["features"] if home is not None else {}
        found = ["default", *more]
        for name in found:
            found += sorted({each.partition("/")[0] for each in implied.get(name, ())}.difference(found))
        return set(found)

    def nearest(self, importer: Candidate, files: Sequence[Candidate]) -> list[Candidate]:
        """The files in the importer's package, and if any is, those in its top folder, such as `src`."""
        home = self.home(importer.path)
        top = importer.path[: importer.path.find("/", len(home or "") + 1) + 1]
        files = [file for file in files if self.home(file.path) == home]
        return [file for file in files if file.path.startswith(top)] or files

    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        """A specifier is a crate's name, or the files in which a module may be, one on each line."""
        if specifier == SHARED:
            return Package(SHARED)
        if specifier.startswith(CONDITION):
            predicate, _, path = specifier.removeprefix(CONDITION).rpartition("\n")
            features = self.features(self.home(folder), *self._features)
            return File(path) if conditions.holds(predicate, features) else None
        if not specifier.isidentifier():
            return next((File(path) for path in specifier.split("\n") if layout.has_file(path)), None)
        if specifier in ("std", "core", "alloc"):
            return File(f"{STUBS}/std.rs")
        if folder == STUBS:
            return File(path) if layout.has_file(path := f"{STUBS}/{specifier}.rs") else None
        if specifier in ("proc_macro", "test"):
            return Outside(specifier)
        if (home := self.home(folder)) is None:
            return None
        if self.packages[home]["library"] == specifier:
            return File(self.packages[home]["root"])
        for key in self.packages[home]["needs"]:
            name, package = self._dependency(home, key)
            # Unless it is renamed, a dependency goes by the name of its library.
            if specifier == (package["library"] if package and key == name.replace("-", "_") else key):
                return File(package["root"]) if package else _outside(name.replace("-", "_"), layout)
        return None

    def _dependency(self, home: str, key: str) -> tuple[str, Any]:
        """The name of the package that `home` calls `key`, and its manifest if it is in the repository."""
        needs = [self._manifests.get(folder, {}).get("needs", {}).get(key) for folder in upwards(home)]
        name, place, _ = next((need for need in needs if need and not need[2]), needs[0])
        namesakes = [
            data for folder, data in self.packages.items() if data["name"] == name and folder != home
        ]
        return name, self.packages.get(place) or (namesakes[0] if len(namesakes) == 1 else None)


def _outside(crate: str, layout: Layout) -> Location:
    return File(stub) if layout.has_file(stub := f"{STUBS}/{crate}.rs") else Outside(crate)
