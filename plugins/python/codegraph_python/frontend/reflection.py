"""Members that are chosen by a string: `getattr(self, "visit_" + kind)`, and `__getattr__` as a proxy."""

import re

from tree_sitter import Node

from codegraph.plugin import NOTHING, EdgeKind, Ref, Trait
from codegraph.plugin.terms import (
    Call,
    Collection,
    Concat,
    Literal,
    Loop,
    Member,
    Module,
    Name,
    Parameter,
    Possibly,
    Project,
    Tuple,
    Union,
    Variable,
    name_pattern,
)
from codegraph_python.frontend.lowering import Lowering

_MAX_DEPTH = 3
"""A string may be built from itself in a loop. What lies deeper than this is an unknown part."""

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sdr]|\{[^}]*\}")


def computed_member(
    b: Lowering, owner: Ref, name: Ref, at: Node, kind: str = EdgeKind.REFERENCES.value
) -> Ref:
    """Record a use of the members of `owner` that the string `name` may select, and give them."""
    if type(b.terms[name]) is Parameter and b.current.name == "__getattr__":
        b.current.traits += (Trait.FORWARDING,)
        (b.body.owner.delegates if b.body.owner else b.delegates).append(owner)
    found = []
    for text in dict.fromkeys(_texts(b, name)):
        if "*" in text:
            pattern = name_pattern(text.partition("*")[0], text.rpartition("*")[2])
            found.append(b.site(kind, b.add(Possibly(b.add(Member(owner, pattern)))), at, text))
        elif text:
            found.append(b.site(kind, b.add(Possibly(b.add(Member(owner, text)))), at, text))
    return b.union(*found)


def own_module(b: Lowering, container: Ref) -> Ref:
    """This file's module, if `container` is `globals()`."""
    term = b.terms[container]
    callee = b.terms[term.callee] if type(term) is Call else None
    is_globals = type(callee) is Name and callee.name == "globals"
    return b.add(Module("./" + b.module.name)) if is_globals else NOTHING


def _texts(b: Lowering, ref: Ref, depth: int = 0) -> list[str]:
    """What a string may be, as far as its function shows. `*` stands for an unknown part."""
    term = b.terms[ref]
    inner: tuple[Ref, ...] = ()
    if type(term) is Literal and term.text is not None:
        return [term.text]
    if type(term) is Concat:
        pieces = [_texts(b, part, depth + 1) for part in term.parts]
        return ["".join([texts[0] if len(texts) == 1 else "*" for texts in pieces])]
    if type(term) is Call and type(method := b.terms[term.callee]) is Member:
        if method.name in ("__mod__", "format"):
            return [_PLACEHOLDER.sub("*", text) for text in _texts(b, method.base, depth + 1)]
    elif type(term) is Union:
        inner = term.items
    elif type(term) is Loop:
        inner = (term.before, term.after) if term.after else (term.before,)
    elif type(term) is Variable and term.value:
        inner = (term.value,)
    elif type(term) is Project and isinstance(table := b.terms[term.base], Tuple | Collection):
        inner = table.items
    if not inner or depth > _MAX_DEPTH:
        return ["*"]
    return [text for each in inner for text in _texts(b, each, depth + 1)]
