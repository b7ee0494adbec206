"""What TypeScript's compiler refuses: mixed basic types, private members, and a promise used as its value."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

from tree_sitter import Node

from codegraph.plugin import Symbol
from codegraph.plugin.checks import Access, Checks, Fate, Usage, calls_at
from codegraph_javascript.frontend.parsing import parse_file
from codegraph_javascript.names import TYPESCRIPT

_MODIFIER = re.compile(r"(private|protected)\s")
_COMPONENT_FILES = (".vue", ".svelte")
_TYPED_SCRIPT = re.compile(r"""<script\b[^<]*?\slang\s*=\s*["']?(?:tsx?|typescript)\b""")
_RUNTIME_PROP = re.compile(
    r"[\w$]+: (\{.*\b(type|default):|['\"]|\[?(String|Number|Boolean|Array|Object|Function)\b)"
)
"""A prop of Vue is optional unless it says otherwise, and a typed one may get a default elsewhere."""
_PROMISE_METHODS = (b"then", b"catch", b"finally")
_CONSUMERS = ("binary_expression", "unary_expression", "subscript_expression", "template_substitution")
_FATES = {
    "await_expression": Fate.AWAITED,
    "expression_statement": Fate.DISCARDED,
    "variable_declarator": Fate.KEPT,
    **dict.fromkeys([*_CONSUMERS, "if_statement", "while_statement", "for_in_statement"], Fate.CONSUMED),
    **dict.fromkeys(["spread_element", "jsx_expression", "switch_statement"], Fate.CONSUMED),
}


class JavaScriptChecks(Checks):
    """An async function runs whether or not its promise is awaited."""

    basic_types: ClassVar = {name: name for name in ("Number", "String", "Boolean", "Array", "Promise")}

    def is_compiled(self, path: str) -> bool:
        return posixpath.splitext(path)[1] in TYPESCRIPT

    def requires_arguments(self, path: str, text: str) -> bool:
        return self.is_compiled(path) or (
            path.endswith(_COMPONENT_FILES) and bool(_TYPED_SCRIPT.search(text))
        )

    def is_fallback(self, name: str) -> bool:
        return name.startswith("vue.ComponentPublicInstance.")

    def access(self, symbol: Symbol, owner: Symbol) -> Access:
        found = _MODIFIER.match(symbol.signature)
        return Access.ANYONE if not found else Access.OWNER if found[1] == "private" else Access.SUBTYPES

    def is_required(self, member: Symbol) -> bool:
        if member.file.endswith(_COMPONENT_FILES) or _RUNTIME_PROP.match(member.signature):
            return bool(re.search(r"\brequired: true", member.signature))
        is_named = re.fullmatch(r"[\w$-]+", member.name) and member.name != "children"
        return bool(is_named) and not re.search(rf"{re.escape(member.name)}['\"]?\?", member.signature)

    def usages(self, path: str, source: bytes, places: Sequence[tuple[int, int]]) -> Iterator[Usage | None]:
        root = parse_file(source, posixpath.splitext(path)[1].lower())
        for found in calls_at(root, source, places, "call_expression", ["parenthesized_expression"]):
            yield found and Usage(_fate(*found))


def _fate(call: Node, parent: Node) -> Fate:
    if parent.type == "member_expression":
        return Fate.AWAITED if parent.children[-1].text in _PROMISE_METHODS else Fate.CONSUMED
    if parent.type == "ternary_expression" and parent.children[0] == call:
        return Fate.CONSUMED
    operator = parent.child_by_field_name("operator")
    # `void f()` discards the promise on purpose, and `ready && f()` hands it on.
    if operator and (
        operator.type == "void" or (operator.type in ("&&", "||", "??") and parent.children[-1] == call)
    ):
        return Fate.HANDED_ON
    return _FATES.get(parent.type, Fate.HANDED_ON)
