"""Sets or removes one value in JSON with comments, and leaves every other character as it is.

A new member goes first in its object, where it needs no comma before it. So removing it restores the text.
"""

import json
import re
from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

import pyjson5

_TOKEN = re.compile(r'//.*|/\*[\s\S]*?\*/|("(?:[^"\\]|\\.)*"|[{}\[\],:]|[^\s{}\[\],:"/]+)')


class _Member(NamedTuple):
    """Offsets of its key, and of the two ends of its value."""

    key: int
    start: int
    end: int


def value_at(text: str, path: Sequence[str]) -> Any:
    """The value under these keys, if there is one. Raises `ValueError` unless they lead through objects."""
    try:
        value = pyjson5.loads(text) if text.strip() else {}
    except pyjson5.Json5Exception as error:
        raise ValueError(f"it is not JSON ({error.args[0]})") from error
    for key in path:
        if not isinstance(value, dict):
            raise ValueError(f"{key} belongs in an object, and something else is there")
        if key not in value:
            return None
        value = value[key]
    return value


def with_value(text: str, path: Sequence[str], value: object) -> str:
    """The text with a value under these keys, and with any objects that are missing on the way."""
    text = text if text.strip() else "{}\n"
    found = re.search(r'^([ \t]+)"', text, re.MULTILINE)
    unit, opening = found[1] if found else "  ", _tokens(text, 0)[0].start()

    def written(item: object, depth: int) -> str:
        return json.dumps(item, indent=unit, ensure_ascii=False).replace("\n", "\n" + unit * depth)

    for depth, key in enumerate(path, 1):
        members = _members(text, opening)
        if key not in members:
            nested = reduce(lambda inner, outer: {outer: inner}, reversed(path[depth:]), value)
            closing = "," if members else f"\n{unit * (depth - 1)}"
            added = f"\n{unit * depth}{json.dumps(key)}: {written(nested, depth)}{closing}"
            return text[: opening + 1] + added + text[opening + 1 :]
        _, opening, end = members[key]
    return text[:opening] + written(value, len(path)) + text[end:]


def without(text: str, path: Sequence[str]) -> str:
    """The text without the value under these keys, and without the objects that this leaves empty."""
    if value_at(text, path) is None:
        return text
    opening = _tokens(text, 0)[0].start()
    for key in path[:-1]:
        opening = _members(text, opening)[key].start
    members = _members(text, opening)
    key_start, _, end = members.pop(path[-1])
    before, after = text[:key_start], text[end:]
    following = _tokens(text, end)[0]
    if following[1] == ",":
        after = text[end : following.start()] + text[following.end() :]
    elif members:
        comma = _tokens(text, max(member.end for member in members.values()))[0]
        before = text[: comma.start()] + text[comma.end() : key_start]
    shorter = before.rstrip() + after
    if re.search(r"//.*$", before.rstrip().rpartition("\n")[2]) and not after.startswith("\n"):
        shorter = before + after
    if re.match(r"{\s*}", shorter[opening:]):
        return without(shorter, path[:-1]) if path[:-1] else re.sub(r"^{\s*}\s*$", "", shorter)
    return shorter


def _tokens(text: str, start: int) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(text, start) if token[1]]


def _members(text: str, opening: int) -> dict[str, _Member]:
    """The members of the object whose brace is at this offset."""
    members, depth = {}, 0
    pending: list[re.Match[str]] = []
    for token in _tokens(text, opening + 1):
        if depth == 0 and token[1] in (",", "}"):
            if pending:
                members[pending[0][1].strip("\"'")] = _Member(
                    pending[0].start(), pending[2].start(), pending[-1].end()
                )
            if token[1] == "}":
                break
            pending = []
        else:
            pending.append(token)
            depth += (token[1] in ("{", "[")) - (token[1] in ("}", "]"))
    return members
