"""Lowers one C# file to facts. A file with syntax errors gives what can still be read."""

import posixpath
import re

from tree_sitter import Node

from codegraph.plugin import FileFacts, child, damage, grammar, overwrite, parse, syntax_problems

# Importing these modules registers their handlers.
from codegraph_csharp.frontend import (  # noqa: F401
    calls,
    classes,
    creation,
    expressions,
    literals,
    members,
    namespaces,
    patterns,
    queries,
    statements,
    traits,
)
from codegraph_csharp.frontend.lowering import Lowering

_CONDITIONAL = re.compile(rb"(?m)^[ \t]*(#[ \t]*(?:if|elif|else|endif)\b.*)")


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of one file or stub."""
    root = parse_csharp(source)
    names = (child(node, "name") for node in root.named_children if node.type in namespaces.FORMS)
    name = next(filter(None, names), None)
    module = name and source[name.start_byte : name.end_byte].decode(errors="replace")
    module = module or posixpath.basename(path).removesuffix(".cs")
    b = Lowering(path, source, module=module, is_test=traits.is_test_file(path))
    b.problems += syntax_problems(root)
    namespaces.lower_file(b, root)
    return b.finish()


def parse_csharp(source: bytes) -> Node:
    """Every branch of each `#if`, where they read as code in a row. Otherwise the grammar takes the first."""
    language = grammar("tree_sitter_c_sharp")
    every = _CONDITIONAL.sub(overwrite(), source)
    root = parse(language, every)
    return min(root, parse(language, source), key=damage) if root.has_error and every != source else root
