"""A regular expression that matches a path, rewritten as an ordinary path. It is read, never run."""

import re
from collections.abc import Iterator

from codegraph.plugin.findings import Template, merged

_TOKEN = re.compile(
    r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?P<\w+>|\(\?[:=!]|\(\?<[=!]|[*+?]\??|\{[\d,]+\}|.", re.DOTALL
)
_ANCHORS = ("^", "$", r"\A", r"\Z")
_HOLE = "\0"


def as_path(regex: Template) -> Template:
    """`^a/(?P<year>[0-9]{4})/$` as `a/<year>/`. Whatever varies and has no name is `<var>`."""
    if not any(isinstance(part, str) for part in regex):
        return regex
    holes = iter([part for part in regex if not isinstance(part, str)])
    text = "".join([part.replace(_HOLE, "") if isinstance(part, str) else _HOLE for part in regex])
    path = _sequence(iter(_TOKEN.findall(text)))
    return merged(next(holes) if character == _HOLE else character for character in path)


def _sequence(tokens: Iterator[str]) -> str:
    """The path up to the end of the group that is open. What is optional is taken to be there."""
    atoms: list[tuple[str, str]] = []
    for token in tokens:
        if token == ")":
            break
        if token.startswith("("):
            atoms.append(("", _group(token, tokens)))
        elif token[0] in "*+?{" and atoms:
            source, _ = atoms[-1]
            if token[0] != "?" and source:
                atoms[-1] = source, _variable("var", [source, token])
        elif token not in _ANCHORS:
            atoms.append((token, _variable("var", [token]) if _is_class(token) else token[-1]))
    return re.sub(r"(?:<var>)+", "<var>", "".join([path for _, path in atoms]))


def _group(opening: str, tokens: Iterator[str]) -> str:
    inside, depth = [], 1
    for token in tokens:
        depth += token.startswith("(") - (token == ")")
        if not depth:
            break
        inside.append(token)
    if opening == "(?:" and "|" not in inside:
        return _sequence(iter(inside))
    if opening.startswith("(?P<"):
        return _variable(opening[4:-1], inside)
    return _variable("var", inside) if opening in ("(", "(?:") else ""


def _is_class(token: str) -> bool:
    """A lone dot is as a rule one that its author did not escape."""
    return token.startswith("[") or (token.startswith("\\") and token[-1].isalpha())


def _variable(name: str, tokens: list[str]) -> str:
    spans = any(
        token in (".", "/", r"\S") or (token.startswith("[") and ("/" in token) != token.startswith("[^"))
        for token in tokens
    )
    return f"<path:{name}>" if spans else f"<{name}>"
