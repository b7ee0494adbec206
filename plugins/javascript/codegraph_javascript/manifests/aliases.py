"""The import aliases of bundlers, test runners and frameworks, all in one form.

An alias is a regular expression for a whole specifier, and the templates of what it becomes: another
specifier, or a path. Until `placed`, a path that is relative to the tool's home starts with `./`.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from codegraph_javascript.manifests.data import json_object, strings, table
from codegraph_javascript.manifests.programs import REGEX, ROOT, Program

_TOOLS = [
    "vite",
    "vitest",
    "rollup",
    "rolldown",
    "rspack",
    "rsbuild",
    "jest",
    "babel",
    "nuxt",
    "svelte",
    "vue",
    "craco",
    "next",
    "astro",
    "wxt",
]
FILES = (
    *(f"{tool}.{middle}config.*" for tool in _TOOLS for middle in ("", "*.")),
    *("webpack.*js", "webpack.*ts", "*.webpack.js", "electron.vite.config.*", "jest-*.json", ".babelrc*"),
)
"""Patterns for the names of the files that may define aliases."""

_SEARCHED = ("modules", "modulePaths", "moduleDirectories", "root")
_KEYS = ("alias", "_moduleAliases", "moduleNameMapper", "srcDir", "rootDir", "lib", *_SEARCHED)
_WORTH_PARSING = re.compile(
    "alias|moduleNameMapper|modulePaths|moduleDirectories|modules|srcDir|resolver|files"
)
_PROGRAM = re.compile(r"\.[cm]?[jt]s$")
_BUILT_IN = {
    "@sveltejs/kit": {"$lib": ["./src/lib"]},
    "@vue/cli-service": {"@": ["./src"]},
    "nuxt": {"~": ["./app", "./"], "@": ["./app", "./"], "~~": ["./"], "@@": ["./"], "#shared": ["./shared"]},
}
"""The aliases that come with a dependency."""


@attrs.frozen
class Alias:
    """A `weak` alias is a test runner's, or a folder to search. It never hides an installed package."""

    pattern: re.Pattern[str]
    targets: tuple[str, ...]
    weak: bool

    def apply(self, specifier: str) -> list[str]:
        """What the specifier becomes, if it matches. `$1` in a target is the first group."""
        match = self.pattern.search(specifier)
        groups = dict(enumerate(match.groups(""), 1)) if match else {}
        targets = self.targets if match else ()
        return [re.sub(r"\$(\d)", lambda number: groups.get(int(number[1]), ""), each) for each in targets]


def read_aliases(path: str, text: str) -> list[list[Any]]:
    """The pattern, targets and weakness of each alias that a file defines."""
    folder, name = posixpath.split(path)
    if not _WORTH_PARSING.search(text) or not (_PROGRAM.search(name) or name.endswith((".json", "rc"))):
        return []
    if _PROGRAM.search(name):
        settings = list(Program(path, text, folder).settings(*_KEYS))
    else:
        settings = list(_settings(json_object(text)))
    return list(_aliases(name, settings))


def package_aliases(data: dict[str, Any], dependencies: Mapping[str, str]) -> list[list[Any]]:
    """Those that a package.json defines, and those that its dependencies bring."""
    found = list(_aliases("jest", list(_settings(data.get("jest")))))
    found += _aliases("babel", list(_settings(data.get("babel"))))
    found += _aliases("package", [(key, data.get(key)) for key in ("alias", "_moduleAliases")])
    for dependency, aliases in _BUILT_IN.items():
        found += [_prefix(*each, False) for each in aliases.items() if dependency in dependencies]
    return found


def placed(rows: list[list[Any]], folder: str, home: str) -> list[Alias]:
    """The aliases of a file in `folder`, whose package is `home`. Each path then starts with `ROOT`."""
    aliases = []
    for pattern, targets, weak in rows:
        paths = [
            f"{ROOT}/{base}/{target}" if target.startswith((".", "/")) and ROOT not in target else target
            for base in dict.fromkeys((folder, home))
            for target in targets
        ]
        try:
            aliases.append(Alias(re.compile(pattern), tuple(dict.fromkeys(paths)), weak))
        except re.error:
            continue  # A regular expression that only JavaScript understands.
    return aliases


def _settings(value: Any) -> Iterator[tuple[str, Any]]:
    yield from ((key, inner) for key, inner in table(value).items() if key in _KEYS)
    for inner in value if isinstance(value, list) else table(value).values():
        yield from _settings(inner)


def _aliases(file: str, settings: list[tuple[str, Any]]) -> Iterator[list[Any]]:
    tool = re.split(r"[.-]", file.lstrip("."))[0].removesuffix("rc")
    weak = tool in ("jest", "vitest")
    root = "".join(strings(dict(settings).get("rootDir")))
    for key, value in settings:
        if key == "moduleNameMapper":
            for pattern, targets in table(value).items():
                yield [pattern, [_in_root(each, root) for each in strings(targets)], True]
        elif key in ("alias", "_moduleAliases"):
            for find, targets in _pairs(value):
                is_relative = key != "alias" or tool == "svelte"
                yield _alias(find, [_local(each) if is_relative else each for each in targets], weak)
        elif (tool, key) == ("nuxt", "srcDir"):
            yield from (_prefix(sign, list(map(_local, strings(value))), False) for sign in "~@")
        elif (tool, key) == ("svelte", "lib"):
            yield _prefix("$lib", list(map(_local, strings(value))), False)
        elif key in _SEARCHED and tool not in ("nuxt", "next") and (key != "root" or tool == "babel"):
            folders = [_local(_in_root(each, root)) for each in strings(value) if "node_modules" not in each]
            yield ["^(.+)$", [f"{each}/$1" for each in folders], True]


def _pairs(value: Any) -> Iterator[tuple[str, list[str]]]:
    """The entries of an `alias` table, or of a list of `{find, replacement}`."""
    yield from ((find, strings(targets)) for find, targets in table(value).items())
    for entry in value if isinstance(value, list) else ():
        if isinstance(find := table(entry).get("find"), str):
            yield find, strings(entry.get("replacement"))
        elif isinstance(entry, list):
            yield from _pairs(entry)


def _alias(find: str, targets: list[str], weak: bool) -> list[Any]:
    if find.startswith((REGEX, "^")):
        # Only the match is replaced, so one more group keeps what follows it.
        pattern = find.removeprefix(REGEX)
        rest = len(re.findall(r"(?<!\\)\((?!\?)", pattern)) + 1
        return [f"(?:{pattern})(.*)", [re.sub(r"\\(?=\d)", "$", each) + f"${rest}" for each in targets], weak]
    if find.endswith("$") and len(find) > 1:
        return [f"^{re.escape(find[:-1])}$", targets, weak]
    return _prefix(find.removesuffix("/*").rstrip("/"), [each.removesuffix("/*") for each in targets], weak)


def _prefix(name: str, targets: list[str], weak: bool) -> list[Any]:
    return [f"^{re.escape(name)}(/.*)?$", [f"{each.rstrip('/')}$1" for each in targets], weak]


def _in_root(path: str, root: str) -> str:
    return path.replace("<rootDir>", _local(root))


def _local(path: str) -> str:
    return path if path.startswith((".", "/")) else f"./{path}"
