"""Parsing, with repairs for valid code that the grammars reject.

A repair keeps every byte offset, so the tree still describes the original source and names are read
from there. It is tried only on a tree with errors, and kept only if it leaves fewer.
"""

import re
from collections.abc import Callable

from tree_sitter import Language, Node

from codegraph.plugin import grammar, parse
from codegraph_javascript.names import TYPESCRIPT

_NON_NULL = re.compile(rb"!(?<=[\w)\]]!)(?<!return!)(?=[.\[(]|\?\.)")
"""The grammar reads `a - b!.c` as `(a - b)!.c`, with no error. The mark says nothing that we need."""


def parse_file(path: str, source: bytes) -> Node:
    """The best tree for a file. JavaScript is retried as TSX, which accepts most of Flow."""
    if path.lower().endswith(TYPESCRIPT):
        return _repaired(
            _tsx() if path.lower().endswith(".tsx") else typescript(), _NON_NULL.sub(b" ", source)
        )
    root = _repaired(grammar("tree_sitter_javascript"), source)
    return min(root, _repaired(_tsx(), source), key=_damage) if root.has_error else root


def typescript() -> Language:
    """The grammar of TypeScript without JSX."""
    return grammar("tree_sitter_typescript", "language_typescript")


def _tsx() -> Language:
    return grammar("tree_sitter_typescript", "language_tsx")


def _repaired(language: Language, source: bytes) -> Node:
    root = parse(language, source)
    for pattern, rewrite in _REPAIRS:
        if not root.has_error:
            break
        changed = re.sub(pattern, rewrite, source)
        if changed != source and _damage(tree := parse(language, changed)) < _damage(root):
            root, source = tree, changed
    return root


def _damage(root: Node) -> int:
    """The bytes that lie in errors, and one more for each error."""
    total, pending = 0, [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            total += 1 + node.end_byte - node.start_byte
        pending += [child for child in node.children if child.has_error]
    return total


def _fill(filler: bytes, start: bytes = b"") -> Callable[[re.Match[bytes]], bytes]:
    """Overwrite a match's one group with `start`, padded with `filler`. Line ends stay."""

    def rewrite(match: re.Match[bytes]) -> bytes:
        before, after = (offset - match.start() for offset in match.span(1))
        filled = start + re.sub(rb"[^\n]", filler, match[1])[len(start) :]
        return match[0][:before] + filled + match[0][after:]

    return rewrite


_BLANK = _fill(b" ")
_REPAIRS = (
    (rb"\bexport\s+(type)\s*\*", _BLANK),
    (rb"[<,]\s*((?:in\s+out|in|out)\s)(?=\s*\w+\s*(?:[,>=]|extends\b))", _BLANK),
    (rb"""["'][ \t]*((?:with|assert)\s*\{[^{}]*\})""", _BLANK),
    (rb"\b(accessor)[ \t]+[#\w]", _BLANK),
    (rb"\(\s*((?:await\s+)?using)\s+\w+\s+of\b", _fill(b" ", b"const")),
    (rb"\bimport\s+(defer)\s*\*", _BLANK),
    # An import type becomes one identifier, which `annotations` knows by its original text.
    (rb"""\b(import\(["'][^"'\n]*["']\))(?=(?:\.\w+)+[<\[])""", _fill(b"_")),
    (rb"""\btypeof\s+(import\(["'][^"'\n]*["']\))""", _fill(b"_")),
    # Generic call signatures with only a line end between them.
    (rb"[\w>\])}][ \t]*\n(?:\s*(?://.*|/\*(?s:.){0,2000}?\*/)\n)*+\s*([ \t])<(?=\s*\w)", _fill(b";")),
    (rb"\b(abstract)\??:", _fill(b"_")),
    (rb"\((any|string|number|boolean|object|symbol)\)\s*=>", _fill(b"_")),
    # A generic function type as the first type argument.
    (rb"<(<\w[^<>]*>)\(", _BLANK),
    # A bare ampersand in JSX. A bar is valid wherever else one can stand.
    (rb"(?<!&)(&)(?![&=]|#?\w+;)", _fill(b"|")),
    # Flow's exact objects, opaque types and `import typeof`.
    (rb"(?<=\{)(\|)", _BLANK),
    (rb"(\|)(?=\})", _BLANK),
    (rb"\b(opaque)\s+type\b", _BLANK),
    (rb"\bimport\s+(typeof)\b", _BLANK),
)
