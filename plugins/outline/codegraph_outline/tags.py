"""Turns the matches of a tags query into facts. A symbol's parent is the definition that encloses it.

No name is bound, so every reference ends as an unresolved site.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from codegraph.plugin import (
    Builder,
    Definition,
    EdgeKind,
    FileFacts,
    Reason,
    SymbolKind,
    child,
    doc_text,
    grammar,
    parse,
    terms,
)
from codegraph_outline.language import Outline

_KINDS = {kind.value: kind for kind in SymbolKind} | {
    "module": SymbolKind.NAMESPACE,
    "macro": SymbolKind.FUNCTION,
    "object": SymbolKind.CLASS,
    "property": SymbolKind.FIELD,
}
_CALLABLES = (SymbolKind.FUNCTION, SymbolKind.METHOD)
_VALUES = (SymbolKind.FIELD, SymbolKind.VARIABLE, SymbolKind.CONSTANT)
_ROLES = ("definition.", "reference.", "extension", "ignore", "error")
_OWNER = re.compile(r"(?:::)?([\w$-]+)(?:<.*?>)?\s*(?:::|[.:])\s*(?=\S)", re.DOTALL)
"""One step of a qualified name: `Cart::`, `List<T>::`, `M.` or `M:`."""
_TEST_PATH = re.compile(r"(?:^|/)(?:[Tt]ests?|spec)/|(?:^|/)test_[^/]*$|(?:_(?:unit)?test|_spec|Tests)\.\w+$")


class Tag(NamedTuple):
    """One match. `body` is the end of a definition that the grammar puts beside its head."""

    role: str
    node: Node
    name: Node
    body: Node | None

    @property
    def end_byte(self) -> int:
        """Where it ends."""
        return max(self.node.end_byte, self.body.end_byte if self.body else 0)


class Enclosure(NamedTuple):
    """What holds the tags before the offset `end_byte`. An extension has a `qualifier`, and no symbol."""

    end_byte: int
    definition: Definition
    qualifier: str | None = None


def extract(language: Outline, path: str, source: bytes) -> FileFacts:
    """The facts of one file."""
    root = parse(grammar(language.grammar_module), source)
    b = Builder(path, source, module=path, is_test=bool(_TEST_PATH.search(path)))
    # A query tags only some of the uses of a name, so all of the text may mention one.
    b.note_string(root)
    unknown = b.add(terms.Call(b.add(terms.Unknown(Reason.OUTLINE))))
    around = [Enclosure(len(source) + 1, b.module)]
    for tag in _tags(_compiled(type(language)), root):
        while around[-1].end_byte <= tag.node.start_byte:
            around.pop()
        outer = around[-1]
        *owners, name = _steps(b.text(tag.name))
        if tag.role == "error":
            # An error inside a function hides none of the file's outline.
            if outer.definition.kind not in _CALLABLES and tag.node.end_point[0] > tag.node.start_point[0]:
                line = tag.node.start_point[0] + 1
                b.problems = b.problems or [f"syntax error at line {line}; the file is only partly indexed"]
        elif tag.role == "extension":
            around.append(Enclosure(tag.end_byte, outer.definition, ".".join([*owners, name])))
        elif tag.role.startswith("reference."):
            with b.inside(outer.definition):
                b.site(EdgeKind.CALLS, unknown, _last_part(tag.name), name)
        elif definition := _define(b, language, root, tag, outer):
            around.append(Enclosure(tag.end_byte, definition))
    return b.finish()


@functools.cache
def _compiled(language: type[Outline]) -> Query:
    return Query(grammar(language().grammar_module), language().tags() + "\n(ERROR) @error")


def _tags(query: Query, root: Node) -> Iterator[Tag]:
    """Outer tags first. Of those that name one node, a definition wins, and then the first pattern."""
    best: dict[object, tuple[tuple[bool, int], Tag]] = {}
    for pattern, captures in QueryCursor(query).matches(root):
        role = next((each for each in captures if each.startswith(_ROLES)), "")
        names = captures.get("name") or captures.get(role)
        if role and names and names[0].end_byte > names[0].start_byte:
            tag = Tag(role, captures[role][0], names[0], next(iter(captures.get("body", ())), None))
            key, rank = (role == "error", names[0].byte_range), (role.startswith("reference"), pattern)
            if key not in best or rank < best[key][0]:
                best[key] = rank, tag
    tags = (tag for _, tag in best.values() if tag.role != "ignore")
    yield from sorted(tags, key=lambda tag: (tag.node.start_byte, -tag.end_byte, tag.name.start_byte))


def _steps(spelled: str) -> list[str]:
    """`a::B<T>::run` is `a`, `B` and `run`."""
    steps = []
    while owner := _OWNER.match(spelled):
        steps.append(owner[1])
        spelled = spelled[owner.end() :]
    return [*steps, " ".join(spelled.removeprefix("::").split())]


def _last_part(name: Node) -> Node:
    while inner := child(name, "name"):
        name = inner
    return name


def _define(b: Builder, language: Outline, root: Node, tag: Tag, outer: Enclosure) -> Definition | None:
    """None for a local variable."""
    parent = outer.definition
    if parent.kind in _VALUES:
        parent = b.definitions[parent.parent or ""]
    kind = _KINDS.get(tag.role.removeprefix("definition."), SymbolKind.TYPE)
    if kind in _VALUES and parent.kind in _CALLABLES:
        return None
    *owners, name = _steps(b.text(tag.name))
    within = outer.qualifier or parent.id
    is_member = bool(owners or (within and parent.kind not in _CALLABLES))
    if kind is SymbolKind.FUNCTION and is_member:
        kind = SymbolKind.METHOD
    elif kind in (SymbolKind.FIELD, SymbolKind.VARIABLE):
        kind = SymbolKind.FIELD if is_member else SymbolKind.VARIABLE
    head = b.source[tag.node.start_byte : tag.name.end_byte].decode()
    definition = b.define(
        name,
        kind,
        tag.node,
        tag.name,
        parent=parent,
        qualifier=".".join(filter(None, [within, *owners])) if owners or outer.qualifier else None,
        signature=_signature(b, tag),
        doc=_doc(b, root, tag.node),
        exported=parent.exported and parent.kind not in _CALLABLES and not re.search(language.private, head),
    )
    if tag.body:
        definition.end_line = max(definition.end_line, tag.body.end_point[0] + 1)
    return definition


def _signature(b: Builder, tag: Tag) -> str:
    """Up to the body, or else to the end of the name's line."""
    if (body := tag.body or child(tag.node, "body")) and body.start_byte > tag.name.start_byte:
        return b.header(tag.node, body)
    line = tag.name.end_point[0]
    later = next((each for each in tag.node.children if each.start_point[0] > line), None)
    return b.header(tag.node, later)


def _doc(b: Builder, root: Node, node: Node) -> str:
    """The comments on the lines just above."""
    comments: list[str] = []
    start = node.start_byte - node.start_point[1]
    while start > 0:
        line = b.source.rfind(b"\n", 0, start - 1) + 1
        text = b.source[line : start - 1]
        first = line + len(text) - len(text.lstrip())
        comment = root.named_descendant_for_byte_range(first, first + 1)
        if not text.strip() or comment is None or "comment" not in comment.type or text.startswith(b"#!"):
            break
        comments.insert(0, b.text(comment))
        start = comment.start_byte - comment.start_point[1]
    return doc_text(comments)
