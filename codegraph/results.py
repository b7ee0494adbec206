"""The lists that questions return. They are plain lists, with what is known about their limits."""

import copy
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self, SupportsIndex, TypeVar, overload

from codegraph.display import Displayed, Tabular
from codegraph.model import Hit, Mention, Route, Symbol, Unresolved

Row = TypeVar("Row")


class Results(Tabular, list[Row]):
    """The rows of an answer, whole and in a fixed order. A slice has the same class."""

    row_type: type | None = None
    """What an empty list would have held, so that its table still has columns."""

    remarks: tuple[str, ...] = ()
    """What a reader must know to trust the rows, such as what the graph could not see."""

    def remarking(self, *remarks: str | Literal[False] | None) -> Self:
        """Add those of the remarks that are not false, and return the list."""
        self.remarks += tuple(remark for remark in remarks if remark)
        return self

    @overload
    def __getitem__(self, index: SupportsIndex) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        rows = super().__getitem__(index)
        return self._with_rows(rows) if isinstance(index, slice) else rows

    def _with_rows(self, rows: Any) -> Self:
        part = copy.copy(self)
        part.row_type = type(self[0]) if self else self.row_type
        part[:] = rows
        return part


class Hits(Results[Hit]):
    """Hits, and apart from them the `unresolved` sites that might have been hits too.

    `mentions` are the places that spell the subject's name where no edge can be seen, such as a template.
    """

    row_type = Hit

    def __init__(self, hits: Iterable[Hit] = (), unresolved: Iterable[Unresolved] = ()) -> None:
        super().__init__(hits)
        self.unresolved = Results(unresolved)
        self.unresolved.row_type = Unresolved
        self.mentions: Results[Mention] = Results()
        self.mentions.row_type = Mention

    @property
    def production(self) -> Self:
        """The hits outside test code."""
        return self._with_rows(hit for hit in self if not hit.symbol.is_test)

    @property
    def tests(self) -> Self:
        """The hits in test code."""
        return self._with_rows(hit for hit in self if hit.symbol.is_test)


class Impact(Hits):
    """Affected symbols, with the `routes` whose handler or middleware is changed or affected."""

    def __init__(
        self, hits: Iterable[Hit] = (), unresolved: Iterable[Unresolved] = (), routes: Iterable[Route] = ()
    ) -> None:
        super().__init__(hits, unresolved)
        self.routes = Results(routes)
        self.routes.row_type = Route


class Commands(list[list[str]]):
    """Command lines. The `short` ones fit in a brief answer, and may run more tests to do so."""

    def __init__(self, commands: Iterable[list[str]] = (), short: Iterable[list[str]] = ()) -> None:
        super().__init__(commands)
        self.short = list(short)


class ReachingTests(Hits):
    """Test cases, with the `commands` that run them from the root.

    `doubts` gives each cause, in words, for which other tests may reach the subject. `outside_entries` are
    the symbols on the way that code outside the repository calls, such as a view. `unresolved` are the
    sites of unknown target that have the name of the subject, or of a method on the way.

    In an answer from evidence, `through_fixtures` holds the tests of which only a fixture ran the subject.
    The commands run them too.
    """

    through_fixtures: Sequence[Hit] = ()
    doubts: tuple[str, ...] = ()

    def __init__(
        self,
        hits: Iterable[Hit] = (),
        unresolved: Iterable[Unresolved] = (),
        commands: Commands | None = None,
        outside_entries: Iterable[Hit] = (),
    ) -> None:
        super().__init__(hits, unresolved)
        self.commands = commands or Commands()
        self.outside_entries = Hits(outside_entries)

    @property
    def lower_bound(self) -> bool:
        """Whether there is a known way for other tests to reach the subject."""
        return bool(self.doubts)


class Source(Displayed, str):
    """The lines that define `symbol`: a string that a notebook shows highlighted."""

    symbol: Symbol
    __repr__ = str.__repr__
