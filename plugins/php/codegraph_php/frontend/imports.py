"""Namespaces, `use` clauses and included files."""

from __future__ import annotations

import posixpath
from typing import TYPE_CHECKING

from codegraph.plugin import NOTED, UNKNOWN, EdgeKind, Ref, child, part, parts, terms
from codegraph_php.frontend.lowering import Import, Lowering
from codegraph_php.frontend.strings import constant_text
from codegraph_php.names import Space, dotted, package_of

if TYPE_CHECKING:
    from tree_sitter import Node

_SPACES = {"function": Space.FUNCTION, "const": Space.CONSTANT}


@Lowering.handles("namespace_definition")
def namespace(b: Lowering, node: Node) -> None:
    name = child(node, "name")
    b.namespace, b.aliases = dotted(b.text(name)) if name else "", {}
    if not b.is_stub:
        b.open_package(package_of(Space.NAMESPACE, b.namespace))
    b.field(node, "body")


@Lowering.handles("namespace_use_declaration")
def use(b: Lowering, node: Node) -> None:
    prefix = part(node, "namespace_name")
    clauses = [each for each in parts(child(node, "body") or node) if each.type == "namespace_use_clause"]
    for clause in filter(parts, clauses):
        at, alias = parts(clause)[0], child(clause, "alias")
        # Outside a group, the grammar puts `function` in the first clause, though it is for them all.
        keyword = child(node, "type") or child(clause if prefix else clauses[0], "type")
        space = _SPACES.get(b.text(keyword).lower(), Space.CLASS) if keyword else Space.CLASS
        name = dotted(f"{b.text(prefix)}\\{b.text(at)}" if prefix else b.text(at))
        b.imports.append(Import(space, name, at))
        b.aliases[space, (b.text(alias) if alias else name.rpartition(".")[2]).lower()] = b.imports[-1]


def cite(b: Lowering) -> None:
    """Give each import its site, now that the uses have shown which stand for a namespace."""
    for each in b.imports:
        if each.is_prefix and not each.is_whole:
            b.cite(EdgeKind.IMPORTS, b.add(terms.Module(Space.NAMESPACE + each.name)), each.at)
        else:
            b.cite(EdgeKind.IMPORTS, b.by_full_name(each.space, each.name), each.at)


@Lowering.handles(
    "include_expression", "include_once_expression", "require_expression", "require_once_expression"
)
def include(b: Lowering, node: Node) -> Ref:
    keyword, operand = node.children[0], b.lower_parts(node)
    # Frameworks see it as a call of the function `require`.
    b.site(NOTED, b.add(terms.Call(b.by_full_name(Space.FUNCTION, "require"), operand)), keyword)
    if operand and (path := _relative_path(b, parts(node)[0])) and not path.startswith("/"):
        b.site(EdgeKind.IMPORTS, b.add(terms.Module(Space.FILE + path)), keyword, posixpath.basename(path))
    return UNKNOWN


def _relative_path(b: Lowering, node: Node | None) -> str | None:
    """A constant path, from the folder of this file."""
    if node is None:
        return None
    if node.type == "name":
        return {"__DIR__": ".", "__FILE__": "./file"}.get(b.text(node))
    if node.type in ("parenthesized_expression", "argument"):
        return _relative_path(b, next(iter(parts(node)), None))
    if node.type == "binary_expression":
        left, right = (_relative_path(b, child(node, side)) for side in ("left", "right"))
        return left and right and left + right
    if node.type == "function_call_expression" and b.text(node).lstrip("\\").startswith("dirname("):
        given = parts(child(node, "arguments"))
        levels = b.text(given[1]) if given[1:] else "1"
        inner = _relative_path(b, given[0]) if given and len(levels) == 1 and levels.isdecimal() else None
        return inner and inner + "/.." * int(levels)
    return constant_text(b, node)
