"""Assignment statements, and those of them that declare a function or a type."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, EdgeKind, Ref, ScopeKind, parts, spaced
from codegraph.plugin.terms import ClassOf, Collection, Literal, Member
from codegraph_python.frontend.aliases import declare_alias, declare_type
from codegraph_python.frontend.annotations import annotation, unwrapped
from codegraph_python.frontend.decorators import DELETER
from codegraph_python.frontend.expressions import subscript
from codegraph_python.frontend.fixtures import load_plugins
from codegraph_python.frontend.imports import extend_public, set_public
from codegraph_python.frontend.lambdas import lambda_, named_lambda
from codegraph_python.frontend.lowering import (
    ATTRIBUTE,
    IDENTIFIER,
    LAMBDA,
    Lowering,
    field,
    handles,
    kind,
)
from codegraph_python.frontend.operators import call_operator, grow
from codegraph_python.frontend.targets import assign, assign_name, initialised, place_of
from codegraph_python.frontend.type_comments import trailing_type

_WRITES = EdgeKind.WRITES.value
_DISPLAYS = frozenset(map(kind, ("list", "set", "dictionary")))
_SETTINGS = {"__all__": set_public, "pytest_plugins": load_plugins}


@handles("assignment")
def _assignment(b: Lowering, node: Node) -> Ref:
    left, right = field(node, "left"), node.child_by_field_name("right")
    note = node.child_by_field_name("type") or trailing_type(b, node)
    if left.kind_id == IDENTIFIER:
        if right and b.scope is b.module_scope and (read := _SETTINGS.get(b.text(left))):
            read(b, right)
        if right and (declared := _declaration(b, node, left, note, right)):
            return declared
    if b.scope is b.module_scope:
        with b.inside(initialised(b, left, node)):
            type, value = _sides(b, note, right)
    else:
        type, value = _sides(b, note, right)
    if note and (owner := b.body.owner) and b.scope is owner.members and "ClassVar" not in b.text(note):
        owner.annotated[b.text(left)] = type
    assign(b, left, value, node, type)
    return value


def _declaration(b: Lowering, node: Node, left: Node, note: Node | None, right: Node) -> Ref:
    if right.kind_id == LAMBDA and not note and b.scope_of(b.text(left)) is not b.scope:
        return NOTHING if b.text(left) in b.body.outer else named_lambda(b, node, left, right)
    return NOTHING if b.scope.kind is ScopeKind.FUNCTION else declare_type(b, node, left, note, right)


def _sides(b: Lowering, note: Node | None, right: Node | None) -> tuple[Ref, Ref]:
    """The annotated type and the value."""
    type = annotation(b, note) if note else NOTHING
    if right is None or right.kind_id == LAMBDA:
        return type, lambda_(b, right, type) if right else NOTHING
    value = b.lower(right)
    # Only a container that has a name can be filled later.
    if right.kind_id in _DISPLAYS and isinstance(term := b.terms[value], Collection):
        value = b.add(Collection(term.type, term.items, b.slot(), term.keys))
    return type, value


@handles("augmented_assignment")
def _augmented(b: Lowering, node: Node) -> None:
    left, right = field(node, "left"), field(node, "right")
    if left.kind_id == ATTRIBUTE:
        at = field(left, "attribute")
        base = b.lower(field(left, "object"))
        current = b.site(_WRITES, b.add(Member(base, b.text(at))), at)
    elif left.kind_id == IDENTIFIER:
        name = b.text(left)
        current = b.name(name)
        if b.body.outer.get(name, b.scope).kind is not ScopeKind.FUNCTION:
            b.site(_WRITES, current, left)
        if name == "__all__":
            extend_public(b, right)
    else:
        current = (
            subscript(b, left, "__getitem__", "__setitem__") if left.type == "subscript" else b.lower(left)
        )
    added = b.lower(right)
    call_operator(b, field(node, "operator"), current, added)
    term = b.terms[added]
    if isinstance(term, Collection):
        b.store(b.part(current, "index"), b.union(*term.items))
    is_number = isinstance(term, Literal) and term.type != "str"
    if left.kind_id == IDENTIFIER and not is_number and field(node, "operator").type == "+=":
        grow(b, node, b.text(left), added)


@handles("named_expression")
def _walrus(b: Lowering, node: Node) -> Ref:
    value = b.lower(field(node, "value"))
    assign_name(b, field(node, "name"), value, node, scope=b.body.scope)
    return value


@handles("delete_statement")
def _delete(b: Lowering, node: Node) -> None:
    (targets,) = parts(node)
    for target in parts(targets) if targets.type == "expression_list" else [targets]:
        if target.kind_id == ATTRIBUTE:
            at = field(target, "attribute")
            holder = b.lower(field(target, "object"))
            b.site(_WRITES, b.add(Member(holder, b.text(at))), at)
            b.implicit_call(holder, at, spaced(b.text(at), DELETER), "__delattr__")
        else:
            place_of(b, target, "__delitem__")


@handles("global_statement", "nonlocal_statement")
def _outer_names(b: Lowering, node: Node) -> None:
    for name in map(b.text, parts(node)):
        found = b.scope_of(name) if node.type == "nonlocal_statement" else b.module_scope
        b.body.outer[name] = found or b.scope.parent or b.module_scope


@handles("type_alias_statement")
def _type_statement(b: Lowering, node: Node) -> None:
    left, right = unwrapped(field(node, "left")), field(node, "right")
    if left.type in ("identifier", "generic_type"):
        declare_alias(b, node, left, right)
        return
    # The grammar reads `type(x).a = 1` as an alias, with `(x).a` on its left.
    value = b.lower(right)
    if left.kind_id == ATTRIBUTE and (holder := field(left, "object")).type == "parenthesized_expression":
        at = field(left, "attribute")
        place = b.add(Member(b.add(ClassOf(b.lower(holder))), b.text(at)))
        b.store(b.site(_WRITES, place, at), value)
    else:
        b.lower(left)
