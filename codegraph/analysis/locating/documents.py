"""Turns definitions, routes and tables into words, and keeps the full-text index up to date with them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from codegraph.analysis.definitions import lines
from codegraph.analysis.effects import effects_in
from codegraph.analysis.kinds import CALLABLES
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.spelling import split_name
from codegraph.errors import NoSource, StaleFile
from codegraph.frameworks.rows import TABLE
from codegraph.ids import Key, symbol_key
from codegraph.model import EffectKind, Symbol, SymbolKind, Trait
from codegraph.store.fulltext import FullText, WordRow
from codegraph.store.reads import key_of

NAME = re.compile(r"\w+")
_LABELS: Key = 0
"""Stands for the file of the rows of routes and tables, which many files make together."""
_SECONDARY_WEIGHT = 0.4


@contextmanager
def full_text(graph: Snapshot) -> Iterator[FullText]:
    """The full-text index of the snapshot's state. Bringing it up to date is the only write of a question."""
    database, state = graph.index.database, graph.index.state
    with database.reading() as connection:
        if (index := FullText(connection)).is_current():
            yield index
            return
    with database.writing() as connection:
        if graph.index.state != state:
            raise StaleFile("The graph changed while it was being searched. Ask again.")
        index, labels = FullText(connection), sorted(set(_labelled_rows(graph)))
        for file in index.begin_update({_LABELS: str(symbol_key(repr(labels)))}):
            index.add(file, labels if file == _LABELS else _rows(graph, file))
        yield index


def words(text: str) -> str:
    """The words of a text. A name of several words gives each and then all as one: `get user getuser`."""
    return " ".join(map(_words_of_name, NAME.findall(text)))


@lru_cache(maxsize=2**16)
def _words_of_name(name: str) -> str:
    parts = split_name(name)
    return " ".join([*parts, "".join(parts)] if len(parts) > 1 else parts)


def is_secondary(symbol: Symbol) -> bool:
    """Whether it is test code or generated, and so comes after all else."""
    return symbol.is_test or Trait.GENERATED in symbol.traits


def _weight(symbol: Symbol) -> float:
    return _SECONDARY_WEIGHT if is_secondary(symbol) else 1.0


def _rows(graph: Snapshot, file: Key) -> Iterator[WordRow]:
    symbols, path = graph.store.symbols(file=[file]), graph.store.paths[file]
    stem = posixpath.splitext(path)[0]
    try:
        source = lines(graph, path)
    except NoSource:
        source = []
    members: dict[str | None, list[Symbol]] = defaultdict(list)
    for symbol in symbols.values():
        # A method that is declared apart from its type takes its lines from the file.
        members[symbol.parent if symbol_key(symbol.parent or "") in symbols else path].append(symbol)
    for key, symbol in symbols.items():
        is_module = symbol.kind is SymbolKind.MODULE
        name = posixpath.basename(stem) if is_module else symbol.name
        scope = "" if is_module else symbol.qualified_name.rpartition(".")[0]
        inner = symbols.values() if is_module else [] if symbol.kind in CALLABLES else members[symbol.id]
        body = _own_text(symbol, [each for each in inner if each is not symbol], source) or symbol.signature
        yield WordRow(key, _weight(symbol), "", *map(words, (name, scope, stem, symbol.doc, body)))


def _own_text(symbol: Symbol, members: list[Symbol], source: list[str]) -> str:
    """A symbol's lines, less those of its members."""
    taken = {line for member in members for line in range(member.start_line, member.end_line + 1)}
    own = enumerate(source[symbol.start_line - 1 : symbol.end_line], symbol.start_line)
    return "\n".join([text for line, text in own if line not in taken])


def _labelled_rows(graph: Snapshot) -> Iterator[WordRow]:
    """A route leads to its handler, and a table to its model or else to the code that queries it."""
    named = [(row.handler, "route", f"{row.method} {row.path}") for row in graph.route_rows]
    models = [(row.owner, "table", row.text) for row in graph.findings.effects([TABLE]) if row.method]
    modelled = {name for _, _, name in models}
    for query in effects_in(graph, [EffectKind.SQL]):
        named += [(query.symbol.id, "table", name) for name in query.tables if name not in modelled]
    symbols = graph.store.named(id for id, _, _ in (*named, *models))
    for id, kind, name in (*named, *models):
        if (symbol := symbols[id]).file:
            yield WordRow(key_of(symbol), _weight(symbol), f"{kind} {name}", words(name), kind)
