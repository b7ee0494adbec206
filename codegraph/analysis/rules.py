"""A repository's own rules, checked against its production code.

A rule that could never fail, because of a misspelt key or a pattern that matches no file, is an error.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Literal

import msgspec

from codegraph.analysis import arguments
from codegraph.analysis.architecture import Crossing, crossings, production_files
from codegraph.analysis.baseline import SKIPPED, Accepted, Violation, Violations, read_baseline
from codegraph.analysis.comparison import Comparison
from codegraph.analysis.cycles import cycles
from codegraph.analysis.hotspots import hotspots
from codegraph.analysis.kinds import CALLABLES
from codegraph.analysis.parameters import FILTERS, FORMAT, About, Role
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot, reading
from codegraph.errors import CodegraphError, InvalidArgument, InvalidSettings
from codegraph.ids import Key, symbol_key
from codegraph.model import Diagnostic, Edge, Symbol
from codegraph.store.reads import Link

_Patterns = str | list[str]
_Threshold = Annotated[int, msgspec.Meta(ge=0)] | None


class Forbidden(msgspec.Struct, forbid_unknown_fields=True, rename={"source": "from"}):
    """Files that must not use some other files, or some `external` packages."""

    source: _Patterns
    to: _Patterns = []
    external: _Patterns = []

    def __post_init__(self) -> None:
        if not (self.to or self.external):
            raise ValueError("a forbidden dependency needs `to` or `external`")


class RuleSettings(msgspec.Struct, forbid_unknown_fields=True):
    """The repository's `rules` table. `layers` runs from the top down."""

    layers: list[_Patterns] = []
    forbidden: list[Forbidden] = []
    no_cycles: bool | Literal["file", "package"] = False
    type_only_cycles: bool = False
    max_complexity: _Threshold = None
    max_fan_out: _Threshold = None
    max_function_lines: _Threshold = None

    @property
    def cover_everything(self) -> bool:
        """Whether some rule holds for all production code."""
        thresholds = (self.max_complexity, self.max_fan_out, self.max_function_lines)
        return bool(self.no_cycles) or any(each is not None for each in thresholds)


@question(Topic.WHOLE, "", "--base origin/main", title="Violations", options=(*FILTERS, FORMAT))
def check(
    graph: Snapshot,
    rules: Mapping[str, Any] | None = None,
    *,
    baseline: Annotated[str | os.PathLike[str], About("Accept the violations in this file.", Role.INPUT)]
    | None = None,
    base: Annotated[str, About("Accept the violations of the merge base with this revision.")] | None = None,
) -> Violations:
    """Check the rules in the repository's settings: layers, cycles and thresholds.

    `rules` is a table to check instead. A dependency is one violation for each pair of files. A file that
    a rule covers and that could not be indexed is a violation too.
    """
    error = InvalidSettings if rules is None else InvalidArgument
    table = graph.index.settings.get("rules", {}) if rules is None else rules
    settings = arguments.table("rules", table, RuleSettings, error)
    accepted = read_baseline(arguments.path("baseline", baseline)) if baseline else []
    found = _violations(graph, settings, error)
    if base:
        with reading(graph.index.at_revision(base, sparse=True, merge_base=True)) as earlier:
            accepted += _earlier(Comparison(earlier, graph), settings)
    answer = Violations(found, accepted)
    return answer.remarking(
        not table and "No rules are set, so nothing was checked. Add [rules] to codegraph.toml.",
        bool(answer.accepted)
        and f"Violations accepted, since they are no worse than before: {len(answer.accepted)}.",
    )


def new_violations(comparison: Comparison) -> Violations:
    """The violations of today's rules that a change adds or makes worse."""
    table = comparison.head.index.settings.get("rules", {})
    settings = arguments.table("rules", table, RuleSettings, InvalidSettings)
    found = [row for row in _violations(comparison.head, settings, None) if row.rule != SKIPPED]
    return Violations(found, _earlier(comparison, settings) if found else ())


def _earlier(comparison: Comparison, rules: RuleSettings) -> list[Accepted]:
    """The violations of the base, under the names that things have now."""
    return [
        Accepted(row.rule, tuple(map(comparison.later_id, row.about)), row.value)
        for row in _violations(comparison.base, rules, None)
    ]


def _violations(graph: Snapshot, rules: RuleSettings, error: type[CodegraphError] | None) -> list[Violation]:
    """With no `error` to raise, a pattern may match nothing, as it may in another revision."""
    skipped = {each.file: each.message for each in graph.store.diagnostics() if hides_code(graph, each)}
    paths, covered = {*graph.store.paths.values(), *skipped}, set()

    def matching(patterns: _Patterns) -> set[str]:
        matched = {path for pattern in _listed(patterns) for path in _matches(paths, pattern, error)}
        covered.update(matched)
        return matched

    files = production_files(graph)
    found = crossings(graph, files) if rules.layers or rules.forbidden else []
    violations = [*_layers(graph, rules.layers, matching, found), *_cycles(graph, rules)]
    for rule in rules.forbidden:
        violations += _forbidden(graph, rule, matching, found, files)
    violations += _thresholds(graph, rules)
    violations += [
        Violation(SKIPPED, f"cannot be checked ({why}). Mend it, or add it to `exclude`", path, 1)
        for path, why in skipped.items()
        if path in covered or rules.cover_everything
    ]
    return sorted(violations, key=lambda v: (v.file, v.line, v.rule, v.message))


def hides_code(graph: Snapshot, diagnostic: Diagnostic) -> bool:
    """Whether it says that a source file, or a folder that may hold some, has none of its edges."""
    is_lost = diagnostic.message.startswith(("skipped:", "its uses are not resolved"))
    return is_lost and (graph.index.is_source(diagnostic.file) or "cannot be listed" in diagnostic.message)


def _listed(patterns: _Patterns) -> list[str]:
    return [patterns] if isinstance(patterns, str) else patterns


def _shown(patterns: _Patterns) -> str:
    return ", ".join(_listed(patterns))


def _matches(paths: set[str], pattern: str, error: type[CodegraphError] | None) -> list[str]:
    from pathspec import GitIgnoreSpec  # Slow to import, and few questions need it.

    try:
        spec = GitIgnoreSpec.from_lines([f"/{pattern.removeprefix('./').lstrip('/')}"])
    except ValueError as cause:
        raise (error or InvalidSettings)(f"rules: {pattern!r} is not a valid pattern") from cause
    if (matched := [path for path in paths if spec.match_file(path)]) or error is None:
        return matched
    raise error(f"rules: {pattern!r} matches no indexed file. Patterns are paths or globs from the root")


def _layers(
    graph: Snapshot, layers: list[_Patterns], matching: Callable[[_Patterns], set[str]], found: list[Crossing]
) -> Iterator[Violation]:
    # A file that several layers match belongs to the narrowest.
    members = sorted(enumerate(map(matching, layers)), key=lambda layer: -len(layer[1]))
    rank = {path: number for number, paths in members for path in paths}
    upward = [c for c in found if c.source in rank and c.target in rank and rank[c.target] < rank[c.source]]
    for (source, target), edges in _by_pair(graph, [(c.source, c.target, c.link) for c in upward]).items():
        lower, higher = _shown(layers[rank[source]]), _shown(layers[rank[target]])
        yield _cited(
            "layers", f"{source} uses {target}, but {lower} lies below {higher}", edges, (source, target)
        )


def _forbidden(
    graph: Snapshot,
    rule: Forbidden,
    matching: Callable[[_Patterns], set[str]],
    found: list[Crossing],
    files: set[Key],
) -> Iterator[Violation]:
    sources, targets = matching(rule.source), matching(rule.to)
    uses = [
        (c.source, c.target, c.link) for c in found if c.source in sources - targets and c.target in targets
    ]
    for package in _listed(rule.external):
        outside = graph.store.external_names_in(package)
        links = graph.store.links(target=outside, file=files & set(map(symbol_key, sources)), implied=[False])
        uses += [(graph.store.paths[link.file], package, link) for link in sorted(links)]
    for (source, target), edges in _by_pair(graph, uses).items():
        yield _cited(
            "forbidden",
            f"{source} uses {target}, which {_shown(rule.source)} must not",
            edges,
            (source, target),
        )


def _by_pair(graph: Snapshot, uses: list[tuple[str, str, Link]]) -> dict[tuple[str, str], list[Edge]]:
    pairs: dict[tuple[str, str], list[Edge]] = {}
    for source, target, link in uses:
        pairs.setdefault((source, target), []).append(graph.edge(link))
    return pairs


def _cited(rule: str, message: str, edges: list[Edge], about: tuple[str, ...]) -> Violation:
    return Violation(rule, message, edges[0].file, edges[0].line, tuple(edges), about)


def _cycles(graph: Snapshot, rules: RuleSettings) -> Iterator[Violation]:
    if rules.no_cycles:
        level = "package" if rules.no_cycles == "package" else "file"
        for cycle in cycles(graph, level, type_only=rules.type_only_cycles):
            yield _cited(
                "no_cycles",
                f"these import each other: {', '.join(cycle.members)}",
                [*cycle.edges],
                cycle.members,
            )


def _thresholds(graph: Snapshot, rules: RuleSettings) -> Iterator[Violation]:
    def functions() -> list[Symbol]:
        return list(graph.store.symbols(is_test=[False], kind=CALLABLES).values())

    measures: dict[str, Callable[[], list[tuple[Symbol, int]]]] = {
        "max_complexity": lambda: [(symbol, symbol.complexity) for symbol in functions()],
        "max_fan_out": lambda: [(spot.symbol, spot.fan_out) for spot in hotspots(graph, "fan_out")],
        "max_function_lines": lambda: [(s, s.end_line - s.start_line + 1) for s in functions()],
    }
    for rule, measure in measures.items():
        limit = getattr(rules, rule)
        for symbol, value in measure() if limit is not None else ():
            if value > limit:
                message = f"{symbol.id} has {value}; {rule} is {limit}"
                yield Violation(rule, message, symbol.file, symbol.line, (), (symbol.id,), value)
