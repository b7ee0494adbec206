"""What a change does: the symbols that it touches, what it breaks, and the tests to run."""

from collections.abc import Iterator
from typing import Annotated

import attrs

from codegraph.analysis.broken import broken
from codegraph.analysis.changes import Difference, SymbolChange, difference
from codegraph.analysis.definitions import is_public, manifest_entries, published
from codegraph.analysis.impact import impact_of
from codegraph.analysis.lookup import in_source_order
from codegraph.analysis.parameters import DRAWING, About, Observed
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot, reading
from codegraph.analysis.tests import observed_tests_of, tests_of
from codegraph.display import Displayed
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, Route, Symbol, SymbolKind
from codegraph.results import Hits, ReachingTests, Results
from codegraph.store.reads import key_of


@attrs.frozen
class Review(Displayed):
    """What changed between the commit `base` and the commit `head`, which is None for the working tree.

    `renamed` includes moves to another file. `api_changes` holds the public production symbols that came,
    went, or changed name or signature. Each `broken` hit is the user of something that is gone or no
    longer fits; its `chain` holds the edge to that target, where there was one. `routes` are those
    whose handler or middleware is changed or affected.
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


Base = Annotated[str, About("The git revision to compare with.", positional=True)]


@question(Topic.CHANGE, "", "main", "v1.0 v2.0", options=DRAWING, refreshes=True)
def review(
    graph: Snapshot,
    base: Base = "HEAD",
    head: Annotated[str, About("The later revision, if not the working tree.", positional=True)]
    | None = None,
    *,
    observed: Observed = False,
) -> Review:
    """What a diff changed and broke, what it affects, and the tests to run.

    Nothing is checked out. Raises `GitError` for an unknown revision, no commits, or no git.
    """
    before = graph.index.at_revision(base, sparse=head is None)
    after = graph.index if head is None else graph.index.at_revision(head)
    with reading(before) as earlier, reading(after) as later:
        return _compared(earlier, later, before.commit or base, head and after.commit, observed)


def _compared(
    base: Snapshot, head: Snapshot, base_commit: str, head_commit: str | None, observed: bool
) -> Review:
    """Compare two states of one repository."""
    changes = difference(base, head)
    faults = broken(base, head, changes)
    renamed = changes.renamed
    touched = [*changes.added, *changes.modified, *(change.symbol for change in renamed)]
    # The importers of a module are affected only through the names that they use.
    changed = {key_of(symbol): symbol for symbol in touched if symbol.kind is not SymbolKind.MODULE}
    changed |= _former_users(base, head, changes) | _redirected(base, head, changes)
    changed |= {key_of(hit.symbol): hit.symbol for hit in faults}
    affected = impact_of(head, changed, None, True)
    to_test = changed | _edited_modules(changes)
    return Review(
        base=base_commit,
        head=head_commit,
        files=tuple(changes.files),
        added=Results(changes.added),
        removed=Results(changes.removed),
        renamed=Results(renamed),
        modified=Results(changes.modified),
        signature_changes=Results(SymbolChange(*pair) for pair in changes.kept if _signature_differs(*pair)),
        api_changes=Results(_api_changes(base, head, changes)),
        broken=faults,
        impact=Hits(affected, affected.unresolved),
        tests=observed_tests_of(head, to_test) if observed else tests_of(head, to_test, None, True),
        routes=affected.routes,
    )


def _edited_modules(changes: Difference) -> dict[Key, Symbol]:
    """Their top-level code runs in every test that imports them."""
    return {key_of(symbol): symbol for symbol in changes.modified if symbol.kind is SymbolKind.MODULE}


def _former_users(base: Snapshot, head: Snapshot, changes: Difference) -> dict[Key, Symbol]:
    """What used a removed symbol now does something else, even if it still resolves, as to a base method."""
    later = {old.id: new.id for old, new in changes.kept}
    links = base.incoming({key_of(symbol) for symbol in changes.removed}, None, True)
    users = base.store.load(link.source for link in links if link.kind != EdgeKind.IMPORTS).values()
    return head.store.load(symbol_key(later.get(user.id, user.id)) for user in users)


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
