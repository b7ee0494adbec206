"""The tools that look after the index. No question needs these first: each refreshes the index itself."""

from pathlib import Path
from typing import Annotated

import attrs

from codegraph.analysis.parameters import About, Role
from codegraph.analysis.question import SideEffect, Topic, question
from codegraph.errors import CodegraphError, InvalidArgument, StoreError
from codegraph.graph import Graph
from codegraph.present.text import Document, Section
from codegraph.store.cache import default_folder
from codegraph.store.sqlite import remove_files
from codegraph.tools.repository import Repository


@question(Topic.UPKEEP, "", "--from main.pack", rows=None)
def index(
    graph: Graph,
    *,
    pack: Annotated[str, About("Start a first build from this pack.", Role.INPUT, flag="from")] | None = None,
) -> Document:
    """Build the index, or bring it up to date."""
    # The toolbox has used the pack by now, to open the graph.
    stats = graph.stats()
    summary = {"root": graph.members or graph.root, "files": stats.files_by_language}
    return Document(summary=summary | {"symbols": stats.symbols, "edges": stats.edges})


@question(Topic.UPKEEP, "main.pack", effect=SideEffect.ADDS, rows=None)
def pack(graph: Graph, output: Annotated[str, About("The file to write.", Role.OUTPUT)]) -> Document:
    """Write the index to a file, from which `index --from` starts on another machine."""
    graph.pack(output)
    return Document(summary={"written": output, "bytes": Path(output).stat().st_size})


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
        **_orphans(graph),
    }
    diagnostics = Section("diagnostics", "Files skipped or partly understood", graph.diagnostics)
    return Document([diagnostics], summary=summary, remarks=graph.blind_spots().remarks)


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
    repository.release()
    sizes = {file: file.stat().st_size for file in files}
    if kept := [str(file) for file in files if not remove_files(file)]:
        raise StoreError(
            f"{len(files) - len(kept)} of {len(files)} indexes were removed. These are open in another "
            f"program, such as an MCP server, or are not yours to delete: {', '.join(kept)}."
        )
    freed = round(sum(sizes.values()) / 1e6, 1)
    return Document(summary={"indexes_removed": len(files), "megabytes_freed": freed})


@question(Topic.UPKEEP, rows=None)
def doctor(repository: Repository | None = None) -> Document:
    """Check the installation: languages, workers, git, the cache, optional packages, notes and evidence."""
    from codegraph.tools.diagnosis import diagnosis

    document = diagnosis()
    if repository is None or document.failed:
        return document
    try:
        graph = repository.refreshed()
        faults, orphans = [*graph.notes.problems, *graph.evidence.problems], _orphans(graph)
    except CodegraphError as error:
        faults, orphans = [str(error)], {}
    section = attrs.evolve(document.sections[0], rows=faults)
    return attrs.evolve(document, sections=[section], summary={**document.summary, **orphans})


def _orphans(graph: Graph) -> dict[str, str]:
    orphans = [] if graph.notes.problems else [note for note in graph.notes.all() if note.orphaned]
    return (
        {"orphaned_notes": f"{len(orphans)}, whose symbols are gone. `notes` lists them"} if orphans else {}
    )
