"""Compares a tree with the ledger. It writes nothing, and reads only files whose stamp has changed."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import attrs

from codegraph.errors import GitError
from codegraph.ids import is_stub
from codegraph.indexing.changes import Changes
from codegraph.indexing.files.discovery import discover
from codegraph.indexing.files.text import content_digest
from codegraph.indexing.files.tree import NOT_FETCHED, FileTree, Unreadable
from codegraph.indexing.files.workspace import Codebase
from codegraph.indexing.plugins.fingerprint import digest_of
from codegraph.indexing.plugins.languages import Languages
from codegraph.indexing.resources import changed_resources
from codegraph.indexing.settings import SETTINGS_FILES, graph_settings
from codegraph.model import Diagnostic
from codegraph.plugin.paths import glob_matcher
from codegraph.store.ledger import Input, Ledger
from codegraph.store.resources import Resource, ResourceStore


@attrs.frozen
class Content:
    """A file as it has just been read."""

    stamp: str
    digest: bytes
    data: bytes | Unreadable


@attrs.define
class Diff:
    """How a tree differs from the ledger in its `state`.

    `touched` files have a new stamp but the same content. `notices` is None unless they changed.
    `resources` are the files that rules read and that differ, with None for those that are gone.
    `retried` files count as changed, since their last failure was not their own doing.
    """

    state: str | None
    known: Mapping[str, Input]
    settings: Mapping[str, Any]
    scripts: Mapping[str, str]
    new_settings: bool = False
    retried: Collection[str] = ()
    changed: dict[str, Content] = attrs.field(factory=dict)
    deleted: list[str] = attrs.field(factory=list)
    touched: dict[str, Input] = attrs.field(factory=dict)
    notices: list[Diagnostic] | None = None
    resources: dict[str, Resource | None] = attrs.field(factory=dict)

    @property
    def alters_graph(self) -> bool:
        """Whether there is more to store than stamps."""
        has_edits = self.changed or self.deleted or self.resources or self.retried
        return bool(has_edits or self.new_settings or self.notices is not None)

    @property
    def digests(self) -> dict[str, bytes]:
        """The digest of each changed file."""
        return {path: content.digest for path, content in self.changed.items()}

    def changes(self, resolved: Sequence[str]) -> Changes:
        """The differences as the caller is told of them."""
        gone: dict[bytes, list[str]] = {}
        for path in sorted(self.deleted, reverse=True):
            gone.setdefault(self.known[path].digest, []).append(path)
        added, renamed = [], []
        for path in sorted(self.changed.keys() - self.known.keys()):
            content = self.changed[path]
            if isinstance(content.data, bytes) and content.data and gone.get(content.digest):
                renamed.append((gone[content.digest].pop(), path))
            else:
                added.append(path)
        edited = {
            path
            for path, each in self.digests.items()
            if path in self.known and self.known[path].digest != each
        }
        modified = sorted(edited | self.resources.keys() - {*added, *self.deleted})
        deleted = sorted(path for paths in gone.values() for path in paths)
        return Changes(tuple(added), tuple(modified), tuple(deleted), tuple(renamed), tuple(resolved))


def compare(
    project: Codebase,
    languages: Languages,
    ledger: Ledger | None,
    told: Collection[str] | None,
    read: Mapping[str, Content] = {},
) -> Diff:
    """Look at the whole tree, unless all that the caller `told` of are edits to known source files.

    Files that were just `read` for another comparison are not read again, if their stamps hold.
    """
    tree, settings = project.tree, project.settings
    state = ledger.get("state") if ledger else None
    new_settings = ledger is None or ledger.get("settings") != digest_of(graph_settings(settings))
    store = ResourceStore(ledger.connection) if ledger else None
    globs = store.globs() if store else []
    is_resource = glob_matcher(*globs)
    retried = set(ledger.interrupted_files() if ledger else ())
    if ledger and told is not None and not (new_settings or retried or any(map(is_resource, told))):
        known, scripts = ledger.inputs(told), ledger.scripts()
        stamps = {path: tree.stamp(path) for path in told}
        # An edit to the settings or to a script's first line may change which files count.
        plain = {path for path in known if path not in scripts and not path.endswith(SETTINGS_FILES)}
        if all(path in plain and stamps[path] is not None for path in told):
            return _compared(Diff(state, known, settings, scripts), tree, stamps, told, {})

    listing = discover(tree, languages, settings, is_resource if globs else None)
    stamps = {path: stamp for path in sorted(listing.paths) if (stamp := tree.stamp(path)) is not None}
    result = Diff(state, ledger.inputs() if ledger else {}, settings, listing.scripts, new_settings, retried)
    result.deleted = [path for path in result.known if path not in stamps and not is_stub(path)]
    if store and globs:
        versions = store.versions()
        for path, now in changed_resources(tree, versions, listing.resources, told or ()).items():
            if now is None or path not in versions or versions[path].digest != now.digest:
                result.resources[path] = now
    notices = [*languages.problems, *(Diagnostic(*each) for each in sorted(listing.skipped.items()))]
    if ledger is None or ledger.get("notices") != digest_of(notices):
        result.notices = notices
    for path, content in _compared(result, tree, stamps, told or (), read).changed.items():
        if content.data is NOT_FETCHED and (languages.of_source(path) or languages.of_manifest(path)):
            raise GitError(f"This clone lacks {path} as of that revision. Fetch the commit's files first.")
    return result


def _compared(
    result: Diff,
    tree: FileTree,
    stamps: Mapping[str, str | None],
    told: Collection[str],
    read: Mapping[str, Content],
) -> Diff:
    """Stamps are taken before the read, so an edit in between shows as a change the next time."""
    suspects = {
        path: stamp or ""
        for path, stamp in stamps.items()
        if path in told or path in result.retried or not _is_unchanged(stamp, result.known.get(path))
    }
    unread = [
        path for path, stamp in suspects.items() if not (stamp and path in read and read[path].stamp == stamp)
    ]
    fresh = {
        path: _content(suspects[path], data) for path, data in zip(unread, tree.read(unread), strict=True)
    }
    for path in suspects:
        content, known = fresh.get(path) or read[path], result.known.get(path)
        if known is None or known.digest != content.digest or path in result.retried:
            result.changed[path] = content
        elif known.stamp != content.stamp:
            result.touched[path] = known._replace(stamp=content.stamp)
    return result


def _content(stamp: str, data: bytes | Unreadable) -> Content:
    if isinstance(data, Unreadable):
        # The cause may pass without a change to the file, so the next refresh tries again.
        return Content("", data.reason.encode(), data)
    return Content(stamp, content_digest(data), data)


def _is_unchanged(stamp: str | None, known: Input | None) -> bool:
    return bool(stamp and known and (stamp == known.stamp or stamp == known.digest.hex()))
