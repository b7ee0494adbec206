"""Lowers one Java file to facts. A file with syntax errors gives what can still be read."""

import posixpath
import re

from tree_sitter import Node

from codegraph.plugin import FileFacts, part, parts
from codegraph.plugin.terms import Module

# Importing these modules registers their handlers.
from codegraph_java.frontend import (  # noqa: F401
    calls,
    classes,
    expressions,
    imports,
    members,
    modifiers,
    statements,
    types,
)
from codegraph_java.frontend.lowering import Lowering
from codegraph_java.frontend.repairs import parse_java
from codegraph_java.modules import TEST_TAG
from codegraph_java.names import type_name

_TEST_FOLDER = re.compile(r"(^|/)((java)?tests?|src/(it|test[A-Z\d-][^/]*|[^/]+(Test|-test)s?))/")


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of one file or stub."""
    root, problems = parse_java(source)
    declaration = part(root, "package_declaration")
    package = _package(declaration, source)
    is_test = _in_test_root(path, package)
    module = package or posixpath.splitext(posixpath.basename(path))[0]
    b = Lowering(path, source, module=module, is_test=is_test)
    b.problems += problems
    b.tags = (TEST_TAG,) if is_test else ()
    b.module.doc = modifiers.javadoc(b, declaration) if declaration else ""
    b.exports = b.members()
    if not b.is_stub:
        b.module_scope.fallbacks.append(b.add(Module(package)))
    members.lower_body(b, root.named_children)
    _export(b, package)
    return b.finish()


def _package(declaration: Node | None, source: bytes) -> str:
    names = [node for node in parts(declaration) if node.type in ("identifier", "scoped_identifier")]
    return ".".join(source[n.start_byte : n.end_byte].decode() for n in imports.segments(*names))


def _in_test_root(path: str, package: str) -> bool:
    """Only the folders above the package count: `src/main/java/org/acme/test` is production code."""
    root = f"{posixpath.dirname(path)}/".removesuffix(f"{package.replace('.', '/')}/" if package else "")
    return bool(_TEST_FOLDER.search(root.rpartition("src/main/")[2]))


def _export(b: Lowering, package: str) -> None:
    """Offer the top-level types, and nothing that the file imports."""
    names = [
        spelling
        for definition in b.definitions.values()
        if definition.parent == "" and type_name(definition.name) in b.module_scope.bindings
        for spelling in (definition.name, type_name(definition.name))
        if spelling in b.module_scope.bindings
    ]
    for name in names:
        b.exports.bindings[name] = b.module_scope.bindings[name]
    if b.is_stub:
        return
    b.join_package(package, names)
    # A qualified name is cut before its first capital, so from there on each prefix must be a package.
    segments = package.split(".")
    for length in range(imports.package_length(segments), len(segments)):
        b.open_package(".".join(segments[:length]))
