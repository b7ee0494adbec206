"""The resolver's entry points: one file's sites, then the flows that reach them."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from codegraph.model import Reason
from codegraph.plugin import terms
from codegraph.plugin.facts import Uses
from codegraph.plugin.findings import Passed
from codegraph.plugin.framework import Framework
from codegraph.resolve import handing, hierarchy, linking
from codegraph.resolve.edges import EdgeWriter
from codegraph.resolve.frame import Frame
from codegraph.resolve.observing import Observer
from codegraph.resolve.reasons import derivation
from codegraph.resolve.records import OpenSite, Repository, Resolution
from codegraph.resolve.sites import SiteResolver
from codegraph.resolve.tainting import Tainter
from codegraph.resolve.tracing import Node, Tracer
from codegraph.resolve.trails import Arrival, Policy
from codegraph.resolve.verdicts import Verdict
from codegraph.resolve.world import World


class Resolver:
    """Resolves files of one unchanging repository. It is not for use from several threads at once.

    Long chains recurse deeply: it belongs in a worker, with `RESOLVER_STACK_FRAMES` of stack.
    """

    def __init__(self, repository: Repository, frameworks: Sequence[Framework] = ()) -> None:
        self._world = World(repository, frameworks)

    def resolve(self, path: str, uses: Uses) -> Resolution:
        """The edges of a file, with what it passes into slots and the sites that wait for flows."""
        world = self._start()
        writer = EdgeWriter(world)
        frame = Frame(world, world.unit(path))
        observer = Observer(frame, uses, writer.resolution)
        sites = SiteResolver(frame, writer, observer)
        for site in uses.sites:
            try:
                sites.resolve(site)
            except RecursionError:
                world.abandon()
                sites.record(site, Verdict(unresolved=Reason.UNKNOWN_TYPE.value))
        try:
            for place, value in uses.stores:
                sites.store(place, value)
            for decl in map(frame.unit.decl, uses.types):
                if type(decl.term) is terms.Extension:
                    hierarchy.adopt(world, decl, writer)
                else:
                    hierarchy.relate(world, decl, writer)
                    sites.flows += hierarchy.subclass_flows(world, decl)
        except RecursionError:
            world.abandon()
        writer.resolution.flows = list(dict.fromkeys(sites.flows))
        resolution = writer.finish()
        observer.finish()
        return resolution

    def passes(self, path: str, uses: Uses, receivers: Collection[str]) -> Resolution:
        """What a file hands to these functions and fields, as `Pass` findings."""
        findings = list(handing.passes(self._tracer(path), self._world.unit(path), uses, receivers))
        return Resolution(findings=findings, reads=self._world.take_reads())

    def at_sinks(self, path: str, uses: Uses, policy: Policy, lines: Collection[int]) -> list[Arrival]:
        """The trails into the dangerous arguments of the calls on some lines."""
        return list(Tainter(self._tracer(path), self._world.unit(path), policy).at_sinks(uses, lines))

    def at_parameters(
        self, path: str, uses: Uses, policy: Policy, wanted: Collection[Passed]
    ) -> list[Arrival]:
        """The trails into what a file passes for these parameters."""
        return list(Tainter(self._tracer(path), self._world.unit(path), policy).at_parameters(uses, wanted))

    def why(self, path: str, uses: Uses, line: int) -> list[tuple[int, str, str, list[str]]]:
        """The column, kind and name of each site on a line, with the derivation of its term."""
        tracer, unit = self._tracer(path), self._world.unit(path)
        return [
            (site.column, site.kind, site.name, list(derivation(tracer, Node(unit.decl(site.term)))))
            for site in sorted(uses.sites, key=lambda site: site.column)
            if site.line == line
        ]

    def _start(self) -> World:
        """The world, with nothing noted as read."""
        self._world.take_reads()
        return self._world

    def _tracer(self, path: str) -> Tracer:
        return Tracer(Frame(self._start(), self._world.unit(path)))

    def link(self, path: str, open_sites: Sequence[OpenSite], flows: linking.Flows) -> Resolution:
        """The possible edges of a file's open sites. Pass the same `flows` for every file."""
        world = self._start()
        writer = EdgeWriter(world)
        try:
            linking.link(world, world.repository.language(path), open_sites, flows, writer)
        except RecursionError:
            world.abandon()
        return writer.finish()
