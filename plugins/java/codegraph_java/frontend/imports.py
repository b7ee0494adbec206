"""Imports, module declarations, and the qualified names in them."""

from collections.abc import Sequence

from tree_sitter import Node

from codegraph.plugin import EdgeKind, Ref, part, parts
from codegraph.plugin.terms import Member, Module
from codegraph_java.frontend.lowering import Lowering, handles
from codegraph_java.names import method_name, type_name

# What `import module java.base` offers, as far as the stubs describe it.
_BASE_PACKAGES = (
    *("java.util", "java.util.function", "java.util.stream", "java.util.concurrent"),
    *("java.util.concurrent.atomic", "java.util.regex", "java.io", "java.nio.file"),
)


def segments(*names: Node) -> list[Node]:
    """The identifiers of dotted names."""
    found: list[Node] = []
    for name in names:
        found += segments(*parts(name)) if name.type == "scoped_identifier" else [name]
    return found


def package_length(names: Sequence[str]) -> int:
    """How many leading segments surely name a package: the first, and all up to a capital."""
    return next((index for index in range(1, len(names)) if names[index][:1].isupper()), len(names))


def qualified(b: Lowering, names: Sequence[str], length: int) -> Ref:
    """What a full name means, when its first `length` segments name a package."""
    term = b.add(Module(".".join(names[:length])))
    for name in names[length:]:
        term = b.add(Member(term, type_name(name)))
    return term


def qualified_type(b: Lowering, names: Sequence[str]) -> Ref:
    """The type that a full name means."""
    return qualified(b, names, min(package_length(names), len(names) - 1))


@handles("import_declaration")
def _import(b: Lowering, node: Node) -> None:
    path = part(node, "scoped_identifier") or part(node, "identifier")
    if path is None:
        return
    nodes = segments(path)
    names = [b.text(segment) for segment in nodes]
    words = b.source[node.start_byte : path.start_byte].split()
    if b"module" in words:
        _import_module(b, ".".join(names), path)
    elif part(node, "asterisk"):
        container = qualified(b, names, package_length(names))
        b.module_scope.fallbacks.append(b.site(EdgeKind.IMPORTS, container, path))
    elif b"static" in words:
        _import_static(b, qualified_type(b, names[:-1]), nodes[-1])
    else:
        term = b.site(EdgeKind.IMPORTS, qualified_type(b, names), nodes[-1])
        b.module_scope.bind(names[-1], term)
        b.module_scope.bind(type_name(names[-1]), term)


def _import_static(b: Lowering, owner: Ref, at: Node) -> None:
    """The name may be a field, a type or methods, and stands for each in its own namespace."""
    name = b.text(at)
    terms = {key: b.add(Member(owner, key)) for key in (name, method_name(name), type_name(name))}
    for key, term in terms.items():
        b.module_scope.bind(key, term)
    b.site(EdgeKind.IMPORTS, b.union(terms[name], terms[method_name(name)]), at)


def _import_module(b: Lowering, name: str, at: Node) -> None:
    b.site(EdgeKind.IMPORTS, b.add(Module(name)), at)
    packages = _BASE_PACKAGES if name == "java.base" else (name,)
    b.module_scope.fallbacks += [b.add(Module(package)) for package in packages]


@handles("package_declaration")
def _package(b: Lowering, node: Node) -> None:
    for child in node.named_children:
        if child.type.endswith("annotation"):
            b.lower(child)


@handles("module_declaration")
def _module(b: Lowering, node: Node) -> None:
    """Services are the only code that a module declaration uses."""
    for directive in parts(node.child_by_field_name("body")):
        if directive.type in ("provides_module_directive", "uses_module_directive"):
            for path in parts(directive):
                nodes = segments(path)
                names = [b.text(segment) for segment in nodes]
                term = qualified_type(b, names) if len(names) > 1 else b.name(type_name(names[0]))
                b.site(EdgeKind.REFERENCES, term, nodes[-1])
