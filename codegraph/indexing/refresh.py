"""A refresh: compare the files with the store and, if they differ, update it under the writer's lock.

A first build is a refresh too. It begins with an empty store, or with a copy of a pack or of the nearest
other index.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, nullcontext
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from codegraph.errors import DamagedIndex
from codegraph.indexing.changes import Changes
from codegraph.indexing.diff import Content, Diff, compare
from codegraph.indexing.files.workspace import Codebase
from codegraph.indexing.options import Options
from codegraph.indexing.plugins.configs import Configs
from codegraph.indexing.plugins.languages import Languages
from codegraph.indexing.preview import Preview
from codegraph.store.cache import nearest_index
from codegraph.store.database import Database
from codegraph.store.ledger import Ledger

if TYPE_CHECKING:
    from codegraph.store.pack import PackHeader


class Refresher:
    """Keeps one database in step. `project` has the files and settings as of the last comparison."""

    def __init__(
        self, read_project: Callable[[], Codebase], database: Database, languages: Languages
    ) -> None:
        self.read_project, self._database, self._languages = read_project, database, languages
        self.project = read_project()
        self.configs = Configs()

    def first(self, options: Options, pack: Path | None, preview: Preview | None) -> None:
        """The refresh that opens an index. Only a build from nothing feeds the `preview`."""
        try:
            if self._database.exists() and not pack:
                self._refresh(None, options)
                return
            from codegraph.indexing.workers.pool import start_spare

            start_spare()
            with self._starting(pack) as start_for:
                found = self._compare(None, None)
                self._write(found, None, options, start_for(found.digests), preview)
        except DamagedIndex:
            # The damage may have come with the copy, so this time there is none.
            self._refresh(None, options)

    def refresh(self, told: Collection[str] | None, options: Options) -> Changes:
        """Bring the store up to date: with the whole tree, or at least with the paths that it is `told`."""
        try:
            return self._refresh(told, options)
        except DamagedIndex:
            return self._refresh(None, options)

    def diff(self, told: Collection[str] | None = None) -> Diff:
        """How the files differ from the store. It takes no lock, so it never waits for a writer."""
        if not self._database.exists():
            return self._compare(None, None)
        with self._database.reading() as connection:
            return self._compare(Ledger(connection), told)

    def _refresh(self, told: Collection[str] | None, options: Options) -> Changes:
        found = self.diff(told)
        return self._write(found, told, options) if found.alters_graph or found.touched else Changes()

    def _compare(
        self, ledger: Ledger | None, told: Collection[str] | None, read: Mapping[str, Content] = {}
    ) -> Diff:
        self.project = project = self.read_project()
        return compare(project, self._languages, ledger, told, read)

    def _starting(
        self, pack: Path | None
    ) -> AbstractContextManager[Callable[[Mapping[str, bytes]], Path | None]]:
        """Gives, for the digests of the files, the index from which to start, if there is one."""
        if pack:
            from codegraph.store.pack import unpacking

            return unpacking(pack, pack_header(self._languages))
        path = self._database.path
        return nullcontext(lambda digests: path and nearest_index(path, digests))

    def _write(
        self,
        found: Diff,
        told: Collection[str] | None,
        options: Options,
        start: Path | None = None,
        preview: Preview | None = None,
    ) -> Changes:
        with self._database.writing(start) as connection:
            ledger = Ledger(connection)
            if ledger.get("state") != found.state:
                found = self._compare(ledger, told, found.changed)
            for path, input in found.touched.items():
                ledger.put_input(path, input)
            if not found.alters_graph:
                return Changes()
            from codegraph.indexing.update import Update

            path_in_cache = self._database.path
            update = Update(
                ledger, found, self.project, self._languages, self.configs, options, path_in_cache
            )
            return update.run(preview if found.state is None else None)


def pack_header(languages: Languages) -> PackHeader:
    """What this process writes in a pack, and expects of one."""
    from codegraph.store.pack import PackHeader

    python, plugins = "{}.{}".format(*sys.version_info), ", ".join(languages.by_name)
    return PackHeader(
        languages.version, f"codegraph {version('codegraph-core')} on Python {python}, with {plugins}"
    )
