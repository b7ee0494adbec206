"""The one shape of every answer: sections of rows. Text and JSON are both made from a page of it.

A page takes rows from the sections in turn, so a long section never hides a short one, and the pages
of a document hold each row exactly once.
"""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import Flag, auto
from itertools import islice
from typing import Any, Literal

import attrs

from codegraph.errors import CodegraphError
from codegraph.model import Confidence, Hit, Symbol


@attrs.frozen
class Document:
    """An answer. Only the rows of `sections` are paged, so the rest must be short."""

    sections: Sequence[Section] = ()
    title: str = ""
    summary: Mapping[str, Any] = attrs.field(factory=dict)
    """Single facts, by name."""
    remarks: Sequence[str] = ()
    """What the reader must know to trust the rows."""
    body: str | None = None
    """Text in a format of its own, such as an export. It is given whole or not at all."""
    error: CodegraphError | None = None
    """Why some or all of the question has no answer."""

    @property
    def failed(self) -> bool:
        """Whether the answer is a verdict against the code, such as a broken rule."""
        return any(
            section.level_of(row) == "error"
            for section in self.sections
            if section.level
            for row in section.rows
        )


class Shows(Flag):
    """What the text of a row says besides a place and a name."""

    CODE = auto()
    ROUTE = auto()
    """Its depth, and the next symbol on the way to the subject."""
    TEST = auto()
    USUAL = CODE | ROUTE | TEST
    DEFINITION = auto()
    """The place of its symbol, not of its site."""
    ID = auto()
    """A symbol's whole id, for the reader to give back."""


@attrs.frozen
class Section:
    """A list of rows. `name` is for programs and `title` for readers."""

    name: str
    title: str
    rows: Sequence[Any]
    omitted: int = 0
    """How many more rows exist than this question gives."""
    more: tuple[str, object] | str = ""
    """How to get those: an argument with its value, or advice."""
    subject: Symbol | None = None
    """What the rows are about, in an answer about several symbols."""
    pace: int = 1
    """The rows that it puts on a page at each turn."""
    optional: bool = False
    """Whether it goes unmentioned when it is empty."""
    aside: bool = False
    """Whether it only qualifies the answer. It is then on the first page, and not counted."""
    most: int | None = None
    """For an aside that gives only examples, their number."""
    shows: Shows = Shows.USUAL
    level: Literal["", "error", "warning", "note"] = ""
    """How much its rows matter to a reviewer. An error fails a build."""
    brief: Section | None = None
    """A shorter section that takes its place in the text of a page."""

    @property
    def total(self) -> int:
        return len(self.rows) + self.omitted

    def level_of(self, row: object) -> str:
        """An error that is only possible is a warning."""
        is_possible = getattr(row, "confidence", None) == Confidence.POSSIBLE
        return "warning" if is_possible and self.level == "error" else self.level


@attrs.frozen
class Page:
    """At most `limit` rows of a document, after the first `offset`."""

    document: Document
    offset: int = 0
    limit: int | None = None

    def parts(self) -> Iterator[tuple[Section, range]]:
        """Each section, with the positions of its rows that are on this page."""
        before, through = self._taken(self.offset), self._taken(self.offset + self.size)
        for index, section in enumerate(self.document.sections):
            if not section.aside:
                yield section, range(before[index], through[index])
            elif not self.offset:
                yield (
                    section,
                    range(len(section.rows))[: section.most][: None if _is_commands(section) else self.limit],
                )

    @property
    def size(self) -> int:
        left = max(self.available - self.offset, 0)
        return left if self.limit is None else min(left, self.limit)

    @property
    def available(self) -> int:
        """The rows on all pages."""
        return sum(len(section.rows) for section in self.document.sections if not section.aside)

    @property
    def total(self) -> int:
        """The rows on all pages, and those that the question omits."""
        return sum(section.total for section in self.document.sections if not section.aside)

    @property
    def next_offset(self) -> int | None:
        end = self.offset + self.size
        return end if end < self.available else None

    def _taken(self, count: int) -> Counter[int]:
        turns = [_turns(index, s) for index, s in enumerate(self.document.sections) if not s.aside]
        return Counter(index for _, index in islice(heapq.merge(*turns), min(count, self.available)))


def _is_commands(section: Section) -> bool:
    """Some of a set of commands would pass for all of it."""
    return any(isinstance(row, Command) for row in section.rows[:1])


def _turns(index: int, section: Section) -> Iterator[tuple[int, int]]:
    return ((position // section.pace, index) for position in range(len(section.rows)))


@attrs.frozen
class Excerpt:
    """A row that holds some of a symbol's source, from the line numbered `first`."""

    symbol: Symbol
    first: int
    lines: tuple[str, ...]


@attrs.frozen
class Nested:
    """A row of an outline or a tree. It `is_test` if it is test code or lies beneath some."""

    item: Symbol | Hit
    level: int
    is_test: bool = False
    repeated: bool = False
    cut: bool = False


@attrs.frozen
class Command:
    """A row that holds a command to run from the root."""

    words: tuple[str, ...]


def symbol_of(row: object) -> Symbol | None:
    """The symbol that a row is about, if it holds one."""
    item = row.item if isinstance(row, Nested) else row
    symbol = getattr(item, "symbol", item)
    return symbol if isinstance(symbol, Symbol) else None


def place_of(row: object) -> tuple[str, int] | None:
    """The file and line that a row cites."""
    item = row.item if isinstance(row, Nested) else row
    edges = getattr(item, "edges", None)
    first_edge = edges[0] if isinstance(edges, tuple) and edges else None
    for holder in (item, symbol_of(item), getattr(item, "edge", first_edge)):
        if file := getattr(holder, "file", ""):
            return file, getattr(holder, "line", 1)
    return None


def is_test(row: object) -> bool:
    """Whether a row is known to be about test code."""
    return bool(getattr(row, "is_test", False) or getattr(symbol_of(row), "is_test", False))
