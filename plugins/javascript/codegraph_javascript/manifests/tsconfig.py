"""tsconfig.json and jsconfig.json: the compiler options that decide where an import leads."""

import posixpath
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from codegraph.plugin import join_path
from codegraph_javascript.manifests.data import strings, table
from codegraph_javascript.manifests.packages import Packages, split_specifier

_FOLDERS = ("baseUrl", "rootDir", "outDir")
_LISTS = ("rootDirs", "moduleSuffixes", "customConditions")


@attrs.frozen
class Options:
    """The compiler options of one configuration, with those that it extends. Paths start at the root."""

    paths: tuple[tuple[str, tuple[str, ...]], ...] = ()
    base: str | None = None
    root: str | None = None
    output: str | None = None
    include: tuple[str, ...] = ()
    merged_folders: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()


def read_configuration(data: dict[str, Any]) -> dict[str, Any]:
    """What matters in one file."""
    options = table(data.get("compilerOptions"))
    found: dict[str, Any] = {key: options[key] for key in _FOLDERS if isinstance(options.get(key), str)}
    found |= {key: strings(options[key]) for key in _LISTS if key in options}
    if "paths" in options:
        found["paths"] = [[key, strings(targets)] for key, targets in table(options["paths"]).items()]
    return {"options": found} | {key: strings(data.get(key)) for key in ("extends", "references", "include")}


def options_by_folder(configurations: Mapping[str, Any], packages: Packages) -> dict[str, list[Options]]:
    """The options of each folder that has a configuration, and of those beside it that it refers to."""
    options: dict[str, list[Options]] = {}
    for path, data in configurations.items():
        folder, name = posixpath.split(path)
        if name in ("tsconfig.json", "jsconfig.json", "tsconfig.base.json"):
            referenced = [_find(join_path(folder, each), configurations) for each in data["references"]]
            paths = [path, *(each for each in referenced if each and posixpath.dirname(each) == folder)]
            options.setdefault(folder, [])[:0] = [_options(each, configurations, packages) for each in paths]
    return options


def _find(path: str, configurations: Mapping[str, Any]) -> str | None:
    candidates = path, f"{path}.json", join_path(path, "tsconfig.json")
    return next((each for each in candidates if each in configurations), None)


def _options(path: str, configurations: Mapping[str, Any], packages: Packages) -> Options:
    home = posixpath.dirname(path)
    values: dict[str, Any] = {}
    folders: dict[str, str] = {}
    for each in _extended(path, configurations, packages, set()):
        for key, value in configurations[each]["options"].items():
            values.setdefault(key, value)
            folders.setdefault(key, posixpath.dirname(each))

    def place(folder: str, target: str) -> str:
        return join_path(home if "${configDir}" in target else folder, target.replace("${configDir}", "."))

    base, root, output = (place(folders[key], values[key]) if key in values else None for key in _FOLDERS)
    paths = tuple(
        (pattern, tuple(place(folders["paths"] if base is None else base, target) for target in targets))
        for pattern, targets in values.get("paths", ())
    )
    return Options(
        paths,
        base,
        root,
        output,
        tuple(join_path(home, each.partition("*")[0]) for each in configurations[path]["include"]),
        tuple(place(folders["rootDirs"], each) for each in values.get("rootDirs", ())),
        tuple(values.get("moduleSuffixes", ())),
        tuple(values.get("customConditions", ())),
    )


def _extended(
    path: str, configurations: Mapping[str, Any], packages: Packages, seen: set[str]
) -> Iterator[str]:
    """A configuration and all that it extends, those that win first."""
    seen.add(path)
    yield path
    folder = posixpath.dirname(path)
    for parent in reversed(configurations[path]["extends"]):
        package, subpath = split_specifier(parent)
        home, inside = (
            (folder, parent) if parent.startswith(".") else (packages.home_of(package, folder), subpath)
        )
        found = None if home is None else _find(join_path(home, inside), configurations)
        if found and found not in seen:
            yield from _extended(found, configurations, packages, seen)
