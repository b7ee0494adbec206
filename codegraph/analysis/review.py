"""What a change does: the symbols that it touches, what it breaks, and the tests to run."""

from collections.abc import Callable, Iterator
from typing import Annotated

import attrs

from codegraph.analysis import consequences
from codegraph.analysis.baseline import Violation
from codegraph.analysis.breaks import broken
from codegraph.analysis.changes import Difference, SymbolChange
from codegraph.analysis.comparison import Comparison
from codegraph.analysis.cycles import Cycle
from codegraph.analysis.definitions import is_public, manifest_entries, published
from codegraph.analysis.dependencies import Dependency
from codegraph.analysis.effects import effects_in
from codegraph.analysis.history import Companion, companions
from codegraph.analysis.hotspots import Hotspot, riskiest
from codegraph.analysis.impact import impact_of
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.parameters import DRAWING, FORMAT, About, Observed
from codegraph.analysis.pictures.change import change_picture
from codegraph.analysis.pictures.record import Picture
from codegraph.analysis.question import Topic, question
from codegraph.analysis.routes import public
from codegraph.analysis.rules import new_violations
from codegraph.analysis.snapshot import Snapshot, reading
from codegraph.analysis.tests import observed_tests_of, tests_of
from codegraph.analysis.unused import Unused
from codegraph.display import Displayed, Reviewable
from codegraph.errors import GitError, InvalidSettings
from codegraph.frameworks.rows import RouteRow
from codegraph.ids import Key, symbol_key
from codegraph.indexing import Index
from codegraph.model import EdgeKind, Effect, EffectKind, Hit, Route, Symbol, SymbolKind
from codegraph.plugin.findings import UNKNOWN_TEXT
from codegraph.results import Hits, ReachingTests, Results, Row
from codegraph.store.reads import key_of


@attrs.frozen
class Review(Reviewable, Displayed):
    """What changed between the commit `base` and the commit `head`, which is None for the working tree.

    `renamed` includes moves to another file. `api_changes` holds the public production symbols that came,
    went, or changed name or signature. Each row of `broken` is a `Break`, and only an exact one should
    fail a build. `impact`, `tests` and `routes` hold what reaches the change now or reached it before.
    The lists from `variables` to `unused` hold only what is new.
    """

    base: str
    head: str | None
    files: tuple[str, ...]
    added: Results[Symbol]
    removed: Results[Symbol]
    renamed: Results[SymbolChange]
    modified: Results[Symbol]
    signature_changes: Results[SymbolChange]
    api_changes: Results[SymbolChange]
    broken: Hits
    impact: Hits
    tests: ReachingTests
    routes: Results[Route]
    removed_routes: Results[Route]
    riskiest: Results[Hotspot]
    variables: Results[Effect]
    dependencies: Results[Dependency]
    cycles: Results[Cycle]
    violations: Results[Violation]
    unused: Results[Unused]
    untested: Hits
    companions: Results[Companion]
    remarks: tuple[str, ...]

    def draw(self) -> Picture:
        """A picture of what the change touched, broke and affects, and of the tests to run."""
        return change_picture(self)


Base = Annotated[str, About("The git revision to compare with.", positional=True)]


@question(
    Topic.CHANGE,
    "",
    "origin/main --format markdown",
    "v1.0 v2.0",
    options=(*DRAWING, FORMAT),
    refreshes=True,
)
def review(
    graph: Snapshot,
    base: Base = "HEAD",
    head: Annotated[str, About("The later revision, if not the working tree.", positional=True)]
    | None = None,
    *,
    merge_base: Annotated[bool, About("Compare with the last commit that the two share.")] = True,
    observed: Observed = False,
) -> Review:
    """What a diff changed and broke, what it affects, and the tests to run.

    Nothing is checked out. Raises `GitError` for an unknown revision, no commits, or no git.
    """
    after = graph.index if head is None else graph.index.at_revision(head)
    before = after.at_revision(base, sparse=head is None, merge_base=merge_base)
    with reading(before) as earlier, reading(after) as later:
        found = _compared(
            Comparison(earlier, later), _named(before, base), head and _named(after, head), observed
        )
    if merge_base and head and head != base and before.checkouts() == after.checkouts():
        remark = f"{base} already holds all of {head}. To compare them as they stand, turn merge_base off."
        return attrs.evolve(found, remarks=(remark, *found.remarks))
    return found


def _named(index: Index, revision: str) -> str:
    """The members of a workspace have no one commit."""
    return revision if index.members else index.commit or revision


def _compared(comparison: Comparison, base_commit: str, head_commit: str | None, observed: bool) -> Review:
    """Compare two states of one repository."""
    base, head, changes = comparison.base, comparison.head, comparison.changes
    faults, remarks = (
        broken(comparison),
        [f"{each.file} is not fully reviewed: {each.message}." for each in comparison.unread],
    )
    touched = [*changes.added, *changes.modified, *(change.symbol for change in changes.renamed)]
    # The importers of a module are affected only through the names that they use.
    edited = {key_of(symbol): symbol for symbol in touched if symbol.kind is not SymbolKind.MODULE}
    old_routes, new_routes = _route_changes(comparison)
    cut_off = {key_of(hit.symbol): hit for hit in (*reversed(faults), *_former_users(comparison, old_routes))}
    rerouted = [symbol_key(comparison.later_id(row.handler)) for row in (*old_routes, *new_routes)]
    changed = head.store.load([*cut_off, *rerouted]) | _redirected(base, head, changes) | edited
    changed = {key: symbol for key, symbol in changed.items() if symbol.file}
    affected = impact_of(head, changed, None, True)
    direct = [_as_hit(hit) for key, hit in cut_off.items() if key in changed and key not in edited]
    to_test = changed | _edited_modules(changes)

    def optional(what: str, find: Callable[[], Results[Row]]) -> Results[Row]:
        """A fault in the settings or a gap in history must not hide what broke."""
        try:
            return find() if changes.files else Results()
        except (InvalidSettings, GitError) as error:
            remarks.append(f"{what} were not reviewed: {error}")
            return Results()

    return Review(
        base=base_commit,
        head=head_commit,
        files=tuple(changes.files),
        added=Results(changes.added),
        removed=Results(changes.removed),
        renamed=Results(changes.renamed),
        modified=Results(changes.modified),
        signature_changes=Results(SymbolChange(*pair) for pair in changes.kept if _signature_differs(*pair)),
        api_changes=Results(_api_changes(base, head, changes)),
        broken=faults,
        impact=Hits([*sorted(direct, key=lambda hit: (hit.file, hit.line)), *affected], affected.unresolved),
        tests=observed_tests_of(head, to_test) if observed else tests_of(head, to_test, None, True),
        routes=affected.routes,
        removed_routes=_removed_routes(comparison, old_routes),
        riskiest=riskiest(head, edited),
        variables=_new_variables(comparison),
        dependencies=optional("Dependencies", lambda: consequences.new_dependencies(comparison)),
        cycles=optional("Cycles", lambda: consequences.new_cycles(comparison)),
        violations=optional("The rules", lambda: new_violations(comparison)),
        unused=optional("Unused symbols", lambda: consequences.newly_unused(comparison)),
        untested=consequences.untested_among(head, edited),
        companions=optional("Files that change together", lambda: companions(base, head, changes.files)),
        remarks=tuple(remarks),
    )


def _as_hit(row: Hit) -> Hit:
    return Hit(row.symbol, row.file, row.line, 1, row.confidence, row.kind, row.reason, row.chain)


def _route_changes(comparison: Comparison) -> tuple[list[RouteRow], list[RouteRow]]:
    """The routes that only the base has, and only the head. A new prefix changes no handler's text."""
    before = {
        (row.method, row.path, *map(comparison.later_id, (row.handler, *row.middleware))): row
        for row in comparison.base.route_rows
    }
    after = {(row.method, row.path, row.handler, *row.middleware): row for row in comparison.head.route_rows}
    return [before[key] for key in before if key not in after], [
        after[key] for key in after if key not in before
    ]


def _removed_routes(comparison: Comparison, rows: list[RouteRow]) -> Results[Route]:
    served = {(row.method, row.forms) for row in comparison.head.route_rows} if rows else set()
    gone = public(comparison.base, [row for row in rows if (row.method, row.forms) not in served])
    return Results(route for route in gone if not route.is_test)


def _new_variables(comparison: Comparison) -> Results[Effect]:
    """The first read of each environment variable that production code did not read before."""
    old, new = (
        {each.text: each for each in reversed(effects_in(graph, [EffectKind.ENV])) if not each.symbol.is_test}
        for graph in (comparison.base, comparison.head)
    )
    return Results(new[name] for name in sorted(new.keys() - old.keys()) if UNKNOWN_TEXT not in name)


def _edited_modules(changes: Difference) -> dict[Key, Symbol]:
    """Their top-level code runs in every test that imports them."""
    return {key_of(symbol): symbol for symbol in changes.modified if symbol.kind is SymbolKind.MODULE}


def _former_users(comparison: Comparison, routes: list[RouteRow]) -> Iterator[Hit]:
    """What used a changed symbol or route and no longer does, even if it resolves, as to a base method."""
    base, head, changes = comparison.base, comparison.head, comparison.changes
    ids = {comparison.earlier_id(symbol.id) for symbol in changes.modified if symbol.parent}
    ids |= {*(symbol.id for symbol in comparison.gone), *(row.handler for row in routes)}
    now = {
        (x.source, x.target) for x in head.users({symbol_key(comparison.later_id(id)) for id in ids}, True)
    }
    links = [x for x in base.users(set(map(symbol_key, ids)), True) if x.kind != EdgeKind.IMPORTS]
    # The small application of one test serves the same URLs as those of many others.
    links = [x for x in links if not (x.kind == EdgeKind.REQUESTS and base.store[x.target].is_test)]
    for edge in base.edges(sorted(links, reverse=True)):
        user = comparison.later(edge.source)
        if user and (key_of(user), symbol_key(comparison.later_id(edge.target))) not in now:
            file, line = comparison.later_line(edge.file, edge.line) or (user.file, user.line)
            yield Hit(user, file, line, 1, edge.confidence, edge.kind, edge.reason, (edge,))


def _redirected(base: Snapshot, head: Snapshot, changes: Difference) -> dict[Key, Symbol]:
    """The symbols whose text is as it was, but whose names an edited import makes mean something else."""
    files = {module.file for module in _edited_modules(changes).values()}
    later = {key_of(old): key_of(new) for old, new in changes.kept}
    sources = [key_of(old) for old, new in changes.kept if new.file in files and new.parent]
    before = {(later[s], later.get(t, t)) for s, t, _ in base.store.ends(source=sources, possible=[False])}
    after = {(s, t) for s, t, _ in head.store.ends(source=[later[key] for key in sources], possible=[False])}
    return head.store.load(source for source, _ in before ^ after)


def _signature_differs(old: Symbol, new: Symbol) -> bool:
    return old.signature != new.signature and old.signature.replace(old.name, new.name, 1) != new.signature


def _api_changes(base: Snapshot, head: Snapshot, changes: Difference) -> Iterator[SymbolChange]:
    def is_api(graph: Snapshot, symbol: Symbol) -> bool:
        return symbol.kind is not SymbolKind.MODULE and is_public(graph, symbol)

    yield from (SymbolChange(symbol, None) for symbol in changes.removed if is_api(base, symbol))
    for old, new in changes.kept:
        was, now = is_api(base, old), is_api(head, new)
        if was != now or (was and (old.id != new.id or _signature_differs(old, new))):
            yield SymbolChange(old, new)
    yield from (SymbolChange(None, symbol) for symbol in changes.added if is_api(head, symbol))
    yield from _export_changes(base, head, changes)


def _export_changes(base: Snapshot, head: Snapshot, changes: Difference) -> Iterator[SymbolChange]:
    """The symbols that stayed where they are, but that a package has stopped or begun to hand on."""
    before, after = (published(graph, manifest_entries(graph)) for graph in (base, head))
    reported = {s.id for s in (*changes.added, *changes.removed)}
    reported |= {
        s.id
        for old, new in changes.kept
        if (old.id, old.exported) != (new.id, new.exported)
        for s in (old, new)
    }
    for symbol in in_source_order(
        s for key, s in (before | after).items() if (key in before) != (key in after)
    ):
        if symbol.parent == symbol.file and symbol.id not in reported:
            yield SymbolChange(symbol, None) if key_of(symbol) in before else SymbolChange(None, symbol)
