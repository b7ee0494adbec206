"""Parsing, with repairs for valid code that the grammars reject."""

import re

from tree_sitter import Language, Node

from codegraph.plugin import damage, grammar, overwrite, parse_repaired
from codegraph_javascript.frontend import flow
from codegraph_javascript.names import TYPESCRIPT

_NON_NULL = re.compile(rb"!(?<=[\w)\]]!)(?<!return!)(?=[.\[(]|\?\.)")
"""The grammar reads `a - b!.c` as `(a - b)!.c`, with no error. The mark says nothing that we need."""
_OPENING_COMMENTS = re.compile(rb"(?:\s|//.*\n|/\*(?s:.*?)\*/)*+")


def parse_file(source: bytes, extension: str) -> Node:
    """The best tree for a file. JavaScript is retried as Flow, which is read with the TSX grammar."""
    if extension in TYPESCRIPT:
        language = _tsx() if extension == ".tsx" else typescript()
        return parse_repaired(language, _NON_NULL.sub(b" ", source), _REPAIRS)
    opening = _OPENING_COMMENTS.match(source)
    # With this mark, `f<T>(x)` is a call and not two comparisons.
    if opening and b"@flow" in opening[0]:
        return _as_flow(source)
    root = parse_repaired(grammar("tree_sitter_javascript"), source, _REPAIRS)
    return min(root, _as_flow(source), key=damage) if root.has_error else root


def _as_flow(source: bytes) -> Node:
    return parse_repaired(_tsx(), source, (*flow.REPAIRS, *_REPAIRS, *flow.REPAIRS))


def typescript() -> Language:
    """The grammar of TypeScript without JSX."""
    return grammar("tree_sitter_typescript", "language_typescript")


def _tsx() -> Language:
    return grammar("tree_sitter_typescript", "language_tsx")


def _in_jsx_text(match: re.Match[bytes]) -> bytes:
    """The pattern also fits code between two tags. There `??` joins the same operands as `&&` does."""
    return match[0].replace(b"&&", b"??").replace(b"&", b"|")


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
    # After a line with no semicolon, `in_reply_to` is read as the operator `in`.
    (rb"(?m)^[ \t]*(i)n(?:stanceof)?(?:[_$\d]|\??:)", overwrite(b"_")),
    (rb"\b(abstract)\??:", overwrite(b"_")),
    (rb"\((any|string|number|boolean|object|symbol)\)\s*=>", overwrite(b"_")),
    # A generic function type as the first type argument.
    (rb"<(<\w[^<>]*>)\(", _BLANK),
    # Ampersands in JSX text or in a URL. Bars are valid wherever else they can stand.
    (rb"(?<!&)(&)(?![&=]|#?\w+;)", overwrite(b"|")),
    (rb"(?<=[>}])[^<>{}&]*+&[^<>{}]*+(?=</|<\w|\{)", _in_jsx_text),
    (rb"""(?<=\w=)(?:"[^"\n]*&[^"\n]*"|'[^'\n]*&[^'\n]*')""", lambda match: match[0].replace(b"&", b"|")),
)
