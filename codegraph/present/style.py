"""How text is set for its reader. Whatever the style, users' text cannot drive a terminal."""

import re
from collections.abc import Callable
from enum import StrEnum
from typing import TypeAlias

import attrs

from codegraph.limits import MAX_ANSWER_CHARACTERS, MAX_LINE_CHARACTERS
from codegraph.present.words import shell_line, visible

_TOOL = re.compile("`([a-z_]+)`")


class Tone(StrEnum):
    """The part that a piece of text plays, with its ANSI code."""

    PLAIN = ""
    HEADING = "1"
    FAINT = "2"
    ALARM = "31"
    CAUTION = "33"
    PLACE = "35"
    NAME = "36"


Span: TypeAlias = tuple[Tone, str]


@attrs.frozen
class Style:
    """The default suits an agent: plain, compact, and within a budget."""

    budget: int | None = MAX_ANSWER_CHARACTERS
    """The most characters in an answer, or None for no bound."""
    colour: bool = False
    width: int | None = None
    """The columns of a terminal. Rows then line up, and the code that they quote is cut to fit."""
    flags: bool = False
    """Whether advice spells arguments as a command line does."""
    locate: Callable[[str], str] = str
    """Gives the path to print for a file of the graph."""

    def line(self, spans: list[Span]) -> str:
        """One line of output."""
        pieces = []
        for tone, text in spans:
            text = visible(text).replace("\n", "\\n")
            if self.budget is not None and len(text) > MAX_LINE_CHARACTERS:
                text = f"{text[:MAX_LINE_CHARACTERS]}… [{MAX_LINE_CHARACTERS} of {len(text)} characters]"
            pieces.append(f"\x1b[{tone}m{text}\x1b[0m" if self.colour and tone and text else text)
        return "".join(pieces).rstrip()

    def advice(self, text: str) -> str:
        """A remark, with each `tool` that it names spelled as the reader would call it."""
        return (
            _TOOL.sub(lambda tool: f"`codegraph {tool[1].replace('_', '-')}`", text) if self.flags else text
        )

    def argument(self, name: str, value: object) -> str:
        """An argument as the reader would give it."""
        return f"--{name.replace('_', '-')} {shell_line([str(value)])}" if self.flags else f"{name}={value}"
