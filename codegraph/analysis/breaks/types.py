"""Values that no longer fit their place, and types that no longer implement their bases.

The resolver's checker runs on both states, over the files that a changed declaration can bear on.
"""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from codegraph.analysis.breaks.record import Break, ask_resolver, break_at
from codegraph.analysis.comparison import Comparison
from codegraph.analysis.dispatch import closure
from codegraph.analysis.kinds import TYPES
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import symbol_id, symbol_key
from codegraph.model import Breach, Edge, EdgeKind, Symbol, SymbolKind, Trait
from codegraph.store.reads import key_of

if TYPE_CHECKING:
    from codegraph.resolve.checking import Misfit


def breaks(comparison: Comparison) -> Iterator[Break]:
    """The misfits that the base did not have."""
    found = _misfits(comparison.head, _files_in_doubt(comparison))
    earlier = _misfits(comparison.base, {comparison.earlier_id(each[0]) for each in found})
    old = {
        _identity(comparison.later_id(symbol_id(path, each.owner)), each, lacks)
        for path, each, lacks in earlier
    }
    for path, misfit, lacks in found:
        owner = comparison.head.store[symbol_key(symbol_id(path, misfit.owner))]
        if _identity(owner.id, misfit, lacks) not in old:
            judge = _unimplemented if misfit.reason == Breach.UNIMPLEMENTED else _unfitting
            yield from judge(comparison, owner, misfit, lacks)


def _identity(owner: str, misfit: "Misfit", lacks: list[Symbol]) -> object:
    """A value that seemed not to fit before is one that we misread, whatever it lacks now."""
    is_class = misfit.reason == Breach.UNIMPLEMENTED
    return owner, misfit.reason, misfit.detail, *(_names(lacks) if is_class else ())


def _files_in_doubt(comparison: Comparison) -> set[str]:
    """The changed files, and the users of changed declarations.

    A value of a changed type may pass through a file that never names it, so for a type the users of its
    users count too.
    """
    head, changes = comparison.head, comparison.changes
    redeclared = [new for old, new in changes.kept if (old.name, old.signature) != (new.name, new.signature)]
    demanded = [each for each in changes.added if each.parent and _is_demand(head, each)]
    owners = [comparison.later(each.parent or "") for each in changes.removed]
    owners += [head.store.get(symbol_key(each.parent or "")) for each in (*redeclared, *demanded)]
    types = {key_of(each) for each in (*owners, *redeclared) if each and each.kind in TYPES}
    types = closure(types, head.dispatch.subtypes) | {
        key for key, bases in head.dispatch.bases.items() if not types.isdisjoint(bases)
    }
    users = head.store.ends(target={*types, *map(key_of, redeclared)}, possible=[False])
    users += head.store.ends(target={user for user, target, _ in users if target in types}, possible=[False])
    files = {each.file for each in head.store.load({*types, *(user for user, _, _ in users)}).values()}
    # A call of an overload that is gone falls to another.
    base = comparison.base
    left = base.store.links(target=[key_of(each) for each in comparison.gone], kind=[EdgeKind.CALLS])
    files |= {comparison.later_id(base.store.paths[link.file]) for link in left}
    return {file for file in (*files, *changes.files) if symbol_key(file) in head.store.paths}


def _is_demand(graph: Snapshot, member: Symbol) -> bool:
    return Trait.ABSTRACT in member.traits or graph.ancestors(member)[0].kind in ("interface", "type")


def _misfits(graph: Snapshot, paths: Collection[str]) -> list[tuple[str, "Misfit", list[Symbol]]]:
    """Each with the members that it lacks. One that lacks only optional members is none."""
    found = []
    for path, misfits in ask_resolver(graph, "misfits", paths).items():
        checks = graph.language(path).checks()
        for misfit in misfits:
            lacks = [each for each in graph.store.load(misfit.lacks).values() if checks.is_required(each)]
            if lacks or not misfit.lacks:
                found.append((path, misfit, lacks))
    return found


def _unfitting(
    comparison: Comparison, owner: Symbol, misfit: "Misfit", lacks: list[Symbol]
) -> Iterator[Break]:
    head, place = comparison.head, (owner.file, misfit.line or owner.line)
    if (
        misfit.reason == Breach.WRONG_TYPE
        and {Trait.ASYNC, Trait.GENERATOR} & {*owner.traits}
        and not misfit.line
    ):
        return
    is_certain = head.language(owner.file).checks().is_compiled(owner.file)
    is_certain |= comparison.earlier_line(*place) is not None
    target = head.store.get(misfit.target)
    edge = Edge(owner.id, target.id, EdgeKind.CALLS.value, *place, misfit.column) if target else None
    detail = misfit.detail + (f", for want of {', '.join(_names(lacks))}" if lacks else "")
    yield break_at(head, owner.id, place, misfit.reason, edge=edge, detail=detail, is_certain=is_certain)


def _unimplemented(
    comparison: Comparison, owner: Symbol, misfit: "Misfit", lacks: list[Symbol]
) -> Iterator[Break]:
    head, checks = comparison.head, comparison.head.language(owner.file).checks()
    places, is_certain = [(owner.id, (owner.file, misfit.line or owner.line))], True
    if checks.checks_instantiation:
        # Such a language enforces only what is marked, in a base that is marked too.
        lacks = [each for each in lacks if all(Trait.ABSTRACT in s.traits for s in _with_base(head, each))]
        made = head.edges(head.incoming([key_of(owner)], [EdgeKind.INSTANTIATES], False))
        places += [(edge.source, (edge.file, edge.line)) for edge in made]
        is_certain = any(comparison.earlier_line(edge.file, edge.line) for edge in made)
        lacks = lacks if made or key_of(owner) not in head.dispatch.subtypes else []
    elif not misfit.line and (Trait.ABSTRACT in owner.traits or owner.kind is SymbolKind.ENUM):
        return
    for user, place in places if lacks else ():
        edge = Edge(user, min(each.id for each in lacks), EdgeKind.OVERRIDES.value, *place, 1)
        detail = ", ".join(f"{misfit.detail}.{name}" for name in _names(lacks))
        yield break_at(head, user, place, misfit.reason, edge=edge, detail=detail, is_certain=is_certain)


def _with_base(graph: Snapshot, member: Symbol) -> tuple[Symbol, Symbol]:
    """A member, and the nearest abstract type from its own upwards."""
    owner = graph.ancestors(member)[0]
    lineage = graph.store.load(closure([key_of(owner)], graph.dispatch.bases)).values()
    return member, next((each for each in lineage if Trait.ABSTRACT in each.traits), owner)


def _names(members: list[Symbol]) -> list[str]:
    return sorted({member.name for member in members})
