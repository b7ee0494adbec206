"""Writing one file's rows. This is where a declaration in a stub becomes an external name."""

from __future__ import annotations

from codegraph.plugin import terms
from codegraph.resolve import modules, signatures
from codegraph.resolve import values as v
from codegraph.resolve.records import EdgeRow, Key, Resolution, external_key, is_stub, symbol_id, symbol_key
from codegraph.resolve.values import Referent
from codegraph.resolve.world import Decl, World

Definition = Decl[terms.Declaration] | v.External | v.Module


class EdgeWriter:
    """Collects a `Resolution`, with each edge once."""

    def __init__(self, world: World, keys: dict[object, tuple[Key, str | None]]) -> None:
        self._world = world
        self._keys = keys
        self._edges: dict[EdgeRow, None] = {}
        self.resolution = Resolution()

    def key(self, target: Definition) -> Key:
        """The key of a definition. An external one gets its name recorded."""
        known = self._keys.get(target)
        if known is None:
            known = self._keys[target] = _identify(target)
        key, name = known
        if name is not None:
            self.resolution.externals[key] = name
        return key

    def edge(
        self,
        source: Key,
        kind: str,
        line: int,
        column: int,
        to: Referent,
        reason: str = "",
        implied: bool = False,
    ) -> None:
        """Write an edge to a definition, or to each file of a module."""
        receiver = self.key(to.receiver) if to.receiver is not None and to.receiver.term.symbol else None
        for target in self._module_keys(to.target) if type(to.target) is v.Module else (self.key(to.target),):
            self._edges[
                source, target, str(kind), line, column, to.possible, str(reason), receiver, implied
            ] = None

    def finish(self, reads: set[int]) -> Resolution:
        self.resolution.edges = list(self._edges)
        self.resolution.reads = sorted(reads)
        return self.resolution

    def _module_keys(self, module: v.Module) -> list[Key]:
        outside = modules.stub_name(self._world, module)
        if outside is not None:
            return [self.key(v.External(outside))]
        return [symbol_key(path) for path in modules.files(self._world, module) if not is_stub(path)]


def _identify(target: Definition) -> tuple[Key, str | None]:
    if isinstance(target, Decl) and not target.unit.stub:
        return symbol_key(symbol_id(target.unit.path, target.term.symbol)), None
    assert not isinstance(target, v.Module)
    name = signatures.external_name(target) if isinstance(target, Decl) else target.name
    return external_key(name), name
