"""The `codegraph` command. Its questions, their options and their output all come from `codegraph.tools`."""

import atexit
import gc

__all__ = ["main"]

_OBJECTS_PER_COLLECTION = 100_000


def main() -> None:
    """Run the command. Collecting garbage as it starts and ends would take a quarter of a quick answer."""
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)
    from codegraph_cli.app import commands

    commands(prog_name="codegraph")
