"""The sites that a change breaks: they now point at nothing, or their arguments no longer fit.

A fault that was there before is not reported. Types of arguments are judged only as far as the resolver
judges them, so this finds less than a compiler does.
"""

import difflib
from collections import defaultdict
from collections.abc import Iterator

from codegraph.analysis.changes import Difference
from codegraph.analysis.definitions import lines
from codegraph.analysis.snapshot import Snapshot
from codegraph.ids import symbol_key
from codegraph.model import Confidence, Edge, EdgeKind, Hit, Reason, Symbol, Trait, Unresolved
from codegraph.results import Hits
from codegraph.store.reads import key_of

_MISSING = (Reason.UNDEFINED_NAME, Reason.MISSING_MEMBER, Reason.MISSING_MODULE)

_Site = tuple[str, int, int]


def broken(base: Snapshot, head: Snapshot, difference: Difference) -> Hits:
    """A hit for each broken site, production code first."""
    if not difference.files:
        return Hits()
    comparison = _Comparison(base, head, difference)
    found: dict[_Site, Hit] = {}
    for site, hit in (*comparison.missing(), *comparison.mismatched(), *comparison.stranded()):
        found.setdefault(site, hit)
    return Hits(found[site] for site in sorted(found, key=lambda site: (found[site].symbol.is_test, site)))


class _Comparison:
    """Follows each site from one state to the other: by its line if that is unchanged, else by name."""

    def __init__(self, base: Snapshot, head: Snapshot, difference: Difference) -> None:
        self._base, self._head = base, head
        self._earlier = {new.id: old.id for old, new in difference.kept}
        self._changed = set(difference.files)
        self._gone = [*difference.removed, *(old for old, new in difference.kept if old.id != new.id)]
        self._gone_names = {symbol.name for symbol in self._gone}
        self._old_lines: dict[str, dict[int, int]] = {}

    def missing(self) -> Iterator[tuple[_Site, Hit]]:
        """Sites that name what does not exist, and did resolve or name something that is gone."""
        old = self._base.store.unresolved(reason=_MISSING)
        known = {(site.source, site.name) for site in old}
        suspects = self._head.store.unresolved(reason=_MISSING)
        old_places = {(site.file, site.line, site.column) for site in old}
        for site in suspects:
            if self._earlier_place(site) in old_places:
                continue
            edge = self._earlier_edge(site)
            is_new = (self._earlier.get(site.source, site.source), site.name) not in known
            if edge or (is_new and site.name in self._gone_names):
                yield self._hit(site, site.reason, edge)

    def mismatched(self) -> Iterator[tuple[_Site, Hit]]:
        """Calls whose arguments do not fit, unless they did not fit before either."""
        old = self._base.edges(self._base.store.links(reason=[Reason.ARGUMENT_MISMATCH]))
        old_places = {(edge.file, edge.line, edge.column) for edge in old}
        old_pairs = {(edge.source, edge.target) for edge in old}
        for edge in self._head.edges(sorted(self._head.store.links(reason=[Reason.ARGUMENT_MISMATCH]))):
            place = self._earlier_place(edge)
            pair = tuple(self._earlier.get(id, id) for id in (edge.source, edge.target))
            if place not in old_places if place else pair not in old_pairs:
                yield self._hit(edge, edge.reason, edge)

    def stranded(self) -> Iterator[tuple[_Site, Hit]]:
        """Untouched uses of what is gone, where the resolver can no longer tell that it is missing.

        The receiver's type may be gone too, the import of a deleted module looks like a dependency's, and
        an outside base might supply a removed member.
        """
        lost_imports = set()
        for edge, site in sorted(self._left_behind(), key=lambda pair: pair[0].kind != EdgeKind.IMPORTS):
            target = self._base.store[symbol_key(edge.target)]
            if edge.kind == EdgeKind.IMPORTS and self._head.store.get(symbol_key(target.file)) is None:
                lost_imports.add((edge.file, target.file))
            if (edge.file, target.file) in lost_imports:
                yield self._hit(site, Reason.MISSING_MODULE, edge)
            elif isinstance(site, Unresolved):
                yield self._hit(site, Reason.MISSING_MEMBER, edge)
            elif self._base.has_outside_base(target) and not self._was_an_override(target):
                yield self._hit(site, Reason.MISSING_MEMBER, edge, Confidence.POSSIBLE)

    def _left_behind(self) -> Iterator[tuple[Edge, Edge | Unresolved]]:
        """Each old edge to what is gone, with its site now, if that leads to nothing in the repository."""
        links = self._base.store.links(target=[key_of(symbol) for symbol in self._gone], possible=[False])
        edges = self._base.edges(sorted(x for x in links if not x.implied and x.kind != EdgeKind.OVERRIDES))
        by_place = {(edge.file, edge.line, edge.column): edge for edge in reversed(edges)}
        files = [symbol_key(file) for file in {edge.file for edge in edges}]
        sites: list[Edge | Unresolved] = [*self._head.store.unresolved(file=files)]
        sites += self._head.edges(sorted(self._head.store.links(file=files)))
        now = defaultdict(list)
        for site in sites:
            if (place := self._earlier_place(site)) and place in by_place:
                now[place].append(site)
        for place, found in now.items():
            if not any(isinstance(site, Edge) and not site.external for site in found):
                yield by_place[place], found[0]

    def _was_an_override(self, member: Symbol) -> bool:
        """Whether a member overrode or called an outside namesake, which then still serves its users."""
        used = self._base.store.externals(
            [target for _, target, _ in self._base.store.ends(source=[key_of(member)])]
        )
        return Trait.OVERRIDE in member.traits or any(
            name.endswith(f".{member.name}") for name in used.values()
        )

    def _hit(
        self,
        site: Edge | Unresolved,
        reason: str,
        edge: Edge | None,
        confidence: Confidence = Confidence.EXACT,
    ) -> tuple[_Site, Hit]:
        symbol = self._head.store[symbol_key(site.source)]
        hit = Hit(
            symbol, site.file, site.line, 1, confidence, site.kind, str(reason), (edge,) if edge else ()
        )
        # The import of a missing module is one fault, however many names its line takes.
        is_whole_line = site.kind == EdgeKind.IMPORTS and reason == Reason.MISSING_MODULE
        return (site.file, site.line, 0 if is_whole_line else site.column), hit

    def _earlier_edge(self, site: Unresolved) -> Edge | None:
        source = symbol_key(self._earlier.get(site.source, site.source))
        links = sorted(x for x in self._base.store.links(source=[source], possible=[False]) if not x.implied)
        place = self._earlier_place(site)
        for link in links:
            if place[1:] == link[1:3] if place else self._base.store[link.target].name == site.name:
                return self._base.edge(link)
        return None

    def _earlier_place(self, site: Edge | Unresolved) -> _Site | None:
        """Where a site was, if its line is unchanged."""
        if site.file not in self._changed:
            return site.file, site.line, site.column
        old_file = self._earlier.get(site.file)
        if old_file is None:
            return None
        if site.file not in self._old_lines:
            matcher = difflib.SequenceMatcher(None, lines(self._base, old_file), lines(self._head, site.file))
            blocks = matcher.get_matching_blocks()
            self._old_lines[site.file] = {
                new + n: old + n for old, new, size in blocks for n in range(1, size + 1)
            }
        line = self._old_lines[site.file].get(site.line)
        return (old_file, line, site.column) if line else None
