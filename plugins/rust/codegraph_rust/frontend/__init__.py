"""Lowers one Rust file.

A file cannot tell which module it is, so the file that says `mod x;` publishes x's `super` and `crate`.
"""

import posixpath
import re

from codegraph.plugin import FileFacts, child, doc_text, grammar, parse, syntax_problems
from codegraph.plugin.terms import Module

# Importing these modules registers their handlers.
from codegraph_rust.frontend import calls, expressions, imports, items, macros, types  # noqa: F401
from codegraph_rust.frontend.lowering import Lowering, Place
from codegraph_rust.names import ROOTS, SHARED, type_name

_TEST_FILE = re.compile(r"(^|/)(tests|benches)(/|\.rs$)")
_NOT_IN_NAME = re.compile(r"\bsrc/|\b(lib|mod)\.rs$|\.rs$|^<rust>/(prelude)?")


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of a source file or stub."""
    root = parse(grammar("tree_sitter_rust"), source)
    module = _NOT_IN_NAME.sub("", path).strip("/").replace("/", ".")
    b = Lowering(path, source, module=module, is_test=bool(_TEST_FILE.search(path)))
    b.problems += syntax_problems(root)
    b.module.doc = doc_text(b.text(node) for node in root.children if child(node, "inner"))
    own, shared = b.add(Module(path)), b.add(Module(SHARED))
    ranks = ("",) if posixpath.basename(path) in ROOTS else ("", "perhaps ")
    b.crate = b.first(*[b.member(shared, f"{rank}crate of {path}") for rank in ranks], own)
    b.place = Place(own, b.first(*[b.member(shared, f"{rank}super of {path}") for rank in ranks]))
    b.module_scope.bind(type_name("super"), b.place.parent)
    b.module_scope.fallbacks.append(shared)
    b.lower_items(root)
    b.rank_variants()
    return b.finish()
