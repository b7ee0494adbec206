"""Uses that no longer suit a declaration: its parameters, its results, its being async, or its access."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from codegraph.analysis.breaks.record import Break, ask_resolver, break_at
from codegraph.analysis.comparison import Comparison
from codegraph.analysis.dispatch import closure
from codegraph.analysis.kinds import CALLABLES, HIERARCHY
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import Key, symbol_key
from codegraph.model import Breach, Edge, EdgeKind, Reason, Symbol, Trait
from codegraph.plugin.checks import Access, Fate, Usage
from codegraph.store.reads import key_of

if TYPE_CHECKING:
    from codegraph.resolve.checking import ResultShape


def breaks(comparison: Comparison) -> Iterator[Break]:
    """Of calls, of overrides, and of any use of what is now less visible."""
    if comparison.changes.files:
        redeclared = [(old, new) for old, new in comparison.changes.kept if old.signature != new.signature]
        yield from _mismatched(comparison)
        yield from _misused_results(comparison, [pair for pair in redeclared if pair[1].kind in CALLABLES])
        yield from _retyped(comparison, [new for _, new in redeclared if new.kind in CALLABLES])
        yield from _inaccessible(comparison, redeclared)
        yield from _orphaned_overrides(comparison)


def _mismatched(comparison: Comparison) -> Iterator[Break]:
    """Calls whose arguments do not fit, unless they did not fit before either."""
    base, head = comparison.base, comparison.head
    old = base.edges(base.store.links(reason=[Reason.ARGUMENT_MISMATCH]))
    old_places = {((edge.file, edge.line), edge.column) for edge in old}
    # If calls of a function did not fit before, it is more likely that we misread it.
    misread = {edge.target for edge in old}
    redeclared = {new.id for old, new in comparison.changes.kept if old.signature != new.signature}
    for edge in head.edges(sorted(head.store.links(reason=[Reason.ARGUMENT_MISMATCH]))):
        earlier = comparison.earlier_line(edge.file, edge.line)
        if (
            (earlier, edge.column) not in old_places
            if earlier
            else comparison.earlier_id(edge.target) not in misread
        ):
            # A new test may call a function wrongly in order to see it refused.
            is_meant = (
                not earlier and head.store[symbol_key(edge.source)].is_test and edge.target not in redeclared
            )
            checks = head.language(edge.file).checks()
            is_refused = checks.requires_arguments(edge.file, head.index.text(edge.file))
            is_certain = is_refused and not is_meant and not _may_mean_variant(head, edge)
            yield break_at(
                head, edge.source, (edge.file, edge.line), edge.reason, edge=edge, is_certain=is_certain
            )


def _may_mean_variant(graph: Snapshot, call: Edge) -> bool:
    """Whether a call may be meant for another build's variant of its target, with other parameters."""
    target = graph.store[symbol_key(call.target)]
    place = {"file": [symbol_key(call.file)], "line": [call.line], "col": [call.column]}
    links = graph.store.links(**place, possible=[True], reason=[Reason.FLOW])
    return any(
        (each.parent, each.name) == (target.parent, target.name) and each.signature != target.signature
        for each in graph.store.load(link.target for link in links).values()
    )


def _retyped(comparison: Comparison, functions: list[Symbol]) -> Iterator[Break]:
    """An unchanged argument from outside had the type that its parameter had, so it cannot have another."""
    head = comparison.head
    calls = head.edges(head.incoming([key_of(each) for each in functions], [EdgeKind.CALLS], False))
    modified = {each.id for each in comparison.changes.modified}
    kept = {(e.file, e.line, e.column): e for e in calls if e.source not in modified}
    now = ask_resolver(head, "outside_arguments", {file for file, _, _ in kept})
    passed = [
        (edge, each)
        for file in now
        for each in now[file]
        if (edge := kept.get((file, each.line, each.column)))
    ]
    files = {comparison.earlier_id(edge.file) for edge, _ in passed}
    was: dict[object, str] = {
        ((file, each.line), each.column, each.position): each.family
        for file, found in ask_resolver(comparison.base, "outside_arguments", files).items()
        for each in found
    }
    for edge, each in passed:
        place = edge.file, edge.line
        family = was.get((comparison.earlier_line(*place), each.column, each.position), each.family)
        if family != each.family:
            detail = f"{family} does not fit {each.family}"
            yield break_at(head, edge.source, place, Breach.ARGUMENT_TYPE, edge=edge, detail=detail)


def _misused_results(comparison: Comparison, functions: list[tuple[Symbol, Symbol]]) -> Iterator[Break]:
    head = comparison.head
    before = _shapes(comparison.base, [old for old, _ in functions])
    after = _shapes(head, [new for _, new in functions])
    for old, new in functions:
        was, now = before.get(key_of(old)), after.get(key_of(new))
        if was is None or now is None:
            continue
        became_async = Trait.ASYNC in new.traits and Trait.ASYNC not in old.traits
        for edge, usage in _usages(head, new) if became_async or was.size != now.size else ():
            place = edge.file, edge.line
            if usage.size is not None and now.size not in (None, usage.size):
                detail = f"{new.qualified_name} gives {now.size}, and this takes {usage.size}"
                yield break_at(head, edge.source, place, Breach.RESULT_COUNT, edge=edge, detail=detail)
            elif became_async and usage.fate is not Fate.AWAITED and comparison.earlier_line(*place):
                was_plain = was.is_plain and not _calls_async(comparison.base, old)
                user = head.store[symbol_key(edge.source)]
                # An edited user may await on another line what it keeps on this one.
                is_stuck = usage.fate is Fate.KEPT and was_plain and user not in comparison.changes.modified
                is_certain = (is_stuck or usage.fate is Fate.CONSUMED) and old.decorators == new.decorators
                if is_certain or was_plain:
                    yield break_at(
                        head, edge.source, place, Breach.NOT_AWAITED, edge=edge, is_certain=is_certain
                    )


def _shapes(graph: Snapshot, functions: list[Symbol]) -> dict[Key, "ResultShape"]:
    answers = ask_resolver(graph, "shapes", {function.file for function in functions})
    return {key: shape for shapes in answers.values() for key, shape in shapes}


def _usages(graph: Snapshot, function: Symbol) -> Iterator[tuple[Edge, Usage]]:
    by_file = defaultdict(list)
    for edge in graph.edges(graph.incoming([key_of(function)], [EdgeKind.CALLS], False)):
        by_file[edge.file].append(edge)
    for file, edges in by_file.items():
        places = [(edge.line, edge.column) for edge in edges]
        usages = graph.language(file).checks().usages(file, graph.index.text(file).encode(), places)
        yield from ((edge, usage) for edge, usage in zip(edges, usages, strict=True) if usage)


def _calls_async(graph: Snapshot, function: Symbol) -> bool:
    """If so, it may have returned what the other gave for its own callers to await."""
    called = graph.store.load(target for _, target, _ in graph.store.ends(source=[key_of(function)]))
    return any(Trait.ASYNC in each.traits for each in called.values())


def _inaccessible(comparison: Comparison, redeclared: Iterable[tuple[Symbol, Symbol]]) -> Iterator[Break]:
    head = comparison.head
    for old, new in redeclared:
        if not new.parent or (access := _access(head, new)) & (was := _access(comparison.base, old)) == was:
            continue
        for edge in head.edges(head.incoming([key_of(new)], None, False)):
            if not _may_use(head, head.store[symbol_key(edge.source)], new, access):
                yield break_at(head, edge.source, (edge.file, edge.line), Breach.INACCESSIBLE, edge=edge)


def _access(graph: Snapshot, symbol: Symbol) -> Access:
    return graph.language(symbol.file).checks().access(symbol, graph.ancestors(symbol)[0])


def _may_use(graph: Snapshot, user: Symbol, symbol: Symbol, access: Access) -> bool:
    *around_user, user_module = user, *graph.ancestors(user)
    *around, module = symbol, *graph.ancestors(symbol)
    if around[-1] in around_user or (user.kind == "module" and user_module == module):
        return True
    if Access.PACKAGE in access and user_module.qualified_name == module.qualified_name:
        return True
    inherited = closure(map(key_of, around_user), graph.dispatch.bases)
    # A subtype's file may import a nested type that only subtypes can use.
    return Access.SUBTYPES in access and (symbol_key(symbol.parent or "") in inherited or not around_user)


def _orphaned_overrides(comparison: Comparison) -> Iterator[Break]:
    """Methods that are declared to override, and whose base has lost or changed that method."""
    base, head = comparison.base, comparison.head
    redeclared = [
        old for old, new in comparison.changes.kept if (old.id, old.signature) != (new.id, new.signature)
    ]
    keys = [key_of(symbol) for symbol in (*comparison.changes.removed, *redeclared)]
    links = [
        *base.incoming(keys, [EdgeKind.OVERRIDES], False),
        *base.outgoing(keys, [EdgeKind.OVERRIDES], False),
    ]
    own = {symbol.id for symbol in redeclared}
    for edge in base.edges(links):
        method = comparison.later(edge.source)
        if (
            method
            and Trait.OVERRIDE in method.traits
            and not head.outgoing([key_of(method)], HIERARCHY, True)
        ):
            # A method that was changed, and not deleted, is not handing over to an outside base.
            was_deleted = comparison.later(edge.target) is None
            may_be_outside = head.has_outside_base(method) and (was_deleted or edge.source in own)
            is_certain = not (edge.external or Trait.IMPLICIT in method.traits or may_be_outside)
            place = method.file, method.line
            yield break_at(head, method.id, place, Breach.OVERRIDES_NOTHING, edge=edge, is_certain=is_certain)
