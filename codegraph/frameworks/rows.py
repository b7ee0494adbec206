"""What joining the findings gives: the rows of routes, entry points and effects, as they are stored."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from codegraph.frameworks import patterns
from codegraph.plugin.findings import UNKNOWN_TEXT
from codegraph.plugin.urls import REST, UrlRules

TABLE, QUERY, TRACKED = "table", "query", "tracked"
"""The kinds of the effect rows that come from `Table` and `Query` claims, and from `Table.tracked`."""

PRIORITY = "priority"
"""The kind of the row that has a table's name as `text`, and its `Table.priority` as `method`."""

NAMED, BY_NAME = "named", "by name"
"""The kinds of those that come from `Named`, and from `ByName` and `ById`. See `names`."""

_COMMON_SYNTAX = UrlRules()


class RouteRow(NamedTuple):
    """One method of one route. `handler` and `middleware` are ids or external names."""

    file: str
    line: int
    column: int
    owner: str
    """The outermost symbol whose call registers it."""
    method: str
    path: str
    handler: str
    middleware: tuple[str, ...]
    framework: str
    possible: bool
    """Whether nothing is seen to serve its router, so that a prefix may be missing."""
    receivers: tuple[str, ...]
    """The names under which its functions' parameters are `Passed`."""
    subtree: bool
    patterns: tuple[str, ...] = ()
    """What URLs are matched against. An older export has none."""
    order: tuple[str, ...] = ()
    """Where the first match wins: its place at each step from the outermost router, as `scope place`."""
    falls_through: bool = False
    incomplete: bool = False
    """Whether it has middleware that is not known."""
    unreachable: str = ""
    """Why no request can reach it, if none can."""
    aliases: tuple[str, ...] = ()
    """Its paths under prefixes that are not constant."""
    hooks: tuple[str, ...] = ()
    verbs: tuple[str, ...] = ()
    """If any, the only kinds of query that it runs of those that a class among its functions has."""

    @property
    def functions(self) -> tuple[str, ...]:
        """All that the framework runs for it."""
        return (*self.middleware, self.handler, *self.hooks)

    @property
    def forms(self) -> tuple[str, ...]:
        """Its `patterns`, or else those of its path in the common syntax."""
        rest = REST if self.subtree and self.path.endswith("/") else ""
        return self.patterns or tuple(patterns.alternatives(_COMMON_SYNTAX.pattern(self.path) + rest))

    def precedes(self, other: RouteRow) -> bool:
        """Whether it is surely tried first. Only two places in one function or file have an order."""
        for ours, theirs in zip(self.order, other.order, strict=False):
            if ours != theirs:
                return ours.partition(" ")[0] == theirs.partition(" ")[0] and ours < theirs
        return False


class EntryRow(NamedTuple):
    """A function that a framework starts. `handler` is an id or an external name."""

    file: str
    line: int
    column: int
    kind: str
    name: str
    handler: str
    framework: str


class EffectRow(NamedTuple):
    """An effect of the symbol `owner`. It is `possible` if the type of its receiver is unknown.

    A `TABLE` has its name as `text` and its model, or an alias of that, as `method`.
    A `QUERY` has a model or a table as `text`.
    """

    file: str
    line: int
    column: int
    owner: str
    kind: str
    text: str
    method: str
    framework: str
    possible: bool


def without_outranked(rows: list[EffectRow], priorities: list[EffectRow]) -> list[EffectRow]:
    """Drop a table's name if its model has a better one, such as a mapping over a convention."""
    ranked = sorted(priorities, key=lambda row: int(row.method))
    highest = {row.owner: row.method for row in ranked}
    best = {(row.owner, row.text) for row in ranked if row.method == highest[row.owner]}
    return [
        row for row in rows if row.kind != TABLE or row.owner not in highest or (row.owner, row.text) in best
    ]


def without_vague_twins(rows: list[EffectRow]) -> list[EffectRow]:
    """Drop a request whose method is unknown, if its site has one for the same path whose method is known.

    A generated client gives both: one from its description of the operation, and one through its runtime.
    """
    requests = [row for row in rows if row.kind == "request"]
    known: dict[tuple[object, ...], list[str]] = defaultdict(list)
    for row in requests:
        known[row[:3]] += [row.text] * (row.method != UNKNOWN_TEXT)
    vague = {r for r in requests if r.method == UNKNOWN_TEXT and any(url in r.text for url in known[r[:3]])}
    return [row for row in rows if row not in vague] if vague else rows
