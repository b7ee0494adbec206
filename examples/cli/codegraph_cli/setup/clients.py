"""Where each MCP client keeps its servers, its instructions, its skills and its hooks."""

import json
from collections.abc import Mapping
from pathlib import Path

import attrs
import click

from codegraph.tools import shell_line
from codegraph_cli.setup import files, jsonc


@attrs.frozen
class Client:
    """Paths start from the repository, unless they are absolute. One that is empty does not apply."""

    configuration: str
    advice: str
    servers: str = "mcpServers"
    """The key of the table of servers."""
    fields: Mapping[str, str] = attrs.field(factory=dict)
    instructions: str = "AGENTS.md"
    skills: str = ""
    hooks: str = ""
    adds_with: tuple[str, ...] = ()
    """Its own command for adding a server, if it has one that takes the server's command last."""

    def printed(self, command: list[str]) -> str:
        """What a user would run or paste."""
        return shell_line([*self.adds_with, *command]) if self.adds_with else self.merged("", command).strip()

    def merged(self, text: str, command: list[str] | None) -> str:
        """The configuration with the server's command, or with None without the server.

        What the user has added to the server's entry, such as its environment, stays.
        """
        wanted = command and {**self.fields, "command": command[0], "args": command[1:]}
        if self.configuration.endswith(".toml"):
            return files.with_toml_table(text, self.servers, wanted or None)
        path = [self.servers, "codegraph"]
        if not wanted:
            return jsonc.without(text, path)
        present = jsonc.value_at(text, path)
        entry = present | wanted if isinstance(present, dict) else wanted
        return text if json.dumps(entry) == json.dumps(present) else jsonc.with_value(text, path, entry)


CLIENTS = {
    "claude-code": Client(
        ".mcp.json",
        "Run this in the repository:",
        instructions="CLAUDE.md",
        skills=".claude/skills",
        hooks=".claude/settings.local.json",
        adds_with=("claude", "mcp", "add", "codegraph", "--"),
    ),
    "claude-desktop": Client(
        str(Path(click.get_app_dir("Claude")).with_name("Claude") / "claude_desktop_config.json"),
        "Add this to claude_desktop_config.json (Settings > Developer > Edit Config):",
        instructions="",
    ),
    "cursor": Client(".cursor/mcp.json", "Add this to .cursor/mcp.json:", skills=".cursor/skills"),
    "codex": Client(
        ".codex/config.toml",
        "Add this to .codex/config.toml, or to ~/.codex/config.toml:",
        "mcp_servers",
        skills=".agents/skills",
    ),
    "vscode": Client(
        ".vscode/mcp.json",
        "Add this to .vscode/mcp.json:",
        "servers",
        {"type": "stdio"},
        skills=".github/skills",
    ),
    "windsurf": Client(
        "~/.codeium/windsurf/mcp_config.json", "Add this to ~/.codeium/windsurf/mcp_config.json:"
    ),
}
