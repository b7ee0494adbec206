"""`codegraph setup CLIENT`: prints the configuration that starts the MCP server, and edits nothing."""

import json
from collections.abc import Callable
from functools import partial

import click

from codegraph.tools import Toolbox, server_command, shell_line
from codegraph_cli.commands import shared_options
from codegraph_cli.running import Shared, expected_errors, roots


def _shell(command: list[str]) -> str:
    return shell_line(["claude", "mcp", "add", "codegraph", "--", *command])


def _json(command: list[str], key: str = "mcpServers", **fields: str) -> str:
    return json.dumps({key: {"codegraph": {**fields, "command": command[0], "args": command[1:]}}}, indent=2)


def _toml(command: list[str]) -> str:
    # JSON's strings and lists of them are TOML's too, provided that no character is escaped as a pair.
    program, arguments = (json.dumps(part, ensure_ascii=False) for part in (command[0], command[1:]))
    return f"[mcp_servers.codegraph]\ncommand = {program}\nargs = {arguments}"


_CLIENTS: dict[str, tuple[str, Callable[[list[str]], str]]] = {
    "claude-code": ("Run this in the repository:", _shell),
    "claude-desktop": ("Add this to claude_desktop_config.json (Settings > Developer > Edit Config):", _json),
    "cursor": ("Add this to .cursor/mcp.json:", _json),
    "codex": ("Add this to .codex/config.toml, or to ~/.codex/config.toml:", _toml),
    "vscode": ("Add this to .vscode/mcp.json:", partial(_json, key="servers", type="stdio")),
    "windsurf": ("Add this to ~/.codeium/windsurf/mcp_config.json:", _json),
}


@click.command(
    params=shared_options()[:1],
    epilog="\b\nExamples:\n  codegraph setup claude-code\n  codegraph setup cursor --repo ~/src/flask",
)
@click.argument("client", type=click.Choice(list(_CLIENTS)))
@click.pass_obj
def setup(shared: Shared, client: str, repo: tuple[str, ...]) -> None:
    """Print an MCP client's configuration for this repository. Nothing is edited."""
    where, configuration = _CLIENTS[client]
    with expected_errors():
        command = [*server_command(), *Toolbox(*roots([*shared.repo, *repo])).root_arguments()]
    click.echo(where, err=True)
    click.echo(configuration(command))
