"""The answers that are more than a list of hits. All are frozen, and hold data only."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import StrEnum

import attrs

from codegraph.display import Displayed, Drawable
from codegraph.model import Confidence, Diagnostic, Edge, Effect, EntryPoint, Hit, Route, Symbol, Unresolved
from codegraph.notes.records import Note
from codegraph.results import Hits, ReachingTests, Results


class Detail(StrEnum):
    """How much an explanation holds."""

    COMPACT = "compact"
    STANDARD = "standard"
    DEEP = "deep"


@attrs.frozen
class Explanation(Displayed):
    """All that is known about one symbol.

    `source` starts at `symbol.start_line`. It and the lists may be cut: `totals` has the full length of
    each under the field's name, in lines for `source`. `unresolved` sites might be further callers.
    `routes` are those that it handles, or is middleware of.
    """

    symbol: Symbol
    source: str
    members: Results[Symbol]
    callers: Hits
    callees: Hits
    references: Hits
    supertypes: Hits
    subtypes: Hits
    renders: Hits
    rendered_by: Hits
    tests: Hits
    unresolved: Results[Unresolved]
    impact: ImpactSummary
    routes: Results[Route]
    notes: Results[Note]
    totals: Mapping[str, int]
    tests_are_lower_bound: bool


@attrs.frozen
class ImpactSummary(Displayed):
    """How many symbols a change can reach, in how many files, and how many of them only possibly.

    If it is `cut`, counting stopped early and each figure is a lower bound.
    """

    production: int
    tests: int
    files: int
    possible: int
    cut: bool = False


@attrs.frozen
class Tree(Drawable):
    """A symbol and its neighbours, and theirs. `hit` cites the site, and is None at the root.

    A `repeated` symbol has its children elsewhere in the tree. A `cut` one has some beyond the depth.
    """

    symbol: Symbol
    hit: Hit | None = None
    children: tuple[Tree, ...] = ()
    repeated: bool = False
    cut: bool = False

    def walk(self) -> Iterator[Tree]:
        """This node and all below it, each before its children."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(reversed(node.children))


@attrs.frozen
class Stats(Displayed):
    """The size of the graph. `edges` counts exact edges within the repository."""

    files: int
    symbols: int
    edges: int
    possible_edges: int
    external_edges: int
    unresolved: int
    files_by_language: Mapping[str, int]
    symbols_by_kind: Mapping[str, int]
    edges_by_kind: Mapping[str, int]
    unresolved_by_reason: Mapping[str, int]


@attrs.frozen
class Overview(Displayed):
    """A first look at a repository. `totals` has the full length of each list, under the field's name."""

    stats: Stats
    packages: Results[Package]
    entry_points: Results[Symbol]
    routes: Results[Route]
    dependencies: Results[OutsideDependency]
    central: Results[Hotspot]
    diagnostics: Results[Diagnostic]
    totals: Mapping[str, int]


@attrs.frozen
class Package(Displayed):
    """A folder that holds source files; the root is ".". `is_test` if all of them are test code."""

    path: str
    files: int
    symbols: int
    lines: int
    is_test: bool


@attrs.frozen
class OutsideDependency(Displayed):
    """A module of a standard library or a dependency, how many files import it, and the first to."""

    name: str
    files: int
    test_files: int
    file: str
    line: int


@attrs.frozen
class Hotspot(Displayed):
    """A symbol with the number of production symbols that use it, and that it uses."""

    symbol: Symbol
    fan_in: int
    fan_out: int
    score: int


@attrs.frozen
class Dependency(Displayed):
    """One file or package uses another at `count` sites. `edge` is the first of them."""

    source: str
    target: str
    count: int
    edge: Edge


@attrs.frozen
class Cycle(Drawable):
    """Files or packages that all reach each other by imports. `edges` is a shortest loop among them."""

    members: tuple[str, ...]
    edges: tuple[Edge, ...]


@attrs.frozen
class Coupling(Displayed):
    """How many files or packages use this one, and how many it uses. Instability is the latter's share."""

    name: str
    fan_in: int
    fan_out: int
    instability: float


@attrs.frozen
class Violation(Displayed):
    """A breach of the setting `rule`. `edges` is the evidence, where the rule is about edges."""

    rule: str
    message: str
    file: str
    line: int
    edges: tuple[Edge, ...] = ()


class Grade(StrEnum):
    """How sure it is that a symbol is unused."""

    LIKELY = "likely"
    POSSIBLE = "possible"


@attrs.frozen
class Unused(Hit):
    """A symbol that no entry point reaches. `reason` explains the grade in words."""

    grade: Grade = Grade.POSSIBLE


@attrs.frozen
class SymbolChange(Displayed):
    """A symbol in two states. It has no `before` if it came, and no `after` if it went."""

    before: Symbol | None
    after: Symbol | None

    @property
    def symbol(self) -> Symbol:
        """The symbol in its latest state."""
        latest = self.after or self.before
        assert latest
        return latest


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


@attrs.frozen
class Endpoint(Displayed):
    """What a route's middleware and handler do, and the `clients` in the repository that request it.

    `tables` and `variables` sum up `queries` and `environment`. Effects are found at any depth.
    """

    route: Route
    calls: Tree
    tables: tuple[str, ...]
    variables: tuple[str, ...]
    queries: Results[Effect]
    environment: Results[Effect]
    requests: Results[Effect]
    errors: Results[Effect]
    clients: Hits


@attrs.frozen
class ErrorSite(Displayed):
    """`symbol` raises or makes an `error`, which is a type or a message. No handler of it is looked for."""

    error: str
    symbol: Symbol
    file: str
    line: int
    entry_points: tuple[EntryPoint, ...]


class Severity(StrEnum):
    """Request data in SQL or a shell is high, and in a path or URL medium. The environment is low."""

    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


@attrs.frozen
class FlowStep(Displayed):
    """Data is read (`source`), goes through a `text`, `call`, `return` or `argument`, or enters a `sink`."""

    kind: str
    name: str
    file: str
    line: int


@attrs.frozen
class DataFlow(Displayed):
    """Data from a `request` or the `environment` may reach the `sink`: `sql`, `shell`, `path` or `url`.

    It is cited at the sink, inside `symbol`. It is only `possible` if the sink's receiver is of unknown type.
    """

    severity: Severity
    source: str
    sink: str
    symbol: Symbol
    file: str
    line: int
    steps: tuple[FlowStep, ...]
    confidence: Confidence = Confidence.EXACT
