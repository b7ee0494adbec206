"""The groups of edge and symbol kinds that several questions treat alike."""

from codegraph.model import EdgeKind, SymbolKind

CALLS = frozenset({EdgeKind.CALLS, EdgeKind.INSTANTIATES, EdgeKind.RENDERS, EdgeKind.REQUESTS})
SUBTYPING = frozenset({EdgeKind.EXTENDS, EdgeKind.IMPLEMENTS})
INHERITANCE = SUBTYPING | {EdgeKind.EMBEDS}
HIERARCHY = INHERITANCE | {EdgeKind.OVERRIDES}

CALLABLES = frozenset({SymbolKind.FUNCTION, SymbolKind.METHOD})
VALUES = frozenset({SymbolKind.FIELD, SymbolKind.VARIABLE, SymbolKind.CONSTANT})
TYPES = frozenset(
    {SymbolKind.CLASS, SymbolKind.STRUCT, SymbolKind.INTERFACE, SymbolKind.ENUM, SymbolKind.TYPE}
)
