"""Which files hold a graph's notes. All of them are read; a new note goes to the first that can hold it.

For each repository these are the file that its settings name, its own file in the data folder, and any
files that version 0.1 kept there under the path of one of its folders.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

import attrs

from codegraph.analysis.anchors import Anchors
from codegraph.analysis.checkouts import checkouts
from codegraph.analysis.snapshot import Snapshot
from codegraph.errors import InvalidSettings, NotesError
from codegraph.indexing.files.folder import Folder
from codegraph.indexing.identity import Checkout, Rebase, created
from codegraph.indexing.settings import read_settings
from codegraph.model import SymbolKind
from codegraph.notes.following import is_current
from codegraph.notes.storage import NotesFile, NotesInMemory, Record
from codegraph.store.userdata import data_folder, short_digest, write_atomically


@attrs.frozen
class NotesLocation:
    """A file of notes. With no `rebase`, its ids are the graph's own."""

    storage: NotesFile | NotesInMemory
    rebase: Rebase | None = None
    prepare: Callable[[], None] = lambda: None
    """Runs before each write."""

    def read(self) -> list[Record]:
        """The notes that concern the graph, with its ids."""
        shown = map(self.shown, self.storage.read().values())
        return [record for record in shown if not all(id.startswith("../") for id in record.ends)]

    @contextmanager
    def editing(self) -> Iterator[dict[str, Record]]:
        """The notes as they are stored, to be changed in place."""
        with self.storage.editing() as records:
            self.prepare()
            yield records

    def holds(self, record: Record) -> bool:
        """Whether all that a note is about lies in this file's repository."""
        names = self.rebase.folders if self.rebase else [""]
        return "" in names or all(id.partition("/")[0] in names for id in _paths(record))

    def stored_id(self, id: str) -> str:
        """The form in which this file would store an id. It is unchanged if the file cannot hold it."""
        names = self.rebase.folders if self.rebase else {}
        return (
            self.rebase.stored(id) if self.rebase and ("" in names or id.partition("/")[0] in names) else id
        )

    def stored(self, record: Record) -> Record:
        """A note with the ids that this file uses."""
        return _converted(record, self.stored_id)

    def shown(self, record: Record) -> Record:
        """A stored note with the graph's ids."""
        return _converted(record, self.rebase.shown) if self.rebase else record


def locations(graph: Snapshot) -> list[NotesLocation]:
    """None for sources in memory."""
    root, members = graph.index.root, graph.index.members
    found, own = [], []
    if root and "notes" in graph.index.settings:
        found.append(_committed(root, graph.index.settings["notes"], None))
    if members:
        # For links between the members' repositories.
        paths = sorted((name, str(path)) for name, path in members.items())
        name = _name_by_path(root) if root else f"workspace-{short_digest(ascii(paths))}.json"
        own.append(NotesLocation(NotesFile(_folder() / name)))
    for checkout, rebase in checkouts(graph):
        for folder in _from_top(checkout)[::-1]:
            if folder != root and (setting := _setting(folder)) is not None:
                found.append(_committed(folder, setting, Rebase(folder, rebase.folders)))
        file = _folder() / "repositories" / f"{checkout.id}.json"
        found.append(NotesLocation(NotesFile(file), rebase, checkout.register))
        found += _by_path(graph, checkout, rebase, skip=[each.storage.path for each in own])
    return found + own


def _paths(record: Record) -> list[str]:
    """The ends that are symbols of the repository, as opposed to external names."""
    kinds = dict(zip(record.ends, (anchor.kind for anchor in record.anchors), strict=False))
    return [id for id in record.ends if kinds.get(id) != SymbolKind.EXTERNAL]


def _converted(record: Record, convert: Callable[[str], str]) -> Record:
    paths = _paths(record)
    return record.between([convert(id) if id in paths else id for id in record.ends])


def _folder() -> Path:
    return data_folder() / "notes"


def _from_top(checkout: Checkout) -> list[Path]:
    """The folders from the top of the repository down to the indexed one."""
    around = (checkout.folder, *checkout.folder.parents)
    return [folder for folder in reversed(around) if folder.is_relative_to(checkout.top)]


def _setting(folder: Path) -> object:
    """Faulty settings elsewhere in the repository are reported when that folder is indexed."""
    with suppress(InvalidSettings):
        return read_settings(Folder(folder)).get("notes")
    return None


def _committed(folder: Path, setting: object, rebase: Rebase | None) -> NotesLocation:
    path = (folder / setting).resolve() if isinstance(setting, str) and "\0" not in setting else folder
    if not path.is_relative_to(folder) or path.suffix != ".json":
        raise InvalidSettings(f"notes must name a .json file inside the repository, not {setting!r}")
    return NotesLocation(NotesFile(path), rebase, lambda: _merge_by_union(path))


def _merge_by_union(path: Path) -> None:
    """Tell git to keep the lines of both branches when it merges this file."""
    attributes = path.with_name(".gitattributes")
    pattern = re.sub(r'[\s"\\*?\[\]]', "?", path.name)
    rule = f"/{pattern} merge=union".encode()
    if attributes.is_symlink():
        return
    old = attributes.read_bytes() if attributes.exists() else b""
    if rule not in old.splitlines():
        write_atomically(attributes, old + b"\n" * (old[-1:] not in (b"", b"\n")) + rule + b"\n")


def _name_by_path(folder: Path) -> str:
    return f"{folder.name[:40]}-{short_digest(folder)}.json"


def _by_path(
    graph: Snapshot, checkout: Checkout, rebase: Rebase, skip: list[Path | None]
) -> Iterator[NotesLocation]:
    """The files of version 0.1 that are this repository's. They stay where they are.

    Once a file is recognised, a claim records whose it is and for which subfolder, so a move cannot lose it.
    """
    files = [path for path in sorted(_folder().glob("*-*.json")) if path.resolve() not in skip]
    if not files:
        return
    claims = _folder() / "claims"
    subfolders = _subfolders(graph, checkout, rebase)
    for file in files:
        claim = claims / checkout.id / file.name
        is_claimed = claim.exists()
        subfolder = claim.read_text(encoding="utf-8") if is_claimed else subfolders.get(file.name)
        base = checkout.folder if subfolder is None else checkout.top / subfolder
        location = NotesLocation(NotesFile(file), Rebase(base, rebase.folders))
        if not is_claimed:
            is_free = not (claims.is_dir() and any((each / file.name).exists() for each in claims.iterdir()))
            # A repository that was made after the file's last write only took over the path.
            is_older = created(checkout.git_directory or checkout.top) <= file.stat().st_mtime_ns
            at_our_path = subfolder is not None
            is_ours = at_our_path and is_free and is_older
            if not (is_ours or ((at_our_path or is_free) and _describes(graph, location))):
                continue
            with suppress(OSError):
                checkout.register()
                write_atomically(claim, base.relative_to(checkout.top).as_posix().encode())
        yield location


def _subfolders(graph: Snapshot, checkout: Checkout, rebase: Rebase) -> dict[str, str]:
    """By the name of the file that version 0.1 would use, each folder that could have been its root."""
    held = [path for path in graph.store.paths.values() if {"", path.partition("/")[0]} & set(rebase.folders)]
    deepest = {rebase.stored(path).rpartition("/")[0] for path in held}
    inner = {each for folder in deepest for each in PurePosixPath(folder, "_").parents}
    inner |= {PurePosixPath(folder.relative_to(checkout.top).as_posix()) for folder in _from_top(checkout)}
    return {_name_by_path(top / folder): str(folder) for top in checkout.worktrees() for folder in inner}


def _describes(graph: Snapshot, location: NotesLocation) -> bool:
    """Whether at least half of a file's notes were written about code that the graph has, unchanged."""
    with suppress(NotesError):
        anchors, records = Anchors(graph), location.read()
        return 2 * sum(is_current(anchors, record) for record in records) >= max(len(records), 1)
    return False
