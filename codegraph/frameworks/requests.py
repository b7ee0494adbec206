"""Which route serves a URL. For a request in the source it is a match of text, so a link is only possible."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from codegraph.frameworks import patterns, urls
from codegraph.frameworks.patterns import PathMatch
from codegraph.frameworks.rows import EffectRow, RouteRow
from codegraph.plugin.findings import ANY_METHOD, UNKNOWN_TEXT


class RouteMatcher:
    """Matches URLs to `routes`. `tests` has the ids of test code; `hosts`, the application's own."""

    def __init__(
        self, routes: Iterable[RouteRow], tests: Collection[str], hosts: Collection[str] | None = None
    ) -> None:
        self._tests, self._hosts = tests, hosts
        self._by_pattern: dict[str, list[RouteRow]] = defaultdict(list)
        for route in routes:
            for pattern in () if route.unreachable else route.forms:
                self._by_pattern[pattern].append(route)
        self._by_literal: dict[str, list[str]] = defaultdict(list)
        for pattern in self._by_pattern:
            for literal in patterns.literals(pattern) or [""]:
                self._by_literal[literal].append(pattern)
        self._matching = functools.cache(self._routes_matching)

    def serving(self, url: str, method: str = "") -> dict[RouteRow, PathMatch]:
        """The routes that serve a URL, for one method or for each. A test's count only if no other does."""
        found = {row: match for row, match in self._matching(url).items() if urls.allows(row.method, method)}
        production = {row: match for row, match in found.items() if row.owner not in self._tests}
        return _chosen(production or found, method)

    def reached(self, request: EffectRow, *, is_test: bool) -> list[RouteRow]:
        """The routes that serve a request, among the nearest that match it at all."""
        near: dict[int, dict[RouteRow, PathMatch]] = defaultdict(dict)
        for route, match in self._matching(request.text).items():
            nearness = self._nearness(route, request, is_test)
            if nearness is not None and urls.allows(route.method, request.method):
                near[nearness][route] = match
        return list(_chosen(near[max(near)], request.method)) if near else []

    def _routes_matching(self, url: str) -> dict[RouteRow, PathMatch]:
        """A URL has all the literals of a pattern that it matches, unless its unknown start hides some."""
        wanted = urls.request_path(url, self._hosts)
        if wanted is None:
            return {}
        words = {segment.removesuffix(UNKNOWN_TEXT) for segment in wanted.segments}
        words |= {word.lower() for word in words}
        likely = {pattern for word in (*words, "") for pattern in self._by_literal.get(word, ())}
        matches = [
            (match, route)
            for pattern in likely
            if (wanted.has_base or patterns.literals(pattern) <= words)
            and (match := patterns.match(pattern, wanted))
            for route in self._by_pattern[pattern]
        ]
        return {route: match for match, route in sorted(matches)}

    def _nearness(self, route: RouteRow, request: EffectRow, is_test: bool) -> int | None:
        """Tests often build small applications of their own, which only the tests beside them call."""
        if route.owner not in self._tests:
            return 0
        if not is_test:
            return None
        file, _, function = route.owner.partition("::")
        if file == request.file:
            return 3 if function and f"{request.owner}.".startswith(f"{route.owner}.") else 2
        # A route that another file registers inside a function is that function's own.
        folder = request.file.rpartition("/")[0]
        is_beside = file.startswith(f"{folder}/" if folder else "")
        return 1 if is_beside and not function else -1


def _chosen(matches: dict[RouteRow, PathMatch], method: str) -> dict[RouteRow, PathMatch]:
    """For the method, or for each if it is not known, the routes that win."""
    is_known = method and UNKNOWN_TEXT not in method
    winners = [
        _winners(
            [(row, match) for row, match in matches.items() if is_known or row.method in (each, ANY_METHOD)]
        )
        for each in ([method] if is_known else sorted({row.method for row in matches}))
    ]
    return {row: matches[row] for rows in winners for row in rows}


def _winners(matches: Sequence[tuple[RouteRow, PathMatch]]) -> list[RouteRow]:
    """Of the routes that no sure match precedes, the most specific."""
    sure = [row for row, match in matches if match.is_sure and row.order and not row.falls_through]
    left = [(row, match[:2]) for row, match in matches if not any(each.precedes(row) for each in sure)]
    best = max([rank for _, rank in left], default=None)
    return [row for row, rank in left if rank == best]
