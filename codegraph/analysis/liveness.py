"""Which symbols are in use, spreading from some roots along every kind of edge but imports."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from codegraph.analysis.dispatch import closure
from codegraph.analysis.entries import is_called_from_outside
from codegraph.analysis.kinds import CALLS, VALUES
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, Symbol, SymbolKind, Trait


class Liveness:
    """Marks what is used. An override is used once both its type and a method that it overrides are."""

    def __init__(self, graph: Snapshot, symbols: Mapping[Key, Symbol]) -> None:
        self.reached: set[Key] = set()
        self._uses: dict[Key, list[Key]] = defaultdict(list)
        self._uses_with: dict[Key, list[tuple[Key, Key]]] = defaultdict(list)
        self._named: set[Key] = set()
        self._extending_outside = graph.extending_outside(symbols)
        computed = set()
        for source, target, kind, _ in graph.store.uses():
            if kind != EdgeKind.IMPORTS and target in symbols:
                self._uses[source].append(target)
                self._named.update([target] if source != target else [])
            if kind in CALLS:
                computed.add(source)
        self.test_code = self._uses.keys() - symbols.keys()
        for key, symbol in symbols.items():
            if symbol.parent:
                self._join_to_parent(graph, key, symbol, runs=symbol.kind in VALUES and key in computed)
        self._join_enums(graph, {key for key, symbol in symbols.items() if symbol.kind is SymbolKind.ENUM})

    def _join_enums(self, graph: Snapshot, enums: set[Key]) -> None:
        """Code that takes an enum whole, to loop over it or to parse a value, may get any of its members."""
        members = defaultdict(list)
        for key in graph.store.symbols(parent=enums, kind=VALUES) if enums else ():
            members[graph.store.parent(key)].append(key)
        owners = {key: enum for enum, keys in members.items() for key in keys}
        uses: Counter[tuple[Key, int, Key | None]] = Counter()
        for link in graph.store.links(target=[*enums, *owners]) if owners else ():
            if link.kind != EdgeKind.IMPORTS and link.source not in owners:
                # In `Colour.RED`, the member's edge cancels that of the enum.
                enum = owners.get(link.target, link.target)
                uses[link.source, link.line, enum] += 1 if enum == link.target else -1
        for (source, _, enum), whole in uses.items():
            if whole > 0:
                self._uses[source] += members[enum]

    def _join_to_parent(self, graph: Snapshot, key: Key, symbol: Symbol, runs: bool) -> None:
        parent = symbol_key(symbol.parent or "")
        if runs:
            # An initialiser that makes a call runs whether or not its variable is read.
            self._uses[parent] += self._uses[key]
        self._uses[key].append(parent)
        is_hook = key in self._extending_outside or is_called_from_outside(graph, key, symbol)
        if is_hook or Trait.CONSTRUCTOR in symbol.traits:
            self._uses[parent].append(key)
        for base in self._replaced(graph, key, symbol, parent):
            self._uses_with[base].append((parent, key))
            self._uses_with[parent].append((base, key))

    def _replaced(self, graph: Snapshot, key: Key, symbol: Symbol, parent: Key) -> Iterable[Key]:
        """The members of base types whose uses may land on this one. A field replaces with no edge."""
        if symbol.kind not in VALUES or parent not in graph.dispatch.bases:
            return graph.dispatch.overridden.get(key, ())
        bases = graph.store.load(closure(graph.dispatch.bases[parent], graph.dispatch.bases)).values()
        return [symbol_key(f"{base.id}.{symbol.name}") for base in bases]

    def uses(self, key: Key) -> Iterable[Key]:
        """What a symbol keeps in use: what it names, and its parent."""
        return self._uses.get(key, ())

    def is_named(self, key: Key) -> bool:
        """Whether any other symbol uses this one."""
        return key in self._named

    def spread(self, roots: Iterable[Key]) -> set[Key]:
        """Mark these and all that they use, and return what was not marked before."""
        pending, new = list(roots), set()
        while pending:
            if (key := pending.pop()) not in self.reached:
                self.reached.add(key)
                new.add(key)
                pending += self._uses.get(key, ())
                pending += (used for other, used in self._uses_with.get(key, ()) if other in self.reached)
        return new
