"""Knows a library's function by what its name is bound to, so that a namesake of ours is not taken for it."""

from tree_sitter import Node

from codegraph.plugin import Ref, plain
from codegraph.plugin.terms import First, Member, Module
from codegraph_javascript.frontend.lowering import Lowering
from codegraph_javascript.frontend.nodes import field
from codegraph_javascript.frontend.requiring import required_specifier
from codegraph_javascript.names import REQUIRED, SAME_LIBRARY

_SAME_AS = SAME_LIBRARY | {"React": "react", "Vue": "vue", "node:util": "util"}


def library_name(b: Lowering, node: Node) -> str:
    """What a dotted name means: `react.memo` for an import, `Object.assign` for a global, or else ""."""
    if node.type == "member_expression":
        holder = library_name(b, field(node, "object"))
        return holder and f"{holder}.{b.text(field(node, 'property'))}"
    if at := required_specifier(b, node):
        return _canonical(b.key(at))
    if node.type != "identifier":
        return ""
    name = b.text(node)
    if (scope := b.scope_of(name)) is None:
        return _canonical(name)
    terms = scope.bindings[name].terms
    return _imported_name(b, terms[0]) if len(terms) == 1 else ""


def called_name(b: Lowering, node: Node) -> str:
    """The `library_name` of what a call or construction calls; "" for any other node."""
    function = node.child_by_field_name("function") or node.child_by_field_name("constructor")
    return library_name(b, function) if function else ""


def _imported_name(b: Lowering, ref: Ref) -> str:
    match b.terms[ref]:
        case Module(specifier):
            return _canonical(specifier.removeprefix(REQUIRED))
        case First(options):
            return _imported_name(b, options[-1])
        case Member(base, name) if holder := _imported_name(b, base):
            return f"{holder}.{name}" if plain(name) else holder
    return ""


def _canonical(name: str) -> str:
    return _SAME_AS.get(name, name)
