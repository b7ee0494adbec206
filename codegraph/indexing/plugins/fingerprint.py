"""Digests of the code that makes an index, so that a change to any of it rebuilds the index.

SourceFile files count by size and time of change. They are looked at once in a process, which goes on
running the code that it first imported.
"""

import functools
import hashlib
import importlib.metadata
import os
import sys
from pathlib import Path
from types import ModuleType

from codegraph.plugin.language import Language
from codegraph.plugin.regions import Host

_CORE = Path(__file__).parents[2]


def digest_of(*parts: object) -> str:
    """A short digest of values that have a stable `repr`."""
    return hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


def core_fingerprint() -> str:
    """Covers the code that turns facts into a stored graph, and the schema."""
    return digest_of(
        [_files(_CORE / part) for part in ("frameworks", "indexing", "resolve", "store")], sys.byteorder
    )


def language_fingerprint(language: Language | Host) -> str:
    """Covers all that a file's stored facts depend on, besides its path and bytes."""
    shared = (
        "plugin",
        "limits.py",
        "model.py",
        "ids.py",
        "indexing/workers/extraction.py",
        "indexing/files/text.py",
        "store/writes.py",
    )
    return digest_of(
        language.name,
        language.version,
        [_files(_CORE / part) for part in shared],
        [_version(distribution) for distribution in ("tree-sitter", *language.grammars)],
        [
            code_fingerprint(base)
            for base in type(language).__mro__
            if issubclass(base, Language | Host) and base not in (Language, Host)
        ],
    )


def code_fingerprint(code: object) -> str:
    """Code counts by its package's files or, if it was typed into a notebook, by its pickle."""
    module = code if isinstance(code, ModuleType) else sys.modules.get(code.__module__)
    file = Path(getattr(module, "__file__", None) or "")
    if not file.is_file():
        import cloudpickle

        return digest_of(cloudpickle.dumps(code))
    source = file
    while (source.parent / "__init__.py").is_file():
        source = source.parent
    return digest_of(getattr(code, "__qualname__", ""), _files(source))


@functools.cache
def _files(source: Path) -> str:
    paths = [] if source.is_dir() else [source]
    for folder, folders, names in os.walk(source):
        folders[:] = [name for name in folders if name != "__pycache__"]
        paths += [Path(folder, name) for name in names if not name.startswith(".")]
    return digest_of([(path.name, _size_and_time(path)) for path in sorted(paths)])


def _size_and_time(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


@functools.cache
def _version(distribution: str) -> str:
    return importlib.metadata.version(distribution)
