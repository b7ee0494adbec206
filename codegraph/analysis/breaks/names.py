"""Uses of a name that is gone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from codegraph.analysis.breaks.record import Break, break_at
from codegraph.analysis.comparison import Comparison
from codegraph.analysis.definitions import source
from codegraph.analysis.dispatch import closure
from codegraph.analysis.kinds import CALLABLES
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import symbol_key
from codegraph.model import Edge, EdgeKind, Reason, Symbol, SymbolKind, Trait, Unresolved
from codegraph.store.reads import key_of

_WORD = re.compile(r"[\w$-]+")
_MISSING = (Reason.UNDEFINED_NAME, Reason.MISSING_MEMBER, Reason.MISSING_MODULE)


def breaks(comparison: Comparison) -> Iterator[Break]:
    """The import of a missing module is one break, however many names its line takes."""
    seen = set()
    for each in (*_missing(comparison), *_left_behind(comparison)) if comparison.changes.files else ():
        is_import = each.kind == EdgeKind.IMPORTS and each.reason == Reason.MISSING_MODULE
        if not is_import or (each.file, each.line) not in seen:
            seen.update([(each.file, each.line)] * is_import)
            yield each


def _missing(comparison: Comparison) -> Iterator[Break]:
    """Sites that name what does not exist, and did resolve or name something that is gone."""
    base, head = comparison.base, comparison.head
    old = base.store.unresolved(reason=_MISSING)
    old_names = {(site.source, site.name) for site in old}
    old_places = {((site.file, site.line), site.column) for site in old}
    gone_names = {symbol.name for symbol in comparison.gone}
    lost_words = cache(lambda: _lost_words(comparison))
    for site in head.store.unresolved(reason=_MISSING):
        earlier = comparison.earlier_line(site.file, site.line)
        if (earlier, site.column) in old_places:
            continue
        edge = _earlier_edge(comparison, site)
        is_new = (comparison.earlier_id(site.source), site.name) not in old_names
        # A member of an anonymous type, such as a prop, is no symbol and had no edge.
        was_whole = earlier and site.name in lost_words() and not _was_unresolved(base, *earlier, site.column)
        if edge or was_whole or (is_new and site.name in gone_names):
            # What the resolver misses in new code, or among the members of an outside type, may be there.
            is_certain = edge is not None and not (edge.external and site.reason == Reason.MISSING_MEMBER)
            is_certain = is_certain or bool(was_whole) or _took_it_away(comparison, site)
            place, detail = (site.file, site.line), "" if edge else site.name
            yield break_at(
                head, site.source, place, site.reason, edge=edge, detail=detail, is_certain=is_certain
            )


def _lost_words(comparison: Comparison) -> set[str]:
    """The words that some definition has fewer times than it had."""
    lost: set[str] = set()
    for new in comparison.changes.modified:
        old = comparison.base.store[symbol_key(comparison.earlier_id(new.id))]
        before, after = source(comparison.base, old), source(comparison.head, new)
        lost.update(Counter(_WORD.findall(before)) - Counter(_WORD.findall(after)))
    return lost


def _was_unresolved(base: Snapshot, file: str, line: int, column: int) -> bool:
    return bool(base.store.unresolved(file=[symbol_key(file)], line=[line], col=[column]))


def _took_it_away(comparison: Comparison, site: Unresolved) -> bool:
    """Whether the change removed the last symbol that bore a site's name."""
    is_gone = any(symbol.name == site.name for symbol in comparison.gone)
    return is_gone and not comparison.head.store.symbols(name=[site.name])


def _earlier_edge(comparison: Comparison, site: Unresolved) -> Edge | None:
    base, earlier = comparison.base, comparison.earlier_line(site.file, site.line)
    links = base.store.links(source=[symbol_key(comparison.earlier_id(site.source))], possible=[False])
    for link in sorted(link for link in links if not link.implied):
        if (earlier[1], site.column) == link[1:3] if earlier else base.store[link.target].name == site.name:
            return base.edge(link)
    return None


def _left_behind(comparison: Comparison) -> Iterator[Break]:
    """Untouched uses of what is gone, where the resolver cannot tell that it is missing.

    The import of a deleted module looks like a dependency's, an outside base might supply a removed
    member, and a keyword that names no field is no site at all.
    """
    lost_imports = set()
    pairs = sorted(_stranded(comparison), key=lambda pair: pair[0].kind != EdgeKind.IMPORTS)
    for edge, now in pairs:
        target, place = (
            comparison.base.store[symbol_key(edge.target)],
            comparison.later_line(edge.file, edge.line),
        )
        user = comparison.later(edge.source)
        if place is None or user is None or (isinstance(now, Unresolved) and now.reason in _MISSING):
            continue
        if (
            now
            and edge.kind == EdgeKind.IMPORTS
            and symbol_key(target.file) not in comparison.head.store.paths
        ):
            lost_imports.add((edge.file, target.file))
        if (edge.file, target.file) in lost_imports:
            yield break_at(comparison.head, user.id, place, Reason.MISSING_MODULE, edge=edge)
        elif verdict := _verdict(comparison, edge, now, target):
            reason, is_certain = verdict
            yield break_at(comparison.head, user.id, place, reason, edge=edge, is_certain=is_certain)


def _verdict(
    comparison: Comparison, old: Edge, now: Edge | Unresolved | None, target: Symbol
) -> tuple[Reason, bool] | None:
    """Why a site that used `target` is broken, and whether that is certain. None if it is whole."""
    base, head = comparison.base, comparison.head
    if isinstance(now, Edge) and not now.external:
        return Reason.MISSING_MEMBER, True
    if isinstance(now, Edge) and (target.parent == target.file or now.target == target.name):
        return _fallen_outside(comparison, old, now, target)
    if target not in comparison.gone and not isinstance(now, Edge):
        return None
    if not (now or old.kind == EdgeKind.WRITES) or not (owner := _lasting_owner(comparison, target)):
        return None
    if now is None:
        return (Reason.MISSING_MEMBER, True) if _refuses_keyword(head, owner, target.name) else None
    if _is_inherited_from_outside(base, target):
        return None
    later = comparison.later(target.id)
    reason = Reason.ARGUMENT_MISMATCH if later and later.name == target.name else Reason.MISSING_MEMBER
    # One that lives on in another form was not deleted in favour of an inherited one.
    return reason, later is not None and not _has_outside_namesake(base, target)


def _fallen_outside(
    comparison: Comparison, old: Edge, now: Edge, target: Symbol
) -> tuple[Reason, bool] | None:
    """The verdict on a use of a top-level name, if it is now only guessed to come from outside."""
    base, head, later = comparison.base, comparison.head, comparison.later(target.id)
    is_kept = later is not None and later.name == target.name and target not in comparison.gone
    reason = Reason.ARGUMENT_MISMATCH if is_kept else Reason.UNDEFINED_NAME
    imports = _outside_imports(head, now.file)
    has_same_imports = imports <= _outside_imports(base, old.file)
    if head.language(now.file).checks().is_fallback(now.target):
        return reason, has_same_imports and later is not None
    if now.target == target.name or _is_taken_by_wildcard(comparison, now, target, imports):
        return reason, has_same_imports
    # One that lives on in another form was not deleted in favour of an outside namesake.
    is_namesake = now.target.endswith(f".{target.name}")
    is_doubtful = is_namesake and has_same_imports and now.target not in base.store.external_names().values()
    return (reason, False) if later and is_doubtful else None


def _is_taken_by_wildcard(comparison: Comparison, now: Edge, target: Symbol, imports: set[str]) -> bool:
    """Whether only the import of a whole module explains a name. Nothing else may show that it has one."""
    base, head, home = comparison.base, comparison.head, comparison.later_id(target.file)
    module, _, name = now.target.rpartition(".")
    return (
        name == target.name
        and module in imports & _outside_imports(base, comparison.earlier_id(now.file))
        and now.target not in base.store.external_names().values()
        and now.target not in head.store.external_names(kind=[EdgeKind.IMPORTS]).values()
        and _outside_imports(head, home) <= _outside_imports(base, target.file)
    )


def _outside_imports(graph: Snapshot, file: str) -> set[str]:
    links = graph.store.links(file=[symbol_key(file)], kind=[EdgeKind.IMPORTS])
    return set(graph.store.externals([link.target for link in links]).values())


def _has_outside_namesake(base: Snapshot, member: Symbol) -> bool:
    """Whether an outside base of a member's type is known to have a member of that name."""
    bases = base.store.externals(closure([symbol_key(member.parent or "")], base.dispatch.bases)).values()
    return not {f"{each}.{member.name}" for each in bases}.isdisjoint(base.store.external_names().values())


def _stranded(comparison: Comparison) -> Iterator[tuple[Edge, Edge | Unresolved | None]]:
    """Each old edge to what is gone, with what its site is now, unless other code of ours serves it."""
    base, head = comparison.base, comparison.head
    # A call that no longer suits its function falls to an outside base or module, which may overload it.
    changed = [old for old, new in comparison.changes.kept if old.signature != new.signature]
    targets = [*comparison.gone, *(each for each in changed if each.kind in CALLABLES)]
    links = base.store.links(target={key_of(symbol) for symbol in targets}, possible=[False])
    edges = base.edges(sorted(x for x in links if not x.implied and x.kind != EdgeKind.OVERRIDES))
    files = [symbol_key(comparison.later_id(file)) for file in {edge.file for edge in edges}]
    sites: dict[object, list[Edge | Unresolved]] = defaultdict(list)
    every: list[Edge | Unresolved] = [*head.store.unresolved(file=files)]
    every += head.edges(sorted(head.store.links(file=files)))
    for site in every:
        sites[(site.file, site.line), site.column].append(site)
    for edge in edges:
        now = sites[comparison.later_line(edge.file, edge.line), edge.column]
        inside = [site for site in now if isinstance(site, Edge) and not site.external]
        if all(_is_placeholder(comparison, edge, site) for site in inside):
            yield edge, next(iter(inside or now), None)


def _is_placeholder(comparison: Comparison, old: Edge, new: Edge) -> bool:
    """Whether a call of a written method now falls to a generated base, as an RPC's does to its default."""
    before, after = (
        comparison.base.store[symbol_key(old.target)],
        comparison.head.store[symbol_key(new.target)],
    )
    is_method = before.kind is after.kind is SymbolKind.METHOD and comparison.earlier_line(
        after.file, after.line
    )
    return bool(is_method) and Trait.GENERATED in after.traits and Trait.GENERATED not in before.traits


def _lasting_owner(comparison: Comparison, member: Symbol) -> Symbol | None:
    """The type that had a member, if it is still there with the same bases. New ones may supply anything."""
    before, after = (
        comparison.base.store.get(symbol_key(member.parent or "")),
        comparison.later(member.parent or ""),
    )
    if before is None or after is None or after.parent is None:
        return None
    lineages = [
        {each.id for each in graph.store.load(closure([key_of(owner)], graph.dispatch.bases)).values()}
        for graph, owner in ((comparison.base, before), (comparison.head, after))
    ]
    return after if lineages[1] <= set(map(comparison.later_id, lineages[0])) else None


def _refuses_keyword(head: Snapshot, owner: Symbol, name: str) -> bool:
    """Whether a type has no constructor, alias or option that could take a keyword."""
    lineage = [
        each for each in head.store.load(closure([key_of(owner)], head.dispatch.bases)).values() if each.file
    ]
    if head.store.with_trait(Trait.CONSTRUCTOR, parent=[key_of(each) for each in lineage]):
        return False
    pattern = rf"""["']{re.escape(name)}["']|\bextra\s*=\s*["']allow"""
    return not any(re.search(pattern, source(head, each)) for each in lineage)


def _is_inherited_from_outside(base: Snapshot, member: Symbol) -> bool:
    """Whether a member overrode or called an outside namesake, which then still serves its users."""
    used = base.store.externals([target for _, target, _ in base.store.ends(source=[key_of(member)])])
    return Trait.OVERRIDE in member.traits or any(name.endswith(f".{member.name}") for name in used.values())
