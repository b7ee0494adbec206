"""Where an import leads, with no interpreter to ask for `sys.path`.

The search starts at the importer and goes outwards, so each project of a monorepo finds its own
packages first. A module is its `.py` file; a `.pyi` stands in only where there is no source.
"""

import posixpath
import sys
from collections.abc import Iterator, Mapping
from typing import Any, Self

import attrs

from codegraph.plugin import File, Layout, Location, Outside, Package, join_path, upwards

STUBS = "<python>"

_ALWAYS_STUBS = ("builtins", "typing")
# Marks a top-level folder with no `__init__.py`. What it lacks may be installed under the same
# name: a project's `alembic/` does not hide `alembic.op`.
_TOP_LEVEL = "/"
_NAMED = "/named/"
_MODULE_FILES = ("/__init__.py", ".py", "/__init__.pyi", ".pyi")


@attrs.frozen
class Project:
    """What the manifests say."""

    roots: Mapping[str, list[str]]
    """The import roots that each folder's manifests name."""
    packages: Mapping[str, list[tuple[str, str]]]
    """The packages that are mapped to a folder by name, each with its project's folder and its own."""
    entry_points: list[tuple[str, str, str]]

    @classmethod
    def of(cls, manifests: Mapping[str, Any], settings: Mapping[str, Any]) -> Self:
        """Combine the manifests with the `python_path` setting, whose folders come first."""
        extra = settings.get("python_path", [])
        roots = {"": [join_path("", str(root)) for root in (extra if isinstance(extra, list) else [extra])]}
        # A workspace's members are projects, with or without a manifest.
        for member in settings.get("members") or ():
            roots.setdefault(posixpath.basename(str(member).rstrip("/")), [])
        entry_points = []
        packages: dict[str, list[tuple[str, str]]] = {}
        for path, manifest in sorted(manifests.items()):
            folder = posixpath.dirname(path)
            roots.setdefault(folder, []).extend(join_path(folder, root) for root in manifest["roots"])
            entry_points += [(folder, module, name) for module, name in manifest["entry_points"]]
            for name, home in manifest["packages"].items():
                packages.setdefault(name, []).append((folder, join_path(folder, home)))
        return cls(roots, packages, entry_points)


def module_name(path: str) -> str:
    """A file's dotted name, counted from the repository's root or from a `src` folder."""
    parts = posixpath.splitext(path)[0].removeprefix(f"{STUBS}/").split("/")
    if parts[-1] == "__init__" and len(parts) > 1:
        parts.pop()
    return ".".join(parts[parts.index("src") + 1 :] if "src" in parts[:-1] else parts)


def twin_of(path: str) -> str:
    """The specifier of the `.pyi` beside a `.py` file, or of the `.py` beside a `.pyi`."""
    stem, _, extension = posixpath.basename(path).rpartition(".")
    return f"./{stem}.{'py' if extension == 'pyi' else 'pyi'}"


def locate(specifier: str, folder: str, layout: Layout) -> Location | None:
    """The module that `specifier` means in `folder`. None if its package is ours and it is missing."""
    if specifier.startswith("./"):
        twin = join_path(folder, specifier)
        return File(twin) if layout.has_file(twin) else None
    if specifier.startswith("."):
        return _relative(specifier, folder, layout)
    if specifier in _ALWAYS_STUBS or folder.startswith(STUBS):
        return _library(specifier, layout)
    if layout.config.packages and (mapped := _mapped(specifier, folder, layout)):
        return mapped
    top = specifier.partition(".")[0]
    if not layout.has_package(_NAMED + top):
        return _library(specifier, layout)
    if top in sys.stdlib_module_names:
        # Only a loose script's neighbours hide the standard library.
        is_loose = not any(_is_package(above, layout) for above in upwards(folder))
        neighbour = is_loose and _file(join_path(folder, specifier.replace(".", "/")), layout)
        return neighbour or _library(specifier, layout)
    return _absolute(specifier, folder, layout)


def _mapped(specifier: str, folder: str, layout: Layout) -> Location | None:
    """A module of the package with the longest name that a manifest maps to a folder."""
    names = specifier.split(".")
    for length in range(len(names), 0, -1):
        homes = dict(layout.config.packages.get(".".join(names[:length]), ()))
        own = [homes[above] for above in upwards(folder) if above in homes]
        if own or len(homes) == 1:
            path = join_path([*own, *homes.values()][0], "/".join(names[length:]))
            return _file(join_path(path, "__init__"), layout) or _module(path, layout)
    return None


def _absolute(specifier: str, folder: str, layout: Layout) -> Location | None:
    top, path = specifier.partition(".")[0], specifier.replace(".", "/")
    own = _own_roots(folder, layout)
    for root in own:
        if _file(join_path(root, top), layout):
            found = _module(join_path(root, path), layout)
            # A script called `redis.py` that imports `redis.client` means the installed package.
            if found or root != folder:
                return found or _in_any([*own, *_other_roots(own, layout)], path, layout)
    others = _other_roots(own, layout)
    if sum(_file(join_path(root, path), layout) is not None for root in others) > 1:
        # Nothing says which of these projects is installed.
        return _in_any(own, path, layout)
    found = _in_any([*own, *others], path, layout)
    if isinstance(found, Package) and specifier == top:
        return Package(found.name + _TOP_LEVEL)
    is_ours = any(_is_package(join_path(root, top), layout) for root in others)
    return found if found or is_ours else _library(specifier, layout)


def packages_opened_by(path: str) -> list[str]:
    """The folders above a file, and a mark for each name in its path.

    With the marks, an import of a dependency costs one look-up however many roots there are.
    """
    names = posixpath.splitext(path)[0].split("/")
    return [*upwards(posixpath.dirname(path)), *(_NAMED + name for name in names if name != "__init__")]


def locate_inside(module: File | Package, name: str, layout: Layout) -> Location | None:
    """The submodule `name` of a package."""
    if not name.isidentifier():
        return None
    if isinstance(module, Package):
        folder = module.name.removesuffix(_TOP_LEVEL)
        found = _module(join_path(folder, name), layout)
        if found is None and folder != module.name:
            return Outside(f"{posixpath.basename(folder)}.{name}")
        return found
    folder, file = posixpath.split(module.path)
    if folder.startswith(STUBS):
        return _stub(f"{module_name(module.path)}.{name}", layout)
    return _module(join_path(folder, name), layout) if file.startswith("__init__.") else None


def entry_points(layout: Layout) -> Iterator[tuple[str, str]]:
    """The scripts, plugins and packages that manifests publish, each as a file and a name in it."""
    for folder, module, name in layout.config.entry_points:
        if isinstance(found := locate(module, folder, layout), File) and not found.path.startswith(STUBS):
            yield found.path, name


def _relative(specifier: str, folder: str, layout: Layout) -> Location | None:
    name = specifier.lstrip(".")
    base = join_path(folder, "../" * (len(specifier) - len(name) - 1))
    if name:
        return _module(join_path(base, name.replace(".", "/")), layout)
    return _file(join_path(base, "__init__"), layout) or (Package(base) if layout.has_package(base) else None)


def _own_roots(folder: str, layout: Layout) -> list[str]:
    """The folders that may be on the importer's `sys.path`, nearest first."""
    declared: Mapping[str, list[str]] = layout.config.roots
    roots: list[str] = []
    for above in upwards(folder):
        roots += declared.get(above, ())
        if not above or above in declared or not _is_package(above, layout):
            roots += [above, join_path(above, "src")]
    return [root for root in dict.fromkeys(roots) if layout.has_package(root)]


def _other_roots(own: list[str], layout: Layout) -> list[str]:
    """The roots of the repository's other projects, which may be installed."""
    declared: Mapping[str, list[str]] = layout.config.roots
    roots = [
        root for project, named in declared.items() for root in (*named, project, join_path(project, "src"))
    ]
    return [root for root in dict.fromkeys(roots) if root not in own and layout.has_package(root)]


def _in_any(roots: list[str], path: str, layout: Layout) -> Location | None:
    """A module of a namespace package, which may be spread over several roots."""
    found = [module for root in roots if (module := _module(join_path(root, path), layout))]
    return min(found, key=lambda module: isinstance(module, Package), default=None)


def _library(specifier: str, layout: Layout) -> Location:
    return _stub(specifier, layout) or Outside(specifier)


def _stub(specifier: str, layout: Layout) -> File | None:
    path = f"{STUBS}/{specifier}.pyi"
    return File(path) if layout.has_file(path) else None


def _module(path: str, layout: Layout) -> Location | None:
    return _file(path, layout) or (Package(path) if layout.has_package(path) else None)


def _file(path: str, layout: Layout) -> File | None:
    for ending in _MODULE_FILES:
        if layout.has_file(path + ending):
            return File(path + ending)
    return None


def _is_package(folder: str, layout: Layout) -> bool:
    return layout.has_file(join_path(folder, "__init__.py"))
