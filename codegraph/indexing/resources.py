"""Resources: the files that framework rules read with `Use.read`, such as settings and schemas.

None is opened until a rule asks for it, so a repository pays only for the frameworks that it uses. From
then on the glob is in the ledger, and each refresh compares the files that match it.
"""

from collections.abc import Collection, Iterable, Mapping

from codegraph.frameworks.resources import ResourceTexts, resource_read
from codegraph.indexing.files.discovery import discover
from codegraph.indexing.files.text import content_digest, decode
from codegraph.indexing.files.tree import FileTree, Unreadable
from codegraph.indexing.files.workspace import Codebase
from codegraph.indexing.plugins.languages import Languages
from codegraph.plugin.paths import glob_matcher
from codegraph.store.resources import Resource, ResourceStore


def changed_resources(
    tree: FileTree, known: Mapping[str, Resource], present: Collection[str], told: Collection[str]
) -> dict[str, Resource | None]:
    """The `present` files that may differ from the `known` ones, and None for each that is gone."""
    stamps = {path: stamp for path in sorted(present) if (stamp := tree.stamp(path)) is not None}
    suspects = [
        path
        for path, stamp in stamps.items()
        if path in told or path not in known or not stamp or stamp != known[path].stamp
    ]
    found: dict[str, Resource | None] = dict.fromkeys(known.keys() - stamps.keys())
    for path, data in zip(suspects, tree.read(suspects), strict=True):
        if isinstance(data, Unreadable):
            found[path] = Resource("", data.reason.encode(), problem=data.reason)
        else:
            found[path] = Resource(stamps[path], content_digest(data), decode(data))
    return found


class Resources:
    """Answers the workers' questions for resources. Without a `project`, only from what is stored."""

    def __init__(self, store: ResourceStore, languages: Languages, project: Codebase | None = None) -> None:
        self._store, self._languages, self._project = store, languages, project
        self._globs = set(store.globs())
        self._new_globs: set[str] = set()
        self._new_files: dict[str, Resource | None] = {}
        self._paths: list[str] | None = None

    def reads_of(self, paths: Iterable[str]) -> set[int]:
        """The read keys that a change to these files invalidates."""
        return {resource_read(glob) for path in paths for glob in self._globs if glob_matcher(glob)(path)}

    def texts(self, glob: str) -> ResourceTexts:
        """The files that match a glob."""
        matches, stored = glob_matcher(glob), self._store.versions()
        if self._project and glob not in self._globs | self._new_globs:
            self._new_globs.add(glob)
            if self._paths is None:
                tree, settings = self._project.tree, self._project.settings
                self._paths = discover(tree, self._languages, settings, lambda path: True).resources
            new = [path for path in filter(matches, self._paths) if path not in stored]
            self._new_files |= changed_resources(
                self._project.tree, {}, set(new) - self._new_files.keys(), ()
            )
        files = {**self._store.load(list(filter(matches, stored))), **self._new_files}
        return [
            (path, each.text, each.problem) for path, each in sorted(files.items()) if each and matches(path)
        ]

    def save(self) -> None:
        """Store what rules have asked for."""
        self._store.put(self._new_files, self._new_globs)
