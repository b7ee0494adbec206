"""Finds codegraph's optional packages, and says how to get one from where the core came from."""

import importlib
import importlib.metadata
import json
import shutil
import sysconfig
from types import ModuleType

from codegraph.errors import MissingPackage
from codegraph.present.words import shell_line


def import_optional(part: str) -> ModuleType:
    """The package `codegraph_<part>`, which lives in `examples/<part>`."""
    try:
        return importlib.import_module(f"codegraph_{part}")
    except ModuleNotFoundError as error:
        if error.name != f"codegraph_{part}":
            raise
        raise _missing(part) from None


def server_command() -> list[str]:
    """A command that starts the MCP server from any folder, whatever the client's PATH."""
    if script := shutil.which("codegraph-mcp", path=sysconfig.get_path("scripts")) or shutil.which(
        "codegraph-mcp"
    ):
        return [script]
    if (source := _source("mcp")).startswith("git+") and (uvx := shutil.which("uvx")):
        return [uvx, "--from", source, "codegraph-mcp"]
    raise _missing("mcp")


def _missing(part: str) -> MissingPackage:
    source = _source(part)
    command = (
        f"pip install {shell_line([source])}"
        if source
        else f"pip install ./examples/{part} (in codegraph's checkout)"
    )
    return MissingPackage(f"The package codegraph-core-{part} is not installed. Install it with: {command}")


def _source(part: str) -> str:
    """What pip takes for the part, if the core came from git or a checkout. No registry has it."""
    origin = json.loads(
        importlib.metadata.distribution("codegraph-core").read_text("direct_url.json") or "{}"
    )
    if "vcs_info" in origin:
        return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}#subdirectory=examples/{part}"
    return f"{origin['url']}/examples/{part}" if "dir_info" in origin else ""
