"""From an import path to a folder, through go.mod, go.work and `replace`.

Versions are ignored: a module that is in the repository stands for every version of itself, unless
a `replace` sends it elsewhere. Without a go.mod, GOPATH's layout and then the folder names decide.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any

from codegraph.plugin import File, Layout, Location, Outside, Package
from codegraph_go.names import OWN_PACKAGE, STUBS

_TOKEN = re.compile(r'//.*|"[^"]*"|`[^`]*`|=>|[()]|(?:(?!//|=>)[^\s()])+')
_STANDARD_ROOT = re.compile(
    r"(archive|bufio|builtin|bytes|C|cmp|compress|container|context|crypto|database|debug|embed|encoding"
    r"|errors|expvar|flag|fmt|go|hash|html|image|index|io|iter|log|maps|math|mime|net|os|path|plugin"
    r"|reflect|regexp|runtime|slices|sort|strconv|strings|structs|sync|syscall|testing|text|time|unicode"
    r"|unique|unsafe|weak)(/|$)"
)
_HOSTED_PROJECT = re.compile(r"(github\.com|gitlab\.com|bitbucket\.org|golang\.org)/[^/]+/[^/]+|[^/]+")


class Workspace:
    """The repository's go.mod and go.work files, by folder."""

    def __init__(self, manifests: Mapping[str, Any]) -> None:
        self._modules: dict[str, Any] = {}
        self._works: dict[str, Any] = {}
        self._folders: dict[str, list[str]] = {}
        for path, data in sorted(manifests.items()):
            folder = _join(path, "..")
            if path.endswith(".work"):
                self._works[folder] = data
            else:
                self._modules[folder] = data
                self._folders.setdefault(data["module"], []).append(folder)

    def locate(self, specifier: str, folder: str, layout: Layout) -> Location | None:
        """The package that `specifier` means in `folder`; None if it should be here, but is not."""
        if specifier.startswith(OWN_PACKAGE):
            # What a stub leaves out of its own package is outside.
            return (Outside if folder.startswith(STUBS) else Package)(specifier.removeprefix(OWN_PACKAGE))
        if folder.startswith(STUBS):
            return _library(specifier, layout)
        if specifier.startswith("."):
            package = _join(folder, specifier)
            return Package(package) if layout.has_package(package) else None
        home = self.module_of(folder)
        folders = self._in_modules(specifier, home) if home else _without_modules(specifier, folder)
        for package in folders:
            # A command's external tests import it, although nothing else can.
            for name in (package, f"{package}:main") if package == (folder or ".") else (package,):
                if layout.has_package(name):
                    return Package(name)
        return None if home and self._owns(home, specifier) else _library(specifier, layout)

    def module_of(self, folder: str) -> str | None:
        """The folder of the go.mod that governs `folder`."""
        return next((above for above in _upwards(folder) if above in self._modules), None)

    def _in_modules(self, specifier: str, home: str) -> Iterator[str]:
        """The folders that an import path may mean, the longest module path first."""
        if self._modules[home]["module"] == "std":
            yield _join(home, specifier)
        for module in _upwards(specifier):
            for root in self._roots(module, home):
                package = _join(root, "." + specifier.removeprefix(module))
                if self.module_of(package) == root or root not in self._modules:
                    yield package

    def _roots(self, module: str, home: str) -> list[str]:
        """Where the module at `home` finds `module`."""
        if self._modules[home]["module"] == module:
            return [home]
        work = next((self._works[above] for above in _upwards(home) if above in self._works), None)
        holders = self._folders.get(module, [])
        manifests = [self._modules[home]]
        if work and home in work["use"]:
            if used := [folder for folder in holders if folder in work["use"]]:
                return used
            manifests = [
                work,
                *manifests,
                *(self._modules[use] for use in work["use"] if use in self._modules),
            ]
        for manifest in manifests:
            if module in manifest["replace"]:
                return list(filter(None, [manifest["replace"][module]]))
        # A sample module called `log` or `os` must not capture the standard library.
        return holders if len(holders) == 1 and not _STANDARD_ROOT.match(module) else []

    def _owns(self, home: str, specifier: str) -> bool:
        """Whether the import path lies in the importer's own module, and not in one that it requires."""
        manifest = self._modules[home]
        for module in _upwards(specifier):
            if module in manifest["require"]:
                return False
            if module == manifest["module"]:
                return not _STANDARD_ROOT.match(specifier)
        return False


def read_manifest(path: str, text: str) -> dict[str, Any]:
    """The module path, requirements, used folders and replacements ("" for one that is not a folder)."""
    folder = _join(path, "..")
    manifest: dict[str, Any] = {"module": "", "require": [], "use": [], "replace": {}}
    for line, words in _directives(text):
        match words:
            case ["module", module]:
                manifest["module"] = module
            case ["require", module, *_]:
                manifest["require"].append(module)
            case ["use", used]:
                manifest["use"].append(_join(folder, used))
            case ["replace", module, *_, "=>", target]:
                manifest["replace"][module] = _join(folder, target)
            case ["replace", module, *_, "=>", _, _]:
                manifest["replace"][module] = ""
            case ["module" | "use" | "replace" as verb, *_]:
                raise ValueError(f"line {line}: malformed {verb} directive")
    if not manifest["module"] and not path.endswith(".work"):
        raise ValueError("no module directive")
    return manifest


def _directives(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each directive's line and words, with the verb of a block put before each of its lines."""
    block: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        words = [word.strip('"`') for word in _TOKEN.findall(line) if not word.startswith("//")]
        if words[-1:] == ["("]:
            block = words[:-1]
        elif words[-1:] == [")"]:
            block = []
        elif words:
            yield number, block + words
    if block:
        raise ValueError(f"the {block[0]} block is not closed")


def _without_modules(specifier: str, folder: str) -> Iterator[str]:
    """The folders that an import path may mean where no go.mod says what the project is called."""
    if _STANDARD_ROOT.match(specifier):
        return
    for above in _upwards(folder):
        yield _join(above, "vendor", specifier)
        if above == "." or posixpath.basename(above) == "src":
            yield _join(above, specifier)
    project = _HOSTED_PROJECT.match(specifier)
    inner = specifier[project.end() + 1 :] if project else ""
    while inner:
        if inner != folder:
            yield inner
        inner = inner.partition("/")[2]


def _library(specifier: str, layout: Layout) -> Location:
    stub = f"{STUBS}/{specifier}.go"
    return File(stub) if layout.has_file(stub) else Outside(specifier)


def _upwards(path: str) -> Iterator[str]:
    """A path and each shorter one, down to "."."""
    while path not in ("", "."):
        yield path
        path = path.rpartition("/")[0]
    yield "."


def _join(*parts: str) -> str:
    return posixpath.normpath(posixpath.join(*parts).replace("\\", "/"))
