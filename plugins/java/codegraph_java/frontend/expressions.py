"""Names, fields, literals and operators. Each is lowered to its static type, which overloads need."""

import re
import textwrap

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, child, parts
from codegraph.plugin.terms import Collection, Concat, Literal, Member, Operation, Project, Self, Super
from codegraph_java.frontend.imports import qualified_type
from codegraph_java.frontend.lowering import Lowering, handles
from codegraph_java.names import ARRAY, NULL, primitive

_BOOLEAN = primitive("boolean")
_CONSTANTS = {
    "character_literal": Literal(primitive("char")),
    "true": Literal(_BOOLEAN, "true"),
    "false": Literal(_BOOLEAN, "false"),
    "null_literal": Literal(NULL),
}
_COMPARISONS = {"==", "!=", "<", ">", "<=", ">=", "&&", "||"}
_SHIFTS = {"<<", ">>", ">>>"}
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "s": " ", "\n": "", "\\": "\\", "'": "'", '"': '"'}


@handles("identifier")
def _identifier(b: Lowering, node: Node) -> Ref:
    return UNKNOWN if node.is_missing else b.use(b.text(node), node)


@handles("this", "super")
def _this(b: Lowering, node: Node) -> Ref:
    owner = b.owners[-1].ref
    return b.add(Self(owner) if node.type == "this" else Super(owner)) if owner else UNKNOWN


@handles("field_access")
def _field(b: Lowering, node: Node, kind: str = EdgeKind.REFERENCES) -> Ref:
    base, at = node.child_by_field_name("object"), node.child_by_field_name("field")
    if base is None or at is None or at.is_missing:
        return UNKNOWN
    name = b.text(at)
    if name == "this":
        enclosing = b.enclosing(b.text(base))
        return b.add(Self(enclosing)) if enclosing else UNKNOWN
    package = _package_names(b, base, name) if name[0].isupper() else None
    term = qualified_type(b, [*package, name]) if package else b.add(Member(b.lower(base), name))
    return b.site(kind, term, at, name)


def _package_names(b: Lowering, base: Node, last: str) -> list[str] | None:
    """The segments of `base` if `base.last` is a class's full name, which only convention can tell."""
    if base.type not in ("identifier", "field_access"):
        return None
    names = [name.strip() for name in b.text(base).split(".")]
    if not all(name.isidentifier() and name[0].islower() for name in names) or names[0] in ("this", "super"):
        return None
    if b.scope_of(names[0]) or any(names[0] in owner.field_names for owner in b.owners):
        return None
    return None if len(names) == 1 and last.isupper() else names


def _place(b: Lowering, node: Node | None) -> Ref:
    """The target of an assignment."""
    if node is not None and node.type == "field_access":
        return _field(b, node, EdgeKind.WRITES)
    if node is None or node.type != "identifier":
        return b.lower(node)
    name = b.text(node)
    return b.name(name) if b.is_local(name) else b.site(EdgeKind.WRITES, b.name(name), node)


@handles("assignment_expression")
def _assignment(b: Lowering, node: Node) -> Ref:
    left, operator = node.child_by_field_name("left"), node.child_by_field_name("operator")
    place = _place(b, left)
    value = b.lower(node.child_by_field_name("right"), place)
    if operator is not None and operator.type == "+=":
        b.stringify(node, value)
        value = b.concat("String", (place, value), node)
    if left is not None and left.type == "identifier" and b.is_local(b.text(left)):
        b.update(b.text(left), value)
    else:
        b.store(place, value)
    return b.behind(place, value)


@handles("update_expression")
def _update(b: Lowering, node: Node) -> Ref:
    return _place(b, next(iter(parts(node)), None))


@handles("binary_expression")
def _binary(b: Lowering, node: Node) -> Ref:
    left, right = b.lower(node.child_by_field_name("left")), b.lower(node.child_by_field_name("right"))
    token = node.child_by_field_name("operator")
    operator = token.type if token else ""
    if operator in _COMPARISONS:
        if operator in ("&&", "||"):
            b.decision()
        return b.instance(_BOOLEAN)
    if operator != "+":
        return b.operator("promote", left, left if operator in _SHIFTS else right)
    text = b.concat("String", (left, right), node)
    b.stringify(node, left, right)
    return (
        text if _is_text(b, left) or _is_text(b, right) else b.behind(b.operator("plus", left, right), text)
    )


def _is_text(b: Lowering, ref: Ref) -> bool:
    term = b.terms[ref]
    return isinstance(term, Concat | Literal) and term.type == "String"


@handles("unary_expression")
def _unary(b: Lowering, node: Node) -> Ref:
    operand = b.lower(node.child_by_field_name("operand"))
    if node.children[0].type == "-" and type(number := b.terms[operand]) is Literal and number.text:
        return b.add(Literal(number.type, f"-{number.text}"))
    return b.instance(_BOOLEAN) if node.children[0].type == "!" else b.operator("promote", operand, operand)


@handles("ternary_expression")
def _conditional(b: Lowering, node: Node, expected: Ref) -> Ref:
    guarded = child(node, "condition"), child(node, "consequence")
    return b.branches([guarded], child(node, "alternative"), expected)


@handles("cast_expression")
def _cast(b: Lowering, node: Node) -> Ref:
    target = b.union(*[b.lower(written) for written in node.children_by_field_name("type")])
    return b.behind(target, b.lower(node.child_by_field_name("value"), target))


@handles("instanceof_expression")
def _instanceof(b: Lowering, node: Node) -> Ref:
    subject = b.lower(node.child_by_field_name("left"))
    tested = b.lower(node.child_by_field_name("right") or node.child_by_field_name("pattern"), subject)
    if name := node.child_by_field_name("name"):
        b.declare(b.text(name), tested)
    return b.instance(_BOOLEAN)


@handles("parenthesized_expression")
def _parenthesized(b: Lowering, node: Node, expected: Ref) -> Ref:
    value = UNKNOWN
    for inner in parts(node):
        value = b.lower(inner, expected)
    return value


@handles("array_access")
def _element(b: Lowering, node: Node) -> Ref:
    array = b.lower(node.child_by_field_name("array"))
    b.lower(node.child_by_field_name("index"))
    return b.add(Project(array, Operation.INDEX))


@handles("array_initializer", "element_value_array_initializer")
def _array_initializer(b: Lowering, node: Node, expected: Ref) -> Ref:
    element = b.add(Project(expected, Operation.INDEX)) if expected else NOTHING
    items = b.add(Collection(ARRAY, tuple([b.lower(item, element) for item in parts(node)])))
    return b.behind(expected, items)


@handles("class_literal")
def _class_literal(b: Lowering, node: Node) -> Ref:
    named = b.lower(node.children[0])
    return b.behind(b.instance("Class", named), named)


@handles("string_literal")
def _string(b: Lowering, node: Node) -> Ref:
    text = b.note_string(node)
    text = textwrap.dedent(text[3:-3].partition("\n")[2]) if text.startswith('"""') else text[1:-1]
    return b.add(Literal("String", _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[0]), text)))


@handles("decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal")
def _integer(b: Lowering, node: Node) -> Ref:
    text = b.text(node)
    return b.add(
        Literal(primitive("long" if text[-1] in "lL" else "int"), text if text.isdecimal() else None)
    )


@handles("decimal_floating_point_literal", "hex_floating_point_literal")
def _real(b: Lowering, node: Node) -> Ref:
    return b.instance(primitive("float" if b.source[node.end_byte - 1] in b"fF" else "double"))


@handles(*_CONSTANTS)
def _constant(b: Lowering, node: Node) -> Ref:
    return b.add(_CONSTANTS[node.type])
