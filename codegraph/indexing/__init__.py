"""Keeps a store in step with a repository: discovery, extraction, resolution and refresh."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from codegraph.errors import InvalidArgument
from codegraph.indexing.changes import Changes
from codegraph.indexing.files.memory import MemoryTree
from codegraph.indexing.files.workspace import ProjectLocation, StrPath
from codegraph.indexing.index import Index
from codegraph.indexing.options import Options
from codegraph.indexing.plugins.fingerprint import core_fingerprint, digest_of
from codegraph.indexing.plugins.languages import Languages
from codegraph.indexing.progress import Progress
from codegraph.indexing.settings import graph_settings, overrides_of
from codegraph.store.cache import default_folder, index_path
from codegraph.store.database import Database

if TYPE_CHECKING:
    from concurrent.futures import Executor

__all__ = ["Changes", "Index", "Progress", "index_folder", "index_of_sources", "open_index"]


def open_index(
    root: StrPath | Mapping[str, StrPath],
    *,
    cache: bool | StrPath = True,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | bool | None = None,
    plugins: Iterable[object] = (),
    **settings: Any,
) -> Index:
    """The index of a folder or a workspace, built or refreshed. `settings` override the repository's."""
    location, languages = (
        ProjectLocation.of(root, overrides_of(include, exclude, settings)),
        Languages(plugins),
    )
    database = (
        Database.in_memory() if cache is False else Database.at(_index_path(cache, location, languages))
    )
    index = Index(location.root, location.project, database, languages, Options(workers, executor, progress))
    index.refresh()
    return index


def index_of_sources(
    sources: Mapping[str, str | bytes],
    *,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | bool | None = None,
    plugins: Iterable[object] = (),
    **settings: Any,
) -> Index:
    """The index, in memory, of files given by path. A refresh follows changes to the mapping."""
    if not isinstance(sources, Mapping):
        raise InvalidArgument(f"sources must map paths to text, not be a {type(sources).__name__}.")
    location = ProjectLocation(None, MemoryTree(sources), overrides_of(include, exclude, settings))
    options = Options(workers, executor, progress)
    index = Index(None, location.project, Database.in_memory(), Languages(plugins), options)
    index.refresh()
    return index


def index_folder(root: StrPath | Mapping[str, StrPath]) -> Path:
    """The folder in which `open_index(root)` keeps its index. Nothing is built or created."""
    return _index_path(True, ProjectLocation.of(root, {}), Languages()).parent


def _index_path(cache: bool | StrPath, location: ProjectLocation, languages: Languages) -> Path:
    if not isinstance(cache, bool | str | os.PathLike):
        raise InvalidArgument(f"cache must be True, False or the path of a folder, not {cache!r}.")
    folder = default_folder() if isinstance(cache, bool) else Path(cache)
    options = digest_of(str(location.root), graph_settings(location.overrides), list(languages.by_name))
    version = digest_of(core_fingerprint(), languages.fingerprints, languages.frameworks.fingerprint)
    return index_path(folder, location.root.name if location.root else "workspace", options, version)
