"""What CommonJS means by `require`, `exports` and `module.exports`."""

from tree_sitter import Node

from codegraph.plugin import Ref
from codegraph.plugin.terms import Module
from codegraph_javascript.frontend.lowering import Lowering
from codegraph_javascript.frontend.nodes import field, first_part
from codegraph_javascript.names import COMMONJS, FILE, REQUIRED, is_relative


def required_module(b: Lowering, specifier: str) -> Ref:
    """The module that `require(specifier)` loads."""
    is_path = is_relative(specifier) or specifier.startswith(FILE)
    return b.add(Module(specifier if is_path else REQUIRED + specifier))


def required(b: Lowering, specifier: str) -> Ref:
    """The value of `require(specifier)`: what replaces the module, or else the module."""
    module = required_module(b, specifier)
    return b.first(b.property_of(module, COMMONJS), module)


def required_specifier(b: Lowering, node: Node) -> Node | None:
    """The constant string that `node` passes to `require`, if it is such a call.

    A module may make its own `require` with `createRequire`, so only a local one is something else.
    """
    if node.type != "call_expression":
        return None
    function = field(node, "function")
    if function.type != "identifier" or b.text(function) != "require":
        return None
    argument = first_part(node.child_by_field_name("arguments"))
    is_global = b.scope_of("require") in (None, b.module_scope)
    return argument if is_global and b.string(argument) is not None else None


def is_exports(b: Lowering, node: Node) -> bool:
    """Whether `node` is this module's `exports` or `module.exports`."""
    if node.end_byte - node.start_byte > len("module.exports"):
        return False
    text = b.text(node)
    return text in ("exports", "module.exports") and b.is_free(text.partition(".")[0])
