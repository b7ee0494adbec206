"""What resolution takes and gives. Everything here is plain data that can cross processes."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias

import msgspec

from codegraph.ids import Key
from codegraph.plugin.facts import Declarations, Definition
from codegraph.plugin.findings import Finding
from codegraph.plugin.language import Language

EdgeRow: TypeAlias = tuple[Key, Key, str, int, int, int, str, Key, int]
"""Source, target, kind, line, column, possible, reason, receiver, implied.

Flags are 0 or 1, and 0 is no key: SQLite binds numbers several times faster than booleans and None.
`receiver` is the static type of the receiver, where an override may run instead of the target.
An `implied` edge leads to the constructor that an instantiation runs. Line 0 stands for the place
where the source is defined, which may be in another file.
"""

UnresolvedRow: TypeAlias = tuple[Key, str, str, int, int, str]
"""Source, name, kind, line, column, reason."""

LIMIT_REACHED = "a limit of the resolver was reached"
"""Starts the problem of a file that did not fail, and so gains nothing from another try."""

FlowRow: TypeAlias = tuple[str, str]
"""A slot, and a value that flows into it, in a form that only the resolver reads."""


class FactSource(Protocol):
    """The facts that resolution reads, stubs included. They must not change while it runs."""

    def has_file(self, path: str) -> bool: ...

    def declarations(self, path: str) -> Declarations: ...

    def publishers(self, key: str) -> Sequence[str]:
        """The sorted paths of the files with `key` in `Declarations.published`."""

    def language(self, path: str) -> Language: ...

    def config(self, language: Language) -> Any: ...


class OpenSite(msgspec.Struct, array_like=True, gc=False):
    """A site whose target is found by taking `steps` from whatever flows into `slot`.

    It has edges to the `known` targets already. If it `is_listed`, it is unresolved under its target's name.
    """

    source: Key
    kind: str
    line: int
    column: int
    slot: str
    steps: tuple[str, ...]
    known: tuple[Key, ...] = ()
    is_listed: bool = False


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
    merged: list[tuple[Key, Key]] = []
    """Each part of a partial type that gives way, with the symbol that stands for the whole."""
    flows: list[FlowRow] = []
    open_sites: list[OpenSite] = []
    findings: list[Finding] = []
    symbols: list[Definition] = []
    problems: list[str] = []
    reads: list[int] = []
    read_groups: dict[int, bytes] = {}
    """What those of the `reads` that stand for many others hold."""
