"""Names, members and operators. Each is lowered to its static type, which overloads need."""

import re

from tree_sitter import Node

from codegraph.plugin import UNKNOWN, EdgeKind, Ref, child
from codegraph.plugin.terms import (
    Call,
    ClassOf,
    Concat,
    Literal,
    Member,
    Narrow,
    Operation,
    Possibly,
    Self,
    Super,
)
from codegraph_csharp.frontend.calls import call, receiver_of
from codegraph_csharp.frontend.lowering import Lowering, handles, last, operands
from codegraph_csharp.frontend.patterns import position_of
from codegraph_csharp.frontend.types import named, named_type, simple
from codegraph_csharp.names import AWAITED, INDEXER, TARGET, UNWRAPPED, method_name, unnamed

_COMPARISONS = {"==", "!=", "<", ">", "<=", ">=", "&&", "||"}
_ACCESSES = ("member_access_expression", "member_binding_expression")
_TUPLE_ITEM = re.compile(r"Item([1-9])")
_REFERENCES, _WRITES = EdgeKind.REFERENCES, EdgeKind.WRITES


@handles("identifier")
def _identifier(b: Lowering, node: Node, expected: Ref) -> Ref:
    name = b.spelling(node)
    if node.is_missing or (name == "_" and not b.is_local(name)):
        return UNKNOWN
    if expected and b.type.repeats[name] > 1 and not b.is_local(name):
        # The delegate type that is wanted picks one of the overloads.
        b.site(_REFERENCES, b.add(Narrow(b.name(name), expected)), node)
        return b.name(name)
    return b.use(name, node)


@handles("generic_name")
def _generic(b: Lowering, node: Node) -> Ref:
    """Before a dot it is a type, and elsewhere a method that is not called."""
    if (parent := node.parent) is not None and parent.type == "member_access_expression":
        return b.add(ClassOf(named_type(b, node)))
    at, _ = simple(b, node)
    return b.use(b.spelling(at), at)


@handles("predefined_type", "alias_qualified_name", "qualified_name")
def _type(b: Lowering, node: Node) -> Ref:
    term, _, at = named(b, node)
    return b.site(_REFERENCES, term, at)


@handles("this", "base")
def _this(b: Lowering, node: Node) -> Ref:
    return b.add((Self if node.type == "this" else Super)(b.type.ref)) if b.type.ref else UNKNOWN


@handles(*_ACCESSES)
def _member(b: Lowering, node: Node, kind: str = _REFERENCES) -> Ref:
    written, parent = child(node, "name"), node.parent
    if written is None or written.is_missing:
        return UNKNOWN
    if written.type == "generic_name" and parent is not None and parent.type == node.type:
        return b.add(ClassOf(named_type(b, node)))
    receiver, (at, _) = receiver_of(b, node), simple(b, written)
    name = b.spelling(at)
    if written is not at:
        return b.site(kind, b.extensible_member(receiver, method_name(name)), at, name)
    if item := _TUPLE_ITEM.fullmatch(name):
        return b.first(
            b.project(receiver, Operation.ITEM, str(int(item[1]) - 1)),
            b.site(kind, b.member(receiver, name), at),
        )
    return b.site(kind, b.extensible_member(receiver, name), at, name)


@handles("conditional_access_expression")
def _conditional_access(b: Lowering, node: Node) -> Ref:
    b.subject = b.project(b.field(node, "condition"), UNWRAPPED)
    return b.lower(last(node))


@handles("element_access_expression", "element_binding_expression")
def _element(b: Lowering, node: Node) -> Ref:
    listed = child(node, "subscript") or node
    receiver = b.subject if listed is node else b.field(node, "expression")
    value = call(b, b.add(Member(receiver, INDEXER)), listed)
    b.implicit_call(receiver, listed, INDEXER)
    is_slice = (index := last(last(listed))) is not None and index.type == "range_expression"
    return receiver if is_slice else value


def assign(b: Lowering, left: Node | None, value: Ref) -> None:
    """Give a value to a variable, a member, or a tuple of them."""
    if left is not None and left.type == "tuple_expression":
        for position, each in enumerate(operands(left)):
            assign(b, last(each), position_of(b, value, position, each))
    elif left is not None and left.type == "declaration_expression":
        b.lower(left, value)
    else:
        _store(b, left, _place(b, left), value)


def _place(b: Lowering, node: Node | None) -> Ref:
    """The target of an assignment."""
    if node is not None and node.type == "conditional_access_expression":
        b.subject = b.project(b.field(node, "condition"), UNWRAPPED)
        return _place(b, last(node))
    if node is not None and node.type in _ACCESSES:
        return _member(b, node, _WRITES)
    if node is None or node.type != "identifier" or (name := b.spelling(node)) == "_" or b.is_local(name):
        return b.lower(node)
    return b.site(_WRITES, b.name(name), node)


def _is_variable(b: Lowering, node: Node | None) -> bool:
    return node is not None and node.type == "identifier" and b.is_local(b.spelling(node))


def _store(b: Lowering, left: Node | None, place: Ref, value: Ref) -> None:
    if left is not None and _is_variable(b, left):
        b.update(b.spelling(left), value)
    else:
        b.store(place, value)


@handles("assignment_expression")
def _assignment(b: Lowering, node: Node) -> Ref:
    left, operator = child(node, "left"), child(node, "operator") or node
    if left is not None and left.type in ("tuple_expression", "declaration_expression"):
        assign(b, left, value := b.field(node, "right"))
        return value
    place = _place(b, left)
    value = b.field(node, "right", place)
    if operator.type not in ("=", "??="):
        b.implicit_call(place, operator, unnamed(operator.type[:-1]))
        # It may add a handler to an event, or text to a string. Neither has the type of its place.
        value = b.concat("String", (place, value), node) if _is_variable(b, left) else b.add(Possibly(value))
    _store(b, left, place, value)
    return b.behind(b.project(place, UNWRAPPED) if operator.type == "??=" else place, value)


@handles("binary_expression")
def _binary(b: Lowering, node: Node, expected: Ref) -> Ref:
    token, left = child(node, "operator") or node, b.field(node, "left")
    if token.type in ("&&", "||", "??"):
        b.decision()
    if token.type == "??":
        right = b.field(node, "right", expected or left)
        return b.behind(b.first(b.project(left, UNWRAPPED), right), b.union(left, right))
    right = b.field(node, "right")
    if token.type not in ("&&", "||"):
        b.implicit_call(left, token, unnamed(token.type))
    if token.type in _COMPARISONS:
        return b.instance("Boolean")
    declared = b.add(Call(b.add(Member(left, unnamed(token.type))), (left, right)))
    if token.type != "+":
        return b.first(
            declared, b.builtin_operator("Promote", left, left if token.type[0] in "<>" else right)
        )
    text = b.concat("String", (left, right), node)
    if any(
        isinstance(term := b.terms[each], Concat | Literal) and term.type == "String"
        for each in (left, right)
    ):
        for each in (left, right):
            b.implicit_call(each, token, method_name("ToString"))
        return text
    return b.behind(b.first(declared, b.builtin_operator("Add", left, right)), text)


@handles("prefix_unary_expression", "postfix_unary_expression", "unary_expression")
def _unary(b: Lowering, node: Node, expected: Ref) -> Ref:
    is_prefix = node.type != "postfix_unary_expression"
    token = node.children[0 if is_prefix else -1]
    value = _place(b, last(node)) if token.type in ("++", "--") else b.lower(last(node), expected)
    if token.type in ("&", "*"):
        return b.instance("__pointer", value) if token.type == "&" else b.project(value, TARGET)
    if is_prefix or token.type != "!":
        b.implicit_call(value, token, unnamed(token.type))
    named_result = {"!": "Boolean", "^": "Index"}.get(token.type) if is_prefix else None
    return b.instance(named_result) if named_result else value


@handles("conditional_expression")
def _conditional(b: Lowering, node: Node, expected: Ref) -> Ref:
    guarded = child(node, "condition"), child(node, "consequence")
    return b.branches([guarded], child(node, "alternative"), expected)


@handles("cast_expression", "as_expression")
def _cast(b: Lowering, node: Node) -> Ref:
    target = b.lower_type(child(node, "type", "right"))
    value = b.lower(child(node, "value", "left"), target)
    for each in (value, target) if node.type == "cast_expression" else ():
        b.implicit_call(each, node, unnamed("explicit"), unnamed("implicit"))
    return b.behind(target, value)


@handles("is_expression")
def _is(b: Lowering, node: Node) -> Ref:
    """The grammar takes the constant in `state is State.Open` for a type."""
    b.field(node, "left")
    if (right := child(node, "right")) is not None and right.type == "qualified_name":
        term, _, at = named(b, right)
        b.site(
            _REFERENCES,
            b.first(term, b.add(Member(getattr(b.terms[term], "base", UNKNOWN), b.spelling(at)))),
            at,
        )
    else:
        b.lower_type(right)
    return b.instance("Boolean")


@handles("sizeof_expression")
def _size(b: Lowering, node: Node) -> Ref:
    b.lower_type(child(node, "type"))
    return b.instance("Int32")


@handles("typeof_expression", "default_expression")
def _of_type(b: Lowering, node: Node) -> Ref:
    value = b.lower_type(child(node, "type")) or UNKNOWN
    return b.behind(b.instance("Type"), value) if node.type == "typeof_expression" else value


@handles("await_expression")
def _await(b: Lowering, node: Node) -> Ref:
    b.implicit_call(task := b.lower(last(node)), node, method_name("GetAwaiter"))
    return b.behind(b.project(task, AWAITED), task)


@handles("parenthesized_expression", "checked_expression", "ref_expression", "unsafe_expression")
def _wrapped(b: Lowering, node: Node, expected: Ref) -> Ref:
    return b.lower(last(node), expected)
