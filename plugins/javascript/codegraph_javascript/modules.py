"""Finds the file that a specifier means, as TypeScript, Node and bundlers do, but always in the sources.

A path into a build's output is traced back to the source that would be compiled to it.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from codegraph.plugin import File, Layout, Location, Outside, Package, join_path, upwards
from codegraph_javascript import names
from codegraph_javascript.manifests import Project
from codegraph_javascript.manifests.packages import by_conditions, split_specifier
from codegraph_javascript.manifests.programs import ROOT

_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts")
_SOURCE_ENDINGS = {
    "js": (".ts", ".tsx", ".js", ".jsx", ".d.ts"),
    "jsx": (".tsx", ".jsx"),
    "mjs": (".mts", ".mjs", ".d.mts"),
    "cjs": (".cts", ".cjs", ".d.cts"),
}
_PLATFORMS = (".native", ".ios", ".android", ".web")
_CODE = re.compile(r"(\.d)?\.[cm]?[jt]sx?$")
_ASSET = re.compile(
    r"\.(json[5c]?|s?css|sass|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|mp[34]|wasm|node|html|mdx?|txt"
    r"|ya?ml|toml|graphql|gql|astro)$|\?\w|/\$types(\.js)?$"
)
_OUTPUT = re.compile(r"^(?:(?:dist|build|lib|out|esm?|cjs|umd|types|typings)/)+")
_CONDITIONS = ("default", "node", "module-sync", "types")
"""Those of `exports` and `imports` that always hold. `import` or `require` is one more."""
_AUTO_IMPORTERS = ("nuxt", "unplugin-auto-import", "unplugin-vue-components")
_NODE_MODULES = frozenset(
    """assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns
    domain events fs http http2 https inspector module net os path perf_hooks process punycode querystring
    readline repl stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads
    zlib""".split()  # noqa: SIM905
)


def locate(specifier: str, folder: str, layout: Layout) -> Location | None:
    """The module that `specifier` means in `folder`. Files that are not code count as outside."""
    form = "require" if specifier.startswith(names.REQUIRED) else "import"
    specifier = specifier.removeprefix(names.REQUIRED)
    if specifier in (names.AUTO_IMPORTS, names.NUXT):
        return _auto_imports(specifier, folder, layout)
    if specifier.startswith("codegraph:"):
        return _internal(specifier, layout)
    if names.is_relative(specifier):
        return _relative(specifier, folder, layout)
    found = _aliased(specifier, folder, layout, form) or _packaged(specifier, folder, layout, form)
    if found is None and not _is_installed(specifier, folder, layout.config):
        found = _aliased(specifier, folder, layout, form, weak=True)
    return found or _outside(specifier, folder, layout)


def _relative(specifier: str, folder: str, layout: Layout) -> Location | None:
    path = join_path(folder, specifier)
    options = layout.config.options_of(folder)
    find = _folder if specifier.endswith(("/", ".")) else _module
    found = _suffixed(path, options[0].suffixes if options else (), layout) or find(path, layout)
    for roots in () if found else (each.merged_folders for each in options):
        insides = [path.removeprefix(f"{root}/") for root in roots if not root or path.startswith(f"{root}/")]
        others = (join_path(root, min(insides, key=len)) for root in roots if insides)
        found = found or next(filter(None, (find(each, layout) for each in others)), None)
    found = found or _compiled(path, layout)
    if not found and (_ASSET.search(path) or path.startswith("../")):
        return Outside(path)
    return found or _suffixed(path, _PLATFORMS, layout)


def _suffixed(path: str, suffixes: Iterable[str], layout: Layout) -> File | None:
    """The variant of a module for the first platform that has one, such as `button.ios.ts`."""
    stem = _CODE.sub("", path)
    variants = (each + suffix for each in (stem, f"{stem}/index") for suffix in suffixes)
    return _first((each + ending for each in variants for ending in _ENDINGS), layout)


def _is_installed(specifier: str, folder: str, project: Project) -> bool:
    name = split_specifier(specifier)[0]
    return name in _NODE_MODULES or project.packages.dependency(name, folder) is not None


def _outside(specifier: str, folder: str, layout: Layout) -> Location | None:
    """A library, with its stub if there is one. None if only an alias could have such a name."""
    stub = f"{names.STUBS}/{names.SAME_LIBRARY.get(specifier, specifier).replace(':', '/')}.d.ts"
    if specifier != "prelude" and layout.has_file(stub):
        return File(stub)
    is_ours = specifier.startswith(("@/", "~/", "#", "$lib/")) and not _ASSET.search(specifier)
    is_generated = specifier.startswith("#") and layout.config.packages.dependency("nuxt", folder)
    return None if is_ours and not is_generated else Outside(specifier.removeprefix("node:"))


def _auto_imports(specifier: str, folder: str, layout: Layout) -> Location:
    """What a framework lets files use with no import. In any other project, that is an empty package."""
    packages = layout.config.packages
    homes = [found[0] for name in _AUTO_IMPORTERS if (found := packages.dependency(name, folder))]
    if not homes:
        return Package(names.DECLARATIONS)
    if specifier == names.NUXT:
        return File(f"{names.STUBS}/nuxt.d.ts")
    servers = [each for each in upwards(folder) if posixpath.basename(each) == "server"]
    sources = map(_from_root, layout.config.aliased("~", folder, weak=False))
    offered = [
        names.AUTO_IMPORTS + each for each in (*servers, *sources, join_path(homes[0], "src"), homes[0])
    ]
    return Package(next(filter(layout.has_package, offered), offered[-1]))


def _from_root(target: str) -> str:
    return join_path("", target.removeprefix(ROOT).lstrip("/"))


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
    if _CODE.search(path.lower()):
        return _first([path], layout)
    # Any other indexed file, such as a component, is named in full. Some bundlers add `.vue`.
    return _first((path + each for each in (*_ENDINGS, *([""] if "/" not in ending else []), ".vue")), layout)


def _folder(folder: str, layout: Layout) -> File | None:
    package = layout.config.packages.by_folder.get(folder)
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


def _aliased(specifier: str, folder: str, layout: Layout, form: str, *, weak: bool = False) -> File | None:
    """The compiler's `paths` come before a bundler's aliases, which they usually repeat."""
    for options in () if weak else layout.config.options_of(folder):
        targets, middle = _best_match(options.paths, specifier)
        paths = [target.replace("*", middle) for target in targets]
        if options.base is not None:
            paths.append(join_path(options.base, specifier))
        for path in paths:
            found = _suffixed(path, options.suffixes, layout) or _module(path, layout)
            if found := found or _compiled(path, layout):
                return found
    for target in layout.config.aliased(specifier, folder, weak=weak):
        is_path = target.startswith(ROOT)
        other = _module(_from_root(target), layout) if is_path else _packaged(target, folder, layout, form)
        if isinstance(other, File):
            return other
    return None


def _packaged(specifier: str, folder: str, layout: Layout, form: str) -> Location | None:
    """A module of a package in the repository, or what the importer's own package maps `#name` to."""
    project: Project = layout.config
    packages = project.packages
    name, subpath = split_specifier(specifier)
    if specifier.startswith("#"):
        home = next((each for each in packages.around(folder) if packages.by_folder[each]["imports"]), None)
        key, inside = "imports", specifier
    else:
        home = None if name in _NODE_MODULES else packages.home_of(name, folder)
        key, inside = "exports", f"./{subpath}" if subpath else "."
    if home is None:
        return None
    conditions = {
        form,
        *_CONDITIONS,
        *(each for one in project.options_of(folder) for each in one.conditions),
    }
    conditional, middle = _best_match(packages.by_folder[home][key], inside)
    for group in by_conditions(conditional, conditions):
        targets = [target.replace("*", middle) for target in group]
        if key == "imports" and targets and not targets[0].startswith((".", "#")):
            return _packaged(targets[0], home, layout, form) or _outside(targets[0], home, layout)
        if found := _target(home, targets, layout):
            return found
    if key == "imports":
        return None
    main = None if subpath else _folder(home, layout)
    return main or _target(home, [subpath or "index", f"src/{subpath or 'index'}"], layout)


def _best_match(patterns: Iterable[Sequence[Any]], specifier: str) -> tuple[list[Any], str]:
    """The targets of the most specific pattern that fits, and the text that its `*` stands for."""
    best: tuple[list[Any], str] = [], ""
    rank = -1, 0
    for pattern, targets in patterns:
        if pattern == specifier:
            return list(targets), ""
        prefix, star, suffix = pattern.partition("*")
        fits = star and specifier.startswith(prefix) and specifier[len(prefix) :].endswith(suffix)
        if fits and (len(prefix), len(suffix)) > rank:
            rank = len(prefix), len(suffix)
            best = list(targets), specifier[len(prefix) : len(specifier) - len(suffix)]
    return best


def entry_points(layout: Layout) -> Iterator[tuple[str, str]]:
    """The files that packages publish or run."""
    for folder, package in layout.config.packages.by_folder.items():
        exported = [target for _, targets in package["exports"] for target, _ in targets if "*" not in target]
        targets = [*(package["mains"] or ["index"]), *exported, *package["programs"]]
        found = {_target(folder, [target], layout) for target in targets}
        if package["mains"] and not _target(folder, package["mains"], layout):
            found.add(_file(join_path(folder, "src/index"), layout))
        yield from sorted((file.path, "") for file in found if file)
