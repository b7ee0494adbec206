"""Assignments. Putting an element in an array assigns a wider array to what holds it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, child, parts, terms
from codegraph_php.frontend.expressions import PROPERTIES, operator_of, property_
from codegraph_php.frontend.lowering import NAMES, Lowering
from codegraph_php.names import ARRAY, STRING, Space

if TYPE_CHECKING:
    from tree_sitter import Node


@Lowering.handles("assignment_expression", "reference_assignment_expression")
def assignment(b: Lowering, node: Node) -> Ref:
    value = b.field(node, "right") or UNKNOWN
    assign(b, child(node, "left"), value)
    return value


@Lowering.handles("augmented_assignment_expression", "update_expression")
def update(b: Lowering, node: Node) -> Ref:
    target, operator = child(node, "left", "argument"), operator_of(b, node)
    old, given = b.lower(target), b.field(node, "right")
    if operator == ".=":
        value = b.concat(STRING, [old, b.magic(given, node, "__toString")], node)
    else:
        value = b.union(old, given) if operator in ("??=", "+=") else b.number()
    assign(b, target, value, added=given if operator == "??=" else NOTHING)
    return value


def assign(b: Lowering, target: Node | None, value: Ref, added: Ref | None = None) -> None:
    """Give a value to a variable, a property, an element or a pattern. `added` is the part that is new."""
    added = value if added is None else added
    match target and target.type:
        case "variable_name" if target:
            hint = b.hints.pop(b.text(target), NOTHING) or b.hints.pop("", NOTHING)
            b.declare(b.text(target), b.behind(b.first(hint, value), value) if hint else value)
        case "by_ref" if target:
            assign(b, parts(target)[0], value)
        case "list_literal" if target:
            _destructure(b, target, value)
        case "subscript_expression" if target:
            whole, *keys = parts(target)
            b.lower(keys[0] if keys else None)
            old = b.magic(_peek(b, whole), target, "offsetSet")
            append(b, whole, old, added)
        case form if target and form in PROPERTIES:
            b.store(place := property_(b, target, EdgeKind.WRITES), added)
            owner, term = child(target, "object", "scope"), b.terms[place]
            if b.owner_class and owner and isinstance(term, terms.Member):
                if b.text(owner) in ("$this", "self", "static"):
                    b.owner_class.assigned[term.name].append(added)
                if b.narrowed(place) != place:
                    b.narrow_member(term.base, term.name, place)
        case _:
            b.lower(target)


def append(b: Lowering, target: Node, old: Ref, element: Ref) -> None:
    """Put an element in the array `old`, which `target` holds."""
    b.store(b.add(terms.Project(old, terms.Operation.INDEX)), element)
    grown = b.add(terms.Collection(ARRAY, (element,))) if element else NOTHING
    if target.type in ("variable_name", "subscript_expression", *PROPERTIES):
        assign(b, target, b.union(old, grown), grown)


def _peek(b: Lowering, node: Node) -> Ref:
    """The value of what holds an array. The sites of a place are left to the assignment to it."""
    if node.type == "subscript_expression":
        return b.add(terms.Project(_peek(b, parts(node)[0]), terms.Operation.INDEX))
    if node.type not in PROPERTIES:
        return b.lower(node)
    scope, name = child(node, "scope"), child(node, "name")
    if scope and name and scope.type in NAMES:
        return b.member(b.named(Space.CLASS, b.text(scope)), b.text(name).lstrip("$"))
    return b.access_path(node) or UNKNOWN


def _destructure(b: Lowering, pattern: Node, value: Ref) -> None:
    position, is_keyed = 0, any(each.type == "=>" for each in pattern.children)
    for each in pattern.children:
        position += each.type == ","
        if each.is_named and not each.is_extra:
            following = each.next_sibling
            if following and following.type == "=>":
                b.lower(each)
            else:
                key = "" if is_keyed else str(position)
                assign(b, each, b.add(terms.Project(value, terms.Operation.INDEX, key)))
