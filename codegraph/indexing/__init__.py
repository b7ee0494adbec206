"""Keeps a store in step with a repository: discovery, extraction, resolution and refresh."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from codegraph.errors import InvalidArgument
from codegraph.indexing.changes import Changes
from codegraph.indexing.files.discovery import discover
from codegraph.indexing.files.file_types import Unread, count_unread
from codegraph.indexing.files.folder import Folder
from codegraph.indexing.files.memory import MemoryTree
from codegraph.indexing.files.workspace import Codebase, ProjectLocation, StrPath
from codegraph.indexing.index import Index
from codegraph.indexing.options import Options
from codegraph.indexing.plugins.fingerprint import digest_of
from codegraph.indexing.plugins.languages import Languages
from codegraph.indexing.preview import Preview
from codegraph.indexing.progress import Progress
from codegraph.indexing.settings import check_names, graph_settings, overrides_of
from codegraph.store.cache import default_folder, index_path
from codegraph.store.database import Database

if TYPE_CHECKING:
    from concurrent.futures import Executor

__all__ = [
    "Changes",
    "Index",
    "Progress",
    "index_folder",
    "index_of_package",
    "index_of_sources",
    "open_index",
]

_OPTIONS = ("executor", "plugins", "progress", "workers")


def open_index(
    root: StrPath | Mapping[str, StrPath],
    *,
    cache: bool | StrPath = True,
    pack: StrPath | None = None,
    preview: Preview | None = None,
    **keywords: Any,
) -> Index:
    """The index of a folder or a workspace, built or refreshed. `keywords` are those of `codegraph.index`.

    While a first build runs, other threads can ask the `preview` for definitions.
    """
    if not isinstance(pack, str | os.PathLike | None):
        raise InvalidArgument(f"pack must be the path of a file, not {pack!r}.")
    languages, options, overrides = _sorted_out(("cache", "pack"), **keywords)
    location = ProjectLocation.of(root, overrides)
    database = _database(cache, location.root, graph_settings(location.overrides), languages)
    read_project = functools.partial(location.project, languages.settings)
    index = Index(location.root, read_project, database, languages, options)
    index.open(None if pack is None else Path(pack).expanduser(), preview)
    return index


def index_of_sources(sources: Mapping[str, str | bytes], **keywords: Any) -> Index:
    """The index, in memory, of files given by path. A refresh follows changes to the mapping."""
    if not isinstance(sources, Mapping):
        raise InvalidArgument(f"sources must map paths to text, not be a {type(sources).__name__}.")
    languages, options, overrides = _sorted_out((), **keywords)
    location = ProjectLocation(None, MemoryTree(sources), overrides)
    read_project = functools.partial(location.project, languages.settings)
    index = Index(None, read_project, Database.in_memory(), languages, options)
    index.open()
    return index


def index_of_package(name: str, *, cache: bool | StrPath = True, **keywords: Any) -> Index:
    """The index of an installed package. Its root is the folder that it is imported from."""
    languages, options, overrides = _sorted_out(("cache",), **keywords)
    found = (language.find_installed(name) for language in languages if isinstance(name, str))
    root, entries = next(filter(None, found), (None, ()))
    if root is None:
        raise InvalidArgument(f"No package called {name!r} is installed with its source files.")
    folder = Folder(root, entries)
    database = _database(cache, folder.root, [entries, graph_settings(overrides)], languages)
    index = Index(folder.root, lambda: Codebase(folder, overrides), database, languages, options)
    index.open()
    return index


def index_folder(root: StrPath | Mapping[str, StrPath]) -> Path:
    """The folder in which `open_index(root)` keeps its index. Nothing is built or created."""
    location = ProjectLocation.of(root, {})
    return _index_path(default_folder(), location.root, location.overrides, Languages()).parent


def unread_in(root: StrPath | Mapping[str, StrPath]) -> Unread:
    """What `open_index(root).unread()` will give, from a listing of the files. Nothing is built."""
    languages = Languages()
    project = ProjectLocation.of(root, {}).project(languages.settings)
    listing = discover(project.tree, languages, project.settings)
    return count_unread(listing.paths, languages.with_scripts(listing.scripts))


def _sorted_out(
    other_keywords: Iterable[str],
    /,
    *,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | bool | None = None,
    plugins: Iterable[object] = (),
    **settings: Any,
) -> tuple[Languages, Options, dict[str, Any]]:
    """A caller's keywords, checked: as plugins, ways of working, and settings."""
    languages = Languages(plugins)
    known = {*languages.settings, *_OPTIONS, *other_keywords}
    check_names(settings, known, "an argument or a setting", InvalidArgument)
    return languages, Options(workers, executor, progress), overrides_of(include, exclude, settings)


def _database(cache: bool | StrPath, root: Path | None, options: object, languages: Languages) -> Database:
    if not isinstance(cache, bool | str | os.PathLike):
        raise InvalidArgument(f"cache must be True, False or the path of a folder, not {cache!r}.")
    if cache is False:
        return Database.in_memory()
    return Database.at(
        _index_path(default_folder() if cache is True else Path(cache), root, options, languages)
    )


def _index_path(folder: Path, root: Path | None, options: object, languages: Languages) -> Path:
    identity = digest_of(str(root), options, list(languages.by_name))
    return index_path(folder, root.name if root else "workspace", identity, languages.version)
