"""The `codegraph` command. Its questions, their options and their output all come from `codegraph.tools`."""

from codegraph_cli.app import main

__all__ = ["main"]
