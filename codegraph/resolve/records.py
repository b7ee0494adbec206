"""What resolution takes and gives. Everything here is plain data that can cross processes."""

import hashlib
import struct
from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

import msgspec

from codegraph.plugin.facts import Declarations, Definition
from codegraph.plugin.findings import Finding
from codegraph.plugin.language import Language

Key: TypeAlias = int
"""A symbol's id, or an external's qualified name, as a 64-bit number."""

EdgeRow: TypeAlias = tuple[Key, Key, str, int, int, int, str, Key, int]
"""Source, target, kind, line, column, possible, reason, receiver, implied.

Flags are 0 or 1, and 0 is no key: SQLite binds numbers several times faster than booleans and None.
`receiver` is the static type of the receiver, where an override may run instead of the target.
An `implied` edge leads to the constructor that an instantiation runs. Line 0 stands for the place
where the source is defined, which may be in another file.
"""

UnresolvedRow: TypeAlias = tuple[Key, str, str, int, int, str]
"""Source, name, kind, line, column, reason."""

FlowRow: TypeAlias = tuple[str, str]
"""A slot, and a value that flows into it, in a form that only the resolver reads."""

_HASHER = hashlib.blake2b(digest_size=8)
_unpack_key = struct.Struct(">q").unpack


def symbol_key(id: str) -> Key:
    """The key of a symbol. Workers compute it on their own, so no table hands out numbers."""
    hasher = _HASHER.copy()
    hasher.update(id.encode("utf-8", "surrogatepass"))
    key: Key = _unpack_key(hasher.digest())[0]
    return key


def external_key(name: str) -> Key:
    """The key of an external name, distinct from that of a file with the same spelling."""
    return symbol_key(f"\0{name}")


def symbol_id(path: str, local_id: str) -> str:
    """The full id of a definition."""
    return f"{path}::{local_id}" if local_id else path


def is_stub(path: str) -> bool:
    """Whether a path is one of a language's stubs, whose declarations are external."""
    return path.startswith("<")


class Repository(Protocol):
    """The facts that resolution reads, stubs included. They must not change while it runs."""

    def has_file(self, path: str) -> bool: ...

    def declarations(self, path: str) -> Declarations: ...

    def publishers(self, key: str) -> Sequence[str]:
        """The sorted paths of the files with `key` in `Declarations.published`."""

    def language(self, path: str) -> Language: ...

    def config(self, language: Language) -> Any: ...


class OpenSite(msgspec.Struct, array_like=True, gc=False):
    """A site whose target is found by taking `steps` from whatever flows into `slot`.

    It has edges to the `known` targets already.
    """

    source: Key
    kind: str
    line: int
    column: int
    slot: str
    steps: tuple[str, ...]
    known: tuple[Key, ...] = ()


class Resolution(msgspec.Struct, array_like=True):
    """What one file's sites mean, and the keys of all that was read to find out.

    `externals` names the external targets. `parents` gives members that are declared apart from their
    type a parent, in place of the one that their definition has. `symbols` are the inline functions that
    frameworks have named, and `problems` the failures of their rules.
    """

    edges: list[EdgeRow] = []
    unresolved: list[UnresolvedRow] = []
    externals: dict[Key, str] = {}
    parents: list[tuple[Key, Key]] = []
    flows: list[FlowRow] = []
    open_sites: list[OpenSite] = []
    findings: list[Finding] = []
    symbols: list[Definition] = []
    problems: list[str] = []
    reads: list[int] = []
