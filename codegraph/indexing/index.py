"""An index: a tree, the store that mirrors it, and the refresh that keeps the two in step."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs
import msgspec

from codegraph.errors import DamagedIndex, GitError, InvalidArgument, StaleFile
from codegraph.indexing.changes import Changes
from codegraph.indexing.diff import Diff, compare
from codegraph.indexing.files import git
from codegraph.indexing.files.text import content_digest, decode
from codegraph.indexing.files.tree import FileTree
from codegraph.indexing.files.workspace import Project, StrPath, Workspace
from codegraph.indexing.options import Options
from codegraph.indexing.plugins.configs import Configs
from codegraph.indexing.plugins.languages import Languages
from codegraph.indexing.plugins.layout import StoredLayout
from codegraph.indexing.progress import Progress
from codegraph.indexing.resources import Resources
from codegraph.plugin.facts import Declarations, Uses
from codegraph.plugin.framework import Framework
from codegraph.plugin.language import Language
from codegraph.store.cache import remove_other_versions
from codegraph.store.database import Database
from codegraph.store.ledger import Ledger
from codegraph.store.memory import Memory
from codegraph.store.resources import ResourceStore

if TYPE_CHECKING:
    from codegraph.indexing.workers.resolution import Resolvers


class Index:
    """Safe to share between threads. Other processes may refresh the same store at any time.

    `read_project` gives the files and settings as they now stand, and is called for each refresh.
    """

    def __init__(
        self,
        root: Path | None,
        read_project: Callable[[], Project],
        database: Database,
        languages: Languages,
        options: Options,
    ) -> None:
        self.root = root
        self.database = database
        self._read_project, self._languages, self._options = read_project, languages, options
        self._project = read_project()
        self._configs = Configs()
        self._memories: dict[str, Memory] = {}

    def refresh(
        self, paths: StrPath | Iterable[StrPath] | None = None, progress: Progress | bool | None = None
    ) -> Changes:
        """Bring the store up to date: with the whole tree, or at least with `paths`."""
        paths = [paths] if isinstance(paths, str | os.PathLike) else paths
        told = None if paths is None else {self._relative(path) for path in paths}
        options = self._options if progress is None else attrs.evolve(self._options, progress=progress)
        try:
            return self._refresh(told, options)
        except DamagedIndex:
            return self._refresh(None, options)

    @property
    def settings(self) -> Mapping[str, Any]:
        """The repository's settings as of the last refresh, with the caller's on top."""
        return self._project.settings

    @property
    def members(self) -> Mapping[str, Path]:
        """The folder of each member of a workspace, by the name that starts its paths. Otherwise empty."""
        return self._project.members

    @property
    def generation(self) -> int:
        """Rises with each refresh, by any process, that changes the graph. A rebuild starts again at 1."""
        with self.database.reading() as connection:
            return int(Ledger(connection).get("generation", 0))

    @property
    def state(self) -> str:
        """Differs for every state of the graph, across rebuilds too: the key for anything derived."""
        with self.database.reading() as connection:
            return str(Ledger(connection).get("state"))

    @property
    def memory(self) -> Memory:
        """A place for what is derived from the state that is being read. It goes when another is read."""
        state = self.state
        memory = self._memories.get(state, {})
        self._memories = {state: memory}
        return memory

    @property
    def commit(self) -> str | None:
        """The hash of HEAD, or of the revision that this index shows. None outside git."""
        if isinstance(self._project.tree, git.Commit):
            return self._project.tree.hash
        try:
            return git.commit_of(self.root, "HEAD") if self.root else None
        except GitError:
            return None

    def text(self, path: str) -> str:
        """The text of a file exactly as it was indexed. Raises `StaleFile` if it has changed since."""
        with self.database.reading() as connection:
            known = Ledger(connection).inputs([path]).get(path)
        if known is not None:
            (data,) = self._project.tree.read([path])
            if isinstance(data, bytes) and content_digest(data) == known.digest:
                host = self._languages.host_of(path)
                return host.text(path, decode(data)) if host else decode(data)
        raise StaleFile(f"{path} is not as it was indexed. Call refresh().")

    def language(self, path: str) -> Language:
        """The language of a source file."""
        return self._languages.of_file(path)

    def config(self, language: Language) -> Any:
        """What `language.configure` makes of the manifests and settings."""
        with self.database.reading() as connection:
            return self._configs.of(Ledger(connection), language, self.settings)[0]

    def entry_points(self) -> list[tuple[str, str]]:
        """What manifests publish or run: a path with a qualified name, or with "" for all it exports."""
        with self.database.reading() as connection:
            layouts = self._layouts(Ledger(connection))
            return sorted({point for language, layout in layouts for point in language.entry_points(layout)})

    def locate(self, specifier: str) -> list[str]:
        """The files that an import of `specifier` at the root means, in any language in use."""
        with self.database.reading() as connection:
            return sorted(
                path
                for language, layout in self._layouts(Ledger(connection))
                for path in layout.files(language.locate(specifier, "", layout))
                if self.language(path) is language
            )

    @property
    def frameworks(self) -> list[Framework]:
        """The frameworks that plugins know."""
        return self._languages.frameworks.all

    def facts(self, path: str) -> tuple[Declarations, Uses]:
        """What was extracted from an indexed file, besides its definitions."""
        with self.database.reading() as connection:
            ledger = Ledger(connection)
            key = ledger.inputs([path])[path].facts or 0
            declarations, uses = (ledger.facts_part(key, part) for part in ("declarations", "uses"))
            return msgspec.msgpack.decode(declarations, type=Declarations), msgspec.msgpack.decode(
                uses, type=Uses
            )

    @contextmanager
    def resolvers(self) -> Iterator[Resolvers]:
        """Workers that answer what only the resolver can, about the state that is being read."""
        from codegraph.indexing.workers.pool import Workers
        from codegraph.indexing.workers.resolution import Resolvers

        with self.database.reading() as connection, Workers(self._options.worker_count) as workers:
            ledger = Ledger(connection)
            configs = {language.name: layout.config for language, layout in self._layouts(ledger)}
            resources = Resources(ResourceStore(connection), self._languages)
            yield Resolvers(workers, ledger, self._languages, configs, resources)

    def at_revision(self, ref: str) -> Index:
        """An index, in memory, of the files as a git commit has them, under the present settings.

        Only what differs is worked out. In a workspace, `ref` is looked up in each member.
        """
        tree: FileTree
        if self.members:
            tree = Workspace({name: git.Commit(folder, ref) for name, folder in self.members.items()})
        elif self.root:
            tree = git.Commit(self.root, ref)
        else:
            raise GitError("A graph of sources in memory has no revisions.")
        project = Project(tree, self.settings, self.members)
        index = Index(self.root, lambda: project, self.database.copy(), self._languages, self._options)
        index.refresh()
        return index

    def _layouts(self, ledger: Ledger) -> list[tuple[Language, StoredLayout]]:
        used = [self._languages.by_name[name] for name in ledger.languages()]
        return [(language, StoredLayout(ledger, self.config(language))) for language in used]

    def _refresh(self, told: set[str] | None, options: Options) -> Changes:
        """Compare without the lock, so that a refresh with nothing to do never waits for a writer."""
        if self.database.exists():
            with self.database.reading() as connection:
                found = self._diff(Ledger(connection), told)
            if not found.alters_graph and not found.touched:
                return Changes()
        else:
            from codegraph.indexing.workers.pool import start_spare

            start_spare()
            found = self._diff(None, told)
        with self.database.writing() as connection:
            ledger = Ledger(connection)
            if ledger.get("state") != found.state:
                found = self._diff(ledger, told)
            changes = self._store(found, ledger, options)
        if found.state is None and self.database.path:
            remove_other_versions(self.database.path)
        return changes

    def _diff(self, ledger: Ledger | None, told: set[str] | None) -> Diff:
        self._project = project = self._read_project()
        return compare(project, self._languages, ledger, told)

    def _store(self, found: Diff, ledger: Ledger, options: Options) -> Changes:
        for path, input in found.touched.items():
            ledger.put_input(path, input)
        if not found.alters_graph:
            return Changes()
        from codegraph.indexing.update import Update

        return Update(ledger, self._languages, self._configs, options, self.database.path).run(
            found, self._project
        )

    def _relative(self, path: StrPath) -> str:
        given = Path(path)
        if given.is_absolute():
            given = given.resolve() if given.is_dir() else given.parent.resolve() / given.name
            folders = self.members or ({"": self.root} if self.root else {})
            for name, folder in folders.items():
                if given.is_relative_to(folder):
                    given = name / given.relative_to(folder)
        relative = posixpath.normpath(given.as_posix())
        if relative.partition("/")[0] in ("", ".."):
            raise InvalidArgument(f"{path} is outside the root.")
        return relative
