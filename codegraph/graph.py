"""`Graph`, the one object that users hold, and the ways to get one.

The questions are in `codegraph.questions`, by topic. Each is answered from one state of the index.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import attrs

from codegraph.analysis import arguments
from codegraph.analysis.explain import explain
from codegraph.analysis.lookup import find
from codegraph.display import Displayed
from codegraph.indexing import Changes, Progress, index_of_sources, open_index
from codegraph.model import Diagnostic, Reference
from codegraph.notes.collection import Notes, notes_about
from codegraph.present import present
from codegraph.questions.application import Application
from codegraph.questions.base import question
from codegraph.questions.changes import Consequences
from codegraph.questions.definitions import Definitions
from codegraph.questions.exports import Exports, open_export
from codegraph.questions.health import Health
from codegraph.questions.inspection import Inspection
from codegraph.questions.relations import Relations
from codegraph.reports import Detail, Explanation
from codegraph.results import Results

if TYPE_CHECKING:
    from concurrent.futures import Executor

Displayed._presenter = present


@attrs.define(eq=False, repr=False, slots=False)
class Graph(Exports, Definitions, Relations, Consequences, Health, Application, Inspection):
    """A repository's symbols and edges, as of the last `refresh`. It may be shared between threads."""

    notes: Notes
    """What people and agents have attached to symbols."""

    @property
    def root(self) -> Path | None:
        """The indexed folder; None for sources in memory, or for a workspace given as a mapping."""
        return self._index.root

    @property
    def members(self) -> Mapping[str, Path]:
        """The folder of each member of a workspace, by the name that starts its paths. Otherwise empty."""
        return self._index.members

    @property
    def settings(self) -> Mapping[str, Any]:
        """The repository's settings as of the last refresh, with those given to `index` on top."""
        return MappingProxyType(self._index.settings)

    @property
    def generation(self) -> int:
        """A number that grows whenever the graph changes."""
        return self._index.generation

    @property
    def commit(self) -> str | None:
        """The git commit that is checked out, if there is one."""
        return self._index.commit

    @property
    @question
    def diagnostics(self) -> Results[Diagnostic]:
        """The files that were skipped or only partly understood, each with the reason."""
        with self._reading() as graph:
            return Results(graph.store.diagnostics())

    def refresh(
        self,
        paths: Iterable[str | os.PathLike[str]] | None = None,
        *,
        progress: Progress | bool | None = None,
    ) -> Changes:
        """Bring the graph up to date. Given `paths`, look only at those. `progress` is for this call only."""
        return self._index.refresh(paths, progress)

    @question
    def explain(self, ref: Reference, detail: str = Detail.STANDARD) -> Explanation:
        """A symbol's source, neighbours, tests, impact and notes: `"compact"`, `"standard"` or `"deep"`."""
        detail = arguments.choice("detail", detail, list(Detail))
        with self._reading() as graph:
            symbol = find(graph, ref)
            return explain(graph, symbol, detail, notes_about(graph, self.notes, symbol))

    def __repr__(self) -> str:
        origin = self.root or ", ".join(self.members) or "sources in memory"
        return f"<Graph of {origin}, generation {self.generation}>"


def index(
    root: str | os.PathLike[str] | Mapping[str, str | os.PathLike[str]],
    *,
    cache: bool | str | os.PathLike[str] = True,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | bool | None = None,
    plugins: Iterable[object] = (),
    notes: str | os.PathLike[str] | None = None,
    **settings: Any,
) -> Graph:
    """Index a folder, or a workspace of folders by name. An index that exists is opened and refreshed.

    `cache` is True for the user's cache folder, False for memory only, or a path. `include` and `exclude`
    take globs. `notes` names the file for notes. Other keywords override the repository's settings.
    """
    notes_file = None if notes is None else arguments.path("notes", notes)
    opened = open_index(
        root,
        cache=cache,
        include=include,
        exclude=exclude,
        workers=workers,
        executor=executor,
        progress=progress,
        plugins=plugins,
        **settings,
    )
    return Graph(opened, Notes(opened, notes_file))


def index_sources(
    sources: Mapping[str, str | bytes], *, plugins: Iterable[object] = (), **settings: Any
) -> Graph:
    """Index sources given by path, in memory. A refresh follows changes to the mapping."""
    opened = index_of_sources(sources, plugins=plugins, **settings)
    return Graph(opened, Notes(opened))


def load(path: str | os.PathLike[str], *, plugins: Iterable[object] = ()) -> Graph:
    """Open a JSON export as a graph in memory. A question that needs the sources raises `NoSource`."""
    opened = open_export(path, plugins)
    return Graph(opened, Notes(opened))
