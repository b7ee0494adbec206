"""What files import, and who imports them."""

from collections.abc import Collection

from codegraph.analysis.lookup import find_files, is_module_or_folder
from codegraph.analysis.parameters import DRAWING, External, Place
from codegraph.analysis.question import Topic, question
from codegraph.analysis.snapshot import Snapshot
from codegraph.analysis.walk import hits, made_by, walk
from codegraph.ids import Key
from codegraph.model import EdgeKind, Reference, Symbol, SymbolKind
from codegraph.results import Hits
from codegraph.store.reads import Link


@question(Topic.FOLLOW, "src/flask/app.py", title="Imports of {path}", options=DRAWING)
def imports(graph: Snapshot, file: Place, *, external: External = True) -> Hits:
    """The modules and names that a file or folder imports."""
    inside = graph.with_members(find_files(graph, file))
    found = made_by(graph, inside, EdgeKind.IMPORTS)
    return Hits(
        (hit for hit in found if external or hit.symbol.kind is not SymbolKind.EXTERNAL),
        graph.store.unresolved(source=inside, kind=[EdgeKind.IMPORTS]),
    )


@question(Topic.FOLLOW, "src/flask/ctx.py", "werkzeug", title="Importers of {path}", options=DRAWING)
def importers(graph: Snapshot, file_or_package: Place) -> Hits:
    """The files that import a file, a folder or an outside package, each at its first such import."""
    imported = _importable(graph, file_or_package)
    first: dict[Key, Link] = {}
    for link in graph.incoming(imported, [EdgeKind.IMPORTS], True):
        if link.file not in imported:
            first.setdefault(link.file, link._replace(source=link.file))
    steps = walk(imported, lambda _: first.values(), upward=True, depth=1)
    return Hits(hits(graph, steps, upward=True))


def _importable(graph: Snapshot, ref: Reference) -> Collection[Key]:
    """What an import of a file, a folder or an outside package may lead to."""
    name = ref.id if isinstance(ref, Symbol) else str(ref)
    if not is_module_or_folder(graph, ref) and (outside := graph.store.external_names_in(name)):
        return outside
    return graph.with_members(find_files(graph, ref)).keys()
