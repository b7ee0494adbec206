"""What a change does to the structure of the whole: dependencies, cycles, dead code and risk."""

from collections.abc import Mapping

from codegraph.analysis.architecture import crossings, grouped, production_files, unit
from codegraph.analysis.comparison import Comparison
from codegraph.analysis.cycles import Cycle, cycles
from codegraph.analysis.dependencies import Dependency, dependency_rows
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.tests import untested
from codegraph.analysis.unused import Unused, dead_code, graded
from codegraph.errors import InvalidSettings
from codegraph.ids import Key, symbol_key
from codegraph.model import EdgeKind, Symbol
from codegraph.results import Hits, Results
from codegraph.store.reads import Link, key_of


def new_dependencies(comparison: Comparison) -> Results[Dependency]:
    """The pairs of production packages of which the first did not use the second before."""
    packages = {unit(file, "package") for file in comparison.changes.files}

    def between(graph: Snapshot) -> dict[tuple[str, str], list[Link]]:
        files = {
            key for key in production_files(graph) if unit(graph.store.paths[key], "package") in packages
        }
        return grouped(crossings(graph, files), "package")

    old = {(comparison.later_unit(a), comparison.later_unit(b)) for a, b in between(comparison.base)}
    return dependency_rows(
        comparison.head, {k: v for k, v in between(comparison.head).items() if k not in old}
    )


def new_cycles(comparison: Comparison) -> Results[Cycle]:
    """The cycles among files, then among packages, that are new or have a new member."""
    found: Results[Cycle] = Results()
    before, after = _uses(comparison, [EdgeKind.IMPORTS])
    for level in ("file", "package") if before != after or _is_redeclared(comparison) else ():
        now = cycles(comparison.head, level)
        old = [
            {comparison.later_unit(m) for m in each.members}
            for each in (cycles(comparison.base, level) if now else ())
        ]
        found += [cycle for cycle in now if not any(group.issuperset(cycle.members) for group in old)]
    return found


def newly_unused(comparison: Comparison) -> Results[Unused]:
    """The symbols that nothing reaches now, less those that nothing reached before."""
    before, after = _uses(comparison, None)
    if before <= after and not _is_redeclared(comparison):
        return Results()
    dead = dead_code(comparison.head)
    new = {symbol.id for symbol in dead.symbols.values()}
    try:
        earlier = dead_code(comparison.base).symbols.values() if new else ()
        old = {comparison.later_id(symbol.id) for symbol in earlier}
    except InvalidSettings:
        # Today's roots may name what the base lacks. Then only what this change adds is known to be new.
        old = new - {symbol.id for symbol in comparison.changes.added}
    return Results(
        row
        for row in (graded(comparison.head, dead) if new - old else ())
        if old.isdisjoint(s.id for s in (row.symbol, *comparison.head.ancestors(row.symbol)))
    )


def untested_among(graph: Snapshot, changed: Mapping[Key, Symbol]) -> Hits:
    """Those of the changed functions that no test reaches, the most complex first."""
    has_production = any(not symbol.is_test for symbol in changed.values())
    found = [hit for hit in (untested(graph) if has_production else ()) if key_of(hit.symbol) in changed]
    return Hits(sorted(found, key=lambda hit: -hit.symbol.complexity))


def _uses(comparison: Comparison, kinds: list[str] | None) -> list[set[object]]:
    """What the changed files use in each state. They are far cheaper to compare than whole graphs."""
    files = [symbol_key(file) for file in comparison.changes.files]
    states = (graph.store.links(file=files, kind=kinds) for graph in (comparison.base, comparison.head))
    return [{(x.source, x.target, x.kind, x.reason) for x in links} for links in states]


def _is_redeclared(comparison: Comparison) -> bool:
    """Whether more has changed than the bodies of functions."""
    changes = comparison.changes
    differs = any(
        (a.id, a.signature, a.traits, a.exported) != (b.id, b.signature, b.traits, b.exported)
        for a, b in changes.kept
    )
    return differs or bool(changes.added or changes.removed)
