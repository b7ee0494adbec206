"""`codegraph setup --write` and `--undo`, and the hooks that it installs."""

import json
import subprocess
import tomllib

import pyjson5
import pytest
from click.testing import CliRunner

from codegraph_cli.app import commands

OTHER = '"other": {"command": "x"}'
SAVED = {
    "none": None,
    "plain": f'{{\n    "mcpServers": {{\n        {OTHER}\n    }}\n}}\n',
    "one line": '{"theme": "dark"}',
    "comments": f'// Ours.\n{{\n\t"mcpServers": {{ // kept\n\t\t{OTHER}, /* also */\n\t}},\n}}\n',
    "windows": f'\ufeff{{\r\n  "mcpServers": {{\r\n    {OTHER}\r\n  }}\r\n}}\r\n',
}


def setup(root, *words):
    return CliRunner().invoke(commands, ["setup", *words, "--repo", str(root)])


def contents(root):
    return {
        path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()
    }


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_writing_keeps_all_else_can_be_repeated_and_can_be_undone(tmp_path, saved):
    if saved:
        (tmp_path / ".mcp.json").write_bytes(saved.encode())
        (tmp_path / "CLAUDE.md").write_bytes(b"# Ours\r\n\r\nBe kind.\r\n")
    before = contents(tmp_path)

    assert setup(tmp_path, "claude-code", "--write", "--skill", "--hooks").exit_code == 0
    written = contents(tmp_path)
    configuration = pyjson5.loads(written[".mcp.json"].decode("utf-8-sig"))
    assert configuration["mcpServers"]["codegraph"]["args"] == [str(tmp_path)]
    assert written["CLAUDE.md"].startswith(before.get("CLAUDE.md", b""))
    assert written[".claude/skills/codegraph/SKILL.md"].startswith(b"---\nname: codegraph\n")

    assert setup(tmp_path, "claude-code", "--write", "--skill", "--hooks").stdout == "Nothing to change.\n"
    assert setup(tmp_path, "claude-code", "--undo").exit_code == 0
    assert contents(tmp_path) == before


def test_toml_keeps_its_comments(tmp_path, write):
    saved = '# Ours.\nmodel = "m"  # kept\n\n[mcp_servers.other]\ncommand = "x"\n'
    file = write(tmp_path, {".codex/config.toml": saved}) / ".codex/config.toml"
    setup(tmp_path, "codex", "--write")
    assert list(tomllib.loads(file.read_text())["mcp_servers"]) == ["other", "codegraph"]
    setup(tmp_path, "codex", "--undo")
    assert file.read_text() == saved


def test_shared_instructions_stay_until_the_last_client_goes(tmp_path):
    for client in ("cursor", "vscode"):
        setup(tmp_path, client, "--write")
    setup(tmp_path, "cursor", "--undo")
    assert (tmp_path / "AGENTS.md").read_text().count("## Code questions") == 1
    setup(tmp_path, "vscode", "--undo")
    assert list(tmp_path.iterdir()) == []


def test_the_users_hooks_stay(tmp_path, write):
    theirs = {"matcher": "Write", "hooks": [{"type": "command", "command": "fmt"}]}
    write(tmp_path, {".claude/settings.local.json": json.dumps({"hooks": {"PostToolUse": [theirs]}})})
    for words, count in ((["--write", "--hooks"], 3), (["--undo"], 1)):
        setup(tmp_path, "claude-code", *words)
        groups = json.loads((tmp_path / ".claude/settings.local.json").read_text())["hooks"]["PostToolUse"]
        assert (groups[0], len(groups)) == (theirs, count)


@pytest.mark.parametrize("saved", ['{"mcpServers": ', "[]", '{"mcpServers": 3}', "\udcff"])
def test_a_file_that_cannot_be_read_stops_every_change(tmp_path, saved):
    (tmp_path / ".mcp.json").write_bytes(saved.encode(errors="surrogateescape"))
    before, result = contents(tmp_path), setup(tmp_path, "claude-code", "--write")
    assert (result.exit_code, contents(tmp_path)) == (4, before)
    assert ".mcp.json cannot be read" in result.stderr


@pytest.mark.posix
def test_a_link_is_followed_only_inside_the_repository(tmp_path, write):
    root = write(tmp_path, {"repo/AGENTS.md": "Ours.\n", "profile": "kept"}) / "repo"
    (root / "CLAUDE.md").symlink_to("AGENTS.md")
    setup(root, "claude-code", "--write")
    assert (root / "CLAUDE.md").is_symlink() and "codegraph" in (root / "AGENTS.md").read_text()
    (root / "CLAUDE.md").unlink()
    (root / "CLAUDE.md").symlink_to(tmp_path / "profile")
    assert setup(root, "claude-code", "--write").exit_code == 4
    assert (tmp_path / "profile").read_text() == "kept"


def hook(root, name, given):
    result = CliRunner().invoke(
        commands, ["hook", name, "--repo", str(root)], json.dumps({"tool_input": given})
    )
    assert result.exit_code == 0
    return result.stdout and json.loads(result.stdout)["hookSpecificOutput"]["additionalContext"]


@pytest.mark.parametrize("given", [{"pattern": "def tax"}, {"command": r"cd . && rg -A 3 -n '\btax\b' shop"}])
def test_a_grep_for_a_symbol_gets_its_definition_and_callers(shop, given):
    added = hook(shop, "grep", given)
    assert "shop/prices.py:4 defines def tax(amount)" in added and "shop/prices.py:10  total" in added


@pytest.mark.parametrize("given", [{"pattern": "ta.*x"}, {"command": "ls"}, {"command": "grep 'open"}, None])
def test_any_other_event_gets_nothing(shop, given):
    assert hook(shop, "grep", given) == ""


def test_the_installed_hook_says_what_an_edit_broke(own_shop):
    prices = own_shop / "shop/prices.py"
    assert hook(own_shop, "edit", {"file_path": str(prices)}) == ""
    setup(own_shop, "claude-code", "--write", "--hooks")
    prices.write_text(prices.read_text().replace("def total(amount)", "def total(amount, currency)"))
    group = json.loads((own_shop / ".claude/settings.local.json").read_text())["hooks"]["PostToolUse"][1]
    event = json.dumps({"tool_input": {"file_path": str(prices)}})
    ran = subprocess.run(
        group["hooks"][0]["command"], shell=True, input=event, capture_output=True, text=True
    )
    assert (ran.returncode, "shop/cart.py:14" in ran.stdout) == (0, True)
