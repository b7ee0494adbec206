"""Edges as rows. This is where a declaration in a stub becomes an external name."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import NamedTuple

from codegraph.plugin import terms
from codegraph.resolve import modules, signatures
from codegraph.resolve import values as v
from codegraph.resolve.records import EdgeRow, Key, Resolution, external_key, is_stub, symbol_id, symbol_key
from codegraph.resolve.values import Referent
from codegraph.resolve.world import Decl, World


class Link(NamedTuple):
    """An edge without its site. `names` spells out the keys in it that are external."""

    target: Key
    kind: str
    possible: int
    reason: str
    receiver: Key
    implied: int
    names: tuple[tuple[Key, str], ...]


def links(world: World, kind: str, to: Referent, reason: str = "", implied: bool = False) -> list[Link]:
    """The link to a definition, or one to each file of a module."""
    receiver, receiver_names = identify(to.receiver) if to.receiver and to.receiver.term.symbol else (0, ())
    return [
        Link(target, str(kind), int(to.possible), str(reason), receiver, int(implied), names + receiver_names)
        for target, names in (
            _files(world, to.target) if isinstance(to.target, v.Module) else [identify(to.target)]
        )
    ]


def identify(target: Decl[terms.Declaration] | v.External) -> tuple[Key, tuple[tuple[Key, str], ...]]:
    """The key of a definition, and its name if it is external."""
    if isinstance(target, Decl) and not target.unit.stub:
        return key(target), ()
    return _external(signatures.external_name(target) if isinstance(target, Decl) else target.name)


@functools.lru_cache(maxsize=2**14)
def _external(name: str) -> tuple[Key, tuple[tuple[Key, str], ...]]:
    number = external_key(name)
    return number, ((number, name),)


def key(decl: Decl[terms.Declaration]) -> Key:
    """The key of a definition of ours."""
    decl.key = decl.key or symbol_key(symbol_id(decl.unit.path, decl.term.symbol))
    return decl.key


def _files(world: World, module: v.Module) -> list[tuple[Key, tuple[tuple[Key, str], ...]]]:
    outside = modules.stub_name(world, module)
    if outside is not None:
        return [identify(v.External(outside))]
    return [(symbol_key(path), ()) for path in modules.files(world, module) if not is_stub(path)]


class EdgeWriter:
    """Collects one file's `Resolution`, with each edge once."""

    def __init__(self) -> None:
        self._edges: dict[EdgeRow, None] = {}
        self.resolution = Resolution()

    def write(self, source: Key, line: int, column: int, links: Iterable[Link]) -> None:
        """Add the edges of one site."""
        for target, kind, possible, reason, receiver, implied, names in links:
            self._edges[source, target, kind, line, column, possible, reason, receiver, implied] = None
            if names:
                self.resolution.externals.update(names)

    def finish(self, reads: set[int]) -> Resolution:
        self.resolution.edges = list(self._edges)
        self.resolution.reads = sorted(reads)
        return self.resolution
