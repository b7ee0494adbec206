"""Asks a question for a terminal or a pipe, prints the answer, and exits with the code for it."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import click

from codegraph import CodegraphError, InvalidArgument
from codegraph.tools import Question, Root, Status, Style, Toolbox, enclosing_checkout, parse_roots


class Exit(IntEnum):
    """The exit codes. Click uses 2 for a wrong command line too."""

    ANSWERED = 0
    FAILED = 1
    INVALID = 2
    NO_TARGET = 3
    ERROR = 4
    INTERRUPTED = 130


_EXITS = {
    Status.OK: Exit.ANSWERED,
    Status.NOT_FOUND: Exit.NO_TARGET,
    Status.AMBIGUOUS: Exit.NO_TARGET,
    Status.INVALID_REQUEST: Exit.INVALID,
    Status.ERROR: Exit.ERROR,
}


class Shared(NamedTuple):
    """The options that every command takes."""

    repo: tuple[str, ...]
    json: bool


def run(question: Question, arguments: dict[str, Any], shared: Shared, whole: bool) -> None:
    """A terminal gets a page in colour, with paths that open from here. A pipe gets every row, plain."""
    on_terminal = sys.stdout.isatty()

    @cache
    def locate(file: str) -> str:
        path = toolbox.locate(file)
        return (
            min(os.path.relpath(path), str(path), key=len) if path.anchor == Path.cwd().anchor else str(path)
        )

    colour = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    style = Style(
        budget=None,
        colour=colour,
        width=shutil.get_terminal_size().columns if on_terminal else None,
        flags=True,
        locate=locate if on_terminal else str,
    )
    with expected_errors():
        toolbox = Toolbox(
            *roots(shared.repo),
            tools=[question.name],
            json=shared.json,
            style=style,
            paged=on_terminal and not (whole or shared.json),
            confined=False,
            progress=None,
        )
        answer = toolbox.call(question.name, arguments)
        is_answer = shared.json or answer.status is Status.OK or bool(answer.envelope["results"])
        _print(answer.text, err=not is_answer)
        try:
            toolbox.wait()
        except KeyboardInterrupt:
            toolbox.close()
    sys.exit(Exit.FAILED if answer.failed else _EXITS[answer.status])


def roots(repo: Sequence[str]) -> list[Root]:
    """What `--repo` names, or else the enclosing checkout, if there is one."""
    return parse_roots(repo, as_one=True) or [each for each in [enclosing_checkout(Path.cwd())] if each]


@contextmanager
def expected_errors() -> Iterator[None]:
    """End with a message and an exit code in place of a traceback."""
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted. Python would try the pipe again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(Exit.ANSWERED)
    except (CodegraphError, OSError) as error:
        _print(str(error), err=True)
        sys.exit(Exit.INVALID if isinstance(error, InvalidArgument) else Exit.ERROR)


def complete_symbol(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
    """The names that start with what has been typed."""
    repo = [each for level in (ctx.find_root(), ctx) for each in level.params.get("repo") or ()]
    try:
        return Toolbox(*roots(repo)).complete(incomplete)
    except CodegraphError:
        return []


def _print(text: str, err: bool) -> None:
    """Always as UTF-8, so that the same answer is the same bytes in any locale."""
    click.echo(text.encode(errors="backslashreplace"), err=err)
