"""The command line. The SDK takes a second to import, so the index starts to build before that."""

import gc
import os
import threading
from contextlib import closing, suppress

import click

from codegraph import CodegraphError
from codegraph.tools import Toolbox, parse_roots
from codegraph_mcp.progress import IndexProgress

_PATIENCE_SECONDS = 25
"""Most clients give a call up after 60 s. This leaves time to answer, and allows for those that wait less."""

_OBJECTS_PER_COLLECTION = 100_000
"""A wide question makes millions that stay. At Python's 700, collections take a third of its time."""

_EPILOG = """\b
Examples:
  codegraph-mcp
  codegraph-mcp ~/src/flask --tools all
  codegraph-mcp api=~/src/api web=~/src/web
"""


@click.command(epilog=_EPILOG, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("roots", nargs=-1, metavar="[ROOT]...")
@click.option(
    "--tools", default="default", metavar="NAMES", help="default, all, or names with commas between."
)
@click.option("--json", is_flag=True, help="Answer with JSON envelopes in place of text.")
@click.option(
    "--patience",
    type=click.FloatRange(min=0),
    default=_PATIENCE_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="How long a call waits for the index before it answers with the progress.",
)
@click.version_option(package_name="codegraph-core-mcp")
def main(roots: tuple[str, ...], tools: str, json: bool, patience: float) -> None:
    """Serve codegraph's questions over MCP, until standard input closes.

    A ROOT is a folder or a codegraph.toml; the default is the working folder. Those written NAME=FOLDER
    form one workspace.
    """
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    progress = IndexProgress()
    try:
        toolbox = Toolbox(*parse_roots(roots), tools=tools, json=json, progress=progress, patience=patience)
    except CodegraphError as error:
        raise click.UsageError(str(error)) from error
    threading.Thread(target=_prepare, args=[toolbox], daemon=True).start()

    from codegraph_mcp.server import serve

    with closing(toolbox):
        serve(toolbox, progress)
    # A normal exit would wait for a build to end. The index is transactional, and workers end with our pipes.
    os._exit(0)


def _prepare(toolbox: Toolbox) -> None:
    # The first call meets the same error, and tells the agent.
    with suppress(CodegraphError):
        toolbox.prepare()
