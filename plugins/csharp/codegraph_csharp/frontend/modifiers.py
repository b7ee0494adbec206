"""What comes before a declaration: its documentation, attributes and keywords."""

import html
import re
from collections.abc import Iterable

from tree_sitter import Node

from codegraph.plugin import (
    NOTED,
    UNKNOWN,
    Definition,
    EdgeKind,
    Ref,
    SymbolKind,
    child,
    doc_text,
    part,
    parts,
)
from codegraph.plugin.terms import Call, Instance, Member
from codegraph_csharp.frontend import traits
from codegraph_csharp.frontend.lowering import Lowering, handles, last
from codegraph_csharp.frontend.types import named, segments

ATTRIBUTE = "Attribute"
_CITATION = re.compile(
    r"""<(?:see|seealso|param|paramref|typeparam|typeparamref|exception)\s+\w+="([^"]*)"\s*(/?)>"""
)
_TAG = re.compile(r"</?\w[^<>]*>")


class Modifiers:
    """A declaration's `keywords`, and the simple names of its `attributes` without their suffix."""

    __slots__ = ("_node", "_nodes", "_start", "attributes", "keywords")

    def __init__(self, b: Lowering, node: Node) -> None:
        self._node, self._start = node, node.start_byte
        self._nodes: list[Node] = []
        self.keywords: set[str] = set()
        for each in node.children:
            if each.type == "attribute_list":
                self._nodes += [inner for inner in each.named_children if inner.type == "attribute"]
                self._start = each.end_byte
            elif each.type == "modifier":
                self.keywords.add(b.text(each))
            elif not each.is_extra:
                break
        names = [segments(name)[-1] for each in self._nodes if (name := child(each, "name"))]
        self.attributes = {b.text(name).removesuffix(ATTRIBUTE) for name in names}

    def lower(self, b: Lowering) -> tuple[Ref, ...]:
        """Record what the attributes use, on behalf of the current definition, and give them as calls."""
        return tuple([b.lower(node) for node in self._nodes])

    def define(
        self,
        b: Lowering,
        at: Node,
        kind: SymbolKind,
        end: Node | None,
        more: Iterable[str] = (),
        *,
        name: str = "",
        suffix: str = "",
    ) -> Definition:
        """The declaration's symbol. Its signature runs up to `end`, and it has `more` traits."""
        name = name or b.spelling(at)
        if b.is_stub:
            # Overloads, and generic types of one name, all go by one external name.
            return b.define(name, kind, self._node, at, qualifier=b.current.id and b.current.qualified_name)
        header = b.source[self._start : end.start_byte if end else self._node.end_byte].decode(
            errors="replace"
        )
        is_open = b.type.is_interface or self._node.type in ("enum_member_declaration", "parameter")
        is_public = (
            "private" not in self.keywords if is_open else bool({"public", "protected"} & self.keywords)
        )
        return b.define(
            name,
            kind,
            self._node,
            at,
            suffix=suffix,
            signature=b.header(self._node, end).rstrip("; ")
            if self._start == self._node.start_byte
            else " ".join(header.split()).rstrip("; "),
            doc=_documentation(b, self._node),
            exported=b.type.exported and is_public and kind is not SymbolKind.FUNCTION,
            traits=[*traits.spelled(self.keywords, self.attributes), *more],
            decorators=map(b.header, self._nodes),
        )


def _documentation(b: Lowering, node: Node) -> str:
    """The `///` comment before a declaration, as plain text."""
    comment = node.prev_named_sibling
    while comment is not None and comment.is_extra and comment.type != "documentation_comment":
        comment = comment.prev_named_sibling
    if comment is None or comment.type != "documentation_comment":
        return ""
    text = b.text(comment)
    text = doc_text([text] if text.startswith("/*") else map(str.strip, text.split("\n")))
    text = _CITATION.sub(lambda match: match[1] + ("" if match[2] else ": "), text)
    return "\n".join(filter(None, map(str.strip, html.unescape(_TAG.sub("", text)).split("\n"))))


@handles("attribute")
def _attribute(b: Lowering, node: Node) -> Ref:
    """Frameworks see it as a call with keywords. It runs nothing by itself, so it gives no `calls` edge."""
    if (name := child(node, "name")) is None:
        return UNKNOWN
    attribute, generics, at = named(b, name, suffix=ATTRIBUTE)
    b.site(EdgeKind.REFERENCES, attribute, at)
    values, keywords = [], []
    for argument in parts(part(node, "attribute_argument_list")):
        key = child(argument, "name")
        if key and part(argument, "="):
            b.site(EdgeKind.WRITES, b.add(Member(b.add(Instance(attribute)), b.spelling(key))), key)
        values.append(b.lower(last(argument)))
        keywords.append(b.spelling(key) if key else "")
    return b.site(NOTED, b.add(Call(attribute, tuple(values), tuple(keywords), generics)), at)
