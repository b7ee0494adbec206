"""Assignments. Besides writing, they declare: exports, prototype methods, and properties of `this`."""

import re

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, parts
from codegraph.plugin.terms import Base, Extension, Literal, Member, Operation, Project, Variable
from codegraph_javascript.frontend.expressions import constant_key
from codegraph_javascript.frontend.lowering import Lowering, Naming, Shape, Side, handles
from codegraph_javascript.frontend.members import add_property, extension_key
from codegraph_javascript.frontend.modules import replace_exports
from codegraph_javascript.frontend.nodes import (
    DEFINITIONS,
    field,
    final_value,
    last_name,
    takes_context,
    unwrapped,
)
from codegraph_javascript.frontend.patterns import destructure
from codegraph_javascript.frontend.requiring import is_exports
from codegraph_javascript.names import DISPOSERS

_DOTTED = re.compile(r"[\w$]+(\.[\w$]+)*")
_ACCESSES = ("member_expression", "subscript_expression")


@handles("assignment_expression")
def _assignment(b: Lowering, node: Node) -> Ref:
    left, right = unwrapped(field(node, "left")), field(node, "right")
    span = b.spans.get(node.id, node)
    if node.children[0].type == "using":
        b.declare(b.text(left), value := b.lower(right))
        b.implicit_call(value, left, *DISPOSERS)
        return value
    if is_exports(b, left):
        return replace_exports(b, right, left, span) if left.type != "identifier" else b.lower(right)
    if left.type in _ACCESSES:
        return _assign_property(b, left, right, span)
    if left.type == "identifier":
        return _assign_variable(b, left, right, span)
    assign_to(b, left, value := b.lower(right))
    return value


@handles("augmented_assignment_expression", "update_expression")
def _update(b: Lowering, node: Node) -> Ref:
    left = unwrapped(node.child_by_field_name("left") or field(node, "argument"))
    value = b.lower(node.child_by_field_name("right"))
    operator = field(node, "operator").type
    is_logical = operator in ("||=", "??=", "&&=")
    if is_logical:
        b.decision()
    if left.type == "identifier" and operator == "+=" and b.terms[value] != Literal("Number"):
        value = b.concat("String", (b.name(b.text(left)), value), node)
        _write_variable(b, left, value)
        return value
    if left.type == "identifier":
        value = b.union(b.name(b.text(left)), value if is_logical else NOTHING)
        _write_variable(b, left, value if is_logical else NOTHING)
        return value
    place = _place(b, left)
    b.store(place, value if is_logical else NOTHING)
    return b.union(place, value)


def assign_to(b: Lowering, target: Node, value: Ref) -> None:
    """Put `value` in the variables and properties of a pattern."""

    def write(at: Node, part: Ref) -> None:
        if at.type in _ACCESSES:
            b.store(_place(b, at), part)
        else:
            _write_variable(b, at, part)

    destructure(b, target, value, write)


def _assign_variable(b: Lowering, left: Node, right: Node, span: Node) -> Ref:
    name = b.text(left)
    scope = b.scope_of(name) or b.module_scope
    value = b.lower(right, b.declared_types.get((scope, name), NOTHING))
    _write_variable(b, left, value)
    if side := b.side_of_value.get(value):
        b.side_of_name.setdefault((scope, name), side)
    return value


def _write_variable(b: Lowering, at: Node, value: Ref) -> None:
    name = b.text(at)
    scope = b.scope_of(name) or b.module_scope
    declared = b.declared_types.get((scope, name), NOTHING)
    if symbol := b.variables.get((scope, name)):
        place = b.site(EdgeKind.WRITES, b.name(name), at)
        if declared:
            b.store(place, value)
        if value:
            scope.bind(name, b.declaration(Variable(symbol.id, declared, value)))
    elif scope is b.module_scope:
        b.site(EdgeKind.WRITES, b.name(name), at)
    elif value:
        b.store(declared, value)
        b.declare(name, b.typed(declared, value), scope=scope)


def _place(b: Lowering, target: Node) -> Ref:
    """The property or element that is assigned to, with its `writes` site."""
    if target.type not in _ACCESSES:
        return b.lower(target)
    base, key = b.lower(field(target, "object")), _key(b, target)
    b.lower(target.child_by_field_name("index"))
    if not key:
        return b.project(base, Operation.INDEX) or UNKNOWN
    return b.site(EdgeKind.WRITES, b.property_of(base, key), last_name(target), key)


def _key(b: Lowering, access: Node) -> str:
    index = access.child_by_field_name("index")
    return constant_key(b, index) if index else b.text(field(access, "property"))


def _assign_property(b: Lowering, left: Node, right: Node, span: Node) -> Ref:
    holder, key, inner = field(left, "object"), _key(b, left), final_value(right)
    if key == "prototype" and (prototype := side_of(b, left)):
        return _replace_prototype(b, prototype, right)
    is_definition = inner.type in DEFINITIONS
    side = key and (side_of(b, holder) or (is_definition and _adopt(b, holder)))
    if not side or not _declares(b, side, key, holder):
        place = _place(b, left)
        if is_definition and isinstance(access := b.terms[place], Member | Project):
            b.receivers[inner.id] = access.base
        value = b.lower(right, place if takes_context(right) else NOTHING)
        b.store(place, value)
        return value
    is_write = not is_definition and side is not b.exports_side
    place = _place(b, left) if is_write else NOTHING
    is_alias = inner.type == "identifier" and b.side_of_name.get((b.module_scope, b.text(inner))) is not None
    is_field = (side.shape.public or key in side.shape.fields) and not (is_alias and b.current is b.module)
    if side is b.exports_side and inner.type in ("identifier", "member_expression"):
        is_field = False
    naming = Naming(key, last_name(left), span, side, private=key.startswith("#"))
    value = add_property(b, side, naming, right, is_field=is_field)
    b.store(place, value)
    return value


def _declares(b: Lowering, side: Side, key: str, holder: Node) -> bool:
    """Whether an assignment adds to a member. TypeScript allows new ones only on functions."""
    if key in side.shape.closed or key in ("constructor", "__proto__"):
        return False
    if b.is_typescript and side is not b.exports_side:
        return key in side.shape.fields or (bool(side.shape.function) and holder.type != "this")
    return True


def side_of(b: Lowering, node: Node) -> Side | None:
    """The side of a shape of this file that an expression names."""
    node = unwrapped(node)
    if is_exports(b, node):
        return b.exports_side
    if node.type == "this":
        return b.frame.side
    if node.type == "identifier":
        name = b.text(node)
        return b.side_of_name.get((b.scope_of(name) or b.module_scope, name))
    if node.type != "member_expression":
        return None
    outer, name = side_of(b, field(node, "object")), b.text(field(node, "property"))
    if outer is None:
        return None
    return Side(outer.shape) if name == "prototype" else outer.shape.inner.get(name)


def _adopt(b: Lowering, holder: Node) -> Side | None:
    """A shape for the methods that top-level code assigns to a value that it did not write out itself."""
    spelled = b.text(holder)
    root = spelled.partition(".")[0]
    if b.current is not b.module or not _DOTTED.fullmatch(spelled):
        return None
    if b.scope_of(root) not in (None, b.module_scope) or root == "this":
        return None
    key = b.module_scope, spelled
    if (symbol := b.variables.get(key)) and key not in b.declared_types:
        side = b.side_of_name[key] = Side(Shape(symbol, symbol.id, public=True))
        b.module_scope.bind(spelled, b.declaration(Variable(symbol.id, value=b.object_of(side.shape))))
        return side
    if b.is_typescript:
        return None
    # The holder lies in another file, or outside, where nothing that we see may call the method.
    name = spelled.removesuffix(".prototype")
    shape = Shape(b.module, name, public=True, escaping=name == spelled)
    owner = b.lower(holder)
    shape.bases.append(b.add(Base(owner)))
    b.publish(extension_key(name), b.declaration(Extension(owner, b.open(shape).ref)))
    return Side(shape)


def _replace_prototype(b: Lowering, side: Side, right: Node) -> Ref:
    """`A.prototype = {...}` gives methods. `Object.create(B.prototype)` and `new B()` give a base."""
    inner = final_value(right)
    if inner.type == "object":
        b.literal_sides[inner.id] = side
        return b.lower(right)
    value = b.lower(right)
    arguments = parts(inner.child_by_field_name("arguments"))
    source = inner.child_by_field_name("constructor") or (
        arguments and arguments[0].child_by_field_name("object")
    )
    inherit(b, side.shape, value, source or None)
    return value


def inherit(b: Lowering, shape: Shape, prototype: Ref, constructor: Node | None) -> None:
    """Give a shape the base `prototype`, which is an object of `constructor`."""
    b.open(shape)
    shape.bases.append(b.add(Base(prototype)))
    if constructor and constructor.type == "identifier" and shape.symbol:
        with b.inside(shape.parent):
            b.site(EdgeKind.EXTENDS, b.name(b.text(constructor)), constructor)
