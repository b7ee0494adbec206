"""Parsing, with repairs for valid Python that the grammar rejects. A repair moves no name."""

import re

from tree_sitter import Node

from codegraph.plugin import parse, syntax_problems
from codegraph_python.frontend.lowering import GRAMMAR

_LAZY_IMPORT = re.compile(rb"(?m)^([ \t]*)lazy( +)(import|from)\b")
_TYPE_PARAMETERS = re.compile(rb"\b(?:def|class|type) +\w+ *\[(?:[^][]|\[(?:[^][]|\[[^][]*])*])*]")
_TOKEN = re.compile(
    rb"""(?P<string>(?P<quote>"{3}|'{3})(?:\\.|[^\\])*?(?P=quote)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\\\n)"""
    rb"|(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<end>(?:#[^\n]*)?\n)",
    re.DOTALL,
)


def parse_repaired(source: bytes) -> tuple[Node, bytes, list[str]]:
    """The tree, the source that it was parsed from, and the syntax errors that remain."""
    root = parse(GRAMMAR, source)
    for repair in (_rewrite_new_syntax, _join_bracketed_lines):
        if root.has_error and (repaired := repair(source)) != source:
            attempt = parse(GRAMMAR, repaired)
            if not attempt.has_error or repair is _rewrite_new_syntax:
                root, source = attempt, repaired
    return root, source, syntax_problems(root)


def _rewrite_new_syntax(source: bytes) -> bytes:
    """Read `lazy import` as `import`, and a type parameter's default as a bound."""
    source = _LAZY_IMPORT.sub(rb"\1\3\2    ", source)
    return _TYPE_PARAMETERS.sub(lambda found: found[0].replace(b"=", b":"), source)


def _join_bracketed_lines(source: bytes) -> bytes:
    """End each line inside brackets with a backslash, so that its indentation cannot close a block."""
    depth = 0

    def replace(token: re.Match[bytes]) -> bytes:
        nonlocal depth
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        return b" \\\n" if token.lastgroup == "end" and depth > 0 else token[0]

    return _TOKEN.sub(replace, source)
