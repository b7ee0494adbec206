"""Chooses the files to read: sources, manifests, and texts that may mention names.

No folder is dropped for its name alone.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from codegraph.ids import is_stub
from codegraph.indexing.files.dependencies import Dependencies
from codegraph.indexing.files.file_types import can_mention
from codegraph.indexing.files.scripts import find_scripts
from codegraph.indexing.files.tree import FileTree, Listing
from codegraph.indexing.files.workspace import Workspace
from codegraph.indexing.plugins.languages import Languages
from codegraph.indexing.settings import read_settings


def discover(
    tree: FileTree,
    languages: Languages,
    settings: Mapping[str, Any],
    is_resource: Callable[[str], object] | None = None,
) -> Listing:
    """The files to read, and what was skipped unasked.

    `include` does not narrow the manifests, since source files need those around them.
    """
    if isinstance(tree, Workspace):
        listing, installed = _of_members(tree, languages, is_resource), set[str]()
    else:
        dependencies = Dependencies(pattern for each in languages for pattern in each.dependency_folders)
        listing = tree.listing(dependencies)
        installed = dependencies.among(listing.paths)
    included = _matcher(settings.get("include", ()), default=True)
    excluded = _matcher(settings.get("exclude", ()), default=False)
    prefixes = tuple(f"{folder}/" for folder in installed)
    skipped = listing.skipped | dict.fromkeys(installed, Dependencies.REASON)
    resources = listing.resources if isinstance(tree, Workspace) else listing.paths
    resources = list(filter(is_resource, resources)) if is_resource else []

    def is_kept(path: str) -> bool:
        return not path.startswith(prefixes) and not excluded(path)

    scripts = find_scripts(tree, listing.paths, languages, lambda path: included(path) and is_kept(path))
    paths = []
    for path in listing.paths:
        if languages.of_source(path):
            wanted = included(path)
        else:
            wanted = bool(
                path in scripts
                or languages.of_manifest(path)
                or (can_mention(path, languages) and included(path))
            )
        if not wanted or not is_kept(path):
            continue
        if is_stub(path):
            skipped[path] = "skipped: a path that starts with < would be taken for a library stub"
        elif not path.isascii() and _printable(path) != path:
            skipped[path] = "skipped: the file's name is not valid UTF-8"
        else:
            paths.append(path)
    return Listing(
        paths,
        {
            _printable(path): reason
            for path, reason in skipped.items()
            if not path.startswith(prefixes) and not excluded(f"{path}/")
        },
        [path for path in resources if is_kept(path) and _printable(path) == path],
        {path: name for path, name in scripts.items() if path not in skipped},
    )


def _of_members(
    workspace: Workspace, languages: Languages, is_resource: Callable[[str], object] | None
) -> Listing:
    """Each member keeps its own `include` and `exclude`."""
    return Listing.joined(
        {
            name: discover(
                tree,
                languages,
                read_settings(workspace, languages.settings, f"{name}/"),
                is_resource and bool,
            )
            for name, tree in workspace.members.items()
        }
    )


def _matcher(patterns: Sequence[str], *, default: bool) -> Callable[[str], bool]:
    if not patterns:
        return lambda path: default
    import pathspec

    return pathspec.GitIgnoreSpec.from_lines(patterns).match_file


def _printable(path: str) -> str:
    return path.encode(errors="replace").decode()
