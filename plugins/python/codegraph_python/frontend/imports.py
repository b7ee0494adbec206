"""Imports and `__all__`."""

from tree_sitter import Node

from codegraph.plugin import EdgeKind, Ref
from codegraph.plugin.terms import Member, Module
from codegraph_python.frontend.fixtures import import_fixture
from codegraph_python.frontend.lowering import Lowering, field, handles
from codegraph_python.frontend.strings import constant, constants

_IMPORTS = EdgeKind.IMPORTS.value


@handles("import_statement")
def _import(b: Lowering, node: Node) -> None:
    for item in node.children_by_field_name("name"):
        at, specifier, alias = _imported(b, item)
        module = b.site(_IMPORTS, b.add(Module(specifier)), at, specifier)
        if alias:
            _bind(b, alias, module, specifier)
        else:
            top = specifier.partition(".")[0]
            _bind(b, top, b.add(Module(top)), top)


@handles("import_from_statement")
def _import_from(b: Lowering, node: Node) -> None:
    source = field(node, "module_name")
    specifier = _dotted(b, source)
    module = b.site(_IMPORTS, b.add(Module(specifier)), source, specifier)
    items = node.children_by_field_name("name")
    if not items and any(child.type == "wildcard_import" for child in node.named_children):
        b.module_scope.fallbacks.insert(0, module)
    from_itself = _is_own_package(b, specifier)
    for item in items:
        at, name, alias = _imported(b, item)
        qualified = specifier + name if specifier.endswith(".") else f"{specifier}.{name}"
        # A package's own member would be this very import, so the submodule is meant.
        if from_itself and not alias and name not in b.module_scope.bindings:
            term = b.add(Module(qualified))
        else:
            term = b.add(Member(module, name))
        _bind(b, alias or name, b.site(_IMPORTS, term, at, name), qualified)
        import_fixture(b, module, name, alias or name)


def _imported(b: Lowering, item: Node) -> tuple[Node, str, str]:
    """An imported name's node and text, and its alias if that differs."""
    if item.type != "aliased_import":
        return item, _dotted(b, item), ""
    at = field(item, "name")
    name, alias = _dotted(b, at), b.text(field(item, "alias"))
    return at, name, "" if alias == name else alias


def _dotted(b: Lowering, node: Node) -> str:
    return "".join(b.text(node).replace("\\", "").split())


def _is_own_package(b: Lowering, specifier: str) -> bool:
    if not b.module.name.startswith("__init__.") or b.scope is not b.module_scope:
        return False
    return specifier == "." or f"/{b.folder}".endswith("/" + specifier.replace(".", "/"))


def _bind(b: Lowering, name: str, term: Ref, qualified: str) -> None:
    b.imported.setdefault(name, qualified)
    b.declare(name, term, named=True, scope=b.body.outer.get(name))


def set_public(b: Lowering, value: Node) -> None:
    """Read `__all__ = value`."""
    b.module_scope.public = ()
    extend_public(b, value)


def extend_public(b: Lowering, value: Node) -> None:
    """Add a name or names to `__all__`. Once a part of it is computed, it says nothing."""
    scope = b.module_scope
    if value.type == "binary_operator":
        for operand in (field(value, "left"), field(value, "right")):
            extend_public(b, operand)
        return
    names = [name] if (name := constant(b, value)) else constants(b, value)
    scope.public = None if names is None or scope.public is None else (*scope.public, *names)
