"""The questions, by topic. To add one, write a function with `@question` in one of these modules.

The first sentence of a module's docstring heads its commands in the CLI's help.
"""

from codegraph.tools.question import questions_in
from codegraph.tools.questions import (
    application,
    changes,
    definitions,
    exports,
    health,
    inspection,
    notes,
    relations,
    upkeep,
)

QUESTIONS = {
    question.name: question
    for topic in (definitions, relations, changes, application, health, notes, exports, inspection, upkeep)
    for question in questions_in(topic)
}
"""Every question, by name."""

DEFAULT_TOOLS = ("get_symbol", "list_symbols", "impact", "trace", "overview", "annotate")
"""Agents ignore long lists of tools, so these few stand for the rest."""
