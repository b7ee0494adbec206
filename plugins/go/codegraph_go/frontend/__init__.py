"""Lowers one Go file: its package clause, build constraints and imports, then each declaration."""

from tree_sitter import Node

from codegraph.plugin import EdgeKind, FileFacts, parts
from codegraph.plugin.terms import Module, OwnName
from codegraph_go.constraints import constraints_of

# Importing these modules registers their handlers.
from codegraph_go.frontend import calls, composites, expressions, functions, statements, types, variables  # noqa: F401
from codegraph_go.frontend.lowering import Lowering, handles
from codegraph_go.frontend.syntax import commented, documentation, parse_file
from codegraph_go.names import OWN_PACKAGE, likely_names


def extract(path: str, source: bytes) -> FileFacts:
    """The facts of a source file or stub."""
    tree = parse_file(source)
    nodes = tree.root.named_children
    clause = next((part for node in nodes if node.type == "package_clause" for part in parts(node)), None)
    name = source[clause.start_byte : clause.end_byte].decode(errors="replace") if clause else ""
    b = Lowering(path, source, tree, name)
    b.problems += tree.problems
    header_end = clause.start_byte if clause else 0
    b.tags = constraints_of(path, [b.text(node) for node in nodes if node.end_byte <= header_end])
    own_package = b.module.qualified_name if b.is_stub else b.package
    b.module_scope.fallbacks.append(b.add(Module(OWN_PACKAGE + own_package)))
    _declarations(b, tree.root)
    if not b.is_stub:
        bindings = b.module_scope.bindings
        b.join_package(b.package, [name for name in bindings if name not in b.imported])
    b.close()
    return b.finish()


@handles("ERROR")
def _declarations(b: Lowering, node: Node) -> None:
    for child, b.comments in commented(node):
        b.lower(child)


@handles("package_clause")
def _package_clause(b: Lowering, node: Node) -> None:
    b.module.signature = b.header(node)
    b.module.doc = documentation([b.text(comment) for comment in b.comments])


@handles("import_spec")
def _import(b: Lowering, node: Node) -> None:
    literal, alias = node.child_by_field_name("path"), node.child_by_field_name("name")
    if literal is None or not (path := b.text(literal)[1:-1]):
        return
    module = b.site(EdgeKind.IMPORTS, b.add(Module(path)), literal, path)
    if alias is None:
        guesses = likely_names(path)
        b.import_paths |= dict.fromkeys(guesses[:1], path)
        b.module_scope.fallbacks += [b.add(OwnName(module, guess)) for guess in guesses]
    elif alias.type == "dot":
        b.module_scope.fallbacks.append(module)
    elif (name := b.text(alias)) != "_":
        b.import_paths[name] = path
        b.imported.add(name)
        b.module_scope.bind(name, module)
