"""Imports and full names. By convention, the segments of a package are those before the first capital."""

from collections.abc import Sequence

from tree_sitter import Node

from codegraph.plugin import NOTHING, EdgeKind, Ref, extension_name, part, parts
from codegraph.plugin.terms import Member, Module
from codegraph_java.names import method_name, type_name
from codegraph_kotlin.frontend.lowering import Lowering, handles

_ROOTS = ("kotlin", "kotlinx", "java", "javax", "com", "org")


def container(b: Lowering, names: Sequence[str]) -> Ref:
    """The package, or the class or object inside one, that a full name means."""
    length = next((index for index, name in enumerate(names) if name[:1].isupper()), len(names))
    term = b.add(Module(".".join(names[:length])))
    for name in names[length:]:
        term = b.add(Member(term, name))
    return term


@handles("import")
def _import(b: Lowering, node: Node) -> None:
    path = part(node, "qualified_identifier")
    nodes = parts(path) if path else parts(node)[:1]
    names = [b.word(each) for each in nodes]
    if not nodes:
        return
    if part(node, "*"):
        b.wildcards.fallbacks.append(b.site(EdgeKind.IMPORTS, container(b, names), path or nodes[0]))
        return
    # The name may be a property, a type, functions or extensions, and stands for each in its own namespace.
    owner, alias = container(b, names[:-1]), b.word(node.children[-1]) if part(node, "as") else names[-1]
    meanings = [b.add(Member(owner, each)) for each in _spellings(names[-1])]
    for spelling, meaning in zip(_spellings(alias), meanings, strict=True):
        # Beside the class `java.nio.file.Path`, `kotlin.io.path.Path` is only a function.
        if not (names[0] == "kotlin" and spelling == type_name(alias) and spelling in b.file.bindings):
            b.file.bind(spelling, meaning)
    b.site(EdgeKind.IMPORTS, b.union(*meanings), nodes[-1], names[-1])


def _spellings(name: str) -> tuple[str, ...]:
    method = method_name(name)
    return type_name(name), name, method, extension_name(name), extension_name(method)


@handles("package_header", "shebang")
def _nothing(b: Lowering, node: Node) -> None:
    pass


def package_before(b: Lowering, node: Node) -> Ref:
    """The package in which `a.b.C` or `kotlin.io.println` names something; otherwise `NOTHING`."""
    *names, last = [b.word(each) for each in dotted(node)] or [""]
    if not names or not all(name[:1].islower() for name in names) or b.local(names[0]):
        return NOTHING
    is_class = last[:1].isupper() and not last.isupper()
    return (
        container(b, names)
        if is_class or (names[0] in _ROOTS and len(names) > 1 and _is_called(node))
        else NOTHING
    )


def _is_called(node: Node) -> bool:
    return node.next_sibling is not None and node.next_sibling.type in (
        "value_arguments",
        "annotated_lambda",
        "type_arguments",
    )


def dotted(node: Node) -> list[Node]:
    """The identifiers of `a.b.c`; none for any other expression."""
    names = []
    while node.type == "navigation_expression" and node.children[-2].type == ".":
        names.append(node.children[-1])
        node = node.children[0]
    return [node, *names[::-1]] if node.type == "identifier" else []
