"""The commands that run some tests. One that is too long gives way to a broader one, and is never cut."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache

import attrs

from codegraph.analysis.dispatch import closure
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key, symbol_key
from codegraph.limits import MAX_COMMAND_CHARACTERS, MAX_NAMED_TESTS, SHORT_COMMAND_CHARACTERS
from codegraph.model import Symbol, Trait
from codegraph.plugin.selection import Breadth, Selection
from codegraph.results import Commands


def commands_for(
    graph: Snapshot, tests: Iterable[Symbol], idle: Mapping[str, Collection[Key]] = {}
) -> Commands:
    """The narrowest commands that any shell takes, and the narrowest that fit in a short answer.

    `idle` has, by the id of an inherited test, the classes in which it need not run.
    """
    as_run = {each.id: each for test in tests for each in _as_run(graph, test, idle.get(test.id, ()))}
    by_language = defaultdict(list)
    for test in in_source_order(as_run.values()):
        by_language[graph.language(test.file).name].append(test)
    whole, short, read = [], [], cache(graph.index.read)
    for _, group in sorted(by_language.items()):
        language = graph.language(group[0].file)
        config, fitting = graph.index.config(language), []
        breadths = list(Breadth)[len(group) > MAX_NAMED_TESTS :]
        selection = Selection(group, read, breadths[0])
        for breadth in breadths:
            selection.breadth = breadth
            commands = language.test_commands(selection, config)
            lengths = [sum(len(word) + 3 for word in command) for command in commands]
            if max(lengths, default=0) <= MAX_COMMAND_CHARACTERS:
                fitting.append(commands)
            if sum(lengths) <= SHORT_COMMAND_CHARACTERS:
                break
        whole += fitting[0] if fitting else commands
        short += commands
    return Commands(whole, short)


def _as_run(graph: Snapshot, test: Symbol, idle: Collection[Key]) -> Iterator[Symbol]:
    """A test under each class that runs it: its own, unless that is abstract, and those that inherit it."""
    owner = symbol_key(test.parent or "")
    if owner not in graph.dispatch.subtypes:
        yield test
        return
    heirs = closure([owner], graph.dispatch.subtypes) - {owner}
    if not heirs or (Trait.ABSTRACT not in graph.store[owner].traits and owner not in idle):
        yield test
    overriding = graph.store.symbols(parent=heirs, name=[test.name]).values() if heirs else ()
    hidden = closure([symbol_key(each.parent or "") for each in overriding], graph.dispatch.subtypes)
    for heir in graph.store.load(heirs.difference(hidden, idle)).values():
        if Trait.ABSTRACT not in heir.traits and not graph.is_local(heir):
            name = f"{heir.qualified_name}.{test.name}"
            yield attrs.evolve(
                test, id=f"{heir.id}.{test.name}", qualified_name=name, parent=heir.id, file=heir.file
            )
