"""Lowers one PHP file to facts. Importing a module of this package registers its handlers."""

import re

from tree_sitter import Node

from codegraph.plugin import FileFacts, ScopeKind, child, syntax_problems
from codegraph_php.frontend import classes, functions, imports, statements
from codegraph_php.frontend.lowering import Body, Lowering
from codegraph_php.names import dotted

__all__ = ["classes", "extract", "functions", "statements"]

_TEST_FOLDER = re.compile(r"(?:^|/)(?:[Tt]ests|test)/")
# `Test` is also a word of some domains, so a file's name alone says nothing.
_TEST_CLASS = re.compile(rb"^(?:\w+ )?class \w+\s+extends\s+[\w\\]*TestCase\b", re.MULTILINE)


def extract(path: str, source: bytes, root: Node) -> FileFacts:
    """The facts of one file or stub."""
    namespace = next(
        (child(each, "name") for each in root.children if each.type == "namespace_definition"), None
    )
    module = dotted(source[namespace.start_byte : namespace.end_byte].decode()) if namespace else ""
    if path.startswith("<"):
        module = module.partition(".")[0]
    elif not module:
        module = path.rpartition(".")[0].replace("/", ".")
    b = Lowering(
        path, source, module=module, is_test=bool(_TEST_FOLDER.search(path) or _TEST_CLASS.search(source))
    )
    with b.enter(ScopeKind.BLOCK) as top:
        b.body = Body([top])
        b.lower(root)
    imports.cite(b)
    b.problems += syntax_problems(root)
    return b.finish()
