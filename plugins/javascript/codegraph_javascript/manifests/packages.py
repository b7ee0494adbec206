"""package.json and the files that list a workspace's members: which package does a name mean?"""

import fnmatch
import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from codegraph.plugin import join_path, upwards
from codegraph_javascript.manifests.data import strings, table

_RUNNERS = ("vitest", "jest", "mocha", "ava", "tap")
_JEST_WRAPPERS = ("react-scripts", "ts-jest", "jest-expo")
_DEPENDENCIES = ("peerDependencies", "optionalDependencies", "devDependencies", "dependencies")
_SCRIPT_FILE = re.compile(r"[\w./@-]+\.[cm]?[jt]sx?\b")
_LINK = re.compile(r"(?:file:|link:|portal:|(?:workspace:)?(?=\.\.?/))(.*)")
_RENAMED = re.compile(r"(?:npm|workspace):(@?[^@]+)@")
_SAMPLE = re.compile(r"(^|/)_*(fixtures?|mocks?|tests?|testdata|templates?|examples?|samples?)_*/")


def read_package(data: dict[str, Any]) -> dict[str, Any]:
    """What matters in a package.json."""
    dependencies = {
        name: _without_range("".join(strings(wanted)))
        for key in _DEPENDENCIES
        for name, wanted in table(data.get(key)).items()
    }
    scripts = table(data.get("scripts"))
    test_script = " ".join(strings(scripts.get("test")))
    runners = ["node"] * ("--test" in test_script.split())
    runners += [name for name in _RUNNERS if re.search(rf"\b{name}\b", test_script)]
    runners += [name for name in _RUNNERS if name in dependencies]
    runners += ["jest" for name in _JEST_WRAPPERS if name in dependencies]
    members = data.get("workspaces")
    return {
        "name": "".join(strings(data.get("name"))),
        "mains": strings([data.get(key) for key in ("source", "main", "module", "types", "typings")]),
        "exports": _subpaths(data.get("exports"), "."),
        "imports": _subpaths(data.get("imports"), "#"),
        "programs": strings(data.get("bin")) + _SCRIPT_FILE.findall(" ".join(strings(scripts))),
        "runner": runners[0] if runners else "",
        "dependencies": dependencies,
        "members": strings(members.get("packages") if isinstance(members, dict) else members),
    }


def _without_range(wanted: str) -> str:
    """Which versions are asked for decides nothing here, so an upgrade need not resolve every file again."""
    is_range = wanted and not (_LINK.match(wanted) or wanted.startswith(("npm:", "workspace:")))
    return "*" if is_range else wanted


def pnpm_members(text: str) -> list[str]:
    """The patterns under `packages` in a pnpm-workspace.yaml."""
    section = re.search(r"(?ms)^packages:(.*?)(?=^\w|\Z)", re.sub(r"(?m)(^|\s)#.*", "", text))
    return [each for each in re.findall(r"""[^\s"',\[\]]+""", section[1] if section else "") if each != "-"]


def _subpaths(value: Any, mark: str) -> list[list[Any]]:
    """Each subpath pattern with its targets. A target comes with the conditions under which it applies."""
    if isinstance(value, dict) and any(key.startswith(mark) for key in value):
        return [[key, list(_conditional(target, []))] for key, target in value.items()]
    return [[mark, list(_conditional(value, []))]] if value else []


def _conditional(value: Any, conditions: list[str]) -> Iterator[list[Any]]:
    if isinstance(value, str):
        yield [value, conditions]
    for condition, inner in table(value).items():
        yield from _conditional(inner, [*conditions, condition])
    for inner in value if isinstance(value, list) else ():
        yield from _conditional(inner, conditions)


def by_conditions(targets: list[list[Any]], active: Collection[str]) -> list[list[str]]:
    """The targets whose conditions hold, in their order; then the others, in case those have no source."""
    met = [target for target, conditions in targets if all(each in active for each in conditions)]
    return [met, [target for target, _ in targets if target not in met]]


def split_specifier(specifier: str) -> tuple[str, str]:
    """The package that a bare specifier names, and the path inside it."""
    pieces = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(pieces[:length]), "/".join(pieces[length:])


class Packages:
    """The repository's packages by their folder, and the member patterns of its workspaces by theirs."""

    def __init__(self, by_folder: Mapping[str, Any], members: Mapping[str, list[str]]) -> None:
        self.by_folder, self._members = by_folder, members
        self._named: dict[str, list[str]] = {}
        for folder, package in by_folder.items():
            self._named.setdefault(package["name"], []).append(folder)

    def around(self, folder: str) -> list[str]:
        """The packages that hold a folder, the nearest first."""
        return [each for each in upwards(folder) if each in self.by_folder]

    def dependency(self, name: str, folder: str) -> tuple[str, str] | None:
        """The nearest package that depends on `name`, and the link that it asks for, or `*`."""
        asked = ((each, self.by_folder[each]["dependencies"].get(name)) for each in self.around(folder))
        return next(((each, wanted) for each, wanted in asked if wanted is not None), None)

    def home_of(self, name: str, folder: str) -> str | None:
        """The package that `name` means in a folder, if it is ours. Of several, it is the nearest."""
        dependent, wanted = self.dependency(name, folder) or ("", "")
        if link := _LINK.match(wanted):
            return home if (home := join_path(dependent, link[1])) in self.by_folder else None
        if renamed := _RENAMED.match(wanted):
            name = renamed[1]
        homes = [
            home
            for home in (self._named.get(name, ()) if name else ())
            if self._is_linked(home, folder, wanted)
        ]
        return max(
            homes,
            key=lambda each: (len(posixpath.commonpath([each, folder])), -each.count("/")),
            default=None,
        )

    def _is_linked(self, home: str, folder: str, wanted: str) -> bool:
        """A package that merely lies inside another, such as a test's fixture, is not what gets installed."""
        outer = self.around(home)[1:]
        if wanted.startswith("npm:"):
            return False
        if wanted.startswith("workspace:") or home in upwards(folder) or self._is_member(home) or not outer:
            return True
        return not wanted and not _SAMPLE.search(f"{home.removeprefix(outer[0])}/")

    def _is_member(self, home: str) -> bool:
        for root in upwards(home):
            matched = [
                not pattern.startswith("!")
                for pattern in self._members.get(root, ())
                if _matches(home, join_path(root, pattern.removeprefix("!")))
            ]
            if matched and all(matched):
                return True
        return False


def _matches(folder: str, pattern: str) -> bool:
    if "**" not in pattern:
        return folder.count("/") == pattern.count("/") and fnmatch.fnmatchcase(folder, pattern)
    return any(fnmatch.fnmatchcase(each, pattern.replace("**/", "*")) for each in (folder, f"{folder}/"))
