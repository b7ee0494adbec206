"""Parsing, with repairs for what the grammar rejects. A repair moves no name to another line or column.

Valid Python that the grammar lacks is respelled. After a true error the parser may lose the rest of
the file, so each broken statement is replaced by an empty one.
"""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codegraph.plugin import parse, syntax_problems
from codegraph_python.frontend.lowering import GRAMMAR

_LAZY_IMPORT = re.compile(rb"(?m)^([ \t]*)lazy( +)(import|from)\b")
_TYPE_PARAMETERS = re.compile(rb"\b(?:def|class|type) +\w+ *\[(?:[^][]|\[(?:[^][]|\[[^][]*+])*+])*+]")
_SPREAD = re.compile(rb"""((?:[,=]|\b(?:return|yield|in))\s*)\*(?=[ \t]*(?:[(\[{"']|await\b))""")
_TOKEN = re.compile(
    rb"""(?P<quote>"{3}|'{3})(?:\\.|[^\\])*?(?P=quote)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\\\n"""
    rb"|(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<end>(?:#[^\n]*)?\n)",
    re.DOTALL,
)
_NEXT_LINE = re.compile(rb"(?:[ \t]*(?:#[^\n]*)?\n)*+([ \t]*)(.?)")
_DECLARED = re.compile(rb"(?:async +)?(?:def|class) +\w+|[\w.]+ *=(?!=)")
# What a statement may need around it to stand alone.
_CONTEXTS = (
    b"%s",
    b"%s 0",
    b"%s\ndef f(): 0",
    b"if 0: 0\n%s 0",
    b"if 0: 0\n%s",
    b"try: 0\n%s 0",
    b"try: 0\n%s",
    b"%s 0\nfinally: 0",
    b"%s\nfinally: 0",
    b"%s\n case 0: 0",
    b"match 0:\n %s 0",
    b"match 0:\n %s",
)


def parse_tolerantly(source: bytes) -> tuple[Node, bytes, list[str]]:
    """The tree, the source that its nodes point into, and a message if there is a syntax error."""
    root = parse(GRAMMAR, source)
    if not root.has_error:
        return root, source, []
    for variant in (source, _join_bracketed_lines(source)):
        if not (root := _parse_respelled(variant)).has_error:
            return root, variant, []
    mended, line = _without_broken_statements(source)
    root = _parse_respelled(mended)
    if line is None:
        return root, mended, syntax_problems(root)
    return root, mended, [f"syntax error at line {line}; the file is only partly indexed"]


def _parse_respelled(source: bytes) -> Node:
    """Read `lazy import` as `import`, `*[...]` as `~[...]`, and a type parameter's default as a bound.

    Each keeps its length. The grammar spreads only a name outside brackets: see `Lowering.is_spread`.
    """
    source = _SPREAD.sub(rb"\1~", source)
    source = _LAZY_IMPORT.sub(rb"\1\3\2    ", source)
    return parse(GRAMMAR, _TYPE_PARAMETERS.sub(lambda found: found[0].replace(b"=", b":"), source))


def _join_bracketed_lines(source: bytes) -> bytes:
    """End each line inside brackets with a backslash, so that its indentation cannot close a block."""
    depth = 0

    def replace(token: re.Match[bytes]) -> bytes:
        nonlocal depth
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        return b" \\\n" if token.lastgroup == "end" and depth > 0 else token[0]

    return _TOKEN.sub(replace, source)


def _without_broken_statements(source: bytes) -> tuple[bytes, int | None]:
    """The source with a stand-in for each broken statement, and the line of the first."""
    pieces: list[bytes] = []
    copied, first_line = 0, None
    for start, end, opens_block in _statements(source):
        text = source[start:end]
        if all(_parse_respelled(context % text + b"\n").has_error for context in _CONTEXTS):
            first_line = first_line or source.count(b"\n", 0, start) + 1
            pieces += [source[copied:start], _stand_in(text, opens_block), b"\n" * text.count(b"\n")]
            copied = end
    return b"".join([*pieces, source[copied:]]), first_line


def _statements(source: bytes) -> Iterator[tuple[int, int, bool]]:
    """Each logical line's span, and whether a block follows. A dedent ends one whose bracket is open."""
    start, indent, _ = _next_line(source, 0)
    depth = 0
    for token in _TOKEN.finditer(source + b"\n"):
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        if token.lastgroup != "end" or token.start() <= start:
            continue
        following, following_indent, first = _next_line(source, token.end())
        if depth <= 0 or not first or (following_indent <= indent and first not in b")]}"):
            yield start, token.start(), following_indent > indent
            start, indent, depth = following, following_indent, 0


def _next_line(source: bytes, offset: int) -> tuple[int, int, bytes]:
    """Where the next line of code starts, how far it is indented, and its first character."""
    found = _NEXT_LINE.match(source, offset)
    assert found is not None
    return found.end(1), len(found[1]), found[2]


def _stand_in(broken: bytes, opens_block: bool) -> bytes:
    """A statement that does nothing, but declares the same name."""
    found = _DECLARED.match(broken)
    if found and not found[0].endswith(b"="):
        return found[0] + (b"():" if opens_block else b"(): ...")
    if opens_block:
        return b"if ...:"
    return found[0] + b" ..." if found else b"..."
