"""Ways by which request data or the environment may reach SQL, a shell, a file path or a URL.

The search starts at each dangerous argument and works back through callers. It is evidence, not proof.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Literal

import attrs
import msgspec

from codegraph.analysis import arguments
from codegraph.analysis.architecture import production_files
from codegraph.analysis.kinds import CALLS
from codegraph.analysis.lookup import find
from codegraph.analysis.parameters import About
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed
from codegraph.errors import (
    AmbiguousSymbol,
    CodegraphError,
    InvalidArgument,
    InvalidSettings,
    SymbolNotFound,
    WorkerError,
)
from codegraph.frameworks.taint_paths import Arrival, Policy, Spot, Trail
from codegraph.ids import external_key, symbol_key
from codegraph.limits import MAX_TAINT_CALLS
from codegraph.model import Confidence, Symbol
from codegraph.plugin.facts import Site
from codegraph.plugin.findings import Passed
from codegraph.plugin.framework import Sink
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


class Severity(StrEnum):
    """Request data in SQL or a shell is high, and in a path or URL medium. The environment is low."""

    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


@attrs.frozen
class FlowStep(Displayed):
    """Data is read (`source`), goes through a `text`, `call`, `return` or `argument`, or enters a `sink`."""

    kind: str
    name: str
    file: str
    line: int


@attrs.frozen
class DataFlow(Displayed):
    """Data from a `request` or the `environment` may reach the `sink`: `sql`, `shell`, `path` or `url`.

    It is cited at the sink, inside `symbol`. It is only `possible` if the sink's receiver is of unknown type.
    """

    severity: Severity
    source: str
    sink: str
    symbol: Symbol
    file: str
    line: int
    steps: tuple[FlowStep, ...]
    confidence: Confidence = Confidence.EXACT


@attrs.frozen
class FlowSink(Displayed):
    """A function in which `flows` flows end, cited at the first of its dangerous calls."""

    symbol: Symbol
    file: str
    line: int
    sink: str
    flows: int


class DataFlows(Results[DataFlow]):
    """Flows, with those of one severity that end in one function together."""

    row_type = DataFlow

    @property
    def sinks(self) -> Results[FlowSink]:
        """Where they end, the most common first. One check there may settle them all."""
        groups: dict[tuple[Symbol, str], list[DataFlow]] = {}
        for flow in self:
            groups.setdefault((flow.symbol, flow.sink), []).append(flow)
        found = [
            FlowSink(symbol, own[0].file, own[0].line, sink, len(own))
            for (symbol, sink), own in groups.items()
        ]
        return Results(sorted(found, key=lambda each: -each.flows))


_SOURCE = About("A further function that gives untrusted data.", name="source")
_SINK = About("A further one, as FUNCTION=sql, shell, path or url.", name="sink")
_SANITISER = About("A further function whose result is safe.", name="sanitiser")


@question(Topic.APPLICATION, "", "--severity high", "--sink run_raw=sql --sanitiser escape_name")
def flows(
    graph: Snapshot,
    *,
    severity: Annotated[Iterable[str], About("Only these.", choices=list(Severity))] | None = None,
    sources: Annotated[Iterable[str] | Mapping[str, str], _SOURCE] = (),
    sinks: Annotated[Iterable[str] | Mapping[str, str | Mapping[str, Any]], _SINK] | None = None,
    sanitisers: Annotated[Iterable[str], _SANITISER] = (),
    tests: Annotated[bool, About("Search test code too.")] = False,
) -> DataFlows:
    """Ways by which request data or the environment may reach SQL, a shell, a path or a URL.

    There is one for each source and sink, the shortest, and the most severe come first. The arguments add to
    the `flows` table of the settings, and to what frameworks know. Each name is a symbol's or an external's.
    """
    sinks = sinks if isinstance(sinks, Mapping) else dict(map(_named_sink, sinks or ()))
    ours = _policy(graph, {"sources": sources, "sinks": sinks, "sanitisers": sanitisers}, InvalidArgument)
    try:
        kept = _policy(graph, graph.index.settings.get("flows", {}), InvalidSettings)
    except (SymbolNotFound, AmbiguousSymbol) as error:
        raise InvalidSettings(f"flows: {error}") from error
    policy = Policy(
        {**kept.sources, **ours.sources}, {**kept.sinks, **ours.sinks}, kept.sanitisers | ours.sanitisers
    )
    found = DataFlows(
        flow for flow in _found(graph, policy, tests) if not severity or flow.severity in severity
    )
    return found.remarking(
        "A flow is evidence, not proof: conditions and checks on the way are not followed."
    )


def _named_sink(text: str) -> tuple[str, str]:
    name, _, kind = text.rpartition("=")
    if not name:
        raise InvalidArgument(f"sink must be FUNCTION=KIND, such as run_raw=sql, not {text!r}.")
    return name, kind


def _policy(graph: Snapshot, table: object, error: type[CodegraphError]) -> Policy:
    def full(name: str) -> str:
        return name if graph.store.external_names_in(name) else find(graph, name, "flows").id

    settings = arguments.table("flows", table, FlowSettings, error)
    sources = (
        settings.sources if isinstance(settings.sources, dict) else dict.fromkeys(settings.sources, "request")
    )
    return Policy(
        {full(name): kind for name, kind in sources.items()},
        {
            full(name): (
                Sink(sink) if isinstance(sink, str) else Sink(sink.kind, sink.position, sink.keyword),
            )
            for name, sink in settings.sinks.items()
        },
        frozenset(map(full, settings.sanitisers)),
    )


def _found(graph: Snapshot, policy: Policy, tests: bool) -> Results[DataFlow]:
    files = (
        set(graph.store.paths.values())
        if tests
        else {graph.store.paths[key] for key in production_files(graph)}
    )
    with graph.index.resolvers() as resolvers:
        search = _FlowSearch(graph, resolvers, policy, files)
        found = {flow for sink in search.sinks for flow in search.flows_into(sink)}
    order = list(Severity)
    return Results(
        sorted(found, key=lambda f: (order.index(f.severity), f.file, f.line, repr(f.steps), f.sink))
    )


class _FlowSearch:
    """Asks about the sinks, then round by round about the parameters at which trails start."""

    def __init__(self, graph: Snapshot, resolvers: Resolvers, policy: Policy, files: set[str]) -> None:
        self._graph, self._resolvers, self._policy, self._files = graph, resolvers, policy, files
        self._sites: dict[str, dict[int, list[Site]]] = {}
        self._handlers = {name for route in graph.route_rows for name in route.receivers}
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
