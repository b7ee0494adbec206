"""What a plugin author imports. The terms are in `codegraph.plugin.terms`."""

from codegraph.model import EdgeKind, Reason, Symbol, SymbolKind, Trait
from codegraph.plugin import terms
from codegraph.plugin.builder import Builder
from codegraph.plugin.facts import Definition, FileFacts, structural_key
from codegraph.plugin.hooks import hookimpl
from codegraph.plugin.language import (
    API_VERSION,
    Candidate,
    File,
    Language,
    Layout,
    Location,
    MemberOrder,
    Outside,
    Package,
    Projection,
    Rules,
)
from codegraph.plugin.scopes import Flow, OpenScope, ScopeKind
from codegraph.plugin.syntax import grammar, packaged_stubs, parse, syntax_problems
from codegraph.plugin.terms import NOTHING, UNKNOWN, Ref, plain, spaced

__all__ = [
    "API_VERSION",
    "NOTHING",
    "UNKNOWN",
    "Builder",
    "Candidate",
    "Definition",
    "EdgeKind",
    "File",
    "FileFacts",
    "Flow",
    "Language",
    "Layout",
    "Location",
    "MemberOrder",
    "OpenScope",
    "Outside",
    "Package",
    "Projection",
    "Reason",
    "Ref",
    "Rules",
    "ScopeKind",
    "Symbol",
    "SymbolKind",
    "Trait",
    "grammar",
    "hookimpl",
    "packaged_stubs",
    "parse",
    "plain",
    "spaced",
    "structural_key",
    "syntax_problems",
    "terms",
]
