"""The production symbols that no entry point reaches. An import alone is not a use.

A symbol is only `possible` if anything that the graph cannot see might use it, or might use a symbol
that reaches it. Reflection by computed names is beyond the graph, so even `likely` is not proof.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from typing import Annotated, NamedTuple

import attrs
import msgspec

from codegraph.analysis import arguments
from codegraph.analysis.architecture import production_files
from codegraph.analysis.definitions import manifest_entries, published
from codegraph.analysis.dispatch import closure
from codegraph.analysis.entries import programs
from codegraph.analysis.liveness import Liveness
from codegraph.analysis.lookup import find_subjects, in_source_order
from codegraph.analysis.mentions import lines_with
from codegraph.analysis.parameters import About, Role
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.tiers import left_out_remarks
from codegraph.analysis.unseen_uses import UnseenUses
from codegraph.errors import AmbiguousSymbol, InvalidSettings, SymbolNotFound
from codegraph.frameworks.rows import TABLE
from codegraph.ids import Key, symbol_key
from codegraph.model import Confidence, EdgeKind, Hit, Reference, Symbol, Trait
from codegraph.results import Results

_MIGRATION = re.compile(r"(?:^|/)(?:migrations?|migrate|versions)/(?:[Vv]?\d|[0-9a-f]{12}_)")
"""A file or folder whose name starts with a version, in a folder of migrations."""


class UnusedSettings(msgspec.Struct, forbid_unknown_fields=True):
    """The repository's `unused` table."""

    roots: list[str] = []
    library: bool = True


class Grade(StrEnum):
    """How sure it is that a symbol is unused."""

    LIKELY = "likely"
    POSSIBLE = "possible"


@attrs.frozen
class Unused(Hit):
    """A symbol that no entry point reaches. `reason` explains the grade in words."""

    grade: Grade = Grade.POSSIBLE
    group_lines: int = 0
    """The lines of its group: the rows around it that use each other, and can be deleted together."""


Roots = Annotated[Reference | Iterable[Reference], About("A further entry point.", Role.SYMBOL, "root")]
Library = Annotated[
    bool, About("No other repository uses what is public here.", name="application", switch=(None, False))
]


@question(Topic.WHOLE, "", "--application --scope src")
def unused(graph: Snapshot, *, roots: Roots = (), library: Library | None = None) -> Results[Unused]:
    """The production symbols that no entry point reaches, graded likely or possible, with the reason.

    `roots` are further entry points. With `library=False`, being public is no sign of use elsewhere. Likely
    ones come first, and among them the largest groups. Generated code and migrations are left out, and so is
    a member whose parent is there with the same grade.
    """
    return graded(graph, dead_code(graph, roots, library))


class DeadCode(NamedTuple):
    """The production symbols that no entry point reaches, and how that was found."""

    symbols: dict[Key, Symbol]
    liveness: Liveness
    library: bool


def dead_code(graph: Snapshot, roots: Roots = (), library: bool | None = None) -> DeadCode:
    """What nothing reaches, before any doubt about it is looked for."""
    settings = arguments.table(
        "unused", graph.index.settings.get("unused", {}), UnusedSettings, InvalidSettings
    )
    try:
        entries = find_subjects(graph, settings.roots)
    except (SymbolNotFound, AmbiguousSymbol) as error:
        raise InvalidSettings(f"unused.roots: {error}") from error
    entries += find_subjects(graph, roots)
    library = settings.library if library is None else library
    symbols = graph.store.symbols(is_test=[False])
    liveness = Liveness(graph, symbols)
    liveness.spread([*_entry_points(graph, library), *graph.with_members(entries), *liveness.test_code])
    liveness.spread(key for key, symbol in symbols.items() if _is_not_deleted_by_hand(symbol))
    liveness.spread(key for key, ran in graph.observed.ran.items() if ran)
    outlines = graph.index.outlines
    liveness.spread(key for key, symbol in symbols.items() if symbol.language in outlines)
    dead = {key: symbol for key, symbol in symbols.items() if key not in liveness.reached}
    return DeadCode(dead, liveness, library)


def graded(graph: Snapshot, code: DeadCode) -> Results[Unused]:
    """The rows of `unused`."""
    dead, liveness, library = code
    unseen = UnseenUses(graph, dead, library)
    doubts: dict[Key, str] = {}
    fresh = {key: doubt for key in dead if (doubt := unseen.doubt(key))}
    while fresh:
        doubts |= fresh
        for key in sorted(fresh, key=lambda key: dead[key].id):
            for used in liveness.spread([key]) & dead.keys():
                doubts.setdefault(
                    used, f"no entry point reaches it, but it stands or falls with {dead[key].id}"
                )
        members = [key for key in dead if key not in doubts and symbol_key(dead[key].parent or "") in doubts]
        fresh = {key: doubt for key in members if (doubt := unseen.handed_out(dead[key]))}

    keys = {symbol.id: key for key, symbol in dead.items()}
    shown = {
        keys[symbol.id]: symbol
        for symbol in in_source_order(dead.values())
        if symbol.parent not in keys or (keys[symbol.parent] in doubts) != (keys[symbol.id] in doubts)
    }
    found = []
    for group in _groups(liveness, dead, doubts):
        rows = in_source_order(shown[key] for key in group if key in shown)
        lines = sum(symbol.end_line - symbol.start_line + 1 for symbol in rows)
        group_rows = [_row(s, doubts.get(keys[s.id]), liveness.is_named(keys[s.id]), lines) for s in rows]
        found += [group_rows] if group_rows else []
    found.sort(
        key=lambda rows: (rows[0].grade, -rows[0].group_lines, rows[0].file, rows[0].line, rows[0].symbol.id)
    )
    return Results(row for rows in found for row in rows).remarking(*left_out_remarks(graph))


def _groups(liveness: Liveness, dead: Collection[Key], doubts: Collection[Key]) -> Iterator[set[Key]]:
    """The sets of dead symbols of one grade that use each other, and so can be deleted together."""
    neighbours = defaultdict(list)
    for key in dead:
        for used in liveness.uses(key):
            if used in dead and (used in doubts) == (key in doubts):
                neighbours[key].append(used)
                neighbours[used].append(key)
    seen: set[Key] = set()
    for key in dead:
        if key not in seen:
            seen |= (group := closure([key], neighbours))
            yield group


def _is_not_deleted_by_hand(symbol: Symbol) -> bool:
    """A tool writes generated code again, and runs each migration by its place."""
    return Trait.GENERATED in symbol.traits or _MIGRATION.search(symbol.file) is not None


def _row(symbol: Symbol, doubt: str | None, is_named: bool, lines: int) -> Unused:
    reason = doubt or ("only unused code uses it" if is_named else "nothing uses it")
    grade, confidence = (Grade.POSSIBLE, Confidence.POSSIBLE) if doubt else (Grade.LIKELY, Confidence.EXACT)
    return Unused(
        symbol, symbol.file, symbol.line, 0, confidence, reason=reason, grade=grade, group_lines=lines
    )


def _entry_points(graph: Snapshot, library: bool) -> list[Key]:
    """Any file may be loaded or run as a script, so all top-level code counts. A model makes its table."""
    fronts = [*manifest_entries(graph), *_front_barrels(graph, library)]
    models = [symbol_key(table.method) for table in graph.findings.effects([TABLE]) if table.method]
    return [*graph.store.paths, *programs(graph), *graph.started, *models, *published(graph, fronts)]


def _front_barrels(graph: Snapshot, library: bool) -> list[str]:
    """The files that do nothing but import, and that are front doors.

    Either a text names one, as a bundler's settings name its entry, or no other kind of file in a library
    imports it.
    """
    files, paths = production_files(graph), graph.store.paths
    sizes = graph.store.count("symbols", "file")
    ends = graph.store.ends(source={key for key in files if sizes[key] == 1})
    bare = {source for source, _, _ in ends} - {
        source for source, _, kind in ends if kind != EdgeKind.IMPORTS
    }
    imported = {
        link.target for link in graph.store.links(target=bare) if link.file in files and link.file not in bare
    }
    return [
        paths[key]
        for key in bare
        if (library and key not in imported) or any(lines_with(graph, "/".join(paths[key].split("/")[-2:])))
    ]
