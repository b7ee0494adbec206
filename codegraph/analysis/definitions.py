"""Definitions: one symbol, its source, and the lists of what files define."""

from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from typing import Annotated

from codegraph.analysis.lookup import find, find_files, in_source_order
from codegraph.analysis.parameters import About, Name, Place, SymbolKinds
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import InvalidArgument
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, Symbol, SymbolKind
from codegraph.results import Results, Source
from codegraph.store.reads import key_of


class Definitions(Results[Symbol]):
    """Symbols in the order of the source, to be shown each beneath its `parent`."""

    row_type = Symbol


@question()
def symbol(graph: Snapshot, ref: Name) -> Symbol:
    """The one symbol that `ref` means. Raises `SymbolNotFound` or `AmbiguousSymbol`."""
    return find(graph, ref)


@question()
def symbols(
    graph: Snapshot,
    kind: SymbolKinds | None = None,
    file: Place | None = None,
    language: Annotated[Iterable[str], About("Only symbols of this language.")] | None = None,
    *,
    trait: Annotated[Iterable[str], About("Only symbols with this trait, such as async.")] | None = None,
    decorator: Annotated[Iterable[str], About("Only symbols with this decorator or annotation.")]
    | None = None,
) -> Results[Symbol]:
    """Every symbol, modules included, in the order of the source. `file` may be a folder.

    A filter with several values takes a symbol that has any of them. A decorator's name may leave out its
    first parts, and `*` in it matches any text.
    """
    modules = None if file is None else find_files(graph, file)
    found = defined_in(graph, modules, None if kind is None else list(kind))
    return Results(
        each
        for each in found
        if (language is None or each.language in language)
        and (trait is None or any(name in each.traits for name in trait))
        and (decorator is None or any(_is_decorated(each, name) for name in decorator))
    )


def _is_decorated(symbol: Symbol, pattern: str) -> bool:
    names = (f".{each.partition('(')[0]}" for each in symbol.decorators)
    return any(fnmatchcase(name, f"*.{pattern.removeprefix('@')}") for name in names)


@question(Topic.READ, "Flask.run", "src/flask/app.py:600", options=())
def source(graph: Snapshot, ref: Name) -> Source:
    """The source of a symbol or a file.

    It is the whole lines that define it. If its file has changed, the graph is refreshed first.
    """
    found = find(graph, ref)
    if found.kind is SymbolKind.EXTERNAL:
        raise InvalidArgument(f"ref: {found.id} is outside the repository, so its source is not indexed")
    text = Source("\n".join(lines(graph, found.file)[found.start_line - 1 : found.end_line]))
    text.symbol = found
    return text


@question(Topic.READ, "src/flask/ctx.py", title="Outline of {path}")
def outline(graph: Snapshot, file: Place) -> Definitions:
    """All that a file or folder defines, nested, with signatures."""
    return Definitions(
        s for s in defined_in(graph, find_files(graph, file)) if s.kind is not SymbolKind.MODULE
    )


@question(Topic.READ, "src/flask/json", title="Skeleton of {path}")
def skeleton(graph: Snapshot, file: Place = ".") -> Definitions:
    """Each module of a file or package, then its declarations, less what is local to a function."""
    return Definitions(s for s in defined_in(graph, find_files(graph, file)) if not graph.is_local(s))


@question(Topic.READ, "src/flask", title="Public API of {path}")
def public_api(graph: Snapshot, file: Place = ".") -> Definitions:
    """The production symbols that a file or package lets others use.

    They are those that it declares or, as the entry that a manifest names, re-exports.
    """
    declared = defined_in(graph, find_files(graph, file))
    files = {each.file for each in declared}
    found = {
        *declared,
        *published(graph, [path for path in manifest_entries(graph) if path in files]).values(),
    }
    return Definitions(
        in_source_order(s for s in found if s.kind is not SymbolKind.MODULE and is_public(graph, s))
    )


def lines(graph: Snapshot, path: str) -> list[str]:
    """The lines of a file as it was indexed."""
    return graph.index.text(path).split("\n")


def defined_in(
    graph: Snapshot, modules: Iterable[Symbol] | None, kinds: Collection[str] | None = None
) -> list[Symbol]:
    """The symbols of these files, or of all, in the order of the source."""
    files = None if modules is None else [key_of(module) for module in modules]
    return in_source_order(graph.store.symbols(file=files, kind=kinds).values())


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
