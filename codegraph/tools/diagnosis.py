"""Tries each part of an installation for real. It reads no repository."""

import importlib.metadata
import platform
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator

from codegraph.errors import CodegraphError
from codegraph.graph import index_sources
from codegraph.indexing.plugins.languages import Languages
from codegraph.present.text import Document, Section
from codegraph.store.cache import default_folder


def diagnosis() -> Document:
    """The versions of the parts, and the faults that would spoil answers."""
    languages = Languages()
    ours = {part: _version(f"codegraph-core-{part}") for part in ("cli", "mcp", "explorer")}
    summary = {
        "codegraph": _version("codegraph-core"),
        **ours,
        "python": platform.python_version(),
        "sqlite": sqlite3.sqlite_version,
        "git": shutil.which("git") or "not installed, so there is no review",
        "languages": {language.name: f"({' '.join(language.extensions)})" for language in languages},
        "cache": default_folder(),
    }
    faults = [*_cache_faults(), *_language_faults(languages)]
    return Document([Section("results", "Faults", faults, level="error")], summary=summary)


def _version(distribution: str) -> str:
    try:
        return importlib.metadata.version(distribution)
    except importlib.metadata.PackageNotFoundError:
        return "not installed"


def _cache_faults() -> Iterator[str]:
    try:
        default_folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=default_folder()).close()
    except OSError as error:
        yield f"The cache cannot be written ({error}). Set CODEGRAPH_HOME to another folder."


def _language_faults(languages: Languages) -> Iterator[str]:
    """Indexing an empty file of each language starts a worker and loads every grammar."""
    if not languages.by_name:
        yield "No language is installed. Install codegraph-core again."
    try:
        graph = index_sources({f"empty{each.extensions[0]}": "" for each in languages}, progress=False)
    except CodegraphError as error:
        yield str(error)
    else:
        yield from (f"{each.file}: {each.message}".removeprefix(": ") for each in graph.diagnostics)
