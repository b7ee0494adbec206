"""`codegraph hook`: tells an agent what the graph knows after it greps for a name or edits a file.

The event comes as JSON on standard input, as Claude Code sends it. A hook only adds context. Whatever goes
wrong, it says nothing to the agent and exits with 0, since another code would interrupt the agent.
"""

import json
import re
import shlex
import sys
from collections.abc import Callable
from typing import Any

import click

from codegraph import CodegraphError
from codegraph.tools import QuestionLog, Style, Toolbox
from codegraph_cli.commands import shared_options
from codegraph_cli.running import Shared, roots

TIMEOUT_SECONDS = 30
_PATIENCE_SECONDS, _BUDGET, _DEFINITIONS = 10, 1500, 3
_GREPS = ("grep", "egrep", "rg", "ag", "ack")
_WITH_VALUE = ("-A", "-B", "-C", "-m", "-g", "-t", "--glob", "--type", "--include", "--exclude")
_NAME = re.compile(
    r"\^?(?:\\b)?(?:(?:class|def|func|function|fn|fun|interface|type) )?(\w{3,})(?:\\b|\\?\()?"
)


def _after_grep(toolbox: Toolbox, given: dict[str, Any]) -> str:
    """The definitions and users of the name, if the pattern is one."""
    name = _NAME.fullmatch(given.get("pattern") or _pattern(given.get("command", "")))
    rows = toolbox.call("search", {"query": name[1]}).envelope["results"] if name else []
    parts = []
    for row in [row for row in rows if name and row["name"] == name[1]][:_DEFINITIONS]:
        question = "callers" if row["kind"] in ("function", "method") else "references"
        parts.append(f"{row['file']}:{row['line']} defines {row['signature'] or row['name']}")
        parts.append(toolbox.call(question, {"name": row["id"]}).text)
    return "\n".join(parts)


def _pattern(command: str) -> str:
    """What the first grep of a shell command looks for."""
    words = iter(shlex.split(command) if any(program in command for program in _GREPS) else ())
    if any(word in _GREPS for word in words):
        for word in words:
            if word in _WITH_VALUE:
                next(words, "")
            elif not word.startswith("-"):
                return word
    return ""


def _after_edit(toolbox: Toolbox, given: dict[str, Any]) -> str:
    """What is broken in the working tree that was not in the last commit."""
    if log := QuestionLog.chosen():
        log.edited([given.get("file_path") or given["notebook_path"]])
    answer = toolbox.call("review")
    return answer.text if answer.failed else ""


HOOKS: dict[str, tuple[str, Callable[[Toolbox, dict[str, Any]], str]]] = {
    "grep": ("Grep|Bash", _after_grep),
    "edit": ("Edit|MultiEdit|Write|NotebookEdit", _after_edit),
}
"""Each hook, with the agent's tools that it follows."""


@click.command(params=shared_options()[:1], epilog="\b\nExamples:\n  codegraph hook edit < event.json")
@click.argument("after", type=click.Choice(list(HOOKS)))
@click.pass_obj
def hook(shared: Shared, after: str, repo: tuple[str, ...]) -> None:
    """Add context to an agent's grep or edit. `setup claude-code --write --hooks` installs it."""
    try:
        event = json.load(sys.stdin.buffer)
        toolbox = Toolbox(
            *roots([*shared.repo, *repo]),
            tools="all",
            style=Style(budget=_BUDGET),
            patience=_PATIENCE_SECONDS,
            log=False,
        )
        text = HOOKS[after][1](toolbox, event["tool_input"])
    except (CodegraphError, OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        click.echo(f"codegraph hook: {error!r}", err=True)
        return
    if text:
        output = {"hookEventName": "PostToolUse", "additionalContext": f"codegraph:\n{text}"}
        click.echo(json.dumps({"hookSpecificOutput": output}))
