"""Asks a question with a tool's arguments, and lays out the answer."""

from collections.abc import Mapping
from typing import Any

from codegraph.analysis.arguments import listed
from codegraph.analysis.question import Question, questions_in
from codegraph.errors import SymbolNotFound
from codegraph.graph import Graph
from codegraph.present.text import Document, describe

METHODS = {question.name: question for question in questions_in(Graph)}
"""The methods of `Graph` that are tools as they stand."""


def document_for(question: Question, given: Mapping[str, Any], **supplied: Any) -> Document:
    """The answer to checked arguments. `supplied` holds the graph and the repository, if it needs them."""
    own = {each.keyword: given[each.name] for each in question.own_parameters if each.name in given}
    found = question.function(**{name: supplied[name] for name in question.needs}, **own)
    names = {
        each.name: _joined(given.get(each.name, each.default) or "all") for each in question.own_parameters
    }
    for placeholder, parameter in (("symbol", "name"), ("goal", "to")):
        if f"{{{placeholder}}}" in question.title:
            names[placeholder] = _joined([_id(supplied["graph"], each) for each in listed(given[parameter])])
    return describe(found, question.title.format_map(names))


def ask(graph: Graph, tool: str, /, **arguments: object) -> Document:
    """What another tool would answer, for one that stands for several."""
    return document_for(METHODS[tool], METHODS[tool].checked(arguments), graph=graph)


def _id(graph: Graph, name: str) -> str:
    """An outside name that nothing uses is no symbol, but can be asked about."""
    try:
        return graph.symbol(name).id
    except SymbolNotFound:
        return name


def _joined(value: object) -> str:
    return ", ".join(map(str, listed(value)))
