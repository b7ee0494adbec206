"""Definitions out of a first build, for callers on other threads that would otherwise wait for its end.

A symbol's name is spelt in its file's text or path. So a question about one name needs only the files that
spell it, and the build extracts those next.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from codegraph.indexing.files.text import decode

if TYPE_CHECKING:
    from codegraph.indexing.index import Index
    from codegraph.indexing.workers.extraction import SourceFile

_Result = TypeVar("_Result")


class AskedName(NamedTuple):
    """What a question asks about: the source `file` if there is one, or else whatever spells all `words`."""

    words: tuple[str, ...]
    file: str = ""


class Preview:
    """One build's. Opening an index sets `building`."""

    def __init__(self) -> None:
        self.building: Index | None = None
        self._wanted: deque[tuple[AskedName, ...]] = deque()
        self._parts: dict[tuple[AskedName, ...], Index | None] = {}
        self._whole: Index | None = None

    def definitions(self, names: tuple[AskedName, ...]) -> Index | None:
        """An index with all symbols that these names may mean, and no edges. If there is none yet, ask again.

        With no names, it has every symbol.
        """
        if self.building and names and names not in self._parts:
            self._parts[names] = None
            self._wanted.append(names)
        return self._whole or self._parts.get(names)

    def wanted_first(
        self,
        sources: Mapping[int, SourceFile],
        extract: Callable[[dict[int, SourceFile]], Iterator[tuple[int, _Result]]],
    ) -> Iterator[tuple[int, _Result]]:
        """What `extract` gives for each source. The caller must store each before it takes the next."""
        assert self.building
        pending = dict(sources)
        while pending:
            names = self._wanted.popleft() if self._wanted else ()
            paths = {path for name in names for path in _spelling(name, sources.values())}
            chosen = {key: each for key, each in pending.items() if not names or each.path in paths}
            for key, result in extract(chosen):
                del pending[key]
                yield key, result
                if self._wanted and not names:
                    break
            if names and pending:
                self._parts[names] = self.building.definitions(paths)

    def complete(self) -> None:
        """Call when every file's symbols are stored, and nothing is resolved."""
        assert self.building
        self._whole = self.building.definitions()
        self._parts.clear()


def _spelling(name: AskedName, sources: Collection[SourceFile]) -> list[str]:
    if any(each.path == name.file for each in sources):
        return [name.file]
    texts = ((each.path, f"{each.path} {decode(each.data)}".casefold()) for each in sources)
    return [path for path, text in texts if all(word in text for word in name.words)]
