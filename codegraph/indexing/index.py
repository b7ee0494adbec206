"""An index: a tree, the store that mirrors it, and the refresh that keeps the two in step."""

from __future__ import annotations

import os
import posixpath
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs
import msgspec

from codegraph.errors import GitError, InvalidArgument, StaleFile
from codegraph.ids import symbol_key
from codegraph.indexing.changes import Changes
from codegraph.indexing.files import git, history
from codegraph.indexing.files.commit import Commit
from codegraph.indexing.files.file_types import Unread, count_unread
from codegraph.indexing.files.text import content_digest, decode
from codegraph.indexing.files.tree import FileTree
from codegraph.indexing.files.workspace import Codebase, StrPath, Workspace
from codegraph.indexing.options import Options
from codegraph.indexing.plugins.languages import Languages
from codegraph.indexing.plugins.layout import StoredLayout
from codegraph.indexing.preview import Preview
from codegraph.indexing.progress import Progress
from codegraph.indexing.refresh import Refresher, pack_header
from codegraph.indexing.resources import Resources
from codegraph.model import Tier
from codegraph.plugin.facts import Declarations, Uses
from codegraph.plugin.framework import Framework
from codegraph.plugin.language import Language
from codegraph.plugin.regions import Code, Region
from codegraph.plugin.written_calls import WrittenCalls
from codegraph.store.cache import mark_used, sweep
from codegraph.store.database import Database
from codegraph.store.ledger import Ledger
from codegraph.store.memory import Memory
from codegraph.store.resources import ResourceStore
from codegraph.store.writes import create_indexes

if TYPE_CHECKING:
    from codegraph.indexing.workers.resolution import Resolvers

_DEFINITION_TABLES = {
    "diagnostics": None,
    "externals": None,
    "files": "key",
    "inputs": None,
    "meta": None,
    "resource_globs": None,
    "resources": None,
    "symbols": "file",
}
"""Each with the column that holds a file's key, unless all its rows are needed."""


class GitFolder(NamedTuple):
    """A folder under git. Its paths in the graph start with `prefix`."""

    prefix: str
    folder: Path
    revision: str


class Index:
    """Safe to share between threads. Other processes may refresh the same store at any time.

    `read_project` gives the files and settings as they now stand, and is called for each refresh.
    """

    has_texts = True
    """Whether it holds the texts in which names may be mentioned."""

    def __init__(
        self,
        root: Path | None,
        read_project: Callable[[], Codebase],
        database: Database,
        languages: Languages,
        options: Options,
    ) -> None:
        self.root = root
        self.database = database
        self._languages, self._options = languages, options
        self._refresher = Refresher(read_project, database, languages)
        self._memories: dict[str, Memory] = {}
        self._spare_copy: deque[Database] = deque(maxlen=1)

    def open(self, pack: Path | None = None, preview: Preview | None = None) -> None:
        """The first refresh. With no stored state, it starts from the `pack` or the nearest other index."""
        if preview:
            preview.building = self
        self._refresher.first(self._options, pack, preview)
        self._mark_used()
        if self.database.path:
            sweep(self.database.path)

    def refresh(
        self, paths: StrPath | Iterable[StrPath] | None = None, progress: Progress | bool | None = None
    ) -> Changes:
        """Bring the store up to date: with the whole tree, or at least with `paths`."""
        paths = [paths] if isinstance(paths, str | os.PathLike) else paths
        told = None if paths is None else {self._relative(path) for path in paths}
        options = self._options if progress is None else attrs.evolve(self._options, progress=progress)
        changes = self._refresher.refresh(told, options)
        self._mark_used()
        return changes

    def close(self) -> None:
        """Close the store, and end the worker that waits for the next edit."""
        from codegraph.indexing.workers.pool import end_spare

        self.database.close()
        self._memories = {}
        self._spare_copy.clear()
        end_spare()

    @property
    def is_current(self) -> bool:
        """Whether a refresh would leave the graph as it is."""
        return not self._refresher.diff().alters_graph

    @property
    def settings(self) -> Mapping[str, Any]:
        """The repository's settings as of the last refresh, with the caller's on top."""
        return self._refresher.project.settings

    @property
    def members(self) -> Mapping[str, Path]:
        """The folder of each member of a workspace, by the name that starts its paths. Otherwise empty."""
        return self._refresher.project.members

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
        if isinstance(self._refresher.project.tree, Commit):
            return self._refresher.project.tree.hash
        try:
            return git.commit_of(self.root, "HEAD") if self.root else None
        except GitError:
            return None

    def text(self, path: str) -> str:
        """The text of a file exactly as it was indexed. Raises `StaleFile` if it has changed since."""
        host, source = self._stored_languages().host_of(path), self._source(path)
        return host.text(path, source) if host else source

    def written_calls(self, path: str) -> WrittenCalls | None:
        """The arguments of an indexed file's calls, unless its language gives no syntax tree."""
        host, source = self._stored_languages().host_of(path), self._source(path)
        code = (
            host.code(path, source)
            if host
            else Code([Region(source, 0)], posixpath.splitext(path)[1].lower())
        )
        root = self.language(path).parse("".join(each.text for each in code.regions).encode(), code.extension)
        return WrittenCalls(root, code.regions, host.text(path, source) if host else source) if root else None

    def read(self, path: str) -> str | None:
        """The text of any file under the root, indexed or not, as it is now. None if it cannot be read."""
        (data,) = self._refresher.project.tree.read([path])
        return decode(data) if isinstance(data, bytes) else None

    def language(self, path: str) -> Language:
        """The language of a source file."""
        return self._stored_languages().of_file(path)

    def is_source(self, path: str) -> bool:
        """Whether a plugin reads files such as this."""
        return self._stored_languages().of_source(path) is not None

    def paths(self) -> list[str]:
        """Every file that was looked at: sources, manifests and those that may mention a name."""
        with self.database.reading() as connection:
            return Ledger(connection).input_paths()

    @property
    def outlines(self) -> frozenset[str]:
        """The names of the languages of the outline tier."""
        return frozenset(each.name for each in self._languages if each.tier is Tier.OUTLINE)

    def unread(self) -> Unread:
        """The source files that no plugin reads."""
        with self.database.reading() as connection:
            return count_unread(Ledger(connection).input_paths(), self._stored_languages())

    def config(self, language: Language) -> Any:
        """What `language.configure` makes of the manifests and settings."""
        with self.database.reading() as connection:
            return self._refresher.configs.of(Ledger(connection), language, self.settings)[0]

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

    def frameworks_without_rules(self) -> list[tuple[str, str, str]]:
        """`Frameworks.without_rules`. A first build stores them, so that a warm start need not load any."""
        with self.database.reading() as connection:
            stored = Ledger(connection).get("without rules")
        return msgspec.json.decode(stored) if stored else self._languages.frameworks.without_rules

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

        plan = self._options.worker_plan(self.settings)
        with self.database.reading() as connection, Workers(*plan) as workers:
            ledger = Ledger(connection)
            configs = {language.name: layout.config for language, layout in self._layouts(ledger)}
            resources = Resources(ResourceStore(connection), self._languages)
            yield Resolvers(workers, ledger, self._stored_languages(), configs, resources)

    def checkouts(self) -> list[GitFolder]:
        """The root, or each member of a workspace, with the revision that this index shows of it."""
        tree = self._refresher.project.tree
        if isinstance(tree, Workspace) and self.members:
            parts = [(f"{name}/", folder, tree.members[name]) for name, folder in self.members.items()]
            return [GitFolder(prefix, folder, _revision(part)) for prefix, folder, part in parts]
        if self.members:
            return [GitFolder(f"{name}/", folder, "HEAD") for name, folder in self.members.items()]
        if self.root is None:
            raise GitError("A graph of sources in memory has no revisions.")
        return [GitFolder("", self.root, _revision(tree))]

    def at_revision(self, ref: str, *, sparse: bool = False, merge_base: bool = False) -> Index:
        """An index, in memory, of the files as a git commit has them, under the present settings.

        Only what differs is worked out. In a workspace, `ref` is looked up in each member. With `sparse`,
        what a sparse checkout leaves out is left out here too. With `merge_base`, the commit is the last
        that `ref` shares with this index's.
        """
        trees = {}
        for prefix, folder, revision in self.checkouts():
            commit = history.merge_base(folder, ref, revision) if merge_base else ref
            trees[prefix.rstrip("/")] = Commit(folder, commit, sparse=sparse)
        project = Codebase(Workspace(trees) if self.members else trees[""], self.settings, self.members)
        index = Index(self.root, lambda: project, self.database.copy(), self._languages, self._options)
        index.refresh()
        return index

    def with_edits(self, edits: Mapping[Any, str | bytes | None]) -> Index:
        """An index, in memory, of the files with some of them replaced, added or deleted.

        A large store takes longer to copy than to refresh, so the copy of one that has gone is used again.
        """
        if not isinstance(edits, Mapping) or not all(isinstance(path, str | os.PathLike) for path in edits):
            raise InvalidArgument("edits must map each file's path to its text, or to None to delete it.")
        texts, read_project = (
            {self._relative(path): text for path, text in edits.items()},
            self._refresher.read_project,
        )
        try:
            spare = self._spare_copy.pop()
        except IndexError:
            spare = None
        database = spare if spare and not spare.is_closed else self.database.copy()
        index = Index(
            self.root, lambda: read_project().with_edits(texts), database, self._languages, self._options
        )
        index.refresh()
        weakref.finalize(index, self._spare_copy.append, database)
        return index

    def definitions(self, paths: Iterable[str] | None = None) -> Index:
        """An index, in memory, of the symbols of these files or all. What needs more raises `StoreError`."""
        keys = None if paths is None else [symbol_key(path) for path in paths]
        database = self.database.excerpt(_DEFINITION_TABLES, keys)
        with database.writing() as connection:
            create_indexes(connection, "symbols")
            Ledger(connection).advance()
        return Index(self.root, self._refresher.read_project, database, self._languages, self._options)

    def pack(self, path: Path) -> None:
        """Write the stored state to a file, from which an index on another machine can start."""
        from codegraph.store.pack import write_pack

        write_pack(self.database, path, pack_header(self._languages))

    def _source(self, path: str) -> str:
        with self.database.reading() as connection:
            known = Ledger(connection).inputs([path]).get(path)
            languages = self._stored_languages()
        if known is not None:
            (data,) = self._refresher.project.tree.read([path])
            if isinstance(data, bytes) and content_digest(data) == known.digest:
                return decode(data, None if languages.host_of(path) else languages.of_source(path))
        raise StaleFile(f"{path} is not as it was indexed. Call refresh().")

    def _stored_languages(self) -> Languages:
        """The languages, with the scripts of the state that is being read."""
        if "languages" not in (memory := self.memory):
            with self.database.reading() as connection:
                memory["languages"] = self._languages.with_scripts(Ledger(connection).scripts())
        languages: Languages = memory["languages"]
        return languages

    def _layouts(self, ledger: Ledger) -> list[tuple[Language, StoredLayout]]:
        used = [self._languages.by_name[name] for name in ledger.languages()]
        return [(language, StoredLayout(ledger, self.config(language))) for language in used]

    def _mark_used(self) -> None:
        if self.database.path:
            mark_used(self.database.path, [self.root] if self.root else self.members.values())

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


def _revision(tree: FileTree) -> str:
    return tree.hash if isinstance(tree, Commit) else "HEAD"
