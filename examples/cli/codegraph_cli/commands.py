"""Makes a question into a click command: an argument or an option for each of its parameters."""

from typing import Any

import click

from codegraph.tools import Parameter, Question, Role
from codegraph_cli.running import Shared, complete_symbol, run

_METAVARS = {Role.SYMBOL: "SYMBOL", Role.PLACE: "PATH", Role.INPUT: "FILE", Role.OUTPUT: "FILE"}


def command_for(question: Question) -> click.Command:
    """The command that asks a question. `--repo` takes the place of `directory`."""
    name = question.name.replace("_", "-")
    parameters = [parameter for parameter in question.parameters if parameter.name != "directory"]
    params = [_argument(each) if each.positional else _option(each) for each in parameters]
    if question.rows:
        params.append(click.Option(["--all", "whole"], is_flag=True, help="Every row, as in a pipe."))

    @click.pass_obj
    def callback(
        shared: Shared, /, repo: tuple[str, ...], json: bool, whole: bool = False, **arguments: Any
    ) -> None:
        run(question, arguments, Shared((*shared.repo, *repo), shared.json or json), whole)

    return click.Command(
        name,
        callback=callback,
        params=[*params, *shared_options()],
        help=question.description.replace("\n", "\n\n"),
        epilog="\b\nExamples:" + "".join(f"\n  codegraph {name} {each}" for each in question.examples),
    )


def shared_options() -> list[click.Parameter]:
    """The options that may come before or after the command's name."""
    repo_help = (
        "The repository; default: the enclosing checkout. Several, or a codegraph.toml, are a workspace."
    )
    return [
        click.Option(
            ["--repo"],
            multiple=True,
            type=click.Path(readable=False),
            metavar="[NAME=]FOLDER",
            help=repo_help,
        ),
        click.Option(["--json"], is_flag=True, help="Print one JSON envelope."),
    ]


def _argument(parameter: Parameter) -> click.Argument:
    return click.Argument(
        [parameter.name],
        required=parameter.required,
        nargs=-1 if parameter.several or parameter.about.phrase else 1,
        callback=_joined if parameter.about.phrase else None,
        help=parameter.about.help,
        **_values(parameter),
    )


def _joined(ctx: click.Context, param: click.Parameter, words: tuple[str, ...]) -> str | None:
    return " ".join(words) if words else None


def _option(parameter: Parameter) -> click.Option:
    flag, help = parameter.about.flag or parameter.name.replace("_", "-"), parameter.about.help
    if parameter.type is bool:
        spelling = f"--{flag}/--no-{flag}" if parameter.default else f"--{flag}"
        return click.Option([spelling, parameter.name], is_flag=True, default=parameter.default, help=help)
    return click.Option(
        [f"--{flag}", parameter.name],
        required=parameter.required,
        multiple=parameter.several,
        metavar="N" if parameter.type is int else _METAVARS.get(parameter.about.role),
        help=f"{help}  [default: {parameter.default}]" if parameter.default else help,
        **_values(parameter),
    )


def _values(parameter: Parameter) -> dict[str, Any]:
    """How a value is completed. The toolbox checks it, so that a wrong one gets an envelope too."""
    if parameter.choices:
        return {"type": _Suggested(parameter.choices)}
    if parameter.about.role is Role.SYMBOL:
        return {"shell_complete": complete_symbol}
    return {} if parameter.about.role is Role.TEXT else {"type": click.Path(readable=False)}


class _Suggested(click.Choice[str]):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return str(value)
