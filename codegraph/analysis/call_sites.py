"""The calls of a symbol, or of the names that match a pattern, with their arguments as they are written."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase, translate
from itertools import groupby
from typing import Annotated

import attrs

from codegraph.analysis.arguments import listed
from codegraph.analysis.calls import along_calls
from codegraph.analysis.lookup import find_targets
from codegraph.analysis.outside import member_uses, slips
from codegraph.analysis.parameters import About, Exact, References
from codegraph.analysis.question import Topic, question
from codegraph.analysis.references import namesakes
from codegraph.analysis.snapshot import Snapshot
from codegraph.display import Displayed
from codegraph.ids import Key, symbol_key
from codegraph.model import Confidence, EdgeKind, Symbol
from codegraph.results import Results
from codegraph.store.reads import Link, key_of

_CALLS = (EdgeKind.CALLS, EdgeKind.INSTANTIATES)
Patterns = Annotated[
    References,
    About("A symbol, or a dotted name in which * matches any text.", positional=True),
]


@attrs.frozen
class CallSite(Displayed):
    """A call of `target` by `symbol`. `arguments` and `keywords` hold source text.

    An argument that spreads, such as `**options`, is among the `arguments`. Both are empty where no call is
    written, as for a callback or an operator.
    """

    symbol: Symbol
    target: Symbol
    file: str
    line: int
    column: int
    arguments: tuple[str, ...]
    keywords: Mapping[str, str] = attrs.field(hash=False)
    confidence: Confidence = Confidence.EXACT


@question(Topic.FOLLOW, "'os.environ.*'", "Flask.add_url_rule --no-tests", title="Calls")
def calls(
    graph: Snapshot, pattern: Patterns, *, confidence: Exact = Confidence.POSSIBLE
) -> Results[CallSite]:
    """The call sites of a symbol or of names such as `requests.*`, each with its arguments."""
    targets: dict[Key, Symbol] = {}
    found: set[Link] = set()
    sites: Results[CallSite] = Results()
    for each in listed(pattern):
        through_variable = _through_variables(graph, each) if isinstance(each, str) else []
        found.update(through_variable)
        if isinstance(each, str) and "*" in each:
            named = _matching(graph, each)
            is_idle = not (named or through_variable)
            sites.remarking(is_idle and f"{each} matches no symbol, and no outside name that is called.")
        else:
            named = [] if through_variable else find_targets(graph, each)
            sites.remarking(*slips(graph, named))
        targets |= {key_of(symbol): symbol for symbol in named}
    found.update(along_calls(graph, upward=True, possible=confidence == Confidence.POSSIBLE)(set(targets)))
    paths = graph.store.paths
    links = sorted(
        (link for link in found if link.kind in _CALLS),
        key=lambda link: (paths[link.file], link.line, link.column, link.possible, link),
    )
    graph.store.load(key for link in links for key in (link.source, link.target))
    for path, group in groupby(links, lambda link: paths[link.file]):
        written = graph.index.written_calls(path)
        sites.remarking(not written and f"The plugin for {path} does not give arguments.")
        for link in group:
            arguments, keywords = written.at(link.line, link.column) if written else ((), {})
            sure = Confidence.POSSIBLE if link.possible else Confidence.EXACT
            ends = graph.store[link.source], graph.store[link.target]
            sites.append(CallSite(*ends, path, link.line, link.column, arguments, keywords, sure))
    unknown = len(namesakes(graph, targets.values(), _CALLS, links))
    return sites.remarking(
        unknown > 0 and f"Unresolved calls of the same name, which `callers` lists: {unknown}."
    )


def _through_variables(graph: Snapshot, pattern: str) -> list[Link]:
    """The uses of an outside variable's members that match, as in `os.environ.*`."""
    variables = graph.store.external_names_in(pattern.rpartition(".")[0]) if "." in pattern else []
    return [link for name, link in member_uses(graph, variables) if fnmatchcase(name, pattern)]


def _matching(graph: Snapshot, pattern: str) -> list[Symbol]:
    """An outside name must match whole. One of ours may match by its id, or with or without its module."""
    matches = re.compile(translate(pattern)).match
    outside = [key for key, name in graph.store.external_names(kind=_CALLS).items() if matches(name)]
    found = list(graph.store.load(outside).values())
    for symbol in graph.store.symbols().values():
        module = graph.store[symbol_key(symbol.file)].qualified_name
        if any(map(matches, (symbol.qualified_name, f"{module}.{symbol.qualified_name}", symbol.id))):
            found.append(symbol)
    return found
