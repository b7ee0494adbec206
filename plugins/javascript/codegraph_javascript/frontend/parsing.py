"""Parsing, with repairs for valid code that the grammars reject."""

import re

from tree_sitter import Language, Node

from codegraph.plugin import damage, grammar, overwrite, parse_repaired
from codegraph_javascript.names import TYPESCRIPT

_NON_NULL = re.compile(rb"!(?<=[\w)\]]!)(?<!return!)(?=[.\[(]|\?\.)")
"""The grammar reads `a - b!.c` as `(a - b)!.c`, with no error. The mark says nothing that we need."""


def parse_file(path: str, source: bytes) -> Node:
    """The best tree for a file. JavaScript is retried as TSX, which accepts most of Flow."""
    if path.lower().endswith(TYPESCRIPT):
        language = _tsx() if path.lower().endswith(".tsx") else typescript()
        return parse_repaired(language, _NON_NULL.sub(b" ", source), _REPAIRS)
    root = parse_repaired(grammar("tree_sitter_javascript"), source, _REPAIRS)
    return min(root, parse_repaired(_tsx(), source, _REPAIRS), key=damage) if root.has_error else root


def typescript() -> Language:
    """The grammar of TypeScript without JSX."""
    return grammar("tree_sitter_typescript", "language_typescript")


def _tsx() -> Language:
    return grammar("tree_sitter_typescript", "language_tsx")


_BLANK = overwrite()
_REPAIRS = (
    (rb"\bexport\s+(type)\s*\*", _BLANK),
    (rb"[<,]\s*((?:in\s+out|in|out)\s)(?=\s*\w+\s*(?:[,>=]|extends\b))", _BLANK),
    (rb"""["'][ \t]*((?:with|assert)\s*\{[^{}]*\})""", _BLANK),
    (rb"\b(accessor)[ \t]+[#\w]", _BLANK),
    (rb"\(\s*((?:await\s+)?using)\s+\w+\s+of\b", overwrite(b" ", b"const")),
    (rb"\bimport\s+(defer)\s*\*", _BLANK),
    # An import type becomes one identifier, which `annotations` knows by its original text.
    (rb"""\b(import\(["'][^"'\n]*["']\))(?=(?:\.\w+)+[<\[])""", overwrite(b"_")),
    (rb"""\btypeof\s+(import\(["'][^"'\n]*["']\))""", overwrite(b"_")),
    # Generic call signatures with only a line end between them.
    (rb"[\w>\])}][ \t]*\n(?:\s*(?://.*|/\*(?s:.){0,2000}?\*/)\n)*+\s*([ \t])<(?=\s*\w)", overwrite(b";")),
    (rb"\b(abstract)\??:", overwrite(b"_")),
    (rb"\((any|string|number|boolean|object|symbol)\)\s*=>", overwrite(b"_")),
    # A generic function type as the first type argument.
    (rb"<(<\w[^<>]*>)\(", _BLANK),
    # A bare ampersand in JSX. A bar is valid wherever else one can stand.
    (rb"(?<!&)(&)(?![&=]|#?\w+;)", overwrite(b"|")),
    # Flow's exact objects, opaque types and `import typeof`.
    (rb"(?<=\{)(\|)", _BLANK),
    (rb"(\|)(?=\})", _BLANK),
    (rb"\b(opaque)\s+type\b", _BLANK),
    (rb"\bimport\s+(typeof)\b", _BLANK),
)
