"""Regions: a file hands parts of itself to another language, and the facts are mapped back to the file.

A `Host` joins the regions of a file into one piece of code. The guest language extracts that code under
the file's path, so the file has the guest's modules, rules and frameworks. For example, the Vue line

    <p v-if="ready">

becomes the regions `if (`, `ready` and `) {`. Only the second has an offset, and a site in it is cited there.
"""

import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import ClassVar

import attrs

from codegraph.model import EdgeKind, SymbolKind
from codegraph.plugin.facts import Definition, FileFacts, Site
from codegraph.plugin.language import Language


@attrs.frozen
class Region:
    """Some code, and the `offset` in characters at which it stands in the host's text.

    It need not be spelled there as it is here. With no offset it is glue, which gives no site.
    """

    text: str
    offset: int | None = None


@attrs.frozen
class Code:
    """What a file hands over. `extension` names the guest's dialect, as for a file of its own: `.tsx`."""

    regions: Sequence[Region]
    extension: str = ""
    problems: Sequence[str] = ()


class MalformedFile(ValueError):
    """A host raises it for a file that is not in its format. The file is skipped, with this message."""


class Host(ABC):
    """A kind of file that holds code of another language. Register it from `register_languages`."""

    name: ClassVar[str]
    extensions: ClassVar[tuple[str, ...]]
    guest: ClassVar[str]
    """The name of the language of its code."""
    companion: ClassVar[str] = ""
    """If set, a file is taken only beside one of the same name with this extension."""
    version: ClassVar[str] = "1"
    api_version: ClassVar[int] = 2
    grammars: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def code(self, path: str, source: str) -> Code:
        """The regions of a file, in the order in which the guest reads them. Offsets count in `text`."""

    def text(self, path: str, source: str) -> str:
        """The file as people read it. `Graph.source` gives this, and lines and columns count in it."""
        return source

    def finish(self, path: str, source: str, facts: FileFacts) -> None:  # noqa: B027
        """Amend the facts, whose positions are by now those of `text`."""

    def language_of(self, path: str) -> str:
        """The value of `Symbol.language`."""
        return self.name


def extract_hosted(host: Host, guest: Language, path: str, source: str) -> FileFacts:
    """The facts of a host's file."""
    facts = extract_regions(guest, path, host.code(path, source), host.text(path, source))
    host.finish(path, source, facts)
    return facts


def extract_regions(guest: Language, path: str, code: Code, text: str) -> FileFacts:
    """The facts that `guest` finds in `code`, cited in `text`."""
    joined = "".join([region.text for region in code.regions])
    facts = guest.extract_dialect(path, joined.encode(), code.extension)
    _SourceMap(code.regions, joined, text).apply(facts)
    facts.problems[:0] = code.problems
    return facts


def assign_top_level(facts: FileFacts, owner_at: Callable[[int], Definition | None]) -> None:
    """Give the code that runs at the top level to the definition for its line: a component, or a cell.

    That takes in the initialisers of variables. Imports stay with the module, as do lines with no definition.
    """
    values = (SymbolKind.VARIABLE, SymbolKind.CONSTANT)
    top = {"", *(each.id for each in facts.definitions if each.parent == "" and each.kind in values)}
    for site in (*facts.uses.sites, *facts.uses.texts):
        if site.owner in top and site.kind != EdgeKind.IMPORTS and (owner := owner_at(site.line)):
            site.owner = owner.id
    for closure in facts.uses.closures:
        if closure.owner in top and (owner := owner_at(closure.start[0])):
            closure.owner = owner.id


class _SourceMap:
    """Turns positions in the joined regions into positions in the host's text."""

    def __init__(self, regions: Sequence[Region], joined: str, text: str) -> None:
        starts = accumulate((len(region.text) for region in regions), initial=0)
        placed = [
            (start, start + len(region.text), region.offset)
            for start, region in zip(starts, regions, strict=False)
            if region.offset is not None and region.text
        ] or [(0, 0, 0)]
        self._starts, self._ends, self._offsets = zip(*placed, strict=True)
        self._code_lines, self._text_lines = [*line_starts(joined), len(joined) + 1], line_starts(text)
        self._last = max(len(text) - 1, 0)

    def apply(self, facts: FileFacts) -> None:
        module, *definitions = facts.definitions
        module.end_line = self._cited(self._last)[0]
        for each in definitions:
            lines = (self._first_on(each.start_line), self._first_on(each.line), self._last_on(each.end_line))
            each.start_line, each.line, each.end_line = min(lines), lines[1], max(lines)
        uses = facts.uses
        uses.sites = [site for site in uses.sites if self._move(site)]
        for site in uses.texts:
            site.line = self._first_on(site.line)
        facts.strings = [(self._first_on(line), text) for line, text in facts.strings]
        for closure in uses.closures:
            start, end = (self._code_offset(*position) for position in (closure.start, closure.end))
            closure.start, closure.end = sorted((self._at_or_after(start), self._at_or_before(end)))
        facts.problems = [
            re.sub(r"(?<=\bline )\d+", lambda line: str(self._first_on(int(line[0]))), problem)
            for problem in facts.problems
        ]

    def _move(self, site: Site) -> bool:
        """Cite a site in the text. False if it lies in glue."""
        offset = self._code_offset(site.line, site.column)
        index = bisect_right(self._ends, offset)
        site.line, site.column = self._at_or_after(offset)
        return index < len(self._starts) and self._starts[index] <= offset

    def _first_on(self, line: int) -> int:
        return self._at_or_after(self._code_offset(line, 1))[0]

    def _last_on(self, line: int) -> int:
        return self._at_or_before(self._code_offset(line + 1, 1) - 1)[0]

    def _code_offset(self, line: int, column: int) -> int:
        return self._code_lines[min(line, len(self._code_lines)) - 1] + column - 1

    def _at_or_after(self, offset: int) -> tuple[int, int]:
        return self._in_region(min(bisect_right(self._ends, offset), len(self._ends) - 1), offset)

    def _at_or_before(self, offset: int) -> tuple[int, int]:
        return self._in_region(max(bisect_right(self._starts, offset) - 1, 0), offset)

    def _in_region(self, index: int, offset: int) -> tuple[int, int]:
        """The position of the character of a region that is nearest to an offset in the code."""
        inside = max(min(offset, self._ends[index] - 1) - self._starts[index], 0)
        return self._cited(self._offsets[index] + inside)

    def _cited(self, offset: int) -> tuple[int, int]:
        offset = min(offset, self._last)
        line = bisect_right(self._text_lines, offset)
        return line, offset - self._text_lines[line - 1] + 1


def line_starts(text: str) -> list[int]:
    """The offset of each line's first character."""
    return [0, *(match.end() for match in re.finditer("\n", text))]
