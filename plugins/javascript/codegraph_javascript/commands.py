"""The Jest, Vitest, Mocha, Playwright and node:test commands that run given tests, in their package."""

import posixpath
import re
import sys
from collections import defaultdict

import pyjson5

from codegraph.plugin import Breadth, Selection, Symbol, join_path
from codegraph_javascript.manifests import Project
from codegraph_javascript.runners import PARAMETERIZED, title_of

_BY_IMPORT = {
    "node:test": "node",
    "vitest": "vitest",
    "@jest/globals": "jest",
    "@playwright/test": "playwright",
}
_IMPORT = re.compile(rf"""(?:from |require\()["']({"|".join(_BY_IMPORT)})["']""")
_CONFIGURATIONS = {
    runner: [f"{stem}.{extension}" for extension in ("ts", "js", "mts", "mjs", "cjs", "json")]
    for runner, stem in (("vitest", "vitest.config"), ("jest", "jest.config"), ("mocha", ".mocharc"))
}
_TITLE_OPTIONS = {"jest": "--testNamePattern", "vitest": "--testNamePattern", "mocha": "--grep"}
_SET_UP_OPTION = re.compile(
    r"""(?<!\S)(?:(--config|--require|--import|--loader|--ui|--file|--env|--timeout|-r)[ =]["']?([^\s"']+)"""
    r"|(--experimental-(?:strip|transform)-types|--exit)(?!\S))"
)
"""The options of a test script without which tests do not load, or do not end."""


def test_commands(tests: Selection, project: Project) -> list[list[str]]:
    """One command for each package and runner. It filters by title where that is sure to keep every test."""
    groups: dict[tuple[str, str], list[Symbol]] = defaultdict(list)
    runners = {path: _runner(tests, project, path) for path in {test.file for test in tests}}
    for test in tests:
        groups[runners[test.file]].append(test)
    return [
        _launched(tests, folder, command)
        for (folder, runner), group in sorted(groups.items())
        for command in _commands(tests, folder, runner, group)
    ]


def _runner(tests: Selection, project: Project, path: str) -> tuple[str, str]:
    """A package may leave the runner to the root's package.json, and still configure it for itself."""
    folder, runner = project.runner_of(path)
    package = tests.nearest(path, "package.json") or ""
    for name, files in _CONFIGURATIONS.items() if package != folder else ():
        if tests.nearest(path, *files) == package:
            folder, runner = package, name
    if imported := _IMPORT.search(tests.read(path) or ""):
        return folder if _BY_IMPORT[imported[1]] == runner else package, _BY_IMPORT[imported[1]]
    return folder, runner


def _commands(tests: Selection, folder: str, runner: str, group: list[Symbol]) -> list[list[str]]:
    script = _test_script(tests, folder)
    files = sorted({test.file.removeprefix(f"{folder}/") for test in group})
    folders = sorted({posixpath.dirname(file) or "." for file in files})
    is_own_script = re.search(r"--test\b" if runner == "node" else rf"\b{runner}\b", script)
    options = [word for found in _SET_UP_OPTION.findall(script) for word in found if word and is_own_script]
    if tests.breadth is Breadth.PROJECTS and script and runner not in ("vitest", "jest", "playwright"):
        return [["npm", "test"]]
    if runner == "node":
        # A name pattern would skip the parent of a subtest, and the subtest with it. From Node 21, --test
        # takes globs, and a file that looks like one can only be run by itself.
        odd = [file for file in files if re.search(r"[\[\]{}*?!()]", file)]
        plain = [f"./{file}" for file in files if file not in odd]
        plain = [] if tests.breadth is Breadth.PROJECTS else plain
        together = [["node", *options, "--test", *plain]] * (len(odd) < len(files))
        return together + [["node", *options, f"./{file}"] for file in odd]

    paths = files if tests.breadth <= Breadth.FILES else folders if tests.breadth is Breadth.FOLDERS else []
    command = {"vitest": ["vitest", "run"], "playwright": ["playwright", "test"]}.get(runner, [runner])
    if runner == "jest" and (wrapper := re.search(r"\b(react-scripts|craco) test\b", script)):
        command = [wrapper[1], "test", "--watchAll=false"]
    if runner == "jest" and paths is files:
        command.append("--runTestsByPath")
    elif runner in ("jest", "playwright"):
        paths = [_escaped(path) for path in paths]
    elif runner == "mocha" and paths is not files:
        extensions = sorted({posixpath.splitext(file)[1] for file in files})
        paths, options = folders, [*options, *(f"--extension={each}" for each in extensions)]
    command += [*options, *(re.sub(r"^-", "./-", path) for path in paths)]
    # On Windows the launchers are batch files, which would read a pattern's `|` as a pipe.
    by_title = tests.breadth is Breadth.TESTS and runner in _TITLE_OPTIONS and sys.platform != "win32"
    if by_title and not any(PARAMETERIZED in test.traits for test in group):
        command.append(f"{_TITLE_OPTIONS[runner]}={'|'.join(sorted(set(map(_title_pattern, group))))}")
    if runner == "jest" and "--experimental-vm-modules" in script:
        return [["npx", "--no", "--node-options=--experimental-vm-modules", "--", *command]]
    return [command]


def _launched(tests: Selection, folder: str, command: list[str]) -> list[str]:
    """A command as it is run from the root, so that it finds the installed runner and works in `folder`."""
    inside, suffix = join_path(folder, "package.json"), ".cmd" * (sys.platform == "win32")
    if command[0] in ("npm", "npx"):
        command = [command[0] + suffix, *command[1:]]
    elif tests.nearest(inside, "pnpm-workspace.yaml", "pnpm-lock.yaml") is not None:
        return [f"pnpm{suffix}", *["--dir", f"./{folder}"] * bool(folder), "exec", *command]
    elif tests.nearest(inside, ".pnp.cjs", ".yarnrc.yml") is not None:
        run = (
            []
            if command[0] == "node"
            else ["run", *["--top-level"] * (f'"{command[0]}"' not in tests.text("", inside))]
        )
        return [f"yarn{suffix}", *["--cwd", f"./{folder}"] * bool(folder), *run, *command]
    elif command[0] != "node" and (suffix or not folder):
        # Without `--`, npx takes the runner's options for its own.
        command = [f"npx{suffix}", "--no", "--", *command]
    if not folder:
        return command
    if suffix:
        return ["cmd", "/c", "cd", folder.replace("/", "\\"), "&&", *command]
    # npm's built-in script `env` runs a command as a script would, whether or not the package is a workspace.
    return ["npm", "--prefix", f"./{folder}", "run", "env", "--", *command]


def _test_script(tests: Selection, folder: str) -> str:
    try:
        return str(pyjson5.decode(tests.text(folder, "package.json"))["scripts"]["test"])
    except (pyjson5.Json5Exception, LookupError, TypeError):
        return ""


def _title_pattern(test: Symbol) -> str:
    """A name keeps escapes such as `\\n` as written, so each of them matches anything."""
    pieces = re.split(r"\s*\\(?:u\{\w+\}|u\w{4}|x\w{2}|.|$)\s*", title_of(test.name))
    return r"[\s\S]*".join(_escaped(piece).replace(" ", r"\s+") for piece in pieces)


def _escaped(text: str) -> str:
    return re.sub(r"[\\^$.*+?()\[\]{}|/]", r"\\\g<0>", text)
