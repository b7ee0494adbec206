"""An interactive picture of a graph: `serve` it to a browser on this machine, or `save` it as one file."""

from codegraph_explorer.page import save
from codegraph_explorer.registry import running
from codegraph_explorer.server import Server, serve

__all__ = ["Server", "running", "save", "serve"]
