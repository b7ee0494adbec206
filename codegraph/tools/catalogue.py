"""Every tool: the methods of `Graph` that have a topic, and those that only make sense as tools."""

from codegraph.analysis.question import Topic, questions_in
from codegraph.tools import (
    baseline,
    evidence,
    exports,
    following,
    notes,
    overview,
    question_log,
    reading,
    upkeep,
)
from codegraph.tools.asking import METHODS

_OWN = [
    each
    for module in (reading, following, overview, baseline, evidence, notes, exports, upkeep, question_log)
    for each in questions_in(module)
]

QUESTIONS = {each.name: each for topic in Topic for each in (*_OWN, *METHODS.values()) if each.topic is topic}
"""Every question, by name."""

DEFAULT_TOOLS = ("get_symbol", "list_symbols", "impact", "trace", "overview", "annotate", "context")
"""Agents ignore long lists of tools, so these few stand for the rest."""
