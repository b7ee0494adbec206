"""Macros are never expanded. What is passed to one is lowered if it parses as ordinary Rust.

Otherwise, and in a macro's own body, whatever looks like a function's call is recorded as unresolved.
"""

from itertools import pairwise

from tree_sitter import Node, Parser

from codegraph.plugin import UNKNOWN, EdgeKind, Ref, ScopeKind, SymbolKind, grammar, part, parts
from codegraph.plugin import terms as t
from codegraph_rust.lowering import Handlers, Lowering
from codegraph_rust.names import SHARED, macro_name, type_name
from codegraph_rust.patterns import bind_pattern

_QUOTING = ("cfg", "stringify", "quote", "quote_spanned", "parse_quote")


def _definition(b: Lowering, node: Node) -> None:
    definition = b.symbol(SymbolKind.FUNCTION, node, {"macro": True})
    term = b.declaration(t.Function(definition.id))
    b.bind(macro_name(definition.name), term)
    if not b.scope.local:
        b.share(SHARED, macro_name(definition.name), term)
    with b.inside(definition):
        _unread(b, node)


def _invocation(b: Lowering, node: Node) -> Ref:
    macro, at = b.named(node.children[0], "macro")
    name, tokens = b.text(at), part(node, "token_tree")
    # A `use` binds its name in every namespace, and so may hide a macro of the prelude.
    b.site(EdgeKind.CALLS, b.add(t.Call(b.first(macro, b.builtin(macro_name(name))))), at)
    if tokens is None or name in _QUOTING:
        return UNKNOWN
    root = Parser(grammar("tree_sitter_rust"), included_ranges=[tokens.range]).parse(b.source).root_node
    code = root.named_descendant_for_byte_range(tokens.start_byte, tokens.end_byte) or root
    if code.has_error:
        _unread(b, tokens)
    elif code.type == "block" and (not b.scope.local or b.place.members):
        b.lower_items(code)
    elif name == "vec" and code.type == "array_expression":
        return b.instance(type_name("Vec"), b.first(*b.lower_parts(code)))
    else:
        _arguments(b, name, parts(code) if code.type.endswith("_expression") else [code])
    return b.instance(type_name("String")) if name == "format" else UNKNOWN


def _arguments(b: Lowering, macro: str, arguments: list[Node]) -> None:
    for position, node in enumerate(arguments):
        if macro == "matches" and position:
            with b.enter(ScopeKind.BLOCK):
                bind_pattern(b, node, UNKNOWN)
        elif node.type == "identifier" and not b.scope_of(b.text(node)):
            # The macro may be about to define the name.
            b.site(EdgeKind.REFERENCES, b.first(b.name(b.text(node)), UNKNOWN), node)
        else:
            # Among a format string's arguments, `name = value` assigns nothing.
            b.lower(node.children[-1] if node.type == "assignment_expression" else node)


def _unread(b: Lowering, tokens: Node) -> None:
    for token, following in pairwise(tokens.children):
        if token.type == "identifier" and following.type == "!":
            b.site(EdgeKind.CALLS, b.add(t.Call(b.first(b.named(token, "macro")[0], UNKNOWN))), token)
        elif token.type == "identifier" and b.source.startswith(b"(", token.end_byte):
            b.site(EdgeKind.CALLS, b.add(t.Call(UNKNOWN)), token)
    for inner in tokens.named_children:
        _unread(b, inner)


HANDLERS: Handlers = {"macro_definition": _definition, "macro_invocation": _invocation}
