"""The `dotnet test` commands that run given tests."""

import re
from collections import defaultdict

from codegraph.plugin import Breadth, Selection, Symbol
from codegraph_csharp.projects import Solution

_NAMESPACE = re.compile(r"(?m)^\s*namespace\s+([\w.@]+)")


def test_commands(tests: Selection, solution: Solution) -> list[list[str]]:
    """One command for each project that holds some of the tests."""
    groups: dict[str, list[Symbol]] = defaultdict(list)
    for test in tests:
        if project := solution.project_of(test.file):
            groups[project].append(test)
    return [_command(tests, project, group) for project, group in sorted(groups.items())]


def _command(tests: Selection, project: str, group: list[Symbol]) -> list[str]:
    # `global.json` may opt in to Microsoft.Testing.Platform, which takes other arguments.
    is_platform = "Microsoft.Testing.Platform" in tests.text(
        tests.nearest(project, "global.json") or "", "global.json"
    )
    command = ["dotnet", "test", *["--project"] * is_platform, f"./{project}"]
    if is_platform or tests.breadth >= Breadth.FOLDERS:
        return command
    names = sorted({_name(tests, test) for test in group})
    return [*command, "--filter", "|".join(f"FullyQualifiedName~{name}" for name in names)]


def _name(tests: Selection, test: Symbol) -> str:
    """A part of the name that runners give a case. NUnit adds its arguments, and those of its fixture."""
    *owners, method = test.qualified_name.split(".")
    if not owners:
        # A syntax error has cost it its class.
        return f".{method}"
    source = tests.read(test.file) or ""
    namespaces = _NAMESPACE.findall(source)
    prefix = f"{namespaces[0].replace('@', '')}." if len(namespaces) == 1 else ""
    owner = prefix + "+".join(owners)
    if re.search(rf"\bTestFixture(Source)?\(|\bclass\s+{re.escape(owners[-1])}\s*<", source):
        return owner
    return f"{owner}.{method if tests.breadth is Breadth.TESTS else ''}"
