"""`codegraph-mcp`: the tools of `codegraph.tools`, served over MCP on standard input and output."""

from codegraph_mcp.command import main

__all__ = ["main"]
