"""Parsing, with the respellings that the grammar needs. Each keeps every byte offset.

The grammar reads many an annotation as an expression, without an error. So annotations are blanked out, and
parsed apart as the calls that they look like. It also reads `f<A>(x)` as two comparisons, and a `+a` on a
new line as a sum. Those are found in the tree, and the file is parsed again.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Language, Node

from codegraph.plugin import Repair, damage, grammar, overwrite, parse_repaired, parts, syntax_problems

# What is never closed reaches to the end of the file or line, so that no text is scanned twice.
_COMMENT = rb"//[^\n]*|/\*(?>/\*.*?(?:\*/|\Z)|.)*?(?:\*/|\Z)"
_STRING = rb'""".*?(?:"{3,}|\Z)|"(?:\\.|\$\{[^}\n]*+\}?|[^"\\\n])*+"?'
_LITERAL = _STRING + rb"|'(?:\\[^\n]{1,5}?|[^'\\\n]{1,4})'|`[^`\n]*`"
_TOKENS = re.compile(
    rb"(?P<comment>%b)|%b|(?<![\w`])@(?:\w+: *(?!:))?(?P<name>[\w.]+|\[[^\]]*\])" % (_COMMENT, _LITERAL),
    re.DOTALL,
)
# The grammar knows neither `$$"…"` nor a raw string that ends with a dollar sign.
_DOLLARS = re.compile(rb'(?<!\$)\$\$+(?:%b)|(?<!\\)\$(?=")' % _STRING, re.DOTALL)
_BRACKETS = re.compile(rb"%b|%b|[()]" % (_COMMENT, _LITERAL), re.DOTALL)
_STRUCTURE = re.compile(
    rb"%b|%b|[(){}]|(?<!:)\b(?:fun|class|object|interface|init|va[lr])\b" % (_COMMENT, _LITERAL), re.DOTALL
)
_GAP = re.compile(rb"(?:\s+|%b)*+" % _COMMENT, re.DOTALL)
# The first letter of each name that the grammar would take for a keyword.
_NO_KEYWORDS = re.compile(
    rb"""\b(?: g(?=et(?:\s*\((?!\s*\))|\s*[{<.?]|\ +[\w"]))  # `get("/")` and `a get b` are no accessors
    | s(?=et(?:\s*\((?!\s*\w+\s*[:)])|\s*[{<.?=\[]|\ +[\w"]))
    | w(?=here\b(?!\s+\w+\s*:))  # a `where` that starts a line is no constraint
    | [ai](?=[ns][\d_])  # nor is an `in1` there the operator
    | [bc](?=(?:y|onstructor)\s*[.?=,)]) )""",
    re.VERBOSE,
)
_TYPE_ARGUMENTS = re.compile(rb"(?<=\w)<[\w.,<>?*\s]{0,200}?\b(\w++)(>++)(?=\(| *\{|::)")
_SIGN_ON_NEW_LINE = re.compile(rb"(?m)^[ \t]+[-+](?=[\w\"(])")
# The body of `class A : B by c() { }` would be taken for a lambda.
_DELEGATION = re.compile(rb"(?<=[\w>]) by (?:[\w.<>!]|\([^(){}\n]*\))+ \{")
_PROPERTY = re.compile(rb"^\s*(?:\w+ +)*va[lr] (?!.*(?:\bobject|\) :))|\bva[lr] [\w.<>:?, *]+$")

_MODIFIERS = rb"(?:public|internal|protected|private|actual)"
_SOFT_KEYWORDS = (
    rb"abstract|actual|annotation|companion|const|crossinline|data|enum|expect|external|final|infix|init|inline"
    rb"|inner|internal|lateinit|noinline|open|operator|out|override|private|protected|public|sealed|suspend"
    rb"|tailrec|value|vararg"
)


def _on_first_line(match: re.Match[bytes]) -> bytes:
    return match[1] + b"(" + _blank(match[2])


_REPAIRS: tuple[Repair, ...] = (
    # An empty array, in an annotation.
    (rb"[=(]\s*(\[\])", overwrite(b'"')),
    (rb"(,)\s*[>\]]", overwrite()),
    # A member needs a separator before the brace that ends its class.
    (rb"(?<=[^\s{;,])(?<!->)( )\}", overwrite(b";")),
    # A nested class's `constructor` on a line of its own is taken for a member of the class around it.
    (rb"(\bclass\s+\w+(?:<[^\n]*>)?)( *\n\s*(?:%b\s+)*constructor\s*)\(" % _MODIFIERS, _on_first_line),
    (rb"\b(?=(?:%b)\s*(?:[-+=.?{),:!&|\[]|\((?<! \())|dynamic\b)(\w)" % _SOFT_KEYWORDS, overwrite(b"_")),
    # A guard in `when` becomes one more condition.
    (rb"(?m)^ *(?:!?i[sn] [\w.<>*?, ]+?|(?!else|return|throw|do)[\w.]+) (if) ", overwrite(start=b",")),
    (rb"(?m)(?:^|(?<=: ))\s*(context\((?:[^()]|\([^()]*\))*\))(?=\s*[\w(])", overwrite()),
)


class Annotation(NamedTuple):
    """Where an annotation lies, and its name and arguments as an expression."""

    start: int
    end: int
    node: Node


class Parsed(NamedTuple):
    """A tree, with the annotations and the KDoc that stand before each offset."""

    root: Node
    problems: list[str]
    annotations: dict[int, list[Annotation]]
    docs: dict[int, bytes]


def parse_kotlin(source: bytes) -> Parsed:
    """The best tree of a file. Names must be read from `source`."""
    kotlin = grammar("tree_sitter_kotlin")
    source = _DOLLARS.sub(lambda match: match[0].replace(b"$", b" "), source)
    code, calls = bytearray(source), bytearray(_blank(source) + b" ")
    spans, docs = {}, []
    for token in _tokens(source):
        start, end = token.span()
        if token.lastgroup == "comment" and source.startswith(b"/**", start):
            docs.append(token)
        elif token.lastgroup == "name":
            name, end = token.start("name"), _after_arguments(source, end)
            code[start:end] = _blank(source[start:end])
            calls[name:end] = source[name:end].replace(b"@", b" ")
            calls[end] = calls[end] if source.startswith(b"\n", end) else ord(";")
            spans[name] = start, end
    text = _DELEGATION.sub(_as_invocation, _NO_KEYWORDS.sub(b"_", bytes(code)))
    annotations = defaultdict(list)
    apart = parse_repaired(kotlin, bytes(calls), _REPAIRS) if spans else None
    for node in parts(apart):
        if span := spans.get(node.start_byte):
            annotations[_next_token(text, span[1])].append(Annotation(*span, node))
    root = parse_repaired(kotlin, text, _REPAIRS)
    if (respelled := _unambiguous(root, text)) != text:
        root = parse_repaired(kotlin, respelled, _REPAIRS)
    problems = syntax_problems(apart if apart and not root.has_error else root)
    # The parser may give up on all that follows an error. It costs less to lose the one function.
    if root.has_error and (broken := list(_broken_bodies(kotlin, respelled))):
        code = bytearray(respelled)
        for start, end in broken:
            code[start:end] = _blank(respelled[start:end])
        mended = parse_repaired(kotlin, bytes(code), _REPAIRS)
        if damage(mended) + sum(end - start for start, end in broken) < damage(root):
            line = source.count(b"\n", 0, broken[0][0]) + 1
            root, problems = (
                mended,
                [f"syntax error in the body at line {line}; the file is only partly indexed"],
            )
    return Parsed(root, problems, dict(annotations), {_next_token(text, doc.end()): doc[0] for doc in docs})


def _tokens(source: bytes) -> Iterator[re.Match[bytes]]:
    """Comments, literals and annotations, without those inside an annotation's arguments."""
    offset = 0
    while token := _TOKENS.search(source, offset):
        yield token
        offset = _after_arguments(source, token.end()) if token.lastgroup == "name" else token.end()


def _broken_bodies(kotlin: Language, code: bytes) -> Iterator[tuple[int, int]]:
    """What lies between the braces of each outermost function that does not parse on its own."""
    start = body = level = depth = 0
    for token in _STRUCTURE.finditer(code):
        text = token[0]
        if not body and text.isalpha() and (not start or depth <= level):
            start, level = token.end() * (text == b"fun"), depth
        elif text == b"{" and start and not body and depth == level:
            body = token.end()
        depth += (text in (b"{", b"(")) - (text in (b"}", b")"))
        if body and depth == level:
            if parse_repaired(kotlin, b"fun" + code[start : token.end()], _REPAIRS).has_error:
                yield body, token.start()
            start = body = 0


def _after_arguments(source: bytes, offset: int) -> int:
    depth = 0
    for token in _BRACKETS.finditer(source, offset) if source.startswith(b"(", offset) else ():
        depth += (token[0] == b"(") - (token[0] == b")")
        if not depth:
            return token.end()
    return len(source) if depth else offset


def _next_token(code: bytes, offset: int) -> int:
    gap = _GAP.match(code, offset)
    return gap.end() if gap else offset


def _unambiguous(root: Node, source: bytes) -> bytes:
    """`f<Ab>(` becomes `f<A?>(`, `f<T>(` becomes `f<*>(`, and a sign that starts a line gets a `;`."""
    code = bytearray(source)
    for match in _TYPE_ARGUMENTS.finditer(source):
        if _parent_at(root, match.start()).type == "binary_expression":
            code[match.end(1) - 1] = ord("?" if len(match[1]) > 1 else "*")
    for match in _SIGN_ON_NEW_LINE.finditer(source):
        if _parent_at(root, match.end() - 1).type == "binary_expression":
            code[match.end() - 2] = ord(";")
    return bytes(code)


def _as_invocation(match: re.Match[bytes]) -> bytes:
    """In a class's header, `B by c() {` becomes `B (  c()){`."""
    line = match.string[match.string.rfind(b"\n", 0, match.start()) + 1 : match.start()]
    return match[0] if _PROPERTY.search(line) else b" ( " + match[0][3:-2] + b"){"


def _parent_at(root: Node, offset: int) -> Node:
    token = root.descendant_for_byte_range(offset, offset + 1)
    return (token and token.parent) or root


def _blank(text: bytes) -> bytes:
    return text.translate(_BLANKS)


_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
