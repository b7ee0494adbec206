"""A graph of a repository's symbols and edges. Start with `index`, which gives a `Graph`."""

from codegraph.analysis.baseline import Violation, Violations
from codegraph.analysis.blind_spots import BlindSpots
from codegraph.analysis.breaks.record import Break
from codegraph.analysis.call_sites import CallSite
from codegraph.analysis.changes import SymbolChange
from codegraph.analysis.context import Context
from codegraph.analysis.coupling import Coupling
from codegraph.analysis.cycles import Cycle
from codegraph.analysis.dependencies import Dependency
from codegraph.analysis.endpoint import Endpoint
from codegraph.analysis.error_sites import ErrorSite
from codegraph.analysis.explain import Detail, Explanation
from codegraph.analysis.flows import DataFlow, DataFlows, FlowSink, FlowStep, Severity
from codegraph.analysis.history import Companion
from codegraph.analysis.hotspots import Hotspot
from codegraph.analysis.impact import ImpactSummary
from codegraph.analysis.locate import LocatedHit
from codegraph.analysis.overview import OutsideDependency, Overview
from codegraph.analysis.package_map import Package, PackageMap
from codegraph.analysis.pictures.record import Card, Connection, Picture
from codegraph.analysis.review import Review
from codegraph.analysis.stats import Stats
from codegraph.analysis.subgraph import Subgraph
from codegraph.analysis.tables import DatabaseTable
from codegraph.analysis.trees import Tree
from codegraph.analysis.unused import Grade, Unused
from codegraph.errors import (
    AmbiguousRoute,
    AmbiguousSymbol,
    CodegraphError,
    DamagedIndex,
    EvidenceError,
    ExportError,
    GitError,
    InvalidArgument,
    InvalidRoot,
    InvalidSettings,
    MissingExtra,
    NoSource,
    NotesError,
    PackError,
    RouteNotFound,
    StoreError,
    SymbolNotFound,
    WorkerError,
)
from codegraph.evidence.collection import Evidence
from codegraph.evidence.records import Run
from codegraph.graph import Graph, index, index_package, index_sources, load
from codegraph.indexing import Changes
from codegraph.model import (
    Breach,
    Confidence,
    Diagnostic,
    Edge,
    EdgeKind,
    Effect,
    EffectKind,
    EntryKind,
    EntryPoint,
    Hit,
    Mention,
    Reason,
    Reference,
    Route,
    Symbol,
    SymbolKind,
    Trait,
    Unresolved,
)
from codegraph.notes.collection import Notes
from codegraph.notes.records import Note
from codegraph.results import Hits, Impact, ReachingTests, Results, Source

__all__ = [
    "AmbiguousRoute",
    "AmbiguousSymbol",
    "BlindSpots",
    "Breach",
    "Break",
    "CallSite",
    "Card",
    "Changes",
    "CodegraphError",
    "Companion",
    "Confidence",
    "Connection",
    "Context",
    "Coupling",
    "Cycle",
    "DamagedIndex",
    "DataFlow",
    "DataFlows",
    "DatabaseTable",
    "Dependency",
    "Detail",
    "Diagnostic",
    "Edge",
    "EdgeKind",
    "Effect",
    "EffectKind",
    "Endpoint",
    "EntryKind",
    "EntryPoint",
    "ErrorSite",
    "Evidence",
    "EvidenceError",
    "Explanation",
    "ExportError",
    "FlowSink",
    "FlowStep",
    "GitError",
    "Grade",
    "Graph",
    "Hit",
    "Hits",
    "Hotspot",
    "Impact",
    "ImpactSummary",
    "InvalidArgument",
    "InvalidRoot",
    "InvalidSettings",
    "LocatedHit",
    "Mention",
    "MissingExtra",
    "NoSource",
    "Note",
    "Notes",
    "NotesError",
    "OutsideDependency",
    "Overview",
    "PackError",
    "Package",
    "PackageMap",
    "Picture",
    "ReachingTests",
    "Reason",
    "Reference",
    "Results",
    "Review",
    "Route",
    "RouteNotFound",
    "Run",
    "Severity",
    "Source",
    "Stats",
    "StoreError",
    "Subgraph",
    "Symbol",
    "SymbolChange",
    "SymbolKind",
    "SymbolNotFound",
    "Trait",
    "Tree",
    "Unresolved",
    "Unused",
    "Violation",
    "Violations",
    "WorkerError",
    "index",
    "index_package",
    "index_sources",
    "load",
]
