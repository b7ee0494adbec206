"""Finds the tests that a report's contexts name.

A context is a runner's id (`tests/test_a.py::Suite::test_x[case]`), a dotted name (`test_a.Suite.test_x`)
or a test's name or title. A phase such as `|setup`, or a label such as `linux|`, may be joined to it.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from codegraph.analysis.dispatch import closure
from codegraph.analysis.entries import is_test_case
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import symbol_key
from codegraph.model import Symbol, SymbolKind


def is_fixture_phase(context: str) -> bool:
    """Whether a context stands for what ran before or after a test's own body."""
    return context.endswith(("|setup", "|teardown"))


class TestNames:
    """Looks up contexts. One that fits several tests gives them all, so that none is missed."""

    def __init__(self, graph: Snapshot) -> None:
        self._graph = graph

    def tests(self, context: str) -> list[Symbol]:
        """The test cases that a context may mean."""
        for part in (context, *re.sub(r"\[.*\]", "", context, flags=re.DOTALL).split("|")):
            path, _, name = part.partition("::")
            dotted = f"{_dotted(path)}.{name.replace('::', '.')}" if name else part
            if found := [s for s in self._named[dotted] if is_test_case(s)] or self._inherited(dotted):
                return found
        return []

    def _inherited(self, dotted: str) -> list[Symbol]:
        """A test that a class inherits is its base's method."""
        owner, _, name = dotted.rpartition(".")
        classes = [symbol_key(s.id) for s in self._named[owner] if s.kind is SymbolKind.CLASS]
        bases = closure(classes, self._graph.dispatch.bases)
        return list(self._graph.store.symbols(parent=bases, name=[name]).values()) if classes else []

    @cached_property
    def _named(self) -> dict[str, list[Symbol]]:
        named: dict[str, list[Symbol]] = defaultdict(list)
        for symbol in self._graph.store.symbols(is_test=[True]).values():
            for name in set(_spellings(symbol)):
                named[name].append(symbol)
        return named


def _spellings(symbol: Symbol) -> Iterator[str]:
    yield from (symbol.name, symbol.qualified_name)
    folders = _dotted(symbol.file).split(".")
    yield from (".".join([*folders[n:], symbol.qualified_name]) for n in range(len(folders)))


def _dotted(path: str) -> str:
    return posixpath.splitext(path.replace("\\", "/"))[0].replace("/", ".")
