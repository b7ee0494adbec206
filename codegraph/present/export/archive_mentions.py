"""Mentions in an export. Strings and configuration may hold secrets, so only the names of symbols go out."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Annotated

import msgspec

from codegraph.analysis.mentions import spelling
from codegraph.limits import MAX_FILE_BYTES
from codegraph.store.texts import Texts

_WORD = re.compile(r"\w+")


class MentionRow(msgspec.Struct, gc=False):
    """The names of symbols that one line of text spells."""

    file: str
    line: Annotated[int, msgspec.Meta(ge=1, le=MAX_FILE_BYTES)]
    names: list[Annotated[str, msgspec.Meta(pattern=r"\A[^\n]*\Z")]]


def mention_rows(connection: sqlite3.Connection) -> Iterator[MentionRow]:
    """A row for each line of text that spells a symbol's name, by file and line."""
    names = {spelling(*row) for row in connection.execute("SELECT DISTINCT name, kind FROM symbols")}
    # A name such as `user-card` is looked for only on the lines that have its first word.
    by_first_word = defaultdict(list)
    for name in names - {""}:
        by_first_word[next(iter(_WORD.findall(name)), "")].append(name)
    for path, text in Texts(connection).holding(""):
        for number, line in enumerate(text.split("\n"), 1):
            found = [
                name
                for word in by_first_word.keys() & {"", *_WORD.findall(line)}
                for name in by_first_word[word]
                if name == word or (name in line and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line))
            ]
            if found:
                yield MentionRow(path, number, sorted(found))


def put_mentions(
    connection: sqlite3.Connection, rows: Iterable[MentionRow], sources: Collection[str]
) -> None:
    """Store texts that have those names on those lines, and nothing else."""
    files: dict[str, dict[int, str]] = defaultdict(dict)
    for row in rows:
        files[row.file][row.line] = "\x1f".join(row.names)
    for path, lines in files.items():
        text = "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
        Texts(connection).put(path, text, is_source=path in sources)
