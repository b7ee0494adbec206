"""A regular expression that matches a path, rewritten as a path and as a pattern. It is read, never run."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from codegraph.plugin import urls
from codegraph.plugin.findings import Template, merged

_TOKEN = re.compile(
    r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?P<\w+>|\(\?[:=!]|\(\?<[=!]|[*+?]\??|\{[\d,]+\}|.", re.DOTALL
)
_CLASS_PART = re.compile(r"\\[dw]|a-[fz]|A-[FZ]|[01]-9|\\?([-\w.@+~:/ ])")
_ANCHORS = ("^", "$", r"\A", r"\Z")
_HOLE = "\0"


class _Notation(NamedTuple):
    """How to write a part that varies, given its name and its tokens, and one that is optional."""

    variable: Callable[[str, list[str]], str]
    optional: Callable[[str], str]


def as_path(regex: Template) -> Template:
    """`^a/(?P<year>[0-9]{4})/$` as `a/<year>/`. Whatever varies and has no name is `<var>`."""
    return _rewritten(regex, _Notation(_named, str))


def as_pattern(regex: Template, *, is_prefix: bool = False) -> Template:
    """What it matches, in the core's notation. Without `$`, the regex of a view takes all that may follow."""
    end = regex[-1] if regex else None
    is_open = not is_prefix and isinstance(end, str) and not end.endswith(("$", r"\Z"))
    return merged((*_rewritten(regex, _Notation(_constrained, urls.optional)), urls.REST * is_open))


def _rewritten(regex: Template, notation: _Notation) -> Template:
    if not any(isinstance(part, str) for part in regex):
        return regex
    holes = iter([part for part in regex if not isinstance(part, str)])
    text = "".join([part.replace(_HOLE, "") if isinstance(part, str) else _HOLE for part in regex])
    path = _sequence(iter(_TOKEN.findall(text)), notation)
    return merged(next(holes) if character == _HOLE else character for character in path)


def _sequence(tokens: Iterator[str], notation: _Notation) -> str:
    """The path up to the end of the group that is open."""
    atoms: list[tuple[str, str]] = []
    for token in tokens:
        if token == ")":
            break
        if token.startswith("("):
            atoms.append(("", _group(token, tokens, notation)))
        elif token[0] in "*+?{" and atoms:
            source, written = atoms[-1]
            if token[0] == "?":
                atoms[-1] = source, notation.optional(written)
            elif source:
                atoms[-1] = source, notation.variable("var", [source, token])
        elif token not in _ANCHORS:
            atoms.append((token, notation.variable("var", [token]) if _is_class(token) else token[-1]))
    return re.sub(r"(?:<var>)+", "<var>", "".join([path for _, path in atoms]))


def _group(opening: str, tokens: Iterator[str], notation: _Notation) -> str:
    inside, depth = [], 1
    for token in tokens:
        depth += token.startswith("(") - (token == ")")
        if not depth:
            break
        inside.append(token)
    if opening == "(?:" and "|" not in inside:
        return _sequence(iter(inside), notation)
    if opening.startswith("(?P<"):
        return notation.variable(opening[4:-1], inside)
    # A lookaround has no text, but it may refuse a URL.
    return notation.variable("var", inside if opening in ("(", "(?:") else [])


def _is_class(token: str) -> bool:
    """A lone dot is as a rule one that its author did not escape."""
    return token.startswith("[") or (token.startswith("\\") and token[-1].isalpha())


def _spans_segments(tokens: list[str]) -> bool:
    return any(
        token in (".", "/", r"\S") or (token.startswith("[") and ("/" in token) != token.startswith("[^"))
        for token in tokens
    )


def _named(name: str, tokens: list[str]) -> str:
    return f"<path:{name}>" if _spans_segments(tokens) else f"<{name}>" * bool(tokens)


def _constrained(name: str, tokens: list[str]) -> str:
    text = "".join(tokens).removesuffix("?")
    if text in (".*", ".+", "[^/]+"):
        return {".*": urls.REST, ".+": urls.PARAMETER + urls.REST}.get(text, urls.PARAMETER)
    if _spans_segments(tokens) or not tokens:
        return urls.CONSTRAINED + urls.REST * bool(tokens)
    characters = _characters(tokens[0]) if len(tokens) <= 2 and _is_class(tokens[0]) else ""
    made = urls.parameter(characters, exact=bool(characters) and tokens[-1] in ("+", "*"))
    return urls.optional(made) if tokens[-1] == "*" else made


def _characters(token: str) -> str:
    """A class of characters, written again from the parts that are understood; "" if there are others."""
    inside = token[1:-1] if token.startswith("[") else token
    body = inside.removeprefix("^")
    if _CLASS_PART.sub("", body):
        return ""
    parts = [
        re.escape(part[1]) if part[1] else part[0] for part in _CLASS_PART.finditer(body) if part[1] != "/"
    ]
    return "^" * inside.startswith("^") + "".join(parts) if parts else ""
