"""The PHPUnit commands that run given tests."""

import posixpath
import sys
from collections import defaultdict

from codegraph.plugin import Breadth, Selection, Symbol, join_path
from codegraph_php.modules import Composer

_CONFIGURATIONS = ("phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml")
_LAUNCHERS = {
    "vendor/bin/pest": "pestphp/pest",
    "vendor/bin/phpunit": "phpunit/phpunit",
    "bin/phpunit": "",
    "vendor/bin/simple-phpunit": "symfony/phpunit-bridge",
}
"""Each with the package that installs it. A project that has Pest refuses to run PHPUnit by itself."""


def test_commands(tests: Selection, composer: Composer) -> list[list[str]]:
    """One command for each top folder of a project, since PHPUnit before version 10 takes only one path."""
    groups: dict[tuple[str, str], list[Symbol]] = defaultdict(list)
    for test in tests:
        project = tests.nearest(test.file, *_CONFIGURATIONS)
        project = composer.project(test.file) or "" if project is None else project
        groups[project, test.file.removeprefix(f"{project}/").partition("/")[0]].append(test)
    return [_command(tests, composer, project, group) for (project, _), group in sorted(groups.items())]


def _command(tests: Selection, composer: Composer, project: str, group: list[Symbol]) -> list[str]:
    command = _launcher(tests, composer, project)
    configurations = [name for name in _CONFIGURATIONS if tests.read(join_path(project, name)) is not None]
    if project and configurations:
        command += ["-c", f"./{project}/{configurations[0]}"]
    if tests.breadth <= Breadth.FILES:
        command += ["--filter", _filter(group, tests.breadth)]
    return [*command, "./" + posixpath.commonpath([test.file for test in group])]


def _filter(group: list[Symbol], breadth: Breadth) -> str:
    """A test's name is `Namespace\\Class::method`, and then that of its data set."""
    methods = defaultdict(list)
    for test in group:
        methods[test.qualified_name.rpartition(".")[0]].append(test.name)
    if breadth is Breadth.FILES:
        return rf"/\b({'|'.join(sorted(methods))})::/"
    classes = [f"{owner}::({'|'.join(names)})" for owner, names in sorted(methods.items())]
    return rf"/\b({'|'.join(classes)})\b/"


def _launcher(tests: Selection, composer: Composer, project: str) -> list[str]:
    """One that is installed, or else one that `composer install` would add, or else the system's."""
    homes = dict.fromkeys([composer.project(join_path(project, "_")) or "", ""])
    launchers = [(home, path) for home in homes for path in _LAUNCHERS]
    installed = [each for each in launchers if tests.read(join_path(*each)) is not None]
    required = [
        (home, path)
        for home, path in launchers
        if _LAUNCHERS[path] in composer.projects.get(home, {}).get("requires", ())
        and tests.read(join_path(home, "vendor/autoload.php")) is None
    ]
    for launcher in (*installed, *required)[:1]:
        return ["php", f"./{join_path(*launcher)}"]
    return ["phpunit.bat" if sys.platform == "win32" else "phpunit"]
