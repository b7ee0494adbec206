"""Docblocks and attributes: what they say of a declaration."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from codegraph.plugin import (
    NOTED,
    UNKNOWN,
    EdgeKind,
    Ref,
    child,
    doc_text,
    grammar,
    parse,
    part,
    parts,
    terms,
)
from codegraph_php.frontend.calls import arguments
from codegraph_php.frontend.lowering import Lowering
from codegraph_php.frontend.types import DocType
from codegraph_php.names import Space

if TYPE_CHECKING:
    from tree_sitter import Node

_TAG = re.compile(r"(?:^|\s)@(?P<tool>phpstan-|psalm-)?(?P<tag>[\w-]+)(?P<text>(?:(?!\s@).)*)", re.DOTALL)
_QUOTED = r'"[^"]*"'
_ANNOTATION = re.compile(
    rf"(?<=[\s*])@(([A-Z]\w*)[\w\\]*)(\((?:{_QUOTED}|[^()\"]|\((?:{_QUOTED}|[^()\"])*+\))*+\))?"
)
_ANNOTATION_SYNTAX = re.compile(rf"({_QUOTED})(\s*[=:])?|[{{}}=*@]")
_AS_CODE = {"{": "[", "}": "]", "=": ":", "*": " ", "@": " "}


class Docblock:
    """A `/** */` comment. A tag with the prefix of PHPStan or Psalm comes before a plain one."""

    def __init__(self, b: Lowering, comment: Node | None) -> None:
        is_doc = comment is not None and comment.type == "comment" and b.text(comment).startswith("/**")
        self._b, self._comment = b, comment if is_doc else None
        self.text = doc_text([b.text(self._comment)]) if self._comment else ""
        self._tags = sorted(_TAG.finditer(self.text), key=lambda tag: not tag["tool"])

    @classmethod
    def above(cls, b: Lowering, node: Node) -> Docblock:
        """That of a declaration. Plain comments may lie between, and it may follow the attributes."""
        comment = part(node, "comment") if child(node, "attributes") else None
        comment = comment or node.prev_named_sibling
        while comment and comment.type == "comment" and not b.text(comment).startswith("/**"):
            comment = comment.prev_named_sibling
        return cls(b, comment)

    def tags(self, *names: str) -> list[DocType]:
        """A reader for the text of each tag with one of these names."""
        return [DocType(self._b, tag["text"]) for tag in self._tags if tag["tag"] in names]

    def types(self, *names: str) -> dict[str, Ref]:
        """The type that such tags give each variable, or "" if they name none."""
        found: dict[str, list[Ref]] = {}
        for tag in self.tags(*names):
            name = "" if tag.peek() == "$this" else tag.variable()
            type = tag.type() if not name or "var" in names else terms.NOTHING
            found.setdefault(name or tag.variable(), []).append(type)
        return {name: self._b.first(*types) for name, types in found.items()}

    def declare_templates(self) -> tuple[Ref, ...]:
        """Bring the type parameters into scope, and the local aliases of types."""
        b, declared = self._b, {}
        b.templates = dict(b.templates)
        for tag in self.tags("template", "template-covariant", "template-contravariant"):
            if (name := tag.next()) not in declared:
                declared[name] = b.templates[name] = ref = b.reserve()
                bound = tag.type() if tag.skip("of", "as") else terms.NOTHING
                default = tag.type() if tag.skip("=") else bound
                b.fill(ref, terms.TypeParameter(name, bound, default or UNKNOWN))
        for tag in self.tags("type"):
            name, _ = tag.next(), tag.skip("=")
            b.templates[name] = b.declaration(terms.Alias("", tag.type() or UNKNOWN))
        return tuple(declared.values())

    def annotations(self) -> Iterator[tuple[str, Ref]]:
        """Doctrine's annotations, which are the attributes of older code. Their classes are imported."""
        b, comment = self._b, self._comment
        for found in _ANNOTATION.finditer(b.text(comment)) if comment else ():
            if comment and (Space.CLASS, found[2].lower()) in b.aliases:
                before = found.string[: found.start(1)]
                padding = "\n" * (comment.start_point[0] + before.count("\n"))
                padding += " " * len(before.rpartition("\n")[2])
                source = f"{padding}{found[1]}{_ANNOTATION_SYNTAX.sub(_as_code, found[3] or '()')};".encode()
                root = parse(grammar("tree_sitter_php", "language_php_only"), source)
                for call in () if root.has_error else parts(parts(root)[0]):
                    with b.reading(source):
                        attribute = _attribute(b, call)
                    yield attribute


def _as_code(syntax: re.Match[str]) -> str:
    return syntax[1] + "=>" * bool(syntax[2]) if syntax[1] else _AS_CODE[syntax[0]]


def attributes(b: Lowering, node: Node, doc: Docblock | None = None) -> tuple[Ref, ...]:
    """Lower a declaration's attributes and annotations, and give their names to the current definition."""
    written = [_attribute(b, each) for group in parts(child(node, "attributes")) for each in parts(group)]
    if doc is not None:
        written += doc.annotations()
        b.current.decorators = tuple([name for name, _ in written])
    return tuple([ref for _, ref in written])


def _attribute(b: Lowering, node: Node) -> tuple[str, Ref]:
    """Nothing makes an attribute's object until it is asked for, so its class is only referred to."""
    name, call = parts(node)[0], b.reserve()
    values, keywords = arguments(b, part(node, "arguments"), call)
    b.fill(call, terms.Call(b.class_at(name, EdgeKind.REFERENCES), values, keywords, construct=True))
    return b.text(name).lstrip("\\"), b.cite(NOTED, call, name)


def signature(b: Lowering, node: Node, body: Node | None) -> str:
    """A declaration's head, without its attributes."""
    head, listed = b.header(node, body), child(node, "attributes")
    if listed is not None:
        start = next((each for each in node.children if each != listed and not each.is_extra), node)
        head = " ".join(
            b.source[start.start_byte : body.start_byte if body else node.end_byte].decode().split()
        )
    return head.removesuffix(";")
