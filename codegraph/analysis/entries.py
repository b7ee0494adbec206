"""The symbols that run with no call in the repository: started by a runtime, or called by outside code."""

from collections.abc import Mapping

from codegraph.analysis.kinds import CALLABLES, CALLS, VALUES
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key, symbol_key
from codegraph.model import Reason, Symbol, SymbolKind, Trait


def programs(graph: Snapshot) -> dict[Key, Symbol]:
    """What a runtime starts, and what a manifest names as a command or a plugin."""
    started = {key: s for key, s in graph.store.with_trait(Trait.ENTRY).items() if not s.is_test}
    for path, name in graph.index.entry_points():
        if name:
            started |= graph.store.symbols(file=[symbol_key(path)], qualified_name=[name])
    return started


def is_test_case(symbol: Symbol) -> bool:
    """Whether a test runner starts a symbol, and reports on it."""
    return Trait.TEST in symbol.traits and Trait.SUITE not in symbol.traits


def is_called_from_outside(graph: Snapshot, key: Key, symbol: Symbol) -> bool:
    """Whether the language, a framework or a library may call a symbol by itself."""
    return is_hook(graph, key, symbol) or is_registered(symbol) or key in graph.started


def is_hook(graph: Snapshot, key: Key, symbol: Symbol) -> bool:
    """Whether a member is a special method, or overrides one of an outside type."""
    if Trait.OVERRIDE in symbol.traits and key not in graph.dispatch.overridden:
        return True
    return Trait.IMPLICIT in symbol.traits or key in graph.dispatch.overrides_of_outside


def is_registered(symbol: Symbol) -> bool:
    """Whether a symbol has a decorator that does more than spell one of its traits, such as `static`."""
    if Trait.INERT in symbol.traits:
        return False
    return any(not any(trait in name.lower() for trait in symbol.traits) for name in symbol.decorators)


def carriers(graph: Snapshot, symbols: Mapping[Key, Symbol]) -> dict[Key, Key]:
    """The parent of each symbol that may run merely because its parent is used.

    That is a hook, a constructor, a field's initialiser, a view's handler, or a definition inside a function
    that may hand it on.
    """
    parents = {key: parent for key in symbols if (parent := graph.store.parent(key))}
    loaded = graph.store.load(parents.values())
    return {
        key: parent
        for key, parent in parents.items()
        if Trait.TEST not in symbols[key].traits and Trait.FIXTURE not in symbols[key].traits
        if loaded[parent].kind in CALLABLES
        or (loaded[parent].parent and _is_run_with_type(graph, key, symbols[key]))
    }


def _is_run_with_type(graph: Snapshot, key: Key, member: Symbol) -> bool:
    if Trait.PROPERTY in member.traits and Trait.IMPLICIT in member.traits:
        # A setter runs where its property is written.
        return not graph.users([key], True)
    # A class that is passed on as a value may be called anywhere.
    if is_hook(graph, key, member) or Trait.CONSTRUCTOR in member.traits:
        return True
    if member.kind in VALUES and Trait.PROPERTY not in member.traits:
        is_run = graph.language(member.file).checks().initialises_with_type
        return is_run and bool(graph.store.ends(source=[key], kind=CALLS))
    return member.kind is SymbolKind.METHOD and (
        key in graph.started or _may_be_called_back(graph, key, member)
    )


def _may_be_called_back(graph: Snapshot, key: Key, method: Symbol) -> bool:
    """Whether outside code that knows a method's class may call it, though no stub declares the method.

    A method that the repository calls is taken to be there for that, unless it extends an outside one.
    """
    if graph.store.parent(key) not in graph.known_outside:
        return False
    named = [link.source for link in graph.users([key], True) if link.reason != Reason.FLOW]
    callers = graph.store.load(named).values()
    is_uncalled = all(each.name == method.name or each.is_test for each in callers)
    return is_uncalled or bool(graph.extending_outside({key: method}))
