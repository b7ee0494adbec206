"""Macros. One of the same file is expanded where it makes items. What any is passed is lowered if it parses.

Otherwise, and in a macro's own body, each run of tokens that spells a call or a path is lowered.
"""

import re
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import pairwise

from tree_sitter import Node

from codegraph.plugin import (
    NOTHING,
    UNKNOWN,
    EdgeKind,
    Ref,
    ScopeKind,
    SymbolKind,
    child,
    grammar,
    parse,
    part,
    parts,
)
from codegraph.plugin import terms as t
from codegraph_rust.frontend.diesel import declare_table
from codegraph_rust.frontend.expansion import expansions
from codegraph_rust.frontend.expressions import STRINGS, array, string_text
from codegraph_rust.frontend.lowering import Lowering, handles
from codegraph_rust.frontend.patterns import bind_pattern
from codegraph_rust.names import SHARED, macro_name, type_name

_MAX_NESTED_EXPANSIONS = 4
_MAX_EXPANDED_BYTES = 500_000
"""For one file. A macro may call itself without end, or make far more code than a person would ask about."""
_QUOTING = ("cfg", "stringify", "quote", "quote_spanned", "parse_quote")
_UNWRAPPING = {"ready": "ready", "try": "?"}
_LIKE_TRY = re.compile(r"=>[\s{(]*match \$\w+\s*\{\s*(?:\$?\w*::)*(?:Ok|Some)\((\w+)\)\s*=>\s*\1,")
"""The body of a macro that unwraps its argument, as `?` does."""
_FORMATTING = re.compile(
    r"format(_args|_err)?|(e?print|write)(ln)?|(debug_)?assert|panic|todo|unimplemented|unreachable"
    r"|anyhow|bail|ensure|eyre|trace|debug|info|warn|error"
)
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\w*)(:[^{}]*)?\}")
_RUN = re.compile(r"(?<![f.:])n(?=[(!.:])(?::n|:<[^>]*>|\.n|!?[(\[]|!\{|\?)+")
"""An expression, where each token is spelled as in `_shape`."""
_SHAPES = {
    **dict.fromkeys(("identifier", "self", "crate", "super", "metavariable", "await", "default"), "n"),
    **{each: each for each in ".!?<>"},
    "integer_literal": "n",
    "primitive_type": "n",
    "::": ":",
    "fn": "f",
    "struct": "f",
}


@handles("macro_definition")
def _definition(b: Lowering, node: Node) -> None:
    definition = b.symbol(SymbolKind.FUNCTION, node, {"macro": True})
    result = b.declaration(t.TypeParameter("T")) if _LIKE_TRY.search(b.text(node)) else NOTHING
    taken = result and b.union(*[b.instance(type_name(each), result) for each in ("Option", "Result")])
    arguments = b.add(t.Parameter("", type=taken, passing=t.Passing.REST))
    term = b.declaration(t.Function(definition.id, (arguments,), result, (result,) if result else ()))
    b.bind(macro_name(definition.name), term)
    if not b.scope.local:
        b.share(SHARED, macro_name(definition.name), term)
    b.macros[definition.name] = node
    with b.inside(definition), b.leniently():
        for rule in parts(node):
            _salvage(b, child(rule, "right"))


@handles("macro_invocation")
def _invocation(b: Lowering, node: Node) -> Ref:
    macro, at = b.named(node.children[0], "macro")
    name, tokens = b.text(at), part(node, "token_tree")
    code, arguments, value = tokens and b.reparsed(tokens, tokens), tuple[Ref, ...](), None
    if b.place.members:
        # The macro may declare any member.
        b.place.members.fallbacks.append(UNKNOWN)
    if name in _QUOTING:
        value = UNKNOWN
    elif (
        tokens
        and name == "table"
        and not b.owner
        and b"->" in (b.source[tokens.start_byte : tokens.end_byte])
    ):
        declare_table(b, node, tokens)
    elif tokens and _expand(b, name, tokens):
        with b.leniently():
            _salvage(b, tokens)
    elif code is None:
        with b.leniently():
            _declare_types(b, node, tokens)
            _salvage(b, tokens)
    elif code.type == "block" and (not b.scope.local or b.place.members):
        with b.leniently():
            b.lower_items(code)
    elif name == "vec" and code.type == "array_expression":
        value = array(b, code, "Vec")
    else:
        with nullcontext() if _FORMATTING.fullmatch(name) or "assert" in name else b.leniently():
            arguments = _arguments(b, name, parts(code) if code.type.endswith("_expression") else [code])
    if arguments and name in ("format", "dbg", *_UNWRAPPING):
        value = b.add(t.Project(arguments[0], _UNWRAPPING[name])) if name in _UNWRAPPING else arguments[0]
    elif arguments and name == "concat":
        value = b.concat(type_name("str"), arguments, node)
    # A `use` binds its name in every namespace, and so may hide a macro of the prelude.
    # One that is found nowhere may come from a `#[macro_use] extern crate`.
    callee = b.first(macro, b.builtin(macro_name(name)), UNKNOWN)
    call = b.site(EdgeKind.CALLS, b.add(t.Call(callee, arguments)), at)
    if name in ("panic", "todo", "unimplemented", "unreachable", "bail"):
        b.blanks.add(call)
    return value or call


def _arguments(b: Lowering, macro: str, nodes: list[Node]) -> tuple[Ref, ...]:
    """A format string and what follows it become one argument."""
    values: list[Ref] = []
    for position, node in enumerate(nodes):
        if node.type in STRINGS and _FORMATTING.fullmatch(macro):
            return (*values, _formatted(b, node, nodes[position + 1 :]))
        if macro.endswith("matches") and position == 1:
            with b.enter(ScopeKind.BLOCK):
                bind_pattern(b, node, values[0])
        else:
            values.append(argument(b, node))
    return tuple(values)


def argument(b: Lowering, node: Node) -> Ref:
    """A bare name may be a type, or one that the macro is about to define. `name = value` assigns nothing."""
    if node.type == "identifier" and not (b.scope_of(b.text(node)) or b.module_scope).local:
        named = b.first(b.name(b.text(node)), b.name(type_name(b.text(node))), UNKNOWN)
        b.site(EdgeKind.REFERENCES, named, node)
        return named if b.text(node).isupper() or b.text(node).islower() else b.add(t.Instance(named))
    return b.lower(node.children[-1] if node.type == "assignment_expression" else node)


def _formatted(b: Lowering, format: Node, nodes: list[Node]) -> Ref:
    text, pieces, done = string_text(b, format), list[Ref](), 0
    values = [argument(b, node) for node in nodes]
    named = {str(position): value for position, value in enumerate(values)}
    named |= {b.text(at): value for n, value in zip(nodes, values, strict=True) if (at := child(n, "left"))}
    unnamed = iter(values)
    for found in _PLACEHOLDER.finditer(text):
        is_brace, name = found[1] is None, found[1]
        pieces.append(b.add(t.Literal(type_name("str"), text[done : found.start() + is_brace])))
        done = found.end()
        if not is_brace:
            pieces.append((named.get(name) or _captured(b, name, format)) if name else next(unnamed, UNKNOWN))
            b.implicit_call(pieces[-1], format, "fmt")
    return b.concat(type_name("String"), [*pieces, b.add(t.Literal(type_name("str"), text[done:]))], format)


def _captured(b: Lowering, name: str, format: Node) -> Ref:
    """The variable or constant in `{name}`."""
    return b.site(EdgeKind.REFERENCES, b.name(name), format, name) if name.isupper() else b.name(name)


def _expand(b: Lowering, name: str, tokens: Node) -> bool:
    """Lower the items that a macro makes, and say if it could. They are cited in the macro's body."""
    is_item = not b.scope.local or b.place.members
    if not is_item or name not in b.macros or b.place.expansions >= _MAX_NESTED_EXPANSIONS:
        return False
    texts = expansions(b.macros[name], tokens) if b.expanded_bytes < _MAX_EXPANDED_BYTES else []
    b.expanded_bytes += sum(map(len, texts))
    roots = [parse(grammar("tree_sitter_rust"), text) for text in texts]
    if not roots or any(root.has_error for root in roots):
        return False
    with b.at(expansions=b.place.expansions + 1, conditions=b.conditions), b.leniently():
        for text, root in zip(texts, roots, strict=True):
            with b.reading(text):
                b.lower_items(root)
    return True


def _declare_types(b: Lowering, node: Node, tokens: Node | None) -> None:
    """A macro that is given `struct Name` or `enum Name`, as `bitflags!` is, makes a type of that name."""
    words = tokens.children if tokens and not b.scope.local else []
    for keyword, at in pairwise(words):
        if keyword.type in ("struct", "enum") and at.type == "identifier":
            name, exported = b.text(at), b.text(keyword.prev_sibling or at) == "pub"
            definition = b.define(name, SymbolKind(keyword.type), node, at, exported=exported)
            bases = (b.add(t.Base(UNKNOWN)),)
            b.bind(type_name(name), b.add(t.Type(definition.id, b.members().ref, bases, extension_key=name)))


def _salvage(b: Lowering, tree: Node | None) -> None:
    """Lower the expressions that stand among other tokens."""
    tokens = [each for each in tree.children if not each.is_extra] if tree else []
    for left in _not_lowered(b, tokens):
        if left.type in STRINGS:
            b.note_string(left)
        elif left.type in ("token_tree", "token_repetition"):
            _salvage(b, left)
        elif left.type == "identifier" and b.text(left)[0].isupper():
            argument(b, left)


def _not_lowered(b: Lowering, tokens: list[Node]) -> Iterator[Node]:
    """Lower each run of tokens that is an expression, and yield the other tokens."""
    done = 0
    for run in _RUN.finditer("".join([_shape(b, token) for token in tokens])):
        if code := b.reparsed(tokens[run.start()], tokens[run.end() - 1]):
            yield from tokens[done : run.start()]
            done = run.end()
            b.lower(code)
    yield from tokens[done:]


def _shape(b: Lowering, token: Node) -> str:
    return chr(b.source[token.start_byte]) if token.type == "token_tree" else _SHAPES.get(token.type, " ")
