"""Calls and conversions, which look alike: the resolver tells them apart by what the callee is.

The grammar cannot tell `f[T](x)` from `table[key](x)` either. Where the file does not settle it, the
callee is the operand's element if it has one, and otherwise the operand.
"""

from tree_sitter import Node

from codegraph.plugin import EdgeKind, Ref
from codegraph.plugin.terms import Call, Instance
from codegraph_go.expressions import BASIC_TYPES, SELECTORS, element, selection
from codegraph_go.lowering import Handler, Lowering
from codegraph_go.syntax import last_name, parts, unwrapped

_NAMES = ("identifier", "type_identifier")


def _call(b: Lowering, node: Node) -> Ref:
    function = node.child_by_field_name("function") or node
    indexes = parts(node.child_by_field_name("type_arguments"))
    return _apply(b, function, indexes, parts(node.child_by_field_name("arguments")))


def _conversion(b: Lowering, node: Node) -> Ref:
    type, operand = node.child_by_field_name("type"), node.child_by_field_name("operand")
    if type and operand and last_name(type):
        return _apply(b, type, [], [operand])
    b.lower(operand)
    return b.lower(type)


def _apply(b: Lowering, function: Node, indexes: list[Node], arguments: list[Node]) -> Ref:
    function, indexes = _split(function, indexes)
    callee, at = named(b, function)
    type_arguments: tuple[Ref, ...] = ()
    if indexes:
        values = tuple([b.lower(index) for index in indexes])
        generic = at is not None and _is_generic(b, function, indexes)
        if generic is not False:
            type_arguments = tuple(b.add(Instance(value)) for value in values)
        if not generic:
            if at and b.assigned(b.text(function)) is None:
                b.site(EdgeKind.REFERENCES, callee, at)
            callee = b.first(element(b, callee), callee) if type_arguments else element(b, callee)
    values = tuple([b.lower(argument) for argument in arguments])
    spread = bool(arguments) and arguments[-1].type == "variadic_argument"
    keywords = ("",) * (len(values) - 1) + ("*",) if spread else ()
    call = b.add(Call(callee, values, keywords, type_arguments))
    name = b.text(at) if at else ""
    if function.type == "identifier" and name == "append" and not spread:
        for value in values[1:]:
            b.store(element(b, values[0]), value)
    if function.type == "func_literal" or (
        name in BASIC_TYPES and function.type in _NAMES and _is_free(b, name)
    ):
        return call
    return b.site(EdgeKind.CALLS, call, at or function, name)


def _is_free(b: Lowering, name: str) -> bool:
    return b.scope_of(name) is None


def named(b: Lowering, node: Node) -> tuple[Ref, Node | None]:
    """The term for a callee or a type's name, and its last identifier, which is left without a site."""
    if node.type in SELECTORS:
        return selection(b, node)
    if node.type not in _NAMES:
        return b.lower(node), None
    name = b.text(node)
    assigned = b.assigned(name)
    return b.name(name) if assigned is None else b.any_assigned(assigned), node


def _split(function: Node, indexes: list[Node]) -> tuple[Node, list[Node]]:
    """A callee without its brackets, and what they hold."""
    function = unwrapped(function)
    if function.type in ("index_expression", "generic_type", "type_instantiation_expression") and not indexes:
        operand, *indexes = parts(function)
        if function.type == "generic_type":
            indexes = parts(indexes[-1])
        return operand, indexes
    return function, indexes


def _is_generic(b: Lowering, function: Node, indexes: list[Node]) -> bool | None:
    """Whether the brackets after a named callee hold types; None if only other files can tell."""
    if b.assigned(b.text(function)) is not None:
        return False
    if len(indexes) > 1:
        return True
    index = parts(indexes[0])[0] if indexes[0].type == "type_elem" else indexes[0]
    text = b.text(index)
    if b.assigned(text.lstrip("*").partition(".")[0]) is not None:
        return False
    if index.type in _NAMES:
        return text in BASIC_TYPES or b.scope_of(text) not in (None, b.module_scope) or None
    if index.type in (*SELECTORS, "unary_expression", "index_expression", "generic_type"):
        return None
    return index.type.endswith("_type")


HANDLERS: dict[str, Handler] = {"call_expression": _call, "type_conversion_expression": _conversion}
