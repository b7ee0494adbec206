"""Two states of a repository, and the way from a symbol or a line of one to the other."""

import difflib
from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

from codegraph.analysis.architecture import unit
from codegraph.analysis.changes import difference
from codegraph.analysis.definitions import lines
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import symbol_key
from codegraph.model import Diagnostic, Symbol

SourceLine: TypeAlias = tuple[str, int]


class Comparison:
    """A symbol is followed through renames and moves. A line is followed only if its text is unchanged."""

    def __init__(self, base: Snapshot, head: Snapshot) -> None:
        self.base, self.head = base, head
        self.changes = difference(base, head)
        self._earlier = {new.id: old.id for old, new in self.changes.kept}
        self._later = {old.id: new.id for old, new in self.changes.kept}
        self._changed = set(self.changes.files)
        self._lines: dict[str, tuple[dict[int, int], dict[int, int]]] = {}

    @cached_property
    def gone(self) -> list[Symbol]:
        """The symbols of the base that were removed, renamed or moved."""
        return [*self.changes.removed, *(old for old, new in self.changes.kept if old.id != new.id)]

    @cached_property
    def unread(self) -> list[Diagnostic]:
        """Why changed source files of the head were skipped or only partly understood."""
        found = self.head.store.diagnostics()
        old = set(self.base.store.diagnostics()) if found else set()
        new = [each for each in found if each.file in self._changed or each not in old]
        return [each for each in new if self.head.index.is_source(each.file)]

    @cached_property
    def only_removes(self) -> bool:
        """Whether no line that is new uses anything."""
        files = [symbol_key(file) for file in self._changed]
        places = {(self.head.store.paths[link.file], link.line) for link in self.head.store.links(file=files)}
        places |= {(site.file, site.line) for site in self.head.store.unresolved(file=files)}
        return all(self.earlier_line(file, line) for file, line in places if line)

    def earlier_id(self, id: str) -> str:
        """What a symbol or a file of the head was called."""
        return self._earlier.get(id, id)

    def later_id(self, id: str) -> str:
        """What a symbol or a file of the base is now called."""
        return self._later.get(id, id)

    def later_unit(self, name: str) -> str:
        """What a file or a package of the base is now called."""
        return self._moved_packages.get(name) or self.later_id(name)

    @cached_property
    def _moved_packages(self) -> dict[str, str]:
        """A package that is gone went where the first of its files did."""
        present = {unit(path, "package") for path in self.head.store.paths.values()}
        moves = [(old.id, new.id) for old, new in self.changes.kept if not old.parent and old.id != new.id]
        packages = {unit(old, "package"): unit(new, "package") for old, new in reversed(moves)}
        return {old: new for old, new in packages.items() if old not in present}

    def later(self, id: str) -> Symbol | None:
        """A symbol of the base as it is now, if it still is."""
        return self.head.store.get(symbol_key(self.later_id(id)))

    def earlier_line(self, file: str, line: int) -> SourceLine | None:
        """Where a line of the head was."""
        if file not in self._changed:
            return file, line
        number = self._line_maps(file)[0].get(line) if file in self._earlier else None
        return (self._earlier[file], number) if number else None

    def later_line(self, file: str, line: int) -> SourceLine | None:
        """Where a line of the base is now."""
        if file not in self._changed:
            return file, line
        number = self._line_maps(self._later[file])[1].get(line) if file in self._later else None
        return (self._later[file], number) if number else None

    def _line_maps(self, file: str) -> tuple[dict[int, int], dict[int, int]]:
        if file not in self._lines:
            back = unchanged_lines(lines(self.base, self._earlier[file]), lines(self.head, file))
            self._lines[file] = back, {old: new for new, old in back.items()}
        return self._lines[file]


def unchanged_lines(before: Sequence[str], after: Sequence[str]) -> dict[int, int]:
    """The earlier number of each line that a later text has kept."""
    blocks = difflib.SequenceMatcher(None, before, after).get_matching_blocks()
    return {new + n: old + n for old, new, size in blocks for n in range(1, size + 1)}
