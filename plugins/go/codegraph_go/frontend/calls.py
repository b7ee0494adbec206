"""Calls and conversions, which look alike: the resolver tells them apart by what the callee is.

The grammar cannot tell `f[T](x)` from `table[key](x)` either. Where the file does not settle it, the
callee is the operand's element if it has one, and otherwise the operand.
"""

from tree_sitter import Node

from codegraph.plugin import CONVERTS, NOTHING, EdgeKind, Ref, parts
from codegraph.plugin.terms import (
    Call,
    Collection,
    Instance,
    Narrow,
    Operation,
    Project,
    TypeParameter,
    Variable,
)
from codegraph_go.frontend import callbacks, mutations
from codegraph_go.frontend.expressions import BASIC_TYPES, SELECTORS, element, may_hold_functions, selection
from codegraph_go.frontend.lowering import Lowering, handles
from codegraph_go.frontend.syntax import last_name, unwrapped

_NAMES = ("identifier", "type_identifier")


@handles("call_expression")
def _call(b: Lowering, node: Node) -> Ref:
    function = node.child_by_field_name("function") or node
    indexes = parts(node.child_by_field_name("type_arguments"))
    return _apply(b, function, indexes, parts(node.child_by_field_name("arguments")))


@handles("type_conversion_expression")
def _conversion(b: Lowering, node: Node) -> Ref:
    type, operand = node.child_by_field_name("type"), node.child_by_field_name("operand")
    if type and operand and last_name(type):
        return _apply(b, type, [], [operand])
    value = b.lower(operand)
    return b.behind(b.lower(type), value)


def _apply(b: Lowering, function: Node, indexes: list[Node], arguments: list[Node]) -> Ref:
    function, indexes = _split(function, indexes)
    callee, at = named(b, function)
    type_arguments: tuple[Ref, ...] = ()
    if isinstance(b.terms[callee], TypeParameter):
        _arguments(b, arguments)
        return callee
    if indexes:
        callee, type_arguments = _bracketed(b, callee, function, at, indexes)
    name = b.text(at) if at else ""
    builtin = name if function.type in _NAMES and b.scope_of(name) is None else ""
    values, keywords = _arguments(b, arguments)
    if builtin == "make" and values and may_hold_functions(b, arguments[0]):
        values[0] = b.holding(values[0])
    elif builtin == "append":
        for value in values[1:]:
            b.store(place := element(b, values[0]), value)
            b.site(CONVERTS, b.add(Narrow(value, place)), function, "")
    call = b.add(Call(callee, tuple(values), keywords, type_arguments))
    if builtin in BASIC_TYPES:
        b.site(EdgeKind.REFERENCES, callee, function)
    elif function.type != "func_literal":
        b.site(EdgeKind.CALLS, call, at or function, name)
    if builtin == "append" and values:
        last = b.terms[values[-1]]
        if arguments[-1].type == "variadic_argument" and type(last) is Variable:
            return b.behind(call, b.union(values[0], last.value))
        return b.behind(call, b.union(values[0], b.add(Collection("Slice", tuple(values[1:])))))
    if builtin == "make" and arguments and arguments[0].type == "slice_type":
        return b.behind(call, b.add(Collection("Slice")))
    callbacks.note(b, function, arguments, values)
    mutations.after_call(b, call, function, arguments, values)
    return call


def _arguments(b: Lowering, nodes: list[Node]) -> tuple[list[Ref], tuple[str, ...]]:
    """The arguments and their keywords. In `f(g())`, any further results of `g` are spread."""
    values = [b.lower(node) for node in nodes]
    if len(nodes) == 1 and nodes[0].type == "call_expression":
        return [b.add(Project(values[0], Operation.ITEM, "0")), NOTHING], ("", "*")
    return values, ()


def _bracketed(
    b: Lowering, operand: Ref, function: Node, at: Node | None, indexes: list[Node]
) -> tuple[Ref, tuple[Ref, ...]]:
    """The callee and type arguments of `function[indexes](...)`."""
    type_arguments = tuple([b.add(Instance(b.lower(index))) for index in indexes])
    if at is None or b.local(b.text(function)):
        return element(b, operand), ()
    generic = _are_types(b, indexes)
    if generic:
        return operand, type_arguments
    b.site(EdgeKind.REFERENCES, operand, at)
    if generic is None:
        return b.first(element(b, operand), operand), type_arguments
    return element(b, operand), ()


def named(b: Lowering, node: Node) -> tuple[Ref, Node | None]:
    """The term for a callee or a type's name, and its last identifier, which is left without a site."""
    if node.type in SELECTORS:
        return selection(b, node)
    if node.type not in _NAMES:
        return b.lower(node), None
    return b.callee(b.text(node)), node


def _split(function: Node, indexes: list[Node]) -> tuple[Node, list[Node]]:
    """A callee without its brackets, and what they hold."""
    function = unwrapped(function)
    if function.type in ("index_expression", "generic_type", "type_instantiation_expression") and not indexes:
        operand, *indexes = parts(function)
        if function.type == "generic_type":
            indexes = parts(indexes[-1])
        return operand, indexes
    return function, indexes


def _are_types(b: Lowering, indexes: list[Node]) -> bool | None:
    """Whether the brackets after a callee hold types; None if only other files can tell."""
    if len(indexes) > 1:
        return True
    index = parts(indexes[0])[0] if indexes[0].type == "type_elem" else indexes[0]
    text = b.text(index)
    if b.local(text.lstrip("*").partition(".")[0]):
        return False
    if index.type in _NAMES:
        return text in BASIC_TYPES or b.scope_of(text) not in (None, b.module_scope) or None
    if index.type in (*SELECTORS, "unary_expression", "index_expression", "generic_type"):
        return None
    return index.type.endswith("_type")
