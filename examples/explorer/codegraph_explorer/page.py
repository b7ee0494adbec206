"""The explorer as one HTML document, whose policy lets it run its own script and load nothing else."""

import base64
import gzip
import hashlib
import json
import os
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from codegraph import ExportError, Graph, NoSource, SymbolKind
from codegraph_explorer import documents, pictures

TEMPLATE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>codegraph</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<div id="app"></div>
<script id="saved" type="text/plain">{saved}</script>
<script>{script}</script>
</html>
"""


def save(
    graph: Graph,
    path: str | os.PathLike[str],
    *,
    feature: str | None = None,
    change: str | None = None,
    force: bool = False,
) -> None:
    """Write a page that needs no server. It holds the graph, the notes and the text of every indexed file.

    It opens on the picture of a `feature`, or of the `change` since a revision, if one is given.
    Without `force`, a file that exists is replaced only if it is such a page.
    """
    if not force and Path(path).is_file() and not _is_saved_page(Path(path).read_bytes()):
        raise ExportError(f"{path} exists and is not a saved explorer. To replace it, use force.")
    sources = []
    # Sources come first, since reading a file that has changed refreshes the graph.
    with suppress(NoSource):
        sources = [[file.id, str(graph.source(file))] for file in graph.symbols(SymbolKind.MODULE)]
    saved = {
        "sources": sources,
        "model": documents.model(graph),
        "notes": documents.notes(graph),
        "flows": documents.flows(graph),
        "tables": documents.tables(graph),
        "effects": documents.effects(graph),
        "features": pictures.every_feature(graph, feature),
        "changes": [[change, pictures.document(graph.review(change).draw())]] if change else [],
        "opening": {"feature": feature} if feature else {"change": change or ""},
    }
    # Base64 has no character that HTML gives a meaning to, whatever the users' text holds.
    Path(path).write_bytes(page(base64.b64encode(gzip.compress(encode(saved), 6, mtime=0)).decode()))


def page(saved: str = "") -> bytes:
    """The document. With nothing `saved` in it, it asks the server that it came from."""
    script, style = (_bundled(f"explorer.{suffix}") for suffix in ("js", "css"))
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'"
    )
    return TEMPLATE.format(policy=policy, style=style, saved=saved, script=script).encode()


def encode(value: object) -> bytes:
    """Compact JSON."""
    return json.dumps(value, separators=(",", ":")).encode()


def _is_saved_page(content: bytes) -> bool:
    """An empty file counts, since it has nothing to lose."""
    marks = (b"<title>codegraph</title>", b'<script id="saved" type="text/plain">')
    return not content or (content.startswith(b"<!doctype html>") and all(mark in content for mark in marks))


def _bundled(name: str) -> str:
    return (files("codegraph_explorer") / "bundle" / name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
