"""Which routes an outgoing request can reach. It is a match of text, so every link is only possible."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Collection, Iterable

from codegraph.frameworks import urls
from codegraph.frameworks.effects import EffectRow
from codegraph.frameworks.routing import RouteRow
from codegraph.plugin.findings import UNKNOWN_TEXT


class Switchboard:
    """Matches requests to `routes`. `tests` has the ids of test code; `hosts`, the application's own."""

    def __init__(self, routes: Iterable[RouteRow], tests: Collection[str], hosts: Collection[str]) -> None:
        self._tests, self._hosts = tests, hosts
        self._by_path: dict[str, list[RouteRow]] = defaultdict(list)
        for route in routes:
            self._by_path[route.pattern].append(route)
        self._by_literal: dict[str, list[str]] = defaultdict(list)
        for path in self._by_path:
            for literal in urls.literals(path) or [""]:
                self._by_literal[literal].append(path)
        self._matching = functools.cache(self._paths_matching)

    def reached(self, request: EffectRow, *, is_test: bool) -> list[RouteRow]:
        """The routes that match a request most literally, among the nearest that match at all."""
        wanted = urls.target(request.text, self._hosts)
        ranked = [
            ((nearness, closeness), route)
            for path, closeness in (self._matching(wanted) if wanted else ())
            for route in self._by_path[path]
            if urls.allows(route.method, request.method)
            and (nearness := self._nearness(route, request, is_test)) is not None
        ]
        best = max([rank for rank, _ in ranked], default=None)
        return [route for rank, route in ranked if rank == best]

    def _paths_matching(self, wanted: urls.Target) -> list[tuple[str, tuple[int, ...]]]:
        """A URL has all the literals of a path that it matches, unless its unknown start hides some."""
        words = {segment.removesuffix(UNKNOWN_TEXT) for segment in wanted.segments}
        paths = {path for word in (*words, "") for path in self._by_literal.get(word, ())}
        likely = [path for path in sorted(paths) if wanted.has_base or urls.literals(path) <= words]
        return [(path, found) for path in likely if (found := urls.closeness(path, wanted)) is not None]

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
