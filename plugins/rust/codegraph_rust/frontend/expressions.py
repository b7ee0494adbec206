"""Expressions and statements. A local has one type wherever it is used, so the path taken does not matter."""

import re

from tree_sitter import Node

from codegraph.plugin import NOTHING, UNKNOWN, EdgeKind, Ref, ScopeKind, child, part, parts
from codegraph.plugin import terms as t
from codegraph_rust.frontend.lowering import Lowering, handles
from codegraph_rust.frontend.patterns import bind_pattern
from codegraph_rust.names import OPERATORS, SELF, field_name, type_name

STRINGS = ("string_literal", "raw_string_literal")
_ESCAPE = re.compile(r"\\(\n\s*|.)")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "'": "'", "\\": "\\"}
_COMPARISONS = {"==": "eq", "!=": "eq", **dict.fromkeys(("<", "<=", ">", ">="), "partial_cmp")}


@handles("field_expression")
def _field(b: Lowering, node: Node, kind: str = EdgeKind.REFERENCES) -> Ref:
    base, at = b.field(node, "value"), node.children[-1]
    member = b.member(base, field_name(b.text(at)))
    if at.type == "integer_literal":
        return b.first(b.add(t.Project(base, t.Operation.ITEM, b.text(at))), member)
    return b.site(kind, member, at)


@handles("assignment_expression", "compound_assignment_expr")
def _assignment(b: Lowering, node: Node) -> None:
    left, operator = node.children[0], child(node, "operator")
    place = _field(b, left, EdgeKind.WRITES) if left.type == "field_expression" else b.lower(left)
    value = b.field(node, "right", NOTHING if operator else place)
    if operator:
        b.implicit_call(place, operator, OPERATORS.get(operator.type[:-1], "") + "_assign")
    elif left.type == "identifier" and (scope := b.scope_of(b.text(left))) and scope.local:
        is_untyped = place == UNKNOWN or place in b.blanks
        b.assign(b.text(left), (value or place) if is_untyped else b.behind(place, value))
    else:
        b.store(place, value)


@handles("let_declaration", "let_condition")
def _let(b: Lowering, node: Node) -> None:
    type = b.field(node, "type")
    value = b.field(node, "value", type)
    if b.field(node, "alternative"):
        b.decision()
    if pattern := child(node, "pattern"):
        # A `_` that nothing has filled leaves a part of the type to the value.
        is_partial = any(
            isinstance(b.terms[each], t.Unknown) for each in getattr(b.terms[type], "arguments", ())
        )
        bind_pattern(b, pattern, b.behind(type, value) if type and not is_partial else b.best(value, type))


@handles("block")
def _block(b: Lowering, node: Node, expected: Ref) -> Ref:
    """Items come first, since the whole block sees them and they see none of its locals."""
    with b.enter(ScopeKind.BLOCK):
        b.hoist(node)
        for item in filter(_is_item, b.items(node)):
            b.lower(item)
        with b.enter(ScopeKind.BLOCK):
            statements = [each for each in parts(node) if not _is_item(each)]
            for statement in statements[:-1]:
                b.lower(statement)
            return b.lower(statements[-1], expected) if statements else NOTHING


def _is_item(node: Node) -> bool:
    return node.type.endswith("_item") or node.type in ("use_declaration", "macro_definition")


@handles("parenthesized_expression", "else_clause", "unsafe_block", "const_block", "expression_statement")
def _inner(b: Lowering, node: Node, expected: Ref = NOTHING) -> Ref:
    is_dropped = node.children[-1].type == ";"
    value = b.union(*[b.lower(each, NOTHING if is_dropped else expected) for each in parts(node)])
    return NOTHING if is_dropped else value


@handles("async_block")
def _async(b: Lowering, node: Node) -> Ref:
    value = b.body(part(node, "block"), NOTHING)
    return b.behind(b.instance(type_name("Future"), value or UNKNOWN), value)


@handles("return_expression")
def _return(b: Lowering, node: Node) -> None:
    b.returned += [b.lower(each, b.result) for each in parts(node)]


@handles("loop_expression")
def _loop(b: Lowering, node: Node) -> Ref:
    outer, b.broken_with = b.broken_with, []
    b.field(node, "body")
    values, b.broken_with = b.broken_with, outer
    return b.best(*values)


@handles("break_expression", "continue_expression")
def _break(b: Lowering, node: Node) -> None:
    b.broken_with += b.lower_parts(node)


@handles("if_expression", "while_expression", "for_expression")
def _branch(b: Lowering, node: Node, expected: Ref) -> Ref:
    b.decision()
    with b.enter(ScopeKind.BLOCK):
        b.field(node, "condition")
        if pattern := child(node, "pattern"):
            items = b.field(node, "value")
            b.implicit_call(items, node, "next", "into_iter", then="next")
            bind_pattern(b, pattern, b.add(t.Project(items, "for")))
        value = b.lower(child(node, "consequence", "body"), expected)
    return b.best(value, b.field(node, "alternative", expected))


@handles("match_expression")
def _match(b: Lowering, node: Node, expected: Ref) -> Ref:
    subject, values = b.field(node, "value"), []
    for arm in parts(child(node, "body")):
        b.decision()
        with b.enter(ScopeKind.BLOCK):
            bind_pattern(b, child(arm, "pattern") or arm, subject)
            values.append(b.field(arm, "value", expected))
    return b.best(*values)


@handles("try_expression")
def _try(b: Lowering, node: Node, expected: Ref) -> Ref:
    """`?` converts an error with the `From` of the function's own error type."""
    value = b.lower(node.children[0], expected and b.instance(type_name("Result"), expected))
    if b.result:
        b.implicit_call(b.add(t.Project(b.result, "error")), node.children[-1], "from")
    return b.add(t.Project(value, "?"))


@handles("index_expression")
def _index(b: Lowering, node: Node) -> Ref:
    base = b.lower_parts(node)[0]
    b.implicit_call(base, node.children[1], "index")
    return b.add(t.Project(base, "*" if parts(node)[-1].type == "range_expression" else t.Operation.INDEX))


@handles("unary_expression")
def _unary(b: Lowering, node: Node) -> Ref:
    """One `*` is taken to undo a reference, and a second to go through `Deref`."""
    value, operator = _inner(b, node), node.children[0]
    b.implicit_call(value, operator, {"*": "deref", "-": "neg"}.get(operator.type, "not"))
    return b.add(t.Project(value, "*")) if b.source.startswith(b"**", node.start_byte) else value


@handles("binary_expression")
def _binary(b: Lowering, node: Node) -> Ref:
    operator, operands = child(node, "operator") or node, (b.field(node, "left"), b.field(node, "right"))
    method = OPERATORS.get(operator.type) or _COMPARISONS.get(operator.type)
    if method is None:
        b.decision()
        return b.instance(type_name("bool"))
    b.implicit_call(operands[0], operator, method)
    if method == "add" and any(isinstance(b.terms[each], t.Literal | t.Concat) for each in operands):
        return b.concat(type_name("String"), operands, node)
    if operator.type in _COMPARISONS:
        return b.instance(type_name("bool"))
    return b.add(t.Call(b.member(operands[0], method), operands[1:]))


@handles("identifier", "scoped_identifier", "self")
def _name(b: Lowering, node: Node) -> Ref:
    name = b.text(node)
    if node.type == "scoped_identifier" or (b.is_lenient and not b.scope_of(name)):
        return b.site(EdgeKind.REFERENCES, *b.named(node))
    term = b.add(t.Instance(b.name(SELF))) if name == "Self" else b.use(name, node)
    if name == "None":
        b.blanks.add(term)
    return term


def string_text(b: Lowering, node: Node) -> str:
    """The value of a string literal, which is noted as a place that may mention names."""
    source = b.note_string(node)
    text = source.partition('"')[2].rpartition('"')[0]
    if node.type == "raw_string_literal":
        return text
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[0] * (found[1][0] != "\n")), text)


@handles(*STRINGS)
def _string(b: Lowering, node: Node) -> Ref:
    is_bytes = b.source.startswith(b"b", node.start_byte)
    return b.add(t.Literal(type_name("slice" if is_bytes else "str"), string_text(b, node)))


@handles("integer_literal", "float_literal")
def _number(b: Lowering, node: Node) -> Ref:
    suffix = re.search(r"[iu](8|16|32|64|128|size)$|^[^x]*?(f32|f64)$", b.text(node))
    return b.instance(type_name(suffix[2] or suffix[0])) if suffix else UNKNOWN


@handles("array_expression")
def array(b: Lowering, node: Node, type: str = "slice") -> Ref:
    """`[a, b]` or `[a; length]`, as one of the prelude's containers."""
    items = tuple(filter(None, b.lower_parts(node)))
    made = b.add(t.Collection(type_name(type), items[:1] if child(node, "length") else items))
    if not items:
        b.blanks.add(made)
    return made


handles("reference_expression")(lambda b, node, expected: b.field(node, "value", expected))
handles("generic_function")(lambda b, node: b.lower_parts(node)[0])
handles("type_cast_expression")(lambda b, node: b.lower_parts(node)[-1])
handles("await_expression")(lambda b, node: b.add(t.Project(_inner(b, node), "await")))
handles("range_expression")(lambda b, node: b.instance(type_name("Iterator"), b.first(*b.lower_parts(node))))
handles("boolean_literal")(lambda b, node: b.instance(type_name("bool")))
