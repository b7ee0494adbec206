"""The comment that documents a declaration, found in the text just before it."""

import re
from typing import NamedTuple

from codegraph.plugin import doc_text

_DIRECTIVE = re.compile(rb"//\s*(?:eslint|@ts-|prettier-|biome-|istanbul|c8 |#(?:end)?region|/ ?<)")


class Comment(NamedTuple):
    """The text of a `/** */` comment, and its first line counted from 0."""

    text: str
    row: int


def documentation(source: bytes, start: int) -> str:
    """The doc comment, or else the run of line comments, right above `start`, without markers."""
    lines, end = _line_comments(source, start)
    block = _block(source, end)
    return doc_text(comment.decode(errors="replace") for comment in ([source[block]] if block else lines))


def jsdoc_before(source: bytes, start: int, row: int) -> Comment | None:
    """The doc comment of what begins at offset `start`, on line `row`."""
    block = _block(source, _line_comments(source, start)[1])
    if block is None:
        return None
    return Comment(source[block].decode(errors="replace"), row - source.count(b"\n", block.start, start))


def _line_comments(source: bytes, start: int) -> tuple[list[bytes], int]:
    """The `//` lines above a declaration that starts its line, and the offset at which they begin."""
    begin = start
    while begin and source[begin - 1] in b" \t":
        begin -= 1
    lines: list[bytes] = []
    while begin and source[begin - 1] == ord("\n"):
        above = source.rfind(b"\n", 0, begin - 1) + 1
        line = source[above:begin].strip()
        if not line.startswith(b"//"):
            break
        if not _DIRECTIVE.match(line):
            lines.append(line)
        begin = above
    return lines[::-1], begin


def _block(source: bytes, end: int) -> slice | None:
    while end and source[end - 1] in b" \t\n":
        end -= 1
    if not source.endswith(b"*/", 0, end):
        return None
    begin = source.find(b"/**", source.rfind(b"*/", 0, end - 2) + 1, end)
    return slice(begin, end) if begin >= 0 else None
