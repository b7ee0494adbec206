"""Expressions and statements. A local keeps the type of its `let`, so the path taken does not matter."""

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, ScopeKind, child, parts
from codegraph.plugin import terms as t
from codegraph_rust.lowering import Handlers, Lowering
from codegraph_rust.names import SELF, field_name, type_name
from codegraph_rust.patterns import bind_pattern

_PATHS = ("identifier", "scoped_identifier")
_TRANSPARENT = ("parenthesized_expression", "else_clause", "unsafe_block", "async_block")


def _call(b: Lowering, node: Node) -> Ref:
    function = node.children[0]
    type_arguments = b.type_arguments(function)
    if function.type == "generic_function":
        function = function.children[0]
    if at := child(function, "field"):
        callee = b.member(b.field(function, "value"), b.text(at))
    elif function.type in _PATHS:
        callee, at = b.named(function, "type" if b.text(function) == "Self" else "")
    else:
        callee = b.lower(function)
    call, arguments = b.reserve(), list[Ref]()
    for each in b.items(child(node, "arguments")):
        if each.type == "closure_expression":
            arguments.append(_closure(b, each, b.add(t.Expected(call, str(len(arguments))))))
        else:
            arguments.append(b.lower(each))
    b.fill(call, t.Call(callee, tuple(arguments), type_arguments=type_arguments))
    return b.site(EdgeKind.CALLS, call, at or function, None if at else "")


def _closure(b: Lowering, node: Node, expected: Ref = UNKNOWN) -> Ref:
    listed, parameters = child(node, "parameters"), list[Ref]()
    with b.enter(ScopeKind.BLOCK):
        for each in listed.children if listed else ():
            if each.is_named or each.type == "_":
                written = b.lower(each) if each.type == "parameter" else NOTHING
                type = written or b.add(t.Project(expected, t.Operation.PARAMETER, str(len(parameters))))
                parameters.append(b.add(t.Parameter("", type=type)))
                bind_pattern(b, child(each, "pattern") or each, type)
        declared, result = b.field(node, "return_type"), b.field(node, "body")
    return b.declaration(t.Function("", tuple(parameters), declared or result))


def _struct(b: Lowering, node: Node) -> Ref:
    type, at = b.named(node.children[0], "type")
    made = b.site(EdgeKind.CALLS, b.add(t.Call(type, construct=True)), at)
    for field in b.items(child(node, "body")):
        value = b.lower(field.children[-1] if field.children else None)
        name = field.children[-1] if field.type == "shorthand_field_initializer" else child(field, "field")
        if name and name.type != "integer_literal":
            b.store(b.site(EdgeKind.WRITES, b.member(made, field_name(b.text(name))), name), value)
    return made


def _field(b: Lowering, node: Node, kind: str = EdgeKind.REFERENCES) -> Ref:
    base, at = b.field(node, "value"), node.children[-1]
    member = b.member(base, field_name(b.text(at)))
    if at.type == "integer_literal":
        return b.first(b.add(t.Project(base, t.Operation.ITEM, b.text(at))), member)
    return b.site(kind, member, at)


def _assignment(b: Lowering, node: Node) -> None:
    left, value = node.children[0], b.field(node, "right")
    b.store(_field(b, left, EdgeKind.WRITES) if left.type == "field_expression" else b.lower(left), value)


def _let(b: Lowering, node: Node) -> None:
    value, type = b.field(node, "value"), b.field(node, "type")
    if b.field(node, "alternative"):
        b.decision()
    if pattern := child(node, "pattern"):
        bind_pattern(b, pattern, type or value)


def _block(b: Lowering, node: Node) -> Ref:
    """Items come first, since the whole block sees them and they see none of its locals."""
    with b.enter(ScopeKind.BLOCK):
        b.hoist(node)
        for item in filter(_is_item, b.items(node)):
            b.lower(item)
        with b.enter(ScopeKind.BLOCK):
            values = [b.lower(each) for each in parts(node) if not _is_item(each)]
    return values[-1] if values else NOTHING


def _is_item(node: Node) -> bool:
    return node.type.endswith("_item") or node.type in ("use_declaration", "macro_definition")


def _inner(b: Lowering, node: Node) -> Ref:
    value = b.union(*b.lower_parts(node))
    return NOTHING if node.children[-1].type == ";" else value


def _branch(b: Lowering, node: Node) -> Ref:
    b.decision()
    with b.enter(ScopeKind.BLOCK):
        b.field(node, "condition")
        if pattern := child(node, "pattern"):
            bind_pattern(b, pattern, b.add(t.Project(b.field(node, "value"), "for")))
        value = b.lower(child(node, "consequence", "body"))
    return b.first(value, b.field(node, "alternative"))


def _match(b: Lowering, node: Node) -> Ref:
    subject, values = b.field(node, "value"), []
    for arm in parts(child(node, "body")):
        b.decision()
        with b.enter(ScopeKind.BLOCK):
            bind_pattern(b, child(arm, "pattern") or arm, subject)
            values.append(b.field(arm, "value"))
    return b.first(*values)


def _index(b: Lowering, node: Node) -> Ref:
    base = b.lower_parts(node)[0]
    return base if parts(node)[-1].type == "range_expression" else b.add(t.Project(base, t.Operation.INDEX))


def _unary(b: Lowering, node: Node) -> Ref:
    """One `*` is taken to undo a reference, and a second to go through `Deref`."""
    value = _inner(b, node)
    return b.add(t.Project(value, "*")) if b.source.startswith(b"**", node.start_byte) else value


def _binary(b: Lowering, node: Node) -> Ref:
    if node.children[1].type in ("&&", "||"):
        b.decision()
    b.lower_children(node)
    return UNKNOWN


def _name(b: Lowering, node: Node) -> Ref:
    if node.type == "scoped_identifier":
        return b.site(EdgeKind.REFERENCES, *b.named(node))
    return b.add(t.Instance(b.name(SELF))) if b.text(node) == "Self" else b.use(b.text(node), node)


def _string(b: Lowering, node: Node) -> Ref:
    return b.add(t.Literal(type_name("slice" if b.text(node).startswith("b") else "str")))


HANDLERS: Handlers = {
    **dict.fromkeys((*_PATHS, "self"), _name),
    **dict.fromkeys((*_TRANSPARENT, "expression_statement"), _inner),
    **dict.fromkeys(("assignment_expression", "compound_assignment_expr"), _assignment),
    **dict.fromkeys(("let_declaration", "let_condition"), _let),
    **dict.fromkeys(("if_expression", "while_expression", "for_expression"), _branch),
    **dict.fromkeys(("string_literal", "raw_string_literal"), _string),
    "call_expression": _call,
    "closure_expression": _closure,
    "struct_expression": _struct,
    "field_expression": _field,
    "block": _block,
    "match_expression": _match,
    "index_expression": _index,
    "unary_expression": _unary,
    "binary_expression": _binary,
    "reference_expression": lambda b, node: b.field(node, "value"),
    "generic_function": lambda b, node: b.lower_parts(node)[0],
    "type_cast_expression": lambda b, node: b.lower_parts(node)[-1],
    "try_expression": lambda b, node: b.add(t.Project(_inner(b, node), "?")),
    "await_expression": lambda b, node: b.add(t.Project(_inner(b, node), "await")),
    "array_expression": lambda b, node: b.instance(type_name("slice"), b.first(*b.lower_parts(node))),
}
