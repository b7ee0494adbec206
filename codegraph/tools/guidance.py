"""What to tell a caller whose question has no answer: what happened, and what to do next."""

from codegraph.errors import AmbiguousRoute, AmbiguousSymbol, CodegraphError, RouteNotFound, SymbolNotFound
from codegraph.present.document import Shows
from codegraph.present.text import Section

_NEXT_ACTIONS = {
    "symbol_not_found": "Ask again with the right name, or search for a part of it with `list_symbols`.",
    "ambiguous_symbol": "Ask again with one candidate's id or file:line, or with Class.name or file::name.",
    "route_not_found": "Ask again with the right method and path. `overview` lists the routes.",
    "ambiguous_route": "Ask again with one candidate's method, path and place, as in: GET /users app.py:12",
    "invalid_argument": "Correct the argument and ask again.",
    "invalid_root": "Name a folder that exists.",
    "outside_root": "Give a path inside the root, or start codegraph with that folder as a root.",
    "no_root": "Name the repository: `codegraph --repo FOLDER`, or `codegraph-mcp FOLDER`.",
    "unknown_tool": "Call one of those, or start the server with `--tools all`.",
    "invalid_settings": "Correct the repository's codegraph settings.",
    "git_error": "Give a revision that exists, in a git repository with at least one commit.",
    "evidence_error": "Nothing was changed. Run the tests with coverage, and add the file that they write.",
    "notes_error": "Repair or move the notes file; it has not been changed.",
    "export_error": "Give a new file, in a folder that exists and can be written.",
    "pack_error": "Give another file, or index without a pack.",
    "indexing": "It goes on in the background. Do other work meanwhile.",
    "missing_extra": "Install it, then ask again.",
    "missing_package": "Run that command, then ask again.",
}
_LAST_RESORT = "Ask again. If it fails again, run `codegraph doctor`."


def message_of(error: CodegraphError) -> str:
    """What happened. Candidates are left to their own rows."""
    if isinstance(error, AmbiguousSymbol) and error.reference:
        return f"{error.reference!r} matches {len(error.candidates)} symbols."
    if isinstance(error, SymbolNotFound) and error.reference:
        return f"Nothing matches {error.reference!r}."
    if isinstance(error, AmbiguousRoute):
        return f"{error.reference!r} matches {len(error.candidates)} routes."
    if isinstance(error, RouteNotFound):
        return f"No route matches {error.reference!r}."
    return str(error)


def next_action(error: CodegraphError) -> str:
    """What to do about it."""
    return _NEXT_ACTIONS.get(error.code, _LAST_RESORT)


def candidates_of(error: CodegraphError) -> list[Section]:
    """The symbols or routes that a reference may have meant."""
    if isinstance(error, AmbiguousSymbol):
        return [Section("candidates", "Candidates", error.candidates, aside=True, shows=Shows.ID)]
    if isinstance(error, SymbolNotFound):
        return [Section("candidates", "Nearest names", error.suggestions, optional=True, aside=True)]
    if isinstance(error, AmbiguousRoute):
        return [Section("candidates", "Candidates", error.candidates, aside=True)]
    if isinstance(error, RouteNotFound):
        return [Section("candidates", "Nearest routes", error.suggestions, optional=True, aside=True)]
    return []
