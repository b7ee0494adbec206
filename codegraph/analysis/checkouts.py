"""The repositories behind a graph: one for a folder, one for each member of a workspace."""

from pathlib import Path

from codegraph.analysis.snapshot import Snapshot
from codegraph.indexing.identity import Checkout, Rebase


def folders(graph: Snapshot) -> dict[str, Path]:
    """The folder behind each prefix of the graph's paths. Sources in memory have none."""
    return dict(graph.index.members) or ({"": graph.index.root} if graph.index.root else {})


def checkouts(graph: Snapshot) -> list[tuple[Checkout, Rebase]]:
    """Each repository once, with the conversion between its ids and the graph's."""
    by_top: dict[Path, tuple[Checkout, dict[str, Path]]] = {}
    for name, folder in folders(graph).items():

        def digests(prefix: str = name and f"{name}/") -> list[bytes]:
            return [digest for path, digest in graph.store.digests().items() if path.startswith(prefix)]

        if folder.is_dir():
            checkout = Checkout(folder, digests)
            by_top.setdefault(checkout.top, (checkout, {}))[1][name] = folder
    return [(checkout, Rebase(top, held)) for top, (checkout, held) in by_top.items()]
