"""Routes that no request can reach, because the first match wins and an earlier route takes them all."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from codegraph.frameworks import patterns
from codegraph.frameworks.patterns import Specificity
from codegraph.frameworks.rows import RouteRow
from codegraph.plugin.findings import ANY_METHOD, UNKNOWN_TEXT
from codegraph.plugin.urls import UrlRules


def marked(rows: list[RouteRow], rules: Mapping[str, UrlRules]) -> list[RouteRow]:
    """The same routes, each with the reason why it is `unreachable` if it is shadowed."""
    rivals = _Trie()
    for row in rows:
        for pattern in row.patterns if row.order and not row.falls_through else ():
            rivals.add(pattern, row)
    return [_marked(row, rivals, rules[row.framework]) if row.order else row for row in rows]


def _marked(row: RouteRow, rivals: _Trie, rules: UrlRules) -> RouteRow:
    takers = []
    for pattern in row.patterns:
        earlier = [
            rival
            for theirs, rival in rivals.wider_than(pattern)
            if rival.precedes(row) and _takes_method(rival, row, rules) and patterns.shadows(theirs, pattern)
        ]
        if not earlier:
            return row
        takers.append(min(earlier, key=lambda rival: (rival.order, rival)))
    first = takers[0]
    return row._replace(unreachable=f"shadowed by {first.method} {first.path} at {first.file}:{first.line}")


def _takes_method(rival: RouteRow, row: RouteRow, rules: UrlRules) -> bool:
    if rival[:3] == row[:3] and rival.path == row.path:
        # One registration serves these methods side by side.
        return False
    is_same = rival.method == row.method and UNKNOWN_TEXT not in row.method
    return is_same or rival.method == ANY_METHOD or rules.ignores_method


class _Trie:
    """Patterns by their segments, so that a route is compared with few others."""

    def __init__(self) -> None:
        self._below: dict[str, _Trie] = defaultdict(_Trie)
        self._open: list[tuple[str, RouteRow]] = []
        self._ending: list[tuple[str, RouteRow]] = []

    def add(self, pattern: str, row: RouteRow) -> None:
        node = self
        for segment in patterns.segments(pattern):
            if segment.is_wildcard:
                node._open.append((pattern, row))
                return
            node = node._below[segment.text if segment.specificity is Specificity.LITERAL else ""]
        node._ending.append((pattern, row))

    def wider_than(self, pattern: str) -> Iterator[tuple[str, RouteRow]]:
        nodes = [self]
        for segment in patterns.segments(pattern):
            yield from (each for node in nodes for each in node._open)
            nodes = [node._below[key] for node in nodes for key in (segment.text, "") if key in node._below]
        yield from (each for node in nodes for each in (*node._open, *node._ending))
