"""The production symbols that no entry point reaches. An import alone is not a use.

A symbol is only `possible` if anything that the graph cannot see might use it, or might use a symbol
that reaches it. Reflection by computed names is beyond the graph, so even `likely` is not proof.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated

import attrs
import msgspec

from codegraph.analysis import arguments
from codegraph.analysis.architecture import production_files
from codegraph.analysis.definitions import is_public, manifest_entries, published
from codegraph.analysis.dispatch import closure
from codegraph.analysis.entries import is_called_from_outside, programs
from codegraph.analysis.kinds import CALLABLES, CALLS, TYPES, VALUES
from codegraph.analysis.lookup import find_all, in_source_order
from codegraph.analysis.parameters import About, Role
from codegraph.analysis.question import Topic, question
from codegraph.analysis.references import namesakes
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import AmbiguousSymbol, InvalidSettings, SymbolNotFound
from codegraph.ids import Key, symbol_key
from codegraph.model import Confidence, EdgeKind, Hit, Reason, Reference, Symbol, SymbolKind, Trait
from codegraph.results import Results


class UnusedSettings(msgspec.Struct, forbid_unknown_fields=True):
    """The repository's `unused` table."""

    roots: list[str] = []
    library: bool = True


class Grade(StrEnum):
    """How sure it is that a symbol is unused."""

    LIKELY = "likely"
    POSSIBLE = "possible"


@attrs.frozen
class Unused(Hit):
    """A symbol that no entry point reaches. `reason` explains the grade in words."""

    grade: Grade = Grade.POSSIBLE


Roots = Annotated[Reference | Iterable[Reference], About("A further entry point.", Role.SYMBOL, "root")]
Library = Annotated[
    bool, About("No other repository uses what is public here.", name="application", switch=(None, False))
]


@question(Topic.WHOLE, "", "--application --scope src")
def unused(graph: Snapshot, *, roots: Roots = (), library: Library | None = None) -> Results[Unused]:
    """The production symbols that no entry point reaches, graded likely or possible, with the reason.

    `roots` are further entry points. With `library=False`, being public is no sign of use elsewhere. Likely
    ones come first. A member is left out if its parent is there with the same grade.
    """
    settings = arguments.table(
        "unused", graph.index.settings.get("unused", {}), UnusedSettings, InvalidSettings
    )
    try:
        entries = find_all(graph, settings.roots)
    except (SymbolNotFound, AmbiguousSymbol) as error:
        raise InvalidSettings(f"unused.roots: {error}") from error
    entries += find_all(graph, roots)
    library = settings.library if library is None else library
    symbols = graph.store.symbols(is_test=[False])
    liveness = _Liveness(graph, symbols)
    liveness.spread([*_entry_points(graph, library), *graph.with_members(entries), *liveness.test_code])
    liveness.spread(key for key, ran in graph.observed.ran.items() if ran)
    dead = {key: symbol for key, symbol in symbols.items() if key not in liveness.reached}

    doubts = _doubts(graph, dead, library)
    for key in sorted(doubts, key=lambda key: dead[key].id):
        for used in liveness.spread([key]) & dead.keys():
            doubts.setdefault(used, f"no entry point reaches it, but it stands or falls with {dead[key].id}")

    keys = {symbol.id: key for key, symbol in dead.items()}
    found = [
        _graded(symbol, doubts.get(keys[symbol.id]), liveness.is_named(keys[symbol.id]))
        for symbol in in_source_order(dead.values())
        if symbol.parent not in keys or (keys[symbol.parent] in doubts) != (keys[symbol.id] in doubts)
    ]
    return Results(sorted(found, key=lambda hit: hit.grade))


def _graded(symbol: Symbol, doubt: str | None, is_named: bool) -> Unused:
    reason = doubt or ("only unused code uses it" if is_named else "nothing uses it")
    grade, confidence = (Grade.POSSIBLE, Confidence.POSSIBLE) if doubt else (Grade.LIKELY, Confidence.EXACT)
    return Unused(symbol, symbol.file, symbol.line, 0, confidence, reason=reason, grade=grade)


def _entry_points(graph: Snapshot, library: bool) -> list[Key]:
    """Any file may be loaded or run as a script, so all top-level code counts."""
    fronts = [*manifest_entries(graph), *(_barrels(graph) if library else ())]
    return [*graph.store.paths, *programs(graph), *graph.started, *published(graph, fronts)]


def _barrels(graph: Snapshot) -> list[str]:
    """The files that do nothing but import, and that no other kind of file imports: front doors."""
    files = production_files(graph)
    sizes = graph.store.count("symbols", "file")
    bare = {key for key in files if sizes[key] == 1}
    bare -= {source for source, _, kind in graph.store.ends(source=bare) if kind != EdgeKind.IMPORTS}
    imported = {
        link.target for link in graph.store.links(target=bare) if link.file in files and link.file not in bare
    }
    return [graph.store.paths[key] for key in bare - imported]


class _Liveness:
    """Marks what is used. An override is used once both its type and a method that it overrides are."""

    def __init__(self, graph: Snapshot, symbols: Mapping[Key, Symbol]) -> None:
        self.reached: set[Key] = set()
        self._uses: dict[Key, list[Key]] = defaultdict(list)
        self._uses_with: dict[Key, list[tuple[Key, Key]]] = defaultdict(list)
        self._named: set[Key] = set()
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

    def _join_to_parent(self, graph: Snapshot, key: Key, symbol: Symbol, runs: bool) -> None:
        parent = symbol_key(symbol.parent or "")
        if runs:
            # An initialiser that makes a call runs whether or not its variable is read.
            self._uses[parent] += self._uses[key]
        self._uses[key].append(parent)
        if Trait.CONSTRUCTOR in symbol.traits or is_called_from_outside(graph, key, symbol):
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


def _doubts(graph: Snapshot, dead: Mapping[Key, Symbol], library: bool) -> dict[Key, str]:
    """Why each of these symbols might be used all the same, if it might."""
    plugin = graph.index.language
    sites = {(site.name, plugin(site.file)): site for site in reversed(namesakes(graph, dead.values(), None))}
    types = {symbol_key(symbol.parent) for symbol in dead.values() if symbol.parent and symbol.exported}
    handed = {
        link.target: link
        for link in sorted(
            graph.store.links(target=types, reason=[Reason.HANDED_OVER]),
            key=lambda link: (graph.store.paths[link.file], link.line),
            reverse=True,
        )
    }
    doubts = {}
    for key, symbol in dead.items():
        parent = graph.ancestors(symbol)[0]
        if site := sites.get((symbol.name, plugin(symbol.file))):
            doubts[key] = f"an unresolved site has its name, at {site.file}:{site.line}"
        elif library and (is_public(graph, symbol) or (symbol.exported and parent.kind in TYPES)):
            doubts[key] = "it is public, so code outside the repository may use it"
        elif parent.kind in TYPES and graph.has_outside_base(symbol):
            doubts[key] = "its class extends an outside type, which may use it"
        elif (
            symbol.exported
            and symbol_key(parent.id) not in dead
            and (link := handed.get(symbol_key(parent.id)))
        ):
            doubts[key] = f"its type is handed to a dependency, at {graph.store.paths[link.file]}:{link.line}"
        elif parent.kind in CALLABLES and symbol_key(parent.id) not in dead:
            doubts[key] = "the function around it runs, and may hand it out"
        elif symbol.kind is SymbolKind.FIELD:
            doubts[key] = "a field may be used through reflection or serialisation"
        elif parent.kind in VALUES or (symbol.kind is SymbolKind.METHOD and parent.kind not in TYPES):
            doubts[key] = "it belongs to an object that may be handed to outside code"
    return doubts
