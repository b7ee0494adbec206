"""`Graph`, the one object that users hold, and the two ways to get one.

The questions are in `codegraph.questions`, by topic. Each is answered from one state of the index.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from codegraph.model import Diagnostic
from codegraph.questions.definitions import Definitions
from codegraph.questions.relations import Relations
from codegraph.results import Results

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from codegraph.indexing import Changes


class Graph(Definitions, Relations):
    """A repository's symbols and edges, as of the last `refresh`. It may be shared between threads."""

    @property
    def root(self) -> Path | None:
        """The indexed folder; None for sources given in memory."""
        return self._index.root

    @property
    def generation(self) -> int:
        """A number that grows whenever the graph changes."""
        return self._index.generation

    @property
    def commit(self) -> str | None:
        """The git commit that is checked out, if there is one."""
        return self._index.commit

    @property
    def diagnostics(self) -> Results[Diagnostic]:
        """The files that were skipped or only partly understood, each with the reason."""
        with self._reading() as graph:
            return Results(graph.store.diagnostics())

    def refresh(self, paths: Iterable[str | os.PathLike[str]] | None = None) -> Changes:
        """Bring the graph up to date. Given `paths`, look only at those."""
        return self._index.refresh(paths)

    def __repr__(self) -> str:
        return f"<Graph of {self.root or 'sources in memory'}, generation {self.generation}>"


def index(
    root: str | os.PathLike[str],
    *,
    cache: bool | str | os.PathLike[str] = True,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[..., object] | bool | None = None,
    plugins: Iterable[object] = (),
    **settings: Any,
) -> Graph:
    """Index the folder `root`, or open its index and refresh it.

    `cache` is True for the user's cache folder, False for memory only, or a path. `include` and `exclude`
    take globs. Other keywords override the repository's settings.
    """
    # Workers and plugins import this package too, and have no use for the indexer.
    from codegraph.indexing import open_index

    return Graph(
        open_index(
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
    )


def index_sources(sources: Mapping[str, str | bytes], *, plugins: Iterable[object] = ()) -> Graph:
    """Index sources given by path, in memory."""
    from codegraph.indexing import index_of_sources

    return Graph(index_of_sources(sources, plugins=plugins))
