"""Ways by which request data or the environment may reach SQL, a shell, a file path or a URL.

The search starts at each dangerous argument and works back through callers. It is evidence, not proof.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Literal

import msgspec

from codegraph.analysis.architecture import production_files
from codegraph.analysis.kinds import CALLS
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import WorkerError
from codegraph.frameworks.taint_paths import Arrival, Policy, Spot, Trail
from codegraph.ids import external_key, symbol_key
from codegraph.limits import MAX_TAINT_CALLS
from codegraph.model import Confidence
from codegraph.plugin.facts import Site
from codegraph.plugin.findings import Passed
from codegraph.reports import DataFlow, FlowStep, Severity
from codegraph.results import Results

if TYPE_CHECKING:
    from codegraph.indexing.workers.resolution import Resolvers

_REQUEST = "request"


class SinkSetting(msgspec.Struct, forbid_unknown_fields=True):
    """A dangerous argument, by its position from 0 or by its keyword."""

    kind: Literal["sql", "shell", "path", "url"]
    position: int = 0
    keyword: str = ""


class FlowSettings(msgspec.Struct, forbid_unknown_fields=True):
    """The repository's `flows` table. A sink that is given by its kind alone is the first argument."""

    sources: dict[str, Literal["request", "environment"]] | list[str] = []
    sinks: dict[str, Literal["sql", "shell", "path", "url"] | SinkSetting] = {}
    sanitisers: list[str] = []


def flows(graph: Snapshot, policy: Policy, *, tests: bool) -> Results[DataFlow]:
    """The shortest flow from each source to each sink. The most severe first."""
    files = (
        set(graph.store.paths.values())
        if tests
        else {graph.store.paths[key] for key in production_files(graph)}
    )
    with graph.index.resolvers() as resolvers:
        search = _Search(graph, resolvers, policy, files)
        found = {flow for sink in search.sinks for flow in search.flows_into(sink)}
    order = list(Severity)
    return Results(
        sorted(found, key=lambda f: (order.index(f.severity), f.file, f.line, repr(f.steps), f.sink))
    )


class _Search:
    """Asks about the sinks, then round by round about the parameters at which trails start."""

    def __init__(self, graph: Snapshot, resolvers: Resolvers, policy: Policy, files: set[str]) -> None:
        self._graph, self._resolvers, self._policy, self._files = graph, resolvers, policy, files
        self._sites: dict[str, dict[int, list[Site]]] = {}
        self._handlers = {name for route in graph.findings.routes() for name in route.receivers}
        self._suppliers: dict[Passed, list[Arrival]] = {}
        lines = self._sink_lines()
        self.sinks = arrivals = self._ask("at_sinks", {path: (policy, lines[path]) for path in lines})
        for _ in range(MAX_TAINT_CALLS):
            starts = {trail.start for arrival in arrivals for trail in arrival.trails}
            arrivals = self._supply({s for s in starts if type(s) is Passed and s not in self._suppliers})

    def flows_into(self, sink: Arrival) -> Iterator[DataFlow]:
        """Breadth first, so that each source is reported with its shortest way."""
        end = FlowStep("sink", sink.name, sink.file, sink.line)
        pending: list[tuple[Arrival, tuple[FlowStep, ...]]] = [(sink, (end,))]
        seen: set[object] = set()
        for arrival, later in pending:
            for trail in arrival.trails:
                source = self._source(trail)
                steps = (*[self._step(spot, arrival) for spot in trail.spots[not source :]], *later)
                if source and steps[0] not in seen:
                    seen.add(steps[0])
                    yield self._flow(source, sink, steps)
                elif not source and type(trail.start) is Passed and trail.start not in seen:
                    seen.add(trail.start)
                    for call in self._suppliers.get(trail.start, ()):
                        step = FlowStep("argument", trail.spots[0].name, call.file, call.line)
                        pending.append((call, (step, *steps) if call.line else steps))

    def _source(self, trail: Trail) -> str:
        """The kind of source at which a trail starts, if it does. A route's parameters are request data."""
        if isinstance(trail.start, str):
            return trail.start
        return _REQUEST if trail.start.receiver in self._handlers else ""

    def _flow(self, source: str, sink: Arrival, steps: tuple[FlowStep, ...]) -> DataFlow:
        severity = Severity.LOW
        if source == _REQUEST:
            severity = Severity.HIGH if sink.target in ("sql", "shell") else Severity.MEDIUM
        around = self._graph.store.symbols(
            file=[symbol_key(sink.file)], parent=[symbol_key(sink.owner)]
        ).values()
        inline = [s for s in around if "inline" in s.traits and s.start_line <= sink.line <= s.end_line]
        symbol = inline[0] if inline else self._graph.store[symbol_key(sink.owner)]
        confidence = Confidence.POSSIBLE if sink.tentative else Confidence.EXACT
        return DataFlow(severity, source, str(sink.target), symbol, sink.file, sink.line, steps, confidence)

    def _step(self, spot: Spot, arrival: Arrival) -> FlowStep:
        """Equal reads share a term, so the site is the last one in its function that precedes the use."""
        if spot.file not in self._sites:
            self._sites[spot.file] = defaultdict(list)
            uses = self._graph.index.facts(spot.file)[1]
            for site in (*uses.sites, *uses.texts):
                self._sites[spot.file][site.term].append(site)
        every = self._sites[spot.file][spot.term]
        lines = [site.line for site in every if site.owner == spot.owner] or [site.line for site in every]
        earlier = [line for line in lines if spot.file == arrival.file and line <= arrival.line]
        if not lines:
            owner = self._graph.store.get(symbol_key(f"{spot.file}::{spot.owner}")) if spot.owner else None
            lines = [owner.line if owner else arrival.line if spot.file == arrival.file else 1]
        return FlowStep(spot.kind, spot.name, spot.file, max(earlier, default=lines[0]))

    def _sink_lines(self) -> dict[str, set[int]]:
        store, frameworks = self._graph.store, self._graph.index.frameworks
        names = {*self._policy.sinks, *(name for each in frameworks for name in each.sinks)}
        tentative = {
            name.rpartition(".")[2] for each in frameworks for name in each.tentative & each.sinks.keys()
        }
        links = store.links(
            target=[*map(external_key, names), *map(symbol_key, self._policy.sinks)], kind=CALLS
        )
        sites = [(store.paths[link.file], link.line) for link in links]
        sites += [(site.file, site.line) for site in store.unresolved(name=tentative, kind=CALLS)]
        lines = defaultdict(set)
        for path, line in sites:
            if path in self._files:
                lines[path].add(line)
        return lines

    def _supply(self, wanted: Collection[Passed]) -> list[Arrival]:
        """What callers pass for these parameters, directly or through a method that theirs overrides."""
        self._suppliers |= {passed: [] for passed in wanted}
        wanted = [passed for passed in wanted if passed.receiver not in self._handlers]
        bases = self._graph.findings.overridden({passed.receiver for passed in wanted})
        stands_for = defaultdict(list)
        for passed in wanted:
            for receiver in (passed.receiver, *bases.get(passed.receiver, ())):
                stands_for[Passed(receiver, passed.position)].append(passed)
        users = self._graph.findings.users({passed.receiver for passed in stands_for})
        arrivals = self._ask(
            "at_parameters",
            {
                path: (self._policy, [p for p in stands_for if p.receiver in users[path]])
                for path in self._files & users.keys()
            },
        )
        for arrival in arrivals:
            assert type(arrival.target) is Passed
            for passed in stands_for[arrival.target]:
                self._suppliers[passed].append(arrival)
        return arrivals

    def _ask(self, method: str, arguments: dict[str, tuple[object, ...]]) -> list[Arrival]:
        return [
            arrival
            for _, found in sorted(_whole(self._resolvers.ask(method, arguments)))
            for arrival in found
        ]


def _whole(answers: Iterable[tuple[str, object]]) -> Iterator[tuple[str, list[Arrival]]]:
    """A file that cannot be searched would leave a silent gap."""
    for path, answer in answers:
        if not isinstance(answer, list):
            raise WorkerError(f"On {path}, the resolver {getattr(answer, 'cause', '')}. Exclude that file.")
        yield path, answer
