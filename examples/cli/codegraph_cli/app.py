"""The group of commands. A question's command is built only when it is run or listed."""

from collections import defaultdict

import click
from click.shell_completion import get_completion_class

from codegraph.tools import QUESTIONS, import_optional
from codegraph_cli.commands import command_for, shared_options
from codegraph_cli.hooks import hook
from codegraph_cli.running import Shared, expected_errors
from codegraph_cli.setup import setup

_EPILOG = """\b
Examples:
  codegraph overview
  codegraph callers Flask.make_response
  codegraph review main --json

\b
Exit codes:
  0  an answer, even an empty one
  1  check found a violation, or review a certain break
  2  a wrong argument
  3  an unknown or ambiguous name
  4  an error
"""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*(name.replace("_", "-") for name in QUESTIONS), *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        question = QUESTIONS.get(cmd_name.replace("-", "_"))
        return command_for(question) if question else self.commands.get(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand as error:
            raise click.NoSuchCommand(
                error.command_name, possibilities=self.list_commands(ctx), ctx=ctx
            ) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        topics: dict[object, list[click.Command]] = defaultdict(list)
        for question in QUESTIONS.values():
            topics[question.topic].append(command_for(question))
        topics["Connect"] = list(self.commands.values())
        width = max(map(len, self.list_commands(ctx)))
        for topic, commands in topics.items():
            with formatter.section(str(topic)):
                formatter.write_dl(
                    [(f"{each.name:{width}}", each.get_short_help_str(200)) for each in commands]
                )


@click.group(
    cls=_Commands,
    epilog=_EPILOG,
    params=shared_options(),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="codegraph-core")
@click.pass_context
def commands(ctx: click.Context, repo: tuple[str, ...], json: bool) -> None:
    """Ask structural questions about a repository, and get answers cited to file and line.

    There is nothing to set up: each command indexes what has changed since the last.
    """
    ctx.obj = Shared(repo, json)


@commands.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.pass_obj
def mcp(shared: Shared, arguments: tuple[str, ...]) -> None:
    """Serve the questions to an agent over MCP, as codegraph-mcp does."""
    with expected_errors():
        server = import_optional("mcp")
    server.main([*shared.repo, *["--json"] * shared.json, *arguments], prog_name="codegraph mcp")


commands.add_command(setup)
commands.add_command(hook)


@commands.command(
    epilog='\b\nExamples:\n  eval "$(codegraph completion bash)"\n  codegraph completion fish | source'
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that completes commands, options and symbols in a shell."""
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(commands, {}, "codegraph", "_CODEGRAPH_COMPLETE").source())
