"""`# type:` comments, which annotate code that was written to run on Python 2 as well."""

import re

from tree_sitter import Node

from codegraph.plugin import parts
from codegraph_python.frontend.lowering import Lowering, field

_VARIABLE = re.compile(rb",?[ \t]*#[ \t]*type:[ \t]*(?!ignore\b)([^\s#][^#\n]*)")
_SIGNATURE = re.compile(rb"#[ \t]*type:[ \t]*(\([^#\n]*\))[ \t]*->[ \t]*([^#\n]+)")


def trailing_type(b: Lowering, node: Node) -> Node | None:
    """The type in the comment right after an assignment or a parameter."""
    found = b.has_type_comments and _VARIABLE.match(b.source, node.end_byte)
    return b.expression_at(*found.span(1), node) if found else None


def signature_types(b: Lowering, function: Node) -> tuple[list[Node], Node | None]:
    """The types of the parameters and the result in a comment such as `# type: (int) -> str`."""
    header = field(function, "parameters")
    found = _SIGNATURE.search(b.source, header.end_byte, field(function, "body").start_byte)
    if not found:
        return [], None
    listed, result = (b.expression_at(*found.span(n), header) for n in (1, 2))
    return [node for node in parts(listed) if node.type != "ellipsis"] if listed else [], result
