"""Keeps a store in step with a repository: discovery, extraction, resolution and refresh."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from codegraph.errors import InvalidArgument
from codegraph.indexing.changes import Changes
from codegraph.indexing.fingerprint import core_fingerprint, digest_of
from codegraph.indexing.folder import Folder
from codegraph.indexing.index import Index, StrPath
from codegraph.indexing.languages import Languages
from codegraph.indexing.options import Options
from codegraph.indexing.progress import Progress
from codegraph.indexing.settings import graph_settings, overrides_of
from codegraph.indexing.trees import Sources
from codegraph.store.cache import default_folder, index_path
from codegraph.store.database import Database

if TYPE_CHECKING:
    from concurrent.futures import Executor

__all__ = ["Changes", "Index", "Progress", "index_of_sources", "open_index"]


def open_index(
    root: StrPath,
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
    """The index of a folder, built or refreshed. `settings` take the place of the repository's."""
    if not isinstance(root, str | os.PathLike):
        raise InvalidArgument(f"The root must be the path of a folder, not {root!r}.")
    tree = Folder(root)
    languages, overrides = Languages(plugins), overrides_of(include, exclude, settings)
    database = _database(
        cache, tree.root.name, digest_of(str(tree.root), graph_settings(overrides)), languages
    )
    index = Index(tree.root, tree, database, languages, overrides, Options(workers, executor, progress))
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
    overrides, options = overrides_of(include, exclude, settings), Options(workers, executor, progress)
    index = Index(None, Sources(sources), Database.in_memory(), Languages(plugins), overrides, options)
    index.refresh()
    return index


def _database(cache: bool | StrPath, name: str, identity: str, languages: Languages) -> Database:
    if cache is False:
        return Database.in_memory()
    if not isinstance(cache, bool | str | os.PathLike):
        raise InvalidArgument(f"cache must be True, False or the path of a folder, not {cache!r}.")
    folder = default_folder() if isinstance(cache, bool) else Path(cache)
    options = digest_of(identity, list(languages.by_name))
    version = digest_of(core_fingerprint(), languages.fingerprints)
    return Database.at(index_path(folder, name, options, version))
