"""Which routes an outgoing request can reach. It is a match of text, so every link is only possible."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable

from codegraph.application import urls
from codegraph.application.effects import EffectRow
from codegraph.application.routing import RouteRow
from codegraph.plugin.findings import UNKNOWN_TEXT


class Switchboard:
    """Matches requests to `routes`. `tests` has the ids of test code; `hosts`, the application's own."""

    def __init__(self, routes: Iterable[RouteRow], tests: Collection[str], hosts: Collection[str]) -> None:
        self._tests, self._hosts = tests, hosts
        self._by_start: dict[str, list[RouteRow]] = defaultdict(list)
        for route in routes:
            self._by_start[urls.first_literal(route.path)].append(route)

    def reached(self, request: EffectRow, *, is_test: bool) -> list[RouteRow]:
        """The routes that match a request most literally, among the nearest that match at all."""
        wanted = urls.target(request.text, self._hosts)
        if wanted is None:
            return []
        start = wanted.segments[0].removesuffix(UNKNOWN_TEXT) if wanted.segments else ""
        ranked = [
            ((nearness, closeness), route)
            for each in (list(self._by_start) if wanted.has_base else {start, ""})
            for route in self._by_start.get(each, ())
            if urls.allows(route.method, request.method)
            and (nearness := self._nearness(route, request, is_test)) is not None
            and (closeness := urls.closeness(route.path, wanted)) is not None
        ]
        best = max([rank for rank, _ in ranked], default=None)
        return [route for rank, route in ranked if rank == best]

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
