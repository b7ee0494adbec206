"""`codegraph setup CLIENT`: prints a client's configuration, or merges it into the client's files."""

from pathlib import Path

import click

from codegraph.tools import Toolbox, server_command
from codegraph_cli.commands import shared_options
from codegraph_cli.running import Shared, expected_errors, roots
from codegraph_cli.setup.clients import CLIENTS
from codegraph_cli.setup.files import apply
from codegraph_cli.setup.plans import installing, uninstalling

_EPILOG = """\b
Examples:
  codegraph setup claude-code
  codegraph setup claude-code --write --skill --hooks
  codegraph setup cursor --repo ~/src/flask --undo
"""


@click.command(params=shared_options()[:1], epilog=_EPILOG)
@click.argument("client", type=click.Choice(list(CLIENTS)))
@click.option(
    "--write", is_flag=True, help="Merge it into the client's files, with a few lines for the agent."
)
@click.option("--skill", is_flag=True, help="With --write, add a skill file.")
@click.option("--hooks", is_flag=True, help="With --write, add hooks that follow a grep and an edit.")
@click.option("--undo", is_flag=True, help="Take out all that --write has put in.")
@click.pass_obj
def setup(
    shared: Shared, client: str, repo: tuple[str, ...], write: bool, skill: bool, hooks: bool, undo: bool
) -> None:
    """Print an MCP client's configuration for this repository. Without --write, nothing is edited."""
    chosen = CLIENTS[client]
    if (skill or hooks) and not write:
        raise click.UsageError("--skill and --hooks need --write.")
    if write and undo:
        raise click.UsageError("Give --write or --undo, not both.")
    if (skill and not chosen.skills) or (hooks and not chosen.hooks):
        raise click.UsageError(f"There are no {'hooks' if hooks else 'skills'} for {client}.")
    with expected_errors():
        given = Toolbox(*roots([*shared.repo, *repo])).root_arguments()
        # The files of a workspace go in the working folder, since no member is its home.
        root = Path(given[0]) if Path(given[0]).exists() else Path.cwd()
        root = root if root.is_dir() else root.parent
        if not (write or undo):
            click.echo(chosen.advice, err=True)
            click.echo(chosen.printed([*server_command(), *given]))
            return
        edits = uninstalling(chosen, root) if undo else installing(chosen, given, skill=skill, hooks=hooks)
        click.echo("\n".join(apply(edits, root)) or "Nothing to change.")
