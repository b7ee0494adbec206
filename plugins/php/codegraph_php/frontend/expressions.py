"""Variables, members, arrays and operators."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codegraph.plugin import NOTHING, RAISES, UNKNOWN, EdgeKind, Flow, Reason, Ref, child, parts, terms
from codegraph_php.frontend.calls import method_pair
from codegraph_php.frontend.lowering import Lowering
from codegraph_php.frontend.strings import constant_text, magic_constant
from codegraph_php.names import ARRAY, CURRENT, NULL, STRING, Space, constant_name

if TYPE_CHECKING:
    from tree_sitter import Node

_SUPERGLOBALS = {f"$_{name}" for name in ("GET", "POST", "COOKIE", "REQUEST", "FILES", "SERVER", "ENV")}
PROPERTIES = (*Lowering.member_forms, "scoped_property_access_expression")
_LOGICAL = ("&&", "||", "and", "or", "instanceof")
_LONGEST_TUPLE = 8


@Lowering.handles("variable_name")
def variable(b: Lowering, node: Node) -> Ref:
    name = b.text(node)
    return b.by_full_name(Space.CONSTANT, name[1:]) if name in _SUPERGLOBALS else b.variable(name)


@Lowering.handles("name", "qualified_name", "relative_name")
def constant(b: Lowering, node: Node) -> Ref:
    return magic_constant(b, b.text(node)) or b.cite(
        EdgeKind.REFERENCES, b.named(Space.CONSTANT, b.text(node)), node
    )


@Lowering.handles("integer", "float", "boolean", "null")
def literal(b: Lowering, node: Node) -> Ref:
    return b.add(terms.Literal(NULL)) if b.text(node).lower() in ("null", "false") else b.number()


@Lowering.handles("parenthesized_expression", "error_suppression_expression", "by_ref", "sequence_expression")
def wrapped(b: Lowering, node: Node) -> Ref:
    return (UNKNOWN, *b.lower_parts(node))[-1]


@Lowering.handles("clone_expression")
def clone(b: Lowering, node: Node) -> Ref:
    return b.magic(wrapped(b, node), node, "__clone")


@Lowering.handles("variadic_unpacking")
def spread(b: Lowering, node: Node) -> Ref:
    return b.add(terms.Project(wrapped(b, node), CURRENT, terms.EVERY))


@Lowering.handles("cast_expression")
def cast(b: Lowering, node: Node) -> Ref:
    value, type = b.field(node, "value"), b.text(child(node, "type") or node).lower()
    if type == "string":
        return b.concat(STRING, [b.magic(value, node, "__toString")], node)
    return value if type in ("array", "object") else b.number()


@Lowering.handles(*PROPERTIES)
def property_(b: Lowering, node: Node, kind: str = EdgeKind.REFERENCES) -> Ref:
    at, scope = child(node, "name") or node, child(node, "scope")
    owner = b.class_at(scope) if scope else b.field(node, "object")
    if at.type != ("variable_name" if scope else "name"):
        b.field(node, "name")
        return UNKNOWN
    member = b.cite(kind, b.add(terms.Member(owner, b.text(at).lstrip("$"))), at)
    return member if kind == EdgeKind.WRITES else b.narrowed(member)


@Lowering.handles("class_constant_access_expression")
def class_constant(b: Lowering, node: Node) -> Ref:
    """`User::class` stands for the class itself. Whatever gets it may make an object and call its methods."""
    scope, at = parts(node)[0], parts(node)[-1]
    if (name := b.text(at)).lower() == "class":
        return b.class_at(scope, reason=Reason.HANDED_OVER)
    owner = b.class_at(scope)
    return (
        b.site(EdgeKind.REFERENCES, b.member(owner, constant_name(name)), at)
        if name.isidentifier()
        else UNKNOWN
    )


@Lowering.handles("subscript_expression")
def subscript(b: Lowering, node: Node) -> Ref:
    whole, *keys = parts(node)
    value = b.lower(whole)
    b.lower(keys[0] if keys else None)
    if keys and b.text(whole) in _SUPERGLOBALS and (name := constant_text(b, keys[0])):
        return b.site(EdgeKind.REFERENCES, b.member(value, name), keys[0], name)
    position = b.text(keys[0]) if keys and keys[0].type == "integer" else ""
    return b.add(terms.Project(b.magic(value, node, "offsetGet"), terms.Operation.INDEX, position))


@Lowering.handles("array_creation_expression")
def array(b: Lowering, node: Node) -> Ref:
    entries = [parts(each) for each in parts(node) if parts(each)]
    items = tuple([[b.lower(each) or UNKNOWN for each in entry][-1] for entry in entries])
    if any(len(entry) > 1 for entry in entries):
        keys = tuple([constant_text(b, entry[0]) or "" if entry[1:] else "" for entry in entries])
        # It may be a record, in which each key has a type of its own.
        items = tuple([b.add(terms.Possibly(each)) for each in items]) if len(items) > 1 else items
        return b.add(terms.Collection(ARRAY, items, keys=keys))
    if not 1 < len(items) <= _LONGEST_TUPLE or any(each[0].type == "variadic_unpacking" for each in entries):
        return b.add(terms.Collection(ARRAY, items, slot="" if items else b.slot()))
    method = method_pair(b, items[0], entries[1][0]) if len(items) == 2 else NOTHING
    return b.union(method, b.add(terms.Tuple(items)))


@Lowering.handles("binary_expression")
def binary(b: Lowering, node: Node) -> Ref:
    operator = operator_of(b, node)
    if operator in _LOGICAL:
        b.either_way(node)
        return b.number()
    if operator == ".":
        return b.concat(
            STRING, [b.magic(b.lower(each), each, "__toString") for each in _joined(b, node)], node
        )
    left = b.field(node, "left")
    if operator == "??":
        b.decision()
        with b.optionally():
            return b.union(left, b.field(node, "right"))
    right = b.field(node, "right")
    return b.union(left, right) if operator == "+" else b.number()


def operator_of(b: Lowering, node: Node) -> str:
    return b.text(child(node, "operator") or node.children[0]).lower()


def _joined(b: Lowering, node: Node) -> list[Node]:
    """The operands of a chain of `.`, which may be long."""
    operands: list[Node | None] = []
    left: Node | None = node
    while left and left.type == "binary_expression" and operator_of(b, left) == ".":
        operands.append(child(left, "right"))
        left = child(left, "left")
    return [each for each in (left, *operands[::-1]) if each]


@Lowering.handles_condition("binary_expression")
def binary_condition(b: Lowering, node: Node, expected: Ref) -> tuple[Ref, Flow]:
    operator, left, right = operator_of(b, node), child(node, "left"), child(node, "right")
    if operator not in _LOGICAL or not (left and right):
        return (UNKNOWN if operator in _LOGICAL else binary(b, node)), b.fork()
    if operator != "instanceof":
        return (b.conjunction if operator in ("&&", "and") else b.disjunction)(left, right)
    b.lower(left)
    while left.type in ("parenthesized_expression", "assignment_expression") and parts(left):
        left = parts(left)[0]
    if left.type == "variable_name" and b.variable(b.text(left)) == UNKNOWN:
        b.declare(b.text(left), UNKNOWN)
    return b.number(), b.type_test(left, b.add(terms.Instance(b.class_at(right))))


@Lowering.handles_condition("parenthesized_expression", "unary_op_expression")
def unary_condition(b: Lowering, node: Node, expected: Ref) -> tuple[Ref, Flow]:
    operand = next(iter(parts(node)), None)
    return (b.number(), b.negation(operand)) if node.children[0].type == "!" else b.condition(operand)


@Lowering.handles("conditional_expression")
def conditional(b: Lowering, node: Node) -> Ref:
    test, body, otherwise = (child(node, field) for field in ("condition", "body", "alternative"))
    if body:
        return b.branches([(test, body)], otherwise)
    value, fails = b.disjunction(test, otherwise)
    b.join(fails)
    return value


@Lowering.handles("throw_expression")
def throw(b: Lowering, node: Node) -> None:
    b.site(RAISES, wrapped(b, node), node.children[0])
    b.jump()


@Lowering.handles("yield_expression")
def yield_(b: Lowering, node: Node) -> Ref:
    for operand in parts(node):
        is_entry = operand.type == "array_element_initializer"
        b.body.yields.append(wrapped(b, operand) if is_entry else b.elements(b.lower(operand)))
    return UNKNOWN
