"""The resolver's entry points: one file's sites, then the flows that reach them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from codegraph.ids import Key
from codegraph.model import Reason
from codegraph.plugin import terms
from codegraph.plugin.facts import Uses
from codegraph.resolve.checking import Checker, Misfit, OutsideArgument, ResultShape
from codegraph.resolve.derivation import derivation
from codegraph.resolve.emit import handover, linking, overrides
from codegraph.resolve.emit.edges import EdgeWriter, merge_parts
from codegraph.resolve.emit.sites import SiteResolver
from codegraph.resolve.emit.verdicts import Verdict
from codegraph.resolve.engine.frame import Frame
from codegraph.resolve.engine.listener import Listener
from codegraph.resolve.engine.program import FlowSource, Program
from codegraph.resolve.engine.records import FactSource, OpenSite, Resolution
from codegraph.resolve.engine.values import TypeDecl
from codegraph.resolve.infer import barrels, partials

_TOO_DEEP = "a chain of definitions is too long to follow; some overrides or possible edges may be missing"


class Resolver:
    """Resolves files of one unchanging repository. It is not for use from several threads at once.

    Long chains recurse deeply: it belongs in a worker, with `RESOLVER_STACK_FRAMES` of stack.
    """

    def __init__(self, repository: FactSource, listener: Listener) -> None:
        self._program = Program(repository, listener)

    def resolve(self, path: str, uses: Uses) -> Resolution:
        """The edges of a file, with what it passes into slots and the sites that wait for flows."""
        program = self._start()
        writer = EdgeWriter(program)
        frame = Frame(program, program.unit(path))
        listener = program.listener.open_file(frame, uses, writer.resolution)
        sites = SiteResolver(frame, writer, listener)
        parts: dict[TypeDecl, TypeDecl] = {}
        for site in uses.sites:
            try:
                sites.resolve(site)
            except RecursionError:
                program.memo.abandon()
                sites.record(site, Verdict(unresolved=Reason.LIMIT.value))
        with self._within_stack(writer):
            handover.write(frame, uses.sites, writer)
            for place, value in uses.stores:
                sites.store(place, value)
        with self._within_stack(writer):
            for decl in map(frame.unit.decl, uses.types):
                if type(decl.term) is terms.Extension:
                    overrides.adopt(program, decl, writer)
                elif (whole := partials.primary(program, decl)) is not decl:
                    parts[decl] = whole
                else:
                    overrides.relate(program, decl, writer)
                    sites.flows += overrides.subclass_flows(program, decl)
        writer.resolution.flows = [*dict.fromkeys(sites.flows), *barrels.rows(program, frame.unit)]
        resolution = writer.finish()
        listener.finish()
        resolution.reads = list({*resolution.reads, *program.memo.take_reads()})
        if parts:
            merge_parts(resolution, parts)
        return resolution

    @contextmanager
    def _within_stack(self, writer: EdgeWriter) -> Iterator[None]:
        try:
            yield
        except RecursionError:
            self._program.memo.abandon()
            writer.resolution.problems.append(_TOO_DEEP)

    def why(self, path: str, uses: Uses, line: int) -> list[tuple[int, str, str, list[str]]]:
        """The column, kind and name of each site on a line, with the derivation of its term."""
        program, unit = self._start(), self._program.unit(path)
        return [
            (site.column, site.kind, site.name, list(derivation(program, unit.decl(site.term))))
            for site in sorted(uses.sites, key=lambda site: site.column)
            if site.line == line
        ]

    def misfits(self, path: str, uses: Uses) -> list[Misfit]:
        """What a type checker would refuse in a file."""
        return list(self._checker(path, uses).misfits())

    def shapes(self, path: str, uses: Uses) -> list[tuple[Key, ResultShape]]:
        """What each function of a file gives."""
        return list(self._checker(path, uses).shapes())

    def outside_arguments(self, path: str, uses: Uses) -> list[OutsideArgument]:
        """What a file passes on from outside the repository, where a basic type is wanted."""
        return list(self._checker(path, uses).outside_arguments())

    def _checker(self, path: str, uses: Uses) -> Checker:
        return Checker(Frame(self._start(), self._program.unit(path)), uses)

    def read_groups(self, reads: Sequence[int]) -> dict[int, bytes]:
        """The groups of reads that some of these stand for."""
        return self._program.memo.groups_in(reads)

    def _start(self) -> Program:
        """The program, with no reads left from an earlier task."""
        self._program.memo.take_reads()
        return self._program

    def link(self, path: str, open_sites: Sequence[OpenSite], flows: FlowSource) -> Resolution:
        """The possible edges of a file's open sites. Pass the same `flows` for every file."""
        program = self._start()
        writer = EdgeWriter(program)
        with self._within_stack(writer):
            linking.link(program, program.language(path), open_sites, flows, writer)
        return writer.finish()
