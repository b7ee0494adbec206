"""What a plugin author imports. The terms are in `codegraph.plugin.terms`."""

from codegraph.limits import MAX_NAMED_TESTS, MAX_PLACEHOLDER_DEPTH
from codegraph.model import EdgeKind, Reason, Symbol, SymbolKind, Tier, Trait
from codegraph.plugin import findings, terms, urls
from codegraph.plugin.builder import Builder
from codegraph.plugin.describing import is_shell, named, printf, query, under
from codegraph.plugin.facts import CONVERTS, NOTED, OPERATES, RAISES, Definition, FileFacts, structural_key
from codegraph.plugin.framework import Expression, Framework, Reader, Rule, Sink, Use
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
from codegraph.plugin.paths import join_path, upwards
from codegraph.plugin.regions import Code, Host, MalformedFile, Region, assign_top_level, extract_regions
from codegraph.plugin.repairs import Repair, damage, overwrite, parse_repaired
from codegraph.plugin.scopes import Flow, OpenScope, ScopeKind
from codegraph.plugin.selection import Breadth, Selection
from codegraph.plugin.syntax import (
    child,
    doc_text,
    grammar,
    packaged_stubs,
    parse,
    part,
    parts,
    syntax_problems,
)
from codegraph.plugin.terms import NOTHING, UNKNOWN, Ref, caseless, extension_name, plain, spaced
from codegraph.plugin.urls import UrlRules
from codegraph.plugin.walker import Walker

__all__ = [
    "API_VERSION",
    "CONVERTS",
    "MAX_NAMED_TESTS",
    "MAX_PLACEHOLDER_DEPTH",
    "NOTED",
    "NOTHING",
    "OPERATES",
    "RAISES",
    "UNKNOWN",
    "Breadth",
    "Builder",
    "Candidate",
    "Code",
    "Definition",
    "EdgeKind",
    "Expression",
    "File",
    "FileFacts",
    "Flow",
    "Framework",
    "Host",
    "Language",
    "Layout",
    "Location",
    "MalformedFile",
    "MemberOrder",
    "OpenScope",
    "Outside",
    "Package",
    "Projection",
    "Reader",
    "Reason",
    "Ref",
    "Region",
    "Repair",
    "Rule",
    "Rules",
    "ScopeKind",
    "Selection",
    "Sink",
    "Symbol",
    "SymbolKind",
    "Tier",
    "Trait",
    "UrlRules",
    "Use",
    "Walker",
    "assign_top_level",
    "caseless",
    "child",
    "damage",
    "doc_text",
    "extension_name",
    "extract_regions",
    "findings",
    "grammar",
    "hookimpl",
    "is_shell",
    "join_path",
    "named",
    "overwrite",
    "packaged_stubs",
    "parse",
    "parse_repaired",
    "part",
    "parts",
    "plain",
    "printf",
    "query",
    "spaced",
    "structural_key",
    "syntax_problems",
    "terms",
    "under",
    "upwards",
    "urls",
]
