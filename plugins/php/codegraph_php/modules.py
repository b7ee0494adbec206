"""Where a qualified name leads, and what Composer's manifests say."""

import json
import posixpath
from collections.abc import Mapping, Sequence
from typing import Any

from codegraph.plugin import Candidate, File, Layout, Location, Outside, Package, join_path, upwards
from codegraph_php.names import PRELUDE, STUBS, Space, dotted, package_of

COMPOSER = "composer.json"


def read_manifest(text: str) -> dict[str, list[str]]:
    """The namespaces that a project autoloads, and the packages that it requires."""
    manifest = json.loads(text)

    def keys(*path: str) -> list[str]:
        table = manifest
        for key in path:
            table = table.get(key) if isinstance(table, dict) else None
        return list(table) if isinstance(table, dict) else []

    prefixes = [key for part in ("autoload", "autoload-dev") for n in "40" for key in keys(part, f"psr-{n}")]
    return {
        "namespaces": [f"{dotted(prefix).lower()}." for prefix in prefixes if prefix],
        "requires": [*keys("require"), *keys("require-dev")],
    }


class Composer:
    """The Composer projects of a repository, by folder."""

    def __init__(self, manifests: Mapping[str, Any]) -> None:
        self.projects = {posixpath.dirname(path): data for path, data in manifests.items() if data}
        self.namespaces = tuple(each for data in self.projects.values() for each in data["namespaces"])

    def project(self, path: str) -> str | None:
        """The folder of the nearest project around a file."""
        return next((folder for folder in upwards(posixpath.dirname(path)) if folder in self.projects), None)

    def nearest(self, importer: str, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Of the files that declare one name: the importer, those of its project, or any that is no stub."""

        def distance(file: Candidate) -> tuple[bool, bool, bool]:
            is_foreign = self.project(file.path) != self.project(importer)
            return file.path != importer, file.path.startswith("<"), is_foreign

        least = min(map(distance, candidates))
        return [file for file in candidates if distance(file) == least]


def locate(specifier: str, folder: str, layout: Layout) -> Location | None:
    """None for a class that is missing from one of the repository's own namespaces."""
    if specifier == PRELUDE:
        return File(f"{STUBS}/prelude.php")
    prefix, separator, written = specifier.partition(":")
    if not separator:
        return Outside(specifier)
    space = Space(f"{prefix}:")
    if space is Space.FILE:
        path = join_path(folder, written)
        return File(path) if layout.has_file(path) else Outside(path)
    names = written.split("|")
    for name in names:
        if layout.has_package(package := package_of(space, name)):
            return Package(package)
    if space is Space.NAMESPACE:
        return Package(package_of(space, written)) if _is_ours(written, layout) else Outside(written)
    namespace = names[-1].rpartition(".")[0]
    if not namespace or space is not Space.CLASS:
        return Outside(names[-1])
    return None if _is_ours(namespace, layout) else Outside(namespace)


def _is_ours(namespace: str, layout: Layout) -> bool:
    if prefixes := layout.config.namespaces:
        return f"{namespace.lower()}.".startswith(prefixes)
    return layout.has_package(package_of(Space.NAMESPACE, namespace))
