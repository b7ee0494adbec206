"""The questions, by topic. To add one, write a function with `@question` in one of these modules.

The first sentence of a module's docstring heads its commands in the CLI's help, in the order of import.
"""

# isort: off
from codegraph.tools.questions import definitions, relations, changes, health, notes, exports, upkeep

# isort: on
from codegraph.tools.question import QUESTIONS

__all__ = [
    "DEFAULT_TOOLS",
    "QUESTIONS",
    "changes",
    "definitions",
    "exports",
    "health",
    "notes",
    "relations",
    "upkeep",
]

DEFAULT_TOOLS = ("get_symbol", "list_symbols", "impact", "trace", "overview", "annotate")
"""Agents ignore long lists of tools, so these few stand for the rest."""
