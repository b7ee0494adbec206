"""Which overrides a use can reach at run time. The store holds only the declared target.

An override counts if it belongs to, or is inherited or promoted into, a subtype of the receiver's type.
Nothing here asks whether that subtype is ever instantiated.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from codegraph.analysis.kinds import INHERITANCE, SUBTYPING
from codegraph.ids import Key
from codegraph.limits import NEAR_ANCESTORS
from codegraph.model import EdgeKind, Reason, SymbolKind, Trait
from codegraph.store.memory import lasting
from codegraph.store.reads import GraphReader, Link


class Dispatch:
    """Expands links to the overrides of their targets."""

    def __init__(self, store: GraphReader) -> None:
        self._store, self.memory = store, store.memory
        self._owners: dict[Key, set[Key]] = {}
        self._targets: dict[tuple[Key, Key], list[Key]] = {}
        self._grouped: dict[Key, dict[Key, list[Key]]] = defaultdict(dict)

    def from_links(self, links: Iterable[Link]) -> Iterator[Link]:
        """A possible link for each override that one of these links can reach."""
        for link in links:
            for override in self.targets(link.target, link.receiver):
                yield _redirected(link, override)

    def into(self, methods: Collection[Key], kinds: Collection[str] | None) -> Iterator[Link]:
        """A possible link for each use of a base method that can reach one of these methods."""
        bases = {base for method in methods for base in self.overridden.get(method, ())}
        for link in self._store.links(target=bases, kind=kinds) if bases else ():
            for override in self.targets(link.target, link.receiver):
                if override in methods:
                    yield _redirected(link, override)

    def targets(self, method: Key, receiver: Key | None) -> Sequence[Key]:
        """The overrides that may run instead of `method`, when it is used on a `receiver`."""
        return () if not receiver or method not in self.overrides else self._reachable(method, receiver)

    @lasting
    def overrides_of_outside(self) -> set[Key]:
        """The methods that override one of a type outside the repository."""
        outside = self._store.externals(self.overrides)
        return {method for base in outside for method in self.overrides[base]}

    @lasting
    def overrides(self) -> Mapping[Key, list[Key]]:
        """The methods that override each method, directly or not."""
        direct = self._related({EdgeKind.OVERRIDES}, down=True)
        return _Transitive(direct) if isinstance(self.overridden, _Transitive) else direct

    @lasting
    def overridden(self) -> Mapping[Key, list[Key]]:
        """The methods that each method overrides, directly or not."""
        direct = self._related({EdgeKind.OVERRIDES}, down=False)
        # The store has an edge to each, except along a very long line of overrides.
        return _Transitive(direct) if max(map(len, direct.values()), default=0) >= NEAR_ANCESTORS else direct

    @lasting
    def subtypes(self) -> Mapping[Key, list[Key]]:
        """The types that extend or implement each type directly."""
        return self._related(SUBTYPING, down=True)

    @lasting
    def bases(self) -> Mapping[Key, list[Key]]:
        """The types from which each type takes members directly."""
        return self._related(INHERITANCE, down=False)

    @lasting
    def _hierarchy(self) -> list[tuple[Key, Key, str]]:
        return self._store.hierarchy()

    def _related(self, kinds: Collection[str], *, down: bool) -> dict[Key, list[Key]]:
        related = defaultdict(list)
        for source, target, kind in self._hierarchy:
            if kind in kinds:
                related[target if down else source].append(source if down else target)
        return dict(related)

    def _reachable(self, method: Key, receiver: Key) -> list[Key]:
        if (method, receiver) not in self._targets:
            by_owner = self._by_owner(method)
            owners = set(by_owner)
            if not self._declares(receiver, method):
                owners &= self._possible_owners(receiver)
            self._targets[method, receiver] = [key for owner in owners for key in by_owner[owner]]
        return self._targets[method, receiver]

    def _declares(self, receiver: Key, method: Key) -> bool:
        """If so, every override qualifies, even where the subtyping runs through outside types."""
        owner, member = self._store.get(receiver), self._store[method]
        declaring = member.id.rpartition(".")[0] if member.kind == SymbolKind.EXTERNAL else member.parent
        return owner is not None and owner.id == declaring

    def _possible_owners(self, receiver: Key) -> set[Key]:
        if receiver not in self._owners:
            self._owners[receiver] = closure(closure([receiver], self.subtypes), self.bases)
        return self._owners[receiver]

    def _by_owner(self, method: Key) -> Mapping[Key, list[Key]]:
        """The overrides that have a body to run."""
        if method not in self._grouped:
            for key, override in self._store.load(self.overrides[method]).items():
                if Trait.ABSTRACT not in override.traits:
                    self._grouped[method].setdefault(self._store.parent(key) or 0, []).append(key)
        return self._grouped[method]


class _Transitive(Mapping[Key, list[Key]]):
    """The transitive closure of a relation, worked out for the keys that are asked for."""

    def __init__(self, direct: Mapping[Key, list[Key]]) -> None:
        self._direct = direct

    def __getitem__(self, key: Key) -> list[Key]:
        return sorted(closure(self._direct[key], self._direct))

    def __contains__(self, key: object) -> bool:
        return key in self._direct

    def __iter__(self) -> Iterator[Key]:
        return iter(self._direct)

    def __len__(self) -> int:
        return len(self._direct)


def closure(starts: Iterable[Key], neighbours: Mapping[Key, Iterable[Key]]) -> set[Key]:
    """The starts, and all that `neighbours` leads to from them."""
    reached = set(starts)
    pending = list(reached)
    while pending:
        for key in neighbours.get(pending.pop(), ()):
            if key not in reached:
                reached.add(key)
                pending.append(key)
    return reached


def _redirected(link: Link, override: Key) -> Link:
    return Link(link.file, link.line, link.column, link.source, override, link.kind, True, Reason.DISPATCH)
