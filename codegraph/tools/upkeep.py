"""The tools that look after the index. No question needs these first: each refreshes the index itself."""

from pathlib import Path
from typing import Annotated

from codegraph.analysis.parameters import About
from codegraph.analysis.question import SideEffect, Topic, question
from codegraph.errors import InvalidArgument
from codegraph.graph import Graph
from codegraph.present.text import Document, Section
from codegraph.store.cache import default_folder
from codegraph.store.database import remove_files
from codegraph.tools.repository import Repository


@question(Topic.UPKEEP, rows=None)
def index(graph: Graph) -> Document:
    """Build the index, or bring it up to date."""
    stats = graph.stats()
    summary = {"root": graph.members or graph.root, "files": stats.files_by_language}
    return Document(summary=summary | {"symbols": stats.symbols, "edges": stats.edges})


@question(Topic.UPKEEP, options=())
def status(graph: Graph, repository: Repository) -> Document:
    """Where the index is, what it holds, and the files that it skipped or only partly parsed."""
    cache = repository.cache
    summary = {
        **index(graph).summary,
        "commit": graph.commit,
        "generation": graph.generation,
        "index": cache,
        "notes": graph.notes.path,
    }
    diagnostics = Section("diagnostics", "Files skipped or partly understood", graph.diagnostics)
    return Document([diagnostics], summary=summary)


@question(Topic.UPKEEP, "", "--everywhere", effect=SideEffect.ALTERS, rows=None)
def clean(
    repository: Repository, *, everywhere: Annotated[bool, About("Those of all repositories.")] = False
) -> Document:
    """Delete the index, which the next question rebuilds. Notes are kept."""
    if everywhere:
        files = list(default_folder().glob("*/*.index"))
    elif cache := repository.cache:
        files = list(cache.glob("*.index"))
    else:
        raise InvalidArgument(
            "The graph was given to the toolbox, so its index is not the toolbox's to delete."
        )
    size = sum(map(_remove, files))
    return Document(summary={"indexes_removed": len(files), "megabytes_freed": round(size / 1e6, 1)})


def _remove(file: Path) -> int:
    size = file.stat().st_size
    remove_files(file)
    return size


@question(Topic.UPKEEP, rows=None)
def doctor() -> Document:
    """Check the installation: languages, workers, git, the cache and optional packages."""
    from codegraph.tools.diagnosis import diagnosis

    return diagnosis()
