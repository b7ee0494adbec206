"""Statements, switches and patterns. A local keeps its type, so only frameworks heed control flow."""

from contextlib import nullcontext

from tree_sitter import Node

from codegraph.plugin import NOTHING, RAISES, UNKNOWN, EdgeKind, Ref, ScopeKind, part, parts
from codegraph.plugin.terms import Literal, Member, Project, Variable
from codegraph_java.frontend.lowering import Lowering, Results, handles
from codegraph_java.frontend.types import declared_type, named_type, with_dimensions
from codegraph_java.names import ELEMENT, NULL, component_name, method_name

_NEW_BUFFERS = (b"new StringBuilder", b"new StringBuffer")


@handles("block", "constructor_body", "try_with_resources_statement")
def _block(b: Lowering, node: Node) -> None:
    with b.enter(ScopeKind.BLOCK):
        b.lower_children(node)


@handles("if_statement")
def _if(b: Lowering, node: Node) -> None:
    condition, consequence, alternative = map(
        node.child_by_field_name, ("condition", "consequence", "alternative")
    )
    with nullcontext() if _binds_when_false(condition) else b.enter(ScopeKind.BLOCK):
        b.branches([(condition, consequence)], alternative)


@handles("while_statement", "do_statement")
def _while(b: Lowering, node: Node) -> None:
    b.decision()
    outlives = _binds_when_false(node.child_by_field_name("condition"))
    with nullcontext() if outlives else b.enter(ScopeKind.BLOCK), b.optionally():
        b.lower_children(node)


def _binds_when_false(condition: Node | None) -> bool:
    """Whether a condition's pattern variables outlive its statement, as in `!(x instanceof A a)`."""
    pending = [condition] if condition else []
    for node in pending:
        if node.type == "unary_expression":
            return True
        if node.type == "parenthesized_expression" or (
            node.type == "binary_expression" and node.children[1].type == "||"
        ):
            pending += node.named_children
    return False


@handles("for_statement", "catch_clause")
def _for(b: Lowering, node: Node) -> None:
    b.decision()
    with b.optionally():
        _block(b, node)


@handles("enhanced_for_statement")
def _for_each(b: Lowering, node: Node) -> None:
    b.decision()
    items = b.field(node, "value")
    for step in ("hasNext", "next"):
        b.implicit_call(
            items, node.child_by_field_name("value") or node, method_name("iterator"), then=method_name(step)
        )
    element = b.add(Project(items, ELEMENT))
    with b.optionally(), b.enter(ScopeKind.BLOCK):
        b.lower(part(node, "modifiers"))
        _declare(b, node, b.behind(with_dimensions(b, _local_type(b, node), node) or element, element))
        b.lower(node.child_by_field_name("body"))


@handles("local_variable_declaration")
def _locals(b: Lowering, node: Node) -> None:
    b.lower(part(node, "modifiers"))
    declared = _local_type(b, node)
    for declarator in node.children_by_field_name("declarator"):
        _initialise(b, declarator, with_dimensions(b, declared, declarator))


@handles("resource")
def _resource(b: Lowering, node: Node) -> None:
    if name := node.child_by_field_name("name"):
        _initialise(b, node, _local_type(b, node))
    resource = b.name(b.text(name)) if name else b.union(*b.lower_parts(node))
    b.implicit_call(resource, name or node, method_name("close"))


def _local_type(b: Lowering, node: Node) -> Ref:
    written = node.child_by_field_name("type")
    inferred = written is not None and b.text(written) == "val" and b.uses_lombok
    return NOTHING if inferred else declared_type(b, node)


def _initialise(b: Lowering, node: Node, declared: Ref) -> None:
    name, written = node.child_by_field_name("name"), node.child_by_field_name("value")
    if name and written and b.source.startswith(_NEW_BUFFERS, written.start_byte):
        b.buffers.add(b.text(name))
    if declared:
        # A lambda in the initialiser can see the variable. Null is no rival to what is assigned later.
        variable = b.reserve()
        _declare(b, node, variable)
        value = b.lower(written, declared) if written else b.add(Literal(NULL))
        b.fill(variable, Variable("", declared, value))
    else:
        _declare(b, node, b.lower(written))


def _declare(b: Lowering, node: Node, value: Ref) -> None:
    if name := node.child_by_field_name("name"):
        b.declare(b.text(name), value or UNKNOWN)


@handles("catch_formal_parameter")
def _caught(b: Lowering, node: Node) -> None:
    _declare(b, node, b.lower(part(node, "catch_type")))


@handles("return_statement", "yield_statement")
def _return(b: Lowering, node: Node) -> None:
    results = b.returns if node.type == "return_statement" else b.yields
    for value in parts(node):
        results.values.append(b.lower(value, results.expected))


@handles("throw_statement")
def _throw(b: Lowering, node: Node) -> None:
    for thrown in parts(node):
        b.site(RAISES, b.lower(thrown), node, "throw")


@handles("labeled_statement")
def _labeled(b: Lowering, node: Node) -> None:
    for statement in node.named_children[1:]:
        b.lower(statement)


@handles("switch_expression")
def _switch(b: Lowering, node: Node, expected: Ref) -> Ref:
    subject = b.lower(node.child_by_field_name("condition"))
    results = Results(expected)
    outer, b.yields = b.yields, results
    with b.enter(ScopeKind.BLOCK):
        for case in parts(node.child_by_field_name("body")):
            with b.optionally(), b.enter(ScopeKind.BLOCK) if case.type == "switch_rule" else nullcontext():
                _case(b, case, subject)
    b.yields = outer
    return b.union(*results.values)


def _case(b: Lowering, node: Node, subject: Ref) -> None:
    for child in node.named_children:
        if child.type == "switch_label":
            _label(b, child, subject)
        elif child.type == "expression_statement" and node.type == "switch_rule":
            b.yields.values.append(b.lower(child.children[0], b.yields.expected))
        else:
            b.lower(child)


def _label(b: Lowering, node: Node, subject: Ref) -> None:
    if node.named_child_count:
        b.decision()
    for child in parts(node):
        if child.type != "identifier":
            b.lower(child, subject)
        elif (name := b.text(child)) != "default":
            # An enum's constants are in scope in the labels of a switch on it.
            constant = b.add(Member(b.operator("constants", subject), name))
            b.site(EdgeKind.REFERENCES, b.first(constant, b.name(name)), child)


@handles("pattern")
def _pattern(b: Lowering, node: Node, expected: Ref) -> None:
    """In a pattern, `expected` is the type of what is matched."""
    for each in node.named_children:
        b.lower(each, expected)


@handles("type_pattern", "record_pattern_component")
def _type_pattern(b: Lowering, node: Node, expected: Ref) -> None:
    nodes = parts(node)
    if len(nodes) > 1:
        b.declare(b.text(nodes[-1]), b.lower(nodes[-2]) or expected or UNKNOWN)


@handles("record_pattern")
def _record_pattern(b: Lowering, node: Node) -> None:
    record = named_type(b, node.children[0])
    for position, component in enumerate(parts(part(node, "record_pattern_body"))):
        b.lower(component, b.add(Member(record, component_name(position))))


@handles("break_statement", "continue_statement", "line_comment", "block_comment")
def _nothing(b: Lowering, node: Node) -> None:
    """A form that uses nothing. The name after `break` is a label."""
