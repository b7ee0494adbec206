"""How a framework spells paths and chooses among routes.

The core matches URLs against *patterns*, in one notation for all frameworks. A framework's `UrlRules`
translate its own paths into that notation, so no regular expression from a repository is ever run.
"""

import functools
import re
from collections.abc import Callable, Mapping
from typing import TypeAlias

import attrs

from codegraph.plugin.findings import UNKNOWN_TEXT

PARAMETER = "{}"
"""Any text within one segment."""

REST = "{*}"
"""Any number of segments, even none."""

CASELESS = "{i}"
"""Starts a whole pattern, in lower case, that matches a URL in any case."""

OPTIONAL = "{(}", "{)}"
"""What stands between these two may be left out."""


def parameter(characters: str = "", *, exact: bool = True) -> str:
    """A parameter made of the `characters` of a class such as `0-9a-f`.

    Unless it is `exact`, it has further constraints, so it is never sure to match and shadows nothing.
    """
    return f"{{{'' if exact else '~'}{f'[{characters}]' if characters else ''}}}"


def optional(pattern: str) -> str:
    """A part of a pattern that may be left out."""
    return f"{OPTIONAL[0]}{pattern}{OPTIONAL[1]}"


NUMBER = parameter("0-9")
"""Digits."""

CONSTRAINED = parameter(exact=False)
"""A parameter with a constraint that the core cannot check."""

Syntax: TypeAlias = Mapping[str, str | Callable[[str], str]]
"""Regular expressions for a framework's parameters, each with its pattern or a function from text to one.

At each place in a path, the first that matches is used.
"""

ANGLES: Syntax = {
    r"<path:[^<>]*>": PARAMETER + REST,
    r"<int:[^<>]*>": NUMBER,
    r"<slug:[^<>]*>": parameter(r"\w-"),
    r"<uuid:[^<>]*>": parameter("0-9a-fA-F-", exact=False),
    r"<(?:str:|string:)?\w*>": PARAMETER,
    r"<[^<>]*>": CONSTRAINED,
}
"""`<name>`, `<int:name>` and `<path:name>`."""

BRACES: Syntax = {
    r"\{\$\}": "",
    r"\{(?:\*[^{}]*|[^{}]*\.\.\.|\w*:path|\w*:\.[*+])\}": REST,
    r"\{\w*:(?:int|\[0-9\]\+|\\d\+)\}": NUMBER,
    r"\{\w*:uuid\}": parameter("0-9a-fA-F-", exact=False),
    r"\{[\w-]*(?::str)?\}": PARAMETER,
    r"\{(?:[^{}]|\{[^{}]*\})*\}": CONSTRAINED,
}
"""`{name}`, `{name:int}`, `{name:regex}`, and `{name...}`, `{*name}` or `{name:path}` for the rest."""

COLONS: Syntax = {
    r"/:\w+(?:\([^()]*\))?\?": optional(f"/{PARAMETER}"),
    r":\w+\*": REST,
    r":\w+\+|(?<=/)\+$": PARAMETER + REST,
    r":\w+\([^()]*\)": CONSTRAINED,
    r":\w+": PARAMETER,
    r"\*+\w*": REST,
}
"""`:name`, `:name?`, `:name(regex)`, and `*` or `:name*` for the rest."""


@attrs.frozen(eq=False)
class UrlRules:
    """A framework's path syntax and its way of matching. The default syntax reads the three common ones."""

    syntax: Syntax = attrs.field(factory=lambda: {**ANGLES, **BRACES, **COLONS})
    first_match: bool = False
    """Whether the route that is registered first wins. Otherwise the most specific one does."""
    ignores_method: bool = False
    """Whether a route takes every request for its path, even one with a method that it then refuses."""
    joins_as_text: bool = False
    """Whether a prefix and a path are simply concatenated. Otherwise one slash is put between them."""
    strict_slash: bool = False
    """Whether `/a` and `/a/` are different paths."""
    ignores_case: bool = False
    """Whether `/a` and `/A` are the same path."""

    def pattern(self, path: str) -> str:
        """A path, or a part of one, in the core's notation. `{?}` stays."""
        return _translator(self)(path)


@functools.lru_cache(maxsize=256)
def _translator(rules: UrlRules) -> Callable[[str], str]:
    syntax = {re.escape(UNKNOWN_TEXT): UNKNOWN_TEXT, **rules.syntax}
    meanings = {f"form{number}": meaning for number, meaning in enumerate(syntax.values())}
    forms = re.compile("|".join(f"(?P<{name}>{form})" for name, form in zip(meanings, syntax, strict=True)))

    def translated(match: re.Match[str]) -> str:
        meaning = meanings[match.lastgroup or ""]
        return meaning if isinstance(meaning, str) else meaning(match[0])

    return functools.partial(forms.sub, translated)
