"""The sites that use a symbol, in any way or in one. There is one hit for each site."""

from collections.abc import Collection, Iterable

from codegraph.analysis.lookup import find_targets
from codegraph.analysis.mentions import with_mentions
from codegraph.analysis.parameters import DRAWING, EdgeKinds, Exact, Names
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import hits, walk
from codegraph.model import Confidence, EdgeKind, Symbol, Unresolved
from codegraph.plugin.facts import IMPLICIT
from codegraph.results import Hits
from codegraph.store.reads import Link, key_of


@question(Topic.FOLLOW, "Request", "Flask.config --kind writes", title="Uses of {symbol}", options=DRAWING)
def references(
    graph: Snapshot, ref: Names, *, kind: EdgeKinds | None = None, confidence: Exact = Confidence.POSSIBLE
) -> Hits:
    """Every site that uses a symbol in any way, or only by edges of some kinds."""
    symbols, kinds = find_targets(graph, ref), graph.edge_kinds(kind)
    keys = list(map(key_of, symbols))
    links = graph.incoming(keys, kinds, confidence == Confidence.POSSIBLE)
    steps = walk(keys, lambda _: links, upward=True, depth=1, every_site=True)
    answer = Hits(hits(graph, steps, upward=True), namesakes(graph, symbols, kinds, links))
    return with_mentions(graph, answer, symbols)


@question(Topic.FOLLOW, "RequestContext", title="Sites that build {symbol}", options=DRAWING)
def instantiations(graph: Snapshot, ref: Names) -> Hits:
    """The sites that build a type, composite literals included."""
    return references(graph, ref, kind=[EdgeKind.INSTANTIATES])


@question(Topic.FOLLOW, "App.config", title="Writers of {symbol}", options=DRAWING)
def writers(graph: Snapshot, ref: Names) -> Hits:
    """The sites that assign to a field or a global."""
    return references(graph, ref, kind=[EdgeKind.WRITES])


def namesakes(
    graph: Snapshot, symbols: Iterable[Symbol], kinds: Collection[str] | None, known: Iterable[Link] = ()
) -> list[Unresolved]:
    """The unresolved sites that bear the name of one of these symbols, less the sites of `known` links.

    A site counts only in files of the same module space, since no other can name the symbol.
    """
    named = {(symbol.name, graph.language(symbol.file).space) for symbol in symbols if symbol.file}
    sites = graph.store.unresolved_named({name for name, _ in named})
    sites = [site for site in sites if (site.name, graph.language(site.file).space) in named]
    if kinds is not None:
        sites = [site for site in sites if site.kind in kinds or site.kind == IMPLICIT]
    shown = {(graph.store.paths.get(link.file), link.line, link.column) for link in known}
    return [site for site in sites if (site.file, site.line, site.column) not in shown] if shown else sites
