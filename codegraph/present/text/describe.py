"""Lays out the library's answers as documents, with production code before tests.

A report that has no layout here still gets one: its lists become sections, and its other fields facts.
"""

from collections.abc import Iterable, Iterator
from functools import singledispatch
from typing import Any

import attrs

from codegraph.analysis.baseline import Violations
from codegraph.analysis.context import Context
from codegraph.analysis.definitions import Definitions
from codegraph.analysis.endpoint import Endpoint
from codegraph.analysis.explain import Explanation
from codegraph.analysis.flows import DataFlows
from codegraph.analysis.overview import Overview
from codegraph.analysis.paths import CallChain
from codegraph.analysis.review import Review
from codegraph.analysis.tables import DatabaseTable
from codegraph.analysis.trees import Tree
from codegraph.limits import ASIDE_ROWS, EXCERPT_CHARACTERS
from codegraph.model import Hit, Route, Symbol, SymbolKind, Unresolved
from codegraph.present.document import Command, Document, Excerpt, Nested, Section, Shows, is_test
from codegraph.present.words import visible
from codegraph.results import Commands, Hits, ReachingTests, Results, Source

_LOWER_BOUND = (
    "The tests are a lower bound: others may reach this code in ways that the source does not show."
)


def describe(answer: object, title: str = "") -> Document:
    """The document for any answer of a `Graph`. `title` heads one that is a single list."""
    document = layout(answer, title)
    if isinstance(answer, Results):
        return attrs.evolve(document, remarks=[*document.remarks, *answer.remarks])
    return document


@singledispatch
def layout(answer: Any, title: str) -> Document:
    """The sections of an answer. Register a type only to show it otherwise than by its fields."""
    fields = attrs.asdict(answer, recurse=False, filter=lambda field, _: bool(field.repr))
    lists = {name: value for name, value in fields.items() if isinstance(value, list)}
    sections = [section(name, name.replace("_", " ").capitalize(), rows) for name, rows in lists.items()]
    return Document(sections, summary={name: value for name, value in fields.items() if name not in lists})


def section(name: str, title: str, rows: Iterable[Any], **options: Any) -> Section:
    """A section with its production code first, and otherwise in the order given."""
    return Section(name, title, sorted(rows, key=is_test), **options)


def source_section(symbol: Symbol, source: str) -> Section:
    """A symbol's source, or the start of it, in pieces that fit on a page."""
    pieces: list[list[str]] = []
    size = EXCERPT_CHARACTERS
    for line in source.split("\n"):
        # The line's number takes room too.
        if (size := size + len(line) + 6) > EXCERPT_CHARACTERS:
            pieces.append([])
            size = len(line)
        pieces[-1].append(line)
    excerpts, first = [], symbol.start_line
    for piece in pieces:
        excerpts.append(Excerpt(symbol, first, tuple(piece)))
        first += len(piece)
    return Section("source", "Source", excerpts, subject=symbol)


def outline_section(title: str, symbols: Iterable[Symbol]) -> Section:
    """Symbols in the order of the source, each beneath its parent."""
    levels: dict[str | None, int] = {}
    rows = []
    for symbol in symbols:
        levels[symbol.id] = level = levels.get(symbol.parent, -1) + 1
        rows.append(Nested(symbol, level, symbol.is_test))
    return section("results", title, rows)


def unresolved_aside(sites: Iterable[Unresolved]) -> Section:
    """Some of the sites that keep an answer from being sure to be complete."""
    title = "Unresolved sites that may belong here"
    return Section("unresolved", title, list(sites), optional=True, aside=True, most=ASIDE_ROWS)


def mentions_aside(answer: Hits) -> Section:
    """Some of the places that spell the subject's name, which no edge accounts for."""
    title = "Mentions of the name in strings, templates, configuration and unread code"
    return Section("mentions", title, answer.mentions, optional=True, aside=True, most=ASIDE_ROWS)


def routes_section(routes: Iterable[Route]) -> Section:
    """The routes that a change can affect."""
    return section("routes", "Routes affected", routes, optional=True)


def commands_aside(name: str, title: str, commands: Commands) -> Section:
    """Commands to run from the root."""
    whole, short = (
        Section(name, heading, [Command(tuple(words)) for words in lines], optional=True, aside=True)
        for heading, lines in (
            (title, commands),
            (f"{title}, and others, to keep them short", commands.short),
        )
    )
    return attrs.evolve(whole, brief=short) if commands.short != commands else whole


def tests_document(tests: ReachingTests, name: str, title: str) -> Document:
    """Test cases, the commands that run them, and whether there may be more."""
    sections = [
        Section(name, title, tests, shows=Shows.ROUTE),
        Section("through_fixtures", "Tests whose fixtures ran it", tests.through_fixtures, optional=True),
        commands_aside("commands", "Commands that run them", tests.commands),
    ]
    return Document(sections, remarks=[_LOWER_BOUND] * (tests.lower_bound and not tests.doubts))


@layout.register
def _document(answer: Document, title: str) -> Document:
    return answer


@layout.register(list)
def _rows(answer: list[Any], title: str) -> Document:
    return Document([section("results", title, answer)])


@layout.register
def _text(answer: str, title: str) -> Document:
    return Document([Section("results", title, answer.split("\n"))])


@layout.register
def _source(answer: Source, title: str) -> Document:
    return Document([source_section(answer.symbol, answer)])


@layout.register
def _outline(answer: Definitions, title: str) -> Document:
    return Document([outline_section(title, answer)])


@layout.register
def _violations(answer: Violations, title: str) -> Document:
    return Document([Section("results", title, answer, level="error")])


@layout.register
def _chain(answer: CallChain, title: str) -> Document:
    hops = Section("results", title, answer, shows=Shows.CODE | Shows.TEST)
    return Document([hops, unresolved_aside(answer.unresolved)])


@layout.register
def _hits(answer: Hits, title: str) -> Document:
    return Document(
        [section("results", title, answer), unresolved_aside(answer.unresolved), mentions_aside(answer)]
    )


@layout.register
def _context(answer: Context, title: str) -> Document:
    return Document(body=visible(answer.text), summary={"tokens": answer.tokens, "left_out": answer.left_out})


@layout.register
def _tests(answer: ReachingTests, title: str) -> Document:
    document = tests_document(answer, "results", title)
    entries = Section("outside_entries", "Also entered from outside the repository", answer.outside_entries)
    asides = [
        attrs.evolve(entries, optional=True, aside=True, most=ASIDE_ROWS),
        unresolved_aside(answer.unresolved),
        mentions_aside(answer),
    ]
    return attrs.evolve(document, sections=[*document.sections, *asides])


@layout.register
def _tree(answer: Tree, title: str) -> Document:
    return Document([Section("results", title, list(_branches(answer)))])


def _branches(root: Tree) -> Iterator[Nested]:
    top = Hit(root.symbol, root.symbol.file, root.symbol.line, depth=0)
    pending = [(root, 0, False)]
    while pending:
        node, level, in_tests = pending.pop()
        yield Nested(node.hit or top, level, in_tests, node.repeated, node.cut)
        children = sorted(node.children, key=is_test)
        pending += [(child, level + 1, in_tests or is_test(child)) for child in reversed(children)]


def _cut_section(
    report: Any, name: str, title: str, more: tuple[str, object], optional: bool = True
) -> Section:
    """A list of a report that keeps the full lengths in `totals`."""
    rows = getattr(report, name)
    return section(name, title, rows, omitted=report.totals[name] - len(rows), more=more, optional=optional)


@layout.register
def _explanation(answer: Explanation, title: str) -> Document:
    titles = {
        "notes": "Notes",
        "routes": "Routes that run it",
        "members": "Members",
        "supertypes": "Supertypes",
        "subtypes": "Subtypes",
        "callees": "Calls",
        "renders": "Renders",
        "callers": "Called by",
        "rendered_by": "Rendered by",
        "references": "Other uses",
        "unresolved": "Unresolved sites of the same name",
        "mentions": "Mentions of the name",
        "tests": "Tests",
    }
    symbol, deep = answer.symbol, ("detail", "deep")
    sections = [
        _cut_section(answer, name, title, deep, name not in ("callers", "tests"))
        for name, title in titles.items()
    ]
    shows = {"callees": Shows.DEFINITION | Shows.TEST, "tests": Shows.ROUTE}
    sections = [attrs.evolve(part, shows=shows.get(part.name, part.shows)) for part in sections]
    if symbol.kind is not SymbolKind.EXTERNAL:
        sections.insert(0, attrs.evolve(source_section(symbol, answer.source), more=deep))
    summary = {"impact": attrs.asdict(answer.impact, filter=lambda _, value: value is not False)}
    return Document(
        sections,
        summary=summary,
        remarks=[*[_LOWER_BOUND] * answer.tests_are_lower_bound, *answer.notes.remarks],
    )


@layout.register
def _overview(answer: Overview, title: str) -> Document:
    titles = {
        "packages": "Packages",
        "entry_points": "Entry points",
        "routes": "Routes",
        "central": "Most used symbols",
        "dependencies": "Outside dependencies",
        "diagnostics": "Files skipped or partly understood",
    }
    stats = answer.stats
    summary = {
        "files": stats.files_by_language,
        "symbols": stats.symbols,
        "edges": {"exact": stats.edges, "possible": stats.possible_edges, "external": stats.external_edges},
        "unresolved_sites": stats.unresolved,
    }
    sections = [
        _cut_section(answer, name, title, ("top", answer.totals[name])) for name, title in titles.items()
    ]
    return Document(sections, summary=summary, remarks=answer.blind_spots.remarks)


@layout.register
def _review(answer: Review, title: str) -> Document:
    warnings = {"violations": "New violations of the rules", "cycles": "New import cycles"}
    notes = {"removed_routes": "Routes that are gone", "variables": "New environment variables"}
    structure = {
        "untested": "Changed, and reached by no test",
        "unused": "Newly unused",
        "dependencies": "New dependencies between packages",
        "companions": "Usually changed with these, but not here",
    }
    changes = {
        "api_changes": "Public API changes",
        "signature_changes": "Signatures changed",
        "removed": "Removed",
        "renamed": "Renamed",
        "modified": "Modified",
        "added": "Added",
    }
    tests = tests_document(answer.tests, "tests", "Tests to run")
    sections = [
        Section("broken", "Broken", answer.broken, pace=10, level="error"),
        *(
            section(name, title, getattr(answer, name), optional=True, level="warning")
            for name, title in warnings.items()
        ),
        *(
            section(name, title, getattr(answer, name), optional=True, level="note")
            for name, title in notes.items()
        ),
        section("riskiest", "Riskiest changes", answer.riskiest, optional=True),
        *(section(name, title, getattr(answer, name), optional=True) for name, title in changes.items()),
        section("impact", "Affected", answer.impact, pace=2),
        routes_section(answer.routes),
        *tests.sections,
        *(section(name, title, getattr(answer, name), optional=True) for name, title in structure.items()),
    ]
    if answer.head:
        # The lines that could be quoted are the working tree's, and not that revision's.
        sections = [attrs.evolve(part, shows=part.shows & ~Shows.CODE) for part in sections]
    summary = {"base": answer.base, "head": answer.head or "working tree", "files_changed": len(answer.files)}
    return Document(
        sections, summary=summary, remarks=[*answer.remarks, *tests.remarks, *answer.tests.remarks]
    )


@layout.register
def _endpoint(answer: Endpoint, title: str) -> Document:
    effects = {
        "queries": "SQL",
        "environment": "Environment variables",
        "requests": "Outgoing requests",
        "templates": "Templates",
        "errors": "Errors",
    }
    sections = [
        Section("route", "Route", [answer.route]),
        Section("middleware", "Middleware, in running order", answer.route.middleware, optional=True, pace=5),
        Section("hooks", "The framework also calls", answer.hooks, optional=True),
        Section("calls", "Calls", list(_branches(answer.calls)), pace=3),
        *(Section(name, title, getattr(answer, name), optional=True) for name, title in effects.items()),
        section("clients", "Requested by", answer.clients, optional=True),
    ]
    names = {"tables": answer.tables, "variables": answer.variables}
    return Document(sections, summary={name: found for name, found in names.items() if found})


@layout.register
def _table(answer: DatabaseTable, title: str) -> Document:
    writes = [each for each in answer.queries if answer.name in each.writes]
    reading = [route for route in answer.routes if route not in answer.writing_routes]
    sections = [
        Section("table", "Table", [answer]),
        Section("writing_routes", "Routes that write it", answer.writing_routes, pace=2),
        Section("routes", "Routes that only read it", reading),
        section("writes", "Written by", writes, pace=2),
        section("reads", "Read by", [each for each in answer.queries if each not in writes]),
    ]
    return Document(sections)


@layout.register
def _flows(answer: DataFlows, title: str) -> Document:
    sinks = answer.sinks if len(answer.sinks) < len(answer) else []
    by_sink = Section("sinks", "Where they end", sinks, optional=True, aside=True, most=ASIDE_ROWS)
    return Document([by_sink, section("results", title, answer)])
