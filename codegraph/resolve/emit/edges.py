"""Edges as rows. This is where a declaration in a stub becomes an external name."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from operator import itemgetter

from codegraph.ids import Key, external_key, is_stub, symbol_id, symbol_key
from codegraph.plugin import terms
from codegraph.plugin.facts import IMPLICIT
from codegraph.resolve.engine import values as v
from codegraph.resolve.engine.program import Program
from codegraph.resolve.engine.records import LIMIT_REACHED, EdgeRow, Resolution
from codegraph.resolve.engine.unit import Decl
from codegraph.resolve.engine.values import Frozen, Referent
from codegraph.resolve.infer import modules, signatures

_target, _receiver, _place = itemgetter(1), itemgetter(7), itemgetter(3, 4)
_external_key = functools.lru_cache(maxsize=2**14)(external_key)


class EdgeHead(Frozen, frozen=True):
    """An edge without its site."""

    target: Key
    kind: str
    possible: int
    reason: str
    receiver: Key
    implied: int


def links(
    program: Program, kind: str, to: Referent, reason: str = "", implied: bool = False
) -> list[EdgeHead]:
    """The link to a definition, or one to each file of a module."""
    receiver = _identify(program, to.receiver) if to.receiver and to.receiver.term.symbol else 0
    possible, kind, reason = int(to.possible), str(kind), str(reason)
    if isinstance(to.target, v.ModuleValue):
        return [EdgeHead(file, kind, possible, reason, receiver, 0) for file in _files(program, to.target)]
    return [EdgeHead(_identify(program, to.target), kind, possible, reason, receiver, int(implied))]


def key(decl: Decl[terms.Declaration]) -> Key:
    """The key of a definition of ours."""
    return decl.unit.keys[decl.term.symbol]


def _identify(program: Program, target: Decl[terms.Declaration] | v.External) -> Key:
    if isinstance(target, Decl) and not target.unit.stub:
        return target.unit.keys[target.term.symbol]
    name = signatures.external_name(target) if isinstance(target, Decl) else target.name
    program.externals[number := _external_key(name)] = name
    return number


def _files(program: Program, module: v.ModuleValue) -> list[Key]:
    outside = modules.stub_name(program, module)
    if outside is not None:
        return [_identify(program, v.External(outside))]
    return [symbol_key(path) for path in modules.files(program, module) if not is_stub(path)]


class EdgeWriter:
    """Collects one file's `Resolution`, with each edge once."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._edges: dict[EdgeRow, None] = {}
        self._limited: set[int] = set()
        self.resolution = Resolution()

    def write(self, source: Key, line: int, column: int, links: Iterable[EdgeHead]) -> None:
        """Add the edges of one site."""
        for to in links:
            row = source, to.target, to.kind, line, column, to.possible, to.reason, to.receiver, to.implied
            self._edges[row] = None

    def note_limit(self, line: int) -> None:
        """Say that a limit may have cost a line some of its edges."""
        self._limited.add(line)

    def finish(self) -> Resolution:
        """The resolution, with the names of its externals and all that was read."""
        resolution, names = self.resolution, self._program.externals
        edges = resolution.edges = list(self._edges)
        cited = {*map(_target, edges), *map(_receiver, edges)}
        resolution.externals = {key: names[key] for key in sorted(cited) if key in names}
        listed = set(map(_place, resolution.unresolved))
        for site in resolution.open_sites:
            if site.steps and site.steps[-1] not in (v.CALL, v.ELEMENT):
                # Of the implicit sites in a function, one is listed for all.
                site.is_listed = site.kind == IMPLICIT or (site.line, site.column) in listed
        if self._limited:
            lines = ", ".join(map(str, sorted(self._limited)))
            resolution.problems.append(f"{LIMIT_REACHED} at line {lines}; some targets may be missing")
        resolution.reads = self._program.memo.take_reads()
        return resolution


def merge_parts(resolution: Resolution, parts: Mapping[v.TypeDecl, v.TypeDecl]) -> None:
    """Give all that a file's parts of partial types own to the symbols that stand for those types."""
    keys = {key(part): key(whole) for part, whole in parts.items()}
    ids = {key(part): symbol_id(whole.unit.path, whole.term.symbol) for part, whole in parts.items()}
    resolution.merged = list(keys.items())
    resolution.edges = [(keys.get(row[0], row[0]), *row[1:]) for row in resolution.edges]
    resolution.unresolved = [(keys.get(row[0], row[0]), *row[1:]) for row in resolution.unresolved]
    for site in resolution.open_sites:
        site.source = keys.get(site.source, site.source)
    for finding in resolution.findings:
        finding.owner = ids.get(symbol_key(finding.owner), finding.owner)
