"""Parsing, with the valid Go that the grammar rejects, and reading nodes and doc comments."""

import re
from collections.abc import Iterator

import attrs
from tree_sitter import Node

from codegraph.plugin import doc_text, grammar, parse, parts, syntax_problems

_TAKES_A_TYPE = re.compile(rb"\b(new|make)\(")
_GENERIC_METHOD = re.compile(rb"^func\s*(\([^()]*\))\s*(\w+)(\[(?:[^\[\]]|\[[^\[\]]*\])+\])\(", re.MULTILINE)
_DIRECTIVE = re.compile(r"//(line |extern |export |[a-z0-9]+:[a-z0-9])")
_WRAPPERS = {"parenthesized_expression", "parenthesized_type", "pointer_type", "literal_element"}
_NAME_FIELDS = {"selector_expression": "field", "qualified_type": "name", "generic_type": "type"}
_GROUPS = {"const_declaration", "var_spec_list", "type_declaration", "import_spec_list", "source_file"}


@attrs.frozen
class Tree:
    """A parsed file. `method_type_parameters` holds what the tree lacks, by the offset of the name."""

    root: Node
    problems: list[str]
    method_type_parameters: dict[int, Node]


def parse_file(source: bytes) -> Tree:
    """Parse `source`, rewriting what the grammar rejects in place, so that offsets hold.

    That is a generic method, and `new` or `make` with an expression where the grammar wants a type.
    """
    root = _parse(source)
    type_parameters: dict[int, Node] = {}
    if _is_broken(root):
        repaired = bytearray(source)
        for builtin in _TAKES_A_TYPE.finditer(source):
            call = root.descendant_for_byte_range(*builtin.span())
            if call and call.has_error:
                repaired[builtin.start()] = ord("_")
        if methods := list(_GENERIC_METHOD.finditer(source)):
            for function in _parse(_blanked(repaired, methods, 1)).named_children:
                name, listed = map(function.child_by_field_name, ("name", "type_parameters"))
                if name and listed:
                    type_parameters[name.start_byte] = listed
            repaired = _blanked(repaired, methods, 3)
        if repaired != source:
            root = _parse(repaired)
    return Tree(root, syntax_problems(root) if _is_broken(root) else [], type_parameters)


def _parse(source: bytes | bytearray) -> Node:
    return parse(grammar("tree_sitter_go"), bytes(source))


def _blanked(source: bytearray, matches: list[re.Match[bytes]], group: int) -> bytearray:
    blanked = source.copy()
    for match in matches:
        blanked[match.start(group) : match.end(group)] = re.sub(rb"[^\n]", b" ", match[group])
    return blanked


def _is_broken(node: Node) -> bool:
    """Whether there is an error other than the semicolon that Go lets a group's last line omit."""
    if not node.has_error:
        return False
    if node.is_error:
        return True
    inner = [child for child in node.children if child.has_error]
    broken = [child for child in inner if _is_broken(child)]
    return bool(broken) if inner else node.type not in _GROUPS


def names_in(node: Node) -> list[Node]:
    """The names that a parameter, field, constant or variable declaration lists."""
    return [child for child in node.children_by_field_name("name") if child.is_named]


def unwrapped(node: Node) -> Node:
    """A type or expression without the parentheses and pointers around it."""
    while node.type in _WRAPPERS and (inner := parts(node)):
        node = inner[0]
    return node


def literal_in(node: Node) -> Node | None:
    """The composite literal that an expression is, or takes the address of."""
    inner = node.child_by_field_name("operand") if node.type == "unary_expression" else node
    return inner if inner and inner.type == "composite_literal" else None


def last_name(node: Node) -> Node | None:
    """The identifier in which a type or an operand ends, if it has a name."""
    node = unwrapped(node)
    if field := _NAME_FIELDS.get(node.type):
        inner = node.child_by_field_name(field)
        return inner and last_name(inner)
    return node if node.type.endswith("identifier") else None


def commented(node: Node) -> Iterator[tuple[Node, list[Node]]]:
    """Each named child with the comments right above it, or else the one at the end of its line."""
    children = node.named_children
    if not any(child.is_extra for child in children):
        yield from [(child, []) for child in children]
        return
    above: list[Node] = []
    last_row = -1
    for position, child in enumerate(children, 1):
        row = child.start_point[0]
        if above and above[-1].end_point[0] < row - 1:
            above = []
        if child.type != "comment":
            last_row = child.end_point[0]
            after = children[position : position + 1]
            yield child, above or [c for c in after if c.type == "comment" and c.start_point[0] == last_row]
            above = []
        elif row > last_row:
            above.append(child)


def documentation(comments: list[str]) -> str:
    """Comments as prose, without compiler directives."""
    return doc_text([comment for comment in comments if not _DIRECTIVE.match(comment)])
