"""Lists of definitions, and their source."""

from collections.abc import Collection, Iterable

from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import InvalidArgument
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, Symbol, SymbolKind
from codegraph.store.reads import key_of


def source(graph: Snapshot, symbol: Symbol) -> str:
    """The whole lines that a symbol spans. Raises `StaleFile` if its file has changed."""
    if symbol.kind is SymbolKind.EXTERNAL:
        raise InvalidArgument(f"ref: {symbol.id} is outside the repository, so its source is not indexed")
    return "\n".join(lines(graph, symbol.file)[symbol.start_line - 1 : symbol.end_line])


def lines(graph: Snapshot, path: str) -> list[str]:
    """The lines of a file as it was indexed."""
    return graph.index.text(path).split("\n")


def defined_in(
    graph: Snapshot, modules: Iterable[Symbol] | None, kinds: Collection[str] | None = None
) -> list[Symbol]:
    """The symbols of these files, or of all, in the order of the source."""
    files = None if modules is None else [key_of(module) for module in modules]
    return in_source_order(graph.store.symbols(file=files, kind=kinds).values())


def outline(graph: Snapshot, modules: Iterable[Symbol]) -> list[Symbol]:
    """All that these files define."""
    return [symbol for symbol in defined_in(graph, modules) if symbol.kind is not SymbolKind.MODULE]


def skeleton(graph: Snapshot, modules: Iterable[Symbol] | None) -> list[Symbol]:
    """The files and what they declare, less what is local to a function."""
    return [symbol for symbol in defined_in(graph, modules) if not graph.is_local(symbol)]


def public_api(graph: Snapshot, modules: Collection[Symbol] | None) -> list[Symbol]:
    """The public production symbols that these files declare or, as a manifest's entry, hand on."""
    declared = defined_in(graph, modules)
    files = {symbol.file for symbol in declared}
    entries = [path for path in manifest_entries(graph) if path in files]
    symbols = {*declared, *published(graph, entries).values()}
    return in_source_order(s for s in symbols if s.kind is not SymbolKind.MODULE and is_public(graph, s))


def manifest_entries(graph: Snapshot) -> list[str]:
    """The files whose exports a manifest publishes."""
    return [path for path, name in graph.index.entry_points() if not name]


def published(graph: Snapshot, paths: Iterable[str]) -> dict[Key, Symbol]:
    """The public symbols that these files declare or import by name, with their public members.

    A module that is imported with no name taken from it may be re-exported whole, so it counts too.
    """
    modules = {symbol_key(path) for path in paths}
    names: dict[Key, Symbol] = {}
    level = set(modules)
    while level:
        imports = graph.store.ends(source=level, kind=[EdgeKind.IMPORTS])
        names |= {k: s for k, s in graph.store.load(target for _, target, _ in imports).items() if s.parent}
        level = {whole for module in level for whole in _taken_whole(graph, module)} - modules
        modules |= level
    everything = graph.with_members([*graph.store.load(modules).values(), *names.values()])
    return {key: symbol for key, symbol in everything.items() if is_public(graph, symbol)}


def _taken_whole(graph: Snapshot, module: Key) -> set[Key]:
    """The modules that a file imports, but from which it names nothing."""
    links = graph.store.links(file=[module])
    targets = graph.store.load(link.target for link in links)
    named = [link for link in links if targets[link.target].parent]
    files, lines = {targets[link.target].file for link in named}, {link.line for link in named}
    imported = (x.target for x in links if x.kind == EdgeKind.IMPORTS and x.line not in lines)
    return {key for key in imported if key in graph.store.paths and targets[key].file not in files}


def is_public(graph: Snapshot, symbol: Symbol) -> bool:
    """Whether a symbol is production code that its language lets other packages name."""
    is_exported = symbol.exported and all(outer.exported for outer in graph.ancestors(symbol))
    return is_exported and not symbol.is_test
