"""Splits HTML-like markup into tags and text, by offset. Names keep their case, and no input is an error."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_VOID = re.compile(r"area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr")
_RAW = ("script", "style")
_TAG = re.compile(r"<(/?)([A-Za-z][^\s/>]*)|<!--(?s:.*?)(?:-->|\Z)")
_ATTRIBUTE = re.compile(r"[\s/]*?(?:(/?>|\Z)|([^\s/>=][^\s>=]*?(?=[\s>=]|/>|\Z))(\s*=\s*)?|=)")
_UNQUOTED_END = re.compile(r"[\s>]|/>|\Z")
_CODE_TOKEN = re.compile(
    r"""\\.|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|(?<=\s)//.*|/\*(?s:.*?)\*/|\|\||(?s:.)"""
)


class Span(NamedTuple):
    """A stretch of the source, in characters."""

    start: int
    end: int


class Attribute(NamedTuple):
    """Its name is at `start`. `value` lacks the quotes."""

    name: str
    start: int
    value: Span | None


class Tag(NamedTuple):
    """An opening tag, whose name is at `start`. An `empty` element has no closing tag."""

    name: str
    start: int
    attributes: list[Attribute]
    empty: bool

    def attribute(self, *names: str) -> Attribute | None:
        """The first attribute with one of these names."""
        return next((each for each in self.attributes if each.name in names), None)


class EndTag(NamedTuple):
    """A closing tag."""

    name: str


class RawElement(NamedTuple):
    """A script or style, with the offsets of its content."""

    tag: Tag
    start: int
    end: int


Token = Tag | EndTag | RawElement | Span
"""A `Span` is a piece of code in the text."""


def tokens(
    source: str, within: Span, opener: str, close: Callable[[int], int], *, braces: bool = False
) -> Iterator[Token]:
    """The tokens of a stretch of markup. Code starts at the pattern `opener`, and `close` finds its end.

    With `braces`, attributes may hold code in braces, and so quotes and spaces.
    """
    next_token = re.compile(f"{_TAG.pattern}|({opener})").search
    position = within.start
    while match := next_token(source, position, within.end):
        position = match.end()
        if match[3]:
            position = max(position, min(close(match.start()), within.end))
            yield Span(match.start(), position)
        elif match[1]:
            yield EndTag(match[2])
        elif match[2]:
            tag, position = _tag(source, match, braces)
            if tag.name in _RAW and not tag.empty:
                end = source.find(f"</{tag.name}", position) % (len(source) + 1)
                yield RawElement(tag, position, end)
                position = end
            else:
                yield tag


def scripts(source: str) -> list[RawElement]:
    """The script elements that lie in no other element."""
    found, depth = [], 0
    for token in tokens(source, Span(0, len(source)), "(?!)", int):
        if isinstance(token, RawElement):
            found += [token] if token.tag.name == "script" and depth == 0 else []
        elif isinstance(token, Tag | EndTag) and token.name in ("template", "svelte:head"):
            depth += -1 if isinstance(token, EndTag) else not token.empty
    return found


def _tag(source: str, opening: re.Match[str], braces: bool) -> tuple[Tag, int]:
    attributes, position = [], opening.end()
    while (match := _ATTRIBUTE.match(source, position)) and match[1] is None:
        position, value = match.end(), None
        if match[2] and braces and match[2].startswith("{"):
            position = closing_bracket(source, match.start(2))
            attributes.append(Attribute("", match.start(2), Span(match.start(2), position)))
        elif match[2]:
            if match[3]:
                value, position = _value(source, position, braces)
            attributes.append(Attribute(match[2], match.start(2), value))
    is_empty = bool(match and match[1] == "/>") or bool(_VOID.fullmatch(opening[2]))
    return Tag(opening[2], opening.start(2), attributes, is_empty), match.end() if match else position


def _value(source: str, start: int, braces: bool) -> tuple[Span, int]:
    quote = source[start] if source.startswith(("'", '"'), start) else ""
    stop = re.compile((f"{quote}|\\Z" if quote else _UNQUOTED_END.pattern) + r"|\{" * braces)
    end = start + len(quote)
    while (match := stop.search(source, end)) and match[0] == "{":
        end = closing_bracket(source, match.start())
    end = match.start() if match else end
    return Span(start + len(quote), end), min(end + len(quote), len(source))


def closing_bracket(source: str, start: int) -> int:
    """The offset after the bracket that closes the one at `start`, in code."""
    for token, depth in _code_tokens(source, Span(start, len(source))):
        if depth == 0 and token.start() > start:
            return token.end()
    return len(source)


def split_code(source: str, code: Span, separator: str, most: int = -1) -> list[Span]:
    """The pieces of some code between those matches of a pattern that lie in no bracket or string."""
    pieces, start, at = [], code.start, re.compile(separator).match
    for token, depth in _code_tokens(source, code):
        is_outside = depth == 0 and token.start() >= start and len(token[0]) == 1
        if is_outside and (match := at(source, token.start(), code.end)):
            pieces.append(Span(start, match.start()))
            start = match.end()
        if len(pieces) == most:
            break
    return [*pieces, Span(start, code.end)]


def bracketed(source: str, code: Span) -> list[Span]:
    """The insides of the outermost brackets in some code."""
    marks = [token for token, depth in _code_tokens(source, code) if depth == 0 and token[0] in "([{)]}"]
    return [Span(left.end(), right.start()) for left, right in zip(marks[::2], marks[1::2], strict=False)]


def _code_tokens(source: str, code: Span) -> Iterator[tuple[re.Match[str], int]]:
    """Each string, comment or other character, with the number of brackets around it."""
    depth = 0
    for token in _CODE_TOKEN.finditer(source, *code):
        depth -= token[0] in ")]}"
        yield token, depth
        depth += token[0] in "([{"
