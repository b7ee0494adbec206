"""How symbols are named and keyed."""

import hashlib
import struct
from typing import TypeAlias

Key: TypeAlias = int
"""A symbol's id, or an external's qualified name, as a 64-bit number."""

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
