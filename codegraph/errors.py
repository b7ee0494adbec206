"""The errors that codegraph raises. Each has a stable `code` and a message that says what to do."""

from collections.abc import Sequence
from typing import ClassVar

from codegraph.model import Route, Symbol


class CodegraphError(Exception):
    """The base of every error that codegraph raises on purpose."""

    code: ClassVar[str] = "error"


class InvalidArgument(CodegraphError, ValueError):
    """An argument has a value that cannot be used. The message names it."""

    code = "invalid_argument"


class InvalidRoot(CodegraphError):
    """The path to index is missing or is not a folder."""

    code = "invalid_root"


class InvalidSettings(CodegraphError):
    """The repository's codegraph settings cannot be read."""

    code = "invalid_settings"


class StoreError(CodegraphError):
    """The index cannot be read or written."""

    code = "store_error"


class DamagedIndex(StoreError):
    """The index was deleted, or was corrupt and has been removed. The next refresh rebuilds it."""

    code = "damaged_index"


class PackError(CodegraphError):
    """A pack cannot be written, or is damaged, or is of another version or repository."""

    code = "pack_error"


class StillIndexing(CodegraphError):
    """A tool would have to wait too long for the index, which goes on building."""

    code = "indexing"


class WorkerError(CodegraphError):
    """A worker process or an executor cannot run jobs, whatever the files hold."""

    code = "worker_error"


class GitError(CodegraphError):
    """Git is missing, or the repository or revision is not what the question needs."""

    code = "git_error"


class SymbolNotFound(CodegraphError, LookupError):
    """No symbol matches a reference. `suggestions` holds the nearest ones."""

    code = "symbol_not_found"

    def __init__(self, message: str, suggestions: Sequence[Symbol] = (), reference: str = "") -> None:
        super().__init__(message)
        self.reference = reference
        self.suggestions = list(suggestions)


class AmbiguousSymbol(CodegraphError, LookupError):
    """Several symbols match a reference. `candidates` holds them all."""

    code = "ambiguous_symbol"

    def __init__(self, message: str, candidates: Sequence[Symbol] = (), reference: str = "") -> None:
        super().__init__(message)
        self.reference = reference
        self.candidates = list(candidates)


class RouteNotFound(CodegraphError, LookupError):
    """No route matches a method and path. `suggestions` holds the nearest ones."""

    code = "route_not_found"

    def __init__(self, message: str, suggestions: Sequence[Route] = (), reference: str = "") -> None:
        super().__init__(message)
        self.reference = reference
        self.suggestions = list(suggestions)


class AmbiguousRoute(CodegraphError, LookupError):
    """Several routes match a method and path. `candidates` holds them all."""

    code = "ambiguous_route"

    def __init__(self, message: str, candidates: Sequence[Route] = (), reference: str = "") -> None:
        super().__init__(message)
        self.reference = reference
        self.candidates = list(candidates)


class NotesError(CodegraphError):
    """The notes cannot be read or written. The file is left as it was."""

    code = "notes_error"


class EvidenceError(CodegraphError):
    """A file is not a usable record of a run of this repository, or a question lacks a record."""

    code = "evidence_error"


class StaleFile(CodegraphError):
    """A file has changed since it was indexed, so its indexed text is gone. Refresh the graph."""

    code = "stale_file"


class ExportError(CodegraphError):
    """An export cannot be written, or a file is not an export that this version can load."""

    code = "export_error"


class NoSource(CodegraphError):
    """The graph was loaded from an export, and the question needs the source files."""

    code = "no_source"


class MissingExtra(CodegraphError, ImportError):
    """An optional library is not installed. The message gives the command that installs it."""

    code = "missing_extra"


class OutsideRoot(InvalidArgument):
    """A path given to a tool lies outside the folders that the tools serve."""

    code = "outside_root"


class NoRoot(InvalidArgument):
    """No folder was named, and the working folder is too broad to be taken for a repository."""

    code = "no_root"


class UnknownTool(InvalidArgument):
    """No tool has this name."""

    code = "unknown_tool"


class MissingPackage(CodegraphError):
    """One of codegraph's optional packages is not installed. The message gives the command."""

    code = "missing_package"
