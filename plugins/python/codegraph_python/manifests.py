"""Import roots and entry points, read from packaging and pytest configuration as data."""

import ast
import configparser
import posixpath
import re
import tomllib
from collections.abc import Iterable, Iterator
from typing import Any

_ENTRY_POINT = re.compile(r"(?:[^=]*=)?\s*([\w.]+)\s*(?::\s*([\w.]+))?")

_HATCH_SOURCES = ("tool hatch build sources", "tool hatch build targets wheel sources")
# A `*` takes every value of a table or list.
_PYPROJECT_ROOTS = (
    "tool setuptools packages find where",
    "tool poetry packages * from",
    "tool pdm build package-dir",
    *_HATCH_SOURCES,
    "tool maturin python-source",
    "tool uv build-backend module-root",
    "tool pytest pythonpath",
    "tool pytest ini_options pythonpath",
    "tool pyright extraPaths",
)
_PYPROJECT_PACKAGES = ("tool hatch build packages", "tool hatch build targets wheel packages")
_PYPROJECT_ENTRY_POINTS = (
    "project scripts *",
    "project gui-scripts *",
    "project entry-points * *",
    "tool poetry scripts *",
    "tool poetry plugins * *",
)
_PYPROJECT_MODULES = (
    "project name",
    "project import-names",
    "tool poetry name",
    "tool poetry packages * include",
    "tool flit module name",
    "tool setuptools packages",
    "tool setuptools py-modules",
    "tool uv build-backend module-name",
)
_SETUP_ARGUMENTS = ("name", "packages", "py_modules", "package_dir", "entry_points")


def read(path: str, text: str) -> dict[str, Any]:
    """A manifest's import `roots`, its `packages` with their folders, and its `entry_points`.

    Folders are relative to the manifest's. An entry point is a module and a name in it. The modules that a
    distribution publishes are entry points with no name.
    """
    if path.endswith(".toml"):
        return _pyproject(tomllib.loads(text))
    return _setup_script(text) if path.endswith(".py") else _ini(text)


def _pyproject(data: dict[str, Any]) -> dict[str, Any]:
    packages = [posixpath.split(package.rstrip("/")) for package in _select(data, _PYPROJECT_PACKAGES)]
    published = [*_select(data, _PYPROJECT_MODULES), *(name for _, name in packages)]
    return _manifest(
        [*_select(data, _PYPROJECT_ROOTS), *(parent for parent, _ in packages)],
        _select(data, _PYPROJECT_ENTRY_POINTS),
        published if "build-system" in data else (),
        [
            *_pairs(data, "tool setuptools package-dir"),
            *[pair[::-1] for pair in _pairs(data, *_HATCH_SOURCES)],
        ],
    )


def _ini(text: str) -> dict[str, Any]:
    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    try:
        parser.read_string(text)
    except configparser.Error as error:
        raise ValueError(error.message) from error

    def option(section: str, name: str) -> str:
        return parser.get(section, name, fallback="") or ""

    roots = [
        *re.findall(r"(?m)^\s*=\s*(\S+)", option("options", "package_dir")),
        *option("options.packages.find", "where").split(),
        *option("tool:pytest", "pythonpath").split(),
        *option("pytest", "pythonpath").split(),
    ]
    section = "options.entry_points"
    groups = [option(section, name) for name in parser[section]] if section in parser else []
    published = re.findall(r"[\w.-]+", f"{option('metadata', 'name')} {option('options', 'py_modules')}")
    packages = re.findall(r"(?m)^\s*([\w.]+)\s*=\s*(\S+)", option("options", "package_dir"))
    return _manifest(roots, (line for group in groups for line in group.splitlines()), published, packages)


def _setup_script(text: str) -> dict[str, Any]:
    """The literal arguments of a `setup.py`. As a source file, it reports its own syntax errors."""
    try:
        tree = ast.parse(text)
    except (SyntaxError, RecursionError, MemoryError):
        return _manifest((), (), (), ())
    arguments = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg in _SETUP_ARGUMENTS:
            try:
                arguments[node.arg] = ast.literal_eval(node.value)
            except (ValueError, TypeError):
                continue
    return _manifest(
        (),
        _select(arguments, ["entry_points *"]),
        _select(arguments, ["name", "packages", "py_modules"]),
        _pairs(arguments, "package_dir"),
    )


def _manifest(
    roots: Iterable[str],
    scripts: Iterable[str],
    published: Iterable[str],
    packages: Iterable[tuple[str, str]],
) -> dict[str, Any]:
    entry_points = [[found[1], found[2] or ""] for found in map(_ENTRY_POINT.match, scripts) if found]
    # A distribution's name is most often its package's too, give or take case and hyphens.
    spellings = {spelling.replace("-", "_") for name in published for spelling in (name, name.lower())}
    entry_points += [[module, ""] for module in sorted(spellings)]
    folders = {name.strip("/").replace("/", "."): folder for name, folder in packages}
    # A folder that is mapped to no package is an import root.
    unnamed = [folders.pop("")] if "" in folders else []
    return {"roots": [*roots, *unnamed], "packages": folders, "entry_points": entry_points}


def _pairs(data: Any, *routes: str) -> Iterator[tuple[str, str]]:
    """The entries of the tables of strings at these routes."""
    for table in (value for route in routes for value in _values(data, route.split(" "))):
        if isinstance(table, dict):
            yield from (pair for pair in table.items() if all(isinstance(text, str) for text in pair))


def _select(data: Any, routes: Iterable[str]) -> list[str]:
    """The strings at these routes, alone or in lists."""
    found = [value for route in routes for value in _values(data, route.split(" "))]
    items = [item for value in found for item in (value if isinstance(value, list) else [value])]
    return [item for item in items if isinstance(item, str)]


def _values(data: Any, keys: list[str]) -> Iterator[Any]:
    if not keys:
        yield data
    elif keys[0] == "*" and isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _values(item, keys[1:])
    elif isinstance(data, dict):
        yield from _values(data.get(keys[0]), keys[1:])
