"""Types in the JSDoc comments of JavaScript files.

A tag is rewritten as TypeScript, padded so that it keeps its line, and lowered like any other type.
A tag that does not parse is ignored.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from codegraph.plugin import NOTHING, Ref, parse
from codegraph.plugin.terms import TypeParameter
from codegraph_javascript.frontend.comments import Comment, jsdoc_before
from codegraph_javascript.frontend.lowering import Lowering, handles
from codegraph_javascript.frontend.parsing import typescript
from codegraph_javascript.names import type_name

_TAG = re.compile(r"(?:^[ \t]*\*?|/\*\*)[ \t]*@(\w+)[ \t]*", re.MULTILINE)
_MARGIN = re.compile(r"(?<=\n)[ \t]*\*(?!/)")
_NAME = re.compile(r"\s*(\[?)([\w$.]+(?:\s*,\s*[\w$]+)*)")
_CLOSURE_FORMS = (
    (re.compile(r"\.<"), " <"),
    (re.compile(r"(^|[<|,(]\s*)[?!](?=[\w({])"), r"\1 "),
    (re.compile(r"[=?!]$"), ""),
    (re.compile(r"^\.\.\.(.*)", re.DOTALL), r"  (\1)[]"),
    (re.compile(r"\*"), "any"),
)
_PARAMETER_TAGS = ("param", "arg", "argument")
_RESULT_TAGS = ("returns", "return")


class _Tag(NamedTuple):
    """`@kind {type} name`. `row` and `column` are where the type starts, and `rest` is what follows it."""

    kind: str
    type: str
    name: str
    rest: str
    row: int
    column: int


@dataclass
class Signature:
    """What a comment says about the function or class below it."""

    type_parameters: tuple[Ref, ...] = ()
    parameters: dict[str, Ref] = field(default_factory=dict)
    result: Ref = NOTHING
    guard: Ref = NOTHING
    this: Ref = NOTHING
    type: Ref = NOTHING

    def parameter(self, name: str, position: int) -> Ref:
        """The type of a parameter. One that is destructured has a number for a name, and goes by position."""
        if name.isdigit() and position < len(self.parameters):
            return list(self.parameters.values())[position]
        return self.parameters.get(name, NOTHING)


_EMPTY = Signature()


def signature(b: Lowering, node: Node) -> Signature:
    """The signature in the comment before `node`. Its type parameters are declared in the current scope."""
    tags = _tags_before(b, node)
    if not tags:
        return _EMPTY
    found = Signature()
    for tag in tags:
        if tag.kind == "template":
            for name in re.findall(r"[\w$]+", tag.name):
                found.type_parameters += (b.declaration(TypeParameter(name, _type(b, tag))),)
                b.declare(type_name(name), found.type_parameters[-1])
    for tag in tags:
        if tag.kind in _PARAMETER_TAGS and "." not in tag.name:
            found.parameters[tag.name] = _type(b, tag)
        elif tag.kind in _RESULT_TAGS and (predicate := re.match(r"\w+ is ", tag.type)):
            found.guard = _type(b, tag._replace(type=" " * predicate.end() + tag.type[predicate.end() :]))
        elif tag.kind in _RESULT_TAGS:
            found.result = _type(b, tag)
        elif tag.kind == "this":
            found.this = _type(b, tag)
        elif tag.kind == "type" and node.type in ("function_declaration", "method_definition"):
            found.type = _type(b, tag)
    return found


def declared_type(b: Lowering, node: Node) -> Ref:
    """The `@type` in the comment before `node`."""
    for tag in _tags_before(b, node):
        if tag.kind == "type":
            return _type(b, tag)
    return NOTHING


@handles("comment")
def _declarations(b: Lowering, node: Node) -> None:
    """`@typedef`, `@callback` and `@import` stand wherever their comment does."""
    if not b.has_jsdoc or not re.search(r"@(?:typedef|callback|import)\b", text := b.text(node)):
        return
    tags = _tags(Comment(text, node.start_point[0]))
    generics = ",".join(tag.name for tag in tags if tag.kind == "template")
    for position, tag in enumerate(tags):
        if tag.kind == "import":
            code = f"import {tag.rest}"
        elif tag.kind in ("typedef", "callback") and tag.name.isidentifier():
            export = "export " if b.scope is b.module_scope else ""
            code = (
                f"{export}type {tag.name}{generics and f'<{generics}>'} = {_alias(tag, tags[position + 1 :])}"
            )
        else:
            continue
        was_module = b.is_module
        with _snippet(b, "\n" * tag.row + code) as root:
            b.lower(root)
        b.is_module = was_module


def _alias(head: _Tag, following: list[_Tag]) -> str:
    """The type that a `@typedef` or `@callback` declares, with each property on the line of its tag."""
    text, row, result = "", head.row, "void"
    for tag in following:
        if tag.kind in ("typedef", "callback"):
            break
        if tag.kind in _RESULT_TAGS:
            result = tag.type or result
        elif tag.kind in ("property", "prop", *_PARAMETER_TAGS) and tag.name.isidentifier():
            text += "\n" * (tag.row - row) + f"{tag.name}?: {tag.type if _parses(tag.type) else 'any'},"
            row = tag.row + tag.type.count("\n")
    if head.kind == "callback":
        return f"({text}) => {result}"
    return f"{{{text}}}" if text or not head.type else head.type


def _parses(type: str) -> bool:
    return not parse(typescript(), f"type T={type}".encode()).has_error


def _tags_before(b: Lowering, node: Node) -> list[_Tag]:
    comment = jsdoc_before(b.source, node.start_byte, node.start_point[0]) if b.has_jsdoc else None
    if comment is None or "@typedef" in comment.text or "@callback" in comment.text:
        return []
    return _tags(comment)


def _tags(comment: Comment) -> list[_Tag]:
    text = comment.text.removesuffix("*/")
    matches = list(_TAG.finditer(text))
    tags = []
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        body = _MARGIN.sub(
            lambda margin: " " * len(margin[0]), text[match.end() : following and following.start()]
        )
        end = 0 if match[1] == "import" else _closing_brace(body)
        type = body[1 : end - 1] if end else ""
        for pattern, replacement in _CLOSURE_FORMS:
            type = pattern.sub(replacement, type)
        name = _NAME.match(body, end)
        row = comment.row + text.count("\n", 0, match.end())
        column = match.end() - text.rfind("\n", 0, match.end())
        tags.append(_Tag(match[1], type, name[2] if name else "", body[end:], row, column))
    return tags


def _closing_brace(text: str) -> int:
    """The length of the braced group with which `text` starts, or 0."""
    depth = 0
    for brace in re.finditer(r"[{}]", text) if text.startswith("{") else ():
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.end()
    return 0


def _type(b: Lowering, tag: _Tag) -> Ref:
    if not tag.type:
        return NOTHING
    with _snippet(b, "type T=" + "\n" * tag.row + " " * tag.column + tag.type) as root:
        return b.lower_type(root.named_children[0].child_by_field_name("value")) if root else NOTHING


@contextmanager
def _snippet(b: Lowering, code: str) -> Iterator[Node | None]:
    """The tree of `code`, which stands in for the file meanwhile. None if it does not parse."""
    file = b.spans, b.hoisted
    b.spans, b.hoisted = {}, {}
    with b.reading(code.encode()):
        root = parse(typescript(), b.source)
        yield None if root.has_error else root
    b.spans, b.hoisted = file
