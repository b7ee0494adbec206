"""Modules that are loaded by a pattern: `import.meta.glob`, `require.context` and computed specifiers.

Each file that fits is possibly imported, and all that it exports is possibly used.
"""

import posixpath
from collections.abc import Iterator

from codegraph.plugin import EdgeKind, Framework, Use, join_path, upwards
from codegraph.plugin.findings import ById, Claim
from codegraph_javascript.frameworks.folders import module_at, used_exports
from codegraph_javascript.frameworks.reading import LANGUAGE
from codegraph_javascript.names import JAVASCRIPT, TYPESCRIPT, is_relative

_CODE = "{" + ",".join((*JAVASCRIPT, *TYPESCRIPT, ".vue", ".svelte")) + "}"


def _glob(use: Use) -> Iterator[Claim]:
    patterns = [each.text for each in use.argument(0).items if each.text]
    spared = {path for each in patterns if each.startswith("!") for path in _files(use, each[1:])}
    found = [path for each in patterns if not each.startswith("!") for path in _files(use, each)]
    yield from _loaded(
        use, [path for path in found if path not in spared], use.argument(1).field("import").text
    )


def _context(use: Use) -> Iterator[Claim]:
    """The regular expression that narrows it is not applied."""
    if folder := use.argument(0).text:
        depth = "" if use.argument(1).text == "false" else "**/"
        yield from _loaded(use, _files(use, f"{folder}/{depth}*{_CODE}"))


def _computed(use: Use) -> Iterator[Claim]:
    """``import(`./pages/${name}.js`)``. The constant start must name a folder."""
    parts = use.argument(0).template
    if parts and isinstance(parts[0], str) and "/" in parts[0] and len(parts) > 1:
        pattern = "".join(part if isinstance(part, str) else "*" for part in parts)
        endings = [""] if posixpath.splitext(pattern)[1] else [_CODE, f"/index{_CODE}"]
        yield from _loaded(use, [path for ending in endings for path in _files(use, pattern + ending)])


def _url(use: Use) -> Iterator[Claim]:
    """`new URL("./worker.ts", import.meta.url)` makes a bundler take the file in."""
    path = use.argument(0).text or ""
    if use.argument(1).external == "import.meta.url" and path.endswith(JAVASCRIPT + TYPESCRIPT):
        yield from _loaded(use, _files(use, path if is_relative(path) else f"./{path}"), "")


def _files(use: Use, pattern: str) -> list[str]:
    """The files that fit a pattern from this folder, from the package's root, or from the usual alias."""
    folder, (start, _, rest) = posixpath.dirname(use.file), pattern.partition("/")
    if start in ("", "@", "~"):
        packages = use.read("package.json", len)
        home = next((each for each in upwards(folder) if join_path(each, "package.json") in packages), "")
        globs = [join_path(home, each + rest) for each in (("src/", "") if start else ("",))]
    else:
        globs = [join_path(folder, pattern)] * (is_relative(pattern) or start == "**")
    is_code = not posixpath.splitext(pattern)[1][1:].isalnum() or posixpath.splitext(pattern)[1] in _CODE
    return [path for glob in globs if is_code for path in use.read(f"/{glob}", len) if path != use.file]


def _loaded(use: Use, paths: list[str], only: str | None = None) -> Iterator[Claim]:
    for path in paths:
        if module := module_at(use, path):
            yield ById(path, EdgeKind.IMPORTS)
            yield from used_exports(module, None if only is None else [only])


LOADERS = Framework(
    "bundler",
    LANGUAGE,
    rules={
        "import.meta.glob": _glob,
        "import.meta.globEager": _glob,
        "require.context": _context,
        "import.meta.webpackContext": _context,
        "import": _computed,
        "require": _computed,
        "URL": _url,
    },
)
