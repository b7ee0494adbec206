"""Blocks, branches and loops."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codegraph.plugin import UNKNOWN, Ref, child, parts, terms
from codegraph_php.frontend.assignments import append, assign
from codegraph_php.frontend.docblocks import Docblock
from codegraph_php.frontend.lowering import Lowering
from codegraph_php.frontend.properties import declare_constant
from codegraph_php.frontend.strings import constant_text
from codegraph_php.names import method_name

if TYPE_CHECKING:
    from tree_sitter import Node

_APPENDING = ("array_push", "array_unshift")
_ITERATOR_METHODS = ("rewind", "valid", "current", "key", "next")


@Lowering.handles("program", "compound_statement", "colon_block")
def block(b: Lowering, node: Node) -> None:
    _statements(b, node.named_children)


def _statements(b: Lowering, nodes: list[Node]) -> None:
    """A `@var` comment types a variable from there on, and through the next statement's assignment."""
    hints: dict[str, Ref] = {}
    for node in nodes:
        if node.type != "comment":
            b.hints, hints = hints, {}
            b.lower(node)
        elif "var " in b.text(node):
            hints |= {name: type for name, type in Docblock(b, node).types("var").items() if type}
            for name in filter(None, hints):
                b.declare(name, b.behind(b.first(hints[name], b.variable(name)), b.variable(name)))
    b.hints = {}


@Lowering.handles("expression_statement")
def expression_statement(b: Lowering, node: Node) -> None:
    """`define` declares a constant, and `array_push` assigns elements."""
    for each in parts(node):
        function = b.text(each.children[0]).lstrip("\\") if each.type == "function_call_expression" else ""
        given = [parts(one)[-1] for one in parts(child(each, "arguments")) if function and parts(one)]
        if function == "define" and given[1:] and (name := constant_text(b, given[0]) or "").isidentifier():
            declare_constant(b, each, given[0], name, given[1])
        elif isinstance(call := b.terms[b.lower(each)], terms.Call) and function in _APPENDING and given:
            append(b, given[0], call.arguments[0], b.union(*call.arguments[1:]))


@Lowering.handles("if_statement")
def if_(b: Lowering, node: Node) -> None:
    clauses = [node, *node.children_by_field_name("alternative")]
    otherwise = child(clauses.pop(), "body") if clauses[-1].type == "else_clause" else None
    b.branches([(child(each, "condition"), child(each, "body")) for each in clauses], otherwise)


@Lowering.handles("switch_statement", "match_expression")
def switch(b: Lowering, node: Node) -> Ref:
    """With `true` as the subject, each case is a condition."""
    b.field(node, "condition")
    values, falling = [], []
    for case in b.alternatives(parts(child(node, "body"))):
        label = child(case, "value")
        for test in [label] if label else parts(child(case, "conditional_expressions")):
            b.decision()
            falling.append(b.switch(b.condition(test)[1]))
        body = [each for each in case.named_children if each != label]
        if node.type == "switch_statement" and not body:
            continue
        if falling and case.type not in ("default_statement", "match_default_expression"):
            b.switch(falling.pop())
        while falling:
            b.join(falling.pop())
        if node.type == "match_expression":
            values.append(b.field(case, "return_expression"))
        else:
            _statements(b, [each for each in body if each.type != "break_statement"])
    return b.union(*values)


@Lowering.handles("while_statement", "do_statement", "for_statement")
def loop(b: Lowering, node: Node) -> None:
    b.field(node, "initialize")
    b.decision()
    with b.loop():
        if node.type != "do_statement":
            b.condition(child(node, "condition"))
        for each in node.children_by_field_name("body"):
            b.lower(each)
        b.field(node, "condition" if node.type == "do_statement" else "update")


@Lowering.handles("foreach_statement")
def foreach(b: Lowering, node: Node) -> None:
    if len(operands := parts(node)) < 2:
        return
    items, (source, target) = b.lower(operands[0]), operands[:2]
    b.implicit_call(items, source, method_name("getIterator"), then=method_name("current"))
    for method in _ITERATOR_METHODS:
        b.magic(items, source, method)
    b.decision()
    with b.loop():
        *keys, value = parts(target) if target.type == "pair" else [target]
        assign(b, value, b.elements(items))
        assign(b, keys[0] if keys else None, UNKNOWN)
        b.field(node, "body")


@Lowering.handles("try_statement")
def try_(b: Lowering, node: Node) -> None:
    def catch(clause: Node) -> None:
        b.decision()
        assign(b, child(clause, "name"), b.lower_type(child(clause, "type")) or UNKNOWN)
        b.field(clause, "body")

    b.attempt(child(node, "body"), [each for each in parts(node) if each.type == "catch_clause"], catch)
    for clause in [each for each in parts(node) if each.type == "finally_clause"]:
        b.field(clause, "body")


@Lowering.handles("return_statement", "break_statement", "continue_statement", "exit_statement")
def jump(b: Lowering, node: Node) -> None:
    values = b.lower_parts(node)
    if node.type == "return_statement":
        b.body.returns += values
    b.jump()


@Lowering.handles("echo_statement", "print_intrinsic")
def echo(b: Lowering, node: Node) -> None:
    for each in parts(node):
        b.magic(b.lower(each), each, "__toString")


@Lowering.handles("static_variable_declaration")
def static_variable(b: Lowering, node: Node) -> None:
    """It keeps what earlier calls have put in it."""
    assign(b, child(node, "name"), b.union(b.field(node, "value"), UNKNOWN))


@Lowering.handles("unset_statement")
def unset(b: Lowering, node: Node) -> None:
    for each in parts(node):
        value = b.terms[b.lower(each)]
        if isinstance(value, terms.Project) and each.type == "subscript_expression":
            b.magic(value.base, each, "offsetUnset")


@Lowering.handles("comment", "declare_directive", "named_label_statement", "goto_statement")
def nothing(b: Lowering, node: Node) -> None:
    pass
