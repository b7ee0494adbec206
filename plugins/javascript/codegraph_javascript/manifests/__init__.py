"""The manifests of packages, compilers and bundlers, read as data and combined into one `Project`."""

import fnmatch
import posixpath
from collections.abc import Mapping
from typing import Any

import attrs

from codegraph.plugin import upwards
from codegraph_javascript.manifests import aliases
from codegraph_javascript.manifests.data import json_object, strings
from codegraph_javascript.manifests.packages import Packages, pnpm_members, read_package
from codegraph_javascript.manifests.tsconfig import Options, options_by_folder, read_configuration

_CONFIGURATIONS = ("tsconfig*.json", "jsconfig*.json", "*.tsconfig.json")
FILES = ("package.json", "pnpm-workspace.yaml", "lerna.json", *_CONFIGURATIONS, *aliases.FILES)
"""Patterns for the names of all manifests."""


def read_manifest(path: str, text: str) -> dict[str, Any]:
    """What matters in a manifest."""
    name = posixpath.basename(path)
    if name == "package.json":
        data = json_object(text)
        package = read_package(data)
        return package | {"aliases": aliases.package_aliases(data, package["dependencies"])}
    if name == "pnpm-workspace.yaml":
        return {"members": pnpm_members(text)}
    if name == "lerna.json":
        return {"members": strings(json_object(text).get("packages", "packages/*"))}
    if any(fnmatch.fnmatchcase(name, each) for each in _CONFIGURATIONS):
        return read_configuration(json_object(text))
    return {"aliases": aliases.read_aliases(path, text)}


@attrs.frozen
class Project:
    """The packages, and by their folder the compiler options and aliases."""

    packages: Packages
    options: Mapping[str, list[Options]]
    aliases: Mapping[str, list[aliases.Alias]]

    def package_of(self, folder: str) -> str | None:
        """The folder of the nearest package.json."""
        return next((each for each in upwards(folder) if each in self.packages.by_folder), None)

    def options_of(self, folder: str) -> list[Options]:
        """The nearest folder's configurations; those that include `folder` come first."""
        found = next((self.options[each] for each in upwards(folder) if each in self.options), [])
        above = set(upwards(folder))
        return sorted(found, key=lambda options: above.isdisjoint(options.include))

    def aliased(self, specifier: str, folder: str, *, weak: bool) -> list[str]:
        """What a specifier may become, by the aliases of the nearest folder where any matches."""
        for each in upwards(folder):
            mine = (alias for alias in self.aliases.get(each, ()) if alias.weak == weak)
            if targets := [target for alias in mine for target in alias.apply(specifier)]:
                return targets
        return []

    def runner_of(self, path: str) -> tuple[str, str]:
        """The nearest package that names a test runner, and the runner. Node's own is the default."""
        for folder in self.packages.around(posixpath.dirname(path)):
            if runner := self.packages.by_folder[folder]["runner"]:
                return folder, runner
        return "", "node"


def configure(manifests: Mapping[str, Any]) -> Project:
    """Combine what `read_manifest` gave for each path."""
    found = [(posixpath.dirname(path), data) for path, data in sorted(manifests.items())]
    members: dict[str, list[str]] = {}
    for folder, data in found:
        members.setdefault(folder, []).extend(data.get("members", ()))
    packages = Packages({folder: data for folder, data in found if "name" in data}, members)
    by_folder: dict[str, list[aliases.Alias]] = {}
    # A tool's own file comes before package.json. One in a subfolder, as in `build/`, serves the package too.
    for folder, data in sorted(found, key=lambda each: "name" in each[1]):
        home = next(iter(packages.around(folder)), folder)
        for scope in {folder, home} if data.get("aliases") else ():
            by_folder.setdefault(scope, []).extend(aliases.placed(data["aliases"], folder, home))
    configurations = {path: data for path, data in sorted(manifests.items()) if "options" in data}
    return Project(packages, options_by_folder(configurations, packages), by_folder)
