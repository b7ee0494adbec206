"""Parses Java, including the valid forms that the grammar rejects."""

import re

from tree_sitter import Node

from codegraph.plugin import Repair, grammar, overwrite, parse_repaired, syntax_problems
from codegraph_java.frontend.brackets import close_brackets


def parse_java(source: bytes) -> tuple[Node, list[str]]:
    """The root of the syntax tree, and the problems to report."""
    language = grammar("tree_sitter_java")
    root = parse_repaired(language, source, _REPAIRS)
    problems = syntax_problems(root)
    if problems and (closed := close_brackets(source)) != source:
        root = parse_repaired(language, closed, _REPAIRS)
    return root, problems


def _as_method(match: re.Match[bytes]) -> bytes:
    return match[0].upper()


def _join_record_names(match: re.Match[bytes]) -> bytes:
    """Make one identifier of each dotted record name, up to the parenthesis that ends the pattern."""
    depth, end = 0, len(match[0])
    for bracket in re.finditer(rb"[()]", match[0]):
        depth += 1 if bracket[0] == b"(" else -1
        if depth == 0:
            end = bracket.end()
            break
    joined = _RECORD_NAME.sub(lambda name: name[0].replace(b".", b"_"), match[0][:end])
    return joined + match[0][end:]


_RECORD_NAME = re.compile(rb"(?<![\w.])[\w.]++(?=\s*(<[^()]*>)?\s*\()")

_REPAIRS: list[Repair] = [
    # import module java.base;
    (rb"\bimport\s+(module)\s+\w", overwrite()),
    # Statements before super(...), and outer.super(...)
    (rb"\b(this|super)(?=\s*\()", _as_method),
    # case final Circle c
    (rb"\bcase\s+(final)\b", overwrite()),
    # case Circle _, Square _
    (rb"\bcase\s+[\w.]+(?:\s+_|\([^()]*\))((\s*,\s*[\w.]+(\s+_\b|\([^()]*\)))+)", overwrite()),
    # case Shape.Circle(var radius)
    (
        rb"\b(case|instanceof)\s+[\w.]+\s*(<[^()]*>)?\s*\(((?!instanceof)[\w\s.,<>?\[\]()])*",
        _join_record_names,
    ),
    # String @Nullable ... names
    (rb"((@[\w.]++(\([^()]*\))?\s*)++)\.\.\.", overwrite()),
]
