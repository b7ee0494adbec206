"""Command-line programs: click and typer."""

import re
from collections.abc import Iterator

from codegraph.plugin import Expression, Framework, Use, under
from codegraph.plugin.findings import Entry

_CLICKS = ("click", "rich_click", "asyncclick")
_SUFFIX = re.compile(r"_(?:command|cmd|group|grp)$")
_MAX_NESTING = 10
"""Ends the search where a group is decorated in terms of itself."""


def command(use: Use) -> Iterator[Entry]:
    """`@click.command()`, or the same method of a group, which is the function under `@click.group()`."""
    if use.subject and (not use.tentative or _is_group(use.receiver)):
        yield _entry(use, _SUFFIX.sub("", use.subject.name))


def _typer_command(use: Use) -> Iterator[Entry]:
    if use.subject:
        yield _entry(use, use.subject.name)


def _typer_run(use: Use) -> Iterator[Entry]:
    yield Entry("command", use.argument(0, "function").datum("command"))


def _entry(use: Use, default: str) -> Entry:
    name = use.argument(0, "name")
    spelled = name.template if name.is_text else (default.lower().replace("_", "-"),)
    return Entry("command", use.subject.datum(), spelled)


def _is_group(function: Expression, depth: int = 0) -> bool:
    """A group's own `group` has no name that resolves, so it is known by its receiver."""
    return depth < _MAX_NESTING and any(
        decorator.name.endswith(_GROUP_MAKERS)
        or (decorator.callee.name == "group" and _is_group(decorator.receiver, depth + 1))
        for decorator in function.decorators
    )


_GROUP_MAKERS = (
    *(f"{click}.{name}" for click in _CLICKS for name in ("group", "command")),
    "Group.group",
    ".cli.group",
)
_MAKERS = {"command": command, "group": command}

CLICK = Framework(
    "click",
    "python",
    modules=("click",),
    rules=under((*_CLICKS, *(f"{click}.Group" for click in _CLICKS)), _MAKERS),
    tentative=frozenset(under(["click.Group"], _MAKERS)),
)

TYPER = Framework(
    "typer",
    "python",
    modules=("typer",),
    rules={
        **under(["typer.Typer"], {"command": _typer_command, "callback": _typer_command}),
        "typer.run": _typer_run,
    },
)
