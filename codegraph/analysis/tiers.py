"""What an answer must say when it is about a language of which the graph has only the outline."""

from collections.abc import Iterable

from codegraph.analysis.snapshot import Snapshot
from codegraph.model import Symbol


def outlined_files(graph: Snapshot) -> dict[str, int]:
    """The number of files of each language of the outline tier."""
    return graph.store.count("files", "language", language=graph.index.outlines)


def tier_remarks(graph: Snapshot, subjects: Iterable[Symbol]) -> list[str]:
    """A remark if any of these symbols can have no edges."""
    names = ", ".join(sorted(graph.index.outlines.intersection(symbol.language for symbol in subjects)))
    return [f"Outline tier ({names}): calls are not resolved, and are listed only by name."] * bool(names)


def left_out_remarks(graph: Snapshot) -> list[str]:
    """For an answer that lists what nothing reaches, and so cannot judge such symbols."""
    names = ", ".join(outlined_files(graph))
    return [f"Outline tier ({names}): its symbols are left out, since calls are not resolved."] * bool(names)
