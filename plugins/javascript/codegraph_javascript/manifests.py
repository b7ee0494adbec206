"""package.json, tsconfig.json and jsconfig.json, read as data and combined into one `Project`."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any

import attrs
import pyjson5

from codegraph.plugin import join_path, upwards

_RUNNERS = ("vitest", "jest", "mocha", "ava", "tap")
_JEST_WRAPPERS = ("react-scripts", "ts-jest", "jest-expo")
_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_SCRIPT_FILE = re.compile(r"[\w./@-]+\.[cm]?[jt]sx?\b")


def read_manifest(path: str, text: str) -> dict[str, Any]:
    """What matters in a manifest. A field of the wrong type counts as absent."""
    is_package = posixpath.basename(path) == "package.json"
    try:
        # TypeScript accepts a configuration that holds nothing but comments.
        values = pyjson5.decode(f"[{text}\n]")
    except pyjson5.Json5Exception as error:
        raise ValueError(f"not valid JSON: {error.message}") from error
    data = values[0] if values else {}
    if len(values) > 1 or not isinstance(data, dict):
        raise ValueError("not a JSON object")
    return _package(data) if is_package else _configuration(data)


def _package(data: dict[str, Any]) -> dict[str, Any]:
    dependencies = {name for key in _DEPENDENCIES for name in _table(data.get(key))}
    scripts = _table(data.get("scripts"))
    test_script = " ".join(_strings(scripts.get("test")))
    runners = ["node"] * ("--test" in test_script.split())
    runners += [name for name in _RUNNERS if re.search(rf"\b{name}\b", test_script)]
    runners += [name for name in _RUNNERS if name in dependencies]
    runners += ["jest" for name in _JEST_WRAPPERS if name in dependencies]
    return {
        "name": "".join(_strings(data.get("name"))),
        "mains": _strings([data.get(key) for key in ("source", "main", "module", "types", "typings")]),
        "exports": _subpaths(data.get("exports"), "."),
        "imports": _subpaths(data.get("imports"), "#"),
        "programs": _strings(data.get("bin")) + _SCRIPT_FILE.findall(" ".join(_strings(scripts))),
        "runner": runners[0] if runners else "",
    }


def _subpaths(value: Any, mark: str) -> list[list[Any]]:
    """Each subpath pattern with the targets of all its conditions, in their order."""
    if isinstance(value, dict) and any(key.startswith(mark) for key in value):
        return [[key, _strings(target)] for key, target in value.items()]
    return [[mark, _strings(value)]] if value else []


def _configuration(data: dict[str, Any]) -> dict[str, Any]:
    options = _table(data.get("compilerOptions"))
    found: dict[str, Any] = {
        key: options[key] for key in ("baseUrl", "rootDir", "outDir") if isinstance(options.get(key), str)
    }
    if "paths" in options:
        found["paths"] = [[key, _strings(targets)] for key, targets in _table(options["paths"]).items()]
    return {
        "options": found,
        "extends": _strings(data.get("extends")),
        "references": _strings(data.get("references")),
        "include": _strings(data.get("include")),
    }


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _strings(value: Any) -> list[str]:
    """Every string in a value, however it is nested."""
    if isinstance(value, str):
        return [value]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [text for item in items for text in _strings(item)]


@attrs.frozen
class Options:
    """The compiler options of one configuration, with those that it extends. Paths start at the root."""

    paths: tuple[tuple[str, tuple[str, ...]], ...] = ()
    base: str | None = None
    root: str | None = None
    output: str | None = None
    include: tuple[str, ...] = ()


@attrs.frozen
class Project:
    """The packages by their folder, the folders by package name, and the configurations by their folder."""

    packages: Mapping[str, Mapping[str, Any]]
    named: Mapping[str, list[str]]
    options: Mapping[str, list[Options]]

    def package_of(self, folder: str) -> str | None:
        """The folder of the nearest package.json."""
        return next((each for each in upwards(folder) if each in self.packages), None)

    def options_of(self, folder: str) -> list[Options]:
        """The nearest folder's configurations; those that include `folder` come first."""
        found = next((self.options[each] for each in upwards(folder) if each in self.options), [])
        above = set(upwards(folder))
        return sorted(found, key=lambda options: above.isdisjoint(options.include))

    def runner_of(self, path: str) -> tuple[str, str]:
        """The nearest package that names a test runner, and the runner. Node's own is the default."""
        for folder in upwards(posixpath.dirname(path)):
            if runner := self.packages.get(folder, {}).get("runner"):
                return folder, runner
        return "", "node"


def configure(manifests: Mapping[str, Any]) -> Project:
    """Combine what `read_manifest` gave for each path."""
    packages: dict[str, Any] = {}
    configurations: dict[str, Any] = {}
    named: dict[str, list[str]] = {}
    for path, data in sorted(manifests.items()):
        folder, name = posixpath.split(path)
        if name == "package.json":
            packages[folder] = data
            named.setdefault(data["name"], []).append(folder)
        else:
            configurations[path] = data
    options: dict[str, list[Options]] = {}
    for path, data in configurations.items():
        folder, name = posixpath.split(path)
        if name in ("tsconfig.json", "jsconfig.json", "tsconfig.base.json"):
            referenced = [_find(join_path(folder, each), configurations) for each in data["references"]]
            paths = [path, *(each for each in referenced if each and posixpath.dirname(each) == folder)]
            options[folder] = [_options(each, configurations, named) for each in paths] + options.get(
                folder, []
            )
    return Project(packages, named, options)


def _find(path: str, configurations: Mapping[str, Any]) -> str | None:
    return next(
        (each for each in (path, f"{path}.json", join_path(path, "tsconfig.json")) if each in configurations),
        None,
    )


def _options(path: str, configurations: Mapping[str, Any], named: Mapping[str, list[str]]) -> Options:
    home = posixpath.dirname(path)
    found: dict[str, tuple[str, Any]] = {}
    for each in _lineage(path, configurations, named, set()):
        for key, value in configurations[each]["options"].items():
            found.setdefault(key, (posixpath.dirname(each), value))

    def place(folder: str, target: str) -> str:
        return (
            join_path(home, target.replace("${configDir}", "."))
            if "${configDir}" in target
            else join_path(folder, target)
        )

    base, root, output = (
        place(*found[key]) if key in found else None for key in ("baseUrl", "rootDir", "outDir")
    )
    folder, patterns = found.get("paths", ("", []))
    paths = tuple(
        (pattern, tuple(place(folder if base is None else base, target) for target in targets))
        for pattern, targets in patterns
    )
    include = tuple(join_path(home, each.partition("*")[0]) for each in configurations[path]["include"])
    return Options(paths, base, root, output, include)


def _lineage(
    path: str, configurations: Mapping[str, Any], named: Mapping[str, list[str]], seen: set[str]
) -> Iterator[str]:
    """A configuration and all that it extends, those that win first."""
    seen.add(path)
    yield path
    for parent in reversed(configurations[path]["extends"]):
        package, subpath = split_specifier(parent)
        folders = [posixpath.dirname(path)] if parent.startswith(".") else named.get(package, [])
        for folder in folders[:1]:
            found = _find(join_path(folder, parent if parent.startswith(".") else subpath), configurations)
            if found and found not in seen:
                yield from _lineage(found, configurations, named, seen)


def split_specifier(specifier: str) -> tuple[str, str]:
    """The package that a bare specifier names, and the path inside it."""
    pieces = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(pieces[:length]), "/".join(pieces[length:])
