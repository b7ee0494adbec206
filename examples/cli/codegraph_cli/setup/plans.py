"""The edits that connect a client to a repository, and those that undo it."""

import sys
from functools import partial
from importlib.resources import files
from pathlib import Path

from codegraph.tools import server_command, shell_line
from codegraph_cli.hooks import HOOKS, TIMEOUT_SECONDS
from codegraph_cli.setup import jsonc
from codegraph_cli.setup.clients import CLIENTS, Client
from codegraph_cli.setup.files import Edit, with_block

_HOOK_EVENT = ["hooks", "PostToolUse"]
_HOOK_COMMAND = " -m codegraph_cli hook "


def installing(client: Client, roots: list[str], *, skill: bool, hooks: bool) -> dict[str, Edit]:
    """By file. `roots` are the server's arguments."""
    edits: dict[str, Edit] = {
        client.configuration: partial(client.merged, command=[*server_command(), *roots])
    }
    if client.instructions:
        edits[client.instructions] = partial(with_block, block=_text("instructions.md"))
    if skill:
        edits[_skill(client)] = lambda _: _text("SKILL.md")
    if hooks:
        edits[client.hooks] = partial(_with_hooks, roots=roots)
    return edits


def uninstalling(client: Client, root: Path) -> dict[str, Edit]:
    """By file. Instructions stay while another client of this repository reads them."""
    edits: dict[str, Edit] = {client.configuration: partial(client.merged, command=None)}
    others = [
        each for each in CLIENTS.values() if each is not client and each.instructions == client.instructions
    ]
    if client.instructions and not any(_is_set_up(root / each.configuration) for each in others):
        edits[client.instructions] = partial(with_block, block="")
    if client.skills:
        edits[_skill(client)] = lambda _: ""
    if client.hooks:
        edits[client.hooks] = partial(_with_hooks, roots=None)
    return edits


def _is_set_up(configuration: Path) -> bool:
    return configuration.is_file() and b"codegraph" in configuration.read_bytes()


def _skill(client: Client) -> str:
    return f"{client.skills}/codegraph/SKILL.md"


def _text(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def _with_hooks(text: str, roots: list[str] | None) -> str:
    """The settings with our hooks after the user's, or with None without ours."""
    present = jsonc.value_at(text, _HOOK_EVENT) or []
    if not isinstance(present, list):
        raise ValueError(f"{'.'.join(_HOOK_EVENT)} is not a list")
    groups = [group for group in present if _HOOK_COMMAND not in str(group)]
    for name, (tools, _) in HOOKS.items() if roots else ():
        # With -P, a file of the repository cannot stand in for one of our modules.
        words = [
            sys.executable,
            "-P",
            *_HOOK_COMMAND.split(),
            name,
            *(f"--repo={root}" for root in roots or ()),
        ]
        hook = {"type": "command", "command": shell_line(words), "timeout": TIMEOUT_SECONDS}
        groups.append({"matcher": tools, "hooks": [hook]})
    if groups == present:
        return text
    return jsonc.with_value(text, _HOOK_EVENT, groups) if groups else jsonc.without(text, _HOOK_EVENT)
