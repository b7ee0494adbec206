"""Digests of the code that makes an index, so that a change to any of it rebuilds the index.

Files count by their content, so two installs of one version agree and can share an index. They are read
once in a process, which goes on running the code that it first imported.
"""

import functools
import hashlib
import importlib.metadata
import os
import re
import sys
import zlib
from pathlib import Path
from types import ModuleType

from codegraph.limits import MAX_FILE_BYTES
from codegraph.plugin.language import Language
from codegraph.plugin.regions import Host

_CORE = Path(__file__).parents[2]
_VERSION = re.compile(r"(?m)^Version: (\S+)")


def digest_of(*parts: object) -> str:
    """A short digest of values that have a stable `repr`."""
    return hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


def core_fingerprint() -> str:
    """Covers the code that turns facts into a stored graph, and the schema."""
    code = [_files(_CORE / part) for part in ("frameworks", "indexing", "resolve", "store")]
    # A plugin may ask the interpreter, such as for the names of its standard library.
    return digest_of(code, sys.byteorder, sys.version_info[:2])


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
    checksums = {} if source.is_dir() else {source.name: _checksum(str(source))}
    for folder, folders, names in os.walk(source):
        folders[:] = [name for name in folders if name != "__pycache__"]
        for path in (f"{folder}/{name}" for name in names if not name.startswith(".")):
            checksums[path[len(str(source)) :].replace(os.sep, "/")] = _checksum(path)
    return digest_of(sorted(checksums.items()))


def _checksum(path: str) -> int | None:
    """Git may give a checkout on Windows other line ends."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            data = file.read(min(os.fstat(file.fileno()).st_size, MAX_FILE_BYTES))
    except OSError:
        return None
    return zlib.crc32(data.replace(b"\r\n", b"\n") if b"\r" in data else data)


def is_installed(distribution: str) -> bool:
    """Whether a distribution is there. It is not imported."""
    try:
        return bool(_version(distribution))
    except importlib.metadata.PackageNotFoundError:
        return False


@functools.cache
def _version(distribution: str) -> str:
    """Only the one line is looked for, since parsing the whole metadata of each grammar slows every start."""
    found = importlib.metadata.distribution(distribution)
    line = _VERSION.search(found.read_text("METADATA") or "")
    return line[1] if line else found.version
