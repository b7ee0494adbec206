"""Attributes: derives, and those that are macros, which frameworks see as decorators."""

from collections.abc import Iterator

from tree_sitter import Node

from codegraph.plugin import NOTED, UNKNOWN, EdgeKind, Ref, child, part, parts
from codegraph.plugin import terms as t
from codegraph_rust.frontend.expressions import STRINGS
from codegraph_rust.frontend.lowering import Lowering
from codegraph_rust.frontend.macros import argument

_WITHOUT_CODE = frozenset(
    [
        "cfg",
        "doc",
        "derive",
        "allow",
        "expect",
        "warn",
        "deny",
        "inline",
        "repr",
        "must_use",
        "deprecated",
        "test",
    ]
)
_CODE_IN_STRINGS = frozenset(
    ["default", "deserialize_with", "serialize_with", "skip_serializing_if", "guard", "wrap"]
)
"""The keywords, of serde and actix-web, whose string is an expression."""


def lower_attributes(b: Lowering) -> tuple[Ref, ...]:
    """Those of the current item, each as a call of its name with its arguments."""
    calls = []
    for path, tokens in _attributes(b):
        if b.text(path) not in _WITHOUT_CODE:
            with b.leniently():
                (macro, at), given = b.named(path, "macro"), list(_arguments(b, tokens))
            call = t.Call(macro, tuple([value for _, value in given]), tuple([key for key, _ in given]))
            calls.append(b.site(NOTED, b.add(call), at))
    return tuple(calls)


def derived(b: Lowering) -> tuple[Ref, ...]:
    """The traits that the current item derives, as its bases. A `cfg_attr` is taken to hold."""
    bases = []
    for path, tokens in _attributes(b):
        inner = parts(tokens)[-2:] if b.text(path) == "cfg_attr" else [path, tokens]
        if len(inner) == 2 and inner[0] and inner[1] and b.text(inner[0]) == "derive":
            with b.leniently():
                for trait in parts(b.reparsed(inner[1], inner[1])):
                    bases.append(b.add(t.Base(b.named_type(trait, EdgeKind.IMPLEMENTS))))
    return tuple(bases)


def _attributes(b: Lowering) -> list[tuple[Node, Node | None]]:
    """The path and the arguments of each."""
    found = [attribute for item in b.leading if (attribute := part(item, "attribute"))]
    return [(each.children[0], child(each, "arguments")) for each in found if each.children]


def _arguments(b: Lowering, tokens: Node | None) -> Iterator[tuple[str, Ref]]:
    """The keyword and value of each. The values of a repeated keyword are a tuple."""
    keyed: dict[str, list[Ref]] = {}
    for node in parts(tokens and b.reparsed(tokens, tokens)):
        key, value = child(node, "left"), child(node, "right") or node
        if key is None:
            yield "", b.lower(value) if value.type in STRINGS else UNKNOWN
            continue
        inner = part(value, "string_content") if b.text(key) in _CODE_IN_STRINGS else None
        code = inner and b.reparsed(inner, inner)
        keyed.setdefault(b.text(key), []).append(argument(b, code or value))
    yield from (
        (key, each[0] if len(each) == 1 else b.add(t.Tuple(tuple(each)))) for key, each in keyed.items()
    )
