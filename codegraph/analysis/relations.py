"""A symbol's neighbours: who calls, uses, extends or imports it, and the reverse. One hit a site."""

from collections.abc import Collection, Iterable

from codegraph.analysis.kinds import CALLS, HIERARCHY
from codegraph.analysis.lookup import find_files, is_module_or_folder
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import Expand, hits, walk
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, Hit, Reference, Symbol, SymbolKind, Trait, Unresolved
from codegraph.results import Hits
from codegraph.store.reads import Link, key_of

_CALLS_OR_ACCESSES = CALLS | {EdgeKind.REFERENCES, EdgeKind.WRITES}


def callers(graph: Snapshot, symbol: Symbol, depth: int | None, possible: bool) -> Hits:
    """The sites that call, instantiate or render a symbol, or that use it if it is a property."""
    expand = calls(graph, upward=True, possible=possible)
    steps = walk([key_of(symbol)], expand, upward=True, depth=depth, every_site=True)
    kinds = _CALLS_OR_ACCESSES if Trait.PROPERTY in symbol.traits else CALLS
    unresolved = namesakes(graph, [symbol], kinds, [step.link for step in steps])
    return Hits(hits(graph, steps, upward=True), unresolved)


def callees(graph: Snapshot, symbol: Symbol, depth: int | None, possible: bool, external: bool) -> Hits:
    """What a symbol calls. An instantiation shows as its class, and goes on through the constructor."""
    expand = calls(graph, upward=False, possible=possible)
    steps = walk([key_of(symbol)], expand, upward=False, depth=depth, every_site=True)
    found = hits(graph, [step for step in steps if not step.link.implied], upward=False)
    return Hits(
        (hit for hit in found if external or hit.symbol.kind is not SymbolKind.EXTERNAL),
        graph.store.unresolved(source=[key_of(symbol)], kind=CALLS),
    )


def calls(graph: Snapshot, *, upward: bool, possible: bool) -> Expand:
    """Follows the links along which code runs: calls, and the uses of properties."""

    def expand(keys: set[Key]) -> list[Link]:
        links = (graph.incoming if upward else graph.outgoing)(keys, _CALLS_OR_ACCESSES, possible)
        accessed = graph.store.load(link.target for link in links if link.kind not in CALLS)
        return [x for x in links if x.kind in CALLS or Trait.PROPERTY in accessed[x.target].traits]

    return expand


def references(graph: Snapshot, symbol: Symbol, kinds: Collection[str] | None, possible: bool) -> Hits:
    """The sites that use a symbol in one of these ways."""
    steps = walk(
        [key_of(symbol)],
        lambda keys: graph.incoming(keys, kinds, possible),
        upward=True,
        depth=1,
        every_site=True,
    )
    unresolved = namesakes(graph, [symbol], kinds, [step.link for step in steps])
    return Hits(hits(graph, steps, upward=True), unresolved)


def relatives(graph: Snapshot, symbol: Symbol, depth: int | None, *, subtypes: bool) -> Hits:
    """The subtypes or supertypes of a type; for a method, its overrides or what it overrides."""
    links = graph.incoming if subtypes else graph.outgoing
    steps = walk([key_of(symbol)], lambda keys: links(keys, HIERARCHY, True), upward=subtypes, depth=depth)
    return Hits(hits(graph, steps, upward=subtypes))


def imports(graph: Snapshot, modules: Iterable[Symbol], external: bool) -> Hits:
    """The modules and names that these files import."""
    inside = graph.with_members(modules)
    found = made_by(graph, inside, EdgeKind.IMPORTS)
    return Hits(
        (hit for hit in found if external or hit.symbol.kind is not SymbolKind.EXTERNAL),
        graph.store.unresolved(source=inside, kind=[EdgeKind.IMPORTS]),
    )


def made_by(graph: Snapshot, sources: Collection[Key], kind: str) -> list[Hit]:
    """The target of each edge of one kind that starts at one of these symbols."""
    steps = walk(
        sources, lambda keys: graph.outgoing(keys, [kind], True), upward=False, depth=1, every_site=True
    )
    return hits(graph, steps, upward=False)


def importers(graph: Snapshot, imported: Collection[Key]) -> Hits:
    """The other files that import any of these, each once, at its first such import."""
    first: dict[Key, Link] = {}
    for link in graph.incoming(imported, [EdgeKind.IMPORTS], True):
        if link.file not in imported:
            first.setdefault(link.file, link._replace(source=link.file))
    steps = walk(imported, lambda _: first.values(), upward=True, depth=1)
    return Hits(hits(graph, steps, upward=True))


def importable(graph: Snapshot, ref: Reference) -> Collection[Key]:
    """What an import of a file, a folder or an outside package may lead to."""
    name = ref.id if isinstance(ref, Symbol) else str(ref)
    if not is_module_or_folder(graph, ref) and (outside := graph.store.external_names_in(name)):
        return outside
    return graph.with_members(find_files(graph, ref, "file_or_package")).keys()


def component_of(graph: Snapshot, key: Key) -> Key:
    """The nearest component around a symbol, or else the symbol."""
    around = [graph.store[key], *graph.ancestors(graph.store[key])]
    return next((key_of(symbol) for symbol in around if Trait.COMPONENT in symbol.traits), key)


def namesakes(
    graph: Snapshot, symbols: Iterable[Symbol], kinds: Collection[str] | None, known: Iterable[Link] = ()
) -> list[Unresolved]:
    """The unresolved sites that bear the name of one of these symbols, less the sites of `known` links.

    A site counts only in files of the same plugin, since no other can name the symbol.
    """
    plugin = graph.index.language
    named = {(symbol.name, plugin(symbol.file).name) for symbol in symbols if symbol.file}
    sites = graph.store.unresolved(name={name for name, _ in named}, kind=kinds)
    shown = {link[:3] for link in known}
    return [
        site
        for site in sites
        if (site.name, plugin(site.file).name) in named
        and (symbol_key(site.file), site.line, site.column) not in shown
    ]
