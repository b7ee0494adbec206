"""Respells Flow's types so that the TSX grammar reads them. What TypeScript cannot say is blanked."""

import re

from codegraph.plugin import Repair, overwrite

_BLANK = overwrite()
_TOKEN = re.compile(rb"""//.*|/\*(?s:.*?)\*/|'[^'\n]*'|"[^"\n]*"|=>|\.\.\.|\n(?=\w)|[\w$]+|\S""")
_OPENING, _CLOSING = (b"(", b"[", b"{", b"<"), (b")", b"]", b"}", b">")
_ALIAS = re.compile(rb"(?m)^[ \t]*(?:(?:export|declare) +)* *type +\w+\s*[<=]")
_TYPE_NAME = rb"(?:\$?[A-Z][\w$.]*|string|number|boolean|mixed|any|void)(?:<[^<>]*>)?"
_UNNAMED_PARAMETER = re.compile(rb"(?:^|,)\s*(?:\.\.\.)?(?:\?|" + _TYPE_NAME + rb"\s*(?:[,|\[]|$))")


def _in_aliases(match: re.Match[bytes]) -> bytes:
    """Blank each `...Other` entry of the object types in aliases. Elsewhere it may be a real spread."""
    source = bytearray(match[0])
    for alias in _ALIAS.finditer(match[0]):
        brackets: list[bytes] = []
        spread: tuple[int, int] | None = None
        for token in _TOKEN.finditer(match[0], alias.end() - 1):
            text = token[0]
            if spread and len(brackets) == spread[1] and text in (b",", b";", b"}"):
                start, end = spread[0], token.start() if text == b"}" else token.end()
                source[start:end], spread = re.sub(rb"[^\n]", b" ", source[start:end]), None
            if text in _OPENING:
                brackets.append(text)
            elif text in _CLOSING:
                del brackets[-1:]
            elif text == b"..." and brackets[-1:] == [b"{"] and not spread:
                spread = token.start(), len(brackets)
            elif text in (b";", b"\n") and not brackets:
                break
    return bytes(source)


def _unnamed_parameters(match: re.Match[bytes]) -> bytes:
    """`(string, ?Foo) => void` loses its parameters, which TypeScript would take for names."""
    flat = re.sub(rb"<[^<>]*>|\{[^{}]*\}", b"", match[1])
    return _BLANK(match) if _UNNAMED_PARAMETER.search(flat) else match[0]


def _lone_parameter(match: re.Match[bytes]) -> bytes:
    """`Foo => void` becomes `() => void`. A name of one letter needs the space before it."""
    if match[1].startswith(b" "):
        return overwrite(b" ", b"()")(match)
    return overwrite(b" ", b"(()")(match) if len(match[1]) > len(b"()") else match[0]


REPAIRS: tuple[Repair, ...] = (
    # Exact and inexact objects, and variance.
    (rb"(?<=\{)\|(?:\s*[+-])?|\|(?=\})", lambda match: re.sub(rb"\S", b" ", match[0])),
    (rb"(\.\.\.)(?=\s*(?://.*\s*)*\})", _BLANK),
    (rb"(?:[{,;<]|^|static)\s*([+-])(?=[\w$]+\s*(?:\??:|[,>=])|\[|['\"][^\n]*['\"]\??:)", _BLANK),
    (rb"(?m)^[ \t]*([+-])(?=[\w$]+\??:|\[)", _BLANK),
    # Declarations.
    (rb"\bopaque\s+type\s+\w+\s*(:[^=;]*)", _BLANK),
    (rb"\b(opaque)\s+type\b", _BLANK),
    (rb"\bimport\s+(typeof)\b", _BLANK),
    (rb"\b(declare)\s+export\b", _BLANK),
    (rb"\benum\s+\w+\s+(of\s+\w+)", _BLANK),
    (rb"\b(component)\s+[A-Z]\w*\s*[(<]", overwrite(b" ", b"function")),
    (rb"\)\s*(:\s*%checks)", _BLANK),
    (rb"(%checks)", _BLANK),
    # Types.
    (rb"(?s)\A.*\btype\b.*", _in_aliases),
    (rb"[:=|<>,&]\s*(interface)\s*\{", _BLANK),
    (rb"\w(<>)", _BLANK),
    (rb"[\w\]](\?\.)\['", _BLANK),
    (rb"[:<|=,>]\s*(\?)(?=\()", _BLANK),
    (
        rb"[{,;]\s*(\[[\w$.]+\]\??:)(?=\s*[?A-Z]|\s*(?:string|number|boolean|mixed|any)\b)",
        overwrite(b" ", b"_:"),
    ),
    (rb"\(([^()]*)\)(?=\s*=>)", _unnamed_parameters),
    (rb"(?m)^\s*\w+\(([$?A-Z][^()]*)\)(?=:)", _unnamed_parameters),
    (rb"(?<!\):)([ (]" + _TYPE_NAME + rb")\s*=>", _lone_parameter),
    (rb"\{\s*(\.\.\.[A-Z]\w*,)\s*\}", _BLANK),
)
