"""What an index is of: one tree, or a workspace of several whose paths start with the member's name.

A repository's own settings can name members inside it only. Members elsewhere need the user's word:
a mapping, or the path of the settings file itself.
"""

import glob
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import attrs

from codegraph.errors import InvalidArgument, InvalidRoot, InvalidSettings
from codegraph.indexing.files.dependencies import Dependencies
from codegraph.indexing.files.folder import Folder
from codegraph.indexing.files.git import checkout_of
from codegraph.indexing.files.memory import MemoryTree, Overlay
from codegraph.indexing.files.tree import MISSING, FileTree, Listing, Unreadable
from codegraph.indexing.settings import SETTINGS_FILES, combined, read_settings, rebased

StrPath = str | os.PathLike[str]


@attrs.frozen
class Codebase:
    """The files to index and their settings, at one moment. `members` is empty but for a workspace."""

    tree: FileTree
    settings: Mapping[str, Any]
    members: Mapping[str, Path] = attrs.field(factory=dict)

    def with_edits(self, edits: Mapping[str, str | bytes | None]) -> "Codebase":
        """The same, with some files replaced, added or deleted."""
        if not isinstance(self.tree, Workspace):
            return attrs.evolve(self, tree=Overlay(self.tree, edits))
        inside: dict[str, dict[str, str | bytes | None]] = {name: {} for name in self.members}
        for path, text in edits.items():
            name, _, inner = path.partition("/")
            if name not in inside:
                raise InvalidArgument(f"{path} is in no member of the workspace.")
            inside[name][inner] = text
        trees = {name: Overlay(tree, inside[name]) for name, tree in self.tree.members.items()}
        return attrs.evolve(self, tree=Workspace(trees))


@attrs.frozen
class ProjectLocation:
    """What the user pointed at. `home` holds the settings, and is itself indexed if they name no members."""

    root: Path | None
    home: FileTree
    overrides: Mapping[str, Any]
    may_leave_root: bool = False

    @staticmethod
    def of(root: StrPath | Mapping[str, StrPath], overrides: Mapping[str, Any]) -> "ProjectLocation":
        """From a folder, a `codegraph.toml`, or members by name."""
        if isinstance(root, Mapping):
            if not root or not all(isinstance(path, str | os.PathLike) for path in root.values()):
                raise InvalidArgument(f"A workspace maps each member's name to its folder, not {root!r}.")
            members = {name: str(Path(root[name]).expanduser().resolve()) for name in sorted(root, key=str)}
            return ProjectLocation(
                None, MemoryTree({}), {**overrides, "members": members}, may_leave_root=True
            )
        if not isinstance(root, str | os.PathLike):
            raise InvalidArgument(f"The root must be the path of a folder, not {root!r}.")
        path = Path(root).expanduser()
        is_settings = path.name == SETTINGS_FILES[0] and path.is_file()
        folder = Folder(path.parent if is_settings else path)
        return ProjectLocation(folder.root, folder, overrides, is_settings or "members" in overrides)

    def project(self, known: Collection[str]) -> Codebase:
        """Read the settings, whose names must be `known`, and find the members that they name."""
        settings = combined(read_settings(self.home, known), self.overrides)
        folders: dict[str, Folder] = {}
        if settings.get("members") and (self.root or self.may_leave_root):
            folders = {name: self._member(name, path) for name, path in _named(settings["members"]).items()}
        members = {name: folder.root for name, folder in folders.items()}
        starts = [(f"{glob.escape(name)}/", root) for name, root in members.items()]
        if self.root and not members:
            starts = [("", self.root)]
        inherited = [each for start, root in starts for each in _inherited(root, start, known)]
        if inherited:
            settings["exclude"] = [*inherited, *settings.get("exclude", ())]
        return Codebase(Workspace(folders) if folders else self.home, settings, members)

    def _member(self, name: str, given: str) -> Folder:
        path = Path(os.path.realpath((self.root or Path()) / Path(given).expanduser()))
        if self.root and not self.may_leave_root and not path.is_relative_to(self.root):
            raise InvalidSettings(
                f"The member {name} ({given}) is outside {self.root}. If you trust these settings, give "
                f"the path of {SETTINGS_FILES[0]} itself in place of its folder."
            )
        try:
            return Folder(path)
        except InvalidRoot as error:
            raise InvalidRoot(f"The workspace's member {name} is missing: {error}") from None


class Workspace:
    """Several trees as one."""

    def __init__(self, members: Mapping[str, FileTree]) -> None:
        self.members = members

    def listing(self, dependencies: Dependencies) -> Listing:
        return Listing.joined({name: tree.listing(dependencies) for name, tree in self.members.items()})

    def stamp(self, path: str) -> str | None:
        name, _, inner = path.partition("/")
        return self.members[name].stamp(inner) if name in self.members else None

    def read(self, paths: Sequence[str], size: int | None = None) -> Iterator[bytes | Unreadable]:
        for name, group in groupby((path.partition("/") for path in paths), lambda parts: parts[0]):
            inner = [parts[2] for parts in group]
            yield from (
                self.members[name].read(inner, size) if name in self.members else [MISSING] * len(inner)
            )


def _inherited(root: Path, start: str, known: Collection[str]) -> Iterator[str]:
    """What the folders above `root` in its checkout exclude, for paths that begin with `start`."""
    top = checkout_of(root) or root
    for above in reversed(root.parents[: len(root.parts) - len(top.parts)]):
        try:
            patterns = read_settings(Folder(above), known).get("exclude", ())
        except InvalidSettings as error:
            raise InvalidSettings(f"In {above}, whose exclusions apply to {root}: {error}") from None
        yield from rebased(patterns, root.relative_to(above).parts, start)


def _named(members: object) -> dict[str, str]:
    """Members by name, from a table, or from a list of folders that lend their own names."""
    if isinstance(members, list) and all(isinstance(path, str) for path in members):
        pairs = [(Path(path).name, path) for path in members]
    elif isinstance(members, dict) and all(isinstance(path, str) for path in members.values()):
        pairs = list(members.items())
    else:
        raise InvalidSettings(f"members must be a list of folders, or a table of them by name: {members!r}")
    names = [name for name, _ in pairs]
    for name, path in pairs:
        if not isinstance(name, str) or name in ("", ".", "..") or set(name) & set("/\\:<") or "\0" in path:
            raise InvalidSettings(f"The member at {path!r} needs a plain name, such as 'api', not {name!r}.")
        if names.count(name) > 1:
            raise InvalidSettings(
                f"Two members are called {name}. Give members as a table, with other names."
            )
    return dict(pairs)
