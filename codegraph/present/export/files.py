"""Exports as files, text in UTF-8. A write that fails leaves the file that was there, and so does one
unforced over a file that codegraph did not write.
"""

from __future__ import annotations

import io
import re
import shutil
import uuid
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from codegraph.analysis import arguments
from codegraph.analysis.question import method
from codegraph.errors import ExportError, InvalidArgument
from codegraph.present.drawing.columns import picture_svg
from codegraph.present.drawing.svg import ON_PAPER, svg_document
from codegraph.present.export.diagrams import dot, mermaid
from codegraph.present.export.interchange import graphml
from codegraph.present.export.scip import scip_index
from codegraph.present.export.tables import csv_text, is_our_table

if TYPE_CHECKING:
    from codegraph.analysis.pictures.record import Picture
    from codegraph.graph import Graph


_WRITERS: dict[str, Callable[[Any], str | bytes]] = {
    ".csv": csv_text,
    ".dot": dot,
    ".graphml": graphml,
    ".json": lambda graph: graph.to_json(),
    ".mmd": mermaid,
    ".scip": method(scip_index),
    ".svg": svg_document,
}
_WHOLE_GRAPH = (".json", ".scip")
_OPENINGS = (
    r"digraph \{\n  rankdir=\w+;\n  node \[shape=box, style=rounded, fontname=",
    r'<\?xml .*\n<graphml .*\n(<key id="node\.label" |<graph .*\n</graph>)',
    r'\{\s*"format": ?"codegraph",',
    r"(?s)\n.{1,2}\x12.\n\tcodegraph\x12",
    r'flowchart (LR|BT)\n(  n0\["|\Z)',
    r'<svg [^>]* style="color: #1f2328; background: #fff"',
)
"""How the exports of any release start, apart from tables."""


def export_answer(answer: object, path: object, force: bool) -> None:
    """Write an answer in the format that the path's suffix names."""
    file = _target(path, force, [*_WHOLE_GRAPH, *[".csv"] * (not isinstance(answer, list))])
    _write(file, _WRITERS[file.suffix.lower()](answer))


def export_picture(picture: Picture, path: object, force: bool) -> None:
    """Write a picture as SVG, dark on white."""
    _write(_target(path, force, _WRITERS.keys() - {".svg"}), picture_svg(picture, ON_PAPER) + "\n")


def export_graph(graph: Graph, path: object, level: str | None, force: bool) -> None:
    """Write the whole graph in the format that the path's suffix names."""
    file = _target(path, force)
    suffix = file.suffix.lower()
    content: object = graph
    if suffix in _WHOLE_GRAPH:
        arguments.choice("level", level or "symbol", ["symbol"])
    else:
        network = graph._network(level or ("symbol" if suffix in (".graphml", ".csv") else "package"))
        content = network.arrows if suffix == ".csv" else network
    _write(file, _WRITERS[suffix](content))


def _target(path: object, force: bool, unfit: Collection[str] = ()) -> Path:
    file = arguments.path("path", path)
    suffix, known = file.suffix.lower(), [each for each in _WRITERS if each not in unfit]
    if suffix not in known:
        raise InvalidArgument(f"path must end in one of {', '.join(known)}, not {suffix!r}")
    if not force and file.is_file() and not _is_export(file):
        raise ExportError(f"{file} exists and is not a codegraph export. To replace it, use force.")
    return file


def _is_export(file: Path) -> bool:
    """An empty file counts, since it has nothing to lose."""
    try:
        with file.open(encoding="utf-8-sig", errors="replace") as text:
            opening = text.read(io.DEFAULT_BUFFER_SIZE)
    except OSError:
        return False
    return not opening or any(re.match(each, opening) for each in _OPENINGS) or is_our_table(opening)


def _write(path: Path, content: str | bytes) -> None:
    """Replace the file in one step, keeping its permissions."""
    file = path.resolve()
    draft = file.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as output:
            if file.is_file():
                shutil.copymode(file, draft)
            output.write(content.encode() if isinstance(content, str) else content)
        draft.replace(file)
    except OSError as error:
        raise ExportError(f"Cannot write {file}: {error.strerror}.") from error
    finally:
        if draft.exists():
            draft.unlink()
