"""Finds the file that a specifier means, as TypeScript and Node do, but always in the sources.

A path into a build's output is traced back to the source that would be compiled to it.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from codegraph.plugin import File, Layout, Location, Outside, Package, join_path, upwards
from codegraph_javascript import names
from codegraph_javascript.manifests import Project, split_specifier

_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts")
_SOURCE_ENDINGS = {
    "js": (".ts", ".tsx", ".js", ".jsx", ".d.ts"),
    "jsx": (".tsx", ".jsx"),
    "mjs": (".mts", ".mjs", ".d.mts"),
    "cjs": (".cts", ".cjs", ".d.cts"),
}
_CODE = re.compile(r"(\.d)?\.[cm]?[jt]sx?$")
_ASSET = re.compile(
    r"\.(json[5c]?|s?css|sass|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|mp[34]|wasm|node|html|mdx?|txt"
    r"|ya?ml|toml|graphql|gql|vue|svelte|astro)$|\?\w"
)
_OUTPUT = re.compile(r"^(?:(?:dist|build|lib|out|esm?|cjs|umd|types|typings)/)+")
_NODE_MODULES = "node:"


def locate(specifier: str, folder: str, layout: Layout) -> Location | None:
    """The module that `specifier` means in `folder`. Files that are not code count as outside."""
    if specifier.startswith("codegraph:"):
        return _internal(specifier, layout)
    if specifier in (".", "..") or specifier.startswith(("./", "../")):
        path = join_path(folder, specifier)
        is_folder = specifier.endswith(("/", "."))
        found = _folder(path, layout) if is_folder else _module(path, layout)
        found = found or _compiled(path, layout)
        return found or (Outside(path) if _ASSET.search(path) or path.startswith("../") else None)
    found = _aliased(specifier, folder, layout) or _packaged(specifier, folder, layout)
    if found:
        return found
    if (
        layout.has_file(stub := f"{names.STUBS}/{specifier.replace(':', '/')}.d.ts")
        and specifier != "prelude"
    ):
        return File(stub)
    is_ours = specifier.startswith(("@/", "~/", "#")) and not _ASSET.search(specifier)
    return None if is_ours else Outside(specifier.removeprefix(_NODE_MODULES))


def _internal(specifier: str, layout: Layout) -> Location:
    if specifier == names.PRELUDE:
        return File(f"{names.STUBS}/prelude.d.ts")
    if specifier.startswith(names.FILE):
        return File(specifier.removeprefix(names.FILE))
    if specifier.startswith(names.GLOBAL):
        return Outside(specifier.removeprefix(names.GLOBAL))
    if specifier.startswith(names.DECLARATIONS):
        path = re.sub(r"\.([cm]?)jsx?$", r".d.\1ts", specifier.removeprefix(names.DECLARATIONS), flags=re.I)
        return _first([path], layout) or Package(names.DECLARATIONS)
    return Package(specifier)


def _first(paths: Iterable[str], layout: Layout) -> File | None:
    return next((File(path) for path in paths if layout.has_file(path)), None)


def _module(path: str, layout: Layout) -> File | None:
    return _file(path, layout) or _folder(path, layout)


def _file(path: str, layout: Layout) -> File | None:
    """Code comes before its declaration file, which only adds types to it."""
    stem, _, ending = path.rpartition(".")
    if ending in _SOURCE_ENDINGS:
        return _first((stem + each for each in _SOURCE_ENDINGS[ending]), layout)
    return _first([path] if _CODE.search(path.lower()) else (path + each for each in _ENDINGS), layout)


def _folder(folder: str, layout: Layout) -> File | None:
    package = layout.config.packages.get(folder)
    main = _target(folder, package["mains"], layout) if package else None
    return main or _file(join_path(folder, "index"), layout)


def _target(folder: str, targets: Iterable[str], layout: Layout) -> File | None:
    """The first of a package's targets that has a source; a declaration file only if none has."""
    found = [
        _compiled(path, layout) or _file(path, layout) or _file(join_path(path, "index"), layout)
        for path in (join_path(folder, target) for target in targets)
    ]
    return min(filter(None, found), key=lambda file: ".d." in file.path, default=None)


def _compiled(path: str, layout: Layout) -> File | None:
    """The source from which a build makes `path`."""
    project: Project = layout.config
    package = project.package_of(path)
    if package is None:
        return None
    stem, default = _CODE.sub("", path), join_path(package, "src")
    candidates = [
        join_path(root, stem.removeprefix(f"{options.output}/"))
        for options in project.options_of(package)
        if options.output and stem.startswith(f"{options.output}/")
        for root in ([default, package] if options.root is None else [options.root])
    ]
    inside = stem.removeprefix(f"{package}/")
    if _OUTPUT.match(inside) and not (inside.startswith("lib/") and _file(path, layout)):
        plain = re.sub(r"\.(esm?|cjs|umd|min)$", "", _OUTPUT.sub("", inside))
        candidates += [join_path(default, plain), join_path(package, plain)]
    return _first(
        (each + index + ending for each in candidates for index in ("", "/index") for ending in _ENDINGS),
        layout,
    )


def _aliased(specifier: str, folder: str, layout: Layout) -> File | None:
    for options in layout.config.options_of(folder):
        paths = _substitute(options.paths, specifier)
        if options.base is not None:
            paths.append(join_path(options.base, specifier))
        for path in paths:
            if found := _module(path, layout) or _compiled(path, layout):
                return found
    return None


def _packaged(specifier: str, folder: str, layout: Layout) -> File | None:
    """A module of a package in the repository. Of several with one name, the nearest is meant."""
    project: Project = layout.config
    if specifier.startswith("#"):
        homes = [each for each in upwards(folder) if project.packages.get(each, {}).get("imports")]
        return (
            _target(homes[0], _substitute(project.packages[homes[0]]["imports"], specifier), layout)
            if homes
            else None
        )
    name, subpath = split_specifier(specifier)
    homes = project.named.get(name, []) if name else []
    if not homes:
        return None
    home = max(homes, key=lambda each: (len(posixpath.commonpath([each, folder])), -each.count("/")))
    exported = _substitute(project.packages[home]["exports"], f"./{subpath}" if subpath else ".")
    found = _target(home, exported, layout) or (None if subpath else _folder(home, layout))
    return found or _target(home, [subpath or "index", f"src/{subpath or 'index'}"], layout)


def _substitute(patterns: Iterable[Sequence[Any]], specifier: str) -> list[str]:
    """The targets of the pattern that fits best: an exact one, or else the one with the longest prefix."""
    best: list[str] = []
    longest = -1
    for pattern, targets in patterns:
        prefix, star, suffix = pattern.partition("*")
        if pattern == specifier:
            return list(targets)
        if (
            star
            and len(prefix) > longest
            and specifier.startswith(prefix)
            and specifier[len(prefix) :].endswith(suffix)
        ):
            middle = specifier[len(prefix) : len(specifier) - len(suffix)]
            best, longest = [target.replace("*", middle) for target in targets], len(prefix)
    return best


def entry_points(layout: Layout) -> Iterator[tuple[str, str]]:
    """The files that packages publish or run."""
    for folder, package in layout.config.packages.items():
        exported = [target for _, targets in package["exports"] for target in targets if "*" not in target]
        targets = [*(package["mains"] or ["index"]), *exported, *package["programs"]]
        found = {_target(folder, [target], layout) for target in targets}
        if package["mains"] and not _target(folder, package["mains"], layout):
            found.add(_file(join_path(folder, "src/index"), layout))
        yield from sorted((file.path, "") for file in found if file)
