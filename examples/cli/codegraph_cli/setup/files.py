"""Edits the user's files: all of them or none, each with its own line ends and all that is not ours."""

import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from codegraph import CodegraphError

Edit = Callable[[str], str]
"""From a file's text to its new text. A file that is not there, or is to go, has none."""

_BEGIN, _END = "<!-- codegraph: begin -->\n", "<!-- codegraph: end -->\n"
_BLOCK = re.compile(rf"\n?{_BEGIN}.*?{_END}?", re.DOTALL)


def apply(edits: Mapping[str, Edit], root: Path) -> list[str]:
    """Make the edits, and say what was done to each file that changed."""
    planned = [change for name, edit in edits.items() for change in _planned(root, name, edit)]
    return [_write(path, data, root) for path, data in planned]


def _planned(root: Path, name: str, edit: Edit) -> Iterator[tuple[Path, bytes]]:
    given = Path(name).expanduser()
    path = (root / given).resolve()
    if not (given.is_absolute() or path.is_relative_to(root)):
        raise CodegraphError(f"{name} is a link that leaves the repository. No file was changed.")
    try:
        saved = path.read_bytes().decode() if path.exists() else ""
        mark = "\ufeff" * saved.startswith("\ufeff")
        line_end = "\r\n" if 0 < saved.count("\n") == saved.count("\r\n") else "\n"
        before = saved.removeprefix(mark).replace(line_end, "\n")
        after = edit(before)
    except ValueError as error:
        raise CodegraphError(f"{path} cannot be read: {error}. No file was changed.") from error
    if after != before:
        yield path, (after and mark + after.replace("\n", line_end)).encode()


def _write(path: Path, data: bytes, root: Path) -> str:
    if not data:
        path.unlink()
        with suppress(OSError):
            for folder in (
                path.parents[: len(path.parents) - len(root.parts)] if path.is_relative_to(root) else ()
            ):
                folder.rmdir()
        return f"Removed {path}"
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.codegraph-draft")
    draft.unlink(missing_ok=True)
    draft.touch(exist_ok=False)
    if existed := path.exists():
        shutil.copymode(path, draft)
    draft.write_bytes(data)
    draft.replace(path)
    return f"{'Updated' if existed else 'Created'} {path}"


def with_block(text: str, block: str) -> str:
    """Markdown with our lines between two comments, or with an empty `block` without them."""
    if text.count(_BEGIN) != text.count(_END.rstrip()):
        raise ValueError(f"it has only one of {_BEGIN.strip()} and {_END.strip()}")
    ours = block and f"{_BEGIN}{block}{_END}"
    if _BEGIN not in text:
        return f"{text}\n{ours}" if text and ours else text + ours
    return _BLOCK.sub(lambda old: ours and "\n" * old[0].startswith("\n") + ours, text)


def with_toml_table(text: str, servers: str, fields: Mapping[str, Any] | None) -> str:
    """TOML with these fields in the table `servers.codegraph`, or with None without that table."""
    import tomlkit

    document = tomlkit.parse(text)
    if fields:
        table = document.setdefault(servers, tomlkit.table(is_super_table=True))
        if not isinstance(table, dict):
            raise ValueError(f"{servers} is not a table")
        table.setdefault("codegraph", {}).update(fields)
        return tomlkit.dumps(document)
    if "codegraph" not in document.get(servers, ()):
        return text
    del document[servers]["codegraph"]
    if not document[servers]:
        del document[servers]
    # The blank line that was put before the table goes too.
    return re.sub(r"\n\n\Z", "\n", tomlkit.dumps(document))
