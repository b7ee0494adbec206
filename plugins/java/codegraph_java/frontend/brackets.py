"""Closes the brackets that a half-written file leaves open, which would cost the parser a whole class.

Indentation says where a block was meant to end. No existing token moves.
"""

import re

_TOKEN = re.compile(
    rb'//.*|/\*(?s:.*?)(?:\*/|\Z)|"""(?s:.*?)(?:"""|\Z)|"(?:\\.|[^"\n])*+"?|\'(?:\\.|[^\'\n])*+\'?'
    rb"|(?P<margin>\n[ \t]*+)(?=[^\s/])|[(){};]"
)


def close_brackets(source: bytes) -> bytes:
    """The source with its missing braces written into the margins, and the rest added at its end."""
    tokens = list(_TOKEN.finditer(source))
    missing = sum((token[0] == b"{") - (token[0] == b"}") for token in tokens)
    if missing <= 0:
        return source
    closed = bytearray(source.rstrip())
    # Each open bracket's closer, and the indentation of the statement that opened it.
    opened: list[tuple[bytes, int]] = []
    indent, between_statements = 0, True
    for token in tokens:
        text = token[0]
        if token["margin"] and between_statements:
            indent, between_statements = len(text) - 1, False
            closes = source[token.end() : token.end() + 1] == b"}"
            if missing and indent and opened and opened[-1][0] == b"}" and indent + closes <= opened[-1][1]:
                closed[token.end() - 1] = ord(opened.pop()[0])
                missing -= 1
        elif text in (b"(", b"{"):
            opened.append((b"}" if text == b"{" else b")", indent))
        elif opened and text == opened[-1][0]:
            opened.pop()
        between_statements = between_statements or text in (b"{", b"}", b";")
    return bytes(closed) + b"".join(b";}" if closer == b"}" else closer for closer, _ in reversed(opened))
