"""A syntax tree for reading calls as they are written."""

import re

from tree_sitter import Node, Parser, Range

from codegraph.plugin import grammar, parse


def with_macros_as_calls(source: bytes) -> Node:
    """A tree in which the `!` of each `name!(` is skipped, so that its tokens parse as arguments."""
    rust = grammar("tree_sitter_rust")
    root, ranges, start = parse(rust, source), [], ((0, 0), 0)
    for found in re.finditer(rb"(?<=\w)!(?=\()", source):
        if (mark := root.descendant_for_byte_range(*found.span())) and mark.type == "!":
            ranges.append(Range(start[0], mark.start_point, start[1], mark.start_byte))
            start = mark.end_point, mark.end_byte
    ranges.append(Range(start[0], root.end_point, start[1], len(source)))
    return Parser(rust, included_ranges=ranges).parse(source).root_node
